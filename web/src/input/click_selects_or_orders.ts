/** Decides whether a click selects what is on a hex, or orders the selected units to go there. */

import type { Tile } from "../map/scene_types.ts";
import type { Unit, View } from "../protocol.ts";
import { objectivesAbout } from "../view/objectives.ts";
import { cargoOf, commonValue, domainOf, unitsAt } from "../view/unit_queries.ts";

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

/**
 * Returns whether a plain click gives an order. `bases` are the hexes that the selected aircraft
 * can fly to.
 */
export function clickGivesOrder(
  view: View,
  selected: readonly Unit[],
  tile: Tile,
  bases: readonly Tile[],
): boolean {
  const kinds = selected.map((unit) => view.rules.units[unit.type]);
  const domain = commonValue(kinds.map(domainOf));
  const [here, city] = [unitsAt(view, tile), tile in view.forces.cities];
  if (selected.some((unit) => unit.tile === tile)) return false;
  if (domain === "air" && bases.includes(tile)) return true;
  const isLoadedShip = selected.some((unit) => cargoOf(view, unit).length > 0);
  if (city && (isLoadedShip || isDestinationOf(view, selected, tile))) return true;
  if (city) return selected.length > 1 || kinds.every((kind) => kind?.abilities.includes("govern"));
  const hasBerth = (ship: Unit) => {
    const berths = view.rules.units[ship.type]?.[domain === "air" ? "hangar" : "carries"] ?? 0;
    return berths > cargoOf(view, ship).length;
  };
  return here.length === 0 || ((domain === "land" || domain === "air") && here.some(hasBerth));
}
