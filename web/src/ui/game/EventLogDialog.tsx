import { capitalised } from "../../view/names_and_descriptions.ts";
import { eventLogOf } from "../../view/screen_reader_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { useVisit } from "../dispatch/use_visit.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { useGame } from "./game_context.ts";

/** Lists the events of the last Cascade as text. Pressing a line shows its place on the map. */
export function EventLogDialog() {
  const { session } = useGame();
  const view = session.view.value;
  const lines = eventLogOf(view, session.lastTurn.turn.value?.before);
  const visit = useVisit(closeDialog);
  return (
    <Dialog title={words.eventLog.title(view.turn - 1)} onClose={closeDialog}>
      {lines.length === 0 && <p class="note">{words.dispatch.quiet}</p>}
      <ol class="event-log">
        {lines.map((line, number) => (
          <li key={number}>
            <button type="button" onClick={() => visit(line)}>
              {capitalised(line.text)} {line.detail && <small>{line.detail}</small>}
            </button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
