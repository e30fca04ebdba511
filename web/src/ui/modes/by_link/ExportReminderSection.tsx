import type { AppState } from "../../../app/app_state.ts";
import { words } from "../../../words/all_ui_text.ts";
import { Button } from "../../widgets/Button.tsx";

/** Offers to export a game by link, if the browser has not granted persistent storage. */
export function ExportReminderSection({ app }: { app: AppState }) {
  const [game, say] = [app.exportReminder.due.value, words.saves.reminder];
  if (!game) return null;
  return (
    <section class="form tight" aria-label={say.title}>
      <h3>{say.title}</h3>
      <p class="note">{say.byLink}</p>
      <div class="buttons">
        <Button label={say.export} creates icon="export" onClick={() => app.savedGames.export()} />
        <Button
          label={say.later}
          look="quiet"
          onClick={() => app.exportReminder.markHandled(game)}
        />
      </div>
    </section>
  );
}
