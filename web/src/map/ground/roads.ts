/** Roads, which join neighbouring road hexes and cities, and the bridges that carry them. */

import {
  between,
  centreOf,
  DIRECTIONS,
  grown,
  neighbour,
  type Point,
  tilesIn,
} from "../geometry.ts";
import { dice } from "../noise.ts";
import { thinned } from "../palette.ts";
import { apart, card, fill, stroke } from "../pen.ts";
import type { Tile } from "../scene.ts";
import { CITY, EXPLORED, RIVER_SHIFT, ROAD } from "./codes.ts";
import { nib, type Patch } from "./patch.ts";
import type { Survey } from "./survey.ts";

const BRIDGE_PARAPETS = "M-.24-.15l.06.05h.36l.06-.05M-.24.15l.06-.05h.36l.06.05";

/** The directions in which a road is drawn out of `tile`. */
export function roadExits(survey: Survey, tile: Tile): number[] {
  const here = survey.at(tile);
  if (!(here & EXPLORED && here & (ROAD | CITY))) return [];
  const joins = (direction: number) => {
    const there = survey.at(neighbour(survey.atlas, tile, direction % 6));
    return there & EXPLORED && there & (ROAD | CITY) && (here | there) & ROAD;
  };
  // Three hexes that all touch would make a little triangle, so its level side is left out.
  const redundant = (direction: number) =>
    direction % 3 === 0 && (joins(direction + 1) || joins(direction + 5));
  return DIRECTIONS.filter((direction) => joins(direction) && !redundant(direction));
}

function waypoint(survey: Survey, tile: Tile): Point {
  const { x, y } = centreOf(survey.atlas, tile);
  const roll = dice(tile);
  return { x: x + roll(-0.16, 0.16), y: y + roll(-0.16, 0.16) };
}

export function paintRoads(patch: Patch): void {
  const { pen, survey, palette, zoom } = patch;
  if (zoom < 4.5) return;
  const roads = new Path2D();
  const bridges: { at: Point; angle: number }[] = [];
  for (const tile of tilesIn(survey.atlas, grown(patch.box, 1.5))) {
    if (!(survey.at(tile) & (ROAD | CITY))) continue;
    const via = waypoint(survey, tile);
    const gates = roadExits(survey, tile).map((direction) => {
      const at = between(via, waypoint(survey, neighbour(survey.atlas, tile, direction) as Tile));
      if (direction < 3 && (survey.at(tile) >> (RIVER_SHIFT + direction)) & 1) {
        bridges.push({ at, angle: Math.atan2(at.y - via.y, at.x - via.x) });
      }
      return at;
    });
    if (gates.length === 0 && survey.at(tile) & ROAD) {
      gates.push({ x: via.x - 0.45, y: via.y + 0.1 }, { x: via.x + 0.45, y: via.y });
    }
    const [first, ...others] = gates;
    if (!first) continue;
    for (const gate of others.length > 0 ? others : [via]) {
      roads.moveTo(first.x, first.y);
      roads.quadraticCurveTo(via.x, via.y, gate.x, gate.y);
    }
  }
  if (zoom < 17) {
    stroke(pen, roads, thinned(palette.road, 0.8), nib(patch, 0.085, 0.8));
    return;
  }
  stroke(pen, roads, thinned(palette.verge, 0.7), 0.17);
  for (const { at, angle } of bridges) {
    apart(pen, () => {
      pen.translate(at.x, at.y);
      pen.rotate(angle);
      fill(pen, card(-0.2, -0.1, 0.4, 0.2), palette.wall);
      stroke(pen, new Path2D(BRIDGE_PARAPETS), palette.outline, 0.04);
    });
  }
  stroke(pen, roads, palette.road, 0.062);
}
