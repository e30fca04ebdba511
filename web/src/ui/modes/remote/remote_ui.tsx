/** The parts of the screen for a game on a server. */

import { ownSeatIn } from "../../../online/server_account.ts";
import type { RemoteBackend } from "../../../session/backends/remote_server_play.ts";
import type { GameSession } from "../../../session/game_session.ts";
import { words } from "../../../words/all_ui_text.ts";
import { closeDialog } from "../../dialog_state.ts";
import { resultForPlayer } from "../../game_over/result_text.ts";
import { mayHaveRematch, RematchButton } from "../../online/Rematch.tsx";
import { Button } from "../../widgets/Button.tsx";
import type { ModeUi } from "../mode_ui_interface.ts";
import { RemoteGameNotices } from "./RemoteGameNotices.tsx";
import { ChangeOrdersButton, RoomStatusButton } from "./RoomStatusButton.tsx";

export const remoteUi = (session: GameSession, { remoteGame }: RemoteBackend): ModeUi => ({
  notices: (app) => <RemoteGameNotices app={app} remoteGame={remoteGame} />,
  statusButton: () => <RoomStatusButton remoteGame={remoteGame} />,
  waitingButtons: () => !session.over.value && <ChangeOrdersButton remoteGame={remoteGame} />,
  turnBarInstead: () => {
    const room = remoteGame.room.value;
    if (!room) return null;
    const away = ownSeatIn(room)?.away && !session.over.value;
    if (room.phase !== "moved" && !away && !room.halted) return null;
    const comeBack = () => remoteGame.account.updateSeat(room, { away: false });
    return (
      <>
        <RoomStatusButton remoteGame={remoteGame} />
        {room.phase === "playing" && !room.halted && (
          <Button label={words.room.comeBack} look="primary" onClick={comeBack} />
        )}
      </>
    );
  },
  // The room's dialog takes the place of the Players dialog.
  playersAction: (app) => () => {
    closeDialog();
    app.account.openRoomId.value = remoteGame.id;
  },
  friendsPlay: "hot_seat",
  leaveLabel: words.room.toTitle,
  saveStatusText: words.room.status,
  resultText: resultForPlayer,
  rematchButton: (app) => {
    const room = remoteGame.room.value;
    return room && mayHaveRematch(room) && <RematchButton app={app} room={room} />;
  },
  playAgainDialog: "host",
});
