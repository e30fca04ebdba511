/** Adds a game to the career when it ends. */

import { effect, type ReadonlySignal, untracked } from "@preact/signals";
import type { Career } from "../career/career.ts";
import { gameResultOf } from "../career/game_result.ts";
import type { GameSession } from "../session/game_session.ts";

/** Returns the result of a game that is over for its player, or why it has none. */
export function resultOfSession({ id, view, seating, backend }: GameSession) {
  const { sharesScreen } = backend.value;
  return gameResultOf({ id, view: view.value, seating: seating.value, sharesScreen }, Date.now());
}

/**
 * Records each game that ends while it is open. One that was over when it was opened may be
 * anybody's, unless it is the player's own seat against people at other devices.
 */
export function recordFinishedGames(
  open: ReadonlySignal<GameSession | null>,
  career: Career,
): void {
  let seenInPlay: GameSession | null = null;
  effect(() => {
    const session = open.value;
    if (!session?.over.value) {
      seenInPlay = session;
      return;
    }
    untracked(async () => {
      const isOwn = seenInPlay === session || session.backend.value.hasRemotePlayers;
      const result = resultOfSession(session);
      if (!isOwn || typeof result === "string") return;
      await career.ready;
      const isCounted = career.results.value.some(
        (each) => each.kind === "game" && each.game === result.game,
      );
      if (!isCounted) await career.record(result).catch(session.fail);
    });
  });
}
