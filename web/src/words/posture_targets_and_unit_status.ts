/**
 * Words for the targets of Postures, and the reasons for a unit's state. Each Posture's own words
 * are in `view/posture_definitions.ts`.
 */

import type { Reason } from "../protocol.ts";

export const postureWords = {
  subjects: {
    hex: (near: string) => `a hex ${near}`,
    works: (name: string, place: string) =>
      `${/^[AEIOU]/.test(name) ? "an" : "a"} ${name} ${place}`,
    noWard: "a unit",
  },
  /** Why a unit is in its current state. The text is empty if the unit is simply doing its job. */
  reasons: {
    ordered: "",
    marching: "",
    attacking: "",
    on_station: "",
    building: "",
    flying: "",
    keeping_pace: "Waiting for the others to come up",
    queuing: "Waiting its turn in a queue that is moving",
    made_room: "Moved back a hex to let another unit through",
    going_round: "Going round the enemy",
    alerted: "Halted at the sight of the enemy",
    awaiting_ship: "Waiting for a ship",
    loading: "Taking troops aboard",
    aboard: "At sea",
    landing: "About to go ashore",
    forbidden: "Held back by its Sanctions",
    supply_limit: "At the edge of the supply that its Sanctions allow",
    no_ships: "No Transport is free to carry the troops",
    beach_held: "The beach is held too strongly to land. Shell it, or choose another",
    out_of_range: "Out of range from every base that it can reach",
    unreachable: "It knows of no way to get there",
    strayed: "It gave up, rather than stray further than its Sanctions allow",
    refitted: "Refitted, and awaiting orders",
    embarked: "Aboard, and awaiting orders",
    landed: "Ashore",
    built: "Its work is done. Awaiting orders",
    time_up: "Its job has ended, at the turn or on the condition that you set",
    recovering: "Too disordered to attack, and recovering",
    routed: "Routed, and takes no orders until it rallies",
    no_room: "Waiting for room ahead",
    danger: "Stopped short of danger",
    outmatched: "Outmatched, and waiting for help",
    cannot_attack: "Cannot attack in this Stance",
    awaiting_orders: "Awaiting orders",
    arrived: "Arrived, and awaiting orders",
    taken: "Its attack is over. Awaiting orders",
    explored: "Nothing is left that it can explore",
    target_gone: "Its target is gone",
    worn: "Too worn to go on. It repairs in supply",
    no_route: "No way there is known",
    blocked: "Its way is blocked",
    no_work: "It has nowhere useful to go just now",
    resupplying: "Falling back to repair in supply",
    needs_escort: "The way is unsafe. Send a fighting unit with it",
    relieved: "Relieved, and awaiting orders",
    emplaced: "Emplaced, and passing on supply",
    razed: "It razed a city. Awaiting orders",
  } satisfies Record<Reason, string>,
};
