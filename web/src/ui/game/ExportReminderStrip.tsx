import type { SaveSummary } from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame } from "./game_context.ts";

/** Offers to export the current game, because the browser has not granted persistent storage. */
export function ExportReminderStrip({ game }: { game: SaveSummary }) {
  const { app } = useGame();
  const say = words.saves.reminder;
  const later = () => app.exportReminder.markHandled(game);
  return (
    <aside class="strip sheet hint" aria-label={say.export} aria-live="polite">
      <p class="zoomed-text">{say.game}</p>
      <Button label={say.export} creates look="quiet" onClick={() => app.savedGames.export()} />
      <Button label={say.later} icon="close" look="bare" onClick={later} />
    </aside>
  );
}
