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
    gave_way: "The enemy has given way. Attack it again to pursue",
    time_up: "Its job has ended, at the turn or on the condition that you set",
    recovering: "Too disordered to attack, and recovering",
    routed: "Routed, and takes no orders until it rallies",
    no_room: "Its way is blocked by friends that are not moving",
    enemy_reach: "Keeping out of the enemy's reach. It needs a strong enough escort",
    aircraft_reach: "Keeping out of the reach of enemy aircraft. It needs air cover or an escort",
    beach_lost: "The beach has been lost. Give the order again to land there anyway",
    last_defender: "Staying as its city's only defender while the enemy is near",
    would_be_cut_off: "Waiting in supply, since it would be cut off again if it went back",
    danger: "Stopped short of danger",
    outmatched: "Outmatched, and waiting for help",
    cannot_attack: "Cannot attack in this Stance",
    awaiting_orders: "Awaiting orders",
    arrived: "Arrived, and awaiting orders",
    taken: "Its target city is now yours. Awaiting orders",
    explored: "Nothing is left that it can explore",
    target_gone: "Its target is gone",
    worn: "Too worn to go on. It repairs in supply",
    no_route: "No way there is known",
    blocked: "Its way is blocked",
    no_work: "It has nowhere useful to go just now",
    resupplying: "Falling back to repair in supply",
    needs_escort: "The way is unsafe. Send a fighting unit with it",
    relieved: "Not needed for that job now. Awaiting orders",
    emplaced: "Emplaced, and passing on supply",
    razed: "It razed a city. Awaiting orders",
  } satisfies Record<Reason, string>,
  /** Said in place of `taken` and `relieved`, where more is known of the cause. */
  jobEndings: {
    takenByAnother: "Stopped: another unit took the city first",
    noGarrisonNeeded: "No garrison needed. Defend keeps it here",
  },
  /** What the Dispatch and the Order Board say instead, once a wait has gone on for too long. */
  longWaits: {
    no_work: "There is work for it, but it has no way to get there",
    resupplying: "It needs supply, and knows of no way back to it",
    keeping_pace: "Still waiting for others, who are not coming up",
    queuing: "Still in a queue. The way ahead is too narrow for so many",
    awaiting_ship: "Still waiting for a ship, and none is on its way",
    loading: "Still waiting to load, and nobody is on the way",
    aboard: "Stuck aboard a ship that is not taking it to its job",
    landing: "Still off the shore, and nobody is going ashore",
    recovering: "Too worn for its job, and cannot repair without supply",
  } as Partial<Record<Reason, string>>,
};
