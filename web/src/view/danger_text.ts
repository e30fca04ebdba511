/** Finds and describes the advisor's warnings of what the enemy could do this turn. */

import type { Tile } from "../map/scene_types.ts";
import type { Danger, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import {
  capitalised,
  cityName,
  locationText,
  partyName,
  unitListText,
} from "./names_and_descriptions.ts";

/** Returns the hex on which the map shows the unit or city that is in danger. */
export const dangerSubjectTile = (view: View, { unit, tile }: Danger): Tile =>
  view.forces.units[unit ?? -1]?.tile ?? tile;

/** Returns the dangers to what is on a hex now, and to what will be there when it is attacked. */
export const dangersAt = (view: View, dangers: readonly Danger[], tile: Tile) =>
  dangers.filter((each) => each.tile === tile || dangerSubjectTile(view, each) === tile);

/** Returns `dangerText` without its capital letter and full stop. */
export function dangerClause(view: View, danger: Danger, { located = false } = {}): string {
  const { danger: say } = words;
  const contacts = danger.enemies.flatMap((id) => view.knowledge.contacts[id] ?? []);
  const enemies = say.enemies(unitListText(view, contacts));
  if (danger.unit === null) return say.city[danger.grade](cityName(view, danger.tile), enemies);
  const unit = view.forces.units[danger.unit];
  const name = partyName(view, unit);
  const subject = located ? say.where(name, locationText(view, danger.tile)) : name;
  const clause = say.unit[danger.grade](subject, enemies);
  return unit && unit.tile !== danger.tile ? say.afterMove(clause) : clause;
}

/**
 * Returns a danger as one sentence, such as "Your Infantry could be destroyed by the enemy's
 * Armour ×2." With `located` it also says where a unit is, for a list.
 */
export const dangerText = (view: View, danger: Danger, options: { located?: boolean } = {}) =>
  words.danger.sentence(capitalised(dangerClause(view, danger, options)));
