/** The face of a counter. It is designed 40 units square, about its middle, and scaled to fit. */

import type { Lens, Sprite } from "../lens.ts";
import { FONTS, mixed, PIECE, SUPPLY, thinned } from "../palette.ts";
import {
  apart,
  card,
  circle,
  fill,
  glyph,
  keyed,
  letter,
  line,
  type Pen,
  polygon,
  stroke,
} from "../pen.ts";
import { type Counter, NEUTRAL } from "../scene.ts";
import { seatColour, seatEmblem, seatInk } from "../seats.ts";
import { silhouette } from "../silhouettes.ts";
import { drawSupplySign } from "./supply.ts";

const SIDE = 40;
/** Below this many pixels a counter has no room for its lesser marks. */
const DETAILED = 24;
const BAR = { left: -16, top: 11.5, length: 32, depth: 5 };

/** Each is drawn about the middle of a badge. The default Stance has none. */
const STANCES = {
  assault: "M-3.6-3.6L.4 0l-4 3.6zM.4-3.6L4.6 0L.4 3.6z",
  hold: "M-3.3-3.4h6.6v3q0 3-3.3 4.6q-3.3-1.6-3.3-4.6z",
  screen: "M-4.6 0q4.6-6 9.2 0q-4.6 6-9.2 0zM-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0z",
  march: "M-3-4h3.6v4.2l3.6 1.4v2H-3z",
};

const bodyAt = (offset: number) => card(-20 + offset, -20 - offset, SIDE, SIDE, 5.5);

/** The counter `size` pixels across, on top of a stack of `stack`. */
export function counterSprite(lens: Lens, counter: Counter, stack: number, size: number): Sprite {
  const { owner, icon, strength, exact, disorder, grade, stance, supply, age } = counter;
  const flags = [counter.dugIn, counter.routed, counter.detachment, counter.idle, counter.selected];
  const key = [
    size,
    stack,
    owner,
    icon,
    strength,
    exact,
    disorder,
    grade,
    stance,
    supply,
    age,
    counter.emplaced,
    flags,
  ];
  const reach = size * 0.86;
  return lens.sprite(`counter ${key}`, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(pen) {
      pen.scale(size / SIDE, size / SIDE);
      if (counter.routed) pen.rotate(-0.14);
      if (counter.age > 0) drawGhost(pen, counter);
      else drawBody(pen, counter, stack, (size / SIDE) * lens.ratio);
      drawFace(pen, counter, size >= DETAILED);
      if (size >= DETAILED) drawBadges(pen, counter, stack);
      if (supply === "extended" || supply === "isolated") {
        drawSupplySign(pen, supply, { x: -21, y: 17 }, size >= DETAILED ? 1.1 : 1.3);
      }
      if (counter.emplaced) drawRoof(pen);
      if (counter.idle) drawIdle(pen);
    },
  }));
}

/** What stands for a counter when the map is too far off to show one. */
export function pipSprite(lens: Lens, { owner, selected }: Counter, size: number): Sprite {
  const reach = size / 2 + 3;
  return lens.sprite(`pip ${[owner, selected, size]}`, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(pen) {
      const body = card(-size / 2, -size / 2, size, size, 1);
      if (selected) stroke(pen, body, PIECE.gold, 5);
      keyed(pen, body, seatColour(owner ?? NEUTRAL), PIECE.dark, 0.8);
      if (size < 7 || owner === null) return;
      glyph(pen, { path: seatEmblem(owner), size: 24 }, { x: 0, y: 0 }, size * 0.6, seatInk(owner));
    },
  }));
}

function drawBody(pen: Pen, counter: Counter, stack: number, scale: number): void {
  const colour = seatColour(counter.owner ?? NEUTRAL);
  const body = bodyAt(0);
  for (let under = Math.min(2, stack - 1); under > 0; under--) {
    keyed(pen, bodyAt(under * 3), mixed(colour, PIECE.light, 0.2 * under), PIECE.dark, 1.1);
  }
  apart(pen, () => {
    pen.shadowColor = "rgba(20,12,4,0.55)";
    pen.shadowBlur = 4 * scale;
    pen.shadowOffsetX = scale;
    pen.shadowOffsetY = 3 * scale;
    fill(pen, body, PIECE.dark);
  });
  if (counter.selected) {
    stroke(pen, body, PIECE.dark, 9.5);
    stroke(pen, body, PIECE.gold, 7.5);
  }
  if (counter.detachment) {
    keyed(pen, card(-9, -25, 18, 8, 2.5), PIECE.light, PIECE.dark, 1.1);
    for (const x of [-4.5, 0, 4.5]) fill(pen, circle(x, -22.8, 1.3), PIECE.dark);
  }
  const sheen = pen.createLinearGradient(0, -20, 0, 20);
  sheen.addColorStop(0, mixed(colour, "#ffffff", 0.13));
  sheen.addColorStop(1, mixed(colour, "#000000", 0.16));
  stroke(pen, body, PIECE.dark, 2.4);
  fill(pen, body, sheen);
  stroke(pen, card(-19.2, -19.2, 38.4, 38.4, 4.8), thinned(PIECE.light, 0.5), 1.1);
}

function drawGhost(pen: Pen, counter: Counter): void {
  const colour = seatColour(counter.owner ?? NEUTRAL);
  fill(pen, bodyAt(0), thinned(mixed(colour, PIECE.light, 0.68), 0.72));
  pen.lineCap = "butt";
  stroke(pen, bodyAt(0), mixed(colour, PIECE.dark, 0.25), 2.2, [5.4, 4]);
  pen.lineCap = "round";
}

function drawFace(pen: Pen, counter: Counter, detailed: boolean): void {
  const seat = counter.owner ?? NEUTRAL;
  const ink = counter.age > 0 ? mixed(seatColour(seat), PIECE.dark, 0.35) : seatInk(seat);
  const at = { x: 1, y: counter.strength === null ? 0 : -3.6 };
  glyph(pen, silhouette(counter.icon ?? ""), at, 28, ink);
  if (counter.owner !== null) {
    glyph(pen, { path: seatEmblem(seat), size: 24 }, { x: -13.6, y: -13.6 }, detailed ? 7 : 9, ink);
  }
  if (counter.strength !== null) drawBars(pen, counter, counter.strength);
}

function drawBars(pen: Pen, { exact, disorder, age }: Counter, strength: number): void {
  const { left, top, length } = BAR;
  const depth = disorder ? BAR.depth - 1.4 : BAR.depth;
  const colour = strength > 66 ? PIECE.good : strength > 33 ? PIECE.gold : "#ff6a4d";
  apart(pen, () => {
    if (age > 0) pen.globalAlpha = 0.55;
    keyed(pen, card(left, top, length, disorder ? 7 : depth, 1), "#4a4038", PIECE.dark, 0.9);
    const shown = exact ? strength / 100 : Math.max(1, Math.ceil((strength - 1) / 33)) / 3;
    fill(pen, card(left, top, Math.max(1, length * shown), depth, 0.8), colour);
    for (const third of exact ? [] : [1, 2]) {
      fill(pen, card(left + (length * third) / 3 - 0.9, top, 1.8, depth), PIECE.dark);
    }
    if (!disorder) return;
    const gauge = card(
      left,
      top + depth + 0.7,
      Math.max(2, (length * Math.min(100, disorder)) / 100),
      2.7,
    );
    fill(pen, gauge, PIECE.amber);
    pen.clip(gauge);
    for (let x = left + 2; x < left + length; x += 3.6) {
      stroke(pen, line(x + 2, top + depth, x - 1, top + 8), PIECE.dark, 0.8);
    }
  });
}

function drawBadges(pen: Pen, counter: Counter, stack: number): void {
  const { grade, stance, age } = counter;
  for (let chevron = 0; chevron < grade; chevron++) {
    const y = -15.5 + chevron * 3.9;
    const mark = polygon(
      10.5,
      y + 1.8,
      14,
      y - 1,
      17.5,
      y + 1.8,
      17.5,
      y + 4,
      14,
      y + 1.3,
      10.5,
      y + 4,
    );
    keyed(pen, mark, PIECE.gold, PIECE.dark, 0.7);
  }
  if (counter.dugIn) {
    for (const x of [-19, 19, -9.6, 9.6, 0]) {
      const y = Math.abs(x) > 10 ? 17.6 : 19.6;
      keyed(
        pen,
        card(x - 5, y, 10, 5.6, 2.8),
        mixed(PIECE.earth, PIECE.light, 0.3),
        PIECE.dark,
        0.9,
      );
    }
  }
  if (counter.routed) {
    keyed(
      pen,
      new Path2D("M-20-27q4-2.5 7.5 0t7.5 0v9q-4 2.5-7.5 0t-7.5 0z"),
      "#ffffff",
      PIECE.dark,
      1,
    );
    stroke(pen, line(-20, -28, -20, -8), PIECE.dark, 2);
  }
  if (stance !== null && stance !== "advance") {
    badge(pen, -20, 2, PIECE.light, () => fill(pen, new Path2D(STANCES[stance]), PIECE.dark));
  }
  if (age > 0) {
    keyed(pen, card(8, -26, 18, 12, 6), PIECE.light, PIECE.dark, 0.7);
    letter(pen, `\u2212${age}`, { x: 17, y: -16.6 }, `700 11px ${FONTS.figures}`, PIECE.dark);
  }
  if (stack > 1) {
    keyed(pen, circle(21, 4, 7), PIECE.dark, PIECE.light, 1);
    letter(pen, String(stack), { x: 21, y: 7.8 }, `700 13px ${FONTS.figures}`, PIECE.light);
  }
}

/** An emplaced Depot is roofed like a storehouse. */
function drawRoof(pen: Pen): void {
  keyed(pen, polygon(-24, -18.5, 0, -31.5, 24, -18.5), SUPPLY.supplied, PIECE.dark, 1.2);
  stroke(pen, line(-14, -22, 0, -28.5, 14, -22), PIECE.light, 1.6);
}

function drawIdle(pen: Pen): void {
  badge(pen, 20, -21, PIECE.gold, () => {
    for (const x of [-3, 0, 3]) fill(pen, circle(x, 0, 1.1), PIECE.dark);
  });
}

function badge(pen: Pen, x: number, y: number, colour: string, draw: () => void): void {
  apart(pen, () => {
    pen.translate(x, y);
    keyed(pen, circle(0, 0, 5.8), colour, PIECE.dark, 1);
    draw();
  });
}
