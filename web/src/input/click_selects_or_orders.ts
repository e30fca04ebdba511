/** Decides whether a click selects what is on a hex, or orders the selected units to go there. */

import type { Tile } from "../map/scene_types.ts";
import type { Unit, View } from "../protocol.ts";
import { objectivesAbout } from "../view/objectives.ts";
import { cargoOf, commonValue, domainOf, isMobile, unitsAt } from "../view/unit_queries.ts";

/**
 * Returns whether a unit's counter is drawn beside its city or base. A click on such a counter
 * selects the unit.
 */
export function isDrawnBesideBase(view: View, unit: Unit): boolean {
  const domain = domainOf(view.rules.units[unit.type]);
  return domain === "air" || (domain === "sea" && unit.tile in view.forces.cities);
}

/** Returns whether an open objective wants any of some units brought to a hex. */
const isDestinationOf = (view: View, selected: readonly Unit[], tile: Tile) =>
  selected.some(({ id }) => objectivesAbout(view, id).some(({ places }) => places.includes(tile)));

/** How a hex was clicked, and how the selected units came to be selected. */
export interface ClickContext {
  /** The hexes that the selected aircraft can fly to. */
  bases: readonly Tile[];
  /** True if the game selected the units, and the player may not have noticed. */
  automatic: boolean;
  /** True if the click may have been meant for one of the player's units on the hex. */
  onOwnUnit: boolean;
}

/** Returns whether a plain click gives an order. */
export function clickGivesOrder(
  view: View,
  selected: readonly Unit[],
  tile: Tile,
  { bases, automatic, onOwnUnit }: ClickContext,
): boolean {
  const kinds = selected.map((unit) => view.rules.units[unit.type]);
  const domain = commonValue(kinds.map(domainOf));
  const [here, city] = [unitsAt(view, tile), tile in view.forces.cities];
  if (selected.some((unit) => unit.tile === tile)) return false;
  if (automatic && here.some((unit) => isMobile(view.rules, unit))) return false;
  if (domain === "air" && bases.includes(tile)) return true;
  if (city) {
    const isLoadedShip = selected.some((unit) => cargoOf(view, unit).length > 0);
    const governs = kinds.every((kind) => kind?.abilities.includes("govern"));
    if (isLoadedShip || governs || isDestinationOf(view, selected, tile)) return true;
    return !automatic && (selected.length > 1 || (domain !== "air" && !onOwnUnit));
  }
  const hasBerth = (ship: Unit) => {
    const berths = view.rules.units[ship.type]?.[domain === "air" ? "hangar" : "carries"] ?? 0;
    return berths > cargoOf(view, ship).length;
  };
  return here.length === 0 || ((domain === "land" || domain === "air") && here.some(hasBerth));
}
