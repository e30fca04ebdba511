/**
 * What becomes of units in playback. Giving ground, surrender and wrecks each leave a mark, which
 * stays until the playback ends, so that a crowded turn can still be read. But for a withdrawal,
 * each is drawn in map units about its hex.
 */

import { abreast, bearing, between, clamp, gap, type Point, ramp } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { PIECE, thinned } from "../palette.ts";
import {
  apart,
  circle,
  fill,
  flat,
  keyed,
  keyedGlyph,
  line,
  oval,
  type Pen,
  stroke,
} from "../pen.ts";
import type { Effect } from "../scene.ts";
import { silhouette } from "../silhouettes.ts";
import { drawShaft } from "./arrows.ts";
import { burst } from "./gunfire.ts";

/** A retreat is an orderly row of amber chevrons. A rout is three red arrows that scatter. */
export function drawWithdrawal(
  lens: Lens,
  { kind, path }: Extract<Effect, { path: unknown }>,
  progress: number,
): void {
  const { pen } = lens;
  const unit = Math.max(12, lens.zoom);
  const centres = path.map((tile) => lens.centre(tile));
  const [start, end] = [centres[0] as Point, centres.at(-1) as Point];
  if (gap(start, end) === 0) return;
  if (kind === "retreat") {
    const count = 4 * (path.length - 1);
    for (let step = 0; step < count * progress; step++) {
      const { x, y } = between(start, end, (step + 0.4) / count);
      apart(pen, () => {
        pen.translate(x, y);
        pen.rotate(bearing(start, end));
        pen.scale(unit, unit);
        const chevron = line(-0.6, 0.22, 0, -0.1, 0.6, 0.22);
        stroke(pen, chevron, PIECE.dark, 0.2);
        stroke(pen, chevron, PIECE.amber, 0.13);
      });
    }
    return;
  }
  const way = Array.from({ length: 7 }, (_, at) =>
    between(start, end, (at / 6) * Math.max(0.2, progress)),
  );
  const crayon = {
    colour: PIECE.danger,
    edge: PIECE.light,
    width: clamp(unit * 0.11, 2, 6),
    dashed: false,
  };
  for (const side of [-1, 1, 0]) {
    const zigzag = (share: number) => (share > 0.8 ? 0 : Math.round(share * 6) % 2 ? 0.2 : -0.2);
    const course = abreast(
      way,
      (share) => unit * (side * (0.25 + 0.85 * share * progress) + zigzag(share)),
    );
    drawShaft(lens, course, crayon, true);
  }
}

export function whiteFlag(pen: Pen, progress: number): void {
  const top = 0.2 - 1.05 * ramp(progress, -0.1, 0.45);
  const wave = 0.12 * Math.cos(14 * progress - 14);
  const cloth = new Path2D(`M-.3 ${top}q.22 ${-wave} .44 0t.44 0v.55q-.22 ${wave} -.44 0t-.44 0z`);
  fill(pen, oval(-0.3, 0.45, 0.26, 0.09), thinned(PIECE.dark, 0.45));
  keyed(pen, cloth, "#ffffff", PIECE.dark, 0.04);
  stroke(pen, line(-0.3, 0.45, -0.3, top - 0.06), PIECE.light, 0.12);
  stroke(pen, line(-0.3, 0.45, -0.3, top - 0.06), PIECE.dark, 0.07);
}

export function ripples(pen: Pen, progress: number): void {
  for (const delay of [0, 0.3]) {
    const share = clamp((progress - delay) / (1 - delay), 0, 1);
    pen.globalAlpha = ramp(share, 0, 0.1) * ramp(share, 1, 0.5);
    stroke(pen, oval(0, 0.2, 0.5 + 0.6 * share, 0.3 + 0.4 * share), PIECE.foam, 0.07);
  }
}

/** A ship leaves its bow in a slick, and an aircraft its tail in a scorch. */
export function wreck(pen: Pen, kind: "sunk" | "downed", seed: number, progress: number): void {
  apart(pen, () => {
    pen.globalAlpha = ramp(progress, 0.55, 0.95);
    fill(pen, oval(0, 0.36, 0.62, 0.22), thinned(PIECE.dark, 0.45));
    if (kind === "sunk") stroke(pen, oval(0, 0.36, 0.42, 0.13), PIECE.foam, 0.04);
    for (const puff of [0, 1, 2]) {
      fill(
        pen,
        circle(-0.1 - 0.12 * puff, -0.05 - 0.24 * puff, 0.13 + 0.05 * puff),
        thinned(PIECE.dark, 0.4 - 0.1 * puff),
      );
    }
    pen.beginPath();
    pen.rect(-1, -1, 2, 1.38);
    pen.clip();
    pen.translate(-0.05, kind === "sunk" ? 0.2 : 0.22);
    pen.rotate(kind === "sunk" ? -0.85 : 2.7);
    keyedGlyph(
      pen,
      silhouette(kind === "sunk" ? "cruiser" : "fighter"),
      1.15,
      PIECE.dark,
      PIECE.light,
    );
  });
  if (kind === "sunk") {
    apart(pen, () => ripples(pen, progress));
    if (progress < 0.6) burst(pen, seed, progress / 0.6);
  } else if (progress < 0.6) {
    const trail = [0, 0.25, 0.5, 0.75, 1].map((share) => ({
      x: 0.1 * Math.sin(9 * share),
      y: -0.65 * (1 - share * progress),
    }));
    stroke(pen, line(...flat(trail)), thinned(PIECE.dark, 0.55), 0.2);
  } else if (progress < 1) {
    burst(pen, seed, (progress - 0.6) / 0.4);
  }
}

/** A stick of parachutes, which drift down and fold. */
export function canopies(pen: Pen, colour: string, progress: number): void {
  [-0.55, 0.55, 0].forEach((x, at) => {
    const share = clamp(1.25 * progress - 0.12 * at, 0, 1);
    apart(pen, () => {
      pen.globalAlpha = ramp(share, 0, 0.1) * ramp(share, 1, 0.8);
      pen.translate(x * (0.5 + share), -1.2 + 1.1 * share - (x ? 0 : 0.25));
      pen.rotate(0.25 * Math.sin(7 * share + 2 * at));
      keyedGlyph(pen, silhouette("paratroops"), 0.75, PIECE.light, colour);
    });
  });
}

export function cross(pen: Pen, progress: number): void {
  const mark = new Path2D("M-.24-.24L.24.24M.24-.24L-.24.24");
  pen.globalAlpha = ramp(progress, 0.25, 0.45) * ramp(progress, 1, 0.8);
  stroke(pen, mark, PIECE.light, 0.17);
  stroke(pen, mark, PIECE.danger, 0.1);
}
