/** Converts a turn's events into the Dispatch's lines of text. */

import { NEUTRAL, type Tile } from "../map/scene_types.ts";
import type {
  Captured,
  Fought,
  GameEvent,
  Lost,
  ObservedUnit,
  Reason,
  ReflexResponse,
  View,
} from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { listed } from "../words/number_format.ts";
import {
  capitalised,
  cityName,
  countNames,
  locationText,
  partyName,
  seatName,
  typeName,
  unitListText,
} from "./names_and_descriptions.ts";
import { commonValue } from "./unit_queries.ts";
import { trackName } from "./victory_progress.ts";

export const withRepeatCount = (text: string, count: number) =>
  count > 1 ? words.dispatch.repeated(text, count) : text;

/**
 * A line of the Dispatch. `tile` is where it happened, and `units` are the player's units that took
 * part.
 */
export interface DispatchLine {
  text: string;
  detail?: string;
  tile?: Tile;
  units?: readonly number[];
}

/**
 * Something that one of the player's units did. Units that did the same thing at one place share a
 * line.
 */
interface UnitActivity {
  unit: ObservedUnit;
  say(units: string, place: string): string;
  detail?: string;
  /** Whether units in many places share a line too. */
  merges?: boolean;
}

/** Units that stopped for one cause in more places than this share one line. */
const MAX_PLACES_FOR_ONE_CAUSE = 2;

type NonEmpty<T> = [T, ...T[]];

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): NonEmpty<T>[] {
  const groups = new Map<unknown, NonEmpty<T>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

export const isAtAircraft = ({ fire }: Fought) => fire === "flak" || fire === "intercept";

export const gaveWay = ({ result }: Fought) => result !== null && result !== "held";

/**
 * Returns the lines for one topic. Fights at one place are summed, all captures of one city share a
 * line, cargo is reported in the line of its sunk ship, and equal lines are merged with a count.
 */
export function dispatchLinesOf(view: View, events: readonly GameEvent[]): DispatchLine[] {
  const changes = events.filter((event) => event.kind === "captured");
  const fights = events.filter((event) => event.kind === "fought");
  const doings = events.flatMap((event) => activityOf(view, event) ?? []);
  const others = events.flatMap((event) => eventLine(view, event, events) ?? []);
  const placeOf = (party: ObservedUnit) => locationText(view, party.tile);
  return [
    ...groupBy(changes, ({ city }) => city).map((all) => cityLine(view, all[0].city, all)),
    ...groupBy(fights, (fight) => `${placeOf(fight.defender)} ${isAtAircraft(fight)}`)
      .sort((a, b) => Number(b.some(gaveWay)) - Number(a.some(gaveWay)))
      .map((all) => battleLine(view, placeOf(all[0].defender), all)),
    ...groupBy(doings, ({ say, detail }) => say(detail ?? "", "")).flatMap((alike) =>
      activityLines(view, alike),
    ),
    ...groupBy(others, ({ text, detail }) => `${text} ${detail}`).map((all) => {
      return { ...all[0], text: withRepeatCount(all[0].text, all.length) };
    }),
  ];
}

/** Returns a line for each place where units did one thing, or one line if there are many. */
function activityLines(view: View, alike: NonEmpty<UnitActivity>): DispatchLine[] {
  const byPlace = groupBy(alike, ({ unit }) => locationText(view, unit.tile));
  const merged = alike[0].merges && byPlace.length > MAX_PLACES_FOR_ONE_CAUSE;
  return (merged ? [alike] : byPlace).map((all) => {
    const [{ unit, say, detail }] = all;
    const units = groupBy(all, (each) => each.unit.id).map(([each]) => each.unit);
    const place = merged ? words.dispatch.inPlaces(byPlace.length) : locationText(view, unit.tile);
    const text = say(unitListText(view, units), place);
    return { text, detail, tile: unit.tile, units: units.map(({ id }) => id) };
  });
}

/** Says why a unit stopped. For a reason to wait, the wait has been a long one. */
export const haltText = (reason: Reason) => words.longWaits[reason] ?? words.reasons[reason];

function activityOf(view: View, event: GameEvent): UnitActivity | null {
  const { events } = words;
  switch (event.kind) {
    case "strained": {
      const detail = event.loss ? events.wasted(event.loss) : event.unseen ? events.unseenCut : "";
      return { unit: event.unit, say: events.strained, detail };
    }
    case "boarded":
      return { unit: event.unit, say: events.boarded };
    case "reacted": {
      const { response } = view.forces.units[event.unit.id] ?? {};
      const answer = response?.reflex === event.reflex && answerToFire(response);
      const detail = answer ? events.answers[answer] : events.reacted[event.reflex];
      return { unit: event.unit, say: events.unitAt, detail };
    }
    case "halted":
      if (event.reason === "landed") return { unit: event.unit, say: events.landed };
      return { unit: event.unit, say: events.unitAt, detail: haltText(event.reason), merges: true };
    case "built":
      return { unit: event.unit, say: events.raised };
    default:
      return null;
  }
}

/** Returns how a unit reacts to being under fire, or null if that Reflex is not active. */
export function answerToFire({ reflex, posture }: ReflexResponse): "closing" | "leaving" | null {
  if (reflex !== "under_fire" || !posture) return null;
  return posture.kind === "hunt" ? "closing" : "leaving";
}

function eventLine(view: View, event: GameEvent, topic: readonly GameEvent[]): DispatchLine | null {
  const { events, vigil } = words;
  switch (event.kind) {
    case "seat_out":
      return { text: vigil[event.conceded ? "conceded" : "out"](seatName(view, event.seat)) };
    case "exiled":
      return { text: vigil[event.returned ? "returned" : "exiled"](seatName(view, event.seat)) };
    case "vigil": {
      const told = vigil[event.broken ? "broken" : "begun"];
      return { text: told(seatName(view, event.seat), trackName(view.rules, event.track)) };
    }
    case "ebbed":
      return { text: vigil.ebbed };
    case "razed":
      return { text: events.razed(cityName(view, event.city)), tile: event.city };
    case "upgraded":
      return {
        text: events.upgraded(cityName(view, event.city), event.industry),
        tile: event.city,
      };
    case "lost":
      return lossLine(view, event, topic);
    case "installed": {
      const { name } = view.rules.land.installations[event.what];
      return { text: events.installed(name, locationText(view, event.tile)), tile: event.tile };
    }
    case "sighted": {
      const contact = view.knowledge.contacts[event.contact.id] ?? event.contact;
      const text = events.sighted(partyName(view, contact), locationText(view, contact.tile));
      return { text, tile: contact.tile };
    }
    case "discovered": {
      const owner = view.knowledge.cities[event.city]?.owner ?? NEUTRAL;
      if (event.anew) {
        const realm = owner === NEUTRAL ? null : seatName(view, owner);
        return { text: events.foundHeld(cityName(view, event.city), realm), tile: event.city };
      }
      const size = view.knowledge.cities[event.city]?.size ?? "town";
      const kind = view.rules.economy.cities[size].name;
      return { text: events.discovered(cityName(view, event.city), kind), tile: event.city };
    }
    case "integrated":
      return { text: events.integrated(cityName(view, event.city)), tile: event.city };
    case "boarded":
    case "built":
    case "captured":
    case "fought":
    case "halted":
    case "moved":
    case "reacted":
    case "strained":
      return null;
  }
}

/**
 * Describes the loss of a unit, with the enemy that caused it and any cargo that was lost with it.
 */
function lossLine(
  view: View,
  { unit, fate }: Lost,
  topic: readonly GameEvent[],
): DispatchLine | null {
  const { events } = words;
  const alongside = (wanted: Lost["fate"]) =>
    topic.flatMap((each) =>
      each.kind === "lost" && each.fate === wanted && each.unit.tile === unit.tile ? each.unit : [],
    );
  if (fate === "drowned" && alongside("sunk").length > 0) return null;
  const cargo = fate === "sunk" ? alongside("drowned") : [];
  const sides = view.events.flatMap((each) =>
    each.kind === "fought" ? [[each.attacker, each.defender]] : [],
  );
  const last = sides.findLast((both) => both.some(({ id }) => id === unit.id));
  const foe = fate === "starved" ? undefined : last?.find(({ id }) => id !== unit.id);
  const detail = [
    foe && events.fellTo(partyName(view, foe)),
    cargo.length > 0 && events.drowned(unitListText(view, cargo)),
  ];
  return {
    text: events.lost[fate](partyName(view, unit), locationText(view, unit.tile)),
    detail: detail.filter(Boolean).join(" "),
    tile: unit.tile,
  };
}

/** Describes each capture of a city in this turn, and who holds it at the end. */
function cityLine(view: View, tile: Tile, changes: readonly Captured[]): DispatchLine {
  const { events } = words;
  const [say, city] = [events.changes, cityName(view, tile)];
  const told = changes.map(({ owner, revolt }, index) => {
    const realm = seatName(view, owner);
    if (owner === NEUTRAL) return say.revolted;
    if (owner !== view.seat) return revolt ? say.defected(realm) : say.fell(realm);
    if (revolt) return say.returned;
    const lost = changes.slice(0, index).some(({ previous }) => previous === view.seat);
    return lost ? say.retaken : say.taken;
  });
  const text = events.changedHands(city, told);
  if (changes.length === 1)
    return { text: told[0] === say.taken ? events.taken(city) : text, tile };
  const holder = changes.at(-1)?.owner ?? NEUTRAL;
  const { own, neutral, rival } = events.holder;
  const detail =
    holder === view.seat ? own : holder === NEUTRAL ? neutral : rival(seatName(view, holder));
  return { text, detail, tile };
}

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

/** Describes the defenders that did not hold, each by the result of its last defeat. */
function defeatTexts(view: View, fights: readonly Fought[]): string[] {
  const last = groupBy(fights.filter(gaveWay).reverse(), ({ defender }) => defender.id);
  // A surrender has a line of its own.
  const told = last.reverse().filter(([{ result }]) => result !== "surrendered");
  return groupBy(told, ([fight]) => resultText(view, fight)).map((alike) => {
    const defenders = alike.map(([{ defender }]) => defender);
    return words.events.fared(partiesText(view, defenders), resultText(view, alike[0][0]));
  });
}

/** Names the defender that lost the most, if there were several and their losses are known. */
function hardestHitText(view: View, fights: readonly Fought[]): string {
  const [worst, next] = groupBy(fights, ({ defender }) => defender.id)
    .map((own) => ({ party: own[0].defender, loss: lossesIn(own, "defender") }))
    .sort((a, b) => b.loss - a.loss);
  if (!worst?.loss || !next) return "";
  return words.events.hardestHit(capitalised(partyName(view, worst.party)), worst.loss);
}

/**
 * Describes the fights at one place, in all of which the same side attacked. The line begins with
 * the defenders that did not hold.
 */
function battleLine(view: View, place: string, fights: NonEmpty<Fought>): DispatchLine {
  const { events } = words;
  const [first] = fights;
  const attacking = first.attacker.owner === view.seat;
  const names = (side: "attacker" | "defender") =>
    partiesText(
      view,
      fights.map((fight) => fight[side]),
    );
  const verb =
    events.fire[
      commonValue(fights.map(({ fire }) => fire)) ?? (isAtAircraft(first) ? "flak" : "attack")
    ];
  const action = events.fought(names("attacker"), verb, names("defender"), fights.length);
  const news = defeatTexts(view, fights);
  const [spent, dealt] = [lossesIn(fights, "attacker"), lossesIn(fights, "defender")];
  const held = isAtAircraft(first) ? events.pressedOn : events.held(!attacking);
  const detail = [
    news.length > 0 && `${capitalised(action)}.`,
    !fights.some(gaveWay) && fights.some(({ result }) => result) && held,
    attacking ? events.losses(spent, dealt) : events.losses(dealt, spent),
    attacking && fights.every((fight) => !fight.defender_harm) && events.lossesUnseen,
    hardestHitText(view, fights),
    fights.length === 1 && attackMotiveText(view, first),
  ];
  return {
    text: events.unitAt(news.length > 0 ? news.join("; ") : action, place),
    detail: detail.filter(Boolean).join(" "),
    tile: (fights.find(gaveWay) ?? first).defender.tile,
  };
}

/** Explains why one of the player's units attacked, if it had no direct order to do so. */
function attackMotiveText(view: View, { attacker, defender }: Fought): string {
  const deeds = view.forces.units[attacker.id]?.deeds ?? [];
  const deed = deeds.find(({ motive, tile }) => motive && tile === defender.tile);
  if (deed?.reflex) return words.why.byReflex(words.reflexes[deed.reflex].name);
  return deed?.motive ? words.events.motives[deed.motive] : "";
}
