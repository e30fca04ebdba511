import assert from "node:assert/strict";
import { test } from "node:test";
import type { Advice, Danger, UnitPlan, View } from "../src/protocol.ts";
import { newsOf, threatsOf } from "../src/scene/dangers_and_news.ts";
import { firstTurnOf } from "../src/scene/order_arrows.ts";
import { dangerText } from "../src/view/danger_text.ts";

const armour = (id: number, tile: number) => ({ id, tile, owner: 1, type: "armour" });
const view = {
  seat: 0,
  seats: [{ name: "Ardet" }, { name: "Brenna" }],
  atlas: { width: 20, height: 20, landmarks: [] },
  rules: { units: { infantry: { name: "Infantry" }, armour: { name: "Armour" } } },
  forces: { units: { 1: { id: 1, owner: 0, type: "infantry", tile: 5 } } },
  knowledge: {
    cities: { 3: { name: "Oxmere" } },
    contacts: { 7: armour(7, 8), 8: armour(8, 8), 9: armour(9, 2) },
  },
  events: [{ kind: "captured", city: 30, owner: 1, previous: 0, revolt: false }],
} as unknown as View;
const unit: Danger = { unit: 1, tile: 5, grade: "lost", loss: 100, enemies: [7, 8] };
const city: Danger = { unit: null, tile: 3, grade: "lost", loss: 0, enemies: [9] };

test("a danger is one sentence", () => {
  assert.equal(
    dangerText(view, unit),
    "Your Infantry could be destroyed by the enemy's Armour ×2.",
  );
  assert.equal(dangerText(view, city), "Oxmere could be taken by the enemy's Armour.");
  assert.equal(
    dangerText(view, { ...unit, tile: 4, grade: "hurt" }, { located: true }),
    "Your Infantry near Oxmere could be badly hurt by the enemy's Armour ×2 at the end of its move.",
  );
});

test("threats are shown only for what is selected or pointed at", () => {
  const shown = (chosen: number[], ...tiles: number[]) =>
    threatsOf(view, [city, unit], new Set(chosen), tiles);
  assert.deepEqual(shown([], 11), []);
  assert.deepEqual(shown([1]), [{ from: 8, to: 5 }]);
  assert.deepEqual(shown([], 3), [{ from: 2, to: 3 }]);
  assert.deepEqual(shown([], 8), [{ from: 8, to: 5 }]);
});

test("a city in danger and one that was just lost each have a tag", () => {
  const advice = { dangers: [city, unit], battles: [] } as unknown as Advice;
  assert.deepEqual(
    newsOf(view, advice).map(({ tile, text }) => [tile, text]),
    [
      [3, "Could fall"],
      [30, "Lost to Brenna"],
    ],
  );
});

test("a capture's tag says who took the city, and whether that is good or bad for the player", () => {
  const tagOf = (owner: number, previous: number) => {
    const events = [{ kind: "captured", city: 30, owner, previous, revolt: false }];
    return newsOf({ ...view, events } as unknown as View, null).map(({ kind, text }) => [
      kind,
      text,
    ]);
  };
  assert.deepEqual(tagOf(0, 1), [["gained", "You took it"]]);
  assert.deepEqual(tagOf(1, 0), [["forfeited", "Lost to Brenna"]]);
  assert.deepEqual(tagOf(1, -1), [["watched", "Brenna took it"]]);
});

test("a warning of revolt says what it counts", () => {
  const forecast = { revolt: 2, partisan: 1, integrated: null };
  const advice = { dangers: [], battles: [], cities: { 3: { forecast } } } as unknown as Advice;
  assert.deepEqual(newsOf(view, advice)[0], { kind: "revolt", tile: 3, text: "Revolt in 2 turns" });
});

test("this turn's part of a long march has no attack at its end", () => {
  const plan = {
    path: [1, 2, 3, 4],
    stops: [2, 3],
    strike: 5,
    flight: null,
  } as unknown as UnitPlan;
  assert.deepEqual(firstTurnOf(plan), { path: [1, 2, 3], stops: [2], strike: null, flight: null });
});
