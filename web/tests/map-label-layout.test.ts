import assert from "node:assert/strict";
import { test } from "node:test";
import { toMap } from "../src/map/camera.ts";
import { FrameContext, type FrameOptions } from "../src/map/drawing/frame_context.ts";
import { seededRandom } from "../src/map/drawing/noise.ts";
import { PALETTES } from "../src/map/drawing/palette.ts";
import type { SpriteDesign } from "../src/map/drawing/sprite_cache.ts";
import { type Box, boundsOf, middleOf, overlap, tileAt } from "../src/map/geometry.ts";
import { hitTest } from "../src/map/hit_testing.ts";
import { inked, moved, square } from "../src/map/marks/labels/label_layout.ts";
import { tagFace } from "../src/map/marks/labels/news_tags.ts";
import { placeAllLabels } from "../src/map/marks/labels/place_all_labels.ts";
import type { PlacedSprite } from "../src/map/marks/place_names_and_label_layout.ts";
import { COUNTER_ZOOM } from "../src/map/marks/units/counter_stacks.ts";
import type { Scene } from "../src/map/scene_types.ts";
import { NO_MARKS, plainCityMark, plainCounter } from "../src/scene/unit_and_city_marks.ts";

const [WIDTH, HEIGHT] = [48, 36];
const MIDDLE = (WIDTH * (HEIGHT + 1)) / 2;
const ZOOMS = Array.from({ length: 24 }, (_, step) => 2.5 * 1.165 ** step);

/** Returns a map with a city on every third hex, long names, and a counter on a third of the hexes. */
function crowdedScene(): Scene {
  const random = seededRandom(5);
  const tiles = Array.from({ length: WIDTH * HEIGHT }, (_, tile) => tile);
  const some = (share: number) => tiles.filter(() => random(0, 1) < share);
  const name = () => "Wolverhampton".slice(0, Math.floor(random(4, 14)));
  const cities = tiles
    .filter((tile) => tile % 3 === 0 && Math.floor(tile / WIDTH) % 3 === 0)
    .map((tile) => {
      const size = tile % 2 ? "town" : "metropolis";
      const known = {
        name: name(),
        size,
        owner: tile % 4,
        traits: ["quarry"],
        industry: 2,
      } as const;
      return { ...plainCityMark(tile, known), building: { icon: "infantry", wait: "12 turns" } };
    });
  const counters = some(0.33).map((tile) => ({
    ...plainCounter,
    id: tile,
    tile,
    owner: 0,
    icon: "infantry",
  }));
  return {
    ...NO_MARKS,
    atlas: {
      width: WIDTH,
      height: HEIGHT,
      region_runs: [],
      regions: some(0.02).map((label) => ({ name: name(), capital: label, label })),
      landmarks: some(0.05).map((tile) => ({ name: name(), type: "peak", tile })),
    },
    viewer: 0,
    ground: Object.fromEntries(tiles.map((tile) => [tile, 2])),
    sight: tiles,
    cities,
    counters,
    formations: some(0.02).map((tile) => ({
      number: tile,
      name: name(),
      tiles: [tile],
      strength: 80,
      selected: false,
    })),
    news: [
      ...cities
        .filter((_, at) => at % 9 === 0)
        .map(({ tile }) => ({ kind: "lost", tile, text: "Could fall" }) as const),
      ...some(0.02).map(
        (tile) =>
          ({ kind: "battle", tile, text: `Battle of ${name()}`, detail: "They lost 2" }) as const,
      ),
    ],
  };
}

/** Returns a frame that measures text by its length, and whose sprites have a box but no picture. */
function frameAt(scene: Scene, zoom: number, textScale: number): FrameContext {
  const ctx = {
    font: "",
    setTransform() {},
    measureText: (text: string) => ({
      width: 0.5 * text.length * Number(/([\d.]+)px/.exec(ctx.font)?.[1]),
    }),
  };
  const get = (_key: string, _size: number, _ratio: number, design: SpriteDesign) => design();
  return new FrameContext({
    ctx,
    sprites: { get },
    canvas: { width: 1280, height: 720, ratio: 1 },
    atlas: scene.atlas,
    camera: { ...middleOf(boundsOf(scene.atlas)), zoom },
    palette: PALETTES.light,
    reducedMotion: true,
    textScale,
  } as unknown as FrameOptions);
}

const letters = ({ sprite, at }: PlacedSprite) => moved(inked(sprite.box), at);

test("no name overlaps another name or a city, at any zoom or size of text", () => {
  const scene = crowdedScene();
  for (const [zoom, textScale] of ZOOMS.flatMap(
    (each) =>
      [
        [each, 1],
        [each, 2],
      ] as const,
  )) {
    const frame = frameAt(scene, zoom, textScale);
    const { cities, tags, battles, flags, places } = placeAllLabels(frame, scene);
    const names: Box[] = [
      ...cities.flatMap(({ isName, face }) => (isName ? face : [])),
      ...[...tags, ...battles].map(({ sprite, at }) => moved(tagFace(frame, sprite), at)),
      ...[...flags, ...places].map(letters),
    ];
    const sites = scene.cities
      .map(({ tile }) => frame.centre(tile))
      .flatMap((at) => (frame.isOnScreen(at, 0) ? moved(square(2), at) : []));
    assert.ok(names.length > 3, `only ${names.length} names at zoom ${zoom}`);
    names.forEach((name, at) => {
      const others = [...names.slice(at + 1), ...sites];
      assert.ok(!others.some((other) => overlap(name, other)), `an overlap at zoom ${zoom}`);
    });
  }
});

test("counters never cost a city its name, and minor names keep off them", () => {
  const scene = crowdedScene();
  for (const zoom of ZOOMS.filter((each) => each > 24)) {
    const frame = frameAt(scene, zoom, 1);
    const { cities, stacks, flags, places } = placeAllLabels(frame, scene);
    for (const { tile } of scene.cities.filter((city) =>
      frame.isOnScreen(frame.centre(city.tile), 0),
    ))
      assert.ok(cities.some((label) => label.isName && label.tile === tile));
    for (const name of [...flags, ...places].map(letters))
      assert.ok(!stacks.some(({ at, size }) => overlap(name, moved(square(size / 2), at))));
  }
});

test("no tag covers a counter, at any zoom", () => {
  const scene = crowdedScene();
  const sparse = { ...scene, counters: scene.counters.filter(({ id }) => id % 4 === 0) };
  let placed = 0;
  for (const each of [scene, sparse]) {
    for (const zoom of ZOOMS) {
      const frame = frameAt(each, zoom, 1);
      const { stacks, tags, battles } = placeAllLabels(frame, each);
      const counters = stacks.map(({ at, size }) => moved(square(size / 2), at));
      for (const { sprite, at } of [...tags, ...battles]) {
        const face = moved(tagFace(frame, sprite), at);
        assert.ok(!counters.some((counter) => overlap(face, counter)), `at zoom ${zoom}`);
      }
      placed += tags.length;
    }
  }
  assert.ok(placed > ZOOMS.length);
});

test("the smallest counters that have a silhouette do not overlap each other", () => {
  const scene = crowdedScene();
  const { stacks } = placeAllLabels(frameAt(scene, COUNTER_ZOOM, 1), scene);
  const faces = stacks.map(({ at, size }) => moved(square(size / 2 - 0.5), at));
  assert.ok(stacks.every(({ size }) => size >= 11));
  faces.forEach((face, at) => {
    assert.ok(!faces.slice(at + 1).some((other) => overlap(face, other)));
  });
});

test("a tap on a city's tag is a tap on the city, unless the selection can go to the hex below", () => {
  const scene = { ...crowdedScene(), counters: [] };
  const camera = { ...middleOf(boundsOf(scene.atlas)), zoom: 12 };
  const canvas = { width: 1280, height: 720 };
  const { cities, tags } = placeAllLabels(frameAt(scene, camera.zoom, 1), scene);
  const targets = { labels: cities, signs: tags, footprints: [], flags: [] };
  assert.ok(tags.length > 3);
  for (const { at, tile } of tags) {
    assert.equal(hitTest(at, scene, targets, camera, canvas).tile, tile);
    const below = tileAt(scene.atlas, toMap(camera, canvas, at));
    if (below !== null)
      assert.equal(hitTest(at, { ...scene, reach: [below] }, targets, camera, canvas).tile, below);
  }
});

/** A Landmark, with counters on it and on every hex around it. */
function surroundedLandmark(objectives: Scene["objectives"]): Scene {
  const scene = crowdedScene();
  const tile = MIDDLE;
  const around = [0, -1, 1, -WIDTH - 1, -WIDTH, WIDTH - 1, WIDTH].map((step) => tile + step);
  return {
    ...scene,
    ...{ cities: [], news: [], formations: [], objectives },
    atlas: { ...scene.atlas, landmarks: [{ name: "Gallows Holm", type: "fen", tile }] },
    counters: around.map((id) => ({ ...plainCounter, id, tile: id, owner: 0, icon: "infantry" })),
  };
}

test("a scenario's Landmark and a warning are named clear of the counters that surround them", () => {
  const warning = { tile: MIDDLE, kind: "coming", main: true, area: [], label: "Turn 9" } as const;
  const scene = surroundedLandmark([warning]);
  for (const zoom of ZOOMS.filter((each) => each >= COUNTER_ZOOM && each < 45)) {
    const { landmarks, warnings, stacks } = placeAllLabels(frameAt(scene, zoom, 1), scene);
    assert.deepEqual([landmarks.names.length, warnings.length], [1, 1], `at zoom ${zoom}`);
    for (const name of [...landmarks.names, ...warnings].map(letters))
      assert.ok(!stacks.some(({ at, size }) => overlap(name, moved(square(size / 2), at))));
  }
});

test("an objective's seal moves aside for aircraft that are parked where it would go", () => {
  const scene = surroundedLandmark([{ tile: MIDDLE, kind: "done", main: true, area: [] }]);
  const [troops] = scene.counters;
  const parked = { ...scene, counters: [troops, { ...troops, id: 1, domain: "air" }] } as Scene;
  const { objectives, stacks } = placeAllLabels(frameAt(parked, 30, 1), parked);
  const seal = moved(square(5), objectives[0].at);
  assert.ok(!stacks.some(({ at, size }) => overlap(seal, moved(square(size / 2), at))));
});
