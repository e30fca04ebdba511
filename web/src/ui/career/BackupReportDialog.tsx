import type { Backups } from "../../app/backups.ts";
import { words } from "../../words/all_ui_text.ts";
import { Dialog } from "../widgets/Dialog.tsx";

const { backup: say } = words;

/** Shows how far a backup has been added, and then what it added. It stays open until then. */
export function BackupReportDialog({ backups }: { backups: Backups }) {
  const report = backups.report.value;
  if (!report) return null;
  const { results, saves, added, held, faults, done } = report;
  const read = added + held + faults.length;
  const isNothingNew = results + added + faults.length === 0;
  const close = () => {
    backups.report.value = null;
  };
  return (
    <Dialog title={say.title} onClose={done ? close : undefined}>
      <div class="form">
        <p class="lead" role="status">
          {!done && say.working(read, saves)}
          {done && (isNothingNew ? say.nothingNew : say.added(results, added))}
        </p>
        {!done && <progress value={read} max={saves} aria-label={say.title} />}
        {done && !isNothingNew && held > 0 && <p>{say.held(held)}</p>}
        {faults.map((fault, n) => (
          <p key={n} class="bad">
            {fault}
          </p>
        ))}
      </div>
    </Dialog>
  );
}
