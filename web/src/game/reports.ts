/** The Dispatch's events as lines of text. */

import { NEUTRAL, type Tile } from "../map/scene.ts";
import type { Captured, Fought, GameEvent, Lost, Party, View } from "../protocol.ts";
import { words } from "../words/words.ts";
import { cityName, partyName, roster, seatName, whereabouts } from "./phrases.ts";

const repeated = (text: string, count: number) =>
  count > 1 ? words.dispatch.repeated(text, count) : text;

/** A line of the Dispatch. `tile` is where it happened, and `units` are the player's in it. */
export interface Line {
  text: string;
  detail?: string;
  tile?: Tile;
  units?: readonly number[];
}

/** What one of the player's units did. Those that did the same at one place share a line. */
interface Doing {
  unit: Party;
  say(units: string, place: string): string;
  detail?: string;
}

type Some<T> = [T, ...T[]];

function grouped<T>(items: readonly T[], keyOf: (item: T) => unknown): Some<T>[] {
  const groups = new Map<unknown, Some<T>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

export const isAtAircraft = ({ fire }: Fought) => fire === "flak" || fire === "intercept";

/**
 * The lines for one topic. Fights at one place are summed, a city's changes of hands are told as
 * one story, a ship's cargo is lost in its line, and like lines are counted in one.
 */
export function linesOf(view: View, events: readonly GameEvent[]): Line[] {
  const changes = events.filter((event) => event.kind === "captured");
  const fights = events.filter((event) => event.kind === "fought");
  const doings = events.flatMap((event) => doingOf(event) ?? []);
  const others = events.flatMap((event) => eventLine(view, event, events) ?? []);
  const placeOf = (party: Party) => whereabouts(view, party.tile);
  return [
    ...grouped(changes, ({ city }) => city).map((all) => cityLine(view, all[0].city, all)),
    ...grouped(fights, (fight) => `${placeOf(fight.defender)} ${isAtAircraft(fight)}`).map((all) =>
      battleLine(view, placeOf(all[0].defender), all),
    ),
    ...grouped(doings, ({ unit, say, detail }) => say(detail ?? "", placeOf(unit))).map((all) => {
      const [{ unit, say, detail }] = all;
      const units = grouped(all, (each) => each.unit.id).map(([each]) => each.unit);
      const text = say(roster(view, units), placeOf(unit));
      return { text, detail, tile: unit.tile, units: units.map(({ id }) => id) };
    }),
    ...grouped(others, ({ text, detail }) => `${text} ${detail}`).map((all) => {
      return { ...all[0], text: repeated(all[0].text, all.length) };
    }),
  ];
}

function doingOf(event: GameEvent): Doing | null {
  const { events } = words;
  switch (event.kind) {
    case "strained": {
      const detail = event.loss ? events.wasted(event.loss) : event.unseen ? events.unseenCut : "";
      return { unit: event.unit, say: events.strained, detail };
    }
    case "boarded":
      return { unit: event.unit, say: events.boarded };
    case "reacted":
      return { unit: event.unit, say: events.unitAt, detail: events.reacted[event.reflex] };
    case "halted":
      if (event.reason === "landed") return { unit: event.unit, say: events.landed };
      return { unit: event.unit, say: events.unitAt, detail: words.reasons[event.reason] };
    case "built":
      return { unit: event.unit, say: events.raised };
    default:
      return null;
  }
}

function eventLine(view: View, event: GameEvent, topic: readonly GameEvent[]): Line | null {
  const { events } = words;
  switch (event.kind) {
    case "seat_out":
      return { text: events.seatOut(seatName(view, event.seat)) };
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
      return { text: events.installed(name, whereabouts(view, event.tile)), tile: event.tile };
    }
    case "sighted": {
      const contact = view.knowledge.contacts[event.contact.id] ?? event.contact;
      const text = events.sighted(partyName(view, contact), whereabouts(view, contact.tile));
      return { text, tile: contact.tile };
    }
    case "discovered": {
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

/** A unit's end, with whoever brought it about and whatever went down with it. */
function lossLine(view: View, { unit, fate }: Lost, topic: readonly GameEvent[]): Line | null {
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
    cargo.length > 0 && events.drowned(roster(view, cargo)),
  ];
  return {
    text: events.lost[fate](partyName(view, unit), whereabouts(view, unit.tile)),
    detail: detail.filter(Boolean).join(" "),
    tile: unit.tile,
  };
}

/** Each time that a city changed hands, and who has it after the last. */
function cityLine(view: View, tile: Tile, changes: readonly Captured[]): Line {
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

/** How a fight left its defender. */
export function resultText(view: View, { defender, result }: Fought): string {
  const { results, seaResults } = words.events;
  const afloat = view.rules.units[defender.type ?? ""]?.gait === "ship";
  return { ...results, ...(afloat && seaResults) }[result ?? "held"];
}

/** Fights at one place, in all of which the same side attacked. */
function battleLine(view: View, place: string, fights: Some<Fought>): Line {
  const { events } = words;
  const [{ attacker, defender, fire }] = fights;
  const attacking = attacker.owner === view.seat;
  const lost = (side: "attacker_harm" | "defender_harm") =>
    fights.reduce((sum, fight) => sum + (fight[side]?.strength ?? 0), 0);
  const [spent, dealt] = [lost("attacker_harm"), lost("defender_harm")];
  const results = fights.flatMap((fight) => (fight.result ? resultText(view, fight) : []));
  // Holding is worth a word only if nothing else happened.
  const breaks = results.filter((result) => result !== events.results.held);
  const told = [...new Set(breaks.length > 0 ? breaks : results)].map((result) =>
    repeated(result, breaks.filter((each) => each === result).length),
  );
  const detail = [
    told.length > 0 &&
      (isAtAircraft(fights[0])
        ? events.sortie(breaks.length > 0)
        : events.defenders(!attacking, told)),
    attacking ? events.losses(spent, dealt) : events.losses(dealt, spent),
    fights.length === 1 && unbidden(view, fights[0]),
  ];
  const [first, second] = [partyName(view, attacker), partyName(view, defender)];
  return {
    text:
      fights.length > 1
        ? (isAtAircraft(fights[0]) ? events.airFights : events.fights)(
            fights.length,
            place,
            attacking,
          )
        : events.fought(first, events.fire[fire], second, place),
    detail: detail.filter(Boolean).join(" "),
    tile: defender.tile,
  };
}

/** Why one of the player's units attacked, if it was not simply sent to. */
function unbidden(view: View, { attacker, defender }: Fought): string {
  const deeds = view.forces.units[attacker.id]?.deeds ?? [];
  const deed = deeds.find(({ motive, tile }) => motive && tile === defender.tile);
  if (deed?.reflex) return words.why.byReflex(words.reflexes[deed.reflex].name);
  return deed?.motive ? words.events.motives[deed.motive] : "";
}
