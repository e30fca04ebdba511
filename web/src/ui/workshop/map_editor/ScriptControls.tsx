/** The controls that only a script's forms have. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../../../protocol.ts";
import { capitalised } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import type { MapEditorModel } from "../../../workshop/map_editor/editor_state.ts";
import {
  keyOf,
  placeOf,
  type ScriptEntry,
  takenKeys,
} from "../../../workshop/map_editor/script_edits.ts";
import { hexName, type KeyOption } from "../../../workshop/map_editor/script_text.ts";
import { Button } from "../../widgets/Button.tsx";
import { Select, TextField } from "../../widgets/form_fields.tsx";
import { Icon } from "../../widgets/Icon.tsx";

const { scriptEditor: say, mapEditor: editorWords } = words;

export interface EntryProps {
  mapEditor: MapEditorModel;
  entry: ScriptEntry;
}

export interface FieldProps extends EntryProps {
  field: string;
  label: string;
}

/** Returns a fault's cause without the marks that set off the names of a file's fields. */
export function faultText({ cause, fatal }: Fault): string {
  const plain = cause.replaceAll("`", "");
  return fatal ? capitalised(plain) : editorWords.advice(plain);
}

export function FaultNotes({ mapEditor, place }: { mapEditor: MapEditorModel; place: string }) {
  const faults = mapEditor.check.value?.faults.filter((fault) => fault.place === place) ?? [];
  return (
    <div role="status">
      {faults.map((fault, number) => (
        <p key={number} class={`note ${fault.fatal ? "bad" : "warn"}`}>
          {faultText(fault)}
        </p>
      ))}
    </div>
  );
}

/** A list with its label above it. A value that is not among its options is listed as it is. */
export function LabelledSelect<T>(props: Parameters<typeof Select<T>>[0]) {
  const { label, options, value } = props;
  const stray = options.some((each) => each.value === value) ? [] : [value as T];
  return (
    <div class="labelled">
      <span aria-hidden="true">{label}</span>
      <Select
        {...props}
        options={[...options, ...stray.map((v) => ({ value: v, name: String(v) }))]}
      />
    </div>
  );
}

/** A field of text that grows to fit. One that must have words keeps its last while it is empty. */
export function WordsField({ mapEditor: { script }, entry, field, label }: FieldProps) {
  const { limits, optional } = script.field(entry.record, field);
  const [id, area] = [useId(), useRef<HTMLTextAreaElement>(null)];
  const value = (entry.fields[field] as string | null) ?? "";
  const show = (text: string) => {
    const element = area.current as HTMLTextAreaElement;
    if (element.value !== text) element.value = text;
    element.style.height = "0";
    element.style.height = `${element.scrollHeight + 2}px`;
  };
  useLayoutEffect(() => show(value), [value]);
  const isPlaceholder = Object.values(say.blank).includes(value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        ref={area}
        rows={1}
        maxLength={limits?.highest}
        placeholder={optional ? say.none : undefined}
        onFocus={(event) => isPlaceholder && event.currentTarget.select()}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        onInput={(event) => {
          const text = event.currentTarget.value;
          const empty = optional ? null : limits?.lowest ? value : "";
          script.set([...entry.path, field], text.trim() ? text : empty, "typed");
        }}
        onBlur={() => show(value)}
      />
    </div>
  );
}

/** Renames an entry's key when the field is left. Whatever names the entry follows. */
export function KeyField({ mapEditor, entry }: EntryProps) {
  const key = keyOf(entry) ?? "";
  const text = useSignal(key);
  useLayoutEffect(() => {
    text.value = key;
  }, [key]);
  const typed = text.value.trim();
  const isTaken =
    typed !== key && takenKeys(mapEditor.editable.value, entry.record).includes(typed);
  const finish = () => {
    if (text.value === key) return;
    if (typed && typed !== key && !isTaken) mapEditor.script.rename(entry, typed);
    else text.value = key;
  };
  // On iOS a tap on a button leaves the focus in the field, so no change event would come.
  useLayoutEffect(() => {
    const pressed = ({ target }: Event) => target === document.activeElement || finish();
    addEventListener("pointerdown", pressed, true);
    return () => removeEventListener("pointerdown", pressed, true);
  });
  return (
    <TextField
      label={say.key}
      value={text.value}
      maxLength={mapEditor.script.field("ScenarioEvent", "key").limits?.highest}
      error={isTaken ? say.keyTaken : null}
      onInput={(input) => {
        text.value = input;
      }}
      onChange={finish}
    />
  );
}

interface ChipsProps {
  label: string;
  names: readonly string[];
  /** Left out if the field cannot be empty. */
  onRemove?(position: number): void;
  children: ComponentChildren;
}

function Chips({ label, names, onRemove, children }: ChipsProps) {
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {names.map((name, position) =>
        onRemove ? (
          <button
            key={position}
            type="button"
            aria-label={say.takeOut(name)}
            onClick={() => onRemove(position)}
          >
            {name}
            <Icon name="close" />
          </button>
        ) : (
          <b key={position}>{name}</b>
        ),
      )}
      {children}
    </fieldset>
  );
}

export function KeysField(props: FieldProps & { options: readonly KeyOption[] }) {
  const { mapEditor, entry, field, label, options } = props;
  const keys = entry.fields[field] as string[];
  const set = (next: string[]) => mapEditor.script.set([...entry.path, field], next);
  const others = options.filter(({ value }) => !keys.includes(value));
  const most = mapEditor.script.field(entry.record, field).limits?.highest ?? 0;
  return (
    <Chips
      label={label}
      names={keys.map((key) => options.find(({ value }) => value === key)?.name ?? key)}
      onRemove={(position) => set(keys.toSpliced(position, 1))}
    >
      {others.length > 0 && keys.length < most && (
        <Select
          label={say.addKey}
          options={others}
          value={null}
          onChange={(key) => set([...keys, key])}
        />
      )}
    </Chips>
  );
}

export function HexesField({
  mapEditor,
  entry,
  field,
  label,
  many,
}: FieldProps & { many: boolean }) {
  const { script } = mapEditor;
  const [path, value] = [[...entry.path, field], entry.fields[field]];
  const hexes = (many ? value : value ? [value] : []) as number[][];
  const picking = script.picking.value;
  const isPicking =
    picking !== null && placeOf([...picking.entry.path, picking.field]) === placeOf(path);
  const remove = (position: number) => script.set(path, many ? hexes.toSpliced(position, 1) : null);
  return (
    <Chips
      label={label}
      names={hexes.map((at) => hexName(mapEditor, at))}
      onRemove={many || script.field(entry.record, field).optional ? remove : undefined}
    >
      <Button
        label={say.pick}
        icon="centre"
        pressed={isPicking}
        onClick={() => (isPicking ? script.pick() : script.pick(entry, field))}
      />
    </Chips>
  );
}
