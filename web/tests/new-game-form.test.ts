import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  defaultForm,
  type NewGameForm,
  presetChanges,
  presetOf,
  withChanges,
} from "../src/app/new_game_form.ts";
import { PRESET_NAMES } from "../src/app/presets/presets.ts";
import { fittedText, rivalsText } from "../src/ui/setup/setup_text.ts";

const SIZES = [
  { tier: "valley", most_seats: 2 },
  { tier: "border", most_seats: 2 },
  { tier: "skirmish", most_seats: 2 },
  { tier: "small", most_seats: 4 },
  { tier: "standard", most_seats: 6 },
];

const after = (...steps: Partial<NewGameForm>[]) =>
  steps.reduce<NewGameForm>((form, changes) => withChanges(form, changes, SIZES), defaultForm());
const stateOf = (form: NewGameForm) => [form.tier, form.rivals, fittedText(form)];

test("more rivals pick the smallest size that fits, and say so until that is no longer true", () => {
  const told = "The map is now Small: Skirmish has no room for 3 rivals.";
  assert.deepEqual(stateOf(after({ rivals: 3 })), ["small", 3, told]);
  assert.deepEqual(stateOf(after({ rivals: 3 }, { seed: "1" })), ["small", 3, told]);
  assert.deepEqual(stateOf(after({ rivals: 5 }, { rivals: 3 })), ["small", 3, told]);
  assert.deepEqual(stateOf(after({ rivals: 5 }, { rivals: 1 })), ["skirmish", 1, undefined]);
});

test("a size that the player chose is kept while it fits", () => {
  assert.deepEqual(stateOf(after({ tier: "standard" }, { rivals: 2 })), ["standard", 2, undefined]);
  const kept = after({ rivals: 3 }, { tier: "standard" }, { rivals: 1 });
  assert.deepEqual(stateOf(kept), ["standard", 1, undefined]);
});

test("a smaller size takes rivals away, and says so", () => {
  const told = "There is now 1 rival: Skirmish has no room for more.";
  assert.deepEqual(stateOf(after({ rivals: 5 }, { tier: "skirmish" })), ["skirmish", 1, told]);
});

test("the form is mended when its size, or its drawn map, is no longer there", () => {
  const gone = withChanges({ ...defaultForm(), tier: "from a pack", rivals: 9 }, {}, SIZES);
  assert.deepEqual(stateOf(gone), ["standard", 5, undefined]);
  const drawn = withChanges(defaultForm(), { land: "three shores" }, SIZES, 3);
  assert.equal(withChanges(drawn, { land: null }, SIZES).tier, "small");
});

test("each card is recognised, and keeps a Rank that the player chose", () => {
  const chosen = after({ rivals: 5 }, { rank: "marshal", rankIsChosen: true });
  for (const name of PRESET_NAMES) {
    const form = withChanges(chosen, presetChanges(chosen, name), SIZES);
    assert.deepEqual([presetOf(form), form.rank, form.fitted], [name, "marshal", null]);
  }
  assert.equal(after(presetChanges(defaultForm(), "mirror")).rank, "colonel");
});

test("the rivals are named by who plays them", () => {
  assert.equal(rivalsText(defaultForm()), "Against a Lieutenant");
  assert.equal(rivalsText(after({ mode: "server" })), "Against a player");
  const mixed = after({ mode: "hot_seat", rivals: 3 });
  assert.equal(rivalsText(mixed), "Against a friend and 2 Lieutenants");
});
