/** Starting a mission or a scenario, starting it again, and recording how it ended. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { MissionProgress } from "../career/campaign_progress.ts";
import { countedGames, nextRank } from "../career/record.ts";
import { isRank, RANKS, type Rank } from "../career/results.ts";
import type { MissionStart, Scenario, Setup } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import { skipBriefing } from "../session/script_card_reader.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import { newId } from "../storage/random_ids.ts";
import { objectivesOf } from "../view/objectives.ts";
import type { AppState } from "./app_state.ts";
import { withFinalPlayers } from "./form_from_setup.ts";
import { startNewGame } from "./game_loaders.ts";
import { scenarioSetup } from "./new_game_form.ts";
import type { OfferedCampaign } from "./scenario_catalogue.ts";

export const PUZZLE_RANK: Rank = "captain";
const NEWCOMER_RANK: Rank = "cadet";
const RANK_KEY = "scenario rank";

const chosenRank = signal(readStored<unknown>("localStorage", RANK_KEY));

/** Returns the Rank that the player last chose for a mission or a scenario, or else the career's. */
export function rivalRank({ career }: AppState): Rank {
  if (isRank(chosenRank.value)) return chosenRank.value;
  const { rank, why } = nextRank(countedGames(career.results.value));
  return why === "first" ? NEWCOMER_RANK : rank;
}

export function chooseRivalRank(rank: Rank): void {
  chosenRank.value = rank;
  writeStored("localStorage", RANK_KEY, rank);
}

/** Returns the Setup that a scenario was written for, with the player in `seat`. */
export function setupToPlay(
  scenario: Scenario,
  mission: MissionStart | null,
  terms: { seat: number; rank: Rank; packs: Setup["packs"] },
): Setup {
  const rank = scenario.kind === "puzzle" ? PUZZLE_RANK : terms.rank;
  const setup = scenarioSetup(scenario, terms.seat, rank, terms.packs);
  return { ...setup, tier: "scenario", generator: scenario.generator, seed: 0, mission };
}

export function missionSetup(
  { campaign, packs }: OfferedCampaign,
  { mission: { key, scenario }, record }: Pick<MissionProgress, "mission" | "record">,
  rank: Rank,
): Setup {
  const people = { ...campaign.people, ...scenario.people };
  const start = { key, campaign: campaign.key, record };
  return setupToPlay({ ...scenario, people }, start, { seat: 0, rank, packs });
}

/** Starts the open game's scenario again, without its briefing. A puzzle's old try is deleted. */
export async function restartScenario(app: AppState, began: Setup): Promise<void> {
  const [old, id] = [app.session.value, newId()];
  if (!old) return;
  const setup = withFinalPlayers(began, old.view.value);
  skipBriefing(id);
  await app.openInstead((workers) => startNewGame(workers, setup), id);
  const replaced = app.session.value?.id === id;
  if (replaced && setup.scenario?.kind === "puzzle") await app.savedGames.remove(old.id);
}

/** Records the ending of a mission or a scenario in the career, until the result is called. */
export function recordScenarioEnding(app: AppState, session: GameSession): () => void {
  const endingId = computed(() => {
    const { ending, watching, gauntlet } = session.seating.value;
    // A challenge has its sender's veterans and road, which are not this player's to go on with.
    return session.over.value && !watching && !gauntlet ? ending?.id : undefined;
  });
  return effect(() => {
    const id = endingId.value;
    untracked(() => {
      const view = session.view.value;
      const { script, seats, seat, outcome } = view;
      if (!id || !script?.key) return;
      const campaign = script.campaign;
      const named = app.catalogue.campaignWith(campaign)?.campaign.name;
      const earlier = app.career.results.value.findLast(
        (each) => each.kind === "scenario" && each.campaign?.key === campaign,
      );
      const known = named ?? (earlier?.kind === "scenario" ? earlier.campaign?.name : undefined);
      const result = {
        scenario: { key: script.key, name: view.scenario ?? script.key },
        campaign: campaign ? { key: campaign, name: known ?? campaign } : null,
        rank: RANKS.findLast((rank) => seats.some(({ player }) => player === rank)) ?? null,
        won: outcome?.winner === seat,
        medals: script.medals,
        medalsOffered: objectivesOf(view, "medal").length,
        carry: script.record,
      };
      app.career.recordScenario(id, result).catch(console.warn);
    });
  });
}
