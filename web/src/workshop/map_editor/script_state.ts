/** The state of the map editor's Script page: which entry is open, and which hexes are being picked. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Tile } from "../../map/scene_types.ts";
import type { EditableMap, Ruleset, ScriptField, ScriptForm } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { coordinatesOf, sizeOf } from "./brushes.ts";
import { controlsOf, type RecordName } from "./script_controls.ts";
import * as edits from "./script_edits.ts";
import { type Fields, isWithin, type Path, placeOf, type ScriptEntry } from "./script_edits.ts";

type Hex = readonly number[];

/** The part of the map editor that the script is changed through. */
interface ScriptHost {
  editable: ReadonlySignal<EditableMap>;
  rules: Ruleset;
  change(next: EditableMap): void;
  changeByTyping(next: EditableMap, place: string): void;
}

/** Returns the hexes that an entry names itself. */
export const hexesOf = ({ record, fields }: ScriptEntry): Hex[] =>
  controlsOf(record).flatMap(([field, control]) => {
    const value = fields[field];
    return control === "hexes"
      ? (value as Hex[])
      : control === "hex" && value
        ? [value as Hex]
        : [];
  });

export class ScriptEditorModel {
  readonly entries = computed(() => edits.entriesOf(this.#host.editable.value));
  /** The entry whose form is shown. If undo has removed it, this is the entry that held it. */
  readonly open = computed(() => this.#entryAround(placeOf(this.#path.value)));
  /** The field that takes the hexes that are tapped, if it is still in the open form. */
  readonly picking = computed(() => {
    const { owner, field } = this.#picking.value ?? {};
    const entry = this.entries.value.find(({ path }) => placeOf(path) === owner);
    return entry && field ? { entry, field } : null;
  });

  readonly #path = signal<Path>([]);
  readonly #picking = signal<{ owner: string; field: string } | null>(null);
  readonly #host: ScriptHost;
  readonly #form: ScriptForm;

  constructor(host: ScriptHost, form: ScriptForm) {
    this.#host = host;
    this.#form = form;
  }

  field(record: RecordName, name: string): ScriptField {
    return this.#form.records[record]?.[name] as ScriptField;
  }

  /** Opens the entry at a place, or else the nearest that holds it. */
  show(place: string): void {
    this.#picking.value = null;
    this.#path.value = this.#entryAround(place).path;
  }

  back(): void {
    this.show(placeOf(this.open.value.path.slice(0, -1)));
  }

  set(path: Path, value: unknown, how?: "typed"): void {
    const next = edits.changedAt(this.#host.editable.value, path, () => value);
    if (how) this.#host.changeByTyping(next, placeOf(path));
    else this.#host.change(next);
  }

  /** Makes an event happen `on` a trigger, or with null on a turn. */
  setTrigger({ path, fields }: ScriptEntry, on: string | null): void {
    const when = on && { ...((fields.when as Fields | null) ?? this.#blank("EventTrigger")), on };
    this.set(path, { ...fields, ...(when ? { when, turn: null } : { when, turn: 2, delay: 0 }) });
  }

  /** Adds an entry to a list or a table, and opens it. */
  add(owner: ScriptEntry, field: string, record: RecordName): void {
    const [path, all] = [[...owner.path, field], owner.fields[field] as Fields | Fields[]];
    const [blank, key] = [this.#blank(record), this.#freshKey(record)];
    const entry = "key" in blank ? { ...blank, key } : blank;
    this.set(path, Array.isArray(all) ? [...all, entry] : { ...all, [key]: entry });
    this.show(placeOf([...path, Array.isArray(all) ? String(all.length) : key]));
    if ((blank.at as Hex | null | undefined)?.length) this.pick(this.open.value, "at");
  }

  rename(entry: ScriptEntry, key: string): void {
    this.#host.change(edits.renamed(this.#host.editable.value, entry, key));
    if (!("key" in entry.fields)) this.#path.value = entry.path.with(-1, key);
  }

  remove(entry: ScriptEntry): void {
    this.back();
    this.#host.change(edits.removed(this.#host.editable.value, entry));
  }

  move(entry: ScriptEntry, to: number): void {
    this.#picking.value = null;
    this.#host.change(edits.moved(this.#host.editable.value, entry, to));
    this.#path.value = entry.path.with(-1, String(to));
  }

  /** Starts to pick hexes for a field, or with no field stops. */
  pick(entry?: ScriptEntry, field?: string): void {
    this.#picking.value = entry && field ? { owner: placeOf(entry.path), field } : null;
  }

  /** Adds a hex to the field being picked, or takes it out. Otherwise opens what names the hex. */
  tap(tile: Tile): void {
    const [hex, picking] = [coordinatesOf(this.#host.editable.value, tile), this.picking.value];
    const isIt = (other: Hex) => other.join() === hex.join();
    if (!picking) {
      const here = this.entries.value.filter((each) => hexesOf(each).some(isIt));
      const next = here[(here.indexOf(this.open.value) + 1) % here.length];
      if (next) this.show(placeOf(next.path));
      return;
    }
    const { entry, field } = picking;
    const [path, { default: usual, limits }] = [
      [...entry.path, field],
      this.field(entry.record, field),
    ];
    if (Array.isArray(usual)) {
      const old = entry.fields[field] as Hex[];
      if (old.some(isIt)) this.set(path, old.toSpliced(old.findIndex(isIt), 1));
      else if (old.length < (limits?.highest ?? 0)) this.set(path, [...old, hex]);
    } else {
      this.set(path, hex);
      this.pick();
    }
  }

  #entryAround(place: string): ScriptEntry {
    const all = this.entries.value;
    // A trigger has no form of its own: it is in its event's.
    const found = all.findLast(
      (each) => each.record !== "EventTrigger" && isWithin(place, each.path),
    );
    return found ?? (all[0] as ScriptEntry);
  }

  #freshKey(record: RecordName): string {
    const stems: Partial<Record<RecordName, string>> = words.scriptEditor.keyStems;
    const taken = edits.takenKeys(this.#host.editable.value, record);
    let number = 1;
    while (taken.includes(`${stems[record]}_${number}`)) number++;
    return `${stems[record]}_${number}`;
  }

  /** Returns a new entry, which has the core's defaults and a value for each field that has none. */
  #blank(record: RecordName): Fields {
    const [editable, { blank }] = [this.#host.editable.value, words.scriptEditor];
    const { width, height } = sizeOf(editable);
    const at = [width >> 1, height >> 1];
    const own: Partial<Record<RecordName, Fields>> = {
      ScenarioObjective: { name: blank.objective, do: "take" },
      ScenarioEvent: { turn: 2 },
      SpokenLine: { text: blank.message },
      DrawnUnit: { at, type: this.#host.rules.economy.default_build, seat: 0 },
      CityChange: { at: editable.fixtures.cities[0]?.at ?? at },
      RevealedGround: { at },
      UnitGroup: { name: blank.group },
      Speaker: { name: blank.person },
    };
    const usual = Object.entries(this.#form.records[record] ?? {});
    return {
      ...Object.fromEntries(usual.map(([name, each]) => [name, each.default])),
      ...own[record],
    };
  }
}
