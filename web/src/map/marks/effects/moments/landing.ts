/** A landing: boats run in through the surf, a beachhead spreads, and a flag is planted on it. */

import {
  type Context2D,
  fill,
  fillOutlined,
  oval,
  polygon,
  roundedRect,
  stroke,
  withSavedState,
} from "../../../drawing/canvas.ts";
import { PIECE, withOpacity } from "../../../drawing/palette.ts";
import { seatColour, seatTint } from "../../../drawing/seat_colours.ts";
import {
  between,
  boxAround,
  clamp,
  middleOf,
  type Point,
  pointDistance,
  smoothstep,
} from "../../../geometry.ts";
import { drawPlantedFlag } from "../flags.ts";
import {
  drawFrontArc,
  drawSpotlight,
  faded,
  type MarkOf,
  type MomentStage,
} from "./moment_stage.ts";

const MAX_BEACHES = 4;
/** The progress at which the first boats touch the shore. */
const ASHORE = 0.45;
/** The boats of one beach: how far to the side each runs in, and how late. */
const BOATS = [
  { aside: 0, late: 0 },
  { aside: -0.72, late: 0.05 },
  { aside: 0.72, late: 0.08 },
];

export function drawLanding(stage: MomentStage, mark: MarkOf<"landing">): void {
  const { ctx, progress, wind } = stage;
  const runs = mark.beaches
    .slice(0, MAX_BEACHES)
    .map(({ from, at }) => ({ sea: stage.centre(from), beach: stage.centre(at) }));
  const sea = middleOf(boxAround(runs.map((run) => run.sea)));
  const beach = middleOf(boxAround(runs.map((run) => run.beach)));
  const shore = between(sea, beach);
  const reach = 1.3 + Math.max(...runs.map((run) => pointDistance(run.beach, shore)));
  drawSpotlight(stage, mark.side, shore, reach + 0.8);

  const inland = Math.atan2(beach.y - sea.y, beach.x - sea.x);
  const arc = {
    ...shore,
    radius: reach * smoothstep(progress, ASHORE - 0.1, 0.75),
    from: inland - 1.35,
    to: inland + 1.35,
  };
  faded(ctx, smoothstep(progress, ASHORE, ASHORE + 0.1), () => {
    const held = new Path2D();
    held.arc(arc.x, arc.y, arc.radius, arc.from, arc.to);
    held.lineTo(arc.x, arc.y);
    fill(ctx, held, withOpacity(seatTint(mark.owner), 0.25));
    drawFrontArc(ctx, mark.owner, arc, 0.34);
  });
  for (const run of runs) withSavedState(ctx, () => drawBoats(stage, mark.owner, run));
  const first = runs[0]?.beach ?? beach;
  const flag = { x: first.x + 0.1, y: first.y - 0.3, size: 1.7 };
  drawPlantedFlag(ctx, mark.owner, flag, clamp((progress - 0.55) / 0.22, 0, 1), wind);
}

/** Draws the boats of one beach. They start further out if there is open water behind the ship. */
function drawBoats(
  stage: MomentStage,
  owner: number,
  { sea, beach }: Record<"sea" | "beach", Point>,
) {
  const { ctx, progress } = stage;
  const length = stage.isWater(between(sea, beach, -1)) ? 2.7 : 1.2;
  const shore = between(sea, beach, 0.56);
  ctx.translate(shore.x, shore.y);
  ctx.rotate(Math.atan2(beach.y - sea.y, beach.x - sea.x));
  for (const { aside, late } of BOATS) {
    const share = clamp((progress - 0.06 - late) / (ASHORE - 0.06), 0, 1);
    // The middle boat leaves from the ship itself.
    const x = -0.1 - (aside ? length : 0.7) * (1 - share) ** 1.5;
    const y = aside * (1 + 0.5 * (1 - share));
    const surf = clamp((progress - ASHORE - late + 0.04) / 0.25, 0, 1);
    faded(ctx, smoothstep(surf, 0, 0.1) * (1 - surf), () =>
      stroke(ctx, oval(0.05, aside, 0.15 + 0.35 * surf, 0.25 + 0.5 * surf), PIECE.foam, 0.1),
    );
    faded(ctx, smoothstep(share, 0, 0.12), () => {
      ctx.translate(x, y);
      const wake = 0.4 + 1.2 * Math.sin(Math.PI * share);
      const foam = ctx.createLinearGradient(0, 0, -wake, 0);
      foam.addColorStop(0, PIECE.foam);
      foam.addColorStop(1, withOpacity(PIECE.foam, 0));
      fill(ctx, polygon(0.25, 0, -wake, -0.34, -0.6 * wake, 0, -wake, 0.34), foam);
      ctx.scale(1.2, 1.2);
      drawBoat(ctx, owner, surf);
    });
  }
}

/** Draws a landing craft from above, heading east. `ramp` is how far its bow has been lowered. */
function drawBoat(ctx: Context2D, owner: number, ramp: number): void {
  const tip = 0.28 + 0.24 * smoothstep(ramp, 0, 0.3);
  const bow = polygon(0.2, -0.11, tip, -0.13, tip, 0.13, 0.2, 0.11);
  fillOutlined(ctx, bow, PIECE.earth, PIECE.dark, 0.02);
  const hull = polygon(
    -0.36,
    -0.11,
    -0.28,
    -0.16,
    0.26,
    -0.14,
    0.26,
    0.14,
    -0.28,
    0.16,
    -0.36,
    0.11,
  );
  stroke(ctx, hull, PIECE.dark, 0.09);
  fillOutlined(ctx, hull, seatColour(owner), PIECE.light, 0.022);
  fill(ctx, roundedRect(-0.14, -0.08, 0.34, 0.16, 0.03), withOpacity(PIECE.dark, 0.6));
  fill(ctx, roundedRect(-0.3, -0.06, 0.1, 0.12, 0.02), PIECE.light);
}
