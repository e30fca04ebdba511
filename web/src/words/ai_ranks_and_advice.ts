/** Words for the Staff: its Ranks and personalities, its advice, and its reports in a replay. */

import type { Belief, Operation, RankRating, SeatSetup, Strategy } from "../protocol.ts";
import { counted } from "./number_format.ts";

/** An estimate is never shown as a certainty. */
function chanceText(percent: number): string {
  if (percent < 1) return "under 1%";
  return percent > 99 ? "over 99%" : `${percent}%`;
}

export const staffWords = {
  ranks: {
    title: "Their Rank",
    names: {
      cadet: "Cadet",
      lieutenant: "Lieutenant",
      captain: "Captain",
      colonel: "Colonel",
      general: "General",
      marshal: "Marshal",
    } satisfies Record<RankRating["rank"], string>,
    /** Whom each Rank suits, and then how it plays. */
    about: {
      cadet: [
        "For your very first game.",
        "It stays near home, never invests, and leaves your capital alone for most of the game.",
      ],
      lieutenant: [
        "For learning the game.",
        "It comes for your cities, but guards its own lightly and does not govern what it takes.",
      ],
      captain: [
        "For when you have won a game or two.",
        "It governs what it takes, but takes more than it can hold, and is slow to meet an invasion.",
      ],
      colonel: [
        "For those at home in strategy games.",
        "It holds what it takes, masses its guns and gathers to meet an invasion, but runs risks.",
      ],
      general: [
        "For those who know these rules well.",
        "It keeps out of harm's way and rests its troops before they break, but attacks head on.",
      ],
      marshal: [
        "For the hardest game there is.",
        "It plays each battle out first, encircles, builds to beat your army, and raids your rear.",
      ],
    } satisfies Record<RankRating["rank"], [string, string]>,
    measured: (wins: number, games: number, below: string) =>
      `It won ${wins} of ${games} duels with the ${below}.`,
    honest: "No Rank has a bonus or sees through fog.",
    personality: "Their personality",
    personalities: {
      none: ["Balanced", "No leaning."],
      lancer: ["Lancer", "Fast armies, early attacks and raids."],
      steward: ["Steward", "Industry, Cadre and guns, behind a firm line."],
      admiral: ["Admiral", "Ships, aircraft and landings."],
      mixed: ["One of each", "Each rival has a different one."],
    } satisfies Record<NonNullable<SeatSetup["personality"]> | "none" | "mixed", [string, string]>,
    everyRival: "Every rival",
    seat: (realm: string, who: string) => `${realm}: ${who}.`,
  },
  staff: {
    thinking: "The Staff is at its maps…",
    about: "The Staff sees only what you see. It counts every force as so many Infantry.",
    reportOf: (realm: string) => `The Staff of ${realm}`,
    hint: "Look through a computer's eyes to see what it believed and meant to do.",
    aims: {
      expand: "Take the free cities",
      digest: "Settle what has been taken",
      attack: "Attack",
      defend: "Stand on the defensive",
      break_vigil: "Break the Vigil",
      concede: "The game is lost",
    } satisfies Record<Strategy["aim"], string>,
    track: (name: string) => `Playing for ${name}`,
    against: (realm: string) => `, against ${realm}`,
    armies: (own: string, rivals: string) =>
      `Its own army is worth ${own}, and the enemy's perhaps ${rivals}.`,
    yours: (own: string, rivals: string) =>
      `Your army is worth ${own}, and the enemy's perhaps ${rivals}.`,
    chance: (percent: number, own: boolean) =>
      `It puts ${own ? "your" : "its"} chance of winning at ${chanceText(percent)}.`,
    projects: {
      offensive: "Take",
      defence: "Defend",
      invasion: "Land",
      raid: "Raid",
      convoy: "Guard the Cadre",
      picket: "Hold the Landmark",
    } satisfies Record<Operation["project"], string>,
    advance: "Advance",
    stages: {
      gathering: "Marching up",
      striking: "Striking",
      holding: "Holding",
    } satisfies Record<Operation["stage"], string>,
    balance: (might: string, need: string) => `${might} assigned, for a task that needs ${need}`,
    attacks: (count: number) => `It plans ${counted(count, "attack")} this turn.`,
    stale: (places: string) => `Worth another look: ${places}.`,
    sources: { seen: "", remembered: "~", inferred: "?" } satisfies Record<
      Belief["source"],
      string
    >,
    legend: "On the map, a red ring is enemy might: seen, remembered (~) or guessed (?).",
    none: "It has no Operation in hand.",
    adopt: (name: string) => `Give the orders: ${name}`,
    adoptAll: "Give all its orders",
    adoptAllAbout: "For every unit and idle city. Undo takes them back",
    decides: "The Staff decides.",
    handOver: "Hand it to the Staff",
    handedAbout:
      "Each turn the Staff orders its cities, and its units that are in no Formation. You can change any order afterwards.",
  },
};
