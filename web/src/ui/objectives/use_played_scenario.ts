import type { PlayedScenario } from "../../protocol.ts";
import type { GameSession } from "../../session/game_session.ts";
import { useGame } from "../game/game_context.ts";
import { useWorkerQuery } from "../use_worker_query.ts";

/** Returns whether one person plays a mission or a scenario here, and so can simply try again. */
export function isOwnScenario({ seating, view }: GameSession): boolean {
  const { mode, watching, gauntlet } = seating.value;
  return mode === "local" && !watching && !gauntlet && view.value.script !== null;
}

/** Returns the terms of a scenario that one person plays here, or null for any other game. */
export function usePlayedScenario(): PlayedScenario | null {
  const { session } = useGame();
  const alone = isOwnScenario(session);
  const ask = () => session.workers.game("played_scenario", {});
  return useWorkerQuery(alone ? ask : null, [alone, session.over.value], session.fail);
}
