/** What every list has in common: its rows are somewhere on the map. */

import { bearingText } from "../../game/narration.ts";
import { distance } from "../../map/geometry.ts";
import type { Tile } from "../../map/scene.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import type { Play } from "../game/play.ts";
import { closeOverlay } from "../overlay.ts";
import type { Column } from "./Table.tsx";

export function distanceColumn({ campaign, steering }: Play): Column<{ tile: Tile }> {
  const [{ atlas }, { origin }] = [campaign.view.value, steering];
  return {
    name: words.lists.columns.distance,
    value: ({ tile }) => distance(atlas, origin, tile),
    cell: ({ tile }) => bearingText(atlas, origin, tile),
  };
}

export function visit({ hand }: Play, tile: Tile, ...units: readonly Unit[]): void {
  closeOverlay();
  hand.show(tile, ...units);
}
