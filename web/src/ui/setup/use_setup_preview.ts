import { useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { MapResult, Setup } from "../../protocol.ts";
import { useWorkerQuery } from "../use_worker_query.ts";

/** Returns a key made of the settings that determine the map. */
const mapKeyOf = ({ tier, generator, seed, seats, mirrored, packs }: Setup) =>
  JSON.stringify([tier, generator, seed, seats.length, mirrored, packs]);

/**
 * Asks the core for the map and the Tracks that a Setup would give, on the workshop map or plug-in
 * `landId` if there is one. The last preview is kept while `setup` is null.
 */
export function useSetupPreview(app: AppState, setup: Setup | null, landId: string | null) {
  const [workers, land] = [app.workers.value, app.library.find(landId)];
  const shape = setup && [mapKeyOf(setup), land?.id].join();
  const terms = JSON.stringify(
    setup && { ...setup, shape, seats: setup.seats.map((seat) => [seat.handicap, seat.nation]) },
  );
  const drawn = async ({ packs, tier, seed, seats }: Setup): Promise<MapResult> =>
    land?.work.kind === "generator"
      ? app.programs.generate(land, { packs, tier, seed, seats: seats.length })
      : { scenario: land?.work.scenario ?? null, error: null };
  const previewSetup = async (wanted: Setup) => {
    const { scenario, error } = await drawn(wanted);
    const found = error
      ? { world: null, tracks: [], error }
      : await workers.staff("preview_setup", { ...wanted, scenario });
    return { ...found, scenario, terms, shape };
  };
  const last = useRef<Awaited<ReturnType<typeof previewSetup>> | null>(null);
  last.current =
    useWorkerQuery(setup && (() => previewSetup(setup)), [terms, workers], app.fail) ??
    last.current;
  const preview = last.current;
  return {
    world: preview?.world ?? null,
    tracks: preview?.tracks ?? [],
    /** The workshop's map, once it is ready. It is null for a built-in generator. */
    scenario: land && preview?.shape === shape ? preview.scenario : null,
    /** True while a newer map is being generated. */
    stale: setup !== null && preview?.shape !== shape,
    /** Why the Setup cannot be played. */
    error: preview?.terms === terms ? preview.error : null,
  };
}

export type SetupPreviewState = ReturnType<typeof useSetupPreview>;
