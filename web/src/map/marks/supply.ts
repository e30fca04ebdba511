/** Supply: the sign for each state, and the overlay that shows where each one holds. */

import type { Point } from "../geometry.ts";
import { EXPLORED, isWater } from "../ground/codes.ts";
import type { Lens } from "../lens.ts";
import { mixed, PIECE, SUPPLY, thinned } from "../palette.ts";
import { apart, circle, fill, keyed, line, type Pen, polygon, stroke } from "../pen.ts";
import type { Overlay, Scene } from "../scene.ts";
import { onScreen, patternOf, zoneOf } from "./zones.ts";

export type SupplyState = keyof typeof SUPPLY;
type SupplyOverlay = Extract<Overlay, { kind: "supply" }>;

/** The side of one repeat of the hatching, in pixels. */
const HATCH = 14;

/** A ticked disc, a triangle that points down, or a crossed octagon. */
export function drawSupplySign(pen: Pen, state: SupplyState, at: Point, scale: number): void {
  apart(pen, () => {
    pen.translate(at.x, at.y);
    pen.scale(scale, scale);
    if (state === "supplied") {
      keyed(pen, circle(0, 0, 6.5), SUPPLY.supplied, PIECE.dark, 1.1);
      stroke(pen, line(-3.2, 0.2, -0.9, 2.7, 3.3, -2.5), PIECE.light, 2);
    } else if (state === "extended") {
      keyed(pen, polygon(-8.2, -5.8, 8.2, -5.8, 0, 8.2), SUPPLY.extended, PIECE.dark, 1.1);
      stroke(pen, line(-2.8, -1.6, 2.8, -1.6), PIECE.dark, 2.2);
    } else {
      const octagon = new Path2D("M-3-7h6l4 4v6l-4 4h-6l-4-4v-6z");
      stroke(pen, octagon, PIECE.dark, 3.4);
      keyed(pen, octagon, SUPPLY.isolated, PIECE.light, 0.8);
      stroke(pen, new Path2D("M-3-3l6 6M3-3l-6 6"), PIECE.light, 2.1);
    }
  });
}

type Zones = Record<SupplyState | "reached", Path2D>;

const known = new WeakMap<SupplyOverlay, { ground: Scene["ground"]; zones: Zones }>();

function zonesOf({ atlas, ground }: Scene, overlay: SupplyOverlay): Zones {
  const cached = known.get(overlay);
  if (cached?.ground === ground) return cached.zones;
  const explored = (tile: number) => tile in ground;
  const supplied = overlay.supplied.filter(explored);
  const extended = overlay.extended.filter(explored);
  const reached = new Set([...supplied, ...extended]);
  const isolated = Object.keys(ground)
    .map(Number)
    .filter((tile) => !reached.has(tile) && !isWater((ground[tile] ?? 0) | EXPLORED));
  const zones = {
    supplied: zoneOf(atlas, supplied),
    extended: zoneOf(atlas, extended),
    isolated: zoneOf(atlas, isolated),
    reached: zoneOf(atlas, reached),
  };
  known.set(overlay, { ground, zones });
  return zones;
}

/** The state's ink, darker by daylight and lighter by lamplight. */
const inkOf = (lens: Lens, state: SupplyState) => mixed(SUPPLY[state], lens.palette.ink, 0.22);

/** A wash under stripes, or under cross-hatching, which moves with the ground. */
function hatching(lens: Lens, state: "extended" | "isolated"): Pen["fillStyle"] {
  return patternOf(lens, state, HATCH, (pen) => {
    fill(pen, polygon(0, 0, 1, 0, 1, 1, 0, 1), thinned(SUPPLY[state], 0.2));
    const crossed = state === "isolated";
    const lines = crossed ? "M0 0L1 1M0 1L1 0" : "M-1 1L1-1M-1 2L2-1M0 2L2 0";
    const ink = thinned(inkOf(lens, state), crossed ? 0.48 : 0.55);
    stroke(pen, new Path2D(lines), ink, (crossed ? 1 : 1.7) / HATCH);
  });
}

export function drawSupply(lens: Lens, scene: Scene, overlay: SupplyOverlay): void {
  const { pen, palette } = lens;
  const zones = zonesOf(scene, overlay);
  const supplied = onScreen(lens, zones.supplied);
  fill(pen, supplied, thinned(SUPPLY.supplied, 0.24));
  for (const state of ["extended", "isolated"] as const) {
    fill(pen, onScreen(lens, zones[state]), hatching(lens, state));
  }
  const width = lens.zoom < 12 ? 1.6 : 2.4;
  const edge = (path: Path2D, state: SupplyState) => {
    stroke(pen, path, thinned(palette.halo, 0.8), width + 2.4);
    stroke(pen, path, inkOf(lens, state), width);
  };
  edge(onScreen(lens, zones.reached), "extended");
  edge(supplied, "supplied");
}
