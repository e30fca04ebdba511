/** Everything that lies over the ground, from the bottom up. */

import type { Lens } from "../lens.ts";
import type { Scene } from "../scene.ts";
import { drawArrows, drawStrikes, drawSupplyChanges, drawTurnNumbers } from "./arrows.ts";
import { drawTowns, type Label, placeCities, TOWN_ZOOM } from "./cities.ts";
import { drawEffects } from "./effects.ts";
import { drawGroundHighlights, drawPointers } from "./highlights.ts";
import { drawPlaceNames, Lettering } from "./lettering.ts";
import { placeNotices } from "./notices.ts";
import { drawRuins } from "./ruins.ts";
import { drawCounters } from "./stacks.ts";
import { drawSupply } from "./supply.ts";
import { drawTheatreAreas, placeTheatres } from "./theatres.ts";

/** Draws them, and gives the cities' labels, which a click can land on. */
export function drawMarks(lens: Lens, scene: Scene): Label[] {
  const lettering = new Lettering();
  const posted = placeNotices(lens, scene, lettering);
  const cityLabels = placeCities(lens, scene, lettering);
  const { overlay } = scene;
  if (overlay?.kind === "supply") drawSupply(lens, scene, overlay);
  if (overlay?.kind === "theatres") {
    drawTheatreAreas(lens, scene, overlay);
    posted.unshift(...placeTheatres(lens, scene, overlay, lettering));
  }
  drawGroundHighlights(lens, scene);
  drawRuins(lens, scene, lettering);
  drawPlaceNames(lens, scene, lettering);
  drawTowns(lens, scene);
  drawArrows(lens, scene);
  drawPointers(lens, scene);
  // A plate hangs into the hexes below its city, and must not hide a unit there. Further off, a
  // city is only its seal, which its own units must not hide.
  const stampLabels = () => {
    for (const { sprite, at } of cityLabels) lens.stamp(sprite, at);
  };
  if (lens.zoom >= TOWN_ZOOM) stampLabels();
  drawCounters(lens, scene);
  if (lens.zoom < TOWN_ZOOM) stampLabels();
  for (const { sprite, at } of posted) lens.stamp(sprite, at);
  drawStrikes(lens, scene);
  drawSupplyChanges(lens, scene);
  drawTurnNumbers(lens, scene);
  drawEffects(lens, scene);
  return cityLabels;
}
