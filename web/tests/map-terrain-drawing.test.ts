import assert from "node:assert/strict";
import { test } from "node:test";
import { seatColour, seatEmblem } from "../src/map/drawing/seat_colours.ts";
import { neighbour } from "../src/map/geometry.ts";
import { contours } from "../src/map/ground/contour_lines.ts";
import { GroundModel } from "../src/map/ground/model/ground_model.ts";
import { FOREST, OCEAN, PLAINS, RIVER_SHIFT } from "../src/map/ground/terrain_bit_flags.ts";
import { silhouette } from "../src/map/icons/unit_and_trait_silhouettes.ts";
import { type CityMark, NEUTRAL, type Scene } from "../src/map/scene_types.ts";
import { territoryOf } from "../src/map/territory/trace_fronts.ts";

const atlas = { width: 40, height: 40, regions: [], region_runs: [0, 800, 1, 800], landmarks: [] };

function scene(parts: Partial<Scene>): Scene {
  const marks = {
    cities: [],
    counters: [],
    arrows: [],
    effects: [],
    reach: [],
    targets: [],
    area: [],
  };
  return { atlas, viewer: 0, ground: {}, sight: [], focus: null, cursor: null, ...marks, ...parts };
}

function town(tile: number, owner: number): CityMark {
  const state = { capital: false, claimed: false, integration: null, building: null, alert: false };
  return { tile, owner, name: "Ardet", size: "town", ...state };
}

test("only the hexes that differ are repainted", () => {
  const groundModel = new GroundModel(atlas);
  const changes = (parts: Partial<Scene>) => [...groundModel.update(scene(parts))].sort();
  assert.deepEqual(changes({ ground: { 1: PLAINS, 2: OCEAN }, sight: [1] }), [1, 2]);
  assert.deepEqual(changes({ ground: { 1: PLAINS, 2: OCEAN }, sight: [1] }), []);
  assert.deepEqual(changes({ ground: { 1: PLAINS, 2: OCEAN, 3: FOREST }, sight: [3] }), [1, 3]);
  assert.deepEqual(changes({ ground: { 1: PLAINS, 3: FOREST }, sight: [3] }), [2]);
  assert.equal(groundModel.at(2), 0);
});

test("territory is repainted only where its owner changes", () => {
  const groundModel = new GroundModel(atlas);
  const update = (...cities: CityMark[]) =>
    groundModel.update(scene({ cities, territory: territoryOf(atlas, {}, cities) }));
  update(town(410, 0), town(414, NEUTRAL));
  assert.deepEqual(
    [groundModel.territory.get(411), groundModel.territory.get(414)],
    [0, undefined],
  );
  assert.equal(update({ ...town(410, 0), alert: true }, town(414, NEUTRAL)).size, 0);
  assert.ok(update(town(410, 1), town(414, NEUTRAL)).has(411));
  assert.equal(groundModel.territory.get(411), 1);
});

test("a river widens towards the sea, once its mouth has been seen", () => {
  const ground: Record<number, number> = {};
  for (const tile of [82, 83, 84, 85]) {
    for (const direction of [1, 2]) {
      const bank = neighbour(atlas, tile, direction) as number;
      ground[tile] = (ground[tile] ?? PLAINS) | (1 << (RIVER_SHIFT + direction));
      ground[bank] = (ground[bank] ?? PLAINS) | (1 << (RIVER_SHIFT + direction + 3));
    }
  }
  const groundModel = new GroundModel(atlas);
  const widths = () =>
    [...groundModel.rivers.values()].sort((a, b) => a.via.x - b.via.x).map((bend) => bend.width);
  groundModel.update(scene({ ground }));
  assert.equal(new Set(widths()).size, 1);
  const changed = groundModel.update(scene({ ground: { ...ground, 86: OCEAN } }));
  assert.equal(new Set(widths()).size, 9);
  assert.deepEqual(
    widths(),
    widths().sort((a, b) => a - b),
  );
  assert.ok(changed.has(121) || changed.has(82));
});

test("a border runs between Regions, and not around the map", () => {
  const points = new GroundModel(atlas).borders.flatMap((border) => border.points);
  assert.ok(points.length > 0 && points.every(({ y }) => y >= 29 && y <= 29.5));
});

test("a contour closes around high ground, where the level is crossed", () => {
  const values = new Float32Array(25);
  values[12] = 1;
  const [loop, ...others] = contours(values, 5, 0.75);
  assert.deepEqual(loop?.toSorted(), [1.75, 1.75, 2, 2, 2, 2, 2.25, 2.25]);
  assert.deepEqual(others, []);
});

test("every seat has its own colour and its own emblem", () => {
  const seats = [NEUTRAL, ...Array(12).keys()];
  assert.equal(new Set(seats.map(seatColour)).size, 13);
  assert.equal(new Set(seats.map(seatEmblem)).size, 13);
});

test("every unit has its own silhouette, and unknown names share another", () => {
  const names = ["militia", "infantry", "scout", "artillery", "armour", "cadre", "zeppelin"];
  assert.equal(new Set(names.map((name) => silhouette(name).path)).size, names.length);
  assert.deepEqual(silhouette("constructor"), silhouette("zeppelin"));
});
