import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { ServerError } from "../../online/http_client.ts";
import { gameIdOfRoom } from "../../online/order_outbox.ts";
import { isOwnMove, type ServerAccount } from "../../online/server_account.ts";
import type { Room, RoomList, ServerHealth } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { PassphraseReminder } from "./AccountDialog.tsx";
import { GuestSignUp } from "./GuestSignUp.tsx";
import { ReleaseMismatch } from "./ReleaseMismatch.tsx";
import { RematchButton, rematchOfferedBy } from "./Rematch.tsx";
import {
  DeadlineClock,
  roomSettingsText,
  roomTurnText,
  ServerErrorMessage,
  setterOf,
} from "./room_status_and_controls.tsx";
import { SavesFromOtherDevices } from "./SavesFromOtherDevices.tsx";
import { UploadSavedGame } from "./UploadSavedGame.tsx";

const { online: say } = words;
const OPEN_GAMES_POLL_MS = 5000;
const PHASES: readonly Room["phase"][] = ["playing", "lobby", "moved", "over"];

/** The Play online dialog: signing in to the server, and then its lists of games. */
export function OnlineGamesDialog({ app }: { app: AppState }) {
  const { account } = app;
  const close = () => {
    account.invitation.value = null;
    closeDialog();
  };
  return (
    <Dialog title={say.title} onClose={close}>
      <div class="form online">
        <ServerErrorMessage account={account} />
        {account.token.value ? <GameList app={app} /> : <ServerCheck account={account} />}
      </div>
    </Dialog>
  );
}

/**
 * Checks whether the site has a game server. It runs only when the player opens the dialog, so a
 * static host gets no API request before that.
 */
function ServerCheck({ account }: { account: ServerAccount }) {
  const found = useSignal<"calling" | "server" | "absent" | "unreachable">("calling");
  const checkServer = async () => {
    try {
      const isServer = (await account.call<ServerHealth>("GET", "health")).name === "everylastcity";
      if (isServer) await account.restore();
      found.value = isServer ? "server" : "absent";
    } catch (error) {
      const { temporary, kind } = error as ServerError;
      found.value = temporary && kind !== "intercepted" ? "unreachable" : "absent";
    }
  };
  useEffect(() => void checkServer(), []);
  if (found.value === "server") return <GuestSignUp account={account} />;
  return (
    <>
      <p class="lead" role="status">
        {say[found.value]}
      </p>
      {found.value === "unreachable" && <Button label={say.retry} onClick={checkServer} />}
      {found.value === "absent" && (
        <>
          <p>{say.hosting}</p>
          <code>{say.command}</code>
          <p class="note">{say.serverless}</p>
        </>
      )}
    </>
  );
}

function GameList({ app }: { app: AppState }) {
  const { account } = app;
  useEffect(() => void (account.connected.peek() || account.checkRelease()), []);
  const rank = (room: Room) => (isOwnMove(room) ? -1 : PHASES.indexOf(room.phase));
  const own = [...account.rooms.value.values()].sort((a, b) => rank(a) - rank(b));
  const play = (room: Room) => {
    closeDialog();
    app.resume(gameIdOfRoom(room.id));
  };
  return (
    <>
      <ReleaseMismatch app={app} as="box" />
      <div class="buttons spread">
        <Button label={say.host} look="primary" onClick={() => showDialog("host")} />
        <Button label={words.account.title} icon="manpower" onClick={() => showDialog("account")}>
          <bdi class="note">{account.profile.value?.name}</bdi>
        </Button>
      </div>
      {!account.connected.value && !account.outdated.value && (
        <p class="warn" role="status">
          {say.calling}
        </p>
      )}
      <section aria-label={say.own}>
        <h3>{say.own}</h3>
        {own.length === 0 && account.connected.value && <p class="note">{say.noGames}</p>}
        <ul class="saves">
          {own.map((room) => (
            <li key={room.id}>
              <div>
                <bdi class="lead">{room.name}</bdi>
                <p class={room.halted ? "warn" : isOwnMove(room) ? "good" : "note"}>
                  {roomTurnText(room)} <DeadlineClock room={room} />
                </p>
              </div>
              {room.seat !== null && room.phase === "playing" && !room.halted && (
                <Button
                  label={say.play}
                  look={isOwnMove(room) ? "primary" : "plain"}
                  onClick={() => play(room)}
                />
              )}
              {rematchOfferedBy(account, room) && <RematchButton app={app} room={room} brief />}
              <Button
                label={room.phase === "lobby" ? say.lobby : say.room}
                onClick={() => setterOf(account.openRoomId)(room.id)}
              />
            </li>
          ))}
        </ul>
        {own.some(({ seat, phase }) => seat !== null && phase === "playing") && (
          <PassphraseReminder app={app} />
        )}
      </section>
      <OpenGames account={account} />
      <SavesFromOtherDevices app={app} />
      <UploadSavedGame app={app} />
    </>
  );
}

function OpenGames({ account }: { account: ServerAccount }) {
  const rooms = useSignal<readonly Room[] | null>(null);
  useEffect(() => {
    const list = () =>
      account.call<RoomList>("GET", "open-games").then(
        (found) => setterOf(rooms)(found.rooms),
        () => {},
      );
    const timer = setInterval(() => account.connected.peek() && list(), OPEN_GAMES_POLL_MS);
    list();
    return () => clearInterval(timer);
  }, []);
  return (
    <section aria-label={say.open}>
      <h3>{say.open}</h3>
      {rooms.value?.length === 0 && <p class="note">{say.noneOpen}</p>}
      <ul class="saves">
        {rooms.value?.map((room) => (
          <li key={room.id}>
            <div>
              <bdi class="lead">{room.name}</bdi>
              <p class="note">{roomSettingsText(room)}</p>
              <p class="note">{roomTurnText(room)}</p>
            </div>
            <Button
              label={room.phase === "lobby" ? say.join : say.watch}
              disabled={account.busy.value}
              onClick={() => account.joinRoom(room.invitation)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
