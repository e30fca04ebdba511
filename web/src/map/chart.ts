/** One still picture of a whole scene. */

import { grown, middleOf } from "./geometry.ts";
import { placeOf } from "./ground/backdrop.ts";
import { marginAt, neatline } from "./ground/paper.ts";
import { Sheet } from "./ground/sheet.ts";
import { Survey } from "./ground/survey.ts";
import { heartOf } from "./heart.ts";
import { Lens } from "./lens.ts";
import { drawMarks } from "./marks/marks.ts";
import { PALETTES, type Theme } from "./palette.ts";
import { apart, blank, matchScreen, penOf } from "./pen.ts";
import type { Scene } from "./scene.ts";
import { Sprites } from "./sprites.ts";

/**
 * Draws the scene whole and framed ("contain"), or filling the canvas ("cover"). A canvas in the
 * page must get its size from CSS; one that is not laid out keeps its own width and height.
 *
 * It can take a second, so it goes a step at a time, and the picture appears with the last.
 */
export function* drawChart(
  canvas: HTMLCanvasElement,
  scene: Scene,
  theme: Theme,
  fit: "contain" | "cover",
): Generator<void, void> {
  const size = matchScreen(canvas) ?? { width: canvas.width, height: canvas.height, ratio: 1 };
  if (size.width === 0 || size.height === 0) return;
  const { atlas } = scene;
  const inner = heartOf(atlas) ?? neatline(atlas);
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
  const ground = blank(canvas.width, canvas.height, { willReadFrequently: true });
  for (const square of sheet.squaresOver(lens.shown)) {
    yield;
    ground.drawImage(sheet.paint(square), ...placeOf(lens, sheet, square));
    sheet.trim(0);
    // A browser puts off its drawing until the pixels are wanted, which would undo the steps.
    ground.getImageData(0, 0, 1, 1);
  }
  yield;
  apart(pen, () => {
    pen.resetTransform();
    pen.drawImage(ground.canvas, 0, 0);
  });
  drawMarks(lens, scene);
}
