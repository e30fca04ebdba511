import type { AppState } from "../../app/app_state.ts";
import { gameIdOfRoom } from "../../online/order_outbox.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { currentDialog, showDialog } from "../dialog_state.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { OnlineNotices } from "../online/OnlineNotices.tsx";
import { AboveDialogs } from "../widgets/AboveDialogs.tsx";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { UpgradeNotices } from "./UpgradeNotices.tsx";

/** The notices that are shown on every screen. */
export function GlobalNotices({ app }: { app: AppState }) {
  const { notices } = words;
  const [notice, update] = [app.notice.value, app.update.value];
  const session = app.session.value;
  const problem = session?.ai.botProblem.value;
  const news =
    currentDialog.value || app.account.openRoomId.value
      ? null
      : app.notifications.newTurnRoom.value;
  const dismiss = (shown: { value: unknown }) => (
    <Button
      label={notices.dismiss}
      icon="close"
      look="bare"
      onClick={() => {
        shown.value = null;
      }}
    />
  );
  const reload = async () => {
    if (await app.mayClose()) update?.();
  };
  return (
    <div class="notices">
      {notice && (
        <AboveDialogs>
          <div class="notice sheet bad" role="alert">
            <Icon name="warning" />
            <p>{notice}</p>
            {dismiss(app.notice)}
          </div>
        </AboveDialogs>
      )}
      {news && !app.opening.value && (
        <div class="notice sheet" role="status">
          <Icon name="online" />
          <p>{words.online.yourMove(news)}</p>
          <Button label={words.online.play} onClick={() => app.switchTo(gameIdOfRoom(news.id))} />
          {dismiss(app.notifications.newTurnRoom)}
        </div>
      )}
      <UpgradeNotices app={app} />
      <OnlineNotices app={app} />
      {session && modeUi(session).notices(app)}
      {session && problem && (
        <div class="notice sheet warn" role="alert">
          <Icon name="warning" />
          <p>{words.programs.problem(problem, seatName(session.view.value, problem.seat))}</p>
          {problem.forfeit && !session.over.value && (
            <Button label={words.players.title} onClick={() => showDialog("players")} />
          )}
          {dismiss(session.ai.botProblem)}
        </div>
      )}
      {update && (
        <div class="notice sheet" role="status">
          <p>{notices.update}</p>
          <Button label={notices.applyUpdate} onClick={reload} />
          {dismiss(app.update)}
        </div>
      )}
    </div>
  );
}
