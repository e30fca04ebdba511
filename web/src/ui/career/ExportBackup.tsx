import type { AppState } from "../../app/app_state.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";

const { career: say, backup } = words;

/** Says where the career is kept, and offers the file that holds it and every saved game. */
export function ExportBackup({ app }: { app: AppState }) {
  const { career, careerSync, account, savedGames, backups } = app;
  if (career.results.value.length + savedGames.list.value.length === 0) return null;
  const isOnAccount = account.token.value !== null;
  const fault = career.unstored.value ? say.kept.unstored : isOnAccount && careerSync.error.value;
  return (
    <div class="export-backup">
      <p class={fault ? "warn" : "note"}>
        {fault || say.kept[isOnAccount ? "account" : "browser"]}
      </p>
      <Button
        label={backup.export}
        about={backup.exportAbout}
        creates
        icon="export"
        onClick={() => backups.export()}
      />
    </div>
  );
}
