import type { AppState } from "../../app/app_state.ts";
import { PythonError } from "../../runtime/python_worker_client.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

export function CrashDialog({ app, error, retry }: { app: AppState; error: Error; retry(): void }) {
  const { failure } = words;
  const session = app.session.value;
  return (
    <Dialog title={failure.title}>
      <div class="form">
        <p role="alert">{session ? failure.playing : failure.loading}</p>
        <div class="buttons">
          <Button label={failure.retry} look="primary" onClick={retry} />
          {(session ? session.backend.value.hasFullGame : app.savedGames.list.value.length > 0) && (
            <Button
              label={failure.export}
              creates
              icon="export"
              onClick={() => app.savedGames.export()}
            />
          )}
        </div>
        <details>
          <summary>{failure.details}</summary>
          <pre>{error instanceof PythonError ? error.traceback : error.message}</pre>
        </details>
      </div>
    </Dialog>
  );
}
