/** The scene that the map editor shows. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { domainOf, iconOf, NO_MARKS, plainCounter, plainMark } from "../game/pieces.ts";
import { stakesOf } from "../game/race.ts";
import { NEUTRAL, type Overlay, type Scene, type SceneAtlas } from "../map/scene.ts";
import type { Easel } from "../protocol.ts";
import { disc, extentOf, isLand, tileOf } from "./brushes.ts";
import { holderOf, MOST } from "./placing.ts";
import { SIZED, type Studio } from "./studio.ts";

export function likenessOf(studio: Studio): ReadonlySignal<Scene> {
  const { easel, kit, cursor, focus, proof, rules } = studio;
  const size = computed(() => easel.value.ground.length);
  const sight = computed(() => Array.from({ length: size.value }, (_, tile) => tile));
  const pieces = computed(() => {
    const [now, { cities, units }] = [easel.value, easel.value.fixtures];
    return {
      atlas: atlasOf(now),
      cities: cities.map((city) => {
        // On a map, a Homeland is as good as its seat's: its cities are empty, and claimed.
        const owner = holderOf(city) ?? (now.scenario.muster ? city.homeland : null) ?? NEUTRAL;
        const { at, name, size, traits, capital } = city;
        const mark = plainMark(tileOf(now, at), { name, size, traits, owner, industry: null });
        return { ...mark, capital };
      }),
      counters: units
        .flatMap((unit) => Array.from({ length: unit.count }, () => unit))
        .map(({ at, type, seat, dug_in }, id) => ({
          ...plainCounter,
          id,
          tile: tileOf(now, at),
          owner: seat ?? NEUTRAL,
          icon: iconOf(rules, type),
          domain: domainOf(rules, type),
          dugIn: dug_in,
        })),
    };
  });
  const overlay = computed(() => (kit.value.tool === "region" ? regionsOf(easel.value) : null));
  const stakes = computed(() => {
    const goals = (proof.value?.tracks ?? []).map(({ goal }) => goal);
    const chosen = goals.filter(({ track }) => easel.value.scenario.tracks.includes(track));
    const faulty = (proof.value?.faults ?? []).flatMap(({ tile, fatal }) =>
      fatal && tile !== null ? ({ tile, kind: "target" } as const) : [],
    );
    return studio.settled.value ? [...stakesOf({ rules, goals: chosen }, []), ...faulty] : [];
  });
  return computed(() => ({
    ...NO_MARKS,
    ...pieces.value,
    viewer: 0,
    ground: easel.value.ground,
    sight: sight.value,
    overlay: overlay.value,
    stakes: stakes.value,
    reach:
      cursor.value !== null && SIZED.includes(kit.value.tool)
        ? disc(easel.value, [cursor.value], kit.value.radius)
        : [],
    focus: focus.value,
    cursor: cursor.value,
  }));
}

function atlasOf(easel: Easel): SceneAtlas {
  const { regions, landmarks } = easel.fixtures;
  const runs: number[] = [];
  for (const zone of easel.zones) {
    if (runs.at(-2) === zone) runs[runs.length - 1] = (runs.at(-1) ?? 0) + 1;
    else runs.push(zone, 1);
  }
  return {
    ...extentOf(easel),
    regions: regions.map(({ at, name }) => {
      const capital = tileOf(easel, at);
      return { name, capital, label: capital - (capital < 2 * easel.width ? 0 : 2 * easel.width) };
    }),
    region_runs: runs,
    landmarks: landmarks.map(({ at, name, type }) => ({ name, type, tile: tileOf(easel, at) })),
  };
}

function regionsOf(easel: Easel): Overlay {
  const regions = easel.fixtures.regions.map(({ at }, number) => {
    const tiles = easel.zones.flatMap((zone, tile) => (zone === number ? tile : []));
    const land = tiles.filter((tile) => isLand(easel, tile));
    return { tiles, land, label: tileOf(easel, at), leader: number % MOST.seats, caption: "" };
  });
  return { kind: "regions", regions };
}
