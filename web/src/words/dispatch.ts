/** Words for the Dispatch's front page. Those for single events are in `turn_reports.ts`. */

import type { DispatchItem, OrderBoardEntry } from "../protocol.ts";
import { counted, listed, turns } from "./number_format.ts";

type ByTopic<T> = Record<DispatchItem["topic"], T>;

const units = (count: number) => counted(count, "unit");
const cities = (count: number) => counted(count, "city", "cities");

export const dispatchWords = {
  dispatch: {
    title: "Dispatch",
    quiet: "Nothing to report.",
    quietTurn: "A quiet turn",
    noFighting: "No fighting last turn",
    approach: (enemies: string, city: string) => `${enemies} near ${city}`,
    repeated: (line: string, count: number) => `${line} (×${count})`,
    more: (count: number) => `${count} more`,
    plus: (count: number) => `+${count}`,
    units,
    inPlaces: (count: number) => `in ${count} places`,
    back: "Back",
    pages: { decisions: "To decide", battles: "Battles", news: "All the news" },
    moreDecisions: (count: number) => `${count} more to decide`,
    moreBattles: (count: number) => counted(count, "more battle"),
    /** The spaces that do not break keep each number with its noun. */
    otherNews: (parts: readonly string[], more: boolean) =>
      [...parts.map((part) => part.replace(/(\d) /, "$1\u00a0")), ...(more ? ["more"] : [])].join(
        "\u00a0· ",
      ),
    citiesLost: (names: readonly string[]) =>
      `${listed(names)} ${names.length > 1 ? "are" : "is"} lost`,
    citiesTaken: (names: readonly string[]) =>
      `${listed(names)} ${names.length > 1 ? "are" : "is"} yours`,
    rivals: {
      took: (realm: string, city: string) => `${realm} takes ${city}`,
      met: (realm: string) => `First contact with ${realm}`,
      seen: (place: string) => `Seen ${place}.`,
      topics: { rival_took: "Taken by rivals", rival_met: "First contact" },
      counts: {
        rival_took: (count: number) => `${cities(count)} taken by rivals`,
        rival_met: (count: number) => `${counted(count, "rival")} met`,
      },
    },
    topics: {
      vigil: "Vigils",
      seat_out: "The realms",
      ebb: "The Ebb",
      city_lost: "Cities lost",
      unit_lost: "Units lost",
      city_taken: "Cities taken",
      cut_off: "Out of supply",
      upgraded: "Industry",
      attacked: "Under attack",
      enemy_destroyed: "Destroyed by you",
      attacks: "Your attacks",
      held_up: "Held up",
      reacted: "Reflexes",
      landed: "Landings",
      installed: "Installations",
      boarded: "Embarked",
      arrived: "Reinforcements",
      evacuated: "Arrived safely",
      made_room: "Making room",
      sighted: "Sighted",
      city_fell: "Other cities",
      others_lost: "Others' losses",
      discovered: "Discovered",
      integrated: "Integrated",
      built: "Raised",
      finished: "Jobs done",
    } satisfies ByTopic<string>,
    /** A whole topic in a few words, from the number of units, cities or events in it. */
    counts: {
      vigil: () => "a change of Vigil",
      seat_out: () => "news of the realms",
      ebb: () => "the Ebb",
      city_lost: (count) => `${cities(count)} lost`,
      unit_lost: (count) => `${units(count)} lost`,
      city_taken: (count) => `${cities(count)} taken`,
      cut_off: (count) => `${units(count)} out of supply`,
      upgraded: (count) => `Industry up in ${cities(count)}`,
      attacked: (count) => `${counted(count, "attack")} on you`,
      enemy_destroyed: (count) => `${units(count)} destroyed by you`,
      attacks: (count) => `${counted(count, "attack")} by you`,
      held_up: (count) => `${units(count)} held up`,
      reacted: (count) => `${units(count)} reacted`,
      landed: (count) => `${units(count)} landed`,
      installed: (count) => `${counted(count, "Installation")} finished`,
      arrived: (count) => `${units(count)} arrived`,
      evacuated: (count) => `${units(count)} arrived safely`,
      boarded: (count) => `${units(count)} embarked`,
      made_room: (count) => `${units(count)} made room`,
      sighted: (count) => `${counted(count, "enemy", "enemies")} sighted`,
      city_fell: (count) => `news of ${cities(count)}`,
      others_lost: (count) => `${counted(count, "foreign unit")} lost`,
      discovered: (count) => `${cities(count)} found`,
      integrated: (count) => `${cities(count)} integrated`,
      built: (count) => `${units(count)} raised`,
      finished: (count) => `${counted(count, "job")} done`,
    } satisfies ByTopic<(count: number) => string>,
    decisions: {
      cityFalls: (city: string) => `${city} could fall`,
      unitsFall: (list: string) => `${list} could be destroyed`,
      shipsSink: (list: string) => `${list} could be sunk`,
      cityThreat: (enemies: string) => `In reach: ${enemies}`,
      unitThreat: (place: string, enemies: string) => `${place}, by ${enemies}`,
      unguarded: (city: string) => `${city} is unguarded`,
      enemyNear: "An enemy is in reach",
      cadreExposed: "A Cadre is in the enemy's reach",
      starving: (list: string) => `${list} starving`,
      feed: (place: string) => `${place}. Move into a city, or back to supply`,
      /** `missing` is the number of foot units that the garrison lacks. */
      calm: (missing: number) =>
        missing > 0
          ? `Move ${missing} more Infantry or Militia into it`
          : "Drive off nearby enemies, and keep it supplied",
      cutOff: (list: string) => `${list} cut off`,
      heldUp: (list: string, place: string) => `${list} held up ${place}`,
      severalCities: {
        revolt: (count: number) => `${count} cities will revolt`,
        isolated: (count: number) => `${count} cities are cut off`,
        under_garrisoned: (count: number) => `${count} cities need more garrison`,
        idle: (count: number) => `${count} cities are building nothing`,
        no_room: (count: number) => `${count} cities have no room for a new unit`,
        no_way_to_rally: (count: number) => `No way from ${count} cities to the rally point`,
        no_way_to_formation: (count: number) => `No way from ${count} cities to a Formation`,
      },
      /** The problems of the Order Board that are urgent enough, most urgent first. */
      board: {
        revolt: (city, amount) => `${city} revolts in ${turns(amount)}`,
        isolated: (city) => `${city} is cut off`,
        under_garrisoned: (city) => `${city} needs more garrison`,
        rally_lost: (city) => `New units still rally at ${city}`,
        idle: (city) => `${city} is building nothing`,
        no_room: (city) => `${city} has no room for a new unit`,
        no_way_to_rally: (city) => `No way from ${city} to the rally point`,
        no_way_to_formation: (city) => `No way from ${city} to its Formation`,
        no_cadre: (city) => `No Cadre: ${city} could build one`,
        cadre_unassigned: () => "A Cadre has no work",
      } satisfies Partial<
        Record<OrderBoardEntry["problem"], (city: string, amount: number) => string>
      >,
    },
  },
};
