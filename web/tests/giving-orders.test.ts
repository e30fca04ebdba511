import assert from "node:assert/strict";
import { test } from "node:test";
import { clickGivesOrder } from "../src/input/click_selects_or_orders.ts";
import { nextIdleUnits } from "../src/input/next_idle_unit.ts";
import { suggestJobs } from "../src/input/suggested_jobs.ts";
import { type Camera, cameraOverMap, centred, toMap, toScreen } from "../src/map/camera.ts";
import { boundsOf } from "../src/map/geometry.ts";
import type { Unit, View } from "../src/protocol.ts";
import { missedDeadline } from "../src/view/missed_deadline.ts";
import { shotThatTurnedBack } from "../src/view/turned_back.ts";
import { remedyText } from "../src/view/unit_remedies.ts";
import { isWorthMovingTo } from "../src/view/worth_moving_to.ts";

const TOWN = 55;
const TYPES = {
  infantry: { gait: "foot", abilities: ["combat"], attack: 10, carries: 0 },
  wagon: { gait: "vehicle", abilities: ["combat"], attack: 1, carries: 0 },
  transport: { gait: "ship", abilities: [], attack: 0, carries: 4 },
};

const unit = (id: number, tile: number, type = "infantry", more: object = {}) =>
  ({ id, tile, type, aboard: null, formation: null, stance: "advance", ...more }) as Unit;

const objective = (more: object) => ({
  ...{ name: "Aim", do: "take", role: "main", status: "open", last_turn: 9, turns: 1 },
  ...{ places: [], met: [], units: [], ...more },
});

const viewOf = (units: Unit[], objectives: object[] = [], more: object = {}) =>
  ({
    turn: 6,
    atlas: { width: 20, height: 20 },
    rules: { units: TYPES },
    forces: { units: Object.fromEntries(units.map((u) => [u.id, u])), cities: { [TOWN]: {} } },
    knowledge: { cities: { [TOWN]: {} }, contacts: {} },
    script: { objectives },
    ...more,
  }) as unknown as View;

test("a click on one's town sends a chosen unit, but not one that the game selected", () => {
  const [one, two, inTown] = [unit(1, 50), unit(2, 51), unit(3, TOWN)];
  const orders = (all: Unit[], selected: Unit[], automatic: boolean, onOwnUnit = false) =>
    clickGivesOrder(viewOf(all), selected, TOWN, { bases: [], automatic, onOwnUnit });
  assert.equal(orders([one], [one], false), true);
  assert.equal(orders([one], [one], true), false);
  assert.equal(orders([one, inTown], [one], false, true), false);
  assert.equal(orders([one, two, inTown], [one, two], false, true), true);
  assert.equal(orders([one, two, inTown], [one, two], true, true), false);
});

test("the next idle unit is one that is wanted, with its Formation if that is all idle", () => {
  const [first, far] = [unit(1, 1), unit(2, 300)];
  const pair = [3, 4].map((id) => unit(id, id, "infantry", { formation: 0 }));
  const idle = [first, far, ...pair];
  assert.deepEqual(nextIdleUnits(viewOf(idle), idle, [1]), [far]);
  assert.deepEqual(
    nextIdleUnits(viewOf(idle), idle, [1], (tile) => tile < 100),
    pair,
  );
  assert.deepEqual(
    nextIdleUnits(viewOf(idle), [far], [1], (tile) => tile < 100),
    [],
  );
});

test("a move to a hex near the edge shows no more of the space beyond it than it must", () => {
  const [atlas, point] = [
    { width: 60, height: 40 },
    { x: 4, y: 30 },
  ];
  const viewport = {
    width: 1280,
    height: 800,
    insets: { top: 50, right: 330, bottom: 0, left: 340 },
  };
  const wanted = centred(viewport, point, 38);
  const blank = (camera: Camera) =>
    (boundsOf(atlas).left - toMap(camera, viewport, { x: 0, y: 0 }).x) * camera.zoom;
  const rightOf = (x: number) => (camera: Camera) => toScreen(camera, viewport, point).x > x;
  assert.ok(blank(wanted) > 400);
  assert.ok(blank(cameraOverMap(wanted, viewport, atlas, rightOf(70))) < 1);
  const clearOfPanel = cameraOverMap(wanted, viewport, atlas, rightOf(400));
  assert.ok(rightOf(400)(clearOfPanel) && blank(clearOfPanel) < 300);
});

test("after the briefing, a card moves the map only to a place that has something to see", () => {
  const view = viewOf([unit(1, 200)], [objective({ places: [310] })]);
  assert.deepEqual(
    [TOWN, 201, 310, 150].map((tile) => isWorthMovingTo(view, tile)),
    [true, true, true, false],
  );
  assert.equal(isWorthMovingTo({ ...view, turn: 1 }, 150), true);
});

test("an arrival is late after an objective's last turn, less the turns to hold it", () => {
  const lastFor = (more: object, turn: number) =>
    missedDeadline(viewOf([], [objective({ places: [7], ...more })]), 7, turn)?.last;
  assert.deepEqual([lastFor({}, 9), lastFor({}, 10)], [undefined, 9]);
  assert.equal(lastFor({ turns: 3 }, 8), 7);
  for (const other of [{ places: [8] }, { do: "hold" }, { status: "done" }]) {
    assert.equal(lastFor(other, 10), undefined);
  }
});

test("a flight was turned back if it was fired on and came home with its job undone", () => {
  const shot = (tile: number) => ({
    kind: "fought",
    fire: "flak",
    attacker: { id: 9 },
    defender: { id: 1, tile },
  });
  const strike = { kind: "fought", fire: "strike", attacker: { id: 1 }, defender: { id: 9 } };
  const flew = (...path: number[]) => ({ kind: "moved", unit: 1, pace: "fly", path });
  const turned = (act: string, job: string, ...events: object[]) => {
    const flyer = unit(1, 0, "bomber", { deeds: [{ act, job, tile: 2 }] });
    return shotThatTurnedBack(viewOf([flyer], [], { events }), flyer) !== undefined;
  };
  assert.equal(turned("attacked", "Hunt", flew(0, 1), shot(1), flew(1, 0)), true);
  assert.equal(turned("attacked", "Hunt", flew(0, 1, 2), shot(2), strike, flew(2, 1, 0)), false);
  assert.equal(turned("flew", "Drop", flew(0, 1, 2), shot(2), flew(2, 1, 0)), true);
  assert.equal(turned("flew", "Move", flew(0, 1), shot(1), flew(1, 2)), false);
  assert.equal(turned("flew", "Recon", flew(0, 1, 2), shot(2), flew(2, 1, 0)), false);
});

test("troops are offered Invade near a Transport, and Escort near an objective's weak unit", () => {
  const troops = unit(1, 50);
  const likely = (...others: Unit[]) => {
    const view = viewOf([troops, ...others], [objective({ do: "escort", units: [2] })]);
    return suggestJobs(view, [troops], ["explore", "defend", "escort", "invade"], false, 3).likely;
  };
  assert.deepEqual(likely(unit(3, 350, "transport")), ["explore", "defend"]);
  assert.equal(likely(unit(3, 52, "transport"))[0], "invade");
  assert.equal(likely(unit(2, 51, "wagon"))[0], "escort");
  assert.deepEqual(likely(unit(2, 51)), ["explore", "defend"]);
});

test("a landing that is kept out of the enemy's reach has a remedy of its own", () => {
  const held = (kind: string) =>
    remedyText(unit(1, 1, "transport", { status: "enemy_reach", posture: { kind } }));
  assert.match(held("invade") ?? "", /choose a beach/);
  assert.match(held("move") ?? "", /Escort/);
});
