import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { RemoteGame } from "../../../online/remote_game.ts";
import { awaitedSeatsIn, ownSeatIn } from "../../../online/server_account.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { DeadlineClock, roomStateText, setterOf } from "../../online/room_status_and_controls.tsx";
import { Button } from "../../widgets/Button.tsx";
import { Icon } from "../../widgets/Icon.tsx";

const { room: say } = words;
const DOUBLE_CLICK_MS = 700;

/** Shows who has yet to move and the time left, in the End turn bar. It opens the room dialog. */
export function RoomStatusButton({ remoteGame }: { remoteGame: RemoteGame }) {
  const { staged } = useGame().session.view.value;
  const { account } = remoteGame;
  const room = remoteGame.room.value;
  const disconnected =
    !remoteGame.seatLost.value &&
    (!account.connected.value || (remoteGame.status.value === "failed" && !room?.halted));
  const state = disconnected
    ? words.online.reconnecting
    : room
      ? roomStateText(room)
      : say.state.gone;
  const conceding = !disconnected && staged.some(({ kind }) => kind === "concede");
  const voting = room?.berths.some(
    (berth) => berth !== ownSeatIn(room) && (berth.pace !== null || berth.releases),
  );
  const urgent = room?.phase === "moved" || room?.halted;
  return (
    <button
      type="button"
      class={urgent ? "button status-button primary" : "button status-button"}
      onClick={() => setterOf(account.openRoomId)(remoteGame.id)}
    >
      <Icon name={disconnected || room?.halted ? "warning" : "online"} />
      <span class="sr-only">{say.title + words.comma}</span>
      <span class="state">{conceding ? say.state.conceding : state}</span>
      {voting && room?.phase === "playing" && <span class="count">{say.vote}</span>}
      {room && <DeadlineClock room={room} />}
    </button>
  );
}

/**
 * Takes back End turn. It appears where End turn was, so it starts disabled to ignore the second
 * half of a double click.
 */
export function ChangeOrdersButton({ remoteGame }: { remoteGame: RemoteGame }) {
  const [room, armed] = [remoteGame.room.value, useSignal(false)];
  useEffect(() => {
    const timer = setTimeout(setterOf(armed), DOUBLE_CLICK_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Button
      label={say.changeOrders}
      disabled={!armed.value || (room && awaitedSeatsIn(room).length === 0)}
      onClick={() => remoteGame.undoEndTurn()}
    />
  );
}
