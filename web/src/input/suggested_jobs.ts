/**
 * Chooses which jobs get a visible button for the selected units. The core decides which jobs are
 * possible.
 */

import { distance } from "../map/geometry.ts";
import type { Aim, Unit, UnitType, View } from "../protocol.ts";
import { objectivesAbout } from "../view/objectives.ts";
import type { ButtonName } from "../view/posture_definition_type.ts";
import { POSTURE_BUTTONS } from "../view/posture_definitions.ts";
import { domainOf } from "../view/unit_queries.ts";

export const MAX_SUGGESTED = 3;
/** A ship or a ward within this many hexes suggests a job. */
const NEAR = 4;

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
  const othersNear = Object.values(view.forces.units).filter(
    (other) =>
      !units.includes(other) &&
      units.some(({ tile }) => distance(view.atlas, tile, other.tile) <= NEAR),
  );
  const ferryNear = othersNear.some(({ type }) => view.rules.units[type]?.carries);
  // A far weaker unit that an objective needs, or one that waits for an escort, wants guarding.
  const wardNear = othersNear.some((other) => {
    const kind = view.rules.units[other.type];
    const guarded = objectivesAbout(view, other.id).some((each) => each.do !== "destroy");
    const weak = kinds.every(({ attack }) => attack > 2 * (kind?.attack ?? 0));
    return domainOf(kind) === "land" && ((guarded && weak) || other.status === "needs_escort");
  });
  // A job that is not ranked here is always behind More.
  const ranked: readonly (readonly [boolean, ...ButtonName[]])[] = [
    [only("air"), "strike", "intercept", "recon"],
    [all("govern"), "govern"],
    [all("depot"), "extend"],
    [all("engineer"), "road", "fort", "airfield"],
    [all("airborne"), "drop"],
    [carriers || afloat || all("amphibious") || (troops && ferryNear), "invade"],
    [troops && wardNear, "escort"],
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
