/**
 * Draws Formations: a flag with the name beside the units, and one shape under all of a selected
 * one.
 */

import { drawText, fill, fillOutlined, roundedRect, stroke } from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import {
  FONTS,
  formationColour,
  mixed,
  PIECE,
  strengthColour,
  withOpacity,
} from "../../drawing/palette.ts";
import { seatColour } from "../../drawing/seat_colours.ts";
import type { Sprite } from "../../drawing/sprite_cache.ts";
import {
  centreOf,
  clamp,
  DIRECTIONS,
  neighbour,
  type Point,
  pointDistance,
  type Size,
} from "../../geometry.ts";
import type { FormationMark, Scene, Tile } from "../../scene_types.ts";
import { smoothShapeOf } from "../hex_area_shapes.ts";
import type { LabelLayout } from "../labels/label_layout.ts";
import { type PlacedSprite, scaledSprite } from "../place_names_and_label_layout.ts";
import { OVERVIEW_ZOOM } from "./counter_stacks.ts";

/** At low zoom, a flag tries positions beside this many members, the most central first. */
const MAX_FLAG_POSITIONS = 8;
/** At low zoom, a flag tries these distances from each of them, in pixels. */
const FAR_GAPS = [0, 12, 24];

/** A Formation's flag, and where on the screen it goes. */
export interface FormationFlag extends PlacedSprite {
  number: number;
}

interface FormationShape {
  /** The members' hexes, the most central first. */
  posts: Tile[];
  /** The members' hexes, and the gaps between them. */
  ground: Tile[];
}

const shapeCache = new WeakMap<FormationMark["tiles"], FormationShape>();

function formationShapeOf(atlas: Size, { tiles }: FormationMark): FormationShape {
  const cached = shapeCache.get(tiles);
  if (cached) return cached;
  const held = [...new Set(tiles)];
  const centres = held.map((tile) => centreOf(atlas, tile));
  const ranked = held.map((tile) => {
    const centre = centreOf(atlas, tile);
    return { tile, far: centres.reduce((sum, other) => sum + pointDistance(centre, other), 0) };
  });
  const around = held.flatMap((tile) =>
    DIRECTIONS.flatMap((way) => neighbour(atlas, tile, way) ?? []),
  );
  const [touched, gaps] = [new Set<Tile>(), new Set<Tile>()];
  for (const tile of around) (touched.has(tile) ? gaps : touched).add(tile);
  const posts = ranked.sort((a, b) => a.far - b.far).map(({ tile }) => tile);
  const body = { posts, ground: [...held, ...gaps] };
  shapeCache.set(tiles, body);
  return body;
}

export function drawFormationAreas(frame: FrameContext, scene: Scene): void {
  for (const formation of scene.formations ?? []) {
    if (!formation.selected) continue;
    const shape = smoothShapeOf(frame, formationShapeOf(frame.atlas, formation).ground);
    fill(frame.ctx, shape, withOpacity(formationColour(formation.number), 0.7));
    stroke(frame.ctx, shape, PIECE.gold, 6);
    stroke(frame.ctx, shape, mixed(seatColour(scene.viewer), frame.palette.ink, 0.25), 1.6);
  }
}

/** Places the Formations' flags. A flag is left out if it would cover a counter or a name. */
export function placeFormations(
  frame: FrameContext,
  scene: Scene,
  layout: LabelLayout,
): FormationFlag[] {
  if (!scene.formations?.length) return [];
  const { zoom } = frame;
  const far = zoom < OVERVIEW_ZOOM;
  return scene.formations.flatMap((formation) => {
    const posts = formationShapeOf(frame.atlas, formation)
      .posts.map((tile) => frame.centre(tile))
      .filter((at) => frame.isOnScreen(at, 0));
    if (posts.length === 0) return [];
    const sprite = flagSprite(frame, formation, far);
    const [across, down] = [sprite.box.right + 0.8 * zoom, sprite.box.bottom + 0.8 * zoom];
    const beside = ({ x, y }: Point, gap: number) => [
      { x, y: y - down - gap },
      { x, y: y + down + gap },
      { x: x - across - gap, y },
      { x: x + across + gap, y },
    ];
    const outward = far ? posts.slice(0, MAX_FLAG_POSITIONS) : posts;
    const places = (far ? FAR_GAPS : [0])
      .flatMap((gap) => outward.flatMap((post) => beside(post, gap)))
      .filter(({ x }) => x > sprite.box.right && x < frame.screen.right - sprite.box.right);
    const at = layout.find(sprite.box, places);
    return at ? [{ sprite, at, number: formation.number }] : [];
  });
}

/**
 * Returns a flag with the Formation's name. If `far`, it also shows the number of units and their
 * strength.
 */
function flagSprite(frame: FrameContext, formation: FormationMark, far: boolean): Sprite {
  const { number, name, selected } = formation;
  const [count, strength] = far ? [`\u00d7${formation.tiles.length}`, formation.strength] : ["", 0];
  const scale = far ? 1 : clamp(0.66 + frame.spriteZoom / 110, 0.8, 1.2);
  return scaledSprite(
    frame,
    `formation ${[number, name, selected, count, strength]}`,
    scale,
    () => {
      const font = `700 13px ${FONTS.figures}`;
      const lead = far ? frame.measure(count, font) + 8 : 0;
      const text = frame.measure(name, font);
      const half = (lead + text + 16) / 2;
      const foot = far ? 12 : 8;
      return {
        box: { left: -half - 4, top: -12, right: half + 5, bottom: foot + 4 },
        draw(ctx) {
          const flag = new Path2D(`M${-half} -8H${half}l-5 8l5 8V${foot}H${-half}z`);
          if (selected) stroke(ctx, flag, PIECE.gold, 7);
          fillOutlined(ctx, flag, formationColour(number), PIECE.dark, 1.1);
          drawText(ctx, name, { x: lead + 5 + text / 2 - half, y: 4.2 }, font, PIECE.dark);
          if (!far) return;
          fill(ctx, roundedRect(-half, -8, lead, 16), PIECE.dark);
          drawText(ctx, count, { x: lead / 2 - half, y: 4 }, font, PIECE.light);
          fill(ctx, roundedRect(-half, 8, 2 * half, 4), PIECE.dark);
          fill(
            ctx,
            roundedRect(-half, 9, (2 * half * strength) / 100, 3),
            strengthColour(strength),
          );
        },
      };
    },
  );
}
