/** Chooses the moments of a turn. It reads only the seat's own Views, so it reveals nothing. */

import { EXPLORED, isWater } from "../../map/ground/terrain_bit_flags.ts";
import { NEUTRAL, type Tile } from "../../map/scene_types.ts";
import type { View } from "../../protocol.ts";
import { decidingPlace } from "../../view/objective_result_text.ts";
import { OBJECTIVES } from "../../view/objectives.ts";
import { isOverFor } from "../../view/victory_progress.ts";
import type { ResolvedTurn } from "../animation_frames.ts";
import { lengthOf } from "../event_timeline.ts";
import type { TimedEvent } from "../timed_event.ts";
import { findLandings } from "./find_landings.ts";
import { findPockets } from "./find_pockets.ts";
import { type Moment, sideOf } from "./moment_types.ts";

/** A turn has at most this many moments. The end of the game counts as one. */
export const MAX_MOMENTS = 2;

/**
 * Returns a turn's most important moments, in the order in which they happen. If `impartial`, the
 * end of the game is not shown as the viewer's own victory or defeat.
 */
export function findMoments(
  turn: ResolvedTurn,
  timedEvents: readonly TimedEvent[],
  impartial = false,
): Moment[] {
  const ending = findEnding(turn, timedEvents, impartial);
  const capitals = findCapitals(turn, timedEvents);
  const [pocket] = findPockets(turn, timedEvents);
  const [landing] = findLandings(turn, timedEvents);
  const chosen = [
    ...capitals.filter(({ mark }) => mark.side === "lost"),
    ...capitals.filter(({ mark }) => mark.side === "won"),
    ...[pocket, landing].flatMap((moment) => moment ?? []),
    ...capitals.filter(({ mark }) => mark.side === "watched"),
  ].slice(0, MAX_MOMENTS - ending.length);
  return [...chosen.sort((a, b) => a.time - b.time), ...ending];
}

/** Returns the seats' starting capitals, by seat, as far as the View makes them public. */
function capitalsOf({ goals, rules, atlas, seats, seat, forces, generator }: View) {
  const counted = rules.victory.tracks.filter(({ measure }) => measure === "capitals");
  const goal = goals.find(({ track }) => counted.some(({ key }) => key === track));
  // The first Regions of a generated map are those of the Homelands.
  const places = goal?.places ?? (generator ? atlas.regions.map(({ capital }) => capital) : []);
  return seats.map((_, each) => places[each] ?? (each === seat ? forces.homeland[0] : undefined));
}

/** A capital is a moment when its own realm loses it or wins it back. */
function findCapitals({ before, after }: ResolvedTurn, timedEvents: readonly TimedEvent[]) {
  const capitals = capitalsOf(before);
  const byCity = new Map<Tile, Moment>();
  for (const { event, start } of timedEvents) {
    if (event.kind !== "captured" || event.owner === NEUTRAL) continue;
    const { city, owner, previous } = event;
    const home = capitals.indexOf(city);
    if (home < 0 || (home !== previous && home !== owner)) continue;
    const side = sideOf(after.seat, owner, previous);
    // If it changes hands twice in a turn, only the last change is shown.
    byCity.set(city, {
      mark: { kind: "capital", side, at: city, owner, previous, regained: home === owner },
      time: start,
      event,
      tiles: [city],
    });
  }
  return [...byCity.values()];
}

function findEnding(
  { before, after }: ResolvedTurn,
  timedEvents: readonly TimedEvent[],
  impartial: boolean,
): Moment[] {
  if (isOverFor(before) || !isOverFor(after)) return [];
  const { outcome, seat, knowledge } = after;
  const winner = outcome?.winner ?? NEUTRAL;
  const isDraw = outcome?.winner === null;
  const side = isDraw || (impartial && outcome) ? "watched" : sideOf(seat, winner, seat);
  const land = Object.entries(knowledge.ground).flatMap(([tile, cell]) =>
    isWater(cell | EXPLORED) ? [] : Number(tile),
  );
  const home = before.forces.homeland[0] ?? land[0] ?? 0;
  const held = Object.entries(knowledge.cities).flatMap(([tile, { owner }]) =>
    owner === winner && owner !== NEUTRAL ? Number(tile) : [],
  );
  const capital = capitalsOf(before)[winner];
  const seatOfPower = capital !== undefined && held.includes(capital) ? capital : (held[0] ?? home);
  const decided = decidingPlace(after);
  const at = decided ?? seatOfPower;
  // A win by objectives conquers nothing, so no colour spreads.
  const won = outcome?.track === OBJECTIVES ? [] : land;
  return [
    {
      mark: {
        kind: "ending",
        side,
        at,
        owner: winner,
        viewer: seat,
        home: decided !== undefined && decided in before.forces.cities ? decided : home,
        land: won,
        cities: held,
      },
      time: lengthOf(timedEvents),
      event: null,
      tiles: land.length > 0 ? land : [home],
    },
  ];
}
