import assert from "node:assert/strict";
import { test } from "node:test";
import { formFromSetup } from "../src/app/form_from_setup.ts";
import {
  nationChanges,
  PLAIN,
  RANDOM,
  withDrawnNations,
  withKnownNations,
} from "../src/app/nation_choices.ts";
import { defaultForm, type NewGameForm, setupOf } from "../src/app/new_game_form.ts";
import type { Bend, Setup } from "../src/protocol.ts";
import { words } from "../src/words/all_ui_text.ts";

const KEYS = ["cantons", "guilds", "steppe"];

function formWith(rivals: number, ...choices: [number | "rivals", string][]): NewGameForm {
  let form = { ...defaultForm(), rivals };
  for (const [seat, choice] of choices) form = { ...form, ...nationChanges(form, seat, choice) };
  return form;
}

const drawn = (form: NewGameForm) => withDrawnNations(setupOf(form) as Setup, form, KEYS);
const nationsOf = (form: NewGameForm) => drawn(form).seats.map(({ nation }) => nation);

test("a form that names no nation gives the plain start", () => {
  assert.deepEqual(nationsOf(formWith(2)), [null, null, null]);
});

test("once the player has a nation the rivals draw others, and share one only when they must", () => {
  assert.deepEqual(nationsOf(formWith(2, [0, "steppe"])).sort(), KEYS);
  assert.deepEqual(nationsOf(formWith(5, [0, RANDOM])).sort(), [...KEYS, ...KEYS].sort());
});

test("a choice for every rival replaces those for single seats, which can then differ again", () => {
  const form = formWith(3, [0, "steppe"], [1, "guilds"], ["rivals", PLAIN], [3, "cantons"]);
  assert.deepEqual(nationsOf(form), ["steppe", null, null, "cantons"]);
});

test("a nation that the packs no longer have is forgotten", () => {
  const form = formWith(1, [0, "fens"], ["rivals", RANDOM]);
  assert.deepEqual(withKnownNations(form, KEYS), { nations: {}, rivalsNation: RANDOM });
  assert.deepEqual(withKnownNations(form, []), { nations: {}, rivalsNation: null });
});

test("Play again keeps each seat's nation, with the player's first", () => {
  const setup = drawn(formWith(2, [1, "guilds"], [2, "steppe"]));
  assert.deepEqual(nationsOf(formFromSetup(setup, 2, "local")), ["steppe", null, "guilds"]);
});

test("a Bend is worded from its numbers", () => {
  const say = (bend: Pick<Bend, "figure"> & Partial<Bend>) =>
    words.nations.bend({ when: "always", add: 0, times: 1000, ...bend });
  assert.deepEqual(
    [
      say({ figure: "defence", when: "dug_in", times: 1400 }),
      say({ figure: "price", when: "sea", times: 875 }),
      say({ figure: "unrest", when: "port", add: -2 }),
      say({ figure: "reach", add: 4 }),
    ],
    [
      "Units that are dug in defend 40% better.",
      "Ships cost 12.5% less in Works.",
      "Ports gain 2 less Unrest a turn.",
      "Cities have 4 more Reach, so supply goes further.",
    ],
  );
});
