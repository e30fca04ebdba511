/** Draws a moment over the whole map. Like every effect, it depends only on its progress. */

import type { FrameContext } from "../../../drawing/frame_context.ts";
import { centreOf, pointDistance, type Size, smoothstep, tileAt } from "../../../geometry.ts";
import { EXPLORED, isWater, TERRAIN } from "../../../ground/terrain_bit_flags.ts";
import type { MomentMark, Scene } from "../../../scene_types.ts";
import { zoneOf } from "../../hex_area_shapes.ts";
import { drawCapital } from "./capital.ts";
import { drawEnding } from "./ending.ts";
import { drawLanding } from "./landing.ts";
import type { MarkOf, MomentStage } from "./moment_stage.ts";
import { drawPocket } from "./pocket.ts";

/** How far the phase of a flag's wave moves during a moment. */
const WIND = 22;

const tracedLand = new WeakMap<MomentMark, readonly [Path2D, number]>();

export function drawMoment(
  frame: FrameContext,
  { ground }: Scene,
  mark: MomentMark,
  progress: number,
): void {
  const { ctx, atlas, zoom, shown } = frame;
  const [origin, onScreen] = [centreOf(atlas, mark.at), frame.centre(mark.at)];
  ctx.translate(onScreen.x, onScreen.y);
  ctx.scale(zoom, zoom);
  // The end of the game does not fade out, because the end screen follows it.
  if (mark.kind !== "ending") ctx.globalAlpha = smoothstep(progress, 1, 0.92);
  const stage: MomentStage = {
    ctx,
    progress,
    wind: WIND * progress,
    pixel: 1 / zoom,
    shown: {
      left: shown.left - origin.x - 1,
      right: shown.right - origin.x + 1,
      top: shown.top - origin.y - 1,
      bottom: shown.bottom - origin.y + 1,
    },
    centre(tile) {
      const { x, y } = centreOf(atlas, tile);
      return { x: x - origin.x, y: y - origin.y };
    },
    isWater({ x, y }) {
      const tile = tileAt(atlas, { x: x + origin.x, y: y + origin.y });
      return isWater((ground[tile ?? -1] ?? TERRAIN) | EXPLORED);
    },
  };
  if (mark.kind === "capital") drawCapital(stage, mark);
  else if (mark.kind === "pocket") drawPocket(stage, mark);
  else if (mark.kind === "landing") drawLanding(stage, mark);
  else drawEnding(stage, mark, ...landOf(atlas, mark));
}

/** Returns the outline of an ending's land, and how far it reaches, from the mark's own hex. */
function landOf(atlas: Size, mark: MarkOf<"ending">): readonly [Path2D, number] {
  const known = tracedLand.get(mark);
  if (known) return known;
  const [origin, land] = [centreOf(atlas, mark.at), new Path2D()];
  land.addPath(zoneOf(atlas, mark.land), { e: -origin.x, f: -origin.y });
  const reach = mark.land.reduce(
    (most, tile) => Math.max(most, pointDistance(origin, centreOf(atlas, tile))),
    1,
  );
  tracedLand.set(mark, [land, reach + 1]);
  return [land, reach + 1];
}
