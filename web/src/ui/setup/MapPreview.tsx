import type { ReadonlySignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { NEUTRAL, type Scene, type VictoryMarker } from "../../map/scene_types.ts";
import type { World } from "../../protocol.ts";
import { sceneOfWorld } from "../../scene/unit_and_city_marks.ts";
import { words } from "../../words/all_ui_text.ts";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";

interface Props {
  world: World | null;
  victoryMarkers: readonly VictoryMarker[];
  /** True while a newer map is being generated. */
  stale: boolean;
  /** The progress of that generation, from 0 to 1. */
  progress: ReadonlySignal<number | null>;
  hidden: boolean;
}

/** Returns the scene of a generated map, with each seat's capital in its colour. */
export function sceneOfNewMap(world: World): Scene {
  const cities = world.sites.map(({ tile, ...site }) => {
    const seat = world.homelands.findIndex((homeland) => homeland.capital === tile);
    return [tile, { ...site, industry: null, owner: seat < 0 ? NEUTRAL : seat }] as const;
  });
  return sceneOfWorld(world, Object.fromEntries(cities));
}

/** Previews the map that the game would be played on. */
export function MapPreview({ world, victoryMarkers, stale, progress: made, hidden }: Props) {
  const scene = useMemo(
    () => world && { ...sceneOfNewMap(world), victoryMarkers },
    [world?.surface, JSON.stringify(victoryMarkers)],
  );
  return (
    <div class="map-preview" aria-busy={stale && !hidden}>
      {scene && !hidden && (
        <StaticMapPicture scene={scene} fit="contain" label={words.setup.preview} />
      )}
      {hidden && <p>{words.setup.hidden}</p>}
      {stale && !hidden && (
        <p>
          {words.setup.drawing}
          <progress value={made.value ?? 0} max={1} aria-label={words.setup.drawing} />
        </p>
      )}
    </div>
  );
}
