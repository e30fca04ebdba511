/** Which of a selection's jobs are worth a place in sight. The core says which it can do at all. */

import type { Unit, UnitType, View } from "../protocol.ts";
import type { Aim } from "./aiming.ts";
import { domainOf } from "./troops.ts";

export type Job = Exclude<Aim, "go" | "via"> | "govern" | "extend";

const IN_SIGHT = 3;

/** `restless` means that some city is short of its garrison. */
export function repertoire(
  view: View,
  units: readonly Unit[],
  aims: readonly Aim[],
  restless: boolean,
): { likely: Job[]; others: Job[] } {
  const kinds = units.flatMap((unit) => view.rules.units[unit.type] ?? []);
  const all = (ability: UnitType["abilities"][number]) =>
    kinds.every((kind) => kind.abilities.includes(ability));
  const only = (domain: string) => kinds.every((kind) => domainOf(kind) === domain);
  const troops = units.some((unit) => unit.stance);
  const carriers = kinds.some((kind) => kind.carries > 0);
  const afloat = units.some((unit) => unit.aboard !== null && unit.stance);
  const ranked: readonly (readonly [boolean, ...Job[]])[] = [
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
    [troops && units.length > 1, "line", "defend"],
    [troops && units.length === 1, "explore", "defend"],
    [troops && restless, "garrison"],
    [troops, "explore"],
  ];
  const possible: Job[] = [
    ...aims.filter((aim) => aim !== "go" && aim !== "via"),
    ...(all("govern") ? (["govern"] as const) : []),
    ...(all("depot") ? (["extend"] as const) : []),
  ];
  const wanted = new Set(ranked.flatMap(([apt, ...jobs]) => (apt ? jobs : [])));
  const likely = [...wanted].filter((job) => possible.includes(job)).slice(0, IN_SIGHT);
  return { likely, others: possible.filter((job) => !likely.includes(job)) };
}
