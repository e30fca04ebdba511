/** Words for cities, the resource counters in the top bar, and the definitions of game terms. */

import type { LevyRules, MilitiaArrival } from "../protocol.ts";
import { counted, listed, turns } from "./number_format.ts";

export const cityAndResourceWords = {
  terms: {
    works: {
      name: "Works",
      about: "What a city builds with. Each city spends its own, on the first item in its queue.",
    },
    manpower: {
      name: "Manpower",
      about: "The people who fill your units. All cities share one pool.",
    },
    levy: { name: "Levy", about: "The Manpower that a city adds to your pool each turn." },
    integration: {
      name: "Integration",
      about:
        "How far a city has become yours. Its Works and Levy rise with it, and a Cadre raises it much faster. From halfway the city is settled, and gives supply.",
    },
    cadre: {
      name: "Cadre",
      about: "Unarmed administrators. A city integrates many times faster with them in it.",
    },
    unrest: {
      name: "Unrest",
      about:
        "How near a city is to throwing you out. A garrison calms it, and an enemy nearby stirs it, unless the garrison has points to spare.",
    },
    garrison: {
      name: "Garrison",
      about:
        "The points that keep order. Militia and foot count double. While it is short, Integration stops and Unrest climbs. The need halves, then ends, as the city integrates.",
    },
    supply: {
      name: "Supply",
      about:
        "It spreads from settled cities and Depots, and stops at enemies. Extended units are slower and do not repair. Isolated ones waste away.",
    },
    reach: {
      name: "Reach",
      about: "How far the city supplies, in movement cost, once it is settled.",
    },
    industry: {
      name: "Industry",
      about: "Each level multiplies the city's Works and opens new units.",
    },
    population: {
      name: "Population",
      about: "The people that the Levy is drawn from. It grows back to the cap below.",
    },
    walls: {
      name: "Walls",
      about: "What the city multiplies its defenders' power by, in thousandths.",
    },
    damage: {
      name: "War Damage",
      about:
        "A point for each capture. Past the first few, each cuts the Population and idles a level of Industry. It mends in peace.",
    },
    loyalty: {
      name: "Loyalty",
      about:
        "The highest Integration that you ever had in a city. Retake it and you start at half of that, or at all of it if you claim the city.",
    },
    standing: {
      name: "Standing",
      about:
        "What your cities count for, the bigger the more. One that is little integrated counts half.",
    },
    tenure: {
      name: "Tenure",
      about: "Standing held outside your Homeland, added up turn by turn. It breaks a tie.",
    },
    strength: {
      name: "Strength",
      about:
        "How much of the unit is left. Its power falls in step. It repairs while the unit is supplied.",
    },
    disorder: {
      name: "Disorder",
      about:
        "How shaken the unit is. At the mark it breaks and gives ground. Rest brings it down quickly.",
    },
    initiative: {
      name: "Initiative",
      about: "When the turn plays out, units with more Initiative act first.",
    },
  },
  readRules: "Read the rules",
  resources: {
    turn: "Turn",
    of: (last: number) => `of ${last}`,
    perTurn: "a turn",
    total: "Total",
    eachTurn: "Each turn",
    answers: { from: "From", spent: "Spent on", stored: "Stored", now: "Now", short: "Short" },
    worksSpent: "Units and Industry, in the city that made them.",
    worksStored: (works: number) =>
      `In each city's Yard, until its item is paid for. The Yards hold ${works}.`,
    worksNow: (busy: number) => `${counted(busy, "city is", "cities are")} building.`,
    nothingShort: "Of nothing.",
    manpowerStored: (pool: number, cap: number) => `One pool, with ${pool} of at most ${cap}.`,
    manpowerNow: (field: number, promised: number) =>
      `${field} in the field. Units being built will need ${promised}.`,
    shortFor: (count: number, unit: string) => `${count} Manpower for ${unit}.`,
    cadreFrom: (works: number, manpower: number) =>
      `A settled City or Metropolis builds one. The next costs ${works} Works${manpower ? ` and ${manpower} Manpower` : ""}, and each raises the price.`,
    cadreSpent: "Turns spent in a city that is not yet integrated.",
    cadreStored: "On the map, where an enemy can overrun them.",
    cadreNow: (busy: number, all: number) => `${busy} of ${all} are at work in a city.`,
    cadreShort: (count: number) =>
      `${counted(count, "city", "cities")} more than you have Cadre for.`,
    nextCadre: (works: number) => `next costs ${works}`,
    moreCities: (count: number) => `${count} more cities`,
    spent: "A finished unit takes its Manpower from the pool, and waits if there is too little.",
    full: "The pool is full, so the Levy is going to waste.",
    short: (count: number) => `${count} Manpower for units that are already built.`,
    idleWorks: (count: number) => `${counted(count, "city is", "cities are")} building nothing.`,
  },
  city: {
    neutral: "Neutral",
    claimed: "You claim this city. Any fighting unit can walk in and take it if it is empty.",
    worth: (works: number) => `Base Works ${works}`,
    tabs: { label: "The city", build: "Build", govern: "Govern" },
    of: (have: number, most: number) => `${have} of ${most}`,
    needs: (have: number, need: number) => `${have}, needs ${need || "none"}`,
    perTurn: (change: string) => `${change} a turn`,
    settledIn: (left: number) => `Settled, and a source of supply, in ${turns(left)}.`,
    integratedIn: (left: number) => `Fully integrated in ${turns(left)}.`,
    stalled: "As things stand it will never be integrated.",
    levyIn: (left: number) => `Its first Levy comes in ${turns(left)}.`,
    revoltIn: (left: number) => `It revolts in ${turns(left)}.`,
    partisanIn: (left: number) => `A Partisan may rise in ${turns(left)}.`,
    assumes:
      "Forecasts assume that your units stay where this turn leaves them, and count no Militia still to come.",
    short: (units: number) => `It needs ${units} more Infantry or Militia inside to keep order.`,
    arrival: {
      from: (city: string) => `Militia from ${city}`,
      local: "Militia built here",
      sent: "Militia on the road",
      due: (who: string, when: string) => `${who}: due ${when}.`,
      late: (who: string, when: string) => `${who}: due ${when} at best, for want of Manpower.`,
      barred: (who: string, why: string) => `${who}: ${why}.`,
      hitches: {
        isolated: "cannot arrive while this city is isolated",
        beset: "cannot arrive while an enemy is next to this city",
        room: "cannot arrive while this city has no room for more",
        stalled: "will not be built as things stand there",
        levy: "will not be crewed at the present Levy",
      } satisfies Record<NonNullable<MilitiaArrival["delay_reason"]>, string>,
    },
    idled: (levels: number) => `${levels} idle`,
    theatre: "Theatre",
    emergency: "Emergency Levy",
    emergencyAbout: ({ manpower, population, unrest, wait }: LevyRules) =>
      `Gain ${manpower} Manpower now. The city loses ${population} Population, and their Levy, for good. It gains ${unrest} Unrest, and cannot do this again for ${turns(wait)}.`,
    draft: "Build Militia for another city",
    drafted: (city: string) => `Militia for ${city}`,
    draftedHere: "Militia for this city",
    draftsFirst: "Militia drafted for a garrison are built ahead of the queue.",
    industryItem: "Industry",
    industryAbout: "Raises the city's Works, and opens new units.",
    shortOf: (manpower: number) => `Short ${manpower} Manpower.`,
    guide: "Every unit and its cost",
    building: "Building",
    buildingNow: (item: string, left: number | undefined) =>
      `Building ${item}${left ? `, ready in ${turns(left)}` : ""}.`,
    advised: "Needed",
    militiaFirst: (cities: readonly string[]) =>
      `First it raises Militia to guard ${listed(cities)}.`,
    cadreAdvised: "You need a Cadre, to govern what you conquer.",
    weakUntilGoverned: (works: number, race: boolean) =>
      `Until a Cadre governs it, it makes ${works} Works${race ? " and counts half in the race" : ""}.`,
    tooLate: "Not ready before the game ends.",
    nothing: "Nothing is being built.",
    yard: (have: number, need: number) => `${have} of ${need} Works`,
    repeat: "Repeat the last item",
    remove: (type: string) => `Remove ${type} from the queue`,
    choose: "Build",
    build: (type: string) => `Build ${type}`,
    enqueue: (type: string) => `Add ${type} to the queue`,
    price: (works: number, manpower: number) =>
      `${works} Works${manpower ? ` · ${manpower} Manpower` : ""}`,
    categories: { label: "What to build", land: "Army", sea: "Navy", air: "Air", rear: "Other" },
    hulls: {
      levy: "Built, and Awaiting Levy",
      over_cap: "Built, but needs more Manpower than the pool can hold",
      room: "Built, and awaiting room in the city",
    },
    show: (city: string) => `The city of ${city}`,
  },
};
