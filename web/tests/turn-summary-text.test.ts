import assert from "node:assert/strict";
import { test } from "node:test";
import type {
  BattleReport,
  Captured,
  Fought,
  GameEvent,
  Lost,
  Unit,
  View,
} from "../src/protocol.ts";
import { battleLines } from "../src/view/battle_text.ts";
import { explainUnit } from "../src/view/explain_unit.ts";
import { eventLogOf } from "../src/view/screen_reader_text.ts";
import { dispatchLinesOf } from "../src/view/turn_report_text.ts";

const [NEUTRAL, RED, BLUE] = [-1, 0, 1];

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: {
    units: {
      foot: { name: "Infantry" },
      ship: { name: "Transport", gait: "ship" },
      plane: { name: "Fighter", gait: "air" },
    },
  },
  knowledge: { cities: { 1: { name: "Oxmere" }, 2: { name: "Ashby" } }, contacts: {} },
  forces: { units: {}, cities: {} },
  events: [],
} as unknown as View;

const change = (previous: number, owner: number, revolt = false, city = 1): Captured => {
  return { kind: "captured", city, owner, previous, revolt };
};

const told = (...events: GameEvent[]) =>
  dispatchLinesOf(view, events).map(({ text, detail }) =>
    [text, detail].filter(Boolean).join(". "),
  );

test("a city that changes hands once gets a plain line", () => {
  assert.deepEqual(told(change(BLUE, RED), change(RED, BLUE, true, 2)), [
    "Oxmere is yours",
    "Ashby revolted and went over to Blue",
  ]);
});

test("a city that changes hands twice gets one line, which ends in who holds it", () => {
  assert.deepEqual(told(change(NEUTRAL, RED), change(RED, BLUE)), [
    "Oxmere fell to you, then fell to Blue. Blue holds it now.",
  ]);
  assert.deepEqual(told(change(RED, BLUE), change(BLUE, RED)), [
    "Oxmere fell to Blue, then was retaken by you. It is yours now.",
  ]);
  assert.deepEqual(told(change(BLUE, RED), change(RED, NEUTRAL, true)), [
    "Oxmere fell to you, then revolted. It is neutral now.",
  ]);
});

const party = (id: number, type: string, tile = 3) => ({ id, type, tile, owner: RED });

test("a ship's cargo is lost in the ship's own line", () => {
  assert.deepEqual(
    told(
      { kind: "lost", unit: party(1, "ship"), fate: "sunk", credited: false },
      { kind: "lost", unit: party(2, "foot"), fate: "drowned", credited: false },
      { kind: "lost", unit: party(3, "foot"), fate: "drowned", credited: false },
    ),
    ["your Transport was sunk near Ashby. Lost aboard: Infantry ×2."],
  );
});

test("units held up at one place for one reason share a line, which leads to them all", () => {
  const lines = dispatchLinesOf(view, [
    { kind: "halted", unit: party(1, "foot"), reason: "beach_held" },
    { kind: "halted", unit: party(2, "foot", 0), reason: "beach_held" },
    { kind: "halted", unit: party(3, "ship"), reason: "beach_held" },
    { kind: "halted", unit: party(4, "foot"), reason: "no_ships" },
  ]);
  assert.deepEqual(
    lines.map(({ text, units }) => [text, units]),
    [
      ["Infantry and Transport near Ashby", [1, 3]],
      ["Infantry near Oxmere", [2]],
      ["Infantry near Ashby", [4]],
    ],
  );
  assert.match(lines[0]?.detail ?? "", /beach is held/);
});

const blow = (id: number, type: string, loss: number, result: Fought["result"]): Fought => ({
  kind: "fought",
  fire: "attack",
  attacker: { ...party(9, "foot"), owner: BLUE },
  defender: party(id, type),
  attacker_harm: null,
  defender_harm: { strength: loss, disorder: 0 },
  result,
});

test("a battle tells who gave way, then sums each kind of attack, and selects the units", () => {
  const shelling: Fought = { ...blow(1, "foot", 4, "held"), fire: "bombard" };
  const events = [blow(1, "foot", 20, "held"), shelling, blow(2, "ship", 7, "retreated")];
  const lines = battleLines({ ...view, events }, { events: [0, 1, 2] } as unknown as BattleReport);
  assert.deepEqual(
    lines.map(({ text, detail, units }) => [text, detail, units]),
    [
      ["your Transport broke off", undefined, [2]],
      ["enemy Infantry attacked your Infantry and Transport", "It cost you 27 strength.", [1, 2]],
      ["enemy Infantry shelled your Infantry", "It cost you 4 strength.", [1]],
    ],
  );
});

test("fire at aircraft gives their losses if those were seen, and says so if not", () => {
  const { attacker, defender, ...shot } = blow(1, "foot", 13, "held");
  const flak: Fought = { ...shot, fire: "flak", attacker: defender, defender: attacker };
  const detail = (fight: Fought) => dispatchLinesOf(view, [fight])[0]?.detail;
  assert.equal(detail(flak), "Enemy Infantry pressed on. It cost them 13 strength.");
  assert.match(detail({ ...flak, defender_harm: null }) ?? "", /not seen/);
});

test("a loss names the enemy only if their fight caused it", () => {
  const fight = blow(1, "ship", 7, "held");
  const march: GameEvent = { kind: "moved", unit: 5, path: [4, 3], pace: "march" };
  const said = (before: GameEvent[], unit: Lost["unit"], fate: Lost["fate"]) => {
    const loss: Lost = { kind: "lost", unit, fate, credited: unit.owner !== RED };
    const [line] = dispatchLinesOf({ ...view, events: [...before, loss] }, [{ ...loss }]);
    return [line?.text, line?.detail];
  };
  const fighter = { ...fight.attacker, type: "plane" };
  assert.deepEqual(said([{ ...fight, attacker: fighter }], fighter, "overrun"), [
    "enemy Fighter was caught on the ground near Ashby",
    "",
  ]);
  assert.equal(said([fight], fight.defender, "sunk")[1], "Hit by enemy Infantry.");
  assert.equal(said([fight], fight.attacker, "surrendered")[1], "It was attacking your Transport.");
  assert.equal(said([fight], fight.defender, "drowned")[1], "");
  assert.equal(said([fight, march], fight.defender, "surrendered")[1], "");
});

test("the event log's lines select the player's units, in a run of equal lines too", () => {
  const events = [blow(1, "foot", 5, "held"), blow(2, "foot", 5, "held")];
  assert.deepEqual(
    eventLogOf({ ...view, events }).map(({ units }) => units),
    [[1, 2]],
  );
});

test("cargo accounts for its passage, and for the attack on its ship", () => {
  const sanctions = { fight: "always", stray: null, supply: "isolated", withdraw: null };
  const cargo = { ...party(1, "foot"), aboard: 2, deeds: [], sanctions } as unknown as Unit;
  const forces = { units: { 1: cargo, 2: party(2, "ship") }, formations: {} };
  const events = [{ kind: "moved", unit: 2, path: [4, 3] }, blow(2, "ship", 7, "retreated")];
  assert.deepEqual(explainUnit({ ...view, turn: 2, forces, events } as View, cargo, false).last, [
    "It was carried aboard your Transport to a hex near Ashby.",
    "Its ship was attacked by enemy Infantry.",
    "It lost 7 strength, and broke off.",
  ]);
});

test("a unit under fire says which way it answers", () => {
  const said = (kind: string) => {
    const units = { 1: { response: { reflex: "under_fire", posture: { kind } } } };
    const shelled = { ...view, forces: { units } } as unknown as View;
    return dispatchLinesOf(shelled, [
      { kind: "reacted", unit: party(1, "foot"), reflex: "under_fire" },
    ]);
  };
  assert.equal(said("hunt")[0]?.detail, "Under fire: going for the gun");
  assert.equal(said("move")[0]?.detail, "Under fire: moving out of range");
});

test("units held up for one cause in many places share one line, which says that it has been long", () => {
  const cities = { 1: { name: "Oxmere" }, 5: { name: "Ashby" }, 9: { name: "Wick" } };
  const wide = { ...view, knowledge: { ...view.knowledge, cities } } as unknown as View;
  const waiting = [1, 5, 9].map((tile): GameEvent => {
    return { kind: "halted", unit: party(tile, "foot", tile), reason: "awaiting_ship" };
  });
  assert.equal(dispatchLinesOf(wide, waiting.slice(1)).length, 2);
  assert.deepEqual(dispatchLinesOf(wide, waiting), [
    {
      text: "Infantry ×3 in 3 places",
      detail: "Still waiting for a ship, and none is on its way",
      tile: 1,
      units: [1, 5, 9],
    },
  ]);
});
