/** Words for the nations' cards, and for choosing a nation. Their names come from the ruleset. */

import type { Bend } from "../protocol.ts";
import { counted, listed } from "./number_format.ts";

const UNITS: Partial<Record<Bend["when"], string>> = {
  land: "Ground units",
  sea: "Ships",
  air: "Aircraft",
  dug_in: "Units that are dug in",
  unsupplied: "Units out of supply",
};
const CITIES: Partial<Record<Bend["when"], string>> = { port: "Ports", capital: "Capitals" };

const units = ({ when }: Bend) => UNITS[when] ?? "Units";
const cities = ({ when }: Bend) => CITIES[when] ?? "Cities";
/** "25% more" or "40% less", for a Bend that multiplies. */
const share = ({ times }: Bend, more = "more", less = "less") =>
  `${Math.abs(times - 1000) / 10}% ${times < 1000 ? less : more}`;
/** "2 more" or "1 less", for a Bend that adds. */
const amount = ({ add }: Bend) => `${Math.abs(add)} ${add < 0 ? "less" : "more"}`;

const BENDS: Record<Bend["figure"], (bend: Bend) => string> = {
  attack: (bend) => `${units(bend)} attack ${share(bend, "better", "worse")}.`,
  defence: (bend) => `${units(bend)} defend ${share(bend, "better", "worse")}.`,
  initiative: (bend) => `${units(bend)} have ${amount(bend)} Initiative.`,
  works: (bend) => `${cities(bend)} make ${amount(bend)} Works a turn.`,
  levy: (bend) => `${cities(bend)} raise ${share(bend)} Manpower.`,
  integration: (bend) => `${cities(bend)} gain ${amount(bend)} Integration a turn.`,
  unrest: (bend) => `${cities(bend)} gain ${amount(bend)} Unrest a turn.`,
  reach: (bend) => `${cities(bend)} have ${amount(bend)} Reach, so supply goes further.`,
  price: (bend) =>
    bend.when === "industry"
      ? `Industry costs ${share(bend)}.`
      : `${UNITS[bend.when] ?? "Units and Industry"} cost ${share(bend)} in Works.`,
  cadre_step: (bend) => `The price of Cadre rises ${share(bend)} with each one bought.`,
};

export const nationWords = {
  nations: {
    title: "Nations",
    choose: "Choose a nation",
    plain: "Plain start",
    plainAbout: "No nation: the usual units, and the usual rules.",
    random: "At random",
    randomAbout:
      "A nation is drawn when the game starts. No two seats draw the same while others are left.",
    mixed: "Several nations",
    mixedAbout: "Your rivals have different nations. One that you choose here goes to them all.",
    you: "You",
    nation: "Nation",
    yours: "Your nation",
    rivals: (count: number) => (count === 1 ? "Your rival's" : "Your rivals'"),
    everyRival: "Every rival",
    seat: "Realm",
    own: (realm: string) => `${realm} (you)`,
    of: (realm: string) => `Nation of ${realm}`,
    plays: (realm: string, nation: string) => `${realm} plays ${nation}.`,
    rule: "Bent rule",
    unit: "Own unit",
    bend: (bend: Bend) => BENDS[bend.figure](bend),
    needs: (industry: number) => `Industry ${industry}`,
    start: "Starts with",
    startUnits: (units: readonly (readonly [string, number])[]) =>
      listed(units.map(([name, count]) => (count === 1 ? name : counted(count, name, name)))),
    cities: "Cities",
    done: "Done",
    begin: "Begin",
    change: "Choose another nation",
    changeAbout: "You may change your nation until you end your first turn.",
    clearsOrders: "A change clears your orders.",
    clearsReady: "After a change, nobody is ready.",
    playAs: (nation: string) => `Play ${nation}`,
    playPlain: "Play the plain start",
    refused: "This game cannot be played with that nation.",
    guestsChoose: "A friend may change theirs before their first turn.",
    playersChoose: "Each player may change theirs in the room.",
  },
};
