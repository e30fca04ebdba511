import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { scheduleEvents } from "../src/playback/event_timeline.ts";
import { findMoments } from "../src/playback/moments/find_moments.ts";
import { LastTurnPlayback } from "../src/session/last_turn_playback.ts";

/** The map is 20 by 20, with the sea in its first five columns. */
const at = (column, row) => 20 * row + column;
const [HOME, RIVAL_CAPITAL, THIRD_CAPITAL] = [at(12, 2), at(18, 18), at(18, 10)];
const kind = (gait, more = {}) => ({ gait, abilities: [], carries: 0, hangar: 0, ...more });
const city = (owner) => ({ name: "", size: "town", owner, traits: [] });
const unit = (id, tile, more = {}) => ({
  ...{ id, tile, owner: 0, type: "infantry", aboard: null, formation: null, clashes: 0 },
  ...more,
});
const contact = (id, tile, more = {}) => ({
  ...{ id, tile, owner: 1, type: "infantry", domain: "land", live: true, seen: 1 },
  ...{ detail: null, thirds: 3, ...more },
});
const byId = (things) => Object.fromEntries(things.map((each) => [each.id, each]));

function turnOf(events, { units = [], contacts = [], outcome = null } = {}) {
  const before = {
    seat: 0,
    turn: 1,
    outcome: null,
    generator: null,
    events: [],
    atlas: { width: 20, height: 20, regions: [] },
    seats: [{}, {}, {}],
    goals: [{ track: "capitals", places: [HOME, RIVAL_CAPITAL, THIRD_CAPITAL] }],
    rules: {
      victory: { tracks: [{ key: "capitals", measure: "capitals" }] },
      clash: { grades: [] },
      units: {
        infantry: kind("foot"),
        militia: kind("fixed", { abilities: ["garrison"] }),
        transport: kind("ship", { carries: 4 }),
      },
    },
    forces: {
      ...{ units: byId(units), homeland: [HOME], claims: [], formations: {}, worksites: [] },
      cities: { [HOME]: { drafts: [], hulls: [], queue: [] } },
    },
    knowledge: {
      ground: Object.fromEntries(Array.from({ length: 400 }, (_, t) => [t, t % 20 < 5 ? 0 : 2])),
      sight: [],
      contacts: byId(contacts),
      cities: { [HOME]: city(0), [RIVAL_CAPITAL]: city(1), [THIRD_CAPITAL]: city(2) },
    },
  };
  return { before, advice: null, after: { ...before, turn: 2, events, outcome } };
}

const nameOf = (moment) => moment && `${moment.mark.kind} ${moment.mark.side}`;
function momentsIn(events, facts = {}, impartial = false) {
  const turn = turnOf(events, facts);
  return findMoments(turn, scheduleEvents(events), impartial).map(nameOf);
}

const captured = (city, owner, previous) => ({ kind: "captured", city, owner, previous });
const lost = (party) => ({ kind: "lost", unit: party, fate: "surrendered", credited: true });
const ashore = (id, row) => ({
  kind: "moved",
  unit: id,
  path: [at(4, row), at(5, row)],
  pace: "march",
});
const sighted = (seen) => ({ kind: "sighted", contact: seen, first: true });

test("a capital is a moment only when its own realm loses it or wins it back", () => {
  assert.deepEqual(momentsIn([captured(RIVAL_CAPITAL, 0, 1)]), ["capital won"]);
  assert.deepEqual(momentsIn([captured(HOME, 1, 0)]), ["capital lost"]);
  assert.deepEqual(momentsIn([captured(HOME, 0, 1)]), ["capital won"]);
  assert.deepEqual(momentsIn([captured(THIRD_CAPITAL, 1, 2)]), ["capital watched"]);
  assert.deepEqual(momentsIn([captured(THIRD_CAPITAL, 0, 1)]), []);
  assert.deepEqual(momentsIn([captured(RIVAL_CAPITAL, -1, 1)]), []);
  assert.deepEqual(momentsIn([captured(at(9, 9), 0, 1)]), []);
});

test("a pocket needs two prisoners, who are not Militia, with no open side", () => {
  const pocket = (column, type, count, ...around) => {
    const contacts = Array.from({ length: count }, (_, n) =>
      contact(50 + n, at(column, 10), { type }),
    );
    const units = around.map((tile, id) => unit(id, tile));
    return momentsIn(contacts.map(lost), { units, contacts });
  };
  assert.deepEqual(pocket(10, "infantry", 2, at(9, 10), at(11, 10)), ["pocket won"]);
  assert.deepEqual(pocket(5, "infantry", 2, at(5, 9), at(5, 11)), ["pocket won"]);
  assert.deepEqual(pocket(10, "infantry", 2, at(9, 10), at(9, 9), at(9, 11)), []);
  assert.deepEqual(pocket(10, "infantry", 1, at(9, 10), at(11, 10)), []);
  assert.deepEqual(pocket(10, "militia", 2, at(9, 10), at(11, 10)), []);
});

test("a landing is a moment only for the first wave, and not for a single unit", () => {
  const cargo = [1, 2].map((id) => unit(id, at(4, 12), { aboard: 9 }));
  const wave = [ashore(1, 12), ashore(2, 12)];
  assert.deepEqual(momentsIn(wave, { units: cargo }), ["landing won"]);
  assert.deepEqual(momentsIn(wave.slice(1), { units: cargo }), []);
  assert.deepEqual(momentsIn(wave, { units: [...cargo, unit(3, at(7, 12))] }), []);
});

test("a rival's landing is a moment if its ship is seen, near one of the seat's cities", () => {
  const landing = (row, ships = 1) => {
    const ship = contact(9, at(4, row), { type: "transport", domain: "sea" });
    const troops = [1, 2].map((id) => sighted(contact(id, at(5, row))));
    return momentsIn(troops, { contacts: [ship].slice(0, ships) });
  };
  assert.deepEqual([landing(2), landing(2, 0), landing(16)], [["landing lost"], [], []]);
});

const BUSY = [captured(THIRD_CAPITAL, 1, 2), captured(RIVAL_CAPITAL, 0, 1), captured(HOME, 2, 0)];
const WON = { outcome: { winner: 0 } };

test("a turn has its two weightiest moments, and the end of the game comes last", () => {
  assert.deepEqual(momentsIn(BUSY).sort(), ["capital lost", "capital won"]);
  assert.deepEqual(momentsIn(BUSY, WON), ["capital lost", "ending won"]);
  assert.deepEqual(momentsIn([], { outcome: { winner: 1 } }), ["ending lost"]);
  assert.deepEqual(momentsIn([], { outcome: { winner: null } }), ["ending watched"]);
  assert.deepEqual(momentsIn([], { outcome: { winner: 1 } }, true), ["ending watched"]);
});

let [now, nextFrame] = [0, null];
performance.now = () => now;
globalThis.requestAnimationFrame = (callback) => {
  nextFrame = callback;
};
globalThis.cancelAnimationFrame = () => {
  nextFrame = null;
};

/** Runs frames for some seconds, and returns each different thing that was shown. */
function watch({ playback }, seconds) {
  const shown = [];
  for (const end = now + 1000 * seconds; now < end; now += 50) {
    nextFrame?.();
    const name = playback.value ? (nameOf(playback.value.moment.value) ?? "events") : "nothing";
    if (name !== shown.at(-1)) shown.push(name);
  }
  return shown;
}

const FALL = [captured(RIVAL_CAPITAL, 0, 1)];

test("the playback stands still for a moment, during which the city changes hands", () => {
  const last = new LastTurnPlayback(() => false);
  const clock = last.play(turnOf(FALL, WON));
  const owner = () => clock.scene.value.cities.find(({ tile }) => tile === RIVAL_CAPITAL).owner;
  assert.deepEqual([watch(last, 1), owner()], [["capital won"], 1]);
  clock.togglePause();
  assert.deepEqual([watch(last, 9), owner()], [["capital won"], 1]);
  clock.togglePause();
  assert.deepEqual([watch(last, 2), owner(), clock.time.value], [["capital won"], 0, 0]);
  assert.deepEqual(watch(last, 9), ["capital won", "events", "ending won", "nothing"]);
});

test("skipping a turn still shows the end of the game, which can be skipped too", () => {
  const last = new LastTurnPlayback(() => false);
  const clock = last.play(turnOf(FALL, WON));
  clock.stop();
  assert.deepEqual(watch(last, 1), ["ending won"]);
  clock.stop();
  assert.deepEqual(watch(last, 1), ["nothing"]);
  last.play(turnOf(FALL)).stop();
  assert.deepEqual(watch(last, 1), ["nothing"]);
});

test("a streamed turn shows its moments once, when it is whole", () => {
  const last = new LastTurnPlayback(() => false);
  const clock = last.play(turnOf(FALL), "more to come");
  assert.deepEqual([watch(last, 9), clock.time.value], [["events"], 0]);
  last.complete(clock, turnOf(structuredClone(FALL)));
  assert.deepEqual(watch(last, 9), ["capital won", "events", "nothing"]);

  const skipped = last.play(turnOf(FALL), "more to come");
  skipped.stop();
  last.complete(skipped, turnOf(FALL, WON));
  assert.deepEqual(watch(last, 9), ["ending won", "nothing"]);
});
