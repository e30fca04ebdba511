import { useSignal } from "@preact/signals";
import type { AppState } from "../../../app/app_state.ts";
import type { RemoteGame } from "../../../online/remote_game.ts";
import type { Room } from "../../../protocol.ts";
import { words } from "../../../words/all_ui_text.ts";
import { closeDialog } from "../../dialog_state.ts";
import { WarningNotice } from "../../notices/WarningNotice.tsx";
import { Button } from "../../widgets/Button.tsx";
import { Dialog } from "../../widgets/Dialog.tsx";

const { online: say } = words;

/** Notices about the open game on a server: a missed deadline, unsent orders, a halt or a lost seat. */
export function RemoteGameNotices({ app, remoteGame }: { app: AppState; remoteGame: RemoteGame }) {
  const { message, status, sendError, seatLost } = remoteGame;
  const halted = remoteGame.room.value?.halted;
  const explained = seatLost.value || halted || app.account.outdated.value;
  const dismiss = () => {
    message.value = null;
  };
  return (
    <>
      {message.value && <WarningNotice text={message.value} dismiss={dismiss} />}
      {halted && <HaltedNotice reason={halted} />}
      {status.value === "failed" && !explained && (
        <WarningNotice text={say.unsent(sendError.value)} />
      )}
      {seatLost.value && <SeatLostDialog app={app} />}
    </>
  );
}

/**
 * Says that the player has lost their seat. It covers the map, because any further orders would
 * never be played.
 */
function SeatLostDialog({ app }: { app: AppState }) {
  const leave = () => {
    closeDialog();
    app.leave();
  };
  return (
    <Dialog title={words.room.state.gone}>
      <div class="form">
        <p>{say.unseated[app.account.token.value ? "left" : "signedOut"]}</p>
        <Button label={words.room.toTitle} look="primary" onClick={leave} />
      </div>
    </Dialog>
  );
}

/** It can be dismissed, since the End turn bar goes on saying that the game is halted. */
function HaltedNotice({ reason }: { reason: NonNullable<Room["halted"]> }) {
  const [{ why, waits }, hidden] = [words.room.halted, useSignal(false)];
  const dismiss = () => {
    hidden.value = true;
  };
  return hidden.value ? null : <WarningNotice text={`${why[reason]} ${waits}`} dismiss={dismiss} />;
}
