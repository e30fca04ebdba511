/**
 * The state of the map editor: the map, the current tool, and undo. It keeps the file saved and the
 * playability check up to date.
 */

import { computed, signal } from "@preact/signals";
import { centreOf, type Point, tileAt } from "../../map/geometry.ts";
import { FOREST } from "../../map/ground/terrain_bit_flags.ts";
import type { Tile } from "../../map/scene_types.ts";
import type {
  Campaign,
  CheckedMap,
  DrawnLandmark,
  EditableMap,
  Ruleset,
  ScriptForm,
} from "../../protocol.ts";
import type { WorkshopLibrary } from "../installed_mod_library.ts";
import type { TextDocument } from "../text_document.ts";
import * as brushes from "./brushes.ts";
import * as placing from "./object_placement.ts";
import { ScriptEditorModel } from "./script_state.ts";

export const PAGES = ["draw", "terms", "script", "check"] as const;

export const TOOLS = [
  "hand",
  "terrain",
  "river",
  "works",
  "city",
  "region",
  "landmark",
  "unit",
  "erase",
] as const;
export type MapTool = (typeof TOOLS)[number];

/** The tools that draw when dragged. With any other tool, a drag moves the map. */
const DRAG_TOOLS: readonly MapTool[] = ["terrain", "river", "works", "region", "erase"];
/** The tools that have a brush size. */
export const SIZED_TOOLS: readonly MapTool[] = ["terrain", "region", "erase"];
const MAX_UNDO_STEPS = 200;

export interface ToolSettings {
  tool: MapTool;
  radius: number;
  terrain: number;
  works: keyof typeof placing.INSTALLATIONS;
  zone: number;
  landmark: DrawnLandmark["type"];
  type: string;
  seat: number | null;
  group: string | null;
}

/** A map that is about to be edited. If it is a `mission`, the document is its campaign's. */
export interface OpenedMap {
  doc: TextDocument;
  editable: EditableMap;
  rules: Ruleset;
  form: ScriptForm;
  mission: { key: string; campaign: Campaign } | null;
}

export class MapEditorModel {
  readonly doc: TextDocument;
  /** The ruleset, with every nation's own unit types too. */
  readonly rules: Ruleset;
  /** The unit types that the map can use: the common ones, and those of its sides' nations. */
  readonly unitTypes;
  readonly mission: OpenedMap["mission"];
  readonly script: ScriptEditorModel;
  readonly page = signal<(typeof PAGES)[number]>("draw");
  readonly editable;
  readonly toolSettings;
  /** The hex whose contents are shown, and the one under the pointer or the keyboard's cursor. */
  readonly focus = signal<Tile | null>(null);
  readonly cursor = signal<Tile | null>(null);
  readonly past = signal<readonly EditableMap[]>([]);
  readonly future = signal<readonly EditableMap[]>([]);
  /**
   * The last playability check, with the map that it is `of`. It is set only after that map has
   * been saved.
   */
  readonly check = signal<(CheckedMap & { of: EditableMap }) | null>(null);
  readonly settled = computed(() => this.check.value?.of === this.editable.value);
  readonly dragDraws = computed(
    () => this.page.value !== "script" && DRAG_TOOLS.includes(this.toolSettings.value.tool),
  );

  readonly #library: WorkshopLibrary;
  readonly #fail: (error: Error) => void;
  #saving: Promise<void> = Promise.resolve();
  #stroke: { before: EditableMap; last: Point } | null = null;
  /** The field in which the last change was typed, if it was. */
  #typedIn: string | null = null;

  constructor(opened: OpenedMap, library: WorkshopLibrary, fail: (error: Error) => void) {
    this.doc = opened.doc;
    const { units, nations } = opened.rules;
    const typesWith = (keys: readonly (string | null)[]): Ruleset["units"] =>
      Object.assign({}, units, ...keys.map((key) => nations[key ?? ""]?.units));
    this.rules = { ...opened.rules, units: typesWith(Object.keys(nations)) };
    this.editable = signal(opened.editable);
    this.unitTypes = computed(() =>
      typesWith(this.editable.value.scenario.sides.map(({ nation }) => nation)),
    );
    this.mission = opened.mission;
    this.script = new ScriptEditorModel(this, opened.form);
    this.#library = library;
    this.#fail = fail;
    this.toolSettings = signal<ToolSettings>({
      tool: "hand",
      radius: 1,
      terrain: FOREST,
      works: "road",
      zone: 0,
      landmark: "peak",
      type: opened.rules.economy.default_build,
      seat: 0,
      group: null,
    });
    this.flush();
  }

  setTool(changes: Partial<ToolSettings>): void {
    this.toolSettings.value = { ...this.toolSettings.value, ...changes };
  }

  showPage(page: (typeof PAGES)[number]): void {
    this.script.pick();
    this.page.value = page;
  }

  /** Makes one change that can be undone. */
  change(next: EditableMap, before = this.editable.value): void {
    if (JSON.stringify(next) === JSON.stringify(before)) {
      this.editable.value = before;
      return;
    }
    this.past.value = [...this.past.value, before].slice(-MAX_UNDO_STEPS);
    this.future.value = [];
    this.#show(next);
  }

  /** Makes a change that is undone together with those just typed in the same `place`. */
  changeByTyping(next: EditableMap, place: string): void {
    const [before, continues] = [this.editable.value, place === this.#typedIn];
    if (continues) this.#show(next);
    else this.change(next);
    if (this.editable.value !== before) this.#typedIn = place;
  }

  undo(): void {
    this.#moveInHistory(this.past, this.future);
  }

  redo(): void {
    this.#moveInHistory(this.future, this.past);
  }

  /** Applies the tool once, at `point` or else at the centre of the hex. */
  tap(tile: Tile, point?: Point): void {
    if (this.page.value === "script") this.script.tap(tile);
    else this.#useTool(tile, point);
  }

  #useTool(tile: Tile, point?: Point): void {
    const [editable, toolSettings] = [this.editable.value, this.toolSettings.value];
    const at = point ?? centreOf(brushes.sizeOf(editable), tile);
    if (!this.dragDraws.value || (toolSettings.tool === "river" && !point)) this.focus.value = tile;
    if (toolSettings.tool === "city") this.change(placing.withCity(editable, this.rules, tile));
    else if (toolSettings.tool === "unit")
      this.change(
        placing.withUnit(editable, tile, toolSettings.type, toolSettings.seat, toolSettings.group),
      );
    else if (toolSettings.tool === "landmark") {
      this.change(placing.withLandmark(editable, this.rules, tile, toolSettings.landmark));
    } else if (
      toolSettings.tool === "region" &&
      placing.objectsAt(editable, "cities", tile).length > 0
    ) {
      const heads = placing.objectsAt(editable, "regions", tile).length > 0;
      if (!heads) this.change(placing.withRegion(editable, this.rules, tile));
      this.setTool({ zone: this.editable.value.zones[tile] ?? 0 });
    } else if (toolSettings.tool === "works") {
      const bit = placing.INSTALLATIONS[toolSettings.works];
      this.change(
        brushes.setInstallations(editable, [tile], bit, !((editable.ground[tile] ?? 0) & bit)),
      );
    } else if (toolSettings.tool === "river" && point) {
      const edge = brushes.edgeAt(editable, tile, point);
      this.change(brushes.setRivers(editable, [edge], !brushes.hasRiver(editable, edge)));
    } else this.change(this.#applyStroke(at, at));
  }

  /**
   * Handles a drag. The whole stroke is one undo step, and a stroke that a pinch cancels changes
   * nothing.
   */
  readonly stroke = (point: Point, phase: "start" | "move" | "end" | "lift"): void => {
    if (phase === "start") this.#stroke = { before: this.editable.value, last: point };
    const stroke = this.#stroke;
    if (!stroke) return;
    const next = phase === "lift" ? stroke.before : this.#applyStroke(stroke.last, point);
    this.#stroke = phase === "end" || phase === "lift" ? null : { ...stroke, last: point };
    this.cursor.value = tileAt(brushes.sizeOf(next), point);
    if (this.#stroke) this.editable.value = next;
    else this.change(next, stroke.before);
  };

  /** Resolves once the current map has been checked and saved to the library. */
  flush(): Promise<void> {
    this.#saving = this.#saving.then(() => this.#save()).catch(this.#fail);
    return this.#saving;
  }

  async #save(): Promise<void> {
    const editable = this.#stroke?.before ?? this.editable.value;
    if (this.check.value?.of === editable) return;
    const checked = await this.#library.ask("check_map", {
      editable,
      packs: this.#library.packs.value,
      people: this.mission?.campaign.people ?? null,
    });
    await this.doc.flush();
    this.check.value = { ...checked, of: editable };
  }

  #applyStroke(from: Point, to: Point): EditableMap {
    const [editable, { tool, radius, terrain, works, zone }] = [
      this.editable.value,
      this.toolSettings.value,
    ];
    const line = brushes.tilesAlong(editable, from, to);
    const tiles = brushes.tilesWithin(editable, line, radius);
    if (tool === "terrain") return brushes.paintTerrain(editable, tiles, terrain);
    if (tool === "river")
      return brushes.setRivers(editable, brushes.edgesAlong(editable, from, to), true);
    if (tool === "works")
      return brushes.setInstallations(editable, line, placing.INSTALLATIONS[works], true);
    if (tool === "region") return brushes.paintRegion(editable, tiles, zone);
    return tool === "erase" ? placing.erased(editable, tiles) : editable;
  }

  #moveInHistory(from: MapEditorModel["past"], to: MapEditorModel["past"]): void {
    const editable = from.value.at(-1);
    if (!editable || this.#stroke) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, this.editable.value];
    this.#show(editable);
  }

  #show(editable: EditableMap): void {
    if (editable.ground.length !== this.editable.value.ground.length) {
      this.focus.value = this.cursor.value = null;
    }
    this.editable.value = editable;
    if ((this.toolSettings.value.seat ?? 0) >= editable.scenario.sides.length)
      this.setTool({ seat: 0 });
    if (!Object.hasOwn(editable.scenario.groups, this.toolSettings.value.group ?? ""))
      this.setTool({ group: null });
    this.#typedIn = null;
    this.doc.edit({ kind: "map", easel: editable, mission: this.mission?.key });
    this.flush();
  }
}
