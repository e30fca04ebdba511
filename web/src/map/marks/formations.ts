/** Formations: a name beside their units, and from far off one shape with a standard. */

import {
  type Box,
  centreOf,
  clamp,
  DIRECTIONS,
  type Extent,
  gap,
  neighbour,
  type Point,
} from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { FONTS, formationColour, mixed, PIECE, strengthColour, thinned } from "../palette.ts";
import { card, fill, keyed, letter, stroke } from "../pen.ts";
import type { FormationMark, Scene, Tile } from "../scene.ts";
import { seatColour } from "../seats.ts";
import type { Sprite } from "../sprites.ts";
import { type Lettering, type Placed, scaledSprite } from "./lettering.ts";
import { COUNTER_ZOOM } from "./stacks.ts";
import { sweepOf } from "./zones.ts";

/** A name looks for room beside this many members, the most central first. */
const MOST_POSTS = 8;

/** A Formation's flag, and where on the screen it goes. */
export interface Standard extends Placed {
  number: number;
}

interface Body {
  /** Its hexes, from its heart outward. */
  posts: Tile[];
  /** The members' hexes, and the gaps between them. */
  ground: Tile[];
}

const known = new WeakMap<FormationMark["tiles"], Body>();

function bodyOf(atlas: Extent, { tiles }: FormationMark): Body {
  const cached = known.get(tiles);
  if (cached) return cached;
  const held = [...new Set(tiles)];
  const centres = held.map((tile) => centreOf(atlas, tile));
  const ranked = held.map((tile) => {
    const centre = centreOf(atlas, tile);
    return { tile, far: centres.reduce((sum, other) => sum + gap(centre, other), 0) };
  });
  const around = held.flatMap((tile) =>
    DIRECTIONS.flatMap((way) => neighbour(atlas, tile, way) ?? []),
  );
  const [touched, gaps] = [new Set<Tile>(), new Set<Tile>()];
  for (const tile of around) (touched.has(tile) ? gaps : touched).add(tile);
  const posts = ranked.sort((a, b) => a.far - b.far).map(({ tile }) => tile);
  const body = { posts, ground: [...held, ...gaps] };
  known.set(tiles, body);
  return body;
}

export function drawFormationAreas(lens: Lens, scene: Scene): void {
  if (lens.zoom >= COUNTER_ZOOM) return;
  for (const formation of scene.formations ?? []) {
    const shape = sweepOf(lens, bodyOf(lens.atlas, formation).ground);
    fill(lens.pen, shape, thinned(formationColour(formation.number), 0.7));
    if (formation.selected) stroke(lens.pen, shape, PIECE.gold, 6);
    stroke(lens.pen, shape, mixed(seatColour(scene.viewer), lens.palette.ink, 0.25), 1.6);
  }
}

/** Finds room for the names. Close to, one that has no room clear of the counters is left out. */
export function placeFormations(lens: Lens, scene: Scene, lettering: Lettering): Standard[] {
  if (!scene.formations?.length) return [];
  const { zoom } = lens;
  const far = zoom < COUNTER_ZOOM;
  const half = 0.55 * zoom;
  const counter: Box = { left: -half, top: -half, right: half, bottom: half };
  for (const tile of far ? [] : new Set(scene.counters.map((each) => each.tile))) {
    const at = lens.centre(tile);
    if (lens.sees(at, 100)) lettering.reserve(counter, at);
  }
  return scene.formations.flatMap((formation) => {
    const posts = bodyOf(lens.atlas, formation)
      .posts.map((tile) => lens.centre(tile))
      .filter((at) => lens.sees(at, 0));
    if (posts.length === 0) return [];
    const sprite = standardSprite(lens, formation, far);
    const [across, down] = [sprite.box.right + 0.8 * zoom, sprite.box.bottom + 0.8 * zoom];
    const beside = ({ x, y }: Point) => [
      { x, y: y - down },
      { x, y: y + down },
      { x: x - across, y },
      { x: x + across, y },
    ];
    const outward = far ? posts.slice(0, MOST_POSTS) : posts;
    const at = lettering.find(sprite.box, outward.flatMap(beside)) ?? (far ? posts[0] : undefined);
    return at ? [{ sprite, at, number: formation.number }] : [];
  });
}

/** A swallow-tailed flag with its name. From `far` off it also has its numbers and its strength. */
function standardSprite(lens: Lens, formation: FormationMark, far: boolean): Sprite {
  const { number, name, selected } = formation;
  const [count, strength] = far ? [`\u00d7${formation.tiles.length}`, formation.strength] : ["", 0];
  const scale = far ? 1 : clamp(0.66 + lens.pieceZoom / 110, 0.8, 1.2);
  return scaledSprite(lens, `formation ${[number, name, selected, count, strength]}`, scale, () => {
    const font = `700 13px ${FONTS.figures}`;
    const lead = far ? lens.measure(count, font) + 8 : 0;
    const text = lens.measure(name, font);
    const half = (lead + text + 16) / 2;
    const foot = far ? 12 : 8;
    return {
      box: { left: -half - 4, top: -12, right: half + 5, bottom: foot + 4 },
      draw(pen) {
        const flag = new Path2D(`M${-half} -8H${half}l-5 8l5 8V${foot}H${-half}z`);
        if (selected) stroke(pen, flag, PIECE.gold, 7);
        keyed(pen, flag, formationColour(number), PIECE.dark, 1.1);
        letter(pen, name, { x: lead + 5 + text / 2 - half, y: 4.2 }, font, PIECE.dark);
        if (!far) return;
        fill(pen, card(-half, -8, lead, 16), PIECE.dark);
        letter(pen, count, { x: lead / 2 - half, y: 4 }, font, PIECE.light);
        fill(pen, card(-half, 8, 2 * half, 4), PIECE.dark);
        fill(pen, card(-half, 9, (2 * half * strength) / 100, 3), strengthColour(strength));
      },
    };
  });
}
