import assert from "node:assert/strict";
import { test } from "node:test";
import { linesOf } from "../src/game/reports.ts";
import type { Captured, GameEvent, View } from "../src/protocol.ts";

const [NEUTRAL, RED, BLUE] = [-1, 0, 1];

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: { units: { foot: { name: "Infantry" }, ship: { name: "Transport" } } },
  knowledge: { cities: { 1: { name: "Oxmere" }, 2: { name: "Ashby" } }, contacts: {} },
  events: [],
} as unknown as View;

const change = (previous: number, owner: number, revolt = false, city = 1): Captured => {
  return { kind: "captured", city, owner, previous, revolt };
};

const told = (...events: GameEvent[]) =>
  linesOf(view, events).map(({ text, detail }) => [text, detail].filter(Boolean).join(". "));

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
  const lines = linesOf(view, [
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
