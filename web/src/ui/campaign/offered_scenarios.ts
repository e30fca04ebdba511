import { useMemo } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { setupToPlay } from "../../app/scenario_games.ts";
import type { Rank } from "../../career/results.ts";
import type { Pack, Scenario, Setup } from "../../protocol.ts";
import { useWorkerQuery } from "../use_worker_query.ts";

/** A scenario that is in no campaign. A career knows it by its `key`. */
export interface OfferedScenario {
  key: string;
  scenario: Scenario;
  packs: readonly Pack[];
  own: boolean;
}

/** The longest key that the core takes. */
const MAX_KEY_LENGTH = 40;

/** Returns the fetched scenarios, those that come with Python, and then the player's own. */
export function useOfferedScenarios(app: AppState): OfferedScenario[] {
  const workers = app.workers.value;
  const standard = useWorkerQuery(() => workers.game("scenarios", {}), [workers], app.fail)?.setups;
  const fetched = app.catalogue.builtIn.value?.scenarios;
  const [items, packs] = [app.library.items.value, app.library.packs.value];
  return useMemo(() => {
    const builtIn = [
      ...Object.entries(fetched ?? {}),
      ...Object.entries(standard ?? {}).map(([key, { scenario }]) => [key, scenario] as const),
    ].flatMap(([key, scenario]) => (scenario ? { key, scenario, packs: [], own: false } : []));
    const own = app.library.enabled("scenario").flatMap(({ id, work: { scenario } }) => {
      const key = `workshop-${id}`.slice(0, MAX_KEY_LENGTH);
      return scenario ? { key, scenario, packs, own: true } : [];
    });
    return [...builtIn, ...own];
  }, [standard, fetched, items, packs]);
}

/** Returns the seats that are meant for a person: those with main objectives, or else all. */
export function playableSeats({ sides, objectives, kind }: Scenario): number[] {
  const seats = [...sides.keys()];
  const led = seats.filter((seat) => objectives.some((o) => o.seat === seat && o.role === "main"));
  if (kind === "two_people" || led.length === 0) return seats;
  return kind === "puzzle" ? led.slice(0, 1) : led;
}

export function setupOfOffered(offered: OfferedScenario, seat: number, rank: Rank): Setup {
  const { key, scenario, packs, own } = offered;
  // A player's scenario without objectives is only a starting position, and has no record.
  const recorded = !own || scenario.objectives.length > 0;
  const mission = recorded ? { key, campaign: null, record: { won: [], veterans: {} } } : null;
  return setupToPlay(scenario, mission, { seat, rank, packs });
}
