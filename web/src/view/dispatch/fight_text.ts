/** Describes fights: who attacked whom, what it cost, and who gave way. */

import type { Fought, ObservedUnit, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { listed } from "../../words/number_format.ts";
import {
  capitalised,
  countNames,
  locationText,
  partyName,
  typeName,
} from "../names_and_descriptions.ts";
import { type DispatchLine, groupBy, type NonEmpty } from "./dispatch_line.ts";

export const isAtAircraft = ({ fire }: Fought) => fire === "flak" || fire === "intercept";

export const gaveWay = ({ result }: Fought) => result !== null && result !== "held";

/** Describes the result of a fight for its defender. */
export function resultText(view: View, fight: Fought): string {
  const { results, seaResults, airResults } = words.events;
  const afloat = view.rules.units[fight.defender.type ?? ""]?.gait === "ship";
  const said = { ...results, ...(afloat && seaResults), ...(isAtAircraft(fight) && airResults) };
  return said[fight.result ?? "held"];
}

/** Returns the total strength that one side of some fights is known to have lost. */
export const lossesIn = (fights: readonly Fought[], side: "attacker" | "defender") =>
  fights.reduce((sum, fight) => sum + (fight[`${side}_harm`]?.strength ?? 0), 0);

/**
 * Lists units, as in "your Infantry ×2 and Carrier". Each unit is counted once, and each owner is
 * named once.
 */
export function partiesText(view: View, parties: readonly ObservedUnit[]): string {
  const units = groupBy(parties, ({ id }) => id).map(([party]) => party);
  const names = groupBy(units, ({ owner, type }) => (type ? owner : undefined)).flatMap((own) =>
    own.map((party) =>
      party.type && party.type !== own[0].type
        ? typeName(view, party.type)
        : partyName(view, party),
    ),
  );
  return listed(countNames(names));
}

/** Returns the ids of the player's own units among `parties`, each once. */
export const ownIds = (view: View, parties: readonly ObservedUnit[]) => [
  ...new Set(parties.flatMap(({ id, owner }) => (owner === view.seat ? id : []))),
];

const partiesIn = (fights: readonly Fought[]) =>
  fights.flatMap(({ defender, attacker }) => [defender, attacker]);

/** Describes one fight in full, for the event log. */
export function singleFightLine(view: View, fight: Fought): DispatchLine {
  const { events } = words;
  const line = exchangeLine(view, [fight]);
  const defender = capitalised(partyName(view, fight.defender));
  const result = fight.result && `${events.fared(defender, resultText(view, fight))}.`;
  return {
    ...line,
    text: events.unitAt(line.text, locationText(view, fight.defender.tile)),
    detail: [result, line.detail].filter(Boolean).join(" "),
  };
}

/** Returns a line for each way in which a side's units gave way, by the last defeat of each. */
export function defeatLines(view: View, fights: readonly Fought[]): DispatchLine[] {
  const last = groupBy(fights.filter(gaveWay).reverse(), ({ defender }) => defender.id);
  // A unit that was destroyed has a line of its own.
  const told = last.map(([fight]) => fight).filter(({ result }) => result !== "surrendered");
  const keyOf = (fight: Fought) => `${fight.defender.owner} ${resultText(view, fight)}`;
  return groupBy(told.reverse(), keyOf).map((alike) => {
    const defenders = alike.map(({ defender }) => defender);
    return {
      text: words.events.fared(partiesText(view, defenders), resultText(view, alike[0])),
      tile: alike[0].defender.tile,
      units: ownIds(view, defenders.some(isOwn(view)) ? defenders : partiesIn(alike)),
    };
  });
}

const isOwn = (view: View) => (party: ObservedUnit) => party.owner === view.seat;

/** Returns a line for each kind of fire from each side, the enemy's first. */
export function exchangeLines(view: View, fights: readonly Fought[]): DispatchLine[] {
  const attacking = ({ attacker }: Fought) => Number(attacker.owner === view.seat);
  const keyOf = (fight: Fought) => `${attacking(fight)} ${words.events.fire[fight.fire]}`;
  const sorted = fights.toSorted((a, b) => attacking(a) - attacking(b));
  return groupBy(sorted, keyOf).map((alike) => exchangeLine(view, alike));
}

/** Describes fights in which one side made the same kind of attack. */
function exchangeLine(view: View, fights: NonEmpty<Fought>): DispatchLine {
  const { events } = words;
  const [first] = fights;
  const names = (side: "attacker" | "defender") =>
    partiesText(
      view,
      fights.map((fight) => fight[side]),
    );
  const [spent, dealt] = [lossesIn(fights, "attacker"), lossesIn(fights, "defender")];
  const attacking = first.attacker.owner === view.seat;
  const detail = [
    attacking && events.losses(spent, dealt),
    first.defender.owner === view.seat && events.losses(dealt, spent),
    attacking && fights.some((fight) => !fight.defender_harm) && events.lossesUnseen(dealt > 0),
    attacking && fights.length === 1 && attackMotiveText(view, first),
  ];
  return {
    text: events.fought(names("attacker"), events.fire[first.fire], names("defender")),
    detail: detail.filter(Boolean).join(" "),
    tile: first.defender.tile,
    units: ownIds(view, partiesIn(fights)),
  };
}

/** Explains why one of the player's units attacked, if it had no direct order to do so. */
function attackMotiveText(view: View, { attacker, defender }: Fought): string {
  const deeds = view.forces.units[attacker.id]?.deeds ?? [];
  const deed = deeds.find(({ motive, tile }) => motive && tile === defender.tile);
  if (deed?.reflex) return words.why.byReflex(words.reflexes[deed.reflex].name);
  return deed?.motive ? words.events.motives[deed.motive] : "";
}
