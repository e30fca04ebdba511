import { words } from "../../words/all_ui_text.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame, useIsRevealed } from "./game_context.ts";
import { ToolsButton } from "./ToolsSheet.tsx";
import { RedoButton, UndoButton } from "./UndoButtons.tsx";
import { WorstWarning } from "./Warnings.tsx";

const { turn: say } = words;

export function EndTurnBar({ showResult }: { showResult(): void }) {
  const { session, selection, autoEndTurn } = useGame();
  const { open, fog } = session.seating.value;
  const playsOn = useIsRevealed("playOn") && session.backend.value.isSinglePlayer;
  const mode = modeUi(session);
  const instead = mode.turnBarInstead?.();
  const tools = compact.value && <ToolsButton />;
  if (instead)
    return (
      <div class="turn-bar sheet">
        {tools}
        {instead}
      </div>
    );
  if (session.over.value || session.view.value.committed) {
    return (
      <div class="turn-bar sheet">
        {tools}
        {mode.statusButton?.()}
        {mode.waitingButtons?.()}
        {(open || (fog && session.over.value)) && (
          <Button label={say.result} look="primary" onClick={showResult} />
        )}
      </div>
    );
  }
  const idle = selection.idle.value.length;
  const running = autoEndTurn.running.value;
  // Ending the turn now would silently drop the order that is waiting for Confirm.
  const unconfirmed = selection.pinned.value !== null;
  return (
    <div class="turn-bar sheet ordering">
      {tools || <WorstWarning />}
      {mode.statusButton?.()}
      <div class="tools">
        <UndoButton />
        {!compact.value && <RedoButton look="bare" />}
        <Button
          label={say.next}
          about={say.nextAbout}
          look={idle > 0 ? "primary" : "plain"}
          shortcut="next"
          disabled={idle === 0}
          onClick={() => selection.next()}
        >
          <span class="count">{idle}</span>
        </Button>
        <Button
          label={say.allIdle}
          about={say.allIdleAbout}
          shortcut="allIdle"
          disabled={idle === 0}
          onClick={() => selection.selectIdle()}
        />
      </div>
      <div class="end-turn">
        <Button
          label={say.end}
          shortcut="end"
          ignoreDoubleClick
          look={idle === 0 ? "primary" : "plain"}
          disabled={session.resolving.value || running || unconfirmed}
          onClick={() => session.endTurn()}
        />
        {playsOn && (
          <Button
            label={running ? say.stop : say.playOn}
            about={say.playOnAbout}
            shortcut="playOn"
            icon={running ? "pause" : "skip"}
            look="tile"
            disabled={unconfirmed}
            onClick={() => autoEndTurn.toggle()}
          />
        )}
      </div>
    </div>
  );
}
