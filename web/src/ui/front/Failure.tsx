import type { Shell } from "../../game/shell.ts";
import { PythonError } from "../../runtime/python.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";

export function Failure({ shell, error, retry }: { shell: Shell; error: Error; retry(): void }) {
  const { failure } = words;
  const campaign = shell.campaign.value;
  return (
    <Dialog title={failure.title}>
      <div class="form">
        <p role="alert">{campaign ? failure.playing : failure.loading}</p>
        <div class="buttons">
          <Button label={failure.retry} look="primary" onClick={retry} />
          {(campaign ? !campaign.withheld.value : shell.games.value.length > 0) && (
            <Button label={failure.export} icon="export" onClick={() => shell.exportGame()} />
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
