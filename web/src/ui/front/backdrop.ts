/** The title's picture: a position from a real game, kept as data so that it needs no Python. */

import { plainCounter, sceneOfWorld } from "../../game/pieces.ts";
import type { Scene } from "../../map/scene.ts";
import type { Debrief, World } from "../../protocol.ts";
import position from "./backdrop.json";

export const backdrop: Scene = {
  ...sceneOfWorld(position.world as World, position.cities as Debrief["cities"]),
  counters: position.units.map((unit, id) => ({ ...plainCounter, ...unit, id })),
};
