/**
 * Words for the brakes on growth, the Cost of Conquest, the build guide and the beginner's
 * checklist.
 */

import type { GrowthBrakes, Trait } from "../protocol.ts";
import { counted, multiplier, turns } from "./number_format.ts";

const cities = (count: number) => counted(count, "city", "cities");

export const economyWords = {
  economy: {
    title: "Economy",
    pages: {
      brakes: "Six brakes",
      guide: "Guide",
      doctrines: "Doctrines",
      defaults: "Captured cities",
    },
  },
  /** Describes a trait's effects, from its numbers. */
  trait: (trait: Trait) =>
    [
      trait.works && `+${trait.works} base Works`,
      trait.population && `+${trait.population} Population cap`,
      trait.defence && `+${trait.defence / 10} points of defence`,
      trait.unrest && `+${trait.unrest} Unrest when captured`,
      trait.reach && `+${trait.reach} Reach`,
      trait.sight && `+${trait.sight} sight`,
      trait.integration !== 1000 &&
        `Integration ${multiplier(trait.integration)} in its owner's cities within ${trait.radius} hexes`,
      trait.ship_cost !== 1000 && `Ships cost ${Math.round(trait.ship_cost / 10)}%`,
      trait.industry_cost !== 1000 && `Industry costs ${Math.round(trait.industry_cost / 10)}%`,
      trait.most_industry && `Industry goes ${trait.most_industry} higher`,
    ]
      .filter(Boolean)
      .join(". "),
  brakes: {
    about:
      "Conquest pays, but only as fast as it is governed and supplied. Nothing else slows you.",
    counter: "What to do",
    manpower: {
      name: "Manpower",
      rule: "A conquest brings its factories at once, and its people only as it integrates.",
      rows: (b: GrowthBrakes) =>
        [
          ["Levy withheld by raw cities", b.levy_withheld],
          ["Units Awaiting Levy", b.hulls_waiting],
        ] as const,
      next: ({ hulls_waiting, turns_to_crew }: GrowthBrakes) =>
        hulls_waiting && turns_to_crew
          ? `All are crewed in ${turns(turns_to_crew)}, if no more are finished.`
          : "",
      counter:
        "Build Armour and Industry, which need few people for their Works. Give the Theatre that matters first priority.",
    },
    integration: {
      name: "Integration",
      rule: "A raw city gives a fraction of its Works until it is governed.",
      rows: (b: GrowthBrakes) =>
        [
          ["Works withheld", b.works_withheld],
          ["Raw cities", b.raw_cities],
          ["Those with a Cadre", b.governed],
        ] as const,
      next: (b: GrowthBrakes) =>
        b.next_integrated ? `The next is integrated in ${turns(b.next_integrated)}.` : "",
      counter:
        "Buy Cadre and keep them supplied. Take an Academy. Expand no faster than you digest.",
    },
    garrison: {
      name: "Garrison and Unrest",
      rule: "A raw city with too few guards stops integrating, and in the end revolts.",
      rows: (b: GrowthBrakes) =>
        [
          ["Garrison points needed", b.points_needed],
          ["Points short", b.points_short],
          ["Militia on the way", b.militia_coming],
        ] as const,
      next: (b: GrowthBrakes) =>
        b.next_revolt ? `The next revolt is in ${turns(b.next_revolt)}.` : "",
      counter:
        "Leave units on Garrison until Militia come. Drive enemies off, or add more guards. Raze what you cannot hold.",
    },
    reach: {
      name: "Reach",
      rule: "Armies far from a settled city fight worse, stop repairing, and then waste away.",
      rows: (b: GrowthBrakes) =>
        [
          ["Units in extended supply", b.extended],
          ["Units isolated", b.isolated],
          ["Depots emplaced", b.depots],
        ] as const,
      next: (b: GrowthBrakes) =>
        b.attrition ? `They lose ${b.attrition} strength this turn.` : "",
      counter:
        "Build Depots, and guard the chain. Settle a city near the front. Cut the enemy's lines.",
    },
    loyalty: {
      name: "Loyalty",
      rule: "A city remembers. Its claimant gets it back whole, and with no Unrest.",
      rows: (b: GrowthBrakes) =>
        [
          ["Your claims in other hands", b.claims_lost],
          ["Other cities that remember you", b.remembered],
        ] as const,
      next: (b: GrowthBrakes) =>
        b.claims_lost
          ? `Taking ${b.claims_lost === 1 ? "it" : `those ${cities(b.claims_lost)}`} brings ${b.works_reclaimable} Works at once, if undamaged.`
          : "",
      counter:
        "Strike back at your own Homeland first. Integrate a neutral city fully, and it is your claim.",
    },
    damage: {
      name: "War Damage",
      rule: "A city that changes hands again and again stops being worth it.",
      rows: (b: GrowthBrakes) =>
        [
          ["Cities damaged enough to tell", b.damaged],
          ["Works idled", b.works_idled],
          ["Population cap lost", b.population_lost],
        ] as const,
      next: (b: GrowthBrakes) =>
        b.next_mended ? `The next point mends in ${turns(b.next_mended)}.` : "",
      counter: "Take a city when you can keep it, and fight in front of it.",
    },
  },
  conquest: {
    title: "Cost of Conquest",
    age: (age: number) => (age ? `As seen ${turns(age)} ago` : "As seen now"),
    yield: "Yield at once",
    yieldIs: (works: number) => `${works} Works or more`,
    yieldIf: (integration: number) =>
      `At Integration ${integration}. More if its Industry is above 1.`,
    unrest: "Starting Unrest",
    claimed: "You claim it, so there is none.",
    garrison: "Garrison needed",
    garrisonIs: (points: number) => counted(points, "point"),
    garrisonIf: (units: number, halves: number, ends: number) =>
      `${units} Militia or foot. It halves at Integration ${halves}, and ends at ${ends}.`,
    integrationTime: "Time to integrate",
    integrationTimeIs: (left: number | null) =>
      left === null ? "Never" : left ? turns(left) : "At once",
    integrationTimeIf: (supply: string) =>
      `From when a Cadre and a full garrison are in it, if it stays ${supply.toLowerCase()}.`,
    cadre: "Your next Cadre",
    levy: "Levy earned",
    levyIs: (levy: number) => `Up to ${levy} a turn`,
    levyIf: (first: number | null) =>
      `If its Population is at the cap.${first ? ` The first comes in ${turns(first)} at the soonest.` : ""}`,
    damageIf: "On top of what it has, which you cannot see.",
    brief: (works: number, unrest: number, garrison: number) =>
      `Once taken: ${works} Works or more${garrison ? `, Unrest ${unrest}, and it needs ${garrison} garrison points` : ""}.`,
  },
  guide: {
    resources: "Resources",
    items: "What cities build",
    city: "As built in",
    columns: {
      item: "Item",
      works: "Works",
      manpower: "Manpower",
      time: "Turns",
      needs: "Needs",
      status: "Here and now",
    },
    needs: {
      port: "A port",
      industry: (level: number) => `Industry ${level}`,
      settled: (level: number) => `Integration ${level}`,
      cadre: (level: number) => `City or Metropolis, Integration ${level}`,
    },
    available: "Available",
    traits: "Traits",
  },
  coach: {
    label: "Coach",
    dismiss: "Dismiss the coach",
    steps: {
      produce: ["Produce", "Raise a unit. Select your capital to choose what it builds."],
      take: ["Take", "Send a unit to one of the empty cities that you claim."],
      cadre: [
        "Cadre",
        "Select your capital and build a Cadre. Without one, a conquest gives little for a long time.",
      ],
      govern: [
        "Govern",
        "Keep troops in a city that you have conquered. Your Cadre walks there to govern it.",
      ],
      supply: [
        "Supply",
        "Carry supply forward: bring a conquered city halfway to integrated, or emplace a Depot.",
      ],
    } as const,
  },
};
