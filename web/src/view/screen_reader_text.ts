/** Describes hexes and the last turn's events in words, for screen readers. */

import { bearing, centreOf, distance, type Size } from "../map/geometry.ts";
import { NEUTRAL, type Tile } from "../map/scene_types.ts";
import type { Danger, Moved, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { dangerClause, dangersAt } from "./danger_text.ts";
import type { DispatchLine } from "./dispatch/dispatch_line.ts";
import {
  capitalised,
  countNames,
  locationText,
  partyName,
  seatName,
  terrainAt,
  unitListText,
} from "./names_and_descriptions.ts";
import { scriptNotesAt } from "./objectives.ts";
import { dispatchLinesOf, withRepeatCount } from "./turn_report_text.ts";
import { unitsAt } from "./unit_queries.ts";

const { screenReader, bearings, eventLog } = words;

/** Returns a distance and direction, such as "3 hexes north-east". */
export function bearingText(atlas: Size, from: Tile, to: Tile): string {
  if (from === to) return bearings.here;
  return bearings.away(distance(atlas, from, to), compassPoint(atlas, from, to));
}

/** Returns the nearest of eight directions, such as "north-east". */
export function compassPoint(atlas: Size, from: Tile, to: Tile): string {
  const eighths = (bearing(centreOf(atlas, from), centreOf(atlas, to)) * 4) / Math.PI;
  return bearings.points.at(Math.round(eighths)) ?? "";
}

function cityText(view: View, tile: Tile): string | undefined {
  const city = view.knowledge.cities[tile];
  if (!city) return undefined;
  const size = view.rules.economy.cities[city.size].name;
  if (city.owner === view.seat) return screenReader.ownCity(city.name, size);
  if (city.owner === NEUTRAL) return screenReader.freeCity(city.name, size);
  return screenReader.city(city.name, size, seatName(view, city.owner));
}

/** Describes everything that is known about a hex, the `dangers` there, and its direction from `origin`. */
export function hexText(view: View, tile: Tile, origin: Tile, dangers: readonly Danger[]): string {
  const { knowledge, atlas } = view;
  const own = unitsAt(view, tile);
  const contacts = Object.values(knowledge.contacts).filter((each) => each.tile === tile);
  const sightings = contacts.map((each) =>
    each.live
      ? partyName(view, each)
      : screenReader.rememberedUnit(partyName(view, each), words.unit.age(view.turn - each.seen)),
  );
  const terrain = terrainAt(view, tile);
  const parts = [
    cityText(view, tile) ?? terrain?.name ?? words.map.unexplored,
    atlas.landmarks.find((each) => each.tile === tile)?.name,
    ...scriptNotesAt(view, tile),
    own.length > 0 && words.unitNames.own(unitListText(view, own)),
    ...countNames(sightings),
    ...new Set(dangersAt(view, dangers, tile).map((each) => dangerClause(view, each))),
    terrain && !knowledge.sight.includes(tile) && screenReader.remembered,
    tile !== origin && bearingText(atlas, origin, tile),
  ];
  return screenReader.sentences(parts.flatMap((part) => (part ? capitalised(part) : [])));
}

function moveLine(view: View, before: View | undefined, { unit, path, pace }: Moved): DispatchLine {
  const [from = 0, to = from] = [path[0], path.at(-1)];
  const [party] = [view, before].flatMap(
    (each) => each?.forces.units[unit] ?? each?.knowledge.contacts[unit] ?? [],
  );
  const [name, verb] = [partyName(view, party), eventLog.moved[pace]];
  const place = locationText(view, to);
  const text =
    from === to
      ? eventLog.returned(name, verb, place)
      : eventLog.move(name, verb, bearingText(view.atlas, from, to), place);
  return { text, tile: to, units: view.forces.units[unit] ? [unit] : [] };
}

/**
 * Returns a line for every event of the last turn, in order. `before` supplies the names of units
 * that were destroyed in it.
 */
export function eventLogOf(view: View, before?: View): DispatchLine[] {
  const lines = view.events.flatMap((event) =>
    event.kind === "moved" ? moveLine(view, before, event) : dispatchLinesOf(view, [event]),
  );
  // Consecutive equal lines become one line with a count.
  const runs: { line: DispatchLine; count: number }[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.line.text === line.text && last.line.detail === line.detail) {
      last.count++;
      last.line.units = [...new Set([...(last.line.units ?? []), ...(line.units ?? [])])];
    } else runs.push({ line, count: 1 });
  }
  return runs.map(({ line, count }) => ({ ...line, text: withRepeatCount(line.text, count) }));
}
