import assert from "node:assert/strict";
import { test } from "node:test";
import { COLUMN_STEP, offsetLine, tileAt } from "../src/map/geometry.ts";
import { OCEAN, PLAINS } from "../src/map/ground/terrain_bit_flags.ts";
import type { Front, Territory } from "../src/map/scene_types.ts";
import { FrontGlide } from "../src/map/territory/front_glide.ts";
import type { Holder } from "../src/map/territory/ground_held.ts";
import { territoryOf } from "../src/map/territory/trace_fronts.ts";
import type { View } from "../src/protocol.ts";
import { territoryOfView } from "../src/scene/territory.ts";

const atlas = { width: 30, height: 21 };
/** The hex in a column of the middle row. */
const at = (column: number) => 10 * atlas.width + column;
const groundWith = (terrain: (column: number) => number) =>
  Object.fromEntries(Array.from({ length: 630 }, (_, tile) => [tile, terrain(tile % atlas.width)]));
const plains = groundWith(() => PLAINS);
const towns: Holder[] = [
  { tile: at(10), owner: 0, size: "town" },
  { tile: at(17), owner: 1, size: "town" },
];

/** Returns the column at which the only front crosses the middle row. */
function frontColumn(territory: Territory): number {
  const { fronts } = territory.gliding ?? territory;
  assert.equal(fronts.length, 1);
  const crossing = (fronts[0] as Front).points.filter(({ y }) => Math.abs(y - 15) < 0.6);
  return crossing.reduce((sum, { x }) => sum + x, 0) / crossing.length / COLUMN_STEP;
}

const assertAbout = (found: number, wanted: number) =>
  assert.ok(Math.abs(found - wanted) < 0.5, `${found} is not about ${wanted}`);

test("one front lies midway between two realms, with each on its own side", () => {
  const territory = territoryOf(atlas, plains, towns);
  assertAbout(frontColumn(territory), 13.5);
  const { points, left, right } = territory.fronts[0] as Front;
  for (const [seat, aside] of [
    [right, 0.6],
    [left, -0.6],
  ] as const) {
    for (const point of offsetLine(points, () => aside).slice(1, -1))
      assert.equal(territory.owners.get(tileAt(atlas, point) ?? -1), seat);
  }
});

test("an army pushes the front, and the ground that it won is marked", () => {
  const pushed = territoryOf(atlas, plains, [...towns, { tile: at(14), owner: 0 }], towns);
  assertAbout(frontColumn(pushed), 15.5);
  assert.ok(pushed.advances.every(({ owner }) => owner === 0));
  assert.ok(pushed.advances.some(({ tile }) => tile === at(15)));
});

test("a surrounded unit has a closed front round it", () => {
  const ring = [-2, 2, -59, -61, 59, 61].map((step) => ({ tile: at(15) + step, owner: 1 }));
  const { fronts } = territoryOf(atlas, plains, [{ tile: at(15), owner: 0 }, ...ring]);
  assert.deepEqual(
    fronts.map(({ closed }) => closed),
    [true],
  );
});

test("there is no front across water, or on unexplored ground", () => {
  const strait = groundWith((column) => (column === 12 ? OCEAN : PLAINS));
  const { fronts, owners } = territoryOf(atlas, strait, towns);
  assert.deepEqual([fronts, owners.get(at(13))], [[], 1]);
  assert.deepEqual(territoryOf(atlas, {}, towns).fronts, []);
});

test("a front glides from where it was to where it is", () => {
  const before = territoryOf(atlas, plains, towns);
  const glide = new FrontGlide(
    before,
    territoryOf(atlas, plains, [...towns, { tile: at(14), owner: 0 }]),
  );
  assertAbout(frontColumn(glide.at(1000) as Territory), 13.5);
  assertAbout(frontColumn(glide.at(1550) as Territory), 14.5);
  assert.equal(glide.at(3000), null);
});

function viewWith(type: string, events: unknown[]): View {
  const abilities = { infantry: ["combat"], scout: ["combat", "recon"], cadre: ["govern"] };
  const units = Object.entries(abilities).map(([name, list]) => [name, { abilities: list }]);
  const cities = Object.fromEntries(towns.map((town) => [town.tile, town]));
  return {
    atlas,
    turn: 5,
    events,
    rules: { units: Object.fromEntries(units) },
    forces: { units: { 1: { id: 1, owner: 0, type, tile: at(14), aboard: null } } },
    knowledge: { ground: plains, cities, contacts: {} },
  } as unknown as View;
}

test("only ground combat units hold ground, and scouts do not", () => {
  assertAbout(frontColumn(territoryOfView(viewWith("infantry", []))), 15.5);
  for (const type of ["scout", "cadre"])
    assertAbout(frontColumn(territoryOfView(viewWith(type, []))), 13.5);
});

test("the ground won last turn is found from the View's events", () => {
  const won = (...events: unknown[]) =>
    territoryOfView(viewWith("infantry", events)).advances.map(({ tile }) => tile);
  assert.deepEqual(won(), []);
  assert.ok(won({ kind: "moved", unit: 1, path: [at(12), at(13), at(14)] }).includes(at(15)));
  assert.ok(won({ kind: "captured", city: at(10), owner: 0, previous: 1 }).includes(at(9)));
  const enemy = { id: 2, owner: 1, type: "infantry", tile: at(15) };
  assert.ok(won({ kind: "lost", unit: enemy }).includes(at(15)));
});
