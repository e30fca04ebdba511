import assert from "node:assert/strict";
import { test } from "node:test";
import { formFromSetup } from "../src/app/form_from_setup.ts";
import { defaultForm, type NewGameForm, NO_HANDICAP, setupOf } from "../src/app/new_game_form.ts";
import type { Setup } from "../src/protocol.ts";

const played = (changes: Partial<NewGameForm>) =>
  setupOf({ ...defaultForm(), ...changes, seed: "5" }) as Setup;

const GAMES: Record<string, Partial<NewGameForm>> = {
  "a mirrored duel": { mirrored: true, rank: "marshal", personality: "admiral", lastTurn: "33" },
  "a war with a handicap": {
    name: "Ada",
    tier: "standard",
    generator: "archipelago",
    rivals: 4,
    personality: "mixed",
    simplified: true,
    tracks: ["keys", "verdict"],
    handicaps: { 2: { ...NO_HANDICAP, works: 150 } },
  },
  "friends by link": { mode: "by_link", rivals: 2, friends: { 2: true }, names: { 2: "Bo" } },
  "a duel with a bot": { program: { name: "Rush", hash: "0123456789abcdef" } },
};

for (const [name, changes] of Object.entries(GAMES)) {
  test(`the form gives ${name} its terms again, on another map`, () => {
    const setup = played(changes);
    const form = formFromSetup(setup, 0, changes.mode ?? "local");
    assert.notEqual(form.seed, "5");
    assert.deepEqual(setupOf({ ...form, seed: "5" }), setup);
  });
}

test("a guest who plays again takes the first seat, with their own name and handicap", () => {
  const handicap = { ...NO_HANDICAP, levy: 50 };
  const setup = played({
    mode: "by_link",
    name: "Ada",
    names: { 1: "Bo" },
    handicaps: { 1: handicap },
  });
  const { seats } = setupOf(formFromSetup(setup, 1, "by_link")) as Setup;
  assert.deepEqual(seats, setup.seats.toReversed());
});
