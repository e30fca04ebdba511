/** Decides whether a finished game counts in the career, and as what. */

import type { Handicap, PublicSeat, Seating, View } from "../protocol.ts";
import { type GameResult, isRank, RANKS } from "./results.ts";

/** A game that its player concedes within this many turns was abandoned, and is no defeat. */
export const TURNS_TO_COUNT = 5;

export type WhyUncounted =
  | "shared_screen"
  | "abandoned"
  | "scenario"
  | "server_alone"
  | "assisted"
  | "packs"
  | "programs"
  | "handicap";

/** A game that is over for its player. `id` is used if the core cannot name its ending. */
export interface FinishedGame {
  readonly id: string;
  readonly view: Pick<View, "seat" | "seats" | "turn" | "outcome" | "scenario" | "rules">;
  readonly seating: Pick<Seating, "ending" | "gauntlet">;
  readonly sharesScreen: boolean;
}

/** Returns the game's result, or why it has none. */
export function gameResultOf(game: FinishedGame, finishedAt: number): GameResult | WhyUncounted {
  const { view, seating } = game;
  const [own, turns] = [view.seats[view.seat], view.turn - 1];
  const rivals = view.seats.filter((seat) => seat !== own);
  if (game.sharesScreen || !own) return "shared_screen";
  if (own.conceded && turns <= TURNS_TO_COUNT) return "abandoned";
  const hasPeople = rivals.some(({ player }) => player === "human");
  const why = hasPeople ? null : whyNotRanked(game, own, rivals);
  if (why) return why;
  const strongest = RANKS.findLast((rank) => rivals.some(({ player }) => player === rank));
  const winner = view.outcome?.winner;
  return {
    kind: "game",
    id: `g-${seating.ending?.id ?? game.id}`,
    finishedAt,
    game: seating.ending?.game ?? game.id,
    outcome: winner === view.seat ? "won" : winner === null && !own.out ? "drawn" : "lost",
    turns,
    against: hasPeople || !strongest ? "people" : strongest,
    rivals: rivals.length,
    nation: own.nation ? { key: own.nation, name: nationName(view, own.nation) } : null,
    day: seating.gauntlet?.day ?? null,
  };
}

/** Returns why a game against the computer says nothing about its Rank, or null if it does. */
function whyNotRanked(
  { view, seating: { ending } }: FinishedGame,
  own: PublicSeat,
  rivals: readonly PublicSeat[],
): WhyUncounted | null {
  if (view.scenario !== null) return "scenario";
  if (!ending) return "server_alone";
  if (ending.assisted) return "assisted";
  if (ending.has_packs) return "packs";
  if (!rivals.every(({ player }) => isRank(player))) return "programs";
  return rivals.some(({ handicap }) => favours(own.handicap, handicap)) ? "handicap" : null;
}

const nationName = ({ rules }: FinishedGame["view"], key: string) =>
  rules.nations[key]?.name ?? key;

const favours = (own: Handicap, other: Handicap) =>
  own.works > other.works || own.levy > other.levy || own.full_vision;
