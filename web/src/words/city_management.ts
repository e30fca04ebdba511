/** Words for running many cities: the Order Board, Theatres, Doctrines and default queues. */

import type { OrderBoardEntry } from "../protocol.ts";
import { counted, turns } from "./number_format.ts";

export const realmPanelWords = {
  realm: {
    title: "Realm",
    pages: { board: "Order Board", theatres: "Theatres", formations: "Formations", staff: "Staff" },
  },
  board: {
    empty: "Nothing is amiss in your cities, and no unit is held up.",
    matters: {
      revolt: [
        "About to revolt",
        "Meet its garrison. If an enemy is near, drive it off or send in more units than the city needs.",
      ],
      under_garrisoned: [
        "Under-garrisoned",
        "Send a unit on Garrison, or let its Theatre raise Militia.",
      ],
      unrest_rising: [
        "Unrest rising",
        "Strengthen its garrison, or drive off the enemies near it.",
      ],
      restless: [
        "Losing Integration",
        "Unrest is too high. Send a Cadre, or keep its garrison met until it calms.",
      ],
      isolated: [
        "Isolated",
        "No supply gets through, so Integration falls unless a Cadre is there. Clear the way, or send a Depot.",
      ],
      was_isolated: [
        "Isolated last turn",
        "You know of nothing that still cuts it off. If it stays so, an unseen enemy is in the way.",
      ],
      rally_lost: [
        "Rally point lost",
        "New units are still sent to a city that you have lost. Move the rally point, or clear it.",
      ],
      no_way_to_rally: [
        "No way to the rally point",
        "New units will stay at home: they have no safe, supplied route, or no room at its end. Move the rally point, or give these cities their own Theatre.",
      ],
      no_way_to_formation: [
        "No way to their Formation",
        "New units have no safe route to the Formation that they join. Have it recruit from a nearer Theatre, or change its orders.",
      ],
      no_cadre: [
        "No Cadre",
        "Your conquests integrate very slowly without one. This city can build it soonest.",
      ],
      cadre_unassigned: [
        "Cadre without work",
        "Give it Govern. If it cannot get through, send an escort, or a Depot to carry supply.",
      ],
      held_up: ["Held up", ""],
      idle: ["Building nothing", "Give it a queue, or its Theatre a Doctrine."],
      no_room: [
        "No room for a new unit",
        "Move out the units that fill it. A rally point sends later ones on.",
      ],
      over_cap: ["Too dear to crew", "The pool's cap must grow first."],
      awaiting_levy: ["Awaiting Levy", "Build what needs fewer people."],
    } satisfies Record<OrderBoardEntry["problem"], [string, string]>,
    figure: (matter: OrderBoardEntry["problem"], figure: number) =>
      ({
        revolt: `in ${turns(figure)}`,
        under_garrisoned: `${figure} short`,
        unrest_rising: `+${figure}`,
        restless: `−${figure}`,
        isolated: figure > 0 ? `−${figure}` : "",
      })[matter as string] ?? "",
    more: (count: number) => `${count} more`,
    fewer: "Show fewer",
  },
  theatres: {
    about:
      "A Theatre runs its cities for you. Where two overlap, the later one in this list has the city.",
    draw: "Draw a Theatre",
    around: "Centre a Theatre",
    numbered: (number: number) => `Theatre ${number}`,
    cities: (count: number) => counted(count, "city", "cities"),
    name: "Name",
    doctrine: "Doctrine",
    none: "None",
    ownQueues: "Each city keeps to its own queue.",
    priority: "Priority for Manpower",
    priorities: ["First", "Usual", "Last"],
    militia: "Raise Militia for short garrisons",
    setRally: "Set rally point",
    clearRally: "Clear the rally point",
    rallies: (place: string) => `New units gather ${place}.`,
    stay: "New units stay in their city.",
    more: "Draw more",
    radius: (hexes: number) => `Within ${hexes} hexes`,
    wider: "Wider",
    narrower: "Narrower",
    remove: "Remove",
    prompts: {
      draw: "Drag a box over the cities.",
      centre: "Choose the hex at its centre.",
      rally: "Choose where new units should gather.",
    },
  },
  doctrines: {
    about:
      "A Doctrine is a ratio. Each city in a Theatre that has it builds to that ratio, as far as its Industry and its coast allow.",
    edit: "Edit Doctrines",
    create: "New Doctrine",
    numbered: (number: number) => `Doctrine ${number}`,
    add: "Add a type",
    more: (type: string) => `More ${type}`,
    fewer: (type: string) => `Fewer ${type}`,
    industry: "First raise Industry to",
    noIndustry: "No change",
    needsIndustry: (level: number) => `A city below Industry ${level} skips some of these types.`,
    withIndustry: (ratio: string, level: number) =>
      level > 1 ? `Industry ${level}, then ${ratio}` : ratio,
    remove: "Remove this Doctrine",
  },
  defaultQueues: {
    about:
      "What a city builds when you take it. It skips what it cannot build. A trait's line comes before a class's, and a Doctrine replaces the item that repeats.",
    any: "Any city",
    withTrait: (trait: string) => `With ${trait}`,
    usual: (type: string) => `${type}, repeated`,
    inherits: "As for any city",
    add: "Add to its queue",
  },
};
