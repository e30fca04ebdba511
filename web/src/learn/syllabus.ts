/** The steps of each lesson. The core has their maps, under the same keys. */

import { distance } from "../map/geometry.ts";
import type { View } from "../protocol.ts";
import { words } from "../words/words.ts";
import * as cues from "./cues.ts";
import { END_TURN, inTheField, ownCity, PLAY_ON, taking, unitsOf } from "./cues.ts";
import type { Situation, Step } from "./steps.ts";

const { steps: say } = words.lessons;
const TROOPS = ["infantry", "artillery", "armour", "partisan"];

const holds =
  (city: string) =>
  ({ view }: Situation) =>
    ownCity(view, city) !== undefined;

const showsSupply = ({ chancery }: Situation) => chancery.lens.value === "supply";

const onVigil = ({ view }: Situation) =>
  view.seats[view.seat]?.tracks.some(({ left }) => left !== null) ?? false;

const firstSteps: Step[] = [
  {
    words: say.march,
    rule: { page: "postures", anchor: "take" },
    cue: (now) => taking(now, "Ashford", TROOPS, END_TURN),
    done: (now) =>
      holds("Ashford")(now) ||
      unitsOf(now.view, ...TROOPS).some(({ posture }) => posture?.kind === "take"),
  },
  {
    words: say.explore,
    rule: { page: "sight" },
    cue: (now) => cues.pressing(now, unitsOf(now.view, "scout"), words.actions.explore),
    done: ({ view }) => unitsOf(view, "scout").every(({ posture }) => posture),
  },
  {
    words: say.turn,
    rule: { page: "turn" },
    cue: (now) => taking(now, "Ashford", TROOPS, END_TURN),
    done: holds("Ashford"),
  },
  {
    words: say.build,
    rule: { page: "cities", anchor: "building" },
    brings: ["works", "dispatch"],
    cue: (now) =>
      cues.opening(now, now.view.forces.homeland[0] ?? 0) ?? {
        press: words.city.build(now.view.rules.units.artillery?.name ?? ""),
      },
    done: ({ view }) =>
      Object.values(view.forces.cities).some(({ queue }) => queue.includes("artillery")),
  },
  {
    words: say.fight,
    rule: { page: "combat" },
    cue: (now) => taking(now, "Brackwater", TROOPS, END_TURN),
    done: holds("Brackwater"),
  },
  {
    words: say.govern,
    rule: { page: "occupation" },
    brings: ["cadre"],
    cue: (now) => cues.opening(now, cues.cityNamed(now.view, "Brackwater") ?? 0) ?? "read",
  },
  {
    words: say.settle,
    rule: { page: "occupation", anchor: "integration" },
    brings: ["playOn"],
    patient: true,
    cue: (now) => (holds("Brackwater")(now) ? PLAY_ON : taking(now, "Brackwater", TROOPS, PLAY_ON)),
    done: ({ view }) =>
      (ownCity(view, "Brackwater")?.integration ?? 0) >= view.rules.economy.settled_at,
  },
  {
    words: say.supply,
    rule: { page: "supply" },
    brings: ["overlays"],
    cue: (now) => (showsSupply(now) ? "read" : cues.overlaying(now, "supply")),
  },
  {
    words: say.win,
    rule: { page: "victory" },
    brings: ["race", "realm"],
    patient: true,
    cue: (now) => taking(now, "Redgate", TROOPS, PLAY_ON),
  },
];

const undirected = (view: View) =>
  unitsOf(view, "depot").filter(
    ({ posture, emplaced }) =>
      !emplaced && !(posture?.kind === "extend_supply" && posture.toward !== null),
  );

const supply: Step[] = [
  {
    words: say.waste,
    rule: { page: "supply", anchor: "what-supply-does" },
    cue: (now) => cues.overlaying(now, "supply"),
    done: showsSupply,
  },
  {
    words: say.depots,
    rule: { page: "supply", anchor: "depots" },
    cue: (now) => cues.sending(now, undirected(now.view), cues.cityNamed(now.view, "Farhold") ?? 0),
    done: ({ view }) => undirected(view).length === 0,
  },
  {
    words: say.chain,
    rule: { page: "supply", anchor: "SU-7" },
    patient: true,
    cue: () => PLAY_ON,
    done: ({ view }) => unitsOf(view, "depot").every(({ emplaced }) => emplaced),
  },
  {
    words: say.advance,
    rule: { page: "supply" },
    cue: (now) => taking(now, "Farhold", TROOPS, PLAY_ON),
  },
];

/** The hexes to the north-east and south-east of the enemy that no Armour is bound for. */
function openFlanks(view: View) {
  const [enemy] = inTheField(view);
  const bound = unitsOf(view, "armour").map(({ posture, tile }) =>
    posture?.kind === "move" ? posture.waypoints.at(-1) : tile,
  );
  const flanks = enemy ? [enemy.tile - view.atlas.width, enemy.tile + view.atlas.width] : [];
  return flanks.filter((tile) => !bound.includes(tile));
}

const encirclement: Step[] = [
  {
    words: say.flanks,
    rule: { page: "combat", anchor: "CL-13" },
    cue: (now) => {
      const [[armour], flanks] = [cues.idleOf(now, "armour"), openFlanks(now.view)];
      const away = (tile: number) => distance(now.view.atlas, tile, armour?.tile ?? 0);
      const [flank] = flanks.sort((a, b) => away(a) - away(b));
      if (!armour || flank === undefined) return END_TURN;
      return cues.sending(now, [armour], flank, words.lessons.flank);
    },
    done: ({ view }) => view.turn > 1,
  },
  {
    words: say.pocket,
    rule: { page: "combat", anchor: "giving-ground" },
    cue: (now) => cues.hunting(now, ...TROOPS),
    done: onVigil,
  },
  {
    words: say.vigil,
    rule: { page: "victory", anchor: "the-tracks" },
    patient: true,
    cue: () => PLAY_ON,
  },
];

const invasion: Step[] = [
  {
    words: say.strait,
    rule: { page: "sea", anchor: "fighting" },
    cue: (now) => cues.hunting(now, "cruiser", "destroyer"),
    done: ({ view }) => inTheField(view).length === 0,
  },
  {
    words: say.embark,
    rule: { page: "crossings", anchor: "invade" },
    cue: (now) => taking(now, "Saltmarket", TROOPS, END_TURN),
    done: ({ view }) => view.events.some((e) => e.kind === "halted" && e.reason === "landed"),
  },
  {
    words: say.ashore,
    rule: { page: "supply", anchor: "SU-3" },
    cue: (now) => taking(now, "Saltmarket", TROOPS, END_TURN),
  },
];

const homeland: Step[] = [
  {
    words: say.loyal,
    rule: { page: "occupation", anchor: "loyalty-and-claims" },
    cue: (now) => taking(now, "Ashford", TROOPS, END_TURN),
    done: holds("Ashford"),
  },
  {
    words: say.unrest,
    rule: { page: "occupation", anchor: "revolts-and-partisans" },
    cue: (now) => taking(now, "Highcastle", TROOPS, END_TURN),
    done: holds("Highcastle"),
  },
  {
    words: say.liberate,
    rule: { page: "victory", anchor: "the-tracks" },
    cue: (now) => taking(now, "Redgate", TROOPS, END_TURN),
    done: onVigil,
  },
  {
    words: say.vigil,
    rule: { page: "victory", anchor: "the-tracks" },
    patient: true,
    cue: () => PLAY_ON,
  },
];

/** In the order to play them. A View tells which one it is by its `scenario`. */
export const SYLLABUS = [
  { key: "first-steps", scenario: "First steps", steps: firstSteps },
  { key: "supply", scenario: "The long road", steps: supply },
  { key: "encirclement", scenario: "The pocket", steps: encirclement },
  { key: "invasion", scenario: "The narrow sea", steps: invasion },
  { key: "homeland", scenario: "The return", steps: homeland },
] as const;

export type Lesson = (typeof SYLLABUS)[number];
