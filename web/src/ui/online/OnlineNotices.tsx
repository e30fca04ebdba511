import type { AppState } from "../../app/app_state.ts";
import { words } from "../../words/all_ui_text.ts";
import { currentDialog } from "../dialog_state.ts";
import { WarningNotice } from "../notices/WarningNotice.tsx";
import { ReleaseMismatch } from "./ReleaseMismatch.tsx";
import { RematchNotices } from "./Rematch.tsx";
import { SaveConflictDialog } from "./SaveConflictDialog.tsx";

const { online: say } = words;

/**
 * Notices about the player's orders, seats and synced saves on a server. They are shown on every
 * screen.
 */
export function OnlineNotices({ app }: { app: AppState }) {
  const { alerts, outbox, outdated } = app.account;
  const waiting = outbox.waiting.value;
  return (
    <>
      {alerts.texts.value.map((text) => (
        <WarningNotice key={text} text={text} dismiss={() => alerts.dismiss(text)} />
      ))}
      {outdated.value && <ReleaseMismatch key={outdated.value} app={app} as="notice" />}
      {waiting.length > 0 && <WarningNotice text={say.waiting(waiting)} />}
      {!currentDialog.value && !app.account.openRoomId.value && <RematchNotices app={app} />}
      <SaveConflictDialog app={app} />
    </>
  );
}
