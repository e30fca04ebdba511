import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../../../words/all_ui_text.ts";
import type { MapEditorModel } from "../../../workshop/map_editor/editor_state.ts";
import { placeOf } from "../../../workshop/map_editor/script_edits.ts";
import { Button } from "../../widgets/Button.tsx";
import { FaultNotes, KeyField } from "./ScriptControls.tsx";
import { ScriptFields } from "./ScriptFields.tsx";

const { scriptEditor: say } = words;

/** The map editor's Script page: the lists of the whole script, or the form of one entry. */
export function ScriptPage({ mapEditor }: { mapEditor: MapEditorModel }) {
  const { script } = mapEditor;
  const entry = script.open.value;
  const [{ record, path }, place] = [entry, placeOf(entry.path)];
  const top = useRef<HTMLDivElement>(null);
  // The button that opened this form is gone, so the focus needs somewhere to go.
  useLayoutEffect(() => {
    top.current?.parentElement?.scrollTo(0, 0);
    if (document.activeElement === document.body) top.current?.focus({ preventScroll: true });
  }, [record, path.length]);
  const props = { mapEditor, entry };
  if (record === "Scenario" || record === "EventTrigger") {
    return (
      <div key="lists" ref={top} class="script" tabIndex={-1}>
        <p class="note">{say.about}</p>
        <ScriptFields {...props} />
      </div>
    );
  }
  const inTable = record === "UnitGroup" || record === "Speaker";
  const exists = (position: number) =>
    script.entries.value.some((e) => placeOf(e.path) === placeOf(path.with(-1, String(position))));
  return (
    <div key={record} ref={top} class="script" tabIndex={-1}>
      <header>
        <Button label={say.back} icon="back" look="bare" onClick={() => script.back()} />
        <h2>{say.records[record][0]}</h2>
        {!inTable &&
          ([-1, 1] as const).map((step) => (
            <Button
              key={step}
              label={step < 0 ? say.earlier : say.later}
              icon={step < 0 ? "up" : "down"}
              look="bare"
              disabled={!exists(Number(path.at(-1)) + step)}
              onClick={() => script.move(entry, Number(path.at(-1)) + step)}
            />
          ))}
        <Button label={say.remove} icon="remove" look="bare" onClick={() => script.remove(entry)} />
      </header>
      <FaultNotes mapEditor={mapEditor} place={place} />
      <ScriptFields key={inTable || place} {...props} />
      {inTable && <KeyField {...props} />}
      {record === "UnitGroup" && <p class="note">{say.groupHelp}</p>}
    </div>
  );
}

/** The strip over the map while hexes are being picked. */
export function PickingBanner({ mapEditor: { script } }: { mapEditor: MapEditorModel }) {
  const picking = script.picking.value;
  if (!picking) return null;
  const many = Array.isArray(script.field(picking.entry.record, picking.field).default);
  return (
    <div class="picking sheet">
      <p role="status">{say.picking(many)}</p>
      <Button label={say.donePicking} look="primary" onClick={() => script.pick()} />
    </div>
  );
}
