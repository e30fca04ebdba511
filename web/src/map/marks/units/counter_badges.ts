/** The badges around the edge of a counter. Coordinates are in the counter's design units. */

import {
  type Context2D,
  circle,
  drawText,
  fill,
  fillOutlined,
  glyph,
  line,
  polygon,
  roundedRect,
  stroke,
  withSavedState,
} from "../../drawing/canvas.ts";
import {
  FONTS,
  formationColour,
  mixed,
  PIECE,
  SUPPLY,
  withOpacity,
} from "../../drawing/palette.ts";
import { silhouette } from "../../icons/unit_and_trait_silhouettes.ts";
import type { Counter } from "../../scene_types.ts";

/** The icon of each Stance, centred on its badge. The default Stance has no badge. */
const STANCES = {
  assault: "M-3.6-3.6L.4 0l-4 3.6zM.4-3.6L4.6 0L.4 3.6z",
  hold: "M-3.3-3.4h6.6v3q0 3-3.3 4.6q-3.3-1.6-3.3-4.6z",
  screen: "M-4.6 0q4.6-6 9.2 0q-4.6 6-9.2 0zM-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0z",
  march: "M-3-4h3.6v4.2l3.6 1.4v2H-3z",
};

const WHITE_FLAG = "M-3-4h6.8L2-1.7L3.8 .6H-1.8V4.4H-3z";

export function drawBadges(ctx: Context2D, counter: Counter): void {
  const { stance, age } = counter;
  if (counter.dugIn) {
    for (const x of [-19, 19, -9.6, 9.6, 0]) {
      const y = Math.abs(x) > 10 ? 17.6 : 19.6;
      fillOutlined(
        ctx,
        roundedRect(x - 5, y, 10, 5.6, 2.8),
        mixed(PIECE.earth, PIECE.light, 0.3),
        PIECE.dark,
        0.9,
      );
    }
  }
  if (counter.routed) {
    badge(ctx, -19, -21, PIECE.danger, () => fill(ctx, new Path2D(WHITE_FLAG), PIECE.light));
  }
  if (stance !== null && stance !== "advance") {
    badge(ctx, -20, 2, PIECE.light, () => fill(ctx, new Path2D(STANCES[stance]), PIECE.dark));
  }
  if (age > 0) {
    fillOutlined(ctx, roundedRect(8, -26, 18, 12, 6), PIECE.light, PIECE.dark, 0.7);
    drawText(ctx, `\u2212${age}`, { x: 17, y: -16.6 }, `700 11px ${FONTS.figures}`, PIECE.dark);
  }
}

/** Draws the number of units in a stack. `scale` enlarges it on a small counter. */
export function drawStackCount(ctx: Context2D, stack: number, scale: number): void {
  fillOutlined(ctx, circle(21, 4, 7 * scale), PIECE.dark, PIECE.light, 1);
  const font = `700 ${13 * scale}px ${FONTS.figures}`;
  drawText(ctx, String(stack), { x: 21, y: 4 + 3.8 * scale }, font, PIECE.light);
}

/** Draws a tab along the top edge for each other type in a stack. A main objective's is gold. */
export function drawOtherTypes(ctx: Context2D, others: readonly Counter[], left: boolean): void {
  others.forEach(({ icon, objective }, place) => {
    const at = { x: left || place > 0 ? -20 : 2, y: -24 };
    const tab = roundedRect(at.x - 10.5, at.y - 9.5, 21, 19, 4);
    fillOutlined(ctx, tab, objective === "main" ? PIECE.gold : PIECE.light, PIECE.dark, 1.1);
    glyph(ctx, silhouette(icon ?? ""), at, 18, PIECE.dark);
  });
}

/** Draws the roof that marks an emplaced Depot. */
export function drawRoof(ctx: Context2D): void {
  fillOutlined(ctx, polygon(-24, -18.5, 0, -31.5, 24, -18.5), SUPPLY.supplied, PIECE.dark, 1.2);
  stroke(ctx, line(-14, -22, 0, -28.5, 14, -22), PIECE.light, 1.6);
}

/** Draws the diamond of a unit that an objective is about, on the counter's top edge. */
export function drawObjectiveDiamond(
  ctx: Context2D,
  role: NonNullable<Counter["objective"]>,
  x: number,
): void {
  const [reach, colour] = role === "main" ? [8, PIECE.gold] : [6, PIECE.silver];
  const diamond = polygon(x, -23 - reach, x + reach, -23, x, -23 + reach, x - reach, -23);
  fillOutlined(ctx, diamond, colour, PIECE.dark, 1.2);
}

export function drawIdle(ctx: Context2D): void {
  badge(ctx, 20, -21, PIECE.gold, () => {
    for (const x of [-3, 0, 3]) fill(ctx, circle(x, 0, 1.1), PIECE.dark);
  });
}

function badge(ctx: Context2D, x: number, y: number, colour: string, draw: () => void): void {
  withSavedState(ctx, () => {
    ctx.translate(x, y);
    fillOutlined(ctx, circle(0, 0, 5.8), colour, PIECE.dark, 1);
    draw();
  });
}

type Hold = NonNullable<Counter["hold"]>;

/** Draws a tab above a ship that says what it carries, or its berths if it or its cargo is selected. */
export function drawHold(ctx: Context2D, hold: Hold, selected: boolean): void {
  const aboard = hold.berths.filter((berth) => berth !== "empty").length;
  if (selected || hold.berths.includes("selected")) drawBerths(ctx, hold);
  else if (aboard > 0) {
    fillOutlined(ctx, roundedRect(-17, -33, 30, 17, 3), PIECE.light, PIECE.dark, 1.1);
    const picture = silhouette(hold.takes === "air" ? "fighter" : "infantry");
    glyph(ctx, picture, { x: -8, y: -24.5 }, 15, PIECE.dark);
    drawText(ctx, String(aboard), { x: 6, y: -20 }, `700 15px ${FONTS.figures}`, PIECE.dark);
  }
}

/** Draws a row of berths: rectangles for troops, and triangles for aircraft. */
function drawBerths(ctx: Context2D, { takes, berths }: Hold): void {
  const pitch = Math.min(9.5, 38 / berths.length);
  berths.forEach((berth, at) => {
    const x = (at - (berths.length - 1) / 2) * pitch - 5;
    const half = pitch * 0.37;
    const shape =
      takes === "air"
        ? polygon(x, -30.5, x + 1.2 * half, -21, x, -23, x - 1.2 * half, -21)
        : roundedRect(x - half, -28.5, 2 * half, 7.5, 1);
    if (berth === "empty") {
      fill(ctx, shape, withOpacity(PIECE.dark, 0.45));
      stroke(ctx, shape, withOpacity(PIECE.light, 0.6), 0.8);
    } else {
      fillOutlined(ctx, shape, berth === "selected" ? PIECE.gold : PIECE.light, PIECE.dark, 1.1);
    }
  });
}

export function drawFormationTag(
  ctx: Context2D,
  { number, initial }: NonNullable<Counter["formation"]>,
): void {
  const half = 3.5 + 2.2 * initial.length;
  fillOutlined(
    ctx,
    roundedRect(20 - half, 12.5, 2 * half, 11, 2),
    formationColour(number),
    PIECE.dark,
    1.1,
  );
  drawText(ctx, initial, { x: 20, y: 21.6 }, `700 11.5px ${FONTS.figures}`, PIECE.dark);
}
