/** The borders of Regions, which are public and show through the fog. */

import {
  type Box,
  boxAround,
  cornerPoint,
  grown,
  neighbour,
  overlap,
  type Point,
} from "../geometry.ts";
import { addEdge, type Network, relaxed, unravel } from "../outlines.ts";
import { thinned } from "../palette.ts";
import { apart, curve, stroke } from "../pen.ts";
import type { SceneAtlas } from "../scene.ts";
import { nib, type Patch } from "./patch.ts";

/** A stretch of border short enough to be drawn whole, so that its dashes match across patches. */
export interface Border {
  points: readonly Point[];
  box: Box;
}

const STRETCH = 96;
/** East, south-east and south-west: each edge is looked at from one side only. */
const ONWARD = [0, 1, 2];

export function regionBorders(atlas: SceneAtlas): Border[] {
  const { width, region_runs: runs } = atlas;
  const regions = new Int16Array(width * atlas.height);
  for (let at = 0, tile = 0; at < runs.length; at += 2) {
    const end = tile + (runs[at + 1] as number);
    regions.fill(runs[at] as number, tile, end);
    tile = end;
  }
  const network: Network = new Map();
  for (let tile = 0; tile < regions.length; tile++) {
    const region = regions[tile];
    const inland =
      region === regions[tile + 1] &&
      region === regions[tile + width - 1] &&
      region === regions[tile + width] &&
      region === regions[tile + width + 1];
    if (inland) continue;
    for (const direction of ONWARD) {
      const other = neighbour(atlas, tile, direction);
      if (other !== null && regions[other] !== region) addEdge(network, atlas, tile, direction);
    }
  }
  const borders: Border[] = [];
  for (const corners of unravel(network)) {
    const edges = corners.map((corner) => cornerPoint(atlas, corner));
    const whole = relaxed(edges, false);
    for (let from = 0; from < whole.length - 1; from += STRETCH) {
      const points = whole.slice(from, from + STRETCH + 1);
      borders.push({ points, box: boxAround(points) });
    }
  }
  return borders;
}

export function paintBorders(patch: Patch): void {
  const { pen, palette, zoom } = patch;
  const near = grown(patch.box, nib(patch, 0.3, 4));
  const stride = Math.ceil(3 / zoom);
  const path = new Path2D();
  for (const { points, box } of patch.survey.borders) {
    if (!overlap(box, near)) continue;
    const kept = points.filter((_, at) => at % stride === 0 || at === points.length - 1);
    path.addPath(curve(kept, false));
  }
  const width = nib(patch, 0.036, 0.9);
  const dashes = [7, 3, 1.2, 3].map((length) => length * width);
  apart(pen, () => {
    pen.lineCap = "butt";
    stroke(pen, path, thinned(palette.border, 0.09), nib(patch, 0.24, 3));
    stroke(pen, path, thinned(palette.border, 0.72), width, dashes);
  });
}
