import type { AppState } from "../../app/app_state.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";

/** Says that the browser refuses to store the open game, and offers to export it. */
export function SaveFailedNotice({ app }: { app: AppState }) {
  return (
    <div class="notice sheet bad" role="alert">
      <Icon name="warning" />
      <p>{words.saves.failed}</p>
      <Button label={words.saves.export} creates onClick={() => app.savedGames.export()} />
    </div>
  );
}
