import assert from "node:assert/strict";
import { test } from "node:test";
import type {
  CityChangedHands,
  OrderComparison,
  Swing,
  UnitIntent,
  View,
} from "../src/protocol.ts";
import { orderLines } from "../src/review/order_lines.ts";
import { swingSentence } from "../src/review/swing_text.ts";

const [NEUTRAL, RED, BLUE] = [-1, 0, 1];

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: {
    units: { foot: { name: "Infantry" } },
    victory: { tracks: [{ key: "keys", name: "Keys" }] },
  },
  knowledge: { cities: { 1: { name: "Oxmere" } }, contacts: {} },
  forces: { units: { 1: { type: "foot" }, 2: { type: "foot" }, 3: { type: "foot" } } },
} as unknown as View;

const toldTo = (you: number | null, ...causes: Swing["causes"]) =>
  swingSentence({ view, you }, { turn: 1, before: 50, after: 40, place: 1, causes });

const city = (previous: number, owner: number | null, more = {}): CityChangedHands => {
  const usual = { tile: 1, name: "Oxmere", capital: false, revolt: false };
  return { kind: "city_changed_hands", previous, owner, ...usual, ...more };
};

const battle = (...destroyed: string[]) =>
  ({
    kind: "losses_suffered",
    tile: 2,
    fighting: true,
    sides: [
      { seat: RED, destroyed, strength: 150 },
      { seat: BLUE, destroyed: [], strength: 40 },
    ],
  }) as const;

const keys = (was: number | null, left: number | null) =>
  ({
    kind: "track_moved",
    tile: 1,
    seat: BLUE,
    track: "keys",
    have: 3,
    need: 4,
    was,
    left,
  }) as const;

test("a city's fall says who took it from whom, by name if nobody is 'you'", () => {
  assert.equal(toldTo(RED, city(RED, BLUE)), "Blue took Oxmere from you.");
  assert.equal(
    toldTo(null, city(BLUE, RED, { capital: true }), city(BLUE, RED, { name: "Ashby" })),
    "Red took the capital Oxmere and Ashby from Blue.",
  );
  assert.equal(toldTo(RED, city(NEUTRAL, RED)), "You took neutral Oxmere.");
  assert.equal(toldTo(RED, city(RED, NEUTRAL, { revolt: true })), "Oxmere revolted against you.");
  assert.equal(toldTo(RED, city(BLUE, null)), "Blue razed Oxmere.");
});

test("a battle says what was lost and where", () => {
  assert.equal(
    toldTo(RED, battle("foot", "foot")),
    "You lost Infantry ×2 near Oxmere (150 strength, against 40 for Blue).",
  );
  assert.equal(
    toldTo(RED, city(RED, BLUE), battle(), keys(null, 8)),
    "Blue took Oxmere from you, you lost 150 strength there (against 40 for Blue), and Blue began a Vigil for Keys.",
  );
});

test("a Vigil is told at each stage, and a win only once", () => {
  assert.equal(toldTo(RED, keys(3, 2)), "Blue kept the Vigil for Keys, with 2 turns to go.");
  assert.equal(toldTo(RED, keys(3, null)), "Blue lost the Vigil for Keys.");
  const end = { kind: "game_ended", tile: 1, winner: BLUE, track: "keys" } as const;
  assert.equal(toldTo(RED, keys(1, 0), end), "Blue won by Keys.");
});

test("orders that are alike share a line, and those that the Staff agrees with are left out", () => {
  const intent = (unit: number, doing: string) =>
    ({ unit, doing, tile: 1, plan: { path: [5] } }) as unknown as UnitIntent;
  const units = [intent(1, "withdraw"), intent(2, "withdraw"), intent(3, "hold")];
  const side = { units, builds: {}, concedes: false };
  const comparison: OrderComparison = { given: side, staff: side, aim: "defend", agreed: [3] };
  assert.deepEqual(orderLines(view, comparison, side), [
    { who: "Infantry ×2", doing: "Falling back west to Oxmere" },
  ]);
  assert.equal(orderLines(view, { ...comparison, agreed: [1, 2, 3] }, side).length, 2);
});
