/** The ground that jobs cover, as a staff officer would mark it: fronts, patrols, beachheads. */

import {
  abreast,
  bearing,
  between,
  boxAround,
  clamp,
  gap,
  grown,
  overlap,
  type Point,
} from "../geometry.ts";
import type { Lens } from "../lens.ts";
import { relaxed } from "../outlines.ts";
import { mixed, PIECE, thinned } from "../palette.ts";
import { circle, curve, fill, flat, keyed, line, polygon, stroke } from "../pen.ts";
import type { Job, Scene } from "../scene.ts";
import { seatColour } from "../seats.ts";
import { type Crayon, crayonFor, drawShaft, LAYERS } from "./arrows.ts";
import { SIGN_ZOOM, signposts, signSprite } from "./signs.ts";
import { shapeOf, sweepOf } from "./zones.ts";

/** How far a front is drawn ahead of its hexes, and a patrol beside its own, in map units. */
const AHEAD = 1.2;
const BESIDE = 0.3;
const SIGNS = {
  beachhead: "marines",
  strike: "bomber",
  intercept: "fighter",
  recon: "scout",
  drop: "paratroops",
} as const;

/** The jobs that are on screen, quietest first. */
function jobsInView(lens: Lens, { jobs = [] }: Scene): Job[] {
  // From far off, standing jobs are left out but for those that shape the war.
  const matters = ({ kind, style }: Job) =>
    lens.zoom >= SIGN_ZOOM || style !== "standing" || kind === "front" || kind === "beachhead";
  const shows = ({ tiles }: Job) =>
    overlap(grown(boxAround(tiles.map((tile) => lens.centre(tile))), 2 * lens.zoom), lens.screen);
  return LAYERS.flatMap((style) =>
    jobs.filter((job) => job.style === style && matters(job) && shows(job)),
  );
}

export function drawJobs(lens: Lens, scene: Scene): void {
  const { pen, zoom, palette } = lens;
  for (const job of jobsInView(lens, scene)) {
    const quiet = job.style === "standing";
    const width = clamp(zoom * (quiet ? 0.06 : 0.09), 1.4, quiet ? 3 : 4.5);
    const crayon = { ...crayonFor(lens, job.style, scene.viewer), width };
    const tint = job.style === "proposed" ? PIECE.gold : seatColour(scene.viewer);
    const centres = job.tiles.map((tile) => lens.centre(tile));
    const area = (shape: Path2D, colour: string, dashes: number[]) => {
      fill(pen, shape, thinned(colour, quiet ? 0.08 : 0.18));
      const edge = colour === tint ? crayon.edge : thinned(palette.halo, quiet ? 0.5 : 0.9);
      stroke(pen, shape, edge, width * 0.8 + 2, dashes);
      stroke(pen, shape, thinned(colour, quiet ? 0.7 : 1), width * 0.8, dashes);
    };
    switch (job.kind) {
      case "front":
        if (!quiet) fill(pen, shapeOf(lens, job.tiles), thinned(tint, 0.2));
        drawFront(lens, centres, job.rear === null ? null : lens.centre(job.rear), crayon);
        break;
      case "patrol":
        drawPatrol(lens, centres, crayon);
        break;
      case "ferry":
        if (!quiet) area(shapeOf(lens, job.tiles), tint, [0, 2.5 * width]);
        drawFerry(lens, lens.centre(job.start), lens.centre(job.end), crayon);
        break;
      case "build":
        if (job.what === "road") drawRoute(lens, centres, crayon);
        break;
      case "defend":
        area(shapeOf(lens, job.tiles), tint, [0, 2.5 * width]);
        break;
      case "beachhead":
      case "drop":
        fill(pen, shapeOf(lens, job.tiles), thinned(tint, 0.12));
        area(shapeOf(lens, job.tiles), tint, []);
        break;
      case "strike":
        area(sweepOf(lens, job.tiles), palette.fire, [4 * width, 3 * width]);
        break;
      case "intercept":
      case "recon":
        area(sweepOf(lens, job.tiles), palette.sky, [4 * width, 3 * width]);
        break;
      default:
        job satisfies never;
    }
  }
}

/** The signs that say what each area is for. They go over the counters. */
export function drawJobSigns(lens: Lens, scene: Scene): void {
  if (lens.zoom < SIGN_ZOOM || !scene.jobs?.length) return;
  const postOf = signposts(lens, scene);
  const begun = new Set(scene.worksites?.map(({ tile }) => tile));
  for (const job of jobsInView(lens, scene)) {
    const colour = job.style === "proposed" ? PIECE.gold : PIECE.light;
    const post = (icon: string, tile: number) =>
      lens.stamp(signSprite(lens, icon, colour), postOf(tile), job.style === "standing" ? 0.85 : 1);
    if ("centre" in job) post(SIGNS[job.kind], job.centre);
    if (job.kind === "ferry") for (const tile of [job.start, job.end]) post("harbour", tile);
    if (job.kind !== "build") continue;
    const sites = job.what === "road" ? job.tiles.slice(-1) : job.tiles;
    for (const tile of sites) if (!begun.has(tile)) post(job.what, tile);
  }
}

/** Pairs of points a little apart, every `step` pixels along a line. */
function paces(points: readonly Point[], step: number): [Point, Point][] {
  const found: [Point, Point][] = [];
  let due = step / 2;
  points.slice(1).forEach((to, at) => {
    const from = points[at] as Point;
    const length = gap(from, to);
    for (; due < length; due += step) {
      found.push([between(from, to, due / length), between(from, to, (due + 1) / length)]);
    }
    due -= length;
  });
  return found;
}

/** A triangle at each pace: its three corners are so far along the line, and so far to its right. */
function barbs(steps: readonly [Point, Point][], corners: readonly [number, number][]): Path2D {
  const path = new Path2D();
  for (const [at, next] of steps) {
    const [dx, dy] = [next.x - at.x, next.y - at.y];
    const xy = corners.flatMap(([on, right]) => [
      at.x + dx * on - dy * right,
      at.y + dy * on + dx * right,
    ]);
    path.addPath(polygon(...xy));
  }
  return path;
}

function drawBarbed(
  { pen }: Lens,
  course: Path2D,
  teeth: Path2D,
  crayon: Crayon,
  dashes?: number[],
): void {
  stroke(pen, course, crayon.edge, crayon.width + 2.4, dashes);
  stroke(pen, teeth, crayon.edge, 2.4);
  stroke(pen, course, crayon.colour, crayon.width, dashes);
  fill(pen, teeth, crayon.colour);
}

/** A line just ahead of its hexes, with its teeth toward the enemy. */
function drawFront(
  lens: Lens,
  centres: readonly Point[],
  rear: Point | null,
  crayon: Crayon,
): void {
  const [first, last] = [centres[0], centres.at(-1)];
  if (!first || !last) return;
  const across = bearing(rear ?? { x: first.x, y: first.y + 1 }, first) + Math.PI / 2;
  const nudge = { x: first.x + Math.sin(across), y: first.y - Math.cos(across) };
  const hexes = centres.length > 1 ? centres : [first, nudge];
  const beyond = (end: Point, inner: Point) =>
    between(end, inner, (-0.8 * lens.zoom) / gap(end, inner));
  const smooth = relaxed(relaxed(hexes, false), false);
  const [start, end] = [smooth[0] as Point, smooth.at(-1) as Point];
  const spine = [beyond(start, smooth[1] as Point), ...smooth, beyond(end, smooth.at(-2) as Point)];
  const remoteness = (side: number) =>
    abreast(spine, () => side).reduce((sum, at) => sum + (rear ? gap(at, rear) : -at.y), 0);
  const side = remoteness(1) >= remoteness(-1) ? 1 : -1;
  // Its ends curl back round the flanks.
  const ahead = (share: number) =>
    (share > 0 && share < 1 ? 1 : 0.45) * Math.max(7, AHEAD * lens.zoom);
  const front = abreast(spine, (share) => side * ahead(share));
  const tooth = clamp(lens.zoom * 0.17, 3, 9);
  const teeth = barbs(paces(front, 3.6 * tooth), [
    [-tooth, 0],
    [0, side * 1.7 * tooth],
    [tooth, 0],
  ]);
  drawBarbed(lens, line(...flat(front)), teeth, { ...crayon, width: crayon.width * 1.3 });
}

/** A loop with arrowheads on it. It keeps to the right, so that out and back make a loop too. */
function drawPatrol(lens: Lens, centres: readonly Point[], crayon: Crayon): void {
  const [first, last] = [centres[0], centres.at(-1)];
  if (!first || !last) return;
  const closes = centres.length > 2 && gap(first, last) < 2 * lens.zoom;
  const keptRight = (way: readonly Point[]) =>
    abreast(relaxed(relaxed(way, false), false), () => Math.max(3, BESIDE * lens.zoom));
  const loop = closes
    ? relaxed(centres, true)
    : [...keptRight(centres), ...keptRight(centres.toReversed())];
  const head = crayon.width * 1.3 + 2;
  const steps = paces([...loop, loop[0] as Point], Math.max(40, 3.4 * lens.zoom));
  const heads = barbs(steps, [
    [-head, -head],
    [1.4 * head, 0],
    [-head, head],
  ]);
  drawBarbed(lens, curve(loop, true), heads, crayon, [3 * crayon.width, 2.4 * crayon.width + 1]);
}

/** A bold way out, laden, and a dotted way back. */
function drawFerry(lens: Lens, start: Point, end: Point, crayon: Crayon): void {
  const length = gap(start, end);
  if (length === 0) return;
  const clear = (0.55 * lens.zoom) / length;
  const way = [clear, 0.5, 1 - clear].map((share) => between(start, end, share));
  const bowed = (points: Point[]) =>
    abreast(points, (share) => (share === 0.5 ? 0.09 * length + 6 : 3));
  drawShaft(
    lens,
    bowed(way.toReversed()),
    { ...crayon, width: crayon.width * 0.7, dashed: true },
    true,
  );
  drawShaft(lens, bowed(way), { ...crayon, dashed: false }, true);
}

/** A Road that is only pegged out. */
function drawRoute({ pen, palette }: Lens, centres: readonly Point[], crayon: Crayon): void {
  const { width, dashed } = crayon;
  const route = curve(centres, false);
  const colour = dashed ? PIECE.gold : mixed(palette.road, palette.ink, 0.2);
  const edge = dashed ? PIECE.dark : palette.halo;
  stroke(pen, route, edge, width + 2.4, [2 * width, 3 * width]);
  stroke(pen, route, colour, width, [2 * width, 3 * width]);
  for (const { x, y } of centres) keyed(pen, circle(x, y, width * 1.2), colour, edge, 1.2);
}
