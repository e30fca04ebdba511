/** Words for what a click may have meant instead, and for the risks of an order. */

import type { Reason } from "../protocol.ts";
import { counted, percent, turns } from "./number_format.ts";

export const orderWarningWords = {
  clickAlternative: {
    label: "Or instead",
    notSent: (units: string) => `Did you mean to send ${units} there?`,
    send: "Send",
    meantToOpen: (city: string) => `Did you mean to open ${city}?`,
    open: "Undo and open",
    apart: (chance: number, count: number) =>
      `They attack as they arrive. Together: ${percent(chance)} to win, in ${turns(count)}.`,
  },
  orderRisks: {
    flak: (guns: string) => `The flight passes within reach of ${guns}, and may be turned back.`,
    objective: (name: string, medal: boolean) => `${medal ? "the medal " : ""}“${name}”`,
    late: (turn: number, last: number, objective: string) =>
      `Too late for ${objective}: turn ${turn}, not ${last}.`,
    lateTogether: (turn: number, last: number, objective: string) =>
      `Gathering is too slow for ${objective}: turn ${turn}, not ${last}.`,
    yetToBoard: (units: string) =>
      `Not yet aboard: ${units}. The ship may sail first. To be sure, send it next turn.`,
    caughtAshore: (units: string) => `The enemy can attack before these board: ${units}.`,
    berthsShort: (count: number) => `The ship has no room for ${counted(count, "unit")} of these.`,
    onlyBoard: (count: number, party: number) => `takes ${count} of these ${party}`,
    pickup: (place: string) => `Boarding ${place}, at the anchor on the map.`,
    otherPickup: "To load elsewhere, bring the ship and the troops there first.",
  },
  turnedBack: {
    result: "was turned back",
    title: (units: string, flak: boolean) =>
      `${units} turned back by ${flak ? "Flak" : "interception"}`,
    detail: (guns: string, place: string) => `${guns} fired ${place}`,
    remedy:
      "Aircraft fly straight. Silence the guns, or fly from a base whose line passes clear of them.",
  },
  /** What to do about a landing that is held up, where that differs from the general remedy. */
  stalledLanding: {
    danger: "The enemy blocks the crossing. Drive them off with warships, or choose another beach.",
    enemy_reach:
      "Enemy guns or ships cover the way. Destroy them, add warships to the landing, or choose a beach out of their reach.",
  } as Partial<Record<Reason, string>>,
};
