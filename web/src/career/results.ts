/**
 * The results that a career is made of. A result never changes, and every figure is derived from
 * the set of them, so two careers merge by their union.
 */

import type { RankRating } from "../protocol.ts";

export type Rank = RankRating["rank"];

/** The Ranks, weakest first. */
export const RANKS: readonly Rank[] = [
  "cadet",
  "lieutenant",
  "captain",
  "colonel",
  "general",
  "marshal",
];

export const isRank = (player: unknown): player is Rank => RANKS.includes(player as Rank);

/** A key, with the name that it had when the result was recorded. */
export interface Named {
  readonly key: string;
  readonly name: string;
}

export type GameOutcome = "won" | "lost" | "drawn";

interface BaseResult {
  /** The same on every device for the same ending of the same game. */
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly finishedAt: number;
}

/** A game on a generated map, or any game against people. */
export interface GameResult extends BaseResult {
  readonly kind: "game";
  /** The same for every copy of the game. Only its first ending counts. */
  readonly game: string;
  readonly outcome: GameOutcome;
  readonly turns: number;
  /** The strongest rival's Rank, or "people" if any rival was a person. */
  readonly against: Rank | "people";
  readonly rivals: number;
  /** Null for the plain start. */
  readonly nation: Named | null;
  /** The day of a daily challenge, in days since 1970 in UTC. */
  readonly day: number | null;
}

/** A scenario, or a mission of a campaign. */
export interface ScenarioResult extends BaseResult {
  readonly kind: "scenario";
  readonly scenario: Named;
  readonly campaign: Named | null;
  /** Null if no rival was a Rank. */
  readonly rank: Rank | null;
  readonly won: boolean;
  /** The keys of the medals that were earned. */
  readonly medals: readonly string[];
  /** How many medals the scenario has. */
  readonly medalsOffered: number;
  /** JSON that a won mission passes to the next, or null. The career does not read it. */
  readonly carry: unknown;
}

export type CareerResult = GameResult | ScenarioResult;

/** The most results in a career, and the longest JSON of one. A server has the same limits. */
export const MAX_RESULTS = 20_000;
export const MAX_RESULT_LENGTH = 16_000;

/** A server refuses a request that nests much more deeply. */
const MAX_DEPTH = 20;
const MAX_MEDALS = 20;
const MAX_TEXT_LENGTH = 200;
/** The last time that a `Date` can hold. */
const MAX_TIME = 8.64e15;
const MAX_COUNT = 100_000;

type Check = (value: unknown) => boolean;
type Checks<T> = Record<keyof T, Check>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isText: Check = (value) => typeof value === "string" && value.length <= MAX_TEXT_LENGTH;
const isId: Check = (value) => typeof value === "string" && /^[\w-]{1,64}$/.test(value);
const isNamed: Check = (value) => isObject(value) && isText(value.key) && isText(value.name);
const upTo =
  (most: number): Check =>
  (value) =>
    Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
const orNull =
  (check: Check): Check =>
  (value) =>
    value === null || check(value);

const GAME_CHECKS: Checks<GameResult> = {
  kind: (value) => value === "game",
  id: isId,
  finishedAt: upTo(MAX_TIME),
  game: isId,
  outcome: (value) => value === "won" || value === "lost" || value === "drawn",
  turns: upTo(MAX_COUNT),
  against: (value) => value === "people" || isRank(value),
  rivals: upTo(MAX_COUNT),
  nation: orNull(isNamed),
  day: orNull(upTo(MAX_COUNT)),
};

const SCENARIO_CHECKS: Checks<ScenarioResult> = {
  kind: (value) => value === "scenario",
  id: isId,
  finishedAt: upTo(MAX_TIME),
  scenario: isNamed,
  campaign: orNull(isNamed),
  rank: orNull(isRank),
  won: (value) => typeof value === "boolean",
  medals: (value) => Array.isArray(value) && value.length <= MAX_MEDALS && value.every(isText),
  medalsOffered: upTo(MAX_MEDALS),
  carry: (value) => value !== undefined,
};

/**
 * Returns the name of a field that keeps `value` from being a result, or "length" if it is too
 * long or too deep, or null if it is a result. Fields that a later release may add are allowed.
 */
export function faultIn(value: unknown): string | null {
  if (!isObject(value)) return "kind";
  const checks = value.kind === "scenario" ? SCENARIO_CHECKS : GAME_CHECKS;
  const wrong = Object.entries(checks).find(([field, check]) => !check(value[field]));
  if (wrong) return wrong[0];
  const fits = nestsWithin(value, MAX_DEPTH) && JSON.stringify(value).length <= MAX_RESULT_LENGTH;
  return fits ? null : "length";
}

const nestsWithin = (value: unknown, levels: number): boolean =>
  !isObject(value) ||
  (levels > 0 && Object.values(value).every((each) => nestsWithin(each, levels - 1)));

export const isResult = (value: unknown): value is CareerResult => faultIn(value) === null;

/** Orders results from the earliest, in the same way on every device. */
export const byFinish = (a: CareerResult, b: CareerResult) =>
  a.finishedAt - b.finishedAt || (a.id < b.id ? -1 : Number(a.id > b.id));
