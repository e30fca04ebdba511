/** The Theatres overlay: each Theatre's area, its name, and the flag at its rally point. */

import {
  drawText,
  fill,
  fillOutlined,
  line,
  oval,
  polygon,
  star,
  stroke,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS, mixed, PIECE, theatreColour, withOpacity } from "../../drawing/palette.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import { boxAround, centreOf, clamp, middleOf, type Point, pointDistance } from "../../geometry.ts";
import type { Overlay, Scene } from "../../scene_types.ts";
import { onScreen, zoneOf } from "../hex_area_shapes.ts";
import type { LabelLayout } from "../labels/label_layout.ts";
import { type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";

type TheatresOverlay = Extract<Overlay, { kind: "theatres" }>;
type TheatreMark = TheatresOverlay["theatres"][number];

interface TheatreArea {
  theatre: TheatreMark;
  zone: Path2D;
  /** Where its name may go, in map units, the most central first. */
  places: Point[];
}

const MAX_LABEL_POSITIONS = 40;

const areaCache = new WeakMap<TheatresOverlay, TheatreArea[]>();

/**
 * Returns the areas, with the chosen Theatre last. Theatre 0 covers everywhere else, so it has no
 * area to draw.
 */
function areasOf({ atlas }: Scene, overlay: TheatresOverlay): TheatreArea[] {
  const areas =
    areaCache.get(overlay) ??
    overlay.theatres
      .filter(({ number, tiles }) => number !== 0 && tiles.length > 0)
      .sort((a, b) => Number(a.chosen) - Number(b.chosen))
      .map((theatre) => {
        const centres = theatre.tiles.map((tile) => centreOf(atlas, tile));
        const middle = middleOf(boxAround(centres));
        const places = centres.sort((a, b) => pointDistance(a, middle) - pointDistance(b, middle));
        return {
          theatre,
          zone: zoneOf(atlas, theatre.tiles),
          places: places.slice(0, MAX_LABEL_POSITIONS),
        };
      });
  areaCache.set(overlay, areas);
  return areas;
}

export function drawTheatreAreas(
  frame: FrameContext,
  scene: Scene,
  overlay: TheatresOverlay,
): void {
  const { ctx } = frame;
  const width = clamp(frame.zoom * 0.09, 1.6, 3);
  for (const { theatre, zone } of areasOf(scene, overlay)) {
    const [path, colour] = [onScreen(frame, zone), theatreColour(theatre.number)];
    fill(ctx, path, withOpacity(colour, theatre.chosen ? 0.21 : 0.15));
    if (theatre.chosen) {
      stroke(ctx, path, PIECE.dark, width * 1.4 + 6);
      stroke(ctx, path, PIECE.gold, width * 1.4 + 4);
    } else {
      stroke(ctx, path, withOpacity(PIECE.light, 0.8), width + 2.2);
    }
    stroke(ctx, path, colour, theatre.chosen ? width * 1.4 : width);
  }
}

/**
 * Places the flags and the names. A name that finds no free space is left out.
 */
export function placeTheatres(
  frame: FrameContext,
  scene: Scene,
  overlay: TheatresOverlay,
  layout: LabelLayout,
): PlacedSprite[] {
  const scale = clamp(0.6 + frame.spriteZoom / 60, 0.75, 1.35);
  const names: PlacedSprite[] = [];
  const flags: PlacedSprite[] = [];
  const posts = new Set([...scene.cities, ...scene.counters].map(({ tile }) => tile));
  const flying = new Map<number, number>();
  for (const theatre of overlay.theatres) {
    if (theatre.rally === null) continue;
    const { x, y } = frame.centre(theatre.rally);
    // A flag steps aside for a city or a counter, and flags that share a hex fly one above another.
    const aside = posts.has(theatre.rally) ? 0.55 * frame.zoom : 0;
    const below = flying.get(theatre.rally) ?? 0;
    flying.set(theatre.rally, below + 1);
    const at = { x: x - aside, y: y - aside / 2 - below * 19 * scale };
    const sprite = flagSprite(frame, theatre, scale, below === 0);
    layout.reserve(sprite.box, at);
    flags.unshift({ sprite, at });
  }
  for (const { theatre, places } of areasOf(scene, overlay)) {
    const sprite = ribbonSprite(frame, theatre, scale);
    const points = places.map((place) => frame.project(place));
    const at = layout.findOverCounters(sprite.box, points);
    if (at) names.push({ sprite, at });
  }
  return [...names, ...flags];
}

function flagSprite(
  frame: FrameContext,
  theatre: TheatreMark,
  scale: number,
  planted: boolean,
): Sprite {
  const { number, chosen } = theatre;
  return scaledSprite(frame, `rally ${[number, chosen, planted]}`, scale, () => ({
    box: { left: -8, top: -41, right: 32, bottom: 5 },
    draw(ctx) {
      if (planted) fillOutlined(ctx, oval(0, 0, 5.5, 2.4), theatreColour(number), PIECE.light, 1);
      const pole = line(0, planted ? 0 : -16, 0, -37);
      const cloth = polygon(1, -36, 26, -36, 20, -28, 26, -20, 1, -20);
      stroke(ctx, pole, PIECE.light, 4.2);
      stroke(ctx, cloth, PIECE.dark, chosen ? 6.4 : 3.6);
      fillOutlined(
        ctx,
        cloth,
        theatreColour(number),
        chosen ? PIECE.gold : PIECE.light,
        chosen ? 2.2 : 1,
      );
      stroke(ctx, pole, PIECE.dark, 2.2);
      const font = `700 15px ${FONTS.figures}`;
      if (number === 0) fill(ctx, star(11, -27.6, 6, 2.5, 5), PIECE.light);
      else drawText(ctx, String(number), { x: 11, y: -23.6 }, font, PIECE.light);
    },
  }));
}

function ribbonSprite(
  frame: FrameContext,
  { number, name, chosen }: TheatreMark,
  scale: number,
): Sprite {
  return scaledSprite(frame, `theatre ${[number, name, chosen]}`, scale, () => {
    const font = `17px ${FONTS.capitals}`;
    const text = frame.measure(name, font);
    const lead = 7 + 8 * String(number).length;
    const half = (lead + text) / 2 + 15;
    return {
      box: { left: -half - 5, top: -16, right: half + 5, bottom: 16 },
      draw(ctx) {
        const colour = mixed(theatreColour(number), PIECE.dark, 0.15);
        const ribbon = new Path2D(`M${-half} -11H${half}l-7 11l7 11H${-half}l7-11z`);
        stroke(ctx, ribbon, PIECE.dark, chosen ? 7 : 3.6);
        fillOutlined(ctx, ribbon, colour, chosen ? PIECE.gold : PIECE.light, chosen ? 2.5 : 1);
        const figure = { x: (-text - 7) / 2, y: 4.8 };
        drawText(ctx, String(number), figure, `700 16px ${FONTS.figures}`, PIECE.light);
        const bold = { colour: PIECE.light, width: 0.3 };
        drawText(ctx, name, { x: lead / 2, y: 5 }, font, PIECE.light, bold);
      },
    };
  });
}
