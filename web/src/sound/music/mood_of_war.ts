/** Judges the mood of the war from a seat's own View, so that the music reveals nothing. */

import type { PublicSeat, View } from "../../protocol.ts";
import { isOverFor, VERDICT } from "../../view/victory_progress.ts";
import type { Mood } from "./score.ts";

/** A realm is far ahead of another if its Standing is this many times as large. */
const LEAD = 1.5;
/** Early leads in Standing mean little, so none counts before this turn. */
const FIRST_JUDGED_TURN = 15;
/** Fewer fights with rivals in a turn than this are a skirmish, unless a battle is already on. */
const BATTLE_FIGHTS = 2;
/** A Contact keeps the music wary for this many turns after it was last seen. */
const WARY_TURNS = 4;

/** `previous` is the mood of the turn before. */
export function moodOf(view: View, previous?: Mood): Mood {
  const { seat, seats, outcome, forces, events } = view;
  const own = seats[seat];
  if (!own || outcome?.winner === null) return "peace";
  if (isOverFor(view)) return outcome?.winner === seat ? "winning" : "losing";

  const rivals = seats.filter((each) => each !== own && !each.out);
  const [ownVigil, rivalVigil] = [vigilLeft(own), Math.min(...rivals.map(vigilLeft))];
  if (rivalVigil < Infinity && rivalVigil <= ownVigil) return "vigil";
  if (ownVigil < Infinity) return "winning";

  const isRival = (owner: number | null) => owner !== null && owner >= 0 && owner !== seat;
  const cities = events.flatMap((event) => (event.kind === "captured" ? event : []));
  const gained = cities.filter(({ owner }) => owner === seat).length;
  const lost = cities.filter(({ previous }) => previous === seat).length;
  const best = Math.max(...rivals.map(({ standing }) => standing));
  const judged = view.turn >= FIRST_JUDGED_TURN;
  const [capital] = forces.homeland;
  const isOccupied = capital !== undefined && !(capital in forces.cities);
  const isBehind = own.exile !== null || isOccupied || (judged && best >= LEAD * own.standing);
  if (lost > gained || (isBehind && gained === 0)) return "losing";
  if (judged && own.standing >= LEAD * best) return "winning";

  const fights = events.filter((event) => {
    const owners = event.kind === "fought" ? [event.attacker.owner, event.defender.owner] : [];
    return owners.includes(seat) && owners.some((owner) => owner === null || isRival(owner));
  }).length;
  if (fights >= (previous === "battle" ? 1 : BATTLE_FIGHTS)) return "battle";
  const isWary = Object.values(view.knowledge.contacts).some(
    ({ owner, seen }) => isRival(owner) && view.turn - seen <= WARY_TURNS,
  );
  return fights > 0 || isWary ? "contact" : "peace";
}

/** Returns the turns until a seat's nearest Vigil ends, or infinity if it has none. */
const vigilLeft = ({ tracks }: PublicSeat) =>
  Math.min(...tracks.flatMap(({ name, left }) => (name === VERDICT ? [] : (left ?? []))));
