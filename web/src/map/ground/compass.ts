/** The compass roses and their rhumb lines, which are printed on blank paper and on the sea. */

import { boundsOf, boxAround, gap, grown, middleOf, overlap, type Point } from "../geometry.ts";
import { type Palette, thinned } from "../palette.ts";
import { apart, circle, fill, line, type Pen, polygon, stroke } from "../pen.ts";
import type { Patch } from "./patch.ts";

const WINDS = 32;

export function paintCompass(patch: Patch): void {
  const { pen, palette, box } = patch;
  const { left, top, right, bottom } = boundsOf(patch.survey.atlas);
  const radius = Math.max(2.8, 0.05 * Math.min(right - left, bottom - top));
  const inset = 1.7 * radius;
  const roses = [
    { x: left + inset, y: bottom - inset },
    { x: right - inset, y: top + inset },
  ];
  for (const rose of roses) paintRhumbs(patch, rose, radius);
  for (const rose of roses) {
    if (!overlap(box, grown(boxAround([rose]), 1.4 * radius))) continue;
    apart(pen, () => {
      pen.translate(rose.x, rose.y);
      pen.scale(radius, radius);
      drawRose(pen, palette, Math.max(0.008, 0.7 / patch.zoom / radius));
    });
  }
}

function paintRhumbs({ pen, palette, box, zoom }: Patch, rose: Point, radius: number): void {
  const middle = middleOf(box);
  const [far, side] = [gap(rose, middle), box.right - box.left];
  for (let wind = 0; wind < WINDS; wind++) {
    const angle = (2 * Math.PI * wind) / WINDS;
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const [from, to] = [Math.max(radius * 0.86, far - side), far + side];
    if (Math.hypot(rose.x + dx * far - middle.x, rose.y + dy * far - middle.y) > side) continue;
    const rhumb = line(rose.x + dx * from, rose.y + dy * from, rose.x + dx * to, rose.y + dy * to);
    stroke(pen, rhumb, thinned(palette.faintInk, wind % 4 ? 0.17 : 0.3), 0.8 / zoom);
  }
}

function drawRose(pen: Pen, palette: Palette, hair: number): void {
  const ink = thinned(palette.faintInk, 0.85);
  fill(pen, circle(0, 0, 0.86), thinned(palette.paper, 0.35));
  for (const radius of [0.86, 0.82, 0.74, 0.42]) stroke(pen, circle(0, 0, radius), ink, hair);
  for (let tick = 0; tick < 2 * WINDS; tick++) {
    stroke(pen, line(0, 0.74, 0, 0.82), ink, hair);
    pen.rotate(Math.PI / WINDS);
  }
  for (const [points, length, half] of [
    [16, 0.56, 0.05],
    [8, 0.74, 0.08],
    [4, 1.05, 0.12],
  ] as const) {
    for (let point = 0; point < points; point++) {
      const north = points === 4 && point === 0;
      const tip = north ? -1.3 : -length;
      const whole = polygon(0, 0, -half, -half, 0, tip, half, -half);
      fill(pen, whole, palette.paper);
      fill(pen, polygon(0, 0, 0, tip, half, -half), north ? palette.border : ink);
      stroke(pen, whole, ink, hair);
      pen.rotate((2 * Math.PI) / points);
    }
  }
}
