/** Draws a whole scene as one picture that is not interactive. */

import { contextOf, matchScreen, offscreenContext, withSavedState } from "./drawing/canvas.ts";
import { FrameContext } from "./drawing/frame_context.ts";
import { PALETTES, type Theme } from "./drawing/palette.ts";
import { SpriteCache } from "./drawing/sprite_cache.ts";
import { type Box, grown, middleOf } from "./geometry.ts";
import { drawBlankMap, innerBorder, marginAt } from "./ground/grid_and_margin.ts";
import { patchRect } from "./ground/ground_renderer.ts";
import { GroundModel } from "./ground/model/ground_model.ts";
import { PaintedPatchCache } from "./ground/painted_patch_cache.ts";
import { landBounds } from "./land_bounds.ts";
import { drawMarks } from "./marks/draw_all_marks.ts";
import type { Scene } from "./scene_types.ts";

/** The whole map with its margin ("contain"), the map filling the canvas ("cover"), or one area. */
export type PictureFit = "contain" | "cover" | Box;

/**
 * Draws the scene. A canvas in the page must get its size from CSS; one that is not laid out keeps
 * its own width and height.
 *
 * Drawing can take a second, so this generator yields between steps. The picture appears at the
 * last step. Until then a whole map shows its marks on bare paper.
 */
export function* drawStaticPicture(
  canvas: HTMLCanvasElement,
  scene: Scene,
  theme: Theme,
  fit: PictureFit,
): Generator<void, void> {
  const size = matchScreen(canvas) ?? { width: canvas.width, height: canvas.height, ratio: 1 };
  if (size.width === 0 || size.height === 0) return;
  const { atlas } = scene;
  const isArea = typeof fit === "object";
  const inner = isArea ? fit : (landBounds(atlas) ?? innerBorder(atlas));
  const zoomFor = (margin: number) => {
    const { left, top, right, bottom } = grown(inner, margin);
    const zooms = [size.width / (right - left), size.height / (bottom - top)];
    return fit === "cover" ? Math.max(...zooms) : Math.min(...zooms);
  };
  const zoom = zoomFor(isArea ? 0 : fit === "cover" ? -0.1 : marginAt(zoomFor(0)));
  const [ctx, palette] = [contextOf(canvas), PALETTES[theme]];
  const camera = { ...middleOf(inner), zoom };
  const sprites = new SpriteCache();
  const frame = new FrameContext({
    ctx,
    canvas: size,
    atlas,
    camera,
    palette,
    sprites,
    reducedMotion: true,
  });
  if (fit === "contain") {
    withSavedState(ctx, () => {
      ctx.resetTransform();
      drawBlankMap(frame);
    });
    drawMarks(frame, scene);
    yield;
  }
  const groundModel = new GroundModel(atlas);
  groundModel.update(scene);
  const cache = new PaintedPatchCache(groundModel, palette, zoom, size.ratio);
  const ground = offscreenContext(canvas.width, canvas.height, { willReadFrequently: true });
  for (const square of cache.squaresOver(frame.shown)) {
    yield;
    ground.drawImage(cache.paint(square), ...patchRect(frame, cache, square));
    cache.trim(0);
    // Reading a pixel forces the browser to draw now. Otherwise it would defer all the work to the
    // last step.
    ground.getImageData(0, 0, 1, 1);
  }
  yield;
  withSavedState(ctx, () => {
    ctx.resetTransform();
    ctx.drawImage(ground.canvas, 0, 0);
  });
  drawMarks(frame, scene);
}
