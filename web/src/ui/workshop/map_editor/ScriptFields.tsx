/** Makes the form of a script's entry from the table of its controls. */

import { words } from "../../../words/all_ui_text.ts";
import {
  type Control,
  controlsOf,
  isRecord,
  isReference,
  type RecordName,
} from "../../../workshop/map_editor/script_controls.ts";
import { childrenOf, isWithin, placeOf } from "../../../workshop/map_editor/script_edits.ts";
import { optionsFor, seatName, summaryOf } from "../../../workshop/map_editor/script_text.ts";
import { Button } from "../../widgets/Button.tsx";
import { Checkbox } from "../../widgets/form_fields.tsx";
import { Icon } from "../../widgets/Icon.tsx";
import { NumberField } from "../NumberField.tsx";
import {
  type EntryProps,
  FaultNotes,
  type FieldProps,
  HexesField,
  KeyField,
  KeysField,
  LabelledSelect,
  WordsField,
} from "./ScriptControls.tsx";

const { scriptEditor: say } = words;

type Labels = Partial<Record<string, string>>;
const LABELS: Record<RecordName, Labels> = say.labels;
const LABELS_FOR: Partial<Record<string, Labels>> = say.labelsFor;
const CHOICES: Labels = say.choices;

export function ScriptFields({ mapEditor, entry }: EntryProps) {
  const { record, path, fields } = entry;
  return (
    <>
      {controlsOf(record).map(([field, control]) => {
        const label = LABELS_FOR[String(fields.do ?? fields.on)]?.[field] ?? LABELS[record][field];
        const props = { mapEditor, entry, field, label: label ?? field };
        const place = placeOf([...path, field]);
        const hasFault = mapEditor.check.value?.faults.some((fault) => fault.place === place);
        return (
          isShown(props, control) && (
            <div key={field} class={control === "number" && !hasFault ? "half" : undefined}>
              <FieldControl {...props} control={control} />
              <FaultNotes mapEditor={mapEditor} place={place} />
            </div>
          )
        );
      })}
    </>
  );
}

/** A field is hidden if it would have no effect, unless it has been given a value. */
function isShown({ mapEditor, entry: { record, fields }, field }: FieldProps, control: Control) {
  const { default: usual, used_by } = mapEditor.script.field(record, field);
  if (field === "on") return false;
  if (JSON.stringify(fields[field]) !== JSON.stringify(usual)) return true;
  if (used_by && !used_by.includes(String(fields.do ?? fields.on))) return false;
  if (isReference(control) && control !== "cause")
    return optionsFor(mapEditor, control, fields).length > 0;
  const needs: Partial<Record<string, unknown>> = {
    turn: !fields.when,
    delay: fields.when,
    notice: fields.warning,
    marks: fields.warning,
  };
  return !(field in needs) || Boolean(needs[field]);
}

function FieldControl({ control, ...props }: FieldProps & { control: Control }) {
  const { mapEditor, entry, field, label } = props;
  const { script } = mapEditor;
  const { limits, choices, optional } = script.field(entry.record, field);
  const [path, value] = [[...entry.path, field], entry.fields[field]];
  const set = (next: unknown) => script.set(path, next);
  const select = (options: readonly { value: unknown; name: string }[]) => (
    <LabelledSelect
      label={label}
      options={optional ? [{ value: null, name: say.none }, ...options] : options}
      value={value}
      onChange={set}
    />
  );
  if (control === "EventTrigger") return <Timing {...props} />;
  if (isRecord(control)) return <EntryList {...props} record={control} />;
  if (isReference(control)) {
    const options = optionsFor(mapEditor, control, entry.fields);
    return Array.isArray(value) ? <KeysField {...props} options={options} /> : select(options);
  }
  switch (control) {
    case "key":
      return <KeyField {...props} />;
    case "text":
      return <WordsField {...props} />;
    case "hex":
    case "hexes":
      return <HexesField {...props} many={control === "hexes"} />;
    case "flag":
      return <Checkbox label={label} value={value === true} onChange={set} />;
    case "choice":
      return select(choices.map((each) => ({ value: each, name: CHOICES[each] ?? each })));
    case "seat": {
      const seats = [...mapEditor.editable.value.scenario.sides.keys()];
      const all = new Set([...seats, (value as number | null) ?? 0]);
      return select([...all].map((seat) => ({ value: seat, name: seatName(mapEditor, seat) })));
    }
    case "number": {
      const usual = (say.usualCount as Labels)[String(entry.fields.do)] ?? say.all;
      return (
        <NumberField
          label={label}
          value={value as number | null}
          range={[limits?.lowest ?? 0, limits?.highest ?? 0]}
          blank={optional ? (field === "count" ? usual : say.none) : undefined}
          onChange={(number) => script.set(path, number, "typed")}
        />
      );
    }
  }
}

/** Chooses between a turn and each kind of trigger, and has the trigger's own fields. */
function Timing({ mapEditor, entry, field, label }: FieldProps) {
  const [trigger] = childrenOf(entry, field);
  const kinds = mapEditor.script.field("EventTrigger", "on").choices;
  return (
    <div class="script">
      <LabelledSelect<string | null>
        label={label}
        options={[
          { value: null, name: say.onATurn },
          ...kinds.map((value) => ({ value, name: CHOICES[value] ?? value })),
        ]}
        value={trigger ? String(trigger.fields.on) : null}
        onChange={(on) => mapEditor.script.setTrigger(entry, on)}
      />
      {trigger && <ScriptFields mapEditor={mapEditor} entry={trigger} />}
    </div>
  );
}

function EntryList({
  mapEditor,
  entry,
  field,
  label,
  record,
}: FieldProps & { record: RecordName }) {
  const [{ script }, children] = [mapEditor, childrenOf(entry, field)];
  const add = say.records[record as keyof typeof say.records][1];
  const Heading = entry.record === "Scenario" ? "h2" : "h3";
  return (
    <section class="script-entries" aria-label={label}>
      <header>
        <Heading>{label}</Heading>
        <Button
          label={
            record === "SpokenLine" && entry.record === "Scenario" ? say.addTo(add, label) : add
          }
          icon="plus"
          look="bare"
          disabled={children.length >= (script.field(entry.record, field).limits?.highest ?? 0)}
          onClick={() => script.add(entry, field, record)}
        />
      </header>
      {children.map((child, number) => {
        const [title, detail] = summaryOf(mapEditor, child);
        const faults = mapEditor.check.value?.faults.filter((f) => isWithin(f.place, child.path));
        const fatal = faults?.some((fault) => fault.fatal);
        return (
          <button key={number} type="button" onClick={() => script.show(placeOf(child.path))}>
            <span>
              <b>{title}</b> <small>{detail}</small>
            </span>
            {faults?.[0] && (
              <span class={fatal ? "bad" : "warn"}>
                <Icon name={fatal ? "warning" : "hint"} />
                <span class="sr-only">{fatal ? say.hasFault : say.hasWarning}</span>
              </span>
            )}
            <Icon name="forward" />
          </button>
        );
      })}
    </section>
  );
}
