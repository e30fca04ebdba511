/** Words that are drawn on the map, and the names and legends of its overlays. */

import type { Fought, Lost } from "../protocol.ts";
import { counted } from "./number_format.ts";

export const mapLabelWords = {
  overlayLabels: {
    supply: "Supply overlay",
    integration: "Integration overlay",
    threat: "Threats overlay",
    regions: "Regions overlay",
    age: "Age overlay",
  },
  overlayNames: {
    supply: "Supply",
    integration: "Integration",
    threat: "Threats",
    regions: "Regions",
    age: "Age",
  },
  contactRangeNote: "The hatching shows where that enemy could be by now.",
  mapNews: {
    gained: () => "You took it",
    forfeited: (realm: string) => `Lost to ${realm}`,
    watched: (realm: string) => `${realm} took it`,
    revolt: (turns: number) => `Revolt in ${counted(turns, "turn")}`,
    partisan: (turns: number) => `Partisan in ${counted(turns, "turn")}`,
    buildWait: (turns: number) => counted(turns, "turn"),
    revolted: "Revolted",
    losses: (own: number, enemy: number) =>
      [
        own > 0 && `You lost ${counted(own, "unit")}`,
        enemy > 0 && `They lost ${own > 0 ? enemy : counted(enemy, "unit")}`,
      ]
        .filter(Boolean)
        .join(" · "),
  },
  regionHeld: (realm: string, held: number, known: number) =>
    `${realm}: ${held} of ${counted(known, "known city", "known cities")}`,
  regionLegend: "A Region is tinted for the realm that has most of its known cities.",
  threatLegend: {
    label: "Threat legend",
    about: "could attack",
    none: "No enemy in sight could attack next turn.",
  },
  supplyLegend: {
    label: "Supply legend",
    supplied: ["Supplied", "Units repair"],
    extended: ["Extended", "Slower, no repair"],
    isolated: ["Isolated", "Units waste away"],
  },
  ageLegend: {
    label: "Age of knowledge legend",
    fresh: ["In sight", "Seen now"],
    span: (from: number, to: number | null) =>
      to === null ? `${from} or more` : `${from} to ${to}`,
    ago: "turns ago",
  },
  fightCaptions: {
    held: "",
    retreated: "Falls back",
    trapped: "Trapped",
    routed: "Routed",
    // The next event reports the unit's loss, and has its own caption.
    surrendered: "",
  } satisfies Record<NonNullable<Fought["result"]>, string>,
  lossCaptions: {
    surrendered: "Surrenders",
    overrun: "Overrun",
    starved: "Surrenders: no supply",
    sunk: "Sunk",
    drowned: "Drowned",
    shot_down: "Shot down",
  } satisfies Record<Lost["fate"], string>,
};
