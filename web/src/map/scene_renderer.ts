/** Draws the frames of a scene on a canvas, and owns the caches that make that fast. */

import type { Camera } from "./camera.ts";
import { changedAreas } from "./changed_area.ts";
import { type Context2D, withSavedState } from "./drawing/canvas.ts";
import { FrameContext } from "./drawing/frame_context.ts";
import { PALETTES, type Theme } from "./drawing/palette.ts";
import { SpriteCache } from "./drawing/sprite_cache.ts";
import { ZoomFrameCache } from "./drawing/zoom_frame_cache.ts";
import { type Box, boxAround, type Size } from "./geometry.ts";
import { GroundRenderer } from "./ground/ground_renderer.ts";
import { GroundModel } from "./ground/model/ground_model.ts";
import { type ClickTargets, drawMarks } from "./marks/draw_all_marks.ts";
import { drawSelectionBox } from "./marks/orders/selection_highlights.ts";
import type { Scene, SceneAtlas } from "./scene_types.ts";
import { FrontGlide } from "./territory/front_glide.ts";

/**
 * The player's display settings for the map. `textScale` is the factor by which names are enlarged.
 */
export interface MapAppearance {
  theme: Theme;
  reducedMotion: boolean;
  textScale: number;
}

/** What can change from one frame of a scene to the next. */
export interface FrameRequest {
  camera: Camera;
  canvas: Size & { ratio: number };
  appearance: MapAppearance;
  /** True while the zoom is changing, when speed matters more than sharpness. */
  zooming: boolean;
  selectionBox: Box | null;
}

/** How many sprites are redrawn at a new size in one frame. */
const RESIZED = { zooming: 12, still: 40 };

export class SceneRenderer {
  scene: Scene;
  groundModel: GroundModel;
  /** Where the marks of the last full frame are on the screen. */
  targets: ClickTargets = { labels: [], signs: [], footprints: [], flags: [] };

  private readonly ctx: Context2D;
  private ground: GroundRenderer;
  private readonly sprites = new SpriteCache();
  private readonly zoomFrames = new ZoomFrameCache();
  private glide: FrontGlide | null = null;
  /** The complete frame that is on the canvas, if there is one. */
  private shown: { scene: Scene; request: string } | null = null;

  constructor(ctx: Context2D, scene: Scene) {
    this.ctx = ctx;
    this.scene = scene;
    this.groundModel = new GroundModel(scene.atlas);
    this.ground = new GroundRenderer(this.groundModel);
  }

  /** Sets the scene to draw. Returns true if it is of another map, whose ground is painted anew. */
  setScene(scene: Scene): boolean {
    const isOtherMap = !sameAtlas(scene.atlas, this.scene.atlas);
    const [from, to] = [this.scene.territory, scene.territory];
    if (from !== to) {
      const moves = from?.turn && to?.turn && from.turn !== to.turn && to.fronts.length > 0;
      const sameEyes = !isOtherMap && scene.viewer === this.scene.viewer;
      this.glide = moves && sameEyes ? new FrontGlide(from, to) : null;
    }
    this.scene = scene;
    if (isOtherMap) {
      this.ground.clear();
      this.groundModel = new GroundModel(scene.atlas);
      this.ground = new GroundRenderer(this.groundModel);
    }
    return isOtherMap;
  }

  /** Draws a frame, and returns whether it is complete. If it is not, another is needed. */
  draw(request: FrameRequest): boolean {
    const territory = request.appearance.reducedMotion ? null : this.glide?.at(performance.now());
    if (!territory) this.glide = null;
    const { ctx, shown } = this;
    const scene = territory ? { ...this.scene, territory } : this.scene;
    const now = { scene, request: JSON.stringify(request) };
    const onlySceneDiffers = shown?.request === now.request && shown.scene !== scene;
    const areas = onlySceneDiffers ? changedAreas(shown.scene, scene, request.camera.zoom) : null;
    let complete = false;
    withSavedState(ctx, () => {
      complete = this.drawWithin(areas, scene, request);
    });
    this.shown = complete && !request.zooming ? now : null;
    return complete && !territory;
  }

  /** Draws the part of a frame that holds `areas`, or all of it. */
  private drawWithin(areas: Box[] | null, scene: Scene, request: FrameRequest): boolean {
    const { camera, canvas, appearance, zooming, selectionBox } = request;
    const { ctx, sprites, ground, zoomFrames } = this;
    const [{ atlas }, palette] = [scene, PALETTES[appearance.theme]];
    const frame = new FrameContext({ ...appearance, ctx, canvas, atlas, camera, palette, sprites });
    if (areas?.length === 0) return true;
    if (areas) frame.clipTo(screenBoxAround(frame, areas));
    if (zooming && zoomFrames.show(frame, scene, () => ground.drawCached(frame))) return true;

    const began = performance.now();
    ground.invalidate(this.groundModel.update(scene));
    const groundComplete = ground.draw(frame, zooming);
    if (!areas) sprites.dropUnused();
    sprites.beginFrame(zooming ? RESIZED.zooming : RESIZED.still);
    this.targets = drawMarks(frame, scene);
    if (selectionBox) drawSelectionBox(frame, selectionBox);
    if (zooming) zoomFrames.capture(frame, scene, began);
    else zoomFrames.drop();
    return groundComplete && !sprites.anyStretched;
  }

  /** Paints a little of the ground that is just off screen. Returns false if there is no more. */
  paintAhead(): boolean {
    return this.ground.paintAhead();
  }

  /** Drops the sprites, which a new font or pixel ratio makes out of date. */
  clearSprites(): void {
    this.sprites.clear();
    this.shown = null;
  }

  /** Drops the sprites and the painted ground. */
  clear(): void {
    this.ground.clear();
    this.clearSprites();
  }
}

/** Returns the box on the screen that holds some boxes on the map. */
function screenBoxAround(frame: FrameContext, areas: readonly Box[]): Box {
  return boxAround(
    areas.flatMap(({ left, top, right, bottom }) => [
      frame.project({ x: left, y: top }),
      frame.project({ x: right, y: bottom }),
    ]),
  );
}

/** Returns whether ground that was painted for one atlas is valid for the other. */
function sameAtlas(a: SceneAtlas, b: SceneAtlas): boolean {
  if (a === b) return true;
  const sameSize = a.width === b.width && a.region_runs.length === b.region_runs.length;
  return (
    sameSize && a.height === b.height && a.region_runs.every((n, at) => n === b.region_runs[at])
  );
}
