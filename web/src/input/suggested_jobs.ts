/**
 * Chooses which jobs get a visible button for the selected units. The core decides which jobs are
 * possible.
 */

import type { Aim, Unit, UnitType, View } from "../protocol.ts";
import type { ButtonName } from "../view/posture_definition_type.ts";
import { POSTURE_BUTTONS } from "../view/posture_definitions.ts";
import { domainOf } from "../view/unit_queries.ts";

export const MAX_SUGGESTED = 3;

/**
 * Splits the possible jobs into the few likely ones and the others. `garrisonNeeded` is true if
 * some city lacks a full garrison.
 */
export function suggestJobs(
  view: View,
  units: readonly Unit[],
  aims: readonly Aim[],
  garrisonNeeded: boolean,
  most: number,
): { likely: ButtonName[]; others: ButtonName[] } {
  const kinds = units.flatMap((unit) => view.rules.units[unit.type] ?? []);
  const all = (ability: UnitType["abilities"][number]) =>
    kinds.every((kind) => kind.abilities.includes(ability));
  const only = (domain: string) => kinds.every((kind) => domainOf(kind) === domain);
  const troops = units.some((unit) => unit.stance);
  const carriers = kinds.some((kind) => kind.carries > 0);
  const afloat = units.some((unit) => unit.aboard !== null && unit.stance);
  // A job that is not ranked here is always behind More.
  const ranked: readonly (readonly [boolean, ...ButtonName[]])[] = [
    [only("air"), "strike", "intercept", "recon"],
    [all("govern"), "govern"],
    [all("depot"), "extend"],
    [all("engineer"), "road", "fort", "airfield"],
    [all("airborne"), "drop"],
    [carriers || afloat, "invade"],
    [carriers && only("sea"), "ferry"],
    [only("sea") && !carriers, "patrol", "escort", "explore"],
    [all("support"), "support"],
    [all("flak") && !only("sea"), "escort"],
    [troops && units.length > 1, "line", "defend", "explore"],
    [troops && units.length === 1, "explore", "defend"],
    [troops && garrisonNeeded, "garrison"],
  ];
  const presets = (Object.keys(POSTURE_BUTTONS) as ButtonName[]).filter((name) => {
    const { aiming } = POSTURE_BUTTONS[name];
    return aiming.by === "preset" && all(aiming.ability);
  });
  const possible = [...aims.filter((aim) => aim !== "go" && aim !== "via"), ...presets];
  const wanted = new Set(ranked.flatMap(([apt, ...jobs]) => (apt ? jobs : [])));
  const likely = [...wanted].filter((job) => possible.includes(job)).slice(0, most);
  return { likely, others: possible.filter((job) => !likely.includes(job)) };
}
