/** Words for what would lose a mission, and for what has lost it. */

import type { DefeatCondition, SeatObjective, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { listed } from "../words/number_format.ts";
import { cityName, nearestPlace, seatName, typeName } from "./names_and_descriptions.ts";
import { defeatsOf, isKept } from "./objectives.ts";
import { briefUnitList } from "./turn_report_text.ts";

const { defeat: say } = words.objectives;

const placeNames = (view: View, tiles: readonly number[]) => [
  ...new Set(tiles.map((tile) => nearestPlace(view, tile).name)),
];

function unitsText(view: View, { need, group, types }: DefeatCondition): string {
  if (group) return say.ofGroup(need, group);
  if (types.length === 0) return words.dispatch.units(need);
  return words.unitNames.several(say.anyOf(types.map((type) => typeName(view, type))), need);
}

/** Returns a sentence such as "You lose if Harth Quay falls". */
export function conditionText(view: View, condition: DefeatCondition): string {
  const { on, seat, places } = condition;
  const [realm, place] = [seatName(view, seat), say.anyOf(placeNames(view, places))];
  if (on === "arrival") return say.ifArrive(realm, unitsText(view, condition), place);
  if (on === "capture") return say.ifTaken(realm, place);
  return place ? say.ifFalls(place) : say.ifDestroyed(realm, unitsText(view, condition));
}

const isMet = ({ have, need }: DefeatCondition) => have >= need;

/** Returns the condition that has lost the mission, if one has. */
export const metCondition = (view: View) => defeatsOf(view).find(isMet);

/** Returns the places that an objective needed and did not have. Those lost last turn come alone. */
export function missingPlaces(view: View, { places, met }: SeatObjective): number[] {
  const missing = places.filter((tile) => !met.includes(tile));
  const fallen = missing.filter((tile) =>
    view.events.some((e) => e.kind === "captured" && e.city === tile && e.previous === view.seat),
  );
  return fallen.length > 0 ? fallen : missing;
}

function fallText(view: View, tile: number): string {
  const { cities, contacts } = view.knowledge;
  if (!(tile in cities)) return say.overrun(nearestPlace(view, tile).name);
  const city = cityName(view, tile);
  if (tile in view.forces.cities) return say.restless(city);
  const takers = Object.values(contacts).filter((each) => each.tile === tile && each.type);
  return takers.length > 0 ? say.fellTo(city, briefUnitList(view, takers)) : say.fell(city);
}

function metText(view: View, condition: DefeatCondition): string {
  const { on, seat, places } = condition;
  const [realm, units] = [seatName(view, seat), unitsText(view, condition)];
  if (on === "arrival") return say.arrived(realm, units, say.anyOf(placeNames(view, places)));
  if (places.length === 0) return say.lost(realm, units);
  const fallen = places.filter((tile) => !(tile in view.forces.cities));
  return fallen.map((tile) => fallText(view, tile)).join(" ");
}

/** Says how and where a main objective failed. It is empty if there is nothing to add to its name. */
export function failureText(view: View, objective: SeatObjective): string {
  const { do: task, have, need, last_turn, since, turns } = objective;
  const condition = metCondition(view);
  if (condition) return metText(view, condition);
  if (task === "protect") return have > need ? say.tooManyLost(have, need) : "";
  const missing = missingPlaces(view, objective);
  if (isKept(objective)) return missing.map((tile) => fallText(view, tile)).join(" ");
  const moving = task === "escort" || task === "evacuate";
  if (since + turns - 1 <= last_turn) return moving && objective.group ? say.tooFewLeft : "";
  const short = need > 1 && have < need ? say.short(have, need) : say.late;
  const time = turns > 1 ? say.tooLateToBegin(turns) : short;
  if (moving || have >= need || missing.length === 0) return time;
  return `${time} ${say.notTaken(listed(placeNames(view, missing)))}`;
}
