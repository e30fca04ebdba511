/** Questions about the nations in a View. */

import type { Nation, NationChoices, View } from "../protocol.ts";

/** Returns the nation that a seat plays, or undefined for the plain start. */
export function nationOf(view: Pick<View, "rules" | "seats">, seat: number): Nation | undefined {
  const key = view.seats[seat]?.nation;
  return key ? view.rules.nations[key] : undefined;
}

export const hasNations = ({ seats }: Pick<View, "seats">) => seats.some(({ nation }) => nation);

/** Returns the nations that are in a game, in the form that their cards are drawn from. */
export const nationsIn = ({ rules }: Pick<View, "rules">): NationChoices => ({
  nations: rules.nations,
  units: rules.units,
  starting_units: rules.economy.starting_units,
  icons: rules.icons,
});

/** Returns the unit types that a player's lists offer. A rival nation's own units are left out. */
export function offeredTypes(view: View): string[] {
  const { units, nations } = view.rules;
  const rivals = Object.entries(nations).filter(([key]) => key !== view.forces.nation);
  return Object.keys(units).filter(
    (type) => units[type]?.buildable && !rivals.some(([, nation]) => type in nation.units),
  );
}
