/**
 * Draws the animated effects of playback. Each depends only on its progress, so it can be paused
 * and stepped.
 */

import {
  type Context2D,
  circle,
  drawText,
  fill,
  roundedRect,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, PIECE, withOpacity } from "../../drawing/palette.ts";
import { seatColour } from "../../drawing/seat_colours.ts";
import { between, clamp, type Point, smoothstep } from "../../geometry.ts";
import { EXPLORED, isWater, TERRAIN } from "../../ground/terrain_bit_flags.ts";
import type { Effect, Scene } from "../../scene_types.ts";
import { drawFlagChange } from "./flags.ts";
import { burst, drawFire } from "./gunfire.ts";
import { drawMoment } from "./moments/draw_moment.ts";
import {
  cross,
  drawWithdrawal,
  parachutes,
  ripples,
  whiteFlag,
  wreck,
} from "./retreats_and_wrecks.ts";

/** With reduced motion, each effect is drawn frozen at this progress. */
const REDUCED_MOTION_PROGRESS: Record<Effect["kind"], number> = {
  clash: 0.3,
  shell: 0.62,
  salvo: 0.62,
  rockets: 0.62,
  torpedo: 0.62,
  bombs: 0.62,
  flak: 0.5,
  dogfight: 0.3,
  landing: 0.5,
  boarding: 0.5,
  drop: 0.5,
  retreat: 1,
  rout: 1,
  surrender: 1,
  sunk: 1,
  downed: 1,
  destroyed: 0.35,
  captured: 1,
  moment: 0.82,
  caption: 0.4,
};
const TONES = { good: "#b6f08a", bad: "#ff9c85", plain: PIECE.light };

const progressOf = (frame: FrameContext, effect: Effect) =>
  frame.reducedMotion ? REDUCED_MOTION_PROGRESS[effect.kind] : clamp(effect.progress, 0, 1);

/** Draws the trails of retreats and routs, which go under the counters. */
export function drawRetreatTrails(frame: FrameContext, scene: Scene): void {
  for (const effect of scene.effects) {
    if (effect.kind !== "retreat" && effect.kind !== "rout") continue;
    if (!frame.isOnScreen(frame.centre(effect.at), 8 * frame.zoom)) continue;
    withSavedState(frame.ctx, () => drawWithdrawal(frame, effect, progressOf(frame, effect)));
  }
}

export function drawEffects(frame: FrameContext, scene: Scene): void {
  const captions = scene.effects.filter(({ kind }) => kind === "caption");
  for (const effect of [...scene.effects.filter(({ kind }) => kind !== "caption"), ...captions]) {
    if (effect.kind === "moment") {
      const progress = progressOf(frame, effect);
      withSavedState(frame.ctx, () => drawMoment(frame, scene, effect.mark, progress));
    }
    if (!frame.isOnScreen(frame.centre(effect.at), 8 * frame.zoom)) continue;
    const wet = isWater((scene.ground[effect.at] ?? TERRAIN) | EXPLORED);
    withSavedState(frame.ctx, () => drawEffect(frame, effect, progressOf(frame, effect), wet));
  }
}

function drawEffect(frame: FrameContext, effect: Effect, progress: number, wet: boolean): void {
  const { ctx } = frame;
  const at = frame.centre(effect.at);
  const unit = Math.max(12, frame.zoom);
  const about = (point: Point, size: number) => {
    ctx.translate(point.x, point.y);
    ctx.scale(unit * size, unit * size);
  };
  switch (effect.kind) {
    case "clash":
      about(between(frame.centre(effect.from), at, 0.55), 0.9);
      burst(ctx, effect.at, progress);
      break;
    case "shell":
    case "salvo":
    case "rockets":
    case "torpedo":
    case "bombs":
    case "flak":
    case "dogfight": {
      const { x, y } = frame.centre(effect.from);
      const from = { x: (x - at.x) / unit, y: (y - at.y) / unit };
      about(at, 1);
      drawFire(ctx, effect.kind, { from, seed: effect.at, wet }, progress);
      break;
    }
    case "landing":
      about(between(frame.centre(effect.from), at), 0.8);
      ripples(ctx, progress);
      break;
    case "boarding":
      about(at, 1);
      ripples(ctx, progress);
      break;
    case "drop":
      about(at, 1);
      parachutes(ctx, seatColour(effect.owner), progress);
      break;
    case "retreat":
    case "rout":
    case "moment":
      break;
    case "surrender":
      about(at, 1);
      whiteFlag(ctx, progress);
      break;
    case "sunk":
    case "downed":
      about(at, 1);
      wreck(ctx, effect.kind, effect.at, progress);
      break;
    case "destroyed":
      about(at, 1.45);
      burst(ctx, effect.at, progress);
      cross(ctx, progress);
      break;
    case "captured":
      about(at, 1);
      capture(ctx, effect, progress);
      break;
    case "caption": {
      const size = Math.round(clamp(unit * 0.5, 14, 24) * frame.textScale);
      const y =
        at.y - unit * (0.55 + 0.55 * (1 - (1 - progress) ** 2)) - size * (effect.raised ?? 0);
      ctx.globalAlpha = smoothstep(progress, 1, 0.75);
      const font = `700 ${size}px ${FONTS.figures}`;
      const half = frame.measure(effect.text, font) / 2 + 4;
      const pill = roundedRect(at.x - half, y - 0.8 * size, 2 * half, 1.05 * size, size / 2);
      if (effect.text) fill(ctx, pill, withOpacity(PIECE.dark, 0.85));
      drawText(ctx, effect.text, { x: at.x, y }, font, TONES[effect.tone]);
      break;
    }
    default:
      effect satisfies never;
  }
}

/** Draws a city changing hands. The new flag stays until the playback ends. */
function capture(
  ctx: Context2D,
  change: { owner: number; previous: number },
  progress: number,
): void {
  const colour = seatColour(change.owner);
  for (const delay of [0, 0.25]) {
    const share = clamp((progress - delay) / (1 - delay), 0, 1);
    const ring = circle(0, 0, 0.6 + 2 * (1 - (1 - share) ** 2));
    ctx.globalAlpha = smoothstep(share, 0, 0.1) * (1 - share);
    stroke(ctx, ring, PIECE.light, 0.22);
    stroke(ctx, ring, colour, 0.13);
  }
  ctx.globalAlpha = smoothstep(progress, 0, 0.08);
  ctx.translate(-0.1, -0.4);
  ctx.scale(1.3, 1.3);
  drawFlagChange(ctx, change, progress, 9 * progress);
}
