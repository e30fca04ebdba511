import { useSignal, useSignalEffect } from "@preact/signals";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { DispatchFrontPage } from "../dispatch/DispatchFrontPage.tsx";
import { DispatchHeadline } from "../dispatch/DispatchHeadline.tsx";
import { useTurnAdvice } from "../dispatch/use_turn_advice.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { useGame } from "./game_context.ts";

const { dispatch: say } = words;

/**
 * The Dispatch, which is the report on the last turn. It stays empty until that turn's playback has
 * finished.
 */
export function DispatchTurnReportPanel() {
  const { session, selection } = useGame();
  const chosen = useSignal<boolean | null>(null);
  const open = chosen.value ?? !compact.value;
  // A small screen fits either the Dispatch or the selection panel, so it shows whichever the
  // player opened last.
  useSignalEffect(() => {
    const pointed = [selection.focus.value, selection.pinned.value, ...selection.selected.value];
    if (compact.value && pointed.some((each) => each !== null)) chosen.value = false;
  });
  const ready = useTurnAdvice() !== null;
  if (session.view.value.turn === 1) return null;
  const toggle = () => {
    chosen.value = !open;
  };
  const visited = () => {
    if (compact.value) chosen.value = false;
  };
  return (
    <section class="dispatch sheet" aria-label={say.title}>
      <header>
        <button type="button" class="fold" aria-expanded={open} onClick={toggle}>
          <Icon name="dispatch" />
          {open ? <h2>{say.title}</h2> : <DispatchHeadline />}
          <Icon name="down" />
        </button>
        {open && (
          <Button
            label={words.eventLog.open}
            icon="words"
            look="bare"
            onClick={() => showDialog("chronicle")}
          />
        )}
        {session.lastTurn.turn.value && (open || !compact.value) && (
          <Button
            label={words.playback.replay}
            icon="replay"
            look="bare"
            onClick={() => session.lastTurn.replay()}
          />
        )}
      </header>
      {open && ready && (
        <div class="topics zoomed-text">
          <DispatchFrontPage visited={visited} />
        </div>
      )}
    </section>
  );
}
