/** Converts a turn's events into the Dispatch's lines of text. */

import { NEUTRAL, type Tile } from "../map/scene_types.ts";
import type {
  Captured,
  GameEvent,
  Lost,
  ObservedUnit,
  Reason,
  ReflexResponse,
  View,
} from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { type DispatchLine, groupBy, type NonEmpty } from "./dispatch/dispatch_line.ts";
import { singleFightLine } from "./dispatch/fight_text.ts";
import {
  cityName,
  locationText,
  partyName,
  seatName,
  unitListText,
} from "./names_and_descriptions.ts";
import { isMission, OBJECTIVES } from "./objectives.ts";
import { trackName } from "./victory_progress.ts";

export const withRepeatCount = (text: string, count: number) =>
  count > 1 ? words.dispatch.repeated(text, count) : text;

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
export const MAX_PLACES_FOR_ONE_CAUSE = 2;
const MAX_TYPES_NAMED = 2;

/** Lists units by type, or only counts them if they are of many types or some are unknown. */
export function briefUnitList(view: View, units: readonly Pick<ObservedUnit, "type">[]): string {
  const types = new Set(units.map(({ type }) => type));
  const nameable = types.size <= MAX_TYPES_NAMED && !types.has(null);
  return nameable ? unitListText(view, units) : words.dispatch.units(units.length);
}

/**
 * Returns the lines for one topic. All captures of one city share a line,
 * cargo is reported in the line of its sunk ship, and equal lines are merged with a count.
 * Without `lossesPlaced`, a loss does not say where it happened.
 */
export function dispatchLinesOf(
  view: View,
  events: readonly GameEvent[],
  { lossesPlaced = true } = {},
): DispatchLine[] {
  const changes = events.filter((event) => event.kind === "captured");
  const fights = events.filter((event) => event.kind === "fought");
  const doings = events.flatMap((event) => activityOf(view, event) ?? []);
  const others = events.flatMap(
    (event) =>
      (event.kind === "lost"
        ? lossLine(view, event, events, lossesPlaced)
        : eventLine(view, event)) ?? [],
  );
  return [
    ...groupBy(changes, ({ city }) => city).map((all) => cityLine(view, all[0].city, all)),
    ...fights.map((fight) => singleFightLine(view, fight)),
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
    const text = say(briefUnitList(view, units), place);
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
    case "arrived":
    case "boarded":
    case "evacuated":
      return { unit: event.unit, say: events[event.kind] };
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

function eventLine(view: View, event: GameEvent): DispatchLine | null {
  const { events, vigil } = words;
  switch (event.kind) {
    case "seat_out":
      // The end screen says which objective it was.
      if (view.outcome?.track === OBJECTIVES && !event.conceded) return null;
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
    case "arrived":
    case "boarded":
    case "built":
    case "captured":
    case "evacuated":
    case "fought":
    case "halted":
    case "lost":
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
  loss: Lost,
  topic: readonly GameEvent[],
  placed: boolean,
): DispatchLine | null {
  const { events } = words;
  const { unit, fate } = loss;
  const alongside = (wanted: Lost["fate"]) =>
    topic.flatMap((each) =>
      each.kind === "lost" && each.fate === wanted && each.unit.tile === unit.tile ? each.unit : [],
    );
  if (fate === "drowned" && alongside("sunk").length > 0) return null;
  const cargo = fate === "sunk" ? alongside("drowned") : [];
  const detail = [
    causeText(view, loss),
    cargo.length > 0 && events.drowned(unitListText(view, cargo)),
  ];
  const place = placed ? locationText(view, unit.tile) : "";
  const gait = view.rules.units[unit.type ?? ""]?.gait;
  const caught = fate === "overrun" && (gait === "air" || gait === "ship") && events.caught[gait];
  return {
    text: (caught || events.lost[fate])(partyName(view, unit), place).trim(),
    detail: detail.filter(Boolean).join(" "),
    tile: unit.tile,
  };
}

/**
 * Names the enemy in the fight that destroyed a unit. That fight is just before the loss: any
 * earlier one is not the cause, and a unit that is overrun, starved or lost aboard has none.
 */
function causeText(view: View, loss: Lost): string {
  const { unit, fate, credited } = loss;
  const tookPart = credited || unit.owner === view.seat;
  if (!tookPart || fate === "overrun" || fate === "starved" || fate === "drowned") return "";
  const at = view.events.findIndex((each) => each.kind === "lost" && each.unit.id === unit.id);
  for (let index = at - 1; index >= 0; index--) {
    const event = view.events[index];
    if (event?.kind === "lost" || event?.kind === "sighted") continue;
    if (event?.kind !== "fought") break;
    const { attacker, defender } = event;
    if (defender.id === unit.id) return words.events.lostTo[fate](partyName(view, attacker));
    if (attacker.id === unit.id) return words.events.lostAttacking(partyName(view, defender));
  }
  return "";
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
  if (changes.length === 1 && told[0] === say.taken) {
    const own = view.forces.cities[tile];
    const half = own && own.integration < view.rules.economy.settled_at;
    const detail = isMission(view) ? events.givesLittle : events.countsHalf;
    return { text: events.taken(city), tile, ...(half && { detail }) };
  }
  if (changes.length === 1) return { text, tile };
  const holder = changes.at(-1)?.owner ?? NEUTRAL;
  const { own, neutral, rival } = events.holder;
  const detail =
    holder === view.seat ? own : holder === NEUTRAL ? neutral : rival(seatName(view, holder));
  return { text, detail, tile };
}
