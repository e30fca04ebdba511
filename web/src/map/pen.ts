/** The few strokes from which everything on the map is drawn. */

import { between, type Point } from "./geometry.ts";

export type Pen = CanvasRenderingContext2D;
type Settings = CanvasRenderingContext2DSettings;

export function penOf(canvas: HTMLCanvasElement, settings?: Settings): Pen {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new Error("This canvas cannot be drawn on in 2D.");
  return pen;
}

/** A pen on a fresh canvas that is not in the page. */
export function blank(width: number, height: number, settings?: Settings): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  const pen = penOf(canvas, settings);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}

/** Gives the canvas one pixel for each of the screen's. Returns its CSS size, or null if hidden. */
export function matchScreen(
  canvas: HTMLCanvasElement,
): { width: number; height: number; ratio: number } | null {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (width === 0 || height === 0) return null;
  const ratio = Math.min(3, devicePixelRatio);
  if (canvas.width !== Math.round(width * ratio)) canvas.width = Math.round(width * ratio);
  if (canvas.height !== Math.round(height * ratio)) canvas.height = Math.round(height * ratio);
  return { width, height, ratio };
}

export function fill(pen: Pen, path: Path2D, colour: Pen["fillStyle"]): void {
  pen.fillStyle = colour;
  pen.fill(path);
}

export function stroke(
  pen: Pen,
  path: Path2D,
  colour: string | CanvasGradient,
  width: number,
  dashes?: number[],
): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  if (dashes) pen.setLineDash(dashes);
  pen.stroke(path);
  if (dashes) pen.setLineDash([]);
}

/** Fills a shape inside a keyline. */
export function keyed(pen: Pen, path: Path2D, colour: string, key: string, width: number): void {
  stroke(pen, path, key, 2 * width);
  fill(pen, path, colour);
}

/** Runs `draw`, then puts the pen back as it was. */
export function apart(pen: Pen, draw: () => void): void {
  pen.save();
  draw();
  pen.restore();
}

/** An open line through x, y, x, y and so on. */
export function line(...xy: number[]): Path2D {
  const path = new Path2D();
  for (let at = 0; at < xy.length; at += 2) path.lineTo(xy[at] as number, xy[at + 1] as number);
  return path;
}

export function polygon(...xy: number[]): Path2D {
  const path = line(...xy);
  path.closePath();
  return path;
}

export const flat = (points: readonly Point[]) => points.flatMap(({ x, y }) => [x, y]);

export function circle(x: number, y: number, radius: number): Path2D {
  return oval(x, y, radius, radius);
}

export function oval(x: number, y: number, across: number, down: number): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  return path;
}

export function card(x: number, y: number, width: number, height: number, corner = 0): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, corner);
  return path;
}

export function star(x: number, y: number, outer: number, inner: number, rays: number): Path2D {
  const path = new Path2D();
  for (let tip = 0; tip < 2 * rays; tip++) {
    const [angle, radius] = [(tip * Math.PI) / rays, tip % 2 ? inner : outer];
    path.lineTo(x + Math.sin(angle) * radius, y - Math.cos(angle) * radius);
  }
  path.closePath();
  return path;
}

/** A line through `points` whose corners are cut by `ease`: 0 keeps them, 0.5 flows. */
export function curve(points: readonly Point[], closed: boolean, ease = 0.5): Path2D {
  const path = new Path2D();
  points.forEach((point, at) => {
    const before = closed ? points.at(at - 1) : points[at - 1];
    const after = points[closed ? (at + 1) % points.length : at + 1];
    if (!before || !after) {
      path.lineTo(point.x, point.y);
      return;
    }
    const [from, to] = [between(point, before, ease), between(point, after, ease)];
    path.lineTo(from.x, from.y);
    path.quadraticCurveTo(point.x, point.y, to.x, to.y);
  });
  if (closed) path.closePath();
  return path;
}

/** Fills an SVG path from a square box of side `box`, `size` across and centred on `at`. */
export function glyph(
  pen: Pen,
  { path, size: box }: { path: string; size: number },
  at: Point,
  size: number,
  colour: string,
): void {
  apart(pen, () => {
    pen.translate(at.x - size / 2, at.y - size / 2);
    pen.scale(size / box, size / box);
    fill(pen, new Path2D(path), colour);
  });
}

/** Fills such a path inside a keyline, about the origin. */
export function keyedGlyph(
  pen: Pen,
  { path, size: box }: { path: string; size: number },
  size: number,
  colour: string,
  key: string,
): void {
  apart(pen, () => {
    pen.translate(-size / 2, -size / 2);
    pen.scale(size / box, size / box);
    keyed(pen, new Path2D(path), colour, key, box / 24);
  });
}

/** Writes centred text, over a halo if one is given. */
export function letter(
  pen: Pen,
  text: string,
  at: Point,
  font: string,
  colour: string,
  halo?: { colour: string; width: number },
): void {
  pen.font = font;
  pen.textAlign = "center";
  pen.textBaseline = "alphabetic";
  if (halo) {
    pen.strokeStyle = halo.colour;
    pen.lineWidth = halo.width;
    pen.strokeText(text, at.x, at.y);
  }
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y);
}
