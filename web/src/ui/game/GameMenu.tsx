import type { AppState } from "../../app/app_state.ts";
import type { GameSession } from "../../session/game_session.ts";
import { isMission } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog, showEconomy, showRules } from "../dialog_state.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { openMapEditor } from "../workshop/navigation.ts";
import { MapKeyButton } from "./MapKeyDialog.tsx";

export function GameMenu({ app, session }: { app: AppState; session: GameSession }) {
  const { menu } = words;
  const mode = modeUi(session);
  const { hasFullGame } = session.backend.value;
  const players = mode.playersAction(app);
  const leave = () => {
    closeDialog();
    app.leave();
  };
  return (
    <Dialog title={menu.title} onClose={closeDialog}>
      <div class="form menu">
        <Button
          label={isMission(session.view.value) ? words.objectives.menu : menu.victory}
          icon="standing"
          onClick={() => showDialog("victory")}
        />
        <Button label={words.lists.title} icon="list" onClick={() => showDialog("lists")} />
        <Button label={words.replay.title} icon="replay" onClick={() => showDialog("replay")} />
        {hasFullGame && (
          <Button label={words.share.title} icon="share" onClick={() => showDialog("share")} />
        )}
        {players && <Button label={words.players.title} icon="manpower" onClick={players} />}
        <Button label={words.economy.title} icon="economy" onClick={() => showEconomy()} />
        <MapKeyButton />
        <Button label={menu.rules} icon="book" onClick={() => showRules()} />
        <Button label={menu.keys} icon="keys" onClick={() => showDialog("controls")} />
        <Button label={menu.settings} icon="settings" onClick={() => showDialog("settings")} />
        {hasFullGame && (
          <Button
            label={menu.export}
            creates
            icon="export"
            onClick={() => app.savedGames.export()}
          />
        )}
        <Button
          label={openMapEditor.value ? words.mapEditor.resume : mode.leaveLabel}
          icon="back"
          onClick={leave}
        />
        <p class="note">{mode.saveStatusText[session.store.status.value]}</p>
      </div>
    </Dialog>
  );
}
