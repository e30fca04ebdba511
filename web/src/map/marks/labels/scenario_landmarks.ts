/** Names a scenario's Landmarks. Its briefing speaks of them, so they come before the news. */

import type { FrameContext } from "../../drawing/frame_context.ts";
import { FONTS } from "../../drawing/palette.ts";
import { clamp, type Point } from "../../geometry.ts";
import type { Scene } from "../../scene_types.ts";
import { nameSprite, type PlacedSprite, signSprite } from "../place_names_and_label_layout.ts";
import { COUNTER_ZOOM } from "../units/counter_stacks.ts";
import { inked, type LabelLayout, square } from "./label_layout.ts";
import { ringsOut, ringsRound } from "./rings_of_places.ts";

const RINGS = 4;
/** Half the side of a Landmark's sign, in pixels. */
const SIGN_REACH = 8;

/** A name that found no room beside its hex has a line to `about`. */
type LandmarkName = PlacedSprite & { about?: Point };

/** Returns each Landmark's sign, which marks its very hex, and its name. */
export function placeScenarioLandmarks(frame: FrameContext, scene: Scene, layout: LabelLayout) {
  const { zoom, spriteZoom, palette } = frame;
  const size = Math.round(clamp(10 + spriteZoom * 0.17, 11, 18) * frame.textScale);
  const style = { face: FONTS.names, size, colour: palette.ink, italic: true };
  const shown = (scene.objectives && zoom >= COUNTER_ZOOM ? scene.atlas.landmarks : [])
    .map((each) => ({ ...each, about: frame.centre(each.tile) }))
    .filter(({ about }) => frame.isOnScreen(about, 150));
  const signs = shown.map(({ type, about }): PlacedSprite => {
    layout.addCounter(square(SIGN_REACH), about);
    return { sprite: signSprite(frame, type, palette.ink), at: about };
  });
  const names = shown.flatMap(({ name, about }): LandmarkName[] => {
    const sprite = nameSprite(frame, name, style);
    const face = inked(sprite.box);
    const beside = [SIGN_REACH + 1, 0.85 * zoom].flatMap((gap) =>
      [1, -1].map((south) => ({ x: about.x, y: about.y + south * (gap + face.bottom) })),
    );
    const near = layout.findClear(face, beside);
    if (near) return [{ sprite, at: near }];
    const around = ringsRound(about, face, ringsOut(frame, RINGS));
    const at = layout.findClear(face, around) ?? layout.findOverCounters(face, around);
    return at ? [{ sprite, at, about }] : [];
  });
  return { signs, names };
}
