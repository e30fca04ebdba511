/** Starting a mission or a scenario, starting it again, and recording how it ended. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { MissionProgress } from "../career/campaign_progress.ts";
import { countedGames, nextRank } from "../career/record.ts";
import { isRank, RANKS, type Rank } from "../career/results.ts";
import type { MissionStart, Scenario, Setup, View } from "../protocol.ts";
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
/** A result waits this long at most for its campaign's name to be fetched. */
const NAME_WAIT_MS = 2000;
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
  // A saved mission has only its campaign's key, so the name is looked up while it is played.
  if (session.view.peek().script?.campaign) app.catalogue.load();
  return effect(() => {
    const id = endingId.value;
    if (id) untracked(() => recordEnding(app, id, session.view.value).catch(console.warn));
  });
}

async function recordEnding(app: AppState, id: string, view: View): Promise<void> {
  const { script, seats, seat, outcome } = view;
  if (!script?.key) return;
  const { key, campaign } = script;
  await app.career.recordScenario(id, {
    scenario: { key, name: view.scenario ?? key },
    campaign: campaign ? { key: campaign, name: await campaignName(app, campaign) } : null,
    rank: RANKS.findLast((rank) => seats.some(({ player }) => player === rank)) ?? null,
    won: outcome?.winner === seat,
    medals: script.medals,
    medalsOffered: objectivesOf(view, "medal").length,
    carry: script.record,
  });
}

/** Returns a campaign's name. If it is not on offer, that is the career's name for it, or its key. */
async function campaignName({ catalogue, career }: AppState, key: string): Promise<string> {
  if (!catalogue.campaignWith(key)) {
    const waited = new Promise((resolve) => setTimeout(resolve, NAME_WAIT_MS));
    await Promise.race([catalogue.load(), waited]);
  }
  const known = career.results.value
    .flatMap((each) => (each.kind === "scenario" && each.campaign) || [])
    .findLast((each) => each.key === key);
  return (catalogue.campaignWith(key)?.campaign ?? known)?.name ?? key;
}
