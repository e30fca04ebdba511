/** Reads and changes the parts of a scenario's script by their paths. None modifies what it is given. */

import type { EditableMap } from "../../protocol.ts";
import { withFixtures } from "./brushes.ts";
import {
  CONTROLS,
  type Control,
  controlsOf,
  isRecord,
  type RecordName,
} from "./script_controls.ts";

/** The fields, keys and list positions that lead from the scenario to a value. */
export type Path = readonly string[];
export type Fields = Readonly<Record<string, unknown>>;

/** One record of a script, such as an objective or a message. */
export interface ScriptEntry {
  record: RecordName;
  path: Path;
  fields: Fields;
}

/** The controls of the fields that can name each kind of entry. */
const NAMED_BY: Partial<Record<RecordName, readonly Control[]>> = {
  ScenarioObjective: ["objective", "waiting", "step", "cause"],
  ScenarioEvent: ["step", "cause"],
  UnitGroup: ["group"],
  Speaker: ["person"],
};

/** Returns a path as a fault's `place` gives it. */
export const placeOf = (path: Path) => path.join(".");
export const isWithin = (place: string, path: Path) => `${place}.`.startsWith(`${placeOf(path)}.`);

/** Returns the entries in one field of an entry, which is a list, a table or a trigger. */
export function childrenOf({ record, path, fields }: ScriptEntry, field: string): ScriptEntry[] {
  const [control, value] = [(CONTROLS[record] as Record<string, Control>)[field], fields[field]];
  if (!control || !isRecord(control) || !value) return [];
  const inside = [...path, field];
  if (control === "EventTrigger")
    return [{ record: control, path: inside, fields: value as Fields }];
  return Object.entries(value).map(([step, each]) => ({
    record: control,
    path: [...inside, step],
    fields: each,
  }));
}

/** Returns every entry of a script, each before those within it. The first is the scenario. */
export function entriesOf({ scenario }: EditableMap): ScriptEntry[] {
  const within = (entry: ScriptEntry): ScriptEntry[] => [
    entry,
    ...controlsOf(entry.record).flatMap(([field]) => childrenOf(entry, field).flatMap(within)),
  ];
  return within({ record: "Scenario", path: [], fields: { ...scenario } });
}

/** Returns the key by which other entries name this one, if they can. */
export const keyOf = ({ record, path, fields }: ScriptEntry) =>
  NAMED_BY[record] && ((fields.key as string | undefined) ?? path.at(-1));

/** Returns the keys that an entry of some kind cannot be given. */
export function takenKeys(editable: EditableMap, record: RecordName): string[] {
  const shares = (other: RecordName) => NAMED_BY[other]?.some((c) => NAMED_BY[record]?.includes(c));
  return entriesOf(editable).flatMap((each) => (shares(each.record) && keyOf(each)) || []);
}

/** Returns the map with the value at a path replaced by `change` of it. */
export function changedAt<T>(
  editable: EditableMap,
  path: Path,
  change: (old: T) => T,
): EditableMap {
  const replaced = (value: unknown, [step, ...rest]: Path): unknown => {
    if (step === undefined) return change(value as T);
    const inner = replaced((value as Fields)[step], rest);
    return Array.isArray(value)
      ? value.with(Number(step), inner)
      : { ...(value as Fields), [step]: inner };
  };
  return replaced(editable, ["scenario", ...path]) as EditableMap;
}

/** Gives an entry another key, in every field that names it too. */
export function renamed(editable: EditableMap, entry: ScriptEntry, key: string): EditableMap {
  const [next, old] = [withReferences(editable, entry, key), keyOf(entry)];
  if ("key" in entry.fields) return changedAt(next, [...entry.path, "key"], () => key);
  return changedAt<Fields>(next, entry.path.slice(0, -1), (table) =>
    Object.fromEntries(Object.entries(table).map(([k, each]) => [k === old ? key : k, each])),
  );
}

/** Removes an entry, and its key from every field that names it. */
export function removed(editable: EditableMap, entry: ScriptEntry): EditableMap {
  return changedAt<object>(
    withReferences(editable, entry, null),
    entry.path.slice(0, -1),
    (all) => {
      const rest = Object.entries(all).filter(([step]) => step !== entry.path.at(-1));
      return Array.isArray(all) ? rest.map(([, each]) => each) : Object.fromEntries(rest);
    },
  );
}

/** Moves an entry of a list to another position. */
export function moved(editable: EditableMap, { path, fields }: ScriptEntry, to: number) {
  return changedAt<Fields[]>(editable, path.slice(0, -1), (list) =>
    list.toSpliced(Number(path.at(-1)), 1).toSpliced(to, 0, fields),
  );
}

function withReferences(
  editable: EditableMap,
  entry: ScriptEntry,
  key: string | null,
): EditableMap {
  const old = keyOf(entry);
  // Where a faulty file has a key twice, the references stay with the other entry.
  if (takenKeys(editable, entry.record).filter((each) => each === old).length > 1) return editable;
  const swapped = (value: unknown): unknown =>
    Array.isArray(value)
      ? value.flatMap((each) => swapped(each) ?? [])
      : value === old
        ? key
        : value;
  let next = editable;
  for (const { record, path } of entriesOf(editable)) {
    for (const [field, control] of controlsOf(record)) {
      if (NAMED_BY[entry.record]?.includes(control))
        next = changedAt(next, [...path, field], swapped);
    }
  }
  if (entry.record !== "UnitGroup") return next;
  const units = next.fixtures.units.map((u) => (u.group === old ? { ...u, group: key } : u));
  return withFixtures(next, { units });
}
