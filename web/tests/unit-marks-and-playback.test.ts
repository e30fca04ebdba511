import assert from "node:assert/strict";
import { test } from "node:test";
import { stacksOf } from "../src/map/marks/units/counter_stacks.ts";
import { scheduleEvents } from "../src/playback/event_timeline.ts";
import { dropsAmong, flightPosition } from "../src/playback/flight_animation.ts";
import { arrowsOf, jobMarksOf } from "../src/scene/order_arrows.ts";
import { initialOf, plainCounter, stowCargo } from "../src/scene/unit_and_city_marks.ts";

const atlas = { width: 100, height: 100 };
const piece = (id, tile, more = {}) => ({ ...plainCounter, id, tile, owner: 0, icon: "", ...more });
const moved = (unit, pace, ...path) => ({ kind: "moved", unit, path, pace });
const plan = (path, strike = null) => ({ path, stops: [], strike, flight: null });

test("cargo fills its ship's berths, and is no counter", () => {
  const hold = { takes: "land", berths: ["empty", "empty", "empty"] };
  const [ship, ...others] = stowCargo([
    piece(1, 5, { aboard: 3 }),
    piece(2, 5, { aboard: 3, selected: true, idle: true }),
    piece(3, 5, { domain: "sea", hold }),
  ]);
  assert.deepEqual(
    [ship.hold.berths, ship.idle, others],
    [["filled", "selected", "empty"], true, []],
  );
});

test("a selected ship or aircraft never hides a city's defender", () => {
  const stacks = stacksOf([
    piece(1, 5),
    piece(2, 5, { domain: "sea", selected: true }),
    piece(3, 5, { domain: "air" }),
    piece(4, 5, { domain: "air", selected: true }),
  ]);
  assert.deepEqual(Object.fromEntries(stacks.map(({ top, count }) => [top.id, count])), {
    1: 1,
    2: 1,
    4: 2,
  });
});

test("a Formation is tagged with the number in its name, or else its first letter", () => {
  assert.deepEqual(["12th Army", "IV Corps", "Invasion", " élite", "Formation 3"].map(initialOf), [
    "12",
    "IV",
    "I",
    "É",
    "3",
  ]);
});

test("a crowd's arrows are bundled by their way, and every target keeps one", () => {
  const column = (row) =>
    Array.from({ length: 150 }, (_, n) => plan([row * 100 + (n % 3), row * 100 + 40]));
  const arrows = arrowsOf(atlas, [...column(0), ...column(50), plan([0, 40], 41)], "standing");
  assert.deepEqual(
    arrows.map(({ count, strike }) => [count, strike]),
    [
      [150, null],
      [150, null],
      [1, 41],
    ],
  );
  assert.equal(arrowsOf(atlas, column(0).slice(0, 5), "standing").length, 5);
});

test("a front is marked once, and boldly if any who hold it are selected", () => {
  const posture = { kind: "hold_line", waypoints: [7, 9] };
  const units = [1, 2, 3].map((id) => ({ id, posture, formation: 0, in_step: true }));
  const view = {
    atlas,
    forces: { units, cities: { 808: {} }, formations: [{ tasks: [{ posture }] }] },
  };
  const marks = (...chosen) =>
    jobMarksOf(view, { formation_areas: [[7, 8, 9]], units: {} }, new Set(chosen));
  assert.deepEqual(marks(), [{ kind: "front", tiles: [7, 8, 9], style: "standing", rear: 808 }]);
  assert.deepEqual(
    marks(2).map(({ style }) => style),
    ["selected"],
  );
});

test("troops board before their ship sails, and land after it has arrived", () => {
  const boarded = { kind: "boarded", unit: { id: 2, tile: 11 }, ship: 1 };
  const [come, walk, board, sail, land, other] = scheduleEvents(
    [
      moved(1, "march", 13, 12, 11),
      moved(2, "march", 10, 11),
      boarded,
      moved(1, "march", 11, 12, 13),
      moved(2, "march", 13, 14),
      moved(3, "march", 13, 15),
    ],
    [piece(3, 13, { aboard: 1 })],
  );
  assert.deepEqual(
    [walk.start, sail.start, land.start, other.start],
    [come.end, board.end, sail.end, land.end],
  );
});

test("a barrage falls on a whole stack at once", () => {
  const shelled = (id) => ({
    kind: "fought",
    fire: "bombard",
    attacker: { id: 1, tile: 4 },
    defender: { id, tile: 6 },
  });
  const beats = scheduleEvents([shelled(2), shelled(3)]);
  assert.deepEqual(
    beats.map(({ start, echo }) => [start, echo]),
    [
      [0, false],
      [0, true],
    ],
  );
});

test("a sortie is a straight leg out and another back, and ends on the ground", () => {
  const at = (progress) =>
    flightPosition([1, 2, 3, 2, 1], progress, { start: 0, end: 1000 }, 1000 * progress);
  assert.deepEqual([at(0.25).tile, at(0.25).motion], [1, { toward: 3, progress: 0.5 }]);
  assert.deepEqual(at(0.75).aloft, { height: 1, from: 3, to: 1 });
  assert.deepEqual([at(1).tile, at(1).aloft], [1, undefined]);
});

test("only troops who fly one way and live come down by parachute", () => {
  const jump = moved(1, "fly", 2, 3);
  const events = [
    ...[1, 2, 3, 4].map((unit) => moved(unit, "fly", 1, 2)),
    jump,
    moved(2, "fly", 2, 1),
    { kind: "lost", unit: { id: 3 }, fate: "shot_down" },
  ];
  const pieces = [piece(1, 1), piece(2, 1), piece(3, 1), piece(4, 1, { domain: "air" })];
  assert.deepEqual([...dropsAmong(events, pieces)], [jump]);
});

test("Formations whose names begin with The get different letters", () => {
  assert.deepEqual(["The Ferrymen", "the Wardens", "Theodora's"].map(initialOf), ["F", "W", "T"]);
});

test("a stack shows each other type in it once, the most notable first", () => {
  const fighter = (id, icon) => piece(id, 5, { icon, stance: "advance" });
  const [stack] = stacksOf([
    ...["artillery", "infantry", "armour", "armour", "artillery"].map((icon, id) =>
      fighter(id, icon),
    ),
    piece(8, 5, { icon: "cadre" }),
    piece(9, 5, { icon: "depot", objective: "main" }),
  ]);
  assert.deepEqual(
    [stack.top, ...stack.others].map(({ icon }) => icon),
    ["artillery", "depot", "cadre", "armour", "infantry"],
  );
});
