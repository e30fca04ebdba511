/** What every part of the game screen shares. */

import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Campaign } from "../../game/campaign.ts";
import type { Chancery } from "../../game/chancery.ts";
import type { Hand } from "../../game/hand.ts";
import type { Shell } from "../../game/shell.ts";
import type { MapView } from "../../map/view.ts";
import { media } from "../../storage/preferences.ts";

export interface Play {
  shell: Shell;
  campaign: Campaign;
  hand: Hand;
  chancery: Chancery;
  map: Signal<MapView | null>;
}

export const PlayContext = createContext<Play | null>(null);

export function usePlay(): Play {
  const play = useContext(PlayContext);
  if (!play) throw new Error("A game panel was rendered outside a game.");
  return play;
}

/** Whether panels are bottom sheets. The styles use the same query. */
export const compact = media("(max-width: 899px), (max-height: 499px)");
export const coarse = media("(pointer: coarse)");
