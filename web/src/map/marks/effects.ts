/** The moments of playback. Each is a function of its progress, so it can be paused and stepped. */

import { between, clamp, type Point, ramp } from "../geometry.ts";
import { EXPLORED, isWater, TERRAIN } from "../ground/codes.ts";
import type { Lens } from "../lens.ts";
import { FONTS, PIECE, thinned } from "../palette.ts";
import { apart, card, circle, fill, glyph, keyed, letter, type Pen, stroke } from "../pen.ts";
import type { Effect, Scene } from "../scene.ts";
import { seatColour, seatEmblem } from "../seats.ts";
import { canopies, cross, drawWithdrawal, ripples, whiteFlag, wreck } from "./fates.ts";
import { burst, drawFire } from "./gunfire.ts";

/** With reduced motion, each effect is one still picture: the one from this moment. */
const STILLS: Record<Effect["kind"], number> = {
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
  captured: 0.4,
  caption: 0.4,
};
const TONES = { good: "#b6f08a", bad: "#ff9c85", plain: PIECE.light };

const progressOf = (lens: Lens, effect: Effect) =>
  lens.calm ? STILLS[effect.kind] : clamp(effect.progress, 0, 1);

/** The tracks of those who have given ground, which lie under the counters. */
export function drawTracks(lens: Lens, scene: Scene): void {
  for (const effect of scene.effects) {
    if (effect.kind !== "retreat" && effect.kind !== "rout") continue;
    if (!lens.sees(lens.centre(effect.at), 8 * lens.zoom)) continue;
    apart(lens.pen, () => drawWithdrawal(lens, effect, progressOf(lens, effect)));
  }
}

export function drawEffects(lens: Lens, scene: Scene): void {
  const captions = scene.effects.filter(({ kind }) => kind === "caption");
  for (const effect of [...scene.effects.filter(({ kind }) => kind !== "caption"), ...captions]) {
    if (!lens.sees(lens.centre(effect.at), 8 * lens.zoom)) continue;
    const wet = isWater((scene.ground[effect.at] ?? TERRAIN) | EXPLORED);
    apart(lens.pen, () => drawEffect(lens, effect, progressOf(lens, effect), wet));
  }
}

function drawEffect(lens: Lens, effect: Effect, progress: number, wet: boolean): void {
  const { pen } = lens;
  const at = lens.centre(effect.at);
  const unit = Math.max(12, lens.zoom);
  const about = (point: Point, size: number) => {
    pen.translate(point.x, point.y);
    pen.scale(unit * size, unit * size);
  };
  switch (effect.kind) {
    case "clash":
      about(between(lens.centre(effect.from), at, 0.55), 0.9);
      burst(pen, effect.at, progress);
      break;
    case "shell":
    case "salvo":
    case "rockets":
    case "torpedo":
    case "bombs":
    case "flak":
    case "dogfight": {
      const { x, y } = lens.centre(effect.from);
      const from = { x: (x - at.x) / unit, y: (y - at.y) / unit };
      about(at, 1);
      drawFire(pen, effect.kind, { from, seed: effect.at, wet }, progress);
      break;
    }
    case "landing":
      about(between(lens.centre(effect.from), at), 0.8);
      ripples(pen, progress);
      break;
    case "boarding":
      about(at, 1);
      ripples(pen, progress);
      break;
    case "drop":
      about(at, 1);
      canopies(pen, seatColour(effect.owner), progress);
      break;
    case "retreat":
    case "rout":
      break;
    case "surrender":
      about(at, 1);
      whiteFlag(pen, progress);
      break;
    case "sunk":
    case "downed":
      about(at, 1);
      wreck(pen, effect.kind, effect.at, progress);
      break;
    case "destroyed":
      about(at, 1.45);
      burst(pen, effect.at, progress);
      cross(pen, progress);
      break;
    case "captured":
      about(at, 1);
      capture(pen, effect.owner, progress);
      break;
    case "caption": {
      const size = Math.round(clamp(unit * 0.5, 14, 24) * lens.lettering);
      const y =
        at.y - unit * (0.55 + 0.55 * (1 - (1 - progress) ** 2)) - size * (effect.raised ?? 0);
      pen.globalAlpha = ramp(progress, 1, 0.75);
      const font = `700 ${size}px ${FONTS.figures}`;
      const half = lens.measure(effect.text, font) / 2 + 4;
      const pill = card(at.x - half, y - 0.8 * size, 2 * half, 1.05 * size, size / 2);
      if (effect.text) fill(pen, pill, thinned(PIECE.dark, 0.85));
      letter(pen, effect.text, { x: at.x, y }, font, TONES[effect.tone]);
      break;
    }
    default:
      effect satisfies never;
  }
}

function capture(pen: Pen, owner: number, progress: number): void {
  const colour = seatColour(owner);
  for (const delay of [0, 0.25]) {
    const share = clamp((progress - delay) / (1 - delay), 0, 1);
    const ring = circle(0, 0, 0.6 + 2 * (1 - (1 - share) ** 2));
    pen.globalAlpha = ramp(share, 0, 0.1) * (1 - share);
    stroke(pen, ring, PIECE.light, 0.22);
    stroke(pen, ring, colour, 0.13);
  }
  const at = { x: 0, y: -0.6 - 0.7 * ramp(progress, 0, 0.5) };
  pen.globalAlpha = ramp(progress, 0, 0.15) * ramp(progress, 1, 0.75);
  keyed(pen, circle(at.x, at.y, 0.36), PIECE.light, colour, 0.07);
  glyph(pen, { path: seatEmblem(owner), size: 24 }, at, 0.46, colour);
}
