/** The Regions overlay: each one's extent, and who leads in it. */

import type { Lens } from "../lens.ts";
import { FONTS, thinned } from "../palette.ts";
import { fill, stroke } from "../pen.ts";
import { NEUTRAL, type Overlay } from "../scene.ts";
import { seatTint } from "../seats.ts";
import { type Lettering, nameSprite, type Placed } from "./lettering.ts";
import { shapeOf } from "./zones.ts";

type RegionsOverlay = Extract<Overlay, { kind: "regions" }>;

/** How many lines below a Region's name its caption will go to find room. */
const LINES = [2, 3, -2, 4, -3];

export function drawRegions(lens: Lens, { regions }: RegionsOverlay): void {
  const { pen, palette } = lens;
  for (const { tiles, land, leader } of regions) {
    const shape = shapeOf(lens, tiles);
    if (leader !== NEUTRAL) fill(pen, shapeOf(lens, land), thinned(seatTint(leader), 0.3));
    stroke(pen, shape, thinned(palette.halo, 0.8), 5);
    stroke(pen, shape, palette.border, 2.4);
  }
}

export function placeRegions(lens: Lens, overlay: RegionsOverlay, lettering: Lettering): Placed[] {
  const hand = { face: FONTS.figures, size: 15 * lens.lettering, colour: lens.palette.ink };
  return overlay.regions.flatMap(({ label, caption }) => {
    const { x, y } = lens.centre(label);
    if (!caption || !lens.sees({ x, y }, 200)) return [];
    const sprite = nameSprite(lens, caption, hand);
    const places = LINES.map((lines) => ({ x, y: y + lines * hand.size }));
    const at = lettering.find(sprite.box, places);
    return at ? { sprite, at } : [];
  });
}
