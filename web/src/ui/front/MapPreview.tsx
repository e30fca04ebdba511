import { sceneOfWorld } from "../../game/pieces.ts";
import type { Shell } from "../../game/shell.ts";
import { NEUTRAL } from "../../map/scene.ts";
import type { Setup } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Chart } from "../kit/Chart.tsx";

/** The map that a Setup would give, with each seat's capital in its colour. */
export function MapPreview({ shell, setup }: { shell: Shell; setup: Setup | null }) {
  const workers = shell.workers.value;
  const terms =
    setup && [setup.tier, setup.generator, setup.seed, setup.seats.length, setup.mirrored].join();
  const survey = async (wanted: Setup) => {
    const world = await workers.staff("preview_map", wanted);
    const cities = world.sites.map(({ tile, ...site }) => {
      const seat = world.homelands.findIndex((homeland) => homeland.capital === tile);
      return [tile, { ...site, industry: null, owner: seat < 0 ? NEUTRAL : seat }] as const;
    });
    return { terms, scene: sceneOfWorld(world, Object.fromEntries(cities)) };
  };
  const drawn = useAnswer(setup && (() => survey(setup)), [terms, workers], shell.fail);
  const stale = drawn?.terms !== terms;
  return (
    <div class="map-preview" aria-busy={setup !== null && stale}>
      {drawn && <Chart scene={drawn.scene} fit="contain" label={words.setup.preview} />}
      {stale && <p>{setup ? words.setup.drawing : words.setup.hidden}</p>}
    </div>
  );
}
