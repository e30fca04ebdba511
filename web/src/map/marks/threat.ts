/** The threat overlay: the more enemies could attack a hex, the closer its hatching. */

import type { Lens } from "../lens.ts";
import { thinned } from "../palette.ts";
import { fill, line, stroke } from "../pen.ts";
import type { Overlay } from "../scene.ts";
import { onScreen, patternOf, zoneOf } from "./zones.ts";

type ThreatOverlay = Extract<Overlay, { kind: "threat" }>;

/** The least attackers of each band, and the pixels between its lines. Each lies over the last. */
export const THREAT_BANDS = [
  { from: 1, spacing: 20 },
  { from: 3, spacing: 10 },
  { from: 6, spacing: 5 },
] as const;

const known = new WeakMap<ThreatOverlay, Path2D[]>();

export function drawThreat(lens: Lens, overlay: ThreatOverlay): void {
  const { pen, palette, atlas } = lens;
  const tiles = (least: number) =>
    Object.entries(overlay.attackers).flatMap(([tile, n]) => (n >= least ? Number(tile) : []));
  const zones = known.get(overlay) ?? THREAT_BANDS.map(({ from }) => zoneOf(atlas, tiles(from)));
  known.set(overlay, zones);
  THREAT_BANDS.forEach(({ spacing }, band) => {
    const zone = onScreen(lens, zones[band] as Path2D);
    const hatching = patternOf(lens, `threat ${spacing}`, spacing, (square) => {
      stroke(square, line(0, 0.5, 1, 0.5), thinned(palette.fire, 0.38), 1 / spacing);
    });
    fill(pen, zone, thinned(palette.fire, 0.1));
    fill(pen, zone, hatching);
    stroke(pen, zone, palette.fire, band === 0 ? 2 : 1);
  });
}
