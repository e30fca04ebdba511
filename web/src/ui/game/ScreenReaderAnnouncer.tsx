import { useMemo } from "preact/hooks";
import { frontPageOf, spokenLines } from "../../view/dispatch/front_page.ts";
import { locationText, selectionName, statusText } from "../../view/names_and_descriptions.ts";
import { hexText } from "../../view/screen_reader_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "./game_context.ts";

const { screenReader: say } = words;

/**
 * Live regions that tell a screen reader what the map shows: the turn's news, the selection and the
 * cursor.
 */
export function ScreenReaderAnnouncer() {
  return (
    <div class="sr-only">
      <p id="map-help">{words.map.help}</p>
      <div role="log" aria-label={say.news} aria-atomic="true">
        <TurnAnnouncement />
      </div>
      <div aria-live="polite" aria-atomic="true">
        <SelectionAnnouncement />
      </div>
      <div role="log" aria-label={say.cursor} aria-atomic="true">
        <CursorAnnouncement />
      </div>
    </div>
  );
}

function TurnAnnouncement() {
  const { session } = useGame();
  const [view, advice] = [session.view.value, session.advice.value];
  const ready = advice && session.adviceTracker.turn.value === view.turn && !session.over.value;
  // The decisions change with each order, which must not have the news read out again.
  const lines = useMemo(
    () => (ready ? spokenLines(frontPageOf(view, advice)) : null),
    [ready, view.seat, view.turn],
  );
  return lines && <>{say.sentences([say.turn(view.turn), ...lines])}</>;
}

function SelectionAnnouncement() {
  const { session, selection } = useGame();
  const [view, units] = [session.view.value, selection.selected.value];
  const [first, second] = units;
  if (!first) return null;
  const name = selectionName(view, units, selection.formation.value);
  const idle = selection.idle.value;
  const parts = [
    say.selected(name, locationText(view, first.tile)),
    !second && statusText(view, first, idle.includes(first)),
    say.idle(idle.length),
  ];
  return <>{say.sentences(parts.flatMap((part) => part || []))}</>;
}

function CursorAnnouncement() {
  const { session, selection, keyboardCursor } = useGame();
  if (!selection.targeting.byKeyboard.value) return null;
  const dangers = session.advice.value?.dangers ?? [];
  return <>{hexText(session.view.value, keyboardCursor.at, keyboardCursor.origin, dangers)}</>;
}
