/** What the viewer no longer knows for sure: where lost Contacts may be, and how old the map is. */

import { grown, tilesIn } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { FONTS, thinned } from "../palette.ts";
import { card, fill, stroke } from "../pen.ts";
import type { Overlay, Scene, Tile } from "../scene.ts";
import { nameSprite } from "./lettering.ts";
import { patternOf, shapeOf, sweepOf } from "./zones.ts";

type AgeOverlay = Extract<Overlay, { kind: "age" }>;

/** Each band of the age overlay: the fewest turns in it, and the depth of its wash. */
export const AGE_BANDS = [
  { from: 1, depth: 0.18 },
  { from: 4, depth: 0.36 },
  { from: 10, depth: 0.56 },
] as const;
/** From this zoom each hex has its age written on it. */
const FIGURE_ZOOM = 20;
const HATCH = 9;

export function drawUncertainty(lens: Lens, { uncertain, suspected }: Scene): void {
  const { pen, palette } = lens;
  if (uncertain?.length) {
    const area = sweepOf(lens, uncertain);
    fill(pen, area, thinned(palette.doubt, 0.07));
    stroke(pen, area, thinned(palette.doubt, 0.5), 1.2, [2, 5]);
  }
  if (suspected?.length) {
    const area = sweepOf(lens, suspected);
    const hatching = patternOf(lens, "doubt", HATCH, (swatch) => {
      fill(swatch, card(0, 0, 1, 1), thinned(palette.doubt, 0.12));
      stroke(
        swatch,
        new Path2D("M-1-1L2 2M0-1L2 1M-1 0L1 2"),
        thinned(palette.doubt, 0.4),
        1 / HATCH,
      );
    });
    fill(pen, area, hatching);
    stroke(pen, area, thinned(palette.halo, 0.8), 4.4);
    stroke(pen, area, palette.doubt, 2, [7, 5]);
  }
}

const banded = new WeakMap<AgeOverlay, Tile[][]>();

function bandsOf(overlay: AgeOverlay): Tile[][] {
  const cached = banded.get(overlay);
  if (cached) return cached;
  const bands = AGE_BANDS.map((): Tile[] => []);
  for (const [tile, age] of overlay.ages) {
    bands[AGE_BANDS.findLastIndex(({ from }) => age >= from)]?.push(tile);
  }
  banded.set(overlay, bands);
  return bands;
}

export function drawAges(lens: Lens, overlay: AgeOverlay): void {
  const { pen, palette } = lens;
  const bands = bandsOf(overlay);
  AGE_BANDS.forEach(({ depth }, at) => {
    const band = shapeOf(lens, bands[at] as Tile[]);
    fill(pen, band, thinned(palette.stale, depth));
    stroke(pen, band, thinned(palette.stale, 0.7), 1);
  });
  if (lens.zoom < FIGURE_ZOOM) return;
  const hand = { face: FONTS.figures, size: lens.zoom < 34 ? 11 : 14, colour: palette.ink };
  for (const tile of tilesIn(lens.atlas, grown(lens.shown, 1))) {
    const age = overlay.ages.get(tile);
    if (age) lens.stamp(nameSprite(lens, String(age), hand), lens.centre(tile), 0.8);
  }
}
