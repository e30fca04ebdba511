/** Orders, drawn as arrows with a tick at the end of each turn's march. */

import {
  abreast,
  bearing,
  between,
  boxAround,
  clamp,
  gap,
  grown,
  hexagon,
  overlap,
  type Point,
  ramp,
} from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { relaxed } from "../outlines.ts";
import { FONTS, mixed, PIECE, SUPPLY, thinned } from "../palette.ts";
import {
  apart,
  circle,
  curve,
  fill,
  flat,
  keyed,
  keyedGlyph,
  letter,
  line,
  polygon,
  stroke,
} from "../pen.ts";
import type { Arrow, Emphasis, Scene, Tile } from "../scene.ts";
import { seatColour } from "../seats.ts";
import { silhouette } from "../silhouettes.ts";
import { drawSupplySign, type SupplyState } from "./supply.ts";

export const LAYERS: readonly Emphasis[] = ["standing", "selected", "proposed"];
/** Further off than this, stops are ticks and have no numbers. */
const NUMBER_ZOOM = 13;
const MOST_NUMBERED = 3;

export interface Crayon {
  colour: string;
  edge: string;
  width: number;
  dashed: boolean;
}

export function crayonFor(lens: Lens, style: Emphasis, viewer: number): Crayon {
  const width = clamp(lens.zoom * 0.17, 2, 9);
  const [colour, near] = [seatColour(viewer), ramp(lens.zoom, 18, 36)];
  switch (style) {
    case "standing":
      return {
        colour: thinned(colour, 0.4 + 0.45 * near),
        edge: thinned(PIECE.light, 0.2 + 0.35 * near),
        width: width / 2,
        dashed: false,
      };
    case "selected":
      return { colour: mixed(colour, PIECE.light, 0.08), edge: PIECE.light, width, dashed: false };
    case "proposed":
      return { colour: PIECE.gold, edge: PIECE.dark, width: width * 0.8, dashed: true };
  }
}

/** The arrows that are on screen, quietest first, each with its course in screen points. */
function coursesOf(lens: Lens, scene: Scene): { arrow: Arrow; points: Point[]; crayon: Crayon }[] {
  return LAYERS.flatMap((style) => {
    const crayon = crayonFor(lens, style, scene.viewer);
    return scene.arrows.flatMap((arrow) => {
      if (arrow.style !== style || arrow.path.length < 2) return [];
      const centres = arrow.path.map((tile) => lens.centre(tile));
      if (!overlap(grown(boxAround(centres), lens.zoom), lens.screen)) return [];
      return [{ arrow, points: relaxed(centres, false), crayon }];
    });
  });
}

/** Numbers on a crowd of arrows would be a heap, so a crowd has ticks. */
const isNumbered = (lens: Lens, scene: Scene, { style }: Arrow) =>
  style !== "standing" &&
  lens.zoom >= NUMBER_ZOOM &&
  scene.arrows.filter((each) => each.style === style).length <= MOST_NUMBERED;

const isBroad = ({ count, path }: Arrow) => count > 2 && path.length > 3 && path[0] !== path.at(-1);

export function drawArrows(lens: Lens, scene: Scene): void {
  for (const { arrow, points, crayon } of coursesOf(lens, scene)) {
    if (isBroad(arrow)) {
      drawAxis(lens, points, arrow, crayon, seatColour(scene.viewer));
      continue;
    }
    drawShaft(lens, points, crayon, arrow.strike === null);
    if (arrow.style === "proposed") drawStrain(lens, scene, arrow, points, crayon);
    if (!isNumbered(lens, scene, arrow)) drawTicks(lens, arrow.stops, points, crayon);
  }
}

/** An axis of advance: one broad, hollow arrow for a body of troops, which swells from its tail. */
function drawAxis(
  lens: Lens,
  course: readonly Point[],
  arrow: Arrow,
  crayon: Crayon,
  colour: string,
): void {
  const { pen } = lens;
  const points = relaxed(relaxed(relaxed(course, false), false), false);
  const half = Math.max(3.5, lens.zoom * Math.min(0.5, 0.24 + 0.02 * arrow.count));
  const tip = points.at(-1) as Point;
  const body = points.filter((point, at) => at === 0 || gap(point, tip) > 3.4 * half);
  const last = body.at(-1) as Point;
  const spine = [...body, between(tip, last, (2.6 * half) / gap(tip, last))];
  const flank = (side: number) => abreast(spine, (share) => side * half * (0.3 + 0.7 * share));
  const barb = (side: number) => abreast(spine, () => side * 2.1 * half).at(-1) as Point;
  const shape = polygon(...flat([...flank(1), barb(1), tip, barb(-1), ...flank(-1).reverse()]));
  const tail = points[0] as Point;
  const quiet = arrow.style === "standing";
  const fading = (ink: string, opacity: number) => {
    const wash = pen.createLinearGradient(tail.x, tail.y, tip.x, tip.y);
    wash.addColorStop(0, thinned(ink, 0.25 * opacity));
    wash.addColorStop(0.6, thinned(ink, opacity));
    return wash;
  };
  fill(pen, shape, fading(crayon.dashed ? PIECE.gold : colour, quiet ? 0.45 : 0.85));
  stroke(
    pen,
    shape,
    fading(crayon.dashed ? PIECE.dark : PIECE.light, quiet ? 0.7 : 1),
    quiet ? 1 : 1.6,
  );
}

/** Draws the arrow again in another colour, within the hexes that are short of supply. */
function drawStrain(lens: Lens, scene: Scene, arrow: Arrow, points: Point[], crayon: Crayon): void {
  for (const state of ["extended", "isolated"] as const) {
    const tiles = arrow.path.filter((tile) => scene.strain?.[tile] === state);
    if (tiles.length === 0) continue;
    const hexes = new Path2D();
    for (const tile of tiles)
      hexes.addPath(polygon(...flat(hexagon(lens.centre(tile), lens.zoom))));
    const edge = state === "isolated" ? PIECE.light : crayon.edge;
    apart(lens.pen, () => {
      lens.pen.clip(hexes);
      drawShaft(lens, points, { ...crayon, colour: SUPPLY[state], edge }, arrow.strike === null);
    });
  }
}

/** The steps of `path` that enter another supply state: each one's index, and that state. */
export function supplyChanges(
  path: readonly Tile[],
  strain: Scene["strain"],
): { step: number; state: SupplyState }[] {
  const states = path.map((tile) => strain?.[tile] ?? "supplied");
  return states.flatMap((state, step) =>
    step > 0 && state !== states[step - 1] ? [{ step, state }] : [],
  );
}

/** A sign wherever a proposed march enters another supply state. */
export function drawSupplyChanges(lens: Lens, scene: Scene): void {
  if (!scene.strain) return;
  const arrows = scene.arrows.filter((arrow) => arrow.style === "proposed");
  const scale = clamp(lens.zoom / 30, 0.75, 1.3);
  const signed = new Set<Tile | undefined>();
  for (const { arrow, points } of coursesOf(lens, { ...scene, arrows })) {
    for (const { step, state } of supplyChanges(arrow.path, scene.strain)) {
      if (signed.has(arrow.path[step])) continue;
      signed.add(arrow.path[step]);
      const at = between(points[step - 1] as Point, points[step] as Point);
      drawSupplySign(lens.pen, state, at, scale);
    }
  }
}

/** The number of each turn's stop. These go over everything, since marches often end in cities. */
export function drawTurnNumbers(lens: Lens, scene: Scene): void {
  const { pen } = lens;
  const radius = clamp(lens.zoom * 0.24, 7, 11);
  const font = `700 ${Math.round(radius * 1.5)}px ${FONTS.figures}`;
  const arrows = scene.arrows.filter((arrow) => isNumbered(lens, scene, arrow));
  for (const { arrow, points, crayon } of coursesOf(lens, { ...scene, arrows })) {
    arrow.stops.forEach((stop, turn) => {
      const [before, at] = [points[stop - 1], points[stop]];
      if (!at || !before || !lens.sees(at, lens.zoom)) return;
      // The last number stands just beyond the arrow's head.
      const last = stop === points.length - 1 && arrow.strike === null;
      const { x, y } = last
        ? between(at, before, -(radius + crayon.width / 2) / gap(at, before))
        : at;
      const rim = crayon.dashed ? PIECE.dark : crayon.colour;
      keyed(pen, circle(x, y, radius - 1), PIECE.light, rim, 1.8);
      letter(pen, String(turn + 1), { x, y: y + radius * 0.42 }, font, PIECE.dark);
    });
  }
}

/** Attacks go over the counters, since they run from one to another. */
export function drawStrikes(lens: Lens, scene: Scene): void {
  for (const { path, strike, flight, style } of scene.arrows) {
    const last = path.at(-1);
    if (strike === null || flight !== null || last === undefined) continue;
    const [from, to] = [lens.centre(last), lens.centre(strike)];
    if (!overlap(grown(boxAround([from, to]), lens.zoom), lens.screen)) continue;
    const length = gap(from, to);
    if (length === 0) continue;
    const ranged = length > 2 * lens.zoom;
    const width =
      clamp(lens.zoom * 0.19, 2.5, 10) * (style === "standing" ? 0.65 : 1) * (ranged ? 0.7 : 1);
    const crayon = { colour: PIECE.danger, edge: PIECE.light, width, dashed: ranged };
    const start = between(from, to, path.length > 1 ? 0 : (0.48 * lens.zoom) / length);
    const end = between(to, from, (0.54 * lens.zoom) / length);
    const points = ranged
      ? [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => lobbed(start, end, share))
      : [start, end];
    drawShaft(lens, points, crayon, true);
  }
}

/** A flight is an arc with an aircraft at its crown. It is red if it strikes. */
export function drawFlights(lens: Lens, scene: Scene, ...styles: Emphasis[]): void {
  const { pen, zoom, palette } = lens;
  for (const { path, flight, strike, style } of scene.arrows) {
    const last = path.at(-1);
    if (flight === null || last === undefined || last === flight || !styles.includes(style))
      continue;
    const [from, to] = [lens.centre(last), lens.centre(flight)];
    const length = gap(from, to);
    if (!overlap(grown(boxAround([from, to]), length / 4), lens.screen)) continue;
    const bow = (Math.sign(to.x - from.x) || 1) * 0.6;
    const along = (share: number) => {
      const { x, y } = between(from, to, share);
      const rise = bow * share * (1 - share);
      return { x: x + (to.y - from.y) * rise, y: y - (to.x - from.x) * rise };
    };
    const clear = (0.5 * zoom) / length;
    const points = Array.from({ length: 7 }, (_, at) => along(clear + (at / 6) * (1 - 2 * clear)));
    const quiet = style === "standing";
    const peaceful = style === "proposed" ? PIECE.gold : palette.sky;
    const colour = strike === null ? peaceful : palette.fire;
    const edge = colour === PIECE.gold ? PIECE.dark : palette.halo;
    const width = clamp(zoom * (quiet ? 0.05 : 0.1), 1.3, 5);
    apart(pen, () => {
      pen.globalAlpha = quiet ? 0.7 : 1;
      drawShaft(lens, points, { colour, edge, width, dashed: true }, true);
      const [crown, size] = [along(0.5), clamp(zoom * (quiet ? 0.5 : 0.8), 11, 32)];
      pen.translate(crown.x, crown.y);
      pen.rotate(bearing(from, to));
      keyedGlyph(pen, silhouette(strike === null ? "fighter" : "bomber"), size, colour, edge);
    });
  }
}

/** The point `share` of the way along a shell's arc. */
export function lobbed(from: Point, to: Point, share: number): Point {
  const { x, y } = between(from, to, share);
  return { x, y: y - gap(from, to) * share * (1 - share) * 0.9 };
}

export function drawShaft(
  { pen }: Lens,
  points: readonly Point[],
  crayon: Crayon,
  headed: boolean,
): void {
  const { colour, edge, width, dashed } = crayon;
  const [before, tip] = points.slice(-2) as [Point, Point];
  const run = gap(before, tip);
  const length = Math.min(width * 2.1 + 4, run * 0.9);
  const neck = headed && run > 0 ? between(tip, before, (0.7 * length) / run) : tip;
  const shaft = curve([...points.slice(0, -1), neck], false);
  const dashes = dashed ? [width * 1.4, width * 1.7] : undefined;
  const rim = clamp(width * 0.22, 0.8, 1.6);
  const head = (draw: (shape: Path2D) => void) =>
    apart(pen, () => {
      const wing = width * 1.25 + 2;
      pen.translate(tip.x, tip.y);
      pen.rotate(Math.atan2(tip.y - before.y, tip.x - before.x));
      draw(polygon(width * 0.4, 0, -length, wing, -length * 0.72, 0, -length, -wing));
    });
  stroke(pen, shaft, edge, width + 2 * rim, dashes);
  if (headed) head((shape) => stroke(pen, shape, edge, 2 * rim));
  stroke(pen, shaft, colour, width, dashes);
  if (headed) head((shape) => fill(pen, shape, colour));
}

function drawTicks(
  { pen }: Lens,
  stops: readonly number[],
  points: readonly Point[],
  crayon: Crayon,
): void {
  for (const stop of stops) {
    const [before, at, after] = [points[stop - 1], points[stop], points[stop + 1]];
    if (!before || !at || !after) continue;
    const share = (crayon.width * 1.3 + 1) / gap(before, after);
    const [dx, dy] = [(before.y - after.y) * share, (after.x - before.x) * share];
    const tick = line(at.x - dx, at.y - dy, at.x + dx, at.y + dy);
    stroke(pen, tick, crayon.edge, crayon.width * 0.7 + 2);
    stroke(pen, tick, crayon.colour, crayon.width * 0.7);
  }
}
