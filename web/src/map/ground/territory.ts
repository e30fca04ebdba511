/** The tint around each seat's cities. It shows who is where, and means nothing in the rules. */

import {
  type Box,
  boxAround,
  centreOf,
  type Extent,
  gap,
  grown,
  overlap,
  type Point,
  ramp,
  tilesIn,
} from "../geometry.ts";
import { outline, relaxed } from "../outlines.ts";
import { mixed, thinned } from "../palette.ts";
import { apart, curve, fill, stroke } from "../pen.ts";
import { type CityMark, NEUTRAL, type Tile } from "../scene.ts";
import { seatColour, seatTint } from "../seats.ts";
import { nib, type Patch } from "./patch.ts";
import { COAST_BAND, type Washes } from "./washes.ts";

/** How far the tint spreads, in map units. */
const SPREAD = { town: 6.2, city: 6.6, metropolis: 7 };

/** A neutral city holds the tint back, nearly as a rival would. */
const NEUTRAL_PULL = 0.8;

/** Loops of fewer edges are chinks between neighbouring cities, and are coloured over. */
const SHORTEST_LOOP = 16;

export interface Realm {
  owner: number;
  loops: readonly { points: readonly Point[]; box: Box }[];
}

/** The seat that tints each hex: the owner of the nearest city, if that is near enough. */
export function territoryOf(atlas: Extent, cities: readonly CityMark[]): Map<Tile, number> {
  const nearest = new Map<Tile, { owner: number; share: number }>();
  for (const { tile: site, owner, size } of cities) {
    const centre = centreOf(atlas, site);
    const spread = SPREAD[size] * (owner === NEUTRAL ? NEUTRAL_PULL : 1);
    for (const tile of tilesIn(atlas, grown(boxAround([centre]), spread))) {
      const share = gap(centre, centreOf(atlas, tile)) / spread;
      if (share < (nearest.get(tile)?.share ?? 1)) nearest.set(tile, { owner, share });
    }
  }
  const territory = new Map<Tile, number>();
  for (const [tile, { owner }] of nearest) if (owner !== NEUTRAL) territory.set(tile, owner);
  return territory;
}

export function realmsOf(atlas: Extent, territory: ReadonlyMap<Tile, number>): Realm[] {
  const held = new Map<number, Set<Tile>>();
  for (const [tile, owner] of territory) held.set(owner, (held.get(owner) ?? new Set()).add(tile));
  return [...held].map(([owner, tiles]) => ({
    owner,
    loops: outline(atlas, tiles)
      .filter((loop) => loop.length >= SHORTEST_LOOP)
      .map((loop) => ({
        points: relaxed(loop, true),
        box: boxAround(loop),
      })),
  }));
}

function realmsOn({ survey, box }: Patch): { owner: number; realm: Path2D }[] {
  return survey.realms.flatMap(({ owner, loops }) => {
    const near = loops.filter((loop) => overlap(loop.box, grown(box, 1)));
    const realm = new Path2D();
    for (const loop of near) realm.addPath(curve(loop.points, true));
    return near.length > 0 ? [{ owner, realm }] : [];
  });
}

/** Tints each realm, deepening the colour along its frontier and its coast as a colourist would. */
export function paintTerritory(patch: Patch, coast: Path2D): void {
  const { pen, palette } = patch;
  const far = ramp(patch.zoom, 14, 6);
  for (const { owner, realm } of realmsOn(patch)) {
    const tint = seatTint(owner);
    apart(pen, () => {
      pen.clip(realm);
      // Blue straight over the yellows of the land would only make grey.
      fill(pen, realm, thinned(palette.paper, 0.14 + 0.31 * far));
      fill(pen, realm, thinned(tint, 0.12 + 0.28 * far));
      for (const width of [1.7, 1, 0.45]) stroke(pen, realm, thinned(tint, 0.13), width);
      for (const width of [2 * COAST_BAND, COAST_BAND])
        stroke(pen, coast, thinned(tint, 0.2), width);
    });
  }
}

/** Frontiers end with the land that is known. They are dashed, so that a blue one is no river. */
export function paintFrontiers(patch: Patch, washes: Washes): void {
  const { pen, palette } = patch;
  const width = nib(patch, 0.075, 1.7);
  for (const { owner, realm } of realmsOn(patch)) {
    apart(pen, () => {
      pen.clip(washes.shownLand());
      pen.clip(realm);
      pen.lineCap = "butt";
      stroke(pen, realm, thinned(mixed(seatTint(owner), palette.halo, 0.7), 0.7), 2.5 * width);
      const ink = mixed(seatColour(owner), palette.ink, 0.15);
      stroke(pen, realm, ink, 2 * width, patch.zoom < 12 ? undefined : [2 * width, 1.3 * width]);
    });
  }
}
