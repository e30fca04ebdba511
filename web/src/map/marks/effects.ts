/** The moments of playback. Each is a function of its progress, so it can be paused and stepped. */

import { between, clamp, type Point, ramp } from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { dice } from "../noise.ts";
import { FONTS, mixed, PIECE, thinned } from "../palette.ts";
import {
  apart,
  circle,
  curve,
  fill,
  glyph,
  keyed,
  letter,
  line,
  type Pen,
  star,
  stroke,
} from "../pen.ts";
import type { Effect, Scene } from "../scene.ts";
import { seatColour, seatEmblem } from "../seats.ts";
import { lobbed } from "./arrows.ts";

/** The share of a shell's effect that it spends in the air. */
const FLIGHT = 0.5;
/** With reduced motion, each effect is one still picture: the one from this moment. */
const STILLS = { clash: 0.3, shell: 0.62, destroyed: 0.35, captured: 0.4, caption: 0.4 };
const TONES = { good: "#b6f08a", bad: "#ff9c85", plain: PIECE.light };

export function drawEffects(lens: Lens, scene: Scene): void {
  for (const effect of scene.effects) {
    if (!lens.sees(lens.centre(effect.at), 8 * lens.zoom)) continue;
    const progress = lens.calm ? STILLS[effect.kind] : clamp(effect.progress, 0, 1);
    apart(lens.pen, () => drawEffect(lens, effect, progress));
  }
}

function drawEffect(lens: Lens, effect: Effect, progress: number): void {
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
      if (progress >= FLIGHT) {
        about(at, 1);
        burst(pen, effect.at, (progress - FLIGHT) / (1 - FLIGHT));
      } else {
        // A shell from an unseen gun falls from straight above, and so points at nothing.
        const from =
          effect.from === null ? { x: at.x, y: at.y - 2.5 * unit } : lens.centre(effect.from);
        shell(pen, from, at, progress / FLIGHT, unit);
      }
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
      const size = Math.round(clamp(unit * 0.5, 14, 24));
      const y = at.y - unit * (0.55 + 0.55 * (1 - (1 - progress) ** 2));
      pen.globalAlpha = ramp(progress, 1, 0.75);
      const halo = { colour: PIECE.dark, width: 4 };
      letter(
        pen,
        effect.text,
        { x: at.x, y },
        `700 ${size}px ${FONTS.figures}`,
        TONES[effect.tone],
        halo,
      );
      break;
    }
    default:
      effect satisfies never;
  }
}

/** A flash, sparks and drifting smoke, about one unit across. */
function burst(pen: Pen, seed: number, progress: number): void {
  const roll = dice(seed);
  const spread = 1 - (1 - progress) ** 3;
  const thickness = 0.6 * ramp(progress, 0, 0.2) * ramp(progress, 1, 0.5);
  for (let puff = 0; puff < 8; puff++) {
    const [angle, far] = [puff * 0.8 + roll(0, 0.5), roll(0.2, 0.5) * spread];
    const [x, y] = [Math.cos(angle) * far, Math.sin(angle) * far * 0.8 - progress * 0.3];
    const smoke = mixed("#3d3630", "#b5aa9a", roll(0, 1));
    fill(pen, circle(x, y, roll(0.14, 0.26) * (0.5 + spread)), thinned(smoke, thickness));
  }
  const sparks = thinned(PIECE.gold, ramp(progress, 0.75, 0.4));
  for (let spark = 0; spark < 9; spark++) {
    const [angle, far] = [spark * 0.7 + roll(0, 0.5), roll(0.6, 1) * spread];
    const [x, y] = [Math.cos(angle) * far, Math.sin(angle) * far];
    stroke(pen, line(x * 0.76, y * 0.76, x, y), sparks, 0.05);
  }
  const flash = 0.62 * ramp(progress, -0.1, 0.18) * ramp(progress, 0.7, 0.3);
  if (flash <= 0) return;
  apart(pen, () => {
    pen.rotate(roll(0, 1));
    keyed(pen, star(0, 0, flash, flash * 0.48, 9), PIECE.amber, PIECE.danger, 0.035);
    fill(pen, star(0, 0, flash * 0.64, flash * 0.32, 7), "#fff4c2");
  });
}

function shell(pen: Pen, from: Point, to: Point, share: number, unit: number): void {
  const trail = [0.3, 0.2, 0.1, 0].map((lag) => lobbed(from, to, Math.max(0, share - lag)));
  const { x, y } = lobbed(from, to, share);
  stroke(pen, curve(trail, false), thinned(PIECE.light, 0.6), unit * 0.1);
  stroke(pen, curve(trail.slice(2), false), PIECE.amber, unit * 0.09);
  keyed(pen, circle(x, y, unit * 0.08), PIECE.gold, PIECE.dark, 1.2);
}

function cross(pen: Pen, progress: number): void {
  const mark = new Path2D("M-.24-.24L.24.24M.24-.24L-.24.24");
  pen.globalAlpha = ramp(progress, 0.25, 0.45) * ramp(progress, 1, 0.8);
  stroke(pen, mark, PIECE.light, 0.17);
  stroke(pen, mark, PIECE.danger, 0.1);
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
