/** Marks a script's hexes on the map editor's scene. */

import {
  type Counter,
  type JobMark,
  NEUTRAL,
  type NewsTag,
  type ObjectiveMark,
} from "../../map/scene_types.ts";
import type { DrawnUnit } from "../../protocol.ts";
import { iconOf, plainCounter } from "../../scene/unit_and_city_marks.ts";
import { domainOf } from "../../view/unit_queries.ts";
import { sizeOf, tileOf, tilesWithin } from "./brushes.ts";
import type { MapEditorModel } from "./editor_state.ts";
import { isWithin, placeOf } from "./script_edits.ts";
import { hexesOf } from "./script_state.ts";
import { summaryOf } from "./script_text.ts";

/** The game's own mark for each task's hexes, where it is not "take". */
const MARKS: Partial<Record<string, ObjectiveMark["kind"]>> = {
  hold: "hold",
  calm: "hold",
  protect: "hold",
  escort: "exit",
  evacuate: "exit",
};
const MAX_TAG_LENGTH = 24;
/** Units that have yet to arrive are drawn this faintly. */
const AWAITED_OPACITY = 0.6;

/**
 * Returns an outline of each entry's hexes, and the units that events bring. On the Script page, the
 * open entry's hexes have marks and its name, and with none open, every entry's have.
 */
export function scriptMarks(editor: MapEditorModel) {
  const [editable, { script, rules }] = [editor.editable.value, editor];
  const { width, height } = sizeOf(editable);
  const open = editor.page.value === "script" ? script.open.value.path : null;
  const [jobs, awaited] = [[] as JobMark[], [] as Omit<Counter, "id">[]];
  const objectives: ObjectiveMark[] = [];
  const tags = new Map<string, NewsTag>();
  let top = script.entries.value[0];
  for (const entry of script.entries.value) {
    if (entry.path.length === 2) top = entry;
    const onMap = hexesOf(entry).filter(([column = 0, row = 0]) => column < width && row < height);
    const tiles = onMap.map((at) => tileOf(editable, at));
    const [tile] = tiles;
    if (tile === undefined || !top) continue;
    const chosen = open !== null && isWithin(placeOf(entry.path), open);
    const radius = Number(entry.fields.within ?? 0);
    jobs.push({ kind: "defend", tiles: tilesWithin(editable, tiles, radius), style: "standing" });
    if (!chosen && open?.length !== 0) continue;
    for (const each of chosen || entry.record === "ScenarioObjective" ? tiles : []) {
      const kind = entry.fields.do ? (MARKS[String(entry.fields.do)] ?? "take") : "coming";
      objectives.push({
        tile: each,
        kind,
        main: chosen || entry.fields.role === "main",
        area: tilesWithin(editable, [each], radius),
      });
    }
    const letters = [...summaryOf(editor, top)[0]];
    const text = letters.slice(0, MAX_TAG_LENGTH).join("") + (letters[MAX_TAG_LENGTH] ? "…" : "");
    if (chosen || entry.record !== "SpokenLine")
      tags.set(`${tile} ${text}`, { kind: "watched", tile, text });
    if (entry.record !== "DrawnUnit") continue;
    const { type, seat, count } = entry.fields as unknown as DrawnUnit;
    const looks = { icon: iconOf(rules, type), domain: domainOf(rules.units[type]) };
    const counter = {
      ...plainCounter,
      ...looks,
      tile,
      owner: seat ?? NEUTRAL,
      opacity: AWAITED_OPACITY,
    };
    awaited.push(...Array.from({ length: count }, () => counter));
  }
  return { jobs, objectives, news: [...tags.values()], awaited };
}
