/** Words for the review of a finished game. A realm's name may be "you", so every verb is past. */

import type { UnitIntent } from "../protocol.ts";
import { counted, listed, turns } from "./number_format.ts";

export const gameReviewWords = {
  review: {
    title: "Game review",
    open: "Review the game",
    openAbout: "See where the game turned, and try again from there",
    stillPlayed: "The review opens when the others have finished.",
    reading: (turn: number, last: number) => `Reading turn ${turn} of ${last}`,
    choosing: "Finding where it turned",
    damaged: (cause: string) => `This game cannot be reviewed (${cause}).`,
    eyes: "Through the eyes of",
    you: "you",
    graph: {
      title: "Chance of winning",
      turn: "Turn to review",
      after: (turn: number) => `After turn ${turn}`,
      chance: (percent: number) => `${percent}%`,
      value: (turn: number, chances: readonly string[], swing: boolean) =>
        `After turn ${turn}: ${chances.join(", ")}${swing ? ". The game swung here" : ""}`,
      about:
        "The chances are estimated from the true armies, cities and Tracks, whoever is playing. Choose any turn on the graph to look at it.",
    },
    swings: {
      label: "Where it swung",
      none: "No turn moved the chances by much. Choose any turn on the graph.",
      turn: (turn: number) => `Turn ${turn}`,
      to: " to ",
    },
    causes: {
      sentence: ([first, ...rest]: readonly string[]) =>
        `${[first, ...rest.slice(0, -1)].join(", ")}${rest.length > 0 ? `, and ${rest.at(-1)}` : ""}.`,
      nothing: "Nothing in this turn moved the chances.",
      capital: (city: string) => `the capital ${city}`,
      free: (city: string) => `neutral ${city}`,
      took: (realm: string, cities: readonly string[], from: string | null) =>
        `${realm} took ${listed(cities)}${from ? ` from ${from}` : ""}`,
      revolted: (city: string, realm: string) => `${city} revolted against ${realm}`,
      razed: (realm: string, city: string) => `${realm} razed ${city}`,
      developed: (realm: string, city: string, better: boolean) =>
        `${realm} drew ${better ? "more" : "less"} from ${city}`,
      there: "there",
      units: (count: number) => counted(count, "unit"),
      strength: (points: number) => `${points} strength`,
      lost: (realm: string, what: string, place: string) => `${realm} lost ${what} ${place}`,
      against: (points: number, realm: string) => `against ${points} for ${realm}`,
      starved: (realm: string, what: string, place: string) =>
        `${realm} lost ${what} for want of supply ${place}`,
      aside: (clause: string, details: readonly string[]) =>
        details.length > 0 ? `${clause} (${details.join(", ")})` : clause,
      raised: (realm: string, units: string) => `${realm} raised ${units}`,
      grew: (realm: string) => `${realm} built and rested`,
      shrank: (realm: string) => `${realm} gave up troops or their building`,
      vigilBegan: (realm: string, track: string) => `${realm} began a Vigil for ${track}`,
      vigilBroken: (realm: string, track: string) => `${realm} lost the Vigil for ${track}`,
      vigilHeld: (realm: string, track: string, left: number) =>
        `${realm} kept the Vigil for ${track}, with ${turns(left)} to go`,
      counted: (realm: string, track: string, have: number, need: number) =>
        `${realm} stood at ${have} of ${need} for ${track}`,
      verdict: (realm: string, left: number) =>
        `${realm} still had the most Standing, with ${turns(left)} to the Verdict`,
      conceded: (realm: string) => `${realm} conceded`,
      out: (realm: string) => `${realm} went out of the game`,
      won: (realm: string, track: string) => `${realm} won by ${track}`,
      drawn: "the game was drawn",
    },
    pictures: {
      label: "Map",
      happened: "What happened",
      given: (realm: string | null) => (realm ? `Orders of ${realm}` : "Your orders"),
      givenShort: "Orders given",
      staff: "The Staff's orders",
      unfogged: "After the turn, with no fog.",
      of: (title: string, place: string) => `${title}, ${place}`,
    },
    orders: {
      who: (units: string) => `${units}:`,
      doing: {
        attack: (place) => `Attacking ${place}`,
        advance: (way) => `Advancing ${way}`,
        withdraw: (way) => `Falling back ${way}`,
        move: (way) => `Moving ${way}`,
        hold: (place) => `Holding ${place}`,
        idle: (place) => `No orders, ${place}`,
      } satisfies Record<Exclude<UnitIntent["doing"], "job">, (place: string) => string>,
      heading: (way: string, city: string) => (city ? `${way} to ${city}` : way),
      target: (enemy: string, place: string) => `${enemy} ${place}`,
      building: (item: string | null) => `Building ${item ?? "nothing"}`,
      concede: "Conceding the game",
      playOn: "Playing on",
      others: (count: number) => `Other orders for ${counted(count, "more unit")}`,
      aim: (aim: string) => `The Staff's aim: ${aim}.`,
      agreed: (agreed: number, all: number) =>
        agreed === all
          ? "It would have given the same orders here."
          : `It differs on ${all - agreed} of the ${counted(all, "nearest unit")}.`,
      noUnits: "There were no units to order.",
      fair: "It knows only what was known then. Arrows show this turn's moves, in gold where it differs.",
      out: (realm: string) => `By this turn ${realm} had left the game.`,
    },
    again: "Try again from here",
    againAbout: (turn: number) =>
      `Start a new saved game just before turn ${turn} is played. This one is kept as it is`,
    watch: "See it in the replay",
  },
};
