import type { AppState } from "../../app/app_state.ts";
import { reloadIntoNewestRelease } from "../../app/update_for_link_game.ts";
import { words } from "../../words/all_ui_text.ts";
import { WarningNotice } from "../notices/WarningNotice.tsx";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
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
      {outdated.value === "page" && <OutdatedPageNotice app={app} />}
      {outdated.value === "server" && <WarningNotice text={say.serverIsOlder} />}
      {waiting.length > 0 && <WarningNotice text={say.waiting(waiting)} />}
      <SaveConflictDialog app={app} />
    </>
  );
}

function OutdatedPageNotice({ app }: { app: AppState }) {
  const reload = async () => {
    if (!(await app.mayClose()) || (await reloadIntoNewestRelease())) return;
    app.notice.value = say.unreachable;
  };
  return (
    <div class="notice sheet warn" role="alert">
      <Icon name="warning" />
      <p>{say.pageIsOlder}</p>
      <Button label={words.notices.applyUpdate} onClick={reload} />
    </div>
  );
}
