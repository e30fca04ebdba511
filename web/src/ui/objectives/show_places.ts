import { useRef } from "preact/hooks";
import type { Tile } from "../../map/scene_types.ts";
import { useGame } from "../game/game_context.ts";

/** Returns a function that moves the map to a place. Each press goes to the next of several. */
export function useShowPlaces(): (places: readonly Tile[]) => void {
  const { selection, realmPanel } = useGame();
  const shown = useRef<Tile | undefined>(undefined);
  return (places) => {
    const tile = places[(places.indexOf(shown.current ?? -1) + 1) % places.length];
    if (tile === undefined) return;
    shown.current = tile;
    // The map would otherwise keep the selection in view as well.
    selection.clear();
    realmPanel.showSheet(null);
    selection.scrollTarget.value = { tile, centred: true, evenIfSeen: true };
  };
}
