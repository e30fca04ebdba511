/** A capital changes hands: one flag comes down and another goes up, in golden rays or in smoke. */

import { circle, fill, flatCoordinates, polygon, stroke } from "../../../drawing/canvas.ts";
import { hashToUnit } from "../../../drawing/noise.ts";
import { PIECE, withOpacity } from "../../../drawing/palette.ts";
import { seatColour, seatTint } from "../../../drawing/seat_colours.ts";
import { clamp, hexagon, smoothstep } from "../../../geometry.ts";
import { drawFlagChange } from "../flags.ts";
import {
  drawRays,
  drawSpotlight,
  faded,
  type MarkOf,
  type MomentStage,
  ORIGIN,
} from "./moment_stage.ts";

const POLE_HEIGHT = 2.7;
/** The progress at which the new flag starts to rise. */
const TAKEN = 0.4;

export function drawCapital(stage: MomentStage, mark: MarkOf<"capital">): void {
  const { ctx, progress, wind } = stage;
  drawSpotlight(stage, mark.side, { x: 0, y: -0.8 }, 2.6);
  if (mark.side === "won") drawRays(stage, 6 * smoothstep(progress, TAKEN, 0.7));
  if (mark.side === "lost") drawFires(stage);
  for (const delay of [0, 0.1, 0.2]) {
    const share = clamp((progress - TAKEN - delay) / 0.45, 0, 1);
    const ring = polygon(...flatCoordinates(hexagon(ORIGIN, 1 + 4.5 * (1 - (1 - share) ** 2))));
    faded(ctx, smoothstep(share, 0, 0.08) * (1 - share), () => {
      if (delay === 0) fill(ctx, ring, withOpacity(seatTint(mark.owner), 0.3));
      stroke(ctx, ring, PIECE.light, 0.2);
      stroke(ctx, ring, seatColour(mark.owner), 0.12);
    });
  }
  faded(ctx, smoothstep(progress, 0, 0.08), () => {
    ctx.translate(-0.1, -0.35);
    ctx.scale(POLE_HEIGHT, POLE_HEIGHT);
    drawFlagChange(ctx, mark, clamp((progress - 0.13) / 0.6, 0, 1), wind);
  });
}

/** Draws three columns of smoke, with a fire at the foot of each. */
function drawFires({ ctx, progress, wind }: MomentStage): void {
  const grown = smoothstep(progress, 0, 0.3);
  [-0.8, 0.75, -0.3].forEach((x, column) => {
    const y = column === 2 ? -0.45 : 0.1;
    for (let puff = 0; puff < 12; puff++) {
      const age = (puff / 12 + 0.9 * progress) % 1;
      const drift = -1.3 * age ** 2 + 0.5 * age * (hashToUnit(column, puff) - 0.5);
      const smoke = circle(x + drift, y - 0.2 - 3 * age * grown, 0.14 + 0.5 * age);
      fill(ctx, smoke, withOpacity(PIECE.dark, 0.5 * grown * (1 - age)));
    }
    const lean = 0.08 * Math.sin(1.7 * wind + 2 * column);
    for (const [size, colour] of [
      [grown, PIECE.danger],
      [0.62 * grown, PIECE.gold],
    ] as const) {
      const [wide, high] = [0.42 * size, (0.62 + lean) * size];
      const flame = `M${x} ${y}q${-wide} ${-0.2 * high} ${lean} ${-high}Q${x + wide} ${y - 0.2 * high} ${x} ${y}`;
      fill(ctx, new Path2D(flame), colour);
    }
  });
}
