import assert from "node:assert/strict";
import { test } from "node:test";
import { Arranger } from "../src/sound/music/arranger.ts";
import { moodOf } from "../src/sound/music/mood_of_war.ts";
import { SCORE } from "../src/sound/music/score.ts";
import { readChord, readNotes } from "../src/sound/notation.ts";

test("every bar of the score is full, and its long notes belong to its chord", () => {
  for (const [mood, { themes, beatsInBar }] of Object.entries(SCORE)) {
    for (const { chords, melody } of themes) {
      const [harmony, bars] = [chords.split(" ").map(readChord), melody.split("|")];
      assert.deepEqual([harmony.length, bars.length], [8, 8], mood);
      bars.forEach((bar, at) => {
        const notes = readNotes(bar);
        assert.equal(notes.at(-1).start + notes.at(-1).beats, beatsInBar, `${mood}: ${bar}`);
        for (const { pitch, beats } of notes) {
          const fits = harmony[at].some((step) => (pitch - step) % 12 === 0);
          assert.ok(fits || pitch === null || beats <= 1, `${mood}: ${bar}`);
        }
      });
    }
  }
});

test("in an hour of one mood, no minute of music is heard twice", () => {
  for (const mood of Object.keys(SCORE)) {
    const arranger = new Arranger();
    const { seconds } = arranger.nextBar(mood);
    const numbers = new Map();
    const bars = Array.from({ length: 3600 / seconds }, () => {
      const bar = JSON.stringify(arranger.nextBar(mood).tones);
      return numbers.set(bar, numbers.get(bar) ?? numbers.size).get(bar);
    });
    const span = Math.ceil(60 / seconds);
    const minutes = bars.slice(span).map((_, at) => bars.slice(at, at + span).join());
    assert.equal(new Set(minutes).size, minutes.length, mood);
  }
});

test("the mood changes at the end of a pair of bars, and not twice in quick succession", () => {
  const arranger = new Arranger();
  const play = (mood, count) => Array.from({ length: count }, () => arranger.nextBar(mood).mood[0]);
  const heard = [...play("peace", 6), ...play("battle", 2), ...play("losing", 6)];
  assert.equal(heard.join(""), "pppppppbbbbbll");
});

const realm = (more = {}) => ({ standing: 20, out: false, exile: null, tracks: [], ...more });
const view = (more = {}) => ({
  seat: 0,
  turn: 30,
  seats: [realm(), realm()],
  outcome: null,
  forces: { homeland: [7], cities: { 7: {} } },
  knowledge: { contacts: {} },
  events: [],
  ...more,
});
const fight = (owner) => ({ kind: "fought", attacker: { owner: 0 }, defender: { owner } });
const contact = (owner, seen) => ({ knowledge: { contacts: { 1: { owner, seen } } } });
const vigil = (left) => realm({ tracks: [{ name: "dominion", left }] });

test("the mood follows the war", () => {
  const cases = [
    ["peace", {}],
    ["peace", { events: [fight(-1), fight(-1)], ...contact(-1, 30) }],
    ["peace", contact(1, 20)],
    ["peace", { turn: 5, seats: [realm({ standing: 4 }), realm()] }],
    ["contact", contact(1, 29)],
    ["contact", { events: [fight(1)] }],
    ["battle", { events: [fight(1), fight(1)] }],
    ["losing", { events: [fight(1), fight(1), { kind: "captured", owner: 1, previous: 0 }] }],
    ["losing", { forces: { homeland: [7], cities: {} } }],
    ["losing", { seats: [realm(), realm({ standing: 30 })] }],
    ["losing", { outcome: { winner: 1 } }],
    ["winning", { seats: [realm({ standing: 30 }), realm()] }],
    ["winning", { seats: [vigil(2), vigil(3)] }],
    ["winning", { outcome: { winner: 0 } }],
    ["vigil", { seats: [vigil(3), vigil(2)] }],
  ];
  for (const [mood, facts] of cases) assert.equal(moodOf(view(facts)), mood, JSON.stringify(facts));
  assert.equal(moodOf(view({ events: [fight(1)] }), "battle"), "battle");
});
