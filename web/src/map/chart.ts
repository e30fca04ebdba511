/** One still picture of a whole scene. */

import { grown, middleOf } from "./geometry.ts";
import { placeOf } from "./ground/backdrop.ts";
import { marginAt, neatline } from "./ground/paper.ts";
import { Sheet } from "./ground/sheet.ts";
import { Survey } from "./ground/survey.ts";
import { Lens } from "./lens.ts";
import { drawMarks } from "./marks/marks.ts";
import { PALETTES, type Theme } from "./palette.ts";
import { apart, matchScreen, penOf } from "./pen.ts";
import type { Scene } from "./scene.ts";
import { Sprites } from "./sprites.ts";

/**
 * Draws the scene whole and framed ("contain"), or filling the canvas ("cover"). A canvas in the
 * page must get its size from CSS; one that is not laid out keeps its own width and height.
 */
export function drawChart(
  canvas: HTMLCanvasElement,
  scene: Scene,
  theme: Theme,
  fit: "contain" | "cover",
): void {
  const size = matchScreen(canvas) ?? { width: canvas.width, height: canvas.height, ratio: 1 };
  if (size.width === 0 || size.height === 0) return;
  const { atlas } = scene;
  const inner = neatline(atlas);
  const zoomFor = (margin: number) => {
    const { left, top, right, bottom } = grown(inner, margin);
    const zooms = [size.width / (right - left), size.height / (bottom - top)];
    return fit === "cover" ? Math.max(...zooms) : Math.min(...zooms);
  };
  const zoom = zoomFor(fit === "cover" ? -0.1 : marginAt(zoomFor(0)));
  const [pen, palette] = [penOf(canvas), PALETTES[theme]];
  const camera = { ...middleOf(inner), zoom };
  const sprites = new Sprites();
  const lens = new Lens({ pen, canvas: size, atlas, camera, palette, sprites, calm: true });
  const survey = new Survey(atlas);
  survey.update(scene);
  const sheet = new Sheet(survey, palette, zoom, size.ratio);
  apart(pen, () => {
    pen.resetTransform();
    for (const square of sheet.squaresOver(lens.shown)) {
      pen.drawImage(sheet.paint(square), ...placeOf(lens, sheet, square));
      sheet.trim(0);
    }
  });
  drawMarks(lens, scene);
}
