import { useEffect, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { gameIdOfRoom } from "../../online/order_outbox.ts";
import { freeSeatsIn, ownSeatIn, type RoomWithDeadline } from "../../online/server_account.ts";
import type { RoomSeat } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { ShareLinkBox } from "../multiplayer/ShareLinkBox.tsx";
import { handicapsText } from "../victory/GameSettingsSummary.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { NotificationsSetting, PassphraseReminder } from "./AccountDialog.tsx";
import { HaltedGameExport, HaltedGameMessage } from "./HaltedGame.tsx";
import { isRematch, mayHaveRematch, RematchButton } from "./Rematch.tsx";
import {
  ConfirmButton,
  DeadlineClock,
  PaceChoice,
  playerNameAt,
  roomSettingsText,
  roomTurnText,
  ServerCheckbox,
  ServerErrorMessage,
} from "./room_status_and_controls.tsx";
import { SeatList } from "./SeatList.tsx";

const { room: say } = words;
/** With at least this many seconds a turn, players are not expected to keep the page open. */
const SLOW_PACE_SECONDS = 3600;

interface Props {
  app: AppState;
  room: RoomWithDeadline;
}

/** The dialog of one game on the server: first its lobby, then its players, votes and result. */
export function RoomDialog({ app, room }: Props) {
  const { account } = app;
  const [own, live] = [ownSeatIn(room), room.phase === "lobby" || room.phase === "playing"];
  const playing = own && live && !room.scores[room.seat ?? -1]?.out ? own : null;
  const waited = useRef(room.phase === "lobby");
  useEffect(() => {
    if (waited.current && room.phase === "playing" && own) openRoomGame(app, room);
  }, [room.phase]);
  const invitation = live && !room.halted && (
    <div class="form tight">
      <p class="note">{say.inviteAbout[room.phase === "lobby" ? "lobby" : "begun"]}</p>
      <ShareLinkBox fragment={`#join=${room.invitation}`} name={say.invite} />
      {/^(localhost|127\.|\[::1\])/.test(location.hostname) && <p class="note">{say.local}</p>}
    </div>
  );
  const awaitsPlayers = freeSeatsIn(room).length > 0;
  const awaitsRematch = awaitsPlayers && isRematch(account, room);
  const inviting = awaitsPlayers && room.hosting && !awaitsRematch;
  const tracks = room.scores[0]?.tracks.map(({ name }) => capitalised(name)) ?? [];
  const close = () => {
    account.openRoomId.value = null;
  };
  return (
    <Dialog title={room.name} onClose={close}>
      <div class="form online room">
        <ServerErrorMessage account={account} />
        <div>
          <p class="lead buttons spread">
            <span role="status">
              {account.connected.value ? roomTurnText(room) : words.online.reconnecting}
            </span>
            <DeadlineClock room={room} />
          </p>
          <p class="note">
            {roomSettingsText(room)}. {room.spectators > 0 && say.spectators(room.spectators)}{" "}
            {room.phase === "lobby" &&
              `${words.gameSummary.tracks(tracks)} ${handicapsText(room.scores)}`}
          </p>
        </div>
        <HaltedGameMessage room={room} />
        {room.known_map && live && <p class="warn">{say.knownMap}</p>}
        <SeatList account={account} room={room} />
        {!own && room.phase === "playing" && <p>{say.watching}</p>}
        {!own && room.phase === "lobby" && (
          <p class="warn" role="alert">
            {say.seatless}
          </p>
        )}
        {awaitsRematch && <p>{words.rematch.told}</p>}
        {mayHaveRematch(room) && <RematchButton app={app} room={room} />}
        {inviting && invitation}
        {room.halted ? (
          <HaltedGameExport account={account} room={room} />
        ) : (
          <PrimaryAction app={app} room={room} />
        )}
        {!inviting && room.phase === "lobby" && invitation}
        {playing && !room.halted && <PlayerOptions app={app} room={room} own={playing} />}
        {room.phase === "playing" && invitation && (
          <details>
            <summary>{say.inviteWatchers}</summary>
            {invitation}
          </details>
        )}
        <LeaveOptions app={app} room={room} own={room.phase === "playing" ? playing : null} />
      </div>
    </Dialog>
  );
}

function closeRoomDialog({ account }: AppState): void {
  account.openRoomId.value = null;
  closeDialog();
}

function openRoomGame(app: AppState, { id }: RoomWithDeadline): void {
  closeRoomDialog(app);
  if (app.playedRoomId !== id) app.switchTo(gameIdOfRoom(id));
}

/**
 * The room's main button, which depends on its phase: get ready, go to the game, download it or
 * watch the replay.
 */
function PrimaryAction({ app, room }: Props) {
  const { account } = app;
  const own = ownSeatIn(room);
  const fetch = (reviewing: boolean) =>
    account.attempt(async () => {
      const save = await account.call<Blob>("GET", `games/${room.id}/save`);
      closeRoomDialog(app);
      await app.openReplay(save, room.name, reviewing);
    });
  if (room.phase === "moved") {
    return own ? (
      <>
        <Button label={say.fetch} look="primary" onClick={() => fetch(false)} />
        <p class="note">{say.fetchAbout}</p>
      </>
    ) : null;
  }
  if (!own) {
    return room.phase === "over" ? (
      <Button label={say.replay} look="primary" icon="replay" onClick={() => fetch(true)} />
    ) : null;
  }
  if (room.phase === "lobby") {
    return (
      <Button
        label={own.ready ? say.unready : say.ready}
        look={own.ready ? "plain" : "primary"}
        onClick={() => account.updateSeat(room, { ready: !own.ready })}
      />
    );
  }
  const shown = app.playedRoomId === room.id;
  return (
    <Button
      label={shown ? say.back : say.play}
      look={mayHaveRematch(room) ? "plain" : "primary"}
      onClick={() => openRoomGame(app, room)}
    />
  );
}

/**
 * A player's options in a room: vote on the pace, let the computer play for them, and get
 * notifications.
 */
function PlayerOptions({ app, room, own }: Props & { own: RoomSeat }) {
  const { account } = app;
  const vote = (pace: number) =>
    account.updateSeat(room, { pace: pace === room.pace ? null : pace });
  return (
    <section class="form tight" aria-label={say.choices}>
      <PaceChoice value={own.pace ?? room.pace} onChange={vote} note={say.paceRule} />
      {room.berths.map(
        ({ pace }, seat) =>
          pace !== null && (
            <div key={seat} class="buttons spread warn">
              {say.paceVotes(playerNameAt(room, seat), pace)}
              {own.pace !== pace && <Button label={say.agree} onClick={() => vote(pace)} />}
            </div>
          ),
      )}
      {room.phase === "playing" && (
        <>
          <ServerCheckbox
            account={account}
            label={say.away}
            value={own.away}
            onChange={(away) => account.updateSeat(room, { away })}
          />
          <p class="note">{say.awayAbout}</p>
        </>
      )}
      {room.pace >= SLOW_PACE_SECONDS && <NotificationsSetting app={app} />}
      {room.pace >= SLOW_PACE_SECONDS && <PassphraseReminder app={app} />}
    </section>
  );
}

/**
 * The buttons to leave the game or take it off the server. `own` is null unless the player is still
 * in a running game.
 */
function LeaveOptions({ app, room, own }: Props & { own: RoomSeat | null }) {
  const { account } = app;
  const releasing = room.berths.flatMap(({ releases }, seat) =>
    releases ? playerNameAt(room, seat) : [],
  );
  const leave = async () => {
    if (app.playedRoomId === room.id) await app.leave();
    await account.leaveRoom(room);
  };
  const button = (
    <ConfirmButton label={say.leave} confirm={say.confirm} keep={say.stay} onClick={leave} />
  );
  if (!own) return button;
  return (
    <details open={releasing.length > 0 || Boolean(room.halted)}>
      <summary>{say.leaveOptions}</summary>
      <div class="form tight">
        {releasing.length > 0 && <p class="warn">{say.releasing(releasing)}</p>}
        <ServerCheckbox
          account={account}
          label={say.release}
          value={own.releases}
          onChange={(releases) => account.updateSeat(room, { releases })}
        />
        <p class="note">{say.releaseAbout}</p>
        {button}
        <p class="note">{say.leaveAbout}</p>
      </div>
    </details>
  );
}
