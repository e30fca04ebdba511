/** Shares out the room on the screen among all labels, the most important first. */

import type { FrameContext } from "../../drawing/frame_context.ts";
import type { Scene } from "../../scene_types.ts";
import { placeGauges } from "../cities/integration_gauges.ts";
import { placeCities } from "../cities/place_city_labels.ts";
import { placeRuins } from "../cities/ruins.ts";
import { placeDangerSigns } from "../danger_marks.ts";
import { keepFrontsClear } from "../front_lines.ts";
import { placeObjectiveSeals, placeWarningTags } from "../objective_marks.ts";
import { placeRegions } from "../overlays/regions.ts";
import { placeTheatres } from "../overlays/theatre_areas_and_flags.ts";
import { placePlaceNames } from "../place_names_and_label_layout.ts";
import { placeStacks } from "../units/counter_stacks.ts";
import { placeFormations } from "../units/formation_flags.ts";
import { LabelLayout, square } from "./label_layout.ts";
import { placeBattleTags, placeCityTags } from "./news_tags.ts";
import { placeScenarioLandmarks } from "./scenario_landmarks.ts";

/** Returns where every counter and label goes. It draws nothing. */
export function placeAllLabels(frame: FrameContext, scene: Scene) {
  const { overlay } = scene;
  const layout = new LabelLayout();
  const stacks = placeStacks(frame, scene);
  // Labels ignore moving counters, or they would jump about during playback.
  for (const { top, at, size } of stacks) if (!top.motion) layout.addCounter(square(size / 2), at);
  const dangerSigns = placeDangerSigns(frame, scene, stacks);
  for (const { sprite, at } of dangerSigns) layout.addCounter(square(0.7 * sprite.box.right), at);
  const objectives = placeObjectiveSeals(frame, scene, layout);
  const gauges = placeGauges(frame, scene, layout);
  const cities = placeCities(frame, scene, layout);
  for (const { sprite, at } of dangerSigns) layout.reserve(square(0.7 * sprite.box.right), at);
  const tags = placeCityTags(frame, scene, layout, cities);
  const landmarks = placeScenarioLandmarks(frame, scene, layout);
  const warnings = placeWarningTags(frame, scene, layout);
  keepFrontsClear(frame, scene, layout);
  const overlays = [
    ...(overlay?.kind === "theatres" ? placeTheatres(frame, scene, overlay, layout) : []),
    ...(overlay?.kind === "regions" ? placeRegions(frame, overlay, layout) : []),
  ];
  const battles = placeBattleTags(frame, scene, layout);
  const flags = placeFormations(frame, scene, layout);
  const places = [...placeRuins(frame, scene, layout), ...placePlaceNames(frame, scene, layout)];
  return {
    stacks,
    dangerSigns,
    objectives,
    gauges,
    cities,
    tags,
    landmarks,
    warnings,
    battles,
    overlays,
    flags,
    places,
  };
}
