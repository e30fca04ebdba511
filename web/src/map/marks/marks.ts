/** Everything that lies over the ground, from the bottom up. */

import type { Lens } from "../lens.ts";
import type { Scene } from "../scene.ts";
import {
  drawArrows,
  drawFlights,
  drawStrikes,
  drawSupplyChanges,
  drawTurnNumbers,
} from "./arrows.ts";
import { drawTowns, type Label, placeCities, ROOMY_ZOOM } from "./cities.ts";
import { drawEffects, drawTracks } from "./effects.ts";
import { drawFormationAreas, placeFormations, type Standard } from "./formations.ts";
import { drawChosen, drawGroundHighlights, drawPointers, drawSketch } from "./highlights.ts";
import { drawAges, drawUncertainty } from "./intelligence.ts";
import { drawEstimates, drawIntentions } from "./intentions.ts";
import { drawJobSigns, drawJobs } from "./jobs.ts";
import { drawPlaceNames, Lettering } from "./lettering.ts";
import { placeNotices } from "./notices.ts";
import { drawRegions, placeRegions } from "./regions.ts";
import { drawRuins } from "./ruins.ts";
import { drawWorksites } from "./signs.ts";
import { COUNTER_ZOOM, drawCounters, drawFlyers, type Footprint } from "./stacks.ts";
import { drawPrizes, drawTargets } from "./stakes.ts";
import { drawSupply } from "./supply.ts";
import { drawTheatreAreas, placeTheatres } from "./theatres.ts";
import { drawThreat } from "./threat.ts";

/** What a click can land on, besides the ground. */
export interface Targets {
  labels: readonly Label[];
  footprints: readonly Footprint[];
  standards: readonly Standard[];
}

export function drawMarks(lens: Lens, scene: Scene): Targets {
  const lettering = new Lettering();
  const posted = placeNotices(lens, scene, lettering);
  const cityLabels = placeCities(lens, scene, lettering);
  const { overlay } = scene;
  if (overlay?.kind === "supply") drawSupply(lens, scene, overlay);
  if (overlay?.kind === "theatres") {
    drawTheatreAreas(lens, scene, overlay);
    posted.unshift(...placeTheatres(lens, scene, overlay, lettering));
  }
  if (overlay?.kind === "age") drawAges(lens, overlay);
  if (overlay?.kind === "threat") drawThreat(lens, overlay);
  if (overlay?.kind === "regions") {
    drawRegions(lens, overlay);
    posted.unshift(...placeRegions(lens, overlay, lettering));
  }
  const standards = placeFormations(lens, scene, lettering);
  posted.unshift(...standards);
  drawUncertainty(lens, scene);
  drawGroundHighlights(lens, scene);
  drawFormationAreas(lens, scene);
  drawJobs(lens, scene);
  drawTargets(lens, scene);
  drawIntentions(lens, scene);
  drawRuins(lens, scene, lettering);
  drawPlaceNames(lens, scene, lettering);
  drawTowns(lens, scene);
  drawArrows(lens, scene);
  if (lens.zoom >= COUNTER_ZOOM) drawFlights(lens, scene, "standing");
  drawTracks(lens, scene);
  drawPointers(lens, scene);
  // A plate hangs into the hexes below its city, and must not hide a unit there. Further off,
  // counters crowd together, and would hide the name of every city that is fought over.
  const stampLabels = () => {
    for (const { sprite, at } of cityLabels) lens.stamp(sprite, at);
  };
  if (lens.zoom >= ROOMY_ZOOM) stampLabels();
  const footprints = drawCounters(lens, scene);
  drawChosen(lens, footprints);
  drawStrikes(lens, scene);
  if (lens.zoom < ROOMY_ZOOM) stampLabels();
  drawJobSigns(lens, scene);
  drawWorksites(lens, scene);
  drawPrizes(lens, scene);
  drawEstimates(lens, scene);
  for (const { sprite, at } of posted) lens.stamp(sprite, at);
  drawFlights(lens, scene, "selected", "proposed");
  drawSupplyChanges(lens, scene);
  drawTurnNumbers(lens, scene);
  drawSketch(lens, scene);
  drawFlyers(lens, scene);
  drawEffects(lens, scene);
  return { labels: cityLabels, footprints, standards };
}
