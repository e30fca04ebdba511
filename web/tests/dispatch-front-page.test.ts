import assert from "node:assert/strict";
import { test } from "node:test";
import { NEUTRAL } from "../src/map/scene_types.ts";
import type { Advice, Battle, BattleReport, GameEvent, Unit, View } from "../src/protocol.ts";
import { battleName, battleSummary } from "../src/view/battle_text.ts";
import {
  FRONT_PAGE_ROWS,
  type FrontPage,
  foldedNewsText,
  frontPageOf,
  shownCounts,
  spokenLines,
} from "../src/view/dispatch/front_page.ts";
import { statusText } from "../src/view/names_and_descriptions.ts";

const [RED, BLUE] = [0, 1];
const [OXMERE, ASHBY] = [1, 8];

const unit = (id: number, tile: number) => ({ id, tile, owner: RED, type: "foot" });

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: {
    units: { foot: { name: "Infantry", abilities: [] }, tank: { name: "Armour" } },
    occupation: { foot_points: 2 },
  },
  knowledge: {
    cities: { [OXMERE]: { name: "Oxmere" }, [ASHBY]: { name: "Ashby", owner: RED } },
    contacts: { 9: { id: 9, owner: BLUE, type: "tank" } },
  },
  forces: { units: { 1: unit(1, 2), 2: unit(2, 3) }, cities: {} },
  staged: [],
  events: [],
} as unknown as View;

const NOTHING = {
  dispatch: [],
  battles: [],
  ended_battles: [],
  dangers: [],
  alerts: [],
  rivals_met: [],
};
const page = (advice: object, events: GameEvent[] = []) =>
  frontPageOf({ ...view, events }, { ...NOTHING, order_board: [], ...advice } as unknown as Advice);

function report(destroyed: { own?: number; enemy?: number } = {}, more = {}): BattleReport {
  const losses = (owner: number, strength: number, count = 0) => {
    return { strength, unseen: 0, destroyed: count ? [{ owner, type: "foot", count }] : [] };
  };
  const own = losses(RED, 20, destroyed.own);
  const latest = { own, enemy: losses(BLUE, 45, destroyed.enemy), cities: 0 };
  const battle = { name: "Ashby", ordinal: 1, began: 3, last_fought: 5, tile: 7, total: latest };
  const rest = { lead: "winning", latest, own_units: [unit(1, 2)], events: [] };
  return { battle: { ...battle, ...more }, ...rest } as unknown as BattleReport;
}

const capture = (city: number, previous: number, owner: number): GameEvent => {
  return { kind: "captured", city, owner, previous, revolt: false };
};
const raised = (...ids: number[]) => {
  return { topic: "built", events: ids.map((id) => ({ kind: "built", unit: unit(id, OXMERE) })) };
};

test("a later battle at one place has its number, and one at sea is off the place", () => {
  const name = (ordinal: number, at_sea = false) =>
    battleName({ name: "Ashby", ordinal, at_sea } as Battle);
  assert.deepEqual(
    [name(1), name(2), name(3, true), name(21)],
    ["Battle of Ashby", "Second Battle of Ashby", "Third Battle off Ashby", "21st Battle of Ashby"],
  );
});

test("a lost city outranks a battle, and a city taken in the same turn is told under it", () => {
  const { headline, otherNews } = page({
    dispatch: [
      { topic: "city_lost", events: [capture(OXMERE, RED, BLUE)] },
      { topic: "city_taken", events: [capture(ASHBY, BLUE, RED)] },
    ],
    battles: [report({ enemy: 3 })],
  });
  const { text, detail, tone, tile } = headline;
  assert.deepEqual(
    [text, detail, tone, tile],
    ["Oxmere fell to Blue", "Ashby is yours.", "bad", OXMERE],
  );
  assert.deepEqual(
    otherNews.map(({ summary }) => summary),
    ["1 city taken"],
  );
});

test("a battle's headline says what changed in it, and leads to the units in it", () => {
  const of = (...battles: BattleReport[]) => page({ battles, dispatch: [raised(1)] }).headline;
  assert.equal(of(report({ own: 1 })).text, "Your Infantry lost at Ashby");
  assert.equal(of(report({ own: 1, enemy: 3 })).text, "You lose 1 unit and destroy 3 at Ashby");
  assert.equal(of(report({}, { began: 5 })).text, "Fighting breaks out at Ashby");
  assert.equal(of(report()).text, "You are ahead on losses at Ashby");
  assert.deepEqual(of(report()).units, [1]);
  assert.equal(
    of(report({ own: 2 }), report({ enemy: 1 })).detail,
    "You lost 2 units in 2 battles, and destroyed 1.",
  );
});

test("routine news leads only when there is nothing else, and is then not told twice", () => {
  assert.equal(page({}).headline.text, "A quiet turn");
  const { headline, otherNews } = page({ dispatch: [raised(1, 2)] });
  assert.deepEqual([headline.text, otherNews], ["Infantry ×2 raised at Oxmere", []]);
});

test("the end of a battle is news unless it lasted one turn", () => {});

test("a battle's end is dated, is never the headline, and is left out if a capture settled it", () => {
  const ended = (more: object) => page({ ended_battles: [report({}, more)] });
  const { headline, otherNews } = ended({});
  assert.equal(headline.text, "A quiet turn");
  assert.equal(
    otherNews[0]?.lines()[0]?.text,
    "The Battle of Ashby ended on turn 5, in your favour",
  );
  assert.deepEqual(ended({ began: 5 }).otherNews, []);
  assert.deepEqual(ended({ total: { ...report().latest, cities: 1 } }).otherNews, []);
});

test("a lead on losses is never claimed against the figures", () => {
  const { own, enemy } = report().latest;
  const worse = { own: enemy, enemy: own, cities: 0 };
  const [card] = page({ battles: [report({}, { total: worse })] }).battles;
  assert.equal(card?.verdict.text, "They lost more units");
  const { headline } = page({ battles: [{ ...report(), latest: worse }] });
  assert.equal(headline.text, "Fighting goes on at Ashby");
});

test("decisions come most urgent first, each once, with units in one place together", () => {
  const danger = (unit: number | null, tile: number, grade = "lost") => {
    return { unit, tile, grade, enemies: [9] };
  };
  const { decisions } = page({
    dangers: [danger(1, 2), danger(2, 3), danger(null, OXMERE), danger(null, ASHBY, "hurt")],
    alerts: [
      { about: "city_open", tile: OXMERE },
      { about: "revolt", tile: ASHBY },
    ],
    cities: { [ASHBY]: { forecast: { revolt: 2 } } },
    order_board: [
      { problem: "idle", tile: OXMERE, amount: 0, unit: null },
      { problem: "awaiting_levy", tile: OXMERE, amount: 1, unit: null },
      { problem: "revolt", tile: ASHBY, amount: 2, unit: null },
    ],
  });
  assert.deepEqual(
    decisions.map(({ text, tile, units }) => [text, tile, units]),
    [
      ["Oxmere could fall", OXMERE, undefined],
      ["Ashby revolts in 2 turns", ASHBY, undefined],
      ["Infantry ×2 could be destroyed", 2, [1, 2]],
      ["Oxmere is building nothing", OXMERE, undefined],
    ],
  );
});

test("a distant revolt and a starving unit are decisions that say what to do", () => {
  const { decisions } = page({
    alerts: [
      { about: "revolt", tile: ASHBY },
      { about: "starving", tile: 2, unit: 1 },
    ],
    cities: { [ASHBY]: { forecast: { revolt: 7 }, garrison: 2, garrison_needed: 5 } },
    order_board: [{ problem: "under_garrisoned", tile: ASHBY, amount: 3, unit: null }],
  });
  assert.deepEqual(
    decisions.map(({ text, detail }) => [text, detail]),
    [
      ["Ashby revolts in 7 turns", "Move 2 more Infantry or Militia into it"],
      ["Infantry starving", "Near Oxmere. Move into a city, or back to supply"],
    ],
  );
});

test("cities with one problem share a row, so that they do not hide the other decisions", () => {
  const idle = (tile: number) => ({ problem: "idle", tile, amount: 0, unit: null });
  const { decisions, allDecisions } = page({ order_board: [idle(OXMERE), idle(ASHBY)] });
  assert.deepEqual(
    decisions.map(({ text, detail, tile }) => [text, detail, tile]),
    [["2 cities are building nothing", "Oxmere and Ashby", OXMERE]],
  );
  assert.equal(allDecisions.length, 2);
});

test("in any room the page shows a decision and a battle, and never overfills it", () => {
  for (let room = FRONT_PAGE_ROWS.least; room <= FRONT_PAGE_ROWS.mouse; room++)
    for (const decisions of [0, 1, 40])
      for (const battles of [0, 1, 20]) {
        const all = {
          decisions: Array(decisions),
          battles: Array(battles),
        } as unknown as FrontPage;
        const shown = shownCounts(all, room);
        assert.ok(shown.decisions + 2 * shown.battles <= room);
        assert.deepEqual([shown.decisions > 0, shown.battles > 0], [decisions > 0, battles > 0]);
      }
});

test("the folded news keeps as many topics as fit, and says if there are more", () => {
  const topics = ["built", "landed", "boarded", "made_room"];
  const { news } = page({ dispatch: topics.map((topic) => ({ ...raised(1, 2), topic })) });
  const text = (shared: boolean) => foldedNewsText(news, { shared }).replaceAll("\u00a0", " ");
  assert.equal(text(true), "2 units raised · 2 units landed · more");
  assert.equal(
    text(false),
    "2 units raised · 2 units landed · 2 units embarked · 2 units made room",
  );
});

test("a screen reader gets the top lines, and all that a card shows", () => {
  const battles = [report({ enemy: 2 })];
  assert.deepEqual(spokenLines(page({ battles, dispatch: [raised(1)] })), [
    "Two enemy units destroyed at Ashby",
    "Battle of Ashby: Ahead on losses",
    "1 more in the Dispatch",
  ]);
  assert.equal(
    battleSummary(view, report({ enemy: 2 }), "Ahead on losses"),
    "Battle of Ashby. Ahead on losses. You lost 20 strength. They lost 45 strength, and Infantry ×2. " +
      "Over 3 turns, 20 to their 45",
  );
});

test("a rival's capture leads, the card agrees, and a loss is told under it", () => {
  const events = [capture(ASHBY, NEUTRAL, BLUE)];
  const loss = { kind: "lost", unit: unit(1, OXMERE), fate: "starved" };
  const dispatch = [
    { topic: "unit_lost", events: [loss] },
    { topic: "city_fell", events },
  ];
  const { headline, battles, otherNews } = page({ dispatch, battles: [report()] }, events);
  assert.deepEqual([headline.text, headline.detail], ["Blue takes Ashby", "One unit lost."]);
  assert.deepEqual(battles[0]?.verdict, { text: "A rival took it", tone: "bad" });
  assert.deepEqual(
    otherNews.map(({ topic }) => topic),
    ["unit_lost"],
  );
});

test("first contact leads, or is told under a city that was taken", () => {
  const rivals_met = [{ seat: BLUE, tile: ASHBY }];
  assert.equal(page({ rivals_met, battles: [report()] }).headline.text, "First contact with Blue");
  const dispatch = [{ topic: "city_taken", events: [capture(OXMERE, NEUTRAL, RED)] }];
  assert.equal(page({ rivals_met, dispatch }).headline.detail, "First contact with Blue.");
  assert.equal(page({ rivals_met, dispatch }).headline.second?.text, "First contact with Blue");
});

test("neutral units are not the enemy, and do not outweigh a loss", () => {
  const overNeutrals = (own: number) => {
    const base = report({ own });
    const enemy = { ...base.latest.enemy, destroyed: [{ owner: NEUTRAL, type: "foot", count: 2 }] };
    const { text, tone } = page({
      battles: [{ ...base, latest: { ...base.latest, enemy } }],
    }).headline;
    return [text, tone];
  };
  assert.deepEqual(overNeutrals(0), ["Two neutral units destroyed at Ashby", "plain"]);
  assert.deepEqual(overNeutrals(1), ["Your Infantry lost at Ashby", "bad"]);
});

test("a battle is not good news while its city or one of its units is in danger", () => {
  const inDanger = (unit: number | null) =>
    page({
      battles: [report({ enemy: 1 })],
      dangers: [{ unit, tile: ASHBY, grade: "lost", enemies: [9] }],
    });
  assert.deepEqual(inDanger(null).battles[0]?.verdict, { text: "City at risk", tone: "bad" });
  assert.equal(inDanger(null).headline.tone, "plain");
  assert.deepEqual(inDanger(1).battles[0]?.verdict, { text: "Ahead on losses", tone: "plain" });
});

test("a unit whose job has ended says why", () => {
  const halted = { kind: "halted", reason: "taken", unit: unit(1, 2) };
  const now = {
    ...view,
    rules: { units: { foot: { gait: "foot", abilities: [] } } },
    forces: { units: {}, cities: { [OXMERE]: {} } },
    events: [capture(OXMERE, NEUTRAL, RED), halted],
  } as unknown as View;
  const said = (status: string, tile: number) =>
    statusText(now, { ...unit(1, tile), status, formation: null } as unknown as Unit, true);
  assert.equal(said("taken", 2), "Stopped: another unit took the city first");
  assert.equal(said("taken", OXMERE), "Its target city is now yours. Awaiting orders");
  assert.equal(said("relieved", OXMERE), "No garrison needed. Defend keeps it here");
});

test("fighting with a rival is told under the capture of a neutral town", () => {
  const under = (previous: number) =>
    page({
      dispatch: [{ topic: "city_taken", events: [capture(OXMERE, previous, RED)] }],
      battles: [report({}, { foe: BLUE })],
    }).headline.second?.text;
  assert.equal(under(NEUTRAL), "You are ahead on losses at Ashby");
  assert.equal(under(BLUE), undefined);
});

test("the headline says which units were driven back", () => {
  const beaten = (...ids: number[]) => {
    const attacker = { id: 9, owner: BLUE, type: "tank", tile: 4 };
    const fights = ids.map((id) => {
      return {
        kind: "fought",
        fire: "attack",
        result: "retreated",
        attacker,
        defender: unit(id, 2),
      };
    });
    const battles = [{ ...report(), events: ids.map((_, index) => index) }];
    return page({ battles }, fights as GameEvent[]).headline.text;
  };
  assert.equal(beaten(1), "Your Infantry driven back at Ashby");
  assert.equal(beaten(1, 2), "Two of your units driven back at Ashby");
});

test("a turn is not quiet while a rival's unit is in sight near a city", () => {
  const withEnemy = (tile: number, live: boolean) => {
    const contacts = { 9: { id: 9, owner: BLUE, type: "tank", tile, live } };
    const now = {
      ...view,
      knowledge: { ...view.knowledge, contacts },
      forces: { ...view.forces, cities: { [ASHBY]: { tile: ASHBY } } },
    };
    const advice = { ...NOTHING, order_board: [] };
    return frontPageOf(now as unknown as View, advice as unknown as Advice).headline.text;
  };
  assert.equal(withEnemy(ASHBY - 4, true), "Enemy Armour near Ashby");
  assert.equal(withEnemy(ASHBY - 5, true), "A quiet turn");
  assert.equal(withEnemy(ASHBY - 4, false), "A quiet turn");
});

test("a turn is not quiet while a unit is starving", () => {
  const alerts = [{ about: "starving", tile: 2, unit: 1 }];
  const { text, second } = page({ alerts }).headline;
  assert.deepEqual([text, second?.text], ["No fighting last turn", "Infantry starving"]);
});

test("good news is told with the worst danger", () => {
  const { headline } = page({
    dispatch: [{ topic: "city_taken", events: [capture(ASHBY, BLUE, RED)] }],
    dangers: [{ unit: null, tile: OXMERE, grade: "lost", enemies: [9] }],
  });
  assert.deepEqual([headline.text, headline.second?.text], ["Ashby is yours", "Oxmere could fall"]);
});

test("a city that was taken in an earlier turn of a battle is only held", () => {
  const base = report();
  const total = { ...base.latest, cities: 1 };
  const verdict = (latest: object) =>
    page({ battles: [{ ...base, latest, battle: { ...base.battle, total } }] }).battles[0]?.verdict;
  assert.deepEqual(verdict(total), { text: "City taken", tone: "good" });
  assert.deepEqual(verdict(base.latest), { text: "City held", tone: "plain" });
});

test("a conquest is said to count half in the race only where there is a race", () => {
  const detail = (script: object | null) => {
    const forces = { units: {}, cities: { [ASHBY]: { tile: ASHBY, integration: 0 } } };
    const rules = { ...view.rules, economy: { settled_at: 50 } };
    const dispatch = [{ topic: "city_taken", events: [capture(ASHBY, BLUE, RED)] }];
    const advice = { ...NOTHING, order_board: [], dispatch } as unknown as Advice;
    return frontPageOf({ ...view, forces, rules, script } as unknown as View, advice).headline
      .detail;
  };
  assert.match(detail(null) ?? "", /in the race/);
  assert.equal(
    detail({ objectives: [{ role: "main", since: 1 }] }),
    "It gives little until a Cadre has governed it.",
  );
});
