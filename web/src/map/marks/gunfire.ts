/** Fire of every kind. It is drawn in map units about its target, from its progress alone. */

import { between, gap, type Point, ramp } from "../geometry.ts";
import { dice } from "../noise.ts";
import { mixed, PIECE, thinned } from "../palette.ts";
import {
  apart,
  circle,
  curve,
  fill,
  flat,
  keyed,
  line,
  oval,
  type Pen,
  star,
  stroke,
} from "../pen.ts";
import { lobbed } from "./arrows.ts";

interface Aim {
  from: Point;
  seed: number;
  /** The target is on the water. */
  wet: boolean;
}

/** How many rounds each kind of fire has, how far they scatter, and how large each one bursts. */
const VOLLEYS = {
  shell: { rounds: 1, scatter: 0, size: 1 },
  salvo: { rounds: 3, scatter: 0.45, size: 0.85 },
  rockets: { rounds: 7, scatter: 0.7, size: 0.6 },
  bombs: { rounds: 4, scatter: 0.55, size: 0.8 },
  torpedo: { rounds: 1, scatter: 0, size: 1.4 },
};
/** The share of its time that a round spends on its way. */
const FLIGHT = 0.45;
/** The share of a volley's time over which its rounds are let go. */
const RIPPLE = 0.28;
/** Where an aircraft is, over its hex. */
const OVERHEAD = { x: 0, y: -0.65 };

export function drawFire(
  pen: Pen,
  kind: keyof typeof VOLLEYS | "flak" | "dogfight",
  aim: Aim,
  progress: number,
): void {
  if (kind === "flak") flak(pen, aim, progress);
  else if (kind === "dogfight") dogfight(pen, aim, progress);
  else volley(pen, kind, aim, progress);
}

function at(pen: Pen, { x, y }: Point, size: number, draw: () => void): void {
  apart(pen, () => {
    pen.translate(x, y);
    pen.scale(size, size);
    draw();
  });
}

function volley(
  pen: Pen,
  kind: keyof typeof VOLLEYS,
  { from, seed, wet }: Aim,
  progress: number,
): void {
  const { rounds, scatter, size } = VOLLEYS[kind];
  const roll = dice(seed);
  const flash = 0.42 * ramp(progress, RIPPLE + 0.05, 0);
  if (flash > 0 && kind !== "bombs" && kind !== "torpedo") {
    const { x, y } = between(from, { x: 0, y: 0 }, 0.6 / Math.max(1, gap(from, { x: 0, y: 0 })));
    keyed(pen, star(x, y - 0.2, flash, flash * 0.45, 7), "#fff4c2", PIECE.amber, 0.04);
  }
  for (let round = 0; round < rounds; round++) {
    const [angle, far] = [round * 2.4 + roll(0, 1), scatter * roll(0.5, 1)];
    const to = { x: Math.cos(angle) * far, y: Math.sin(angle) * far * 0.8 };
    const age = (progress - (RIPPLE * round) / rounds) / (rounds > 1 ? 1 - RIPPLE : 1);
    if (age <= 0 || age >= 1) continue;
    const share = age / FLIGHT;
    if (share >= 1) {
      const blast = wet && (round > 0 || kind === "torpedo") ? splash : burst;
      at(pen, to, size, () => blast(pen, seed + round, (age - FLIGHT) / (1 - FLIGHT)));
    } else if (kind === "torpedo") {
      const [tail, head] = [between(from, to, Math.max(0, share - 0.6)), between(from, to, share)];
      stroke(pen, line(...flat([tail, head])), PIECE.foam, 0.09, [0.02, 0.13]);
      keyed(pen, circle(head.x, head.y, 0.07), PIECE.deep, PIECE.foam, 0.04);
    } else if (kind === "bombs") {
      const { x, y } = between(OVERHEAD, to, share * share);
      keyed(pen, oval(x, y, 0.05, 0.1), PIECE.dark, PIECE.light, 0.025);
    } else {
      const trail = [0.3, 0.2, 0.1, 0].map((lag) => lobbed(from, to, Math.max(0, share - lag)));
      const { x, y } = lobbed(from, to, share);
      stroke(pen, curve(trail, false), thinned(PIECE.light, 0.6), 0.1 * size);
      stroke(pen, curve(trail.slice(2), false), PIECE.amber, 0.09 * size);
      keyed(pen, circle(x, y, 0.08 * size), PIECE.gold, PIECE.dark, 0.03);
    }
  }
}

function tracer(pen: Pen, from: Point, to: Point, progress: number): void {
  apart(pen, () => {
    pen.globalAlpha = ramp(progress, 0.8, 0.6);
    pen.lineDashOffset = -4 * progress;
    stroke(pen, line(...flat([from, to])), PIECE.danger, 0.09, [0.18, 0.24]);
    stroke(pen, line(...flat([from, to])), PIECE.gold, 0.045, [0.18, 0.24]);
  });
}

/** Tracer from the ground, and black puffs round the aircraft. */
function flak(pen: Pen, { from, seed }: Aim, progress: number): void {
  const roll = dice(seed);
  tracer(pen, from, OVERHEAD, progress);
  for (let puff = 0; puff < 7; puff++) {
    const [angle, far] = [puff * 2.4, roll(0.4, 0.85)];
    const [x, y] = [Math.cos(angle) * far, OVERHEAD.y + Math.sin(angle) * far * 0.7];
    const age = (progress - puff * 0.07) / 0.55;
    if (age <= 0 || age >= 1) continue;
    const radius = 0.1 + 0.14 * ramp(age, 0, 0.4);
    pen.globalAlpha = ramp(age, 1, 0.6);
    keyed(pen, star(x, y, radius, radius * 0.78, 8), PIECE.dark, thinned(PIECE.light, 0.5), 0.02);
    if (age < 0.4) fill(pen, star(x, y, 0.13, 0.05, 6), PIECE.gold);
  }
}

/** The interceptor's guns. The fighter itself is drawn with the others that are aloft. */
function dogfight(pen: Pen, { from, seed }: Aim, progress: number): void {
  const near = between(OVERHEAD, from, Math.min(1, 1.5 / Math.max(1, gap(OVERHEAD, from))));
  if (progress < 0.2) return;
  tracer(pen, near, OVERHEAD, progress);
  at(pen, OVERHEAD, 0.6, () => burst(pen, seed, (progress - 0.2) / 0.8));
}

/** A column of water, inside a spreading ring. */
export function splash(pen: Pen, seed: number, progress: number): void {
  const roll = dice(seed);
  const height = Math.sin(Math.PI * Math.min(1, 0.1 + progress) ** 0.6);
  pen.globalAlpha = ramp(progress, 1, 0.6);
  stroke(pen, oval(0, 0.1, 0.2 + 0.45 * progress, 0.08 + 0.2 * progress), PIECE.foam, 0.05);
  for (const lean of [-2, 2, -1, 1, 0]) {
    const [x, y] = [lean * 0.13, -height * roll(0.8, 1) * (0.95 - 0.22 * Math.abs(lean))];
    const jet = new Path2D(
      `M${x / 2 - 0.08} .1Q${x / 2} ${y / 2} ${x} ${y}Q${x + 0.1} ${y / 2} ${x / 2 + 0.08} .1z`,
    );
    keyed(pen, jet, PIECE.foam, thinned(PIECE.deep, 0.5), 0.015);
  }
}

/** A flash, sparks and drifting smoke, about one unit across. */
export function burst(pen: Pen, seed: number, progress: number): void {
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
