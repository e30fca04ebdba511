/** Decides when each control of the game screen first matters, so that the first turn has few. */

import { NEUTRAL } from "../map/scene_types.ts";
import type { Advice, View } from "../protocol.ts";
import { hasScriptToShow } from "./objectives.ts";

/** By this turn every control is shown, whatever has happened. */
const ALL_SHOWN_BY_TURN = 25;
/** A realm with this many cities is too large to look after from the map alone. */
const MANY_CITIES = 5;

type Test = (view: View, advice: Advice | null) => boolean;

const always: Test = () => true;
const afterFirstTurn: Test = ({ turn }) => turn > 1;
const manyCities: Test = ({ forces }) => Object.keys(forces.cities).length >= MANY_CITIES;
const metEnemy: Test = ({ knowledge }) =>
  Object.values(knowledge.contacts).some(({ owner }) => owner !== NEUTRAL);
const conquered: Test = ({ forces }) =>
  Object.values(forces.cities).some(({ tile }) => !forces.homeland.includes(tile));
const hasUnitThatCan = ({ forces, rules }: View, ability: "govern" | "depot") =>
  Object.values(forces.units).some(({ type }) => rules.units[type]?.abilities.includes(ability));
const needsGoverning: Test = (view, advice) =>
  conquered(view, advice) || hasUnitThatCan(view, "govern");

const TESTS = {
  works: always,
  race: always,
  dispatch: afterFirstTurn,
  playOn: afterFirstTurn,
  minimap: (view, advice) => manyCities(view, advice) || metEnemy(view, advice),
  realm: (view, advice) =>
    manyCities(view, advice) ||
    Object.keys(view.forces.formations).length > 0 ||
    (view.turn > 1 && (advice?.order_board.length ?? 0) > 0),
  unitDetails: metEnemy,
  cadre: needsGoverning,
  supply: (view) =>
    hasUnitThatCan(view, "depot") ||
    Object.values(view.forces.units).some(({ stance, supply }) => stance && supply !== "supplied"),
  integration: needsGoverning,
  threat: metEnemy,
  regions: ({ goals, rules }) =>
    rules.victory.tracks.some(
      ({ key, measure }) => measure === "regions" && goals.some(({ track }) => track === key),
    ),
  age: ({ knowledge }) =>
    Object.values(knowledge.contacts).some(({ owner, live }) => owner !== NEUTRAL && !live),
} satisfies Record<string, Test>;

/** A part of the game screen that is hidden until it matters, or until a lesson teaches it. */
export type ScreenPart = keyof typeof TESTS;

export const SCREEN_PARTS = Object.keys(TESTS) as ScreenPart[];

/** A scripted scenario starts in the middle of a war, so it may need these from its first turn. */
const MISSION_PARTS: readonly ScreenPart[] = [
  "minimap",
  "realm",
  "unitDetails",
  "supply",
  "threat",
];

export const mattersNow = (part: ScreenPart, view: View, advice: Advice | null): boolean =>
  view.turn >= ALL_SHOWN_BY_TURN ||
  (hasScriptToShow(view) && MISSION_PARTS.includes(part)) ||
  TESTS[part](view, advice);
