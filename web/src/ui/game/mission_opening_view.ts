/** Aims the camera as a mission opens. Its capital may be far from where anything happens. */

import { centred, clampCamera, clearArea, fitted, type Viewport } from "../../map/camera.ts";
import { boxAround, centreOf, clamp, grown, middleOf } from "../../map/geometry.ts";
import { DETAIL_ZOOM } from "../../map/marks/units/counter_stacks.ts";
import type { View } from "../../protocol.ts";
import { objectivesOf } from "../../view/objectives.ts";

/** From this zoom a counter has all its badges, and a city's name covers little. */
const ROOMY_ZOOM = 27;
/** In map units. */
const MARGIN = 1.5;

/**
 * Returns a camera on the seat's units and objectives. If they do not all fit at a readable size,
 * it goes only as far towards the objectives as keeps the units, or most of them, in view.
 */
export function missionOpeningCamera(view: View, viewport: Viewport, roomy: boolean) {
  const { atlas } = view;
  const tiles = Object.values(view.forces.units).map(({ tile }) => tile);
  const units = tiles.length > 0 ? tiles : view.forces.homeland;
  const places = objectivesOf(view, "main").flatMap((each) => each.places);
  const all = grown(boxAround([...units, ...places].map((tile) => centreOf(atlas, tile))), MARGIN);
  const zoom = Math.max(fitted(viewport, atlas, all).zoom, roomy ? ROOMY_ZOOM : DETAIL_ZOOM);
  const [clear, middle] = [clearArea(viewport), middleOf(all)];
  // Any spare width goes to the left, where the selection's panel will open.
  const spare = Math.max(0, (clear.right - clear.left) / zoom - (all.right - all.left));
  const wanted = { ...middle, x: middle.x - Math.min(spare, viewport.insets.right / zoom) / 2 };
  const along = (axis: "x" | "y", pixels: number) => {
    const army = units.map((tile) => centreOf(atlas, tile)[axis]).sort((a, b) => a - b);
    const reach = pixels / zoom / 2 - MARGIN;
    const [least, most] = [Math.max(...army) - reach, Math.min(...army) + reach];
    return least <= most ? clamp(wanted[axis], least, most) : (army[army.length >> 1] as number);
  };
  const [x, y] = [along("x", clear.right - clear.left), along("y", clear.bottom - clear.top)];
  return clampCamera(centred(viewport, { x, y }, zoom), viewport, atlas);
}
