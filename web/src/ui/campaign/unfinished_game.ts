import type { AppState } from "../../app/app_state.ts";
import type { SaveSummary } from "../../storage/saves_db.ts";

/** Returns the latest unfinished save of a mission or a scenario, unless it has been won since. */
export function unfinishedGame(
  { savedGames, career }: AppState,
  key: string,
  campaign: string | null,
): SaveSummary | undefined {
  const wonAt = career.progressIn(key, campaign).latestWin?.finishedAt ?? 0;
  const latest = savedGames.list.value.find(
    ({ mission }) => mission?.key === key && mission.campaign === campaign,
  );
  return latest && !latest.over && latest.savedAt > wonAt ? latest : undefined;
}
