import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { ScenarioEnding } from "../objectives/ScenarioEnding.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { CareerNews } from "./CareerNews.tsx";
import { resultForPlayer } from "./result_text.ts";

/**
 * The end screen of a game by link whose fog is still in force. It has the player's result, but no
 * map, graphs or report.
 */
export function ResultOnlyEndScreen({ onClose }: { onClose(): void }) {
  const { app, session } = useGame();
  const { fog } = session.seating.value;
  if (!fog || !session.over.value || session.playback.value) return null;
  const [title, why] = resultForPlayer(session.view.value);
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="form fogged-end">
        <p class="lead">{why}</p>
        <CareerNews />
        <ScenarioEnding />
        <p>{words.fog.result[fog]}</p>
        {modeUi(session).liftFogButton?.()}
        <Button label={words.replay.title} icon="replay" onClick={() => showDialog("replay")} />
        <Button label={words.end.leave} icon="back" onClick={() => app.leave()} />
      </div>
    </Dialog>
  );
}
