/** Draws all the marks over the ground, in order from bottom to top. */

import type { FrameContext } from "../drawing/frame_context.ts";
import type { Scene } from "../scene_types.ts";
import { drawTowns } from "./cities/name_plates.ts";
import type { CityLabel } from "./cities/place_city_labels.ts";
import { drawPrizes, drawTargets } from "./cities/victory_markers.ts";
import { drawDangerHexes, drawThreats } from "./danger_marks.ts";
import { drawEffects, drawRetreatTrails } from "./effects/playback_effects.ts";
import { drawAdvances, drawFronts } from "./front_lines.ts";
import { drawTagLeaders } from "./labels/news_tags.ts";
import { placeAllLabels } from "./labels/place_all_labels.ts";
import { drawObjectiveAreas } from "./objective_marks.ts";
import { drawArrows, drawStrikes, drawSupplyChanges, drawTurnNumbers } from "./orders/arrows.ts";
import { drawFlights } from "./orders/flights.ts";
import { drawJobSigns, drawJobs } from "./orders/job_areas.ts";
import { drawWorksites } from "./orders/job_icons.ts";
import {
  drawGroundHighlights,
  drawSelectionRing,
  drawSketch,
  drawTopHighlights,
} from "./orders/selection_highlights.ts";
import { drawEstimates, drawIntentions } from "./overlays/ai_plan_arrows.ts";
import { drawRegions } from "./overlays/regions.ts";
import { drawAges, drawUncertainty } from "./overlays/stale_intelligence.ts";
import { drawSupply } from "./overlays/supply.ts";
import { drawTheatreAreas } from "./overlays/theatre_areas_and_flags.ts";
import { drawThreat } from "./overlays/threat.ts";
import type { PlacedSprite } from "./place_names_and_label_layout.ts";
import { drawCounters, drawFlyers, type Footprint, OVERVIEW_ZOOM } from "./units/counter_stacks.ts";
import { drawFormationAreas, type FormationFlag } from "./units/formation_flags.ts";

/** The marks that a click can hit. */
export interface ClickTargets {
  labels: readonly CityLabel[];
  /** The cities' tags and gauges. */
  signs: readonly CityLabel[];
  footprints: readonly Footprint[];
  flags: readonly FormationFlag[];
}

export function drawMarks(frame: FrameContext, scene: Scene): ClickTargets {
  const { overlay } = scene;
  const labels = placeAllLabels(frame, scene);
  const stamp = (placed: readonly PlacedSprite[]) => {
    for (const { sprite, at, opacity } of placed) frame.drawSprite(sprite, at, opacity);
  };
  if (!overlay) drawAdvances(frame, scene);
  if (overlay?.kind === "supply") drawSupply(frame, scene, overlay);
  if (overlay?.kind === "theatres") drawTheatreAreas(frame, scene, overlay);
  if (overlay?.kind === "age") drawAges(frame, overlay);
  if (overlay?.kind === "threat") drawThreat(frame, overlay);
  if (overlay?.kind === "regions") drawRegions(frame, overlay);
  drawUncertainty(frame, scene);
  drawObjectiveAreas(frame, scene);
  drawDangerHexes(frame, scene);
  drawGroundHighlights(frame, scene);
  drawJobs(frame, scene);
  drawFormationAreas(frame, scene);
  drawTargets(frame, scene);
  drawIntentions(frame, scene);
  stamp(labels.places);
  drawFronts(frame, scene);
  const tags = [...labels.battles, ...labels.tags, ...labels.warnings];
  stamp(labels.landmarks.signs);
  drawTagLeaders(frame, [...tags, ...labels.landmarks.names, ...labels.cities]);
  drawTowns(frame, scene);
  // Tags and seals go under arrows and counters, which may move across them.
  stamp([...tags, ...labels.objectives]);
  drawArrows(frame, scene);
  if (frame.zoom >= OVERVIEW_ZOOM) drawFlights(frame, scene, "standing");
  drawRetreatTrails(frame, scene);
  drawTopHighlights(frame, scene);
  const footprints = drawCounters(frame, labels.stacks, scene.viewer);
  drawSelectionRing(frame, scene, footprints);
  drawStrikes(frame, scene);
  drawThreats(frame, scene);
  stamp(labels.dangerSigns);
  stamp([...labels.landmarks.names, ...labels.cities]);
  drawJobSigns(frame, scene);
  drawWorksites(frame, scene);
  drawPrizes(frame, scene);
  drawEstimates(frame, scene);
  for (const placed of [labels.flags, labels.overlays, labels.gauges]) stamp(placed);
  drawFlights(frame, scene, "selected", "proposed");
  drawSupplyChanges(frame, scene);
  drawTurnNumbers(frame, scene);
  drawSketch(frame, scene);
  drawFlyers(frame, scene);
  drawEffects(frame, scene);
  return {
    labels: labels.cities,
    signs: [...labels.tags, ...labels.gauges],
    footprints,
    flags: labels.flags,
  };
}
