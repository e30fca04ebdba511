/** Words for named battles. */

import type { BattleReport } from "../protocol.ts";
import { counted, ordinal, spelledOut, turns } from "./number_format.ts";

const ORDINAL_WORDS = "Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth".split(" ");

const ordinalText = (number: number) => ORDINAL_WORDS[number - 2] ?? ordinal(number);

type ByLead<T> = Record<BattleReport["lead"], T>;

const units = (count: number) => counted(count, "unit");

const beaten = (routed: boolean) => (routed ? "routed" : "driven back");

export const battleWords = {
  battles: {
    name: (place: string, number: number, atSea: boolean) =>
      [number > 1 && ordinalText(number), "Battle", place && `${atSea ? "off" : "of"} ${place}`]
        .filter(Boolean)
        .join(" "),
    place: (place: string, atSea: boolean) => `${atSea ? "off" : "at"} ${place}`,
    leads: {
      winning: "Ahead on losses",
      losing: "Behind on losses",
      even: "Even on losses",
      unclear: "Unclear",
    } satisfies ByLead<string>,
    /** In place of a lead that comes from destroyed units, against the figures for strength. */
    byUnits: { winning: "They lost more units", losing: "You lost more units" },
    /** In place of the lead, if the battle's city has changed hands or could fall. */
    cityTaken: "City taken",
    cityHeld: "City held",
    cityLost: "City lost",
    cityAtRisk: "City at risk",
    rivalTookCity: "A rival took it",
    age: (count: number) => (count > 1 ? turns(count) : "New"),
    sides: { own: "You", enemy: "They" },
    /** `unseen` means that there were hits whose effect was not seen. */
    amount: (strength: number, unseen: boolean) =>
      unseen ? (strength ? `${strength}+` : "?") : `${strength}`,
    lost: (side: string) => `${side} lost`,
    strength: "strength",
    spoken: {
      lead: (name: string, lead: string) => `${name}: ${lead}`,
      lost: (side: string, strength: number, unseen: boolean, destroyed: string) =>
        `${side} lost ${unseen && !strength ? "unknown" : `${unseen ? "at least " : ""}${strength}`} strength${destroyed && `, and ${destroyed}`}`,
      total: (count: number, own: number, enemy: number) =>
        `Over ${turns(count)}, ${own} to their ${enemy}`,
    },
    headlines: {
      lost: (what: string, place: string) => `${what} lost ${place}`,
      destroyed: (what: string, place: string) => `${what} destroyed ${place}`,
      units: (count: number) => spelledOut(units(count)),
      enemyUnits: (count: number) => spelledOut(counted(count, "enemy unit")),
      neutralUnits: (count: number) => spelledOut(counted(count, "neutral unit")),
      traded: (lost: number, destroyed: number, place: string) =>
        `You lose ${units(lost)} and destroy ${destroyed} ${place}`,
      drivesBackNeutrals: (place: string) => `The neutrals give way ${place}`,
      ownUnits: (count: number) => spelledOut(`${count} of your units`),
      drivenBack: (who: string, place: string, routed: boolean) =>
        `${who} ${beaten(routed)} ${place}`,
      drivesBack: (place: string, count: number, routed: boolean) =>
        `${spelledOut(counted(count, "enemy unit"))} ${beaten(routed)} ${place}`,
      begun: (place: string) => `Fighting breaks out ${place}`,
      continues: {
        winning: (place) => `You are ahead on losses ${place}`,
        losing: (place) => `You are being worn down ${place}`,
        even: (place) => `Deadlock ${place}`,
        unclear: (place) => `Fighting goes on ${place}`,
      } satisfies ByLead<(place: string) => string>,
    },
    overall: (battles: number, lost: number, destroyed: number) => {
      const where = `in ${battles} battles`;
      if (!lost) return `You destroyed ${units(destroyed)} ${where}, and lost none.`;
      return `You lost ${units(lost)} ${where}, and destroyed ${destroyed || "none"}.`;
    },
    ended: {
      winning: (name, turn) => `The ${name} ended on turn ${turn}, in your favour`,
      losing: (name, turn) => `The ${name} ended on turn ${turn}, in their favour`,
      even: (name, turn) => `The ${name} ended on turn ${turn}, in a draw`,
      unclear: (name, turn) => `The ${name} died down on turn ${turn}`,
    } satisfies ByLead<(name: string, turn: number) => string>,
    endedTitle: "Battles ended",
    endedCount: (count: number) => `${counted(count, "battle")} ended`,
    endedDetail: (count: number, own: string, enemy: string) =>
      `In ${turns(count)} it cost you ${own} strength, and them ${enemy}.`,
    show: "Show on the map",
    lastTurn: "Last turn",
    byTurn: "Strength lost, turn by turn",
    turnLosses: (turn: number, own: number, enemy: number) =>
      `Turn ${turn}: you lost ${own}, and they lost ${enemy}`,
    destroyedInAll: "Destroyed so far",
    none: "none",
  },
};
