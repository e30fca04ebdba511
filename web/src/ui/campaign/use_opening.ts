import { useMemo } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { Scene } from "../../map/scene_types.ts";
import type { ScenarioOpening, Setup } from "../../protocol.ts";
import { openingScene } from "../../scene/scenario_pictures.ts";
import { useWorkerQuery } from "../use_worker_query.ts";

export interface Opening extends ScenarioOpening {
  scene: Scene | null;
}

/** The most openings that are remembered. Each has a copy of the ruleset. */
const MAX_KEPT = 30;
const kept = new Map<string, Opening>();

/** Returns how a Setup would begin for a seat, or null until the core has answered. */
export function useOpening(app: AppState, setup: Setup, seat: number): Opening | null {
  const workers = app.workers.value;
  // Who plays makes no difference to the first turn's View.
  const { scenario, mission, packs } = setup;
  const key = useMemo(() => JSON.stringify([scenario, mission, packs, seat]), [setup, seat]);
  const ask = async () => {
    const answer = await workers.game("scenario_opening", { setup, seat });
    const opening = { ...answer, scene: answer.view && openingScene(answer.view) };
    kept.set(key, opening);
    for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest);
    return { key, opening };
  };
  const asked = useWorkerQuery(kept.has(key) ? null : ask, [workers, key], app.fail);
  return kept.get(key) ?? (asked?.key === key ? asked.opening : null);
}
