/**
 * The steps of each lesson. The lessons' maps are in the core's `lessons.toml`, under the same
 * keys.
 */

import { distance } from "../map/geometry.ts";
import type { View } from "../protocol.ts";
import { buttonLabel } from "../view/posture_definitions.ts";
import { words } from "../words/all_ui_text.ts";
import * as cues from "./next_click_cues.ts";
import {
  cueToTakeCity,
  END_TURN,
  enemiesInTheField,
  ownCity,
  PLAY_ON,
  unitsOf,
} from "./next_click_cues.ts";
import type { LessonContext, LessonStep } from "./step_types.ts";

const { steps: say } = words.lessons;
const TROOPS = ["infantry", "artillery", "armour", "partisan"];

const holdsCity =
  (city: string) =>
  ({ view }: LessonContext) =>
    ownCity(view, city) !== undefined;

const showsSupply = ({ realmPanel }: LessonContext) => realmPanel.overlayName.value === "supply";

const onVigil = ({ view }: LessonContext) =>
  view.seats[view.seat]?.tracks.some(({ left }) => left !== null) ?? false;

const firstSteps: LessonStep[] = [
  {
    words: say.march,
    rule: { page: "postures", anchor: "take" },
    cue: (now) => cueToTakeCity(now, "Ashford", TROOPS, END_TURN),
    done: (now) =>
      holdsCity("Ashford")(now) ||
      unitsOf(now.view, ...TROOPS).some(({ posture }) => posture?.kind === "take"),
  },
  {
    words: say.explore,
    rule: { page: "sight" },
    cue: (now) => cues.cueToPress(now, unitsOf(now.view, "scout"), buttonLabel("explore")),
    done: ({ view }) => unitsOf(view, "scout").every(({ posture }) => posture),
  },
  {
    words: say.turn,
    rule: { page: "turn" },
    cue: (now) => cueToTakeCity(now, "Ashford", TROOPS, END_TURN),
    done: holdsCity("Ashford"),
  },
  {
    words: say.build,
    rule: { page: "cities", anchor: "building" },
    reveals: ["works", "dispatch"],
    cue: (now) =>
      cues.cueToOpenCity(now, now.view.forces.homeland[0] ?? 0) ??
      cues.cueToBuild(now, "artillery"),
    done: ({ view }) =>
      Object.values(view.forces.cities).some(({ queue }) => queue.includes("artillery")),
  },
  {
    words: say.fight,
    rule: { page: "combat" },
    cue: (now) => cueToTakeCity(now, "Brackwater", TROOPS, END_TURN),
    done: holdsCity("Brackwater"),
  },
  {
    words: say.govern,
    rule: { page: "occupation" },
    reveals: ["cadre"],
    cue: (now) => cues.cueToOpenCity(now, cues.cityNamed(now.view, "Brackwater") ?? 0) ?? "read",
  },
  {
    words: say.settle,
    rule: { page: "occupation", anchor: "integration" },
    reveals: ["playOn"],
    ignoresIdleUnits: true,
    cue: (now) =>
      holdsCity("Brackwater")(now) ? PLAY_ON : cueToTakeCity(now, "Brackwater", TROOPS, PLAY_ON),
    done: ({ view }) =>
      (ownCity(view, "Brackwater")?.integration ?? 0) >= view.rules.economy.settled_at,
  },
  {
    words: say.supply,
    rule: { page: "supply" },
    reveals: ["supply", "minimap"],
    cue: (now) => (showsSupply(now) ? "read" : cues.cueToShowOverlay(now, "supply")),
  },
  {
    words: say.win,
    rule: { page: "victory" },
    reveals: ["race", "realm", "integration", "threat", "regions", "age"],
    ignoresIdleUnits: true,
    cue: (now) => cueToTakeCity(now, "Redgate", TROOPS, PLAY_ON),
  },
];

const depotsWithoutTarget = (view: View) =>
  unitsOf(view, "depot").filter(
    ({ posture, emplaced }) =>
      !emplaced && !(posture?.kind === "extend_supply" && posture.toward !== null),
  );

const supply: LessonStep[] = [
  {
    words: say.waste,
    rule: { page: "supply", anchor: "what-supply-does" },
    cue: (now) => cues.cueToShowOverlay(now, "supply"),
    done: showsSupply,
  },
  {
    words: say.depots,
    rule: { page: "supply", anchor: "depots" },
    cue: (now) =>
      cues.cueToSend(now, depotsWithoutTarget(now.view), cues.cityNamed(now.view, "Farhold") ?? 0),
    done: ({ view }) => depotsWithoutTarget(view).length === 0,
  },
  {
    words: say.chain,
    rule: { page: "supply", anchor: "SU-7" },
    ignoresIdleUnits: true,
    cue: () => PLAY_ON,
    done: ({ view }) => unitsOf(view, "depot").every(({ emplaced }) => emplaced),
  },
  {
    words: say.advance,
    rule: { page: "supply" },
    cue: (now) => cueToTakeCity(now, "Farhold", TROOPS, PLAY_ON),
  },
];

/** Returns the hexes north-east and south-east of the enemy that no Armour is on or moving to. */
function openFlanks(view: View) {
  const [enemy] = enemiesInTheField(view);
  const bound = unitsOf(view, "armour").map(({ posture, tile }) =>
    posture?.kind === "move" ? posture.waypoints.at(-1) : tile,
  );
  const flanks = enemy ? [enemy.tile - view.atlas.width, enemy.tile + view.atlas.width] : [];
  return flanks.filter((tile) => !bound.includes(tile));
}

const encirclement: LessonStep[] = [
  {
    words: say.flanks,
    rule: { page: "combat", anchor: "CL-13" },
    cue: (now) => {
      const [[armour], flanks] = [cues.idleUnitsOf(now, "armour"), openFlanks(now.view)];
      const away = (tile: number) => distance(now.view.atlas, tile, armour?.tile ?? 0);
      const [flank] = flanks.sort((a, b) => away(a) - away(b));
      if (!armour || flank === undefined) return END_TURN;
      return cues.cueToSend(now, [armour], flank, words.lessons.flank);
    },
    done: ({ view }) => view.turn > 1,
  },
  {
    words: say.pocket,
    rule: { page: "combat", anchor: "giving-ground" },
    cue: (now) => cues.cueToHunt(now, ...TROOPS),
    done: onVigil,
  },
  {
    words: say.vigil,
    rule: { page: "victory", anchor: "the-tracks" },
    ignoresIdleUnits: true,
    cue: () => PLAY_ON,
  },
];

const invasion: LessonStep[] = [
  {
    words: say.strait,
    rule: { page: "sea", anchor: "fighting" },
    cue: (now) => cues.cueToHunt(now, "cruiser", "destroyer"),
    done: ({ view }) => enemiesInTheField(view).length === 0,
  },
  {
    words: say.embark,
    rule: { page: "crossings", anchor: "invade" },
    cue: (now) => cueToTakeCity(now, "Saltmarket", TROOPS, END_TURN),
    done: ({ view }) => view.events.some((e) => e.kind === "halted" && e.reason === "landed"),
  },
  {
    words: say.ashore,
    rule: { page: "supply", anchor: "SU-3" },
    cue: (now) => cueToTakeCity(now, "Saltmarket", TROOPS, END_TURN),
  },
];

const homeland: LessonStep[] = [
  {
    words: say.loyal,
    rule: { page: "occupation", anchor: "loyalty-and-claims" },
    cue: (now) => cueToTakeCity(now, "Ashford", TROOPS, END_TURN),
    done: holdsCity("Ashford"),
  },
  {
    words: say.unrest,
    rule: { page: "occupation", anchor: "revolts-and-partisans" },
    cue: (now) => cueToTakeCity(now, "Highcastle", TROOPS, END_TURN),
    done: holdsCity("Highcastle"),
  },
  {
    words: say.liberate,
    rule: { page: "victory", anchor: "the-tracks" },
    cue: (now) => cueToTakeCity(now, "Redgate", TROOPS, END_TURN),
    done: onVigil,
  },
  {
    words: say.vigil,
    rule: { page: "victory", anchor: "the-tracks" },
    ignoresIdleUnits: true,
    cue: () => PLAY_ON,
  },
];

/** The lessons, in the order of play. A View's `scenario` says which lesson it belongs to. */
export const LESSONS = [
  { key: "first-steps", scenario: "First steps", steps: firstSteps },
  { key: "supply", scenario: "The long road", steps: supply },
  { key: "encirclement", scenario: "The pocket", steps: encirclement },
  { key: "invasion", scenario: "The narrow sea", steps: invasion },
  { key: "homeland", scenario: "The return", steps: homeland },
] as const;

export type Lesson = (typeof LESSONS)[number];
