/** Draws the areas of group jobs, such as fronts, patrols and beachheads. */

import {
  circle,
  curve,
  fill,
  fillOutlined,
  flatCoordinates,
  line,
  polygon,
  stroke,
} from "../../drawing/canvas.ts";
import type { FrameContext } from "../../drawing/frame_context.ts";
import { mixed, PIECE, withOpacity } from "../../drawing/palette.ts";
import { seatColour } from "../../drawing/seat_colours.ts";
import {
  bearing,
  between,
  boxAround,
  clamp,
  grown,
  offsetLine,
  overlap,
  type Point,
  pointDistance,
} from "../../geometry.ts";
import { smoothed } from "../../hex_outlines.ts";
import type { JobMark, Scene } from "../../scene_types.ts";
import { shapeOf, smoothShapeOf } from "../hex_area_shapes.ts";
import { drawShaft, EMPHASIS_ORDER, type LineStyle, lineStyleFor } from "./arrows.ts";
import { SIGN_ZOOM, signPositions, signSprite } from "./job_icons.ts";

/** How far a front is drawn ahead of its hexes, and a patrol beside its hexes, in map units. */
const AHEAD = 1.2;
const BESIDE = 0.3;
const SIGNS = {
  beachhead: "marines",
  pickup: "harbour",
  strike: "bomber",
  intercept: "fighter",
  recon: "scout",
  drop: "paratroops",
} as const;

/** Returns the jobs that are on screen, least emphasised first. */
function jobsInView(frame: FrameContext, { jobs = [] }: Scene): JobMark[] {
  // At low zoom, no unselected job is drawn.
  const matters = ({ style }: JobMark) => frame.zoom >= SIGN_ZOOM || style !== "standing";
  const shows = ({ tiles }: JobMark) =>
    overlap(
      grown(boxAround(tiles.map((tile) => frame.centre(tile))), 2 * frame.zoom),
      frame.screen,
    );
  return EMPHASIS_ORDER.flatMap((style) =>
    jobs.filter((job) => job.style === style && matters(job) && shows(job)),
  );
}

export function drawJobs(frame: FrameContext, scene: Scene): void {
  const { ctx, zoom, palette } = frame;
  for (const job of jobsInView(frame, scene)) {
    const quiet = job.style === "standing";
    const width = clamp(zoom * (quiet ? 0.04 : 0.09), 1.2, quiet ? 2 : 4.5);
    const lineStyle = { ...lineStyleFor(frame, job.style, scene.viewer), width };
    const tint = job.style === "proposed" ? PIECE.gold : seatColour(scene.viewer);
    const centres = job.tiles.map((tile) => frame.centre(tile));
    // An unselected job has only its sign or its line.
    const area = (shape: Path2D, colour: string, dashes: number[]) => {
      if (quiet) return;
      fill(ctx, shape, withOpacity(colour, 0.18));
      const edge = colour === tint ? lineStyle.edge : withOpacity(palette.halo, 0.9);
      stroke(ctx, shape, edge, width * 0.8 + 2, dashes);
      stroke(ctx, shape, colour, width * 0.8, dashes);
    };
    switch (job.kind) {
      case "front":
        if (!quiet) fill(ctx, shapeOf(frame, job.tiles), withOpacity(tint, 0.2));
        drawFront(frame, centres, job.rear === null ? null : frame.centre(job.rear), lineStyle);
        break;
      case "patrol":
        drawPatrol(frame, centres, lineStyle);
        break;
      case "ferry":
        area(shapeOf(frame, job.tiles), tint, [0, 2.5 * width]);
        drawFerry(frame, frame.centre(job.start), frame.centre(job.end), lineStyle);
        break;
      case "build":
        if (job.what === "road") drawPlannedRoad(frame, centres, lineStyle);
        break;
      case "defend":
        area(shapeOf(frame, job.tiles), tint, [0, 2.5 * width]);
        break;
      case "beachhead":
      case "pickup":
      case "drop":
        fill(ctx, shapeOf(frame, job.tiles), withOpacity(tint, 0.12));
        area(shapeOf(frame, job.tiles), tint, []);
        break;
      case "strike":
        area(smoothShapeOf(frame, job.tiles), palette.fire, [4 * width, 3 * width]);
        break;
      case "intercept":
      case "recon":
        area(smoothShapeOf(frame, job.tiles), palette.sky, [4 * width, 3 * width]);
        break;
      default:
        job satisfies never;
    }
  }
}

/** Draws the icon that says what each job is. Icons go over the counters. */
export function drawJobSigns(frame: FrameContext, scene: Scene): void {
  if (frame.zoom < SIGN_ZOOM || !scene.jobs?.length) return;
  const postOf = signPositions(frame, scene);
  const begun = new Set(scene.worksites?.map(({ tile }) => tile));
  for (const job of jobsInView(frame, scene)) {
    const colour = job.style === "proposed" ? PIECE.gold : PIECE.light;
    const post = (icon: string, tile: number) =>
      frame.drawSprite(
        signSprite(frame, icon, colour),
        postOf(tile),
        job.style === "standing" ? 0.85 : 1,
      );
    if (job.kind === "pickup") {
      // The troops' arrow ends on this hex, with its turn number.
      const { x, y } = frame.centre(job.centre);
      frame.drawSprite(signSprite(frame, SIGNS.pickup, colour), { x, y: y - 0.85 * frame.zoom });
    } else if ("centre" in job) post(SIGNS[job.kind], job.centre);
    if (job.kind === "ferry") for (const tile of [job.start, job.end]) post("harbour", tile);
    if (job.kind !== "build") continue;
    const sites = job.what === "road" ? job.tiles.slice(-1) : job.tiles;
    for (const tile of sites) if (!begun.has(tile)) post(job.what, tile);
  }
}

/**
 * Returns a pair of points one pixel apart at every `step` pixels along a line. Each pair gives a
 * position and a direction.
 */
function stepsAlong(points: readonly Point[], step: number): [Point, Point][] {
  const found: [Point, Point][] = [];
  let due = step / 2;
  points.slice(1).forEach((to, at) => {
    const from = points[at] as Point;
    const length = pointDistance(from, to);
    for (; due < length; due += step) {
      found.push([between(from, to, due / length), between(from, to, (due + 1) / length)]);
    }
    due -= length;
  });
  return found;
}

/**
 * Returns a triangle at each step. Each of `corners` is a distance along the line and a distance to
 * its right.
 */
function trianglesAlong(
  steps: readonly [Point, Point][],
  corners: readonly [number, number][],
): Path2D {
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

function drawLineWithTriangles(
  { ctx }: FrameContext,
  course: Path2D,
  teeth: Path2D,
  lineStyle: LineStyle,
  dashes?: number[],
): void {
  stroke(ctx, course, lineStyle.edge, lineStyle.width + 2.4, dashes);
  stroke(ctx, teeth, lineStyle.edge, 2.4);
  stroke(ctx, course, lineStyle.colour, lineStyle.width, dashes);
  fill(ctx, teeth, lineStyle.colour);
}

/** Draws a front as a line just ahead of its hexes, with triangles that point at the enemy. */
function drawFront(
  frame: FrameContext,
  centres: readonly Point[],
  rear: Point | null,
  lineStyle: LineStyle,
): void {
  const [first, last] = [centres[0], centres.at(-1)];
  if (!first || !last) return;
  const across = bearing(rear ?? { x: first.x, y: first.y + 1 }, first) + Math.PI / 2;
  const nudge = { x: first.x + Math.sin(across), y: first.y - Math.cos(across) };
  const hexes = centres.length > 1 ? centres : [first, nudge];
  const beyond = (end: Point, inner: Point) =>
    between(end, inner, (-0.8 * frame.zoom) / pointDistance(end, inner));
  const smooth = smoothed(smoothed(hexes, false), false);
  const [start, end] = [smooth[0] as Point, smooth.at(-1) as Point];
  const spine = [beyond(start, smooth[1] as Point), ...smooth, beyond(end, smooth.at(-2) as Point)];
  const remoteness = (side: number) =>
    offsetLine(spine, () => side).reduce(
      (sum, at) => sum + (rear ? pointDistance(at, rear) : -at.y),
      0,
    );
  const side = remoteness(1) >= remoteness(-1) ? 1 : -1;
  // The ends of the line curve back around the flanks.
  const ahead = (share: number) =>
    (share > 0 && share < 1 ? 1 : 0.45) * Math.max(7, AHEAD * frame.zoom);
  const front = offsetLine(spine, (share) => side * ahead(share));
  const tooth = clamp(frame.zoom * 0.17, 3, 9);
  const teeth = trianglesAlong(stepsAlong(front, 3.6 * tooth), [
    [-tooth, 0],
    [0, side * 1.7 * tooth],
    [tooth, 0],
  ]);
  drawLineWithTriangles(frame, line(...flatCoordinates(front)), teeth, {
    ...lineStyle,
    width: lineStyle.width * 1.3,
  });
}

/**
 * Draws a patrol as a loop with arrowheads. A route that goes out and back is offset to the right,
 * so it also forms a loop.
 */
function drawPatrol(frame: FrameContext, centres: readonly Point[], lineStyle: LineStyle): void {
  const [first, last] = [centres[0], centres.at(-1)];
  if (!first || !last) return;
  const closes = centres.length > 2 && pointDistance(first, last) < 2 * frame.zoom;
  const keptRight = (way: readonly Point[]) =>
    offsetLine(smoothed(smoothed(way, false), false), () => Math.max(3, BESIDE * frame.zoom));
  const loop = closes
    ? smoothed(centres, true)
    : [...keptRight(centres), ...keptRight(centres.toReversed())];
  const head = lineStyle.width * 1.3 + 2;
  const steps = stepsAlong([...loop, loop[0] as Point], Math.max(40, 3.4 * frame.zoom));
  const heads = trianglesAlong(steps, [
    [-head, -head],
    [1.4 * head, 0],
    [-head, head],
  ]);
  drawLineWithTriangles(frame, curve(loop, true), heads, lineStyle, [
    3 * lineStyle.width,
    2.4 * lineStyle.width + 1,
  ]);
}

/** Draws a ferry route: a solid arrow for the loaded trip, and a dotted arrow for the return. */
function drawFerry(frame: FrameContext, start: Point, end: Point, lineStyle: LineStyle): void {
  const length = pointDistance(start, end);
  if (length === 0) return;
  const clear = (0.55 * frame.zoom) / length;
  const way = [clear, 0.5, 1 - clear].map((share) => between(start, end, share));
  const bowed = (points: Point[]) =>
    offsetLine(points, (share) => (share === 0.5 ? 0.09 * length + 6 : 3));
  drawShaft(
    frame,
    bowed(way.toReversed()),
    { ...lineStyle, width: lineStyle.width * 0.7, dashed: true },
    true,
  );
  drawShaft(frame, bowed(way), { ...lineStyle, dashed: false }, true);
}

/** Draws a Road that is planned but not built. */
function drawPlannedRoad(
  { ctx, palette }: FrameContext,
  centres: readonly Point[],
  lineStyle: LineStyle,
): void {
  const { width, dashed } = lineStyle;
  const route = curve(centres, false);
  const colour = dashed ? PIECE.gold : mixed(palette.road, palette.ink, 0.2);
  const edge = dashed ? PIECE.dark : palette.halo;
  stroke(ctx, route, edge, width + 2.4, [2 * width, 3 * width]);
  stroke(ctx, route, colour, width, [2 * width, 3 * width]);
  for (const { x, y } of centres) fillOutlined(ctx, circle(x, y, width * 1.2), colour, edge, 1.2);
}
