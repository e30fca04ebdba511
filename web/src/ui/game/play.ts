/** What every part of the game screen shares. */

import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Campaign } from "../../game/campaign.ts";
import type { Chancery } from "../../game/chancery.ts";
import type { Hand } from "../../game/hand.ts";
import type { Lull } from "../../game/lull.ts";
import { isolated } from "../../game/phrases.ts";
import type { Shell } from "../../game/shell.ts";
import type { Steering } from "../../game/steering.ts";
import type { Part } from "../../learn/steps.ts";
import type { Tutor } from "../../learn/tutor.ts";
import type { Camera, MapView } from "../../map/view.ts";

export interface Play {
  shell: Shell;
  campaign: Campaign;
  hand: Hand;
  chancery: Chancery;
  steering: Steering;
  lull: Lull;
  /** Null unless the game is a lesson. */
  tutor: Tutor | null;
  map: Signal<MapView | null>;
  /** It changes whenever the map moves under the screen. */
  camera: Signal<Camera | null>;
}

export const PlayContext = createContext<Play | null>(null);

export function usePlay(): Play {
  const play = useContext(PlayContext);
  if (!play) throw new Error("A game panel was rendered outside a game.");
  return play;
}

/** Gives the name of whoever holds a seat, in a server's game. */
export function useHolders(): (seat: number) => string | null {
  const berths = usePlay().campaign.line?.room.value?.berths;
  return (seat) => {
    const holder = berths?.[seat]?.holder;
    return holder ? isolated(holder) : null;
  };
}

/** Whether a part of the screen is shown. The first lesson brings them in one at a time. */
export const useShown = (part: Part): boolean => usePlay().tutor?.shows(part) ?? true;
