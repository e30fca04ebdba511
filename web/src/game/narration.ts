/** The map and the Cascade in words, for those who cannot see them. */

import { bearing, centreOf, distance, type Extent } from "../map/geometry.ts";
import { NEUTRAL, type Tile } from "../map/scene.ts";
import type { Moved, View } from "../protocol.ts";
import { words } from "../words/words.ts";
import {
  capitalised,
  partyName,
  roster,
  seatName,
  tally,
  terrainAt,
  whereabouts,
} from "./phrases.ts";
import { type Line, linesOf, repeated } from "./reports.ts";
import { unitsAt } from "./troops.ts";

const { spoken, bearings, chronicle } = words;

/** "3 hexes north-east". */
export function bearingText(atlas: Extent, from: Tile, to: Tile): string {
  if (from === to) return bearings.here;
  const eighths = (bearing(centreOf(atlas, from), centreOf(atlas, to)) * 4) / Math.PI;
  return bearings.away(distance(atlas, from, to), bearings.points.at(Math.round(eighths)) ?? "");
}

function cityText(view: View, tile: Tile): string | undefined {
  const city = view.knowledge.cities[tile];
  if (!city) return undefined;
  const size = view.rules.economy.cities[city.size].name;
  if (city.owner === view.seat) return spoken.ownCity(city.name, size);
  if (city.owner === NEUTRAL) return spoken.freeCity(city.name, size);
  return spoken.city(city.name, size, seatName(view, city.owner));
}

/** All that is known of a hex, and where it lies from `origin`. */
export function hexText(view: View, tile: Tile, origin: Tile): string {
  const { knowledge, atlas } = view;
  const own = unitsAt(view, tile);
  const contacts = Object.values(knowledge.contacts).filter((each) => each.tile === tile);
  const sightings = contacts.map((each) =>
    each.live
      ? partyName(view, each)
      : spoken.ghost(partyName(view, each), words.unit.age(view.turn - each.seen)),
  );
  const terrain = terrainAt(view, tile);
  const parts = [
    cityText(view, tile) ?? terrain?.name ?? words.map.unexplored,
    atlas.landmarks.find((each) => each.tile === tile)?.name,
    own.length > 0 && words.parties.own(roster(view, own)),
    ...tally(sightings),
    terrain && !knowledge.sight.includes(tile) && spoken.remembered,
    tile !== origin && bearingText(atlas, origin, tile),
  ];
  return spoken.sentences(parts.flatMap((part) => (part ? capitalised(part) : [])));
}

function moveLine(view: View, before: View | undefined, { unit, path, pace }: Moved): Line {
  const [from = 0, to = from] = [path[0], path.at(-1)];
  const [party] = [view, before].flatMap(
    (each) => each?.forces.units[unit] ?? each?.knowledge.contacts[unit] ?? [],
  );
  const [name, verb] = [partyName(view, party), chronicle.moved[pace]];
  const place = whereabouts(view, to);
  const text =
    from === to
      ? chronicle.returned(name, verb, place)
      : chronicle.move(name, verb, bearingText(view.atlas, from, to), place);
  return { text, tile: to };
}

/** Every event of the last turn, in order. `before` names the units that it saw the end of. */
export function chronicleOf(view: View, before?: View): Line[] {
  const lines = view.events.flatMap((event) =>
    event.kind === "moved" ? moveLine(view, before, event) : linesOf(view, [event]),
  );
  // A run of like lines is told once, with its count.
  const runs: { line: Line; count: number }[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.line.text === line.text && last.line.detail === line.detail) last.count++;
    else runs.push({ line, count: 1 });
  }
  return runs.map(({ line, count }) => ({ ...line, text: repeated(line.text, count) }));
}
