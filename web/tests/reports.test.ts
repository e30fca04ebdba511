import assert from "node:assert/strict";
import { test } from "node:test";
import { linesOf } from "../src/game/reports.ts";
import type { Captured, View } from "../src/protocol.ts";

const [NEUTRAL, RED, BLUE] = [-1, 0, 1];

const view = {
  seat: RED,
  seats: [{ name: "Red" }, { name: "Blue" }],
  knowledge: { cities: { 1: { name: "Oxmere" }, 2: { name: "Ashby" } } },
} as unknown as View;

const change = (previous: number, owner: number, revolt = false, city = 1): Captured => {
  return { kind: "captured", city, owner, previous, revolt };
};

const told = (...changes: Captured[]) =>
  linesOf(view, changes).map(({ text, detail }) => [text, detail].filter(Boolean).join(". "));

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
