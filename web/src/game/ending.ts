/** The map that is laid open when a player's game is over. */

import type { Scene } from "../map/scene.ts";
import type { Debrief } from "../protocol.ts";
import type { Campaign } from "./campaign.ts";
import { sceneOfWorld } from "./pieces.ts";

/** A realm that has just conceded is shown as it stood, though its cities are now neutral. */
export function finalScene({ world, cities }: Debrief, campaign: Campaign): Scene {
  const { seat, seats } = campaign.view.value;
  const given = seats[seat]?.conceded ? campaign.lastTurn.value?.before.forces.cities : undefined;
  const owned = Object.entries(cities).map(([tile, city]) =>
    given && tile in given && city.owner < 0 ? [tile, { ...city, owner: seat }] : [tile, city],
  );
  return sceneOfWorld(world, Object.fromEntries(owned));
}
