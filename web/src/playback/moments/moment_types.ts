/** A moment: an event that is important enough for the playback to stop and show it. */

import type { MomentMark, Tile } from "../../map/scene_types.ts";
import type { GameEvent } from "../../protocol.ts";

export interface Moment {
  /** What the map draws. */
  mark: MomentMark;
  /** The time in the playback at which it is shown. */
  time: number;
  /** The event whose animation plays during the moment. The end of the game has none. */
  event: GameEvent | null;
  /** The hexes that the camera shows. */
  tiles: readonly Tile[];
}

/** A moment while it is shown. `progress` runs from 0 to 1. */
export interface MomentFrame {
  moment: Moment;
  progress: number;
}

/** How long each kind of moment lasts at normal speed. */
export const MOMENT_MS: Record<MomentMark["kind"], number> = {
  capital: 3400,
  pocket: 3000,
  landing: 3000,
  ending: 4800,
};

/** Returns whose success a moment is: the viewer's, a rival's at the viewer's cost, or neither. */
export function sideOf(seat: number, winner: number, loser: number | null): MomentMark["side"] {
  return winner === seat ? "won" : loser === seat ? "lost" : "watched";
}
