/**
 * Draws a unit's counter. It is designed 40 units square, centred on the origin, and then scaled.
 */

import {
  type Context2D,
  circle,
  fill,
  fillOutlined,
  glyph,
  line,
  outlinedGlyph,
  polygon,
  roundedRect,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { mixed, PIECE, strengthColour, withOpacity } from "../../drawing/palette.ts";
import { seatColour, seatEmblem, seatInk } from "../../drawing/seat_colours.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import { type Counter, type CounterDomain, NEUTRAL } from "../../scene_types.ts";
import { drawSupplySign } from "../overlays/supply.ts";
import {
  drawBadges,
  drawFormationTag,
  drawHold,
  drawIdle,
  drawObjectiveDiamond,
  drawOtherTypes,
  drawRoof,
  drawStackCount,
} from "./counter_badges.ts";

const SIDE = 40;
/** A counter smaller than this many pixels is drawn without its minor badges. */
const DETAILED = 32;
/** A counter smaller than this many pixels gives its whole face to its silhouette and strength. */
const SMALL = 20;
/** On a counter smaller than this many pixels, a stack has no number. */
const COUNTED = 17;
const BAR_DEPTH = 5;
/** How much a small counter's silhouette and bar are enlarged. */
const SMALL_GROWTH = { picture: 1.14, bar: 1.5 };
/** The sign of a unit that is cut off is drawn at least as large as on a counter of this size. */
const SUPPLY_SIGN_SIZE = 16;
/** A dot smaller than this many pixels has no room for that sign. */
const SIGNED_PIP = 4;

/**
 * The outline and layout of a counter in each domain: a square for land, a hull for sea, and a
 * circle for air.
 */
const FORMS = {
  land: {
    body: "M-14.5-20h29a5.5 5.5 0 0 1 5.5 5.5v29a5.5 5.5 0 0 1-5.5 5.5h-29a5.5 5.5 0 0 1-5.5-5.5v-29a5.5 5.5 0 0 1 5.5-5.5z",
    picture: { x: 1, y: -3.6, size: 28 },
    emblem: { x: -13.6, y: -13.6 },
    grade: { x: 14, y: -15.5 },
    bar: { left: -16, top: 11.5, length: 32 },
  },
  sea: {
    body: "M-23-20h46q4.5 0 4 4.5Q26 11 18 18q-2 2-5 2h-26q-3 0-5-2Q-26 11-27-15.5q-.5-4.5 4-4.5z",
    picture: { x: 0, y: -3.8, size: 43 },
    emblem: { x: -20.5, y: -14 },
    grade: { x: 20.5, y: -13 },
    bar: { left: -14, top: 11.5, length: 28 },
  },
  air: {
    body: "M0-22a22 22 0 1 1 0 44a22 22 0 1 1 0-44z",
    picture: { x: 0, y: -4.5, size: 31 },
    emblem: { x: -13.5, y: 5 },
    grade: { x: 13.5, y: -20 },
    bar: { left: -11.5, top: 12, length: 23 },
  },
} satisfies Record<CounterDomain, unknown>;

function bodyOf({ domain }: Counter, offset = 0, scale = 1): Path2D {
  const body = new Path2D();
  body.addPath(new Path2D(FORMS[domain].body), { a: scale, d: scale, e: offset, f: -offset });
  return body;
}

const looks = new WeakMap<Counter, string>();

/** Returns a key that is the same for counters that look alike. Each frame asks for hundreds. */
function lookOf(counter: Counter): string {
  let look = looks.get(counter);
  if (look === undefined) {
    const { id, tile, motion, opacity, aloft, plight, ...drawn } = counter;
    look = JSON.stringify(drawn);
    looks.set(counter, look);
  }
  return look;
}

/**
 * Returns the sprite of a counter that is `size` pixels wide, on top of a stack of `stack` units.
 * A tab shows each of the first `others` in it. The viewer's `own` counters have a white rim.
 */
export function counterSprite(
  frame: FrameContext,
  counter: Counter,
  stack: number,
  size: number,
  own: boolean,
  others: readonly Counter[],
): Sprite {
  const { supply } = counter;
  const reach = size * 0.86;
  // A ship's hold or a Depot's roof takes the middle of the top edge, and a diamond a tab's place.
  const topped = Boolean(counter.hold || counter.emplaced);
  const room = topped || counter.objective ? 1 : 2;
  const tabs = size < SMALL ? [] : others.slice(0, room);
  const beneath = tabs.map(({ icon, objective }) => `${icon} ${objective}`);
  return frame.sizedSprite(`counter ${stack} ${own} ${beneath} ${lookOf(counter)}`, size, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(ctx) {
      ctx.scale(size / SIDE, size / SIDE);
      if (counter.routed) ctx.rotate(-0.14);
      if (counter.age > 0) drawGhost(ctx, counter);
      else drawBody(ctx, counter, stack, size, frame.ratio, own);
      const detailed = size >= DETAILED;
      drawFace(ctx, counter, size, own);
      drawOtherTypes(ctx, tabs, topped);
      if (counter.objective)
        drawObjectiveDiamond(ctx, counter.objective, tabs[0] && !topped ? -17 : 0);
      if (counter.hold) drawHold(ctx, counter.hold, counter.selected);
      if (detailed) drawBadges(ctx, counter);
      if (stack > 1 && size >= COUNTED)
        drawStackCount(ctx, stack, Math.max(1, DETAILED / size) ** 0.8);
      if (detailed && counter.formation) drawFormationTag(ctx, counter.formation);
      if (supply === "isolated" || (supply === "extended" && detailed && counter.selected))
        drawSupplySign(
          ctx,
          supply,
          { x: size < SMALL ? -19 : -21, y: 17 },
          1.1 * Math.max(1, SUPPLY_SIGN_SIZE / size),
        );
      if (counter.emplaced) drawRoof(ctx);
      if (counter.idle) drawIdle(ctx);
    },
  }));
}

/**
 * Returns the aircraft shape, pointing north, that replaces a counter in flight. With `shadow`,
 * returns its shadow.
 */
export function flyerSprite(
  frame: FrameContext,
  { owner, icon, domain }: Counter,
  size: number,
  shadow: boolean,
): Sprite {
  const reach = size * 0.6;
  // Airborne troops are shown as a transport aircraft, for which the bomber's shape is used.
  const shape = domain === "air" ? (icon ?? "fighter") : "bomber";
  return frame.sizedSprite(`flyer ${[owner, shape, shadow]}`, size, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(ctx) {
      if (shadow) glyph(ctx, silhouette(shape), { x: 0, y: 0 }, size, PIECE.dark);
      else outlinedGlyph(ctx, silhouette(shape), size, seatColour(owner ?? NEUTRAL), PIECE.light);
    },
  }));
}

/** Returns the small dot that replaces a counter at low zoom. */
export function pipSprite(
  frame: FrameContext,
  { owner, selected, domain, supply }: Counter,
  size: number,
  own: boolean,
): Sprite {
  const reach = size * 0.7 + 5;
  const cutOff = supply === "isolated" && size >= SIGNED_PIP;
  return frame.sprite(`pip ${[owner, selected, domain, size, own, cutOff]}`, () => ({
    box: { left: -reach, top: -reach, right: reach, bottom: reach },
    draw(ctx) {
      const half = size / 2;
      const body = {
        land: roundedRect(-half, -half, size, size, 1),
        sea: polygon(
          -1.3 * half,
          -0.8 * half,
          1.3 * half,
          -0.8 * half,
          0.7 * half,
          half,
          -0.7 * half,
          half,
        ),
        air: circle(0, 0, half),
      }[domain];
      if (selected) stroke(ctx, body, PIECE.gold, 5);
      fillOutlined(ctx, body, seatColour(owner ?? NEUTRAL), own ? "#ffffff" : PIECE.dark, 0.9);
      const emblem = size >= 7 && owner !== null && { path: seatEmblem(owner), size: 24 };
      if (emblem) glyph(ctx, emblem, { x: 0, y: 0 }, size * 0.6, seatInk(owner));
      if (cutOff) drawSupplySign(ctx, "isolated", { x: -half, y: half }, 0.4);
    },
  }));
}

function drawBody(
  ctx: Context2D,
  counter: Counter,
  stack: number,
  size: number,
  ratio: number,
  own: boolean,
): void {
  const scale = (size / SIDE) * ratio;
  const colour = seatColour(counter.owner ?? NEUTRAL);
  const body = bodyOf(counter);
  for (let under = Math.min(2, stack - 1); under > 0; under--) {
    fillOutlined(
      ctx,
      bodyOf(counter, under * (size < SMALL ? 4.5 : 3)),
      mixed(colour, PIECE.light, 0.2 * under),
      PIECE.dark,
      1.1,
    );
  }
  withSavedState(ctx, () => {
    ctx.shadowColor = "rgba(20,12,4,0.55)";
    ctx.shadowBlur = 4 * scale;
    ctx.shadowOffsetX = scale;
    ctx.shadowOffsetY = 3 * scale;
    fill(ctx, body, PIECE.dark);
  });
  if (counter.selected) {
    stroke(ctx, body, PIECE.dark, 9.5);
    stroke(ctx, body, PIECE.gold, 7.5);
  }
  if (counter.detachment) {
    fillOutlined(ctx, roundedRect(-9, -25, 18, 8, 2.5), PIECE.light, PIECE.dark, 1.1);
    for (const x of [-4.5, 0, 4.5]) fill(ctx, circle(x, -22.8, 1.3), PIECE.dark);
  }
  const sheen = ctx.createLinearGradient(0, -20, 0, 20);
  sheen.addColorStop(0, mixed(colour, "#ffffff", 0.13));
  sheen.addColorStop(1, mixed(colour, "#000000", 0.16));
  const rimmed = own && !counter.selected;
  stroke(ctx, body, PIECE.dark, rimmed ? 4.4 : 3.2);
  fill(ctx, body, sheen);
  if (rimmed) stroke(ctx, body, "#ffffff", 2.2);
}

function drawGhost(ctx: Context2D, counter: Counter): void {
  const colour = seatColour(counter.owner ?? NEUTRAL);
  fill(ctx, bodyOf(counter), withOpacity(mixed(colour, PIECE.light, 0.68), 0.72));
  ctx.lineCap = "butt";
  stroke(ctx, bodyOf(counter), mixed(colour, PIECE.dark, 0.25), 2.2, [5.4, 4]);
  ctx.lineCap = "round";
}

function drawFace(ctx: Context2D, counter: Counter, size: number, own: boolean): void {
  const [detailed, small] = [size >= DETAILED, size < SMALL];
  const growth = small ? SMALL_GROWTH : { picture: 1, bar: 1 };
  const seat = counter.owner ?? NEUTRAL;
  const ink = counter.age > 0 ? mixed(seatColour(seat), PIECE.dark, 0.35) : seatInk(seat);
  const { picture, emblem } = FORMS[counter.domain];
  const at = { x: picture.x, y: picture.y + (counter.strength === null ? 3.6 : 0) };
  if (counter.submerged) drawSubmerged(ctx, counter);
  else
    glyph(
      ctx,
      silhouette(counter.icon ?? `unknown_${counter.domain}`),
      at,
      picture.size * growth.picture,
      ink,
    );
  // The white rim already tells the viewer's own counters from the rest.
  if (counter.owner !== null && !(small && own)) {
    glyph(ctx, { path: seatEmblem(seat), size: 24 }, emblem, detailed ? 7 : 9, ink);
  }
  if (counter.strength !== null) drawBars(ctx, counter, counter.strength, growth.bar);
  for (let chevron = 0; detailed && chevron < counter.grade; chevron++) {
    const { x, y } = FORMS[counter.domain].grade;
    const mark = new Path2D(`M${x} ${y - 1 + chevron * 3.9}l3.5 2.8v2.2l-3.5-2.7l-3.5 2.7v-2.2z`);
    fillOutlined(ctx, mark, PIECE.gold, PIECE.dark, 0.7);
  }
}

/** Draws water over the counter, with the submarine dimmed beneath it. */
function drawSubmerged(ctx: Context2D, counter: Counter): void {
  const surface = `M-30-11${"q3.75-3.5 7.5 0t7.5 0".repeat(4)}`;
  const { picture } = FORMS.sea;
  withSavedState(ctx, () => {
    ctx.clip(bodyOf(counter));
    fill(ctx, new Path2D(`${surface}V20H-30z`), withOpacity(PIECE.deep, 0.92));
    stroke(ctx, new Path2D(surface), PIECE.foam, 1.5);
  });
  const dim = mixed(PIECE.deep, PIECE.sky, 0.7);
  glyph(ctx, silhouette(counter.icon ?? ""), { x: 0, y: -2 }, picture.size * 0.86, dim);
}

function drawBars(
  ctx: Context2D,
  { domain, exact, disorder, age }: Counter,
  strength: number,
  growth: number,
): void {
  const { left, top, length } = FORMS[domain].bar;
  const depth = disorder ? BAR_DEPTH - 1.4 : BAR_DEPTH;
  const colour = strengthColour(strength);
  withSavedState(ctx, () => {
    if (age > 0) ctx.globalAlpha = 0.55;
    ctx.transform(1, 0, 0, growth, 0, (top + 1) * (1 - growth));
    fillOutlined(
      ctx,
      roundedRect(left, top, length, disorder ? 7 : depth, 1),
      "#4a4038",
      PIECE.dark,
      0.9,
    );
    const shown = exact ? strength / 100 : Math.max(1, Math.ceil((strength - 1) / 33)) / 3;
    fill(ctx, roundedRect(left, top, Math.max(1, length * shown), depth, 0.8), colour);
    for (const third of exact ? [] : [1, 2]) {
      fill(ctx, roundedRect(left + (length * third) / 3 - 0.9, top, 1.8, depth), PIECE.dark);
    }
    if (!disorder) return;
    const gauge = roundedRect(
      left,
      top + depth + 0.7,
      Math.max(2, (length * Math.min(100, disorder)) / 100),
      2.7,
    );
    fill(ctx, gauge, PIECE.amber);
    ctx.clip(gauge);
    for (let x = left + 2; x < left + length; x += 3.6) {
      stroke(ctx, line(x + 2, top + depth, x - 1, top + 8), PIECE.dark, 0.8);
    }
  });
}
