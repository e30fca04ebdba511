/** The scenes of a campaign's map, and of a scenario as one seat would find it. */

import { NEUTRAL, type Scene } from "../map/scene_types.ts";
import type { Drawing, View, World } from "../protocol.ts";
import { sceneOfWorld, staticSceneOf } from "./unit_and_city_marks.ts";

/** It has no territory, which would be out of date after the first mission. */
export function campaignScene(drawing: Drawing, world: World): Scene {
  const cities = world.sites.map(({ tile, ...site }, index) => {
    const { seat = null, capital = false, homeland = null } = drawing.cities[index] ?? {};
    const owner = seat ?? (capital ? homeland : null) ?? NEUTRAL;
    return [tile, { ...site, industry: null, owner }] as const;
  });
  return { ...sceneOfWorld(world, Object.fromEntries(cities)), territory: undefined };
}

/** All the known ground is drawn as if in sight, since the veil would dull most of the picture. */
export function openingScene(view: View): Scene {
  const scene = staticSceneOf(view);
  return {
    ...scene,
    sight: Object.keys(scene.ground).map(Number),
    cities: scene.cities.map((city) => ({
      ...city,
      integration: null,
      industry: null,
      traits: [],
    })),
    formations: [],
  };
}
