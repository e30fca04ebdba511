/** Words for Clashes: the attack preview and the playback bar. */

import type { AttackPreview, EndingChance, FigurePart, Fought } from "../protocol.ts";
import { counted, listed, percent, turns } from "./number_format.ts";

export const combatWords = {
  /** The name of each part of a Figure. */
  figureParts: {
    base: "Base",
    attack: "Attack",
    defence: "Defence",
    strength: "Strength",
    disorder: "Disorder",
    stance: "Stance",
    grade: "Grade",
    terrain: "Terrain",
    city: "City walls",
    fort: "Fort",
    dug_in: "Dug in",
    river: "Across a river",
    landing: "From a ship",
    mire: "In Marsh",
    close_terrain: "Close country",
    flanks: "Flanking",
    integration: "Integration",
    population: "Population",
    supply: "Supply",
    traits: "Traits",
    industry: "Industry",
    damage: "War Damage",
    levies: "Emergency Levies",
    cadre: "Cadre",
    academy: "Academy",
    garrisoned: "Garrison met",
    ungarrisoned: "Garrison short",
    hostile: "An enemy is near",
    spare_garrison: "A strong garrison",
    restless: "High Unrest",
    other_cadre: "Other Cadre",
    nation: "Nation",
    handicap: "Handicap",
  } satisfies Record<FigurePart["term"], string>,
  preview: {
    label: "Order preview",
    loses: (range: string, of?: number) => `Loses ${range}${of ? ` of ${of}` : ""} strength`,
    power: (amount: string) => `power ${amount}`,
    freeHit: "Weakens them at no cost to you",
    wearsDown: "A good exchange: it wears them down",
    groupChance: (chance: number, city: boolean) =>
      `Chance to ${city ? "take the city" : "win the hex"} in that turn: ${percent(chance)}.`,
    /** For an enemy that is not seen in detail. Chances are in thousandths. */
    dependsOnEnemy: (least: number, most: number) =>
      `${percent(most)} to win if they are weak, ${percent(least)} if they are strong.`,
    usually: (mean: number) => `, usually ${mean}`,
    gainsDisorder: (range: string) => `, and gains ${range} disorder`,
    vague: "Not every enemy is seen up close.",
    unlessDugIn: ", unless they are dug in",
    mayBeJoined: "The enemies next to it could move in first.",
    unharmed: "Takes no losses",
    atWorst: "at worst",
    firstAttack: "One attack, on its own",
    /** Describes all the attacks on a hex, given the chance of clearing it in thousandths. */
    verdict: (chance: number, city: boolean) => {
      const [aim, missed] = city
        ? ["take the city", "The city should hold out that turn"]
        : ["win the hex", "They should keep the hex that turn"];
      if (chance >= 950) return `All but sure to ${aim}`;
      if (chance >= 700) return `Likely to ${aim}`;
      if (chance >= 300) return `An even chance to ${aim}`;
      return chance > 0 ? `Unlikely to ${aim} at once` : missed;
    },
    /** Describes one attack, given the lowest and highest chance that the enemy gives way. */
    headline: (least: number, most: number) => {
      if (most === 0) return "This attack will not shift them";
      if (least >= 950) return "They are all but sure to give way";
      if (least >= 600) return "They should give way";
      return most < 400 ? "They should hold" : "It could go either way";
    },
    numbers: (attackers: number, sent: number, defenders: number) =>
      sent > attackers
        ? `${attackers} of your ${sent} can attack in that turn, against ${defenders}.`
        : `${attackers} against ${defenders}${attackers > sent ? ", with those already sent" : ""}.`,
    losses: (own: number, their: number) =>
      own > 0
        ? `You lose about ${own} strength, and they lose about ${their}.`
        : `They lose about ${their} strength.`,
    /** For a group whose units arrive in different turns. Chances are in thousandths. */
    scattered: {
      noWaiting: "Each attacks as it arrives. To go in together, gather them near it first.",
      gather: "Gather, then attack",
      atOnce: "Go now",
      together: (chance: number, count: number) =>
        `Together, in ${turns(count)}: ${percent(chance)} to win at once`,
      apart: (first: number, all: number, chance: number) =>
        `If they go now, ${first} of ${all} ${first > 1 ? "attack" : "attacks"} first: ${percent(chance)} at once.`,
      ifDugIn: "Less if the enemy is dug in.",
    },
    sustained: {
      keptUp: "Kept up,",
      withOthers: (count: number) => `With the ${counted(count, "unit")} already sent,`,
      endings: { retreated: "drive them out", routed: "rout them", destroyed: "finish them" },
      wins: (ending: string, count: number, loss: number) =>
        count === 1
          ? `it should ${ending} this turn.`
          : `it should ${ending} in about ${turns(count)}${loss > 0 ? `, at a cost of ${loss} strength` : ""}.`,
      fails: (count: number) => `it still fails after ${turns(count)}. Send more units.`,
    },
    underFire: (fires: readonly string[]) => `First it faces ${listed(fires)}.`,
    barrage: (others: number, disorder: string) =>
      `The barrage also adds ${disorder} disorder to ${counted(others, "other defender")}.`,
    reactions: {
      attack: "an attack",
      bombard: "shelling",
      strike: "an air strike",
      support: "supporting fire",
      hold_fire: "fire from a defender on Hold",
      flak: "flak",
      intercept: "interception",
    } satisfies Record<Fought["fire"], string>,
    seaEndings: { surrendered: "They sink", retreated: "They break off" },
    turnedBack: "The sortie is turned back",
    endings: {
      held: "They hold",
      retreated: "They fall back",
      trapped: "They are trapped",
      routed: "They rout",
      surrendered: "They surrender",
      stopped: "The attack is stopped",
    } satisfies Record<EndingChance["ending"], string>,
    assuming: (list: readonly string[]) => `Assumes: ${list.join("; ")}.`,
    assumptions: {
      nothing_moves: "nothing moves first",
      no_unseen_support: "no hidden Artillery",
      retreat_as_known: "nothing hidden blocks a retreat",
      fresh_and_green: "distant enemies are rested, supplied and inexperienced",
      no_unseen_cover: "no hidden Flak or Fighters",
      nothing_submerged: "no Submarine lies in wait",
      remembered: "the enemy is as last seen",
    } satisfies Record<AttackPreview["assumptions"][number], string>,
  },
  playback: {
    label: (turn: number) => `Turn ${turn} plays out`,
    pause: "Pause",
    play: "Play",
    step: "Step",
    speed: "Speed",
    skip: "Skip",
    replay: "Replay the last turn",
  },
};
