/** Decides whether the map moves by itself to a place that a scenario's card points at. */

import { distance } from "../map/geometry.ts";
import type { Tile } from "../map/scene_types.ts";
import type { View } from "../protocol.ts";
import { isOpen, objectivesOf } from "./objectives.ts";

/** The briefing may show any place. Later, there must be a city, a unit or an objective by it. */
export function isWorthMovingTo(view: View, tile: Tile): boolean {
  const { turn, atlas, forces, knowledge } = view;
  const things = [
    ...Object.keys(knowledge.cities).map(Number),
    ...Object.values(forces.units).map((unit) => unit.tile),
    ...Object.values(knowledge.contacts).flatMap((each) => (each.live ? each.tile : [])),
    ...objectivesOf(view).flatMap((each) => (isOpen(each) ? each.places : [])),
  ];
  return turn === 1 || things.some((each) => distance(atlas, each, tile) <= 1);
}
