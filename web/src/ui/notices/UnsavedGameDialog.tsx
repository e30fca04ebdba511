import { useSignal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

/** Asks for confirmation before the player leaves a game that the browser failed to save. */
export function UnsavedGameDialog({
  app,
  answer,
}: {
  app: AppState;
  answer(leave: boolean): void;
}) {
  const say = words.saves.unsaved;
  const exported = useSignal(false);
  const exportGame = async () => {
    await app.savedGames.export();
    exported.value = true;
  };
  return (
    <Dialog title={say.title} onClose={() => answer(false)}>
      <div class="form">
        <p role="status">{exported.value ? say.exported : say.about}</p>
        <div class="buttons">
          <Button
            label={words.menu.export}
            icon="export"
            creates
            look="primary"
            onClick={exportGame}
          />
          <Button label={say.stay} onClick={() => answer(false)} />
          <Button
            label={exported.value ? say.leave : say.abandon}
            look={exported.value ? "plain" : "danger"}
            onClick={() => answer(true)}
          />
        </div>
      </div>
    </Dialog>
  );
}
