/** Words for what has happened: a turn's events, and the end of the game. */

import type { Deed, Fought, Reacted } from "../protocol.ts";

export const turnReportWords = {
  unitNames: {
    own: (type: string) => `your ${type}`,
    neutral: (type: string) => `neutral ${type}`,
    enemy: (type: string) => `enemy ${type}`,
    rival: (realm: string, type: string) => `${realm} ${type}`,
    unknown: "an unknown unit",
    glimpsed: {
      land: "an unknown ground unit",
      sea: "an unknown ship",
      air: "an unknown aircraft",
    },
    several: (type: string, count: number) => (count > 1 ? `${type} ×${count}` : type),
  },
  events: {
    taken: (city: string) => `${city} is yours`,
    changes: {
      taken: "fell to you",
      retaken: "was retaken by you",
      returned: "rose and came back to you",
      fell: (realm: string) => `fell to ${realm}`,
      revolted: "revolted",
      defected: (realm: string) => `revolted and went over to ${realm}`,
    },
    givesLittle: "It gives little until a Cadre has governed it.",
    countsHalf: "It counts half in the race until a Cadre has governed it.",
    changedHands: (city: string, changes: readonly string[]) =>
      `${city} ${changes.join(", then ")}`,
    holder: {
      own: "It is yours now.",
      neutral: "It is neutral now.",
      rival: (realm: string) => `${realm} holds it now.`,
    },
    razed: (city: string) => `${city} has been razed`,
    upgraded: (city: string, level: number) => `${city} reached Industry ${level}`,
    strained: (unit: string, place: string) => `${unit} short of supply ${place}`,
    unseenCut: "Something unseen has cut the line.",
    wasted: (loss: number) => `${loss} strength lost.`,
    lost: {
      surrendered: (unit: string, place: string) => `${unit} surrendered ${place}`,
      starved: (unit: string, place: string) => `${unit} surrendered for want of supply ${place}`,
      overrun: (unit: string, place: string) => `${unit} was overrun ${place}`,
      sunk: (unit: string, place: string) => `${unit} was sunk ${place}`,
      drowned: (unit: string, place: string) => `${unit} was lost at sea ${place}`,
      shot_down: (unit: string, place: string) => `${unit} was shot down ${place}`,
    },
    drowned: (cargo: string) => `Lost aboard: ${cargo}.`,
    caught: {
      air: (unit: string, place: string) => `${unit} was caught on the ground ${place}`,
      ship: (unit: string, place: string) => `${unit} was caught in port ${place}`,
    },
    lostTo: {
      surrendered: (enemy: string) => `Beaten by ${enemy}.`,
      sunk: (enemy: string) => `Hit by ${enemy}.`,
      shot_down: (enemy: string) => `Hit by ${enemy}.`,
    },
    lostAttacking: (enemy: string) => `It was attacking ${enemy}.`,
    fire: {
      attack: "attacked",
      bombard: "shelled",
      support: "shelled",
      hold_fire: "fired on",
      strike: "struck",
      flak: "fired on",
      intercept: "intercepted",
    } satisfies Record<Fought["fire"], string>,
    fought: (attackers: string, verb: string, defenders: string) =>
      `${attackers} ${verb} ${defenders}`,
    motives: {
      objective: "",
      in_the_way: "They stood in its way.",
      chance: "It saw a good chance.",
    } satisfies Record<NonNullable<Deed["motive"]>, string>,
    results: {
      held: "held",
      retreated: "fell back",
      trapped: "could not fall back",
      routed: "broke and fled",
      surrendered: "surrendered",
    } satisfies Record<NonNullable<Fought["result"]>, string>,
    seaResults: { retreated: "broke off", surrendered: "went down" },
    airResults: {
      held: "pressed on",
      retreated: "turned back",
      trapped: "turned back",
      routed: "turned back",
      surrendered: "went down",
    },
    fared: (units: string, result: string) => `${units} ${result}`,
    lossesUnseen: (partly: boolean) =>
      partly ? "More hits were not seen." : "The effect was not seen.",
    losses: (own: number, their: number) => {
      if (own && their) return `It cost you ${own} strength, and them ${their}.`;
      return own || their ? `It cost ${own ? "you" : "them"} ${own || their} strength.` : "";
    },
    arrived: (unit: string, place: string) => `${unit} arrived ${place}`,
    evacuated: (unit: string, place: string) => `${unit} arrived safely ${place}`,
    boarded: (unit: string, place: string) => `${unit} went aboard ${place}`,
    landed: (unit: string, place: string) => `${unit} landed ${place}`,
    installed: (name: string, place: string) => `${name} finished ${place}`,
    reacted: {
      worn: "Worn down: withdrawing to refit",
      cut_off: "Cut off: making for supply",
      in_reach: "In the enemy's reach: moving out of it",
      under_fire: "Came under fire",
      empty_city: "Turning aside for an empty city",
      contact: "Halted on sighting the enemy",
    } satisfies Record<Reacted["reflex"], string>,
    answers: {
      closing: "Under fire: going for the gun",
      leaving: "Under fire: moving out of range",
    },
    raised: (unit: string, place: string) => `${unit} raised ${place}`,
    sighted: (unit: string, place: string) => `${unit} seen ${place}`,
    unitAt: (unit: string, place: string) => `${unit} ${place}`,
    discovered: (city: string, size: string) => `Found ${city}, a ${size}`,
    foundHeld: (city: string, realm: string | null) =>
      realm ? `${city} has passed to ${realm}` : `${city} has become neutral`,
    integrated: (city: string) => `${city} now gives all it can`,
  },
  end: {
    victory: "Victory",
    defeat: "Defeat",
    draw: "A draw",
    conquest: (realm: string, turn: number) =>
      `${realm} won by Conquest on turn ${turn}. No rival is left.`,
    track: (realm: string, track: string, turn: number, have: number, need: number) =>
      `${realm} won by ${track} on turn ${turn}, with ${have} of the ${need} needed.`,
    verdict: (realm: string, standing: number) =>
      `${realm} won the Verdict at the last turn, with a Standing of ${standing}.`,
    drawn: "The leaders ended level on both Standing and Tenure.",
    allOut: "The last realms went out together.",
    out: (turn: number) => `Your exile ran out on turn ${turn}. The war goes on without you.`,
    won: (realm: string) => `${realm} has won.`,
    conceded: (turn: number) => `You conceded on turn ${turn}.`,
    charts: { standing: "Standing", works: "Works", manpower: "Manpower", army: "Army" },
    chart: (name: string) => `${name}, turn by turn`,
    turn: (turn: number) => `Turn ${turn}`,
    report: "Battle report",
    reportNote:
      "Recruited, destroyed and lost are counted in Manpower. Lost includes units that starved or were disbanded, which nobody destroyed.",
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
