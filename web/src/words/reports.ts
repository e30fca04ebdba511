/** Words for what has happened: the Dispatch, and the end of the game. */

import type { DispatchItem, Fought } from "../protocol.ts";

export const reports = {
  parties: {
    own: (type: string) => `your ${type}`,
    neutral: (type: string) => `neutral ${type}`,
    enemy: (type: string) => `enemy ${type}`,
    rival: (realm: string, type: string) => `${realm} ${type}`,
    unknown: "an unknown unit",
  },
  dispatch: {
    title: "Dispatch",
    quiet: "Nothing to report.",
    repeated: (line: string, count: number) => `${line} (×${count})`,
    more: (count: number) => `${count} more`,
    topics: {
      seat_out: "A realm falls",
      city_lost: "Cities lost",
      unit_lost: "Units lost",
      city_taken: "Cities taken",
      cut_off: "Out of supply",
      upgraded: "Industry",
      attacked: "Under attack",
      enemy_destroyed: "Enemies destroyed",
      attacks: "Your attacks",
      held_up: "Held up",
      sighted: "Sighted",
      city_fell: "Other cities",
      others_lost: "Others' losses",
      discovered: "Discovered",
      integrated: "Integrated",
      built: "Raised",
      finished: "Jobs done",
    } satisfies Record<DispatchItem["topic"], string>,
  },
  events: {
    seatOut: (realm: string) => `${realm} has lost its last city`,
    taken: (city: string) => `${city} is yours`,
    changes: {
      taken: "fell to you",
      retaken: "was retaken by you",
      returned: "rose and came back to you",
      fell: (realm: string) => `fell to ${realm}`,
      revolted: "revolted",
      defected: (realm: string) => `revolted and went over to ${realm}`,
    },
    changedHands: (city: string, changes: readonly string[]) =>
      `${city} ${changes.join(", then ")}`,
    holder: {
      own: "It is yours now.",
      neutral: "It is neutral now.",
      rival: (realm: string) => `${realm} holds it now.`,
    },
    razed: (city: string) => `${city} has been razed`,
    upgraded: (city: string, level: number) => `${city} reached Industry ${level}`,
    strained: (unit: string, place: string) => `${unit} is short of supply ${place}`,
    unseenCut: "Something unseen has cut the line.",
    wasted: (loss: number) => `It lost ${loss} strength.`,
    lost: {
      surrendered: (unit: string, place: string) => `${unit} surrendered ${place}`,
      starved: (unit: string, place: string) => `${unit} surrendered for want of supply ${place}`,
      overrun: (unit: string, place: string) => `${unit} was overrun ${place}`,
    },
    fire: {
      attack: "attacked",
      bombard: "shelled",
      support: "shelled",
      hold_fire: "fired on",
    } satisfies Record<Fought["fire"], string>,
    fought: (attacker: string, verb: string, defender: string, place: string) =>
      `${attacker} ${verb} ${defender} ${place}`,
    fights: (count: number, place: string, own: boolean) =>
      `${own ? "You" : "The enemy"} attacked ${count} times ${place}`,
    results: {
      held: "held",
      retreated: "fell back",
      trapped: "was trapped",
      routed: "routed",
      surrendered: "surrendered",
    } satisfies Record<NonNullable<Fought["result"]>, string>,
    defenders: (own: boolean, results: readonly string[]) =>
      `${own ? "Your side" : "The enemy"} ${results.join(", ")}.`,
    losses: (own: number, their: number) =>
      [own && `You lost ${own} strength.`, their && `They lost ${their}${own ? "" : " strength"}.`]
        .filter(Boolean)
        .join(" "),
    raised: (unit: string, place: string) => `${unit} raised ${place}`,
    sighted: (unit: string, place: string) => `${unit} seen ${place}`,
    unitAt: (unit: string, place: string) => `${unit} ${place}`,
    discovered: (city: string, size: string) => `Found ${city}, a ${size}`,
    integrated: (city: string) => `${city} now gives all it can`,
  },
  end: {
    victory: "Victory",
    defeat: "Defeat",
    draw: "A draw",
    conquest: (realm: string, turn: number) =>
      `${realm} won by Conquest on turn ${turn}. No rival has a city left.`,
    verdict: (realm: string, standing: number) =>
      `${realm} won the Verdict at the last turn, with a Standing of ${standing}.`,
    drawn: "The leaders ended level on both Standing and Tenure.",
    out: (turn: number) => `You lost your last city on turn ${turn}. The war goes on without you.`,
    charts: { standing: "Standing", works: "Works", manpower: "Manpower", army: "Army" },
    chart: (name: string) => `${name}, turn by turn`,
    turn: (turn: number) => `Turn ${turn}`,
    report: "Battle report",
    reportNote: "Recruited, destroyed and lost are counted in Manpower.",
    columns: {
      recruited: "Recruited",
      destroyed: "Destroyed",
      lost: "Lost",
      cities_taken: "Cities taken",
      cities_lost: "Cities lost",
    },
    held: "Cities held",
    look: "Look at the map",
    again: "Play again",
    leave: "To the title",
  },
};
