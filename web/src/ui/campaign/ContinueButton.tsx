import type { AppState } from "../../app/app_state.ts";
import type { SaveSummary } from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";

export function ContinueButton({ app, saved }: { app: AppState; saved: SaveSummary }) {
  const resume = () => {
    closeDialog();
    return app.resume(saved.id);
  };
  return (
    <Button label={words.campaign.resume(saved.turn)} look="primary" creates onClick={resume} />
  );
}
