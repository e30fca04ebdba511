/** The small scenes that the map's key shows, one for each kind of mark. */

import { type Box, between, boundsOf, centreOf, tilesIn } from "../map/geometry.ts";
import { TERRAIN_NAMES } from "../map/ground/terrain_bit_flags.ts";
import {
  type CityMark,
  type Counter,
  NEUTRAL,
  type ObjectiveMark,
  type Scene,
  type Tile,
} from "../map/scene_types.ts";
import { territoryOf } from "../map/territory/trace_fronts.ts";
import { words } from "../words/all_ui_text.ts";
import { NO_MARKS, plainCityMark, plainCounter } from "./unit_and_city_marks.ts";

type MapKeyEntry = keyof typeof words.mapKey.entries;

const SIDE = 9;
const atlas = {
  width: SIDE,
  height: SIDE,
  regions: [{ name: "", capital: 0, label: 0 }],
  region_runs: [0, SIDE * SIDE],
  landmarks: [],
};
const MIDDLE = (SIDE * SIDE - 1) / 2;
const [WEST, EAST] = [MIDDLE - 1, MIDDLE + 1];
const sight = tilesIn(atlas, boundsOf(atlas));
const ground = Object.fromEntries(sight.map((tile) => [tile, TERRAIN_NAMES.indexOf("plains")]));

/** Returns the part of a scene that is shown. A city's takes in its name, so it is wider and lower. */
export function mapKeyArea({ cities: [city], counters: [counter], objectives }: Scene): Box {
  const { x, y } = between(centreOf(atlas, MIDDLE), centreOf(atlas, counter?.tile ?? MIDDLE));
  const plain = objectives ? ([y - 0.3, 2] as const) : ([y - 0.05, 0.85] as const);
  const [middle, half] = city ? [y + (city.industry ? 0.65 : 0.2), 1.2] : plain;
  return { left: x - half, right: x + half, top: middle - half, bottom: middle + half };
}

/** Returns the scenes of the marks that only a scenario with objectives has. */
export function objectiveKeyScenes(
  viewer: number,
): Record<keyof typeof words.objectives.mapKey, Scene> {
  const blank = { ...NO_MARKS, atlas, viewer, ground, sight, cities: [] };
  const place = (kind: ObjectiveMark["kind"], label?: string) => {
    return { ...blank, objectives: [{ tile: MIDDLE, kind, main: true, area: [MIDDLE], label }] };
  };
  const counter = { ...plainCounter, id: 0, tile: MIDDLE, owner: viewer, icon: "infantry" };
  return {
    take: place("take"),
    hold: place("hold"),
    exit: place("exit"),
    done: place("done"),
    coming: place("coming", words.objectives.turn(4)),
    counted: { ...blank, counters: [{ ...counter, objective: "main" }] },
  };
}

/** Returns the scene of each entry, in the colours of the `viewer` and of one `rival`. */
export function mapKeyScenes(viewer: number, rival: number): Record<MapKeyEntry, Scene> {
  const scene = (marks: Partial<Scene>): Scene => {
    return { ...NO_MARKS, atlas, viewer, ground, sight, cities: [], ...marks };
  };
  const infantry = (tile: Tile, marks: Partial<Counter> = {}): Counter => {
    return { ...plainCounter, id: tile, tile, owner: viewer, icon: "infantry", ...marks };
  };
  const unit = (marks: Partial<Counter>) => scene({ counters: [infantry(MIDDLE, marks)] });
  const inDanger = (grade: "hurt" | "lost") => {
    return { ...unit({}), dangers: [{ unit: MIDDLE, tile: MIDDLE, grade }] };
  };
  const city = (marks: Partial<CityMark>) => {
    const known = {
      name: words.mapKey.city,
      size: "town",
      owner: viewer,
      traits: [],
      industry: null,
    } as const;
    return scene({ cities: [{ ...plainCityMark(MIDDLE, known), ...marks }] });
  };
  const holders = [
    { tile: WEST, owner: viewer },
    { tile: EAST, owner: rival },
  ];
  const front = territoryOf(atlas, ground, holders);
  const advances = [WEST, MIDDLE].map((tile) => ({ tile, owner: viewer }));
  return {
    front: scene({ territory: front }),
    advance: scene({ territory: { ...front, advances } }),
    lost: inDanger("lost"),
    hurt: inDanger("hurt"),
    ahead: scene({
      counters: [infantry(WEST)],
      dangers: [{ unit: WEST, tile: MIDDLE, grade: "hurt" }],
    }),
    strength: unit({ strength: 70, disorder: 40 }),
    idle: unit({ idle: true }),
    stack: scene({ counters: [infantry(MIDDLE), infantry(MIDDLE, { id: 0 })] }),
    routed: unit({ routed: true, strength: 40 }),
    isolated: unit({ supply: "isolated" }),
    dugIn: unit({ dugIn: true }),
    stance: unit({ stance: "hold" }),
    formation: unit({ formation: { number: 1, initial: "1" } }),
    remembered: unit({ owner: rival, age: 2 }),
    unknown: unit({ owner: null, icon: null, strength: null }),
    building: city({
      integration: 100,
      building: { icon: "infantry", wait: words.mapNews.buildWait(3) },
    }),
    traits: city({ integration: 100, industry: 2, traits: ["citadel"] }),
    integration: city({ integration: 35 }),
    claim: city({ owner: NEUTRAL, claimed: true }),
    depot: unit({ icon: "depot", emplaced: true }),
  };
}
