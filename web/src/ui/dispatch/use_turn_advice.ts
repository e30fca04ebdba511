import type { Advice } from "../../protocol.ts";
import { useGame } from "../game/game_context.ts";

/** Returns the advice for this turn, or null until it has come and the playback has finished. */
export function useTurnAdvice(): Advice | null {
  const { session } = useGame();
  const current = session.adviceTracker.turn.value === session.view.value.turn;
  return current && !session.playback.value ? session.advice.value : null;
}
