/** Asking for the rematch of a game on a server, and being offered one. */

import { useSignal } from "@preact/signals";
import type { AppState } from "../../app/app_state.ts";
import { joinRematchOnServer } from "../../app/start_rematch.ts";
import type { ServerAccount } from "../../online/server_account.ts";
import type { Room } from "../../protocol.ts";
import { hasSeenNotice, markNoticeSeen } from "../../storage/seen_notices.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { playerNameAt } from "./room_status_and_controls.tsx";

const { rematch: say } = words;

interface Props {
  app: AppState;
  room: Room;
}

export const mayHaveRematch = ({ phase, seat, halted, berths }: Room) =>
  phase === "over" &&
  seat !== null &&
  !halted &&
  berths.filter(({ player }) => player === "human").length > 1;

/** Returns who has asked for a room's rematch, if the player has not joined it. */
export function rematchOfferedBy(account: ServerAccount, room: Room): string | null {
  const { rematch, seat } = room;
  if (!rematch || seat === null || seat === rematch.seat) return null;
  return account.rooms.value.has(rematch.game) ? null : playerNameAt(room, rematch.seat);
}

/** Returns whether a room is the rematch of another of the player's. */
export const isRematch = (account: ServerAccount, { id }: Room) =>
  [...account.rooms.value.values()].some(({ rematch }) => rematch?.game === id);

/** Asks for the rematch, accepts it or goes to it. `brief` leaves out who offers it. */
export function RematchButton({ app, room, brief }: Props & { brief?: boolean }) {
  const offeredBy = rematchOfferedBy(app.account, room);
  const isJoined = app.account.rooms.value.has(room.rematch?.game ?? "");
  const join = async () => {
    await joinRematchOnServer(app, room.id);
    if (app.playedRoomId && app.playedRoomId !== room.id) closeDialog();
  };
  return (
    <>
      {offeredBy && !brief && (
        <p class="rematch-offer good" role="status">
          {say.offered(offeredBy)}
        </p>
      )}
      <Button
        label={isJoined ? say.open : offeredBy ? say.accept : say.ask}
        about={say.about}
        creates
        icon="repeat"
        look="primary"
        onClick={join}
      />
    </>
  );
}

/** A notice for each offer that the player has not answered, except in the game that is open. */
export function RematchNotices({ app }: { app: AppState }) {
  const dismissals = useSignal(0);
  const { account } = app;
  const offers = [...account.rooms.value.values()].flatMap((room) => {
    const [who, notice] = [rematchOfferedBy(account, room), `rematch ${room.rematch?.game}`];
    const isNews = room.id !== app.playedRoomId && !hasSeenNotice(room.id, notice);
    return who && isNews ? { room, who, notice } : [];
  });
  return offers.map(({ room, who, notice }) => (
    <div key={room.id} class="notice sheet" role="status" data-dismissals={dismissals.value}>
      <Icon name="online" />
      <p>{say.offeredOf(who, room.name)}</p>
      <RematchButton app={app} room={room} brief />
      <Button
        label={words.notices.dismiss}
        icon="close"
        look="bare"
        onClick={() => {
          markNoticeSeen(room.id, notice);
          dismissals.value++;
        }}
      />
    </div>
  ));
}
