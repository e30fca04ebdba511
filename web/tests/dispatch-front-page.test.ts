import assert from "node:assert/strict";
import { test } from "node:test";
import type { Advice, Battle, BattleReport, GameEvent, View } from "../src/protocol.ts";
import { battleName, battleSummary } from "../src/view/battle_text.ts";
import {
  FRONT_PAGE_ROWS,
  type FrontPage,
  foldedNewsText,
  frontPageOf,
  shownCounts,
  spokenLines,
} from "../src/view/dispatch/front_page.ts";

const [RED, BLUE] = [0, 1];
const [OXMERE, ASHBY] = [1, 8];

const unit = (id: number, tile: number) => ({ id, tile, owner: RED, type: "foot" });

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: { units: { foot: { name: "Infantry", abilities: [] }, tank: { name: "Armour" } } },
  knowledge: {
    cities: { [OXMERE]: { name: "Oxmere" }, [ASHBY]: { name: "Ashby" } },
    contacts: { 9: { id: 9, owner: BLUE, type: "tank" } },
  },
  forces: { units: { 1: unit(1, 2), 2: unit(2, 3) } },
  staged: [],
  events: [],
} as unknown as View;

const NOTHING = { dispatch: [], battles: [], ended_battles: [], dangers: [], alerts: [] };
const page = (advice: object) =>
  frontPageOf(view, { ...NOTHING, order_board: [], ...advice } as unknown as Advice);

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
  assert.equal(of(report({ own: 1, enemy: 3 })).text, "Three enemy units destroyed at Ashby");
  assert.equal(of(report({}, { began: 5 })).text, "Fighting breaks out at Ashby");
  assert.equal(of(report()).text, "You have the upper hand at Ashby");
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

test("the end of a battle is news unless it lasted one turn", () => {
  const ended = (began: number) => page({ ended_battles: [report({}, { began })] }).headline.text;
  assert.deepEqual([ended(3), ended(5)], ["You won the Battle of Ashby", "A quiet turn"]);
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
    "Battle of Ashby: Winning",
    "1 more in the Dispatch",
  ]);
  assert.equal(
    battleSummary(view, report({ enemy: 2 })),
    "Battle of Ashby. Winning. You lost 20 strength. They lost 45 strength, and Infantry ×2. " +
      "Over 3 turns, 20 to their 45",
  );
});
