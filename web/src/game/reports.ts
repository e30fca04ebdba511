/** The Dispatch's events as lines of text. */

import { NEUTRAL, type Tile } from "../map/scene.ts";
import type { Captured, Fought, GameEvent, Party, View } from "../protocol.ts";
import { words } from "../words/words.ts";
import { cityName, partyName, seatName, typeName, whereabouts } from "./phrases.ts";

const repeated = (text: string, count: number) =>
  count > 1 ? words.dispatch.repeated(text, count) : text;

/** A line of the Dispatch. `tile` is where it happened, and `unit` the player's unit in it. */
export interface Line {
  text: string;
  detail?: string;
  tile?: Tile;
  unit?: number;
}

/**
 * The lines for one topic. Fights at one place are summed, a city's changes of hands are told as
 * one story, and like lines are counted in one.
 */
export function linesOf(view: View, events: readonly GameEvent[]): Line[] {
  const battles = new Map<string, [Fought, ...Fought[]]>();
  for (const fight of events.filter((event) => event.kind === "fought")) {
    const place = whereabouts(view, fight.defender.tile);
    battles.set(place, [...(battles.get(place) ?? []), fight] as [Fought, ...Fought[]]);
  }
  const cities = new Map<Tile, Captured[]>();
  for (const change of events.filter((event) => event.kind === "captured")) {
    cities.set(change.city, [...(cities.get(change.city) ?? []), change]);
  }
  const alike = new Map<string, [Line, number]>();
  for (const line of events.flatMap((event) => eventLine(view, event) ?? [])) {
    const key = `${line.text} ${line.detail}`;
    const [first, count] = alike.get(key) ?? [line, 0];
    alike.set(key, [first, count + 1]);
  }
  return [
    ...[...cities].map(([tile, changes]) => cityLine(view, tile, changes)),
    ...[...battles].map(([place, fights]) => battleLine(view, place, fights)),
    ...[...alike.values()].map(([line, count]) => ({ ...line, text: repeated(line.text, count) })),
  ];
}

function eventLine(view: View, event: GameEvent): Line | null {
  const { events } = words;
  const located = (
    party: Party,
    say = events.unitAt,
    name = typeName(view, party.type ?? ""),
  ): Line => ({
    text: say(name, whereabouts(view, party.tile)),
    tile: party.tile,
    unit: party.id,
  });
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
    case "strained": {
      const detail = event.loss ? events.wasted(event.loss) : event.unseen ? events.unseenCut : "";
      return { ...located(event.unit, events.strained), detail };
    }
    case "lost": {
      const { unit, fate } = event;
      const text = events.lost[fate](partyName(view, unit), whereabouts(view, unit.tile));
      return { text, tile: unit.tile };
    }
    case "boarded":
      return located(event.unit, events.boarded);
    case "installed": {
      const { name } = view.rules.land.installations[event.what];
      return { text: events.installed(name, whereabouts(view, event.tile)), tile: event.tile };
    }
    case "reacted":
      return { ...located(event.unit), detail: events.reacted[event.reflex] };
    case "halted":
      if (event.reason === "landed") return located(event.unit, events.landed);
      return { ...located(event.unit), detail: words.reasons[event.reason] };
    case "built":
      return located(event.unit, events.raised);
    case "sighted": {
      const contact = view.knowledge.contacts[event.contact.id] ?? event.contact;
      return located(contact, events.sighted, partyName(view, contact));
    }
    case "discovered": {
      const size = view.knowledge.cities[event.city]?.size ?? "town";
      const kind = view.rules.economy.cities[size].name;
      return { text: events.discovered(cityName(view, event.city), kind), tile: event.city };
    }
    case "integrated":
      return { text: events.integrated(cityName(view, event.city)), tile: event.city };
    case "captured":
    case "fought":
    case "moved":
      return null;
  }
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

/** Fights at one place, in all of which the same side attacked. */
function battleLine(view: View, place: string, fights: readonly [Fought, ...Fought[]]): Line {
  const { events } = words;
  const [{ attacker, defender, fire }] = fights;
  const attacking = attacker.owner === view.seat;
  const lost = (side: "attacker_harm" | "defender_harm") =>
    fights.reduce((sum, fight) => sum + (fight[side]?.strength ?? 0), 0);
  const [spent, dealt] = [lost("attacker_harm"), lost("defender_harm")];
  const results = fights.flatMap((fight) => fight.result ?? []);
  // Holding is worth a word only if nothing else happened.
  const breaks = results.filter((result) => result !== "held");
  const told = [...new Set(breaks.length > 0 ? breaks : results)].map((result) =>
    repeated(events.results[result], breaks.filter((each) => each === result).length),
  );
  const detail = [
    told.length > 0 && events.defenders(!attacking, told),
    attacking ? events.losses(spent, dealt) : events.losses(dealt, spent),
  ];
  const [first, second] = [partyName(view, attacker), partyName(view, defender)];
  return {
    text:
      fights.length > 1
        ? events.fights(fights.length, place, attacking)
        : events.fought(first, events.fire[fire], second, place),
    detail: detail.filter(Boolean).join(" "),
    tile: defender.tile,
  };
}
