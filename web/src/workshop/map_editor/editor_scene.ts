/** Builds the scene that the map editor shows. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { NEUTRAL, type Overlay, type Scene, type SceneAtlas } from "../../map/scene_types.ts";
import { territoryOf } from "../../map/territory/trace_fronts.ts";
import type { EditableMap } from "../../protocol.ts";
import { iconOf, NO_MARKS, plainCityMark, plainCounter } from "../../scene/unit_and_city_marks.ts";
import { domainOf } from "../../view/unit_queries.ts";
import { victoryMarksOf } from "../../view/victory_progress.ts";
import { isLand, sizeOf, tileOf, tilesWithin } from "./brushes.ts";
import { type MapEditorModel, SIZED_TOOLS } from "./editor_state.ts";
import { holderOf, MAP_LIMITS } from "./object_placement.ts";
import { scriptMarks } from "./script_marks.ts";

export function editorScene(mapEditor: MapEditorModel): ReadonlySignal<Scene> {
  const { editable, toolSettings, cursor, focus, check, rules } = mapEditor;
  const size = computed(() => editable.value.ground.length);
  const sight = computed(() => Array.from({ length: size.value }, (_, tile) => tile));
  const pieces = computed(() => {
    const [now, { cities, units }] = [editable.value, editable.value.fixtures];
    return {
      atlas: atlasOf(now),
      cities: cities.map((city) => {
        // On a map, the cities of a Homeland start empty and claimed by its seat, so they are drawn
        // as that seat's.
        const owner = holderOf(city) ?? (now.scenario.muster ? city.homeland : null) ?? NEUTRAL;
        const { at, name, size, traits, capital, industry } = city;
        const mark = plainCityMark(tileOf(now, at), {
          name,
          size,
          traits,
          owner,
          industry: industry > 1 ? industry : null,
        });
        return { ...mark, capital };
      }),
      counters: units
        .flatMap((unit) => Array.from({ length: unit.count }, () => unit))
        .map(({ at, type, seat, dug_in, strength }, id) => ({
          ...plainCounter,
          id,
          tile: tileOf(now, at),
          owner: seat ?? NEUTRAL,
          icon: iconOf(rules, type),
          domain: domainOf(rules.units[type]),
          dugIn: dug_in,
          ...(strength < 100 && { strength, exact: true }),
        })),
    };
  });
  const overlay = computed(() =>
    toolSettings.value.tool === "region" ? regionsOf(editable.value) : null,
  );
  const victoryMarkers = computed(() => {
    const goals = (check.value?.tracks ?? []).map(({ goal }) => goal);
    const chosen = goals.filter(({ track }) => editable.value.scenario.tracks.includes(track));
    const faulty = (check.value?.faults ?? []).flatMap(({ tile, fatal }) =>
      fatal && tile !== null ? ({ tile, kind: "target" } as const) : [],
    );
    return mapEditor.settled.value
      ? [...victoryMarksOf({ rules, goals: chosen }, []), ...faulty]
      : [];
  });
  const territory = computed(() =>
    territoryOf(pieces.value.atlas, editable.value.ground, pieces.value.cities),
  );
  const script = computed(() => {
    const [{ awaited, ...marks }, drawn] = [scriptMarks(mapEditor), pieces.value.counters];
    const counters = [...drawn, ...awaited.map((each, n) => ({ ...each, id: drawn.length + n }))];
    return { ...marks, counters };
  });
  return computed(() => ({
    ...NO_MARKS,
    ...pieces.value,
    ...script.value,
    viewer: 0,
    ground: editable.value.ground,
    sight: sight.value,
    territory: territory.value,
    overlay: overlay.value,
    victoryMarkers: victoryMarkers.value,
    reach:
      cursor.value !== null &&
      mapEditor.dragDraws.value &&
      SIZED_TOOLS.includes(toolSettings.value.tool)
        ? tilesWithin(editable.value, [cursor.value], toolSettings.value.radius)
        : [],
    focus: focus.value,
    cursor: cursor.value,
  }));
}

function atlasOf(editable: EditableMap): SceneAtlas {
  const { regions, landmarks } = editable.fixtures;
  const runs: number[] = [];
  for (const zone of editable.zones) {
    if (runs.at(-2) === zone) runs[runs.length - 1] = (runs.at(-1) ?? 0) + 1;
    else runs.push(zone, 1);
  }
  return {
    ...sizeOf(editable),
    regions: regions.map(({ at, name }) => {
      const capital = tileOf(editable, at);
      return {
        name,
        capital,
        label: capital - (capital < 2 * editable.width ? 0 : 2 * editable.width),
      };
    }),
    region_runs: runs,
    landmarks: landmarks.map(({ at, name, type }) => ({ name, type, tile: tileOf(editable, at) })),
  };
}

function regionsOf(editable: EditableMap): Overlay {
  const regions = editable.fixtures.regions.map(({ at }, number) => {
    const tiles = editable.zones.flatMap((zone, tile) => (zone === number ? tile : []));
    const land = tiles.filter((tile) => isLand(editable, tile));
    return {
      tiles,
      land,
      label: tileOf(editable, at),
      leader: number % MAP_LIMITS.seats,
      caption: "",
    };
  });
  return { kind: "regions", regions };
}
