/** The nations in a server's room. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ServerAccount } from "../../online/server_account.ts";
import type { Room, RoomNations } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { ChooseNationDialog } from "./ChooseNationDialog.tsx";
import { NationCardsDialog } from "./NationCardsDialog.tsx";
import { NationEmblem } from "./NationEmblem.tsx";

const { nations: say } = words;

/** Fetches the nations of a room's packs, if it is a lobby or any of its seats has a nation. */
export function useRoomNations(account: ServerAccount, room: Room): RoomNations | null {
  const found = useSignal<RoomNations | null>(null);
  const isWanted =
    !room.halted && (room.phase === "lobby" || room.scores.some(({ nation }) => nation));
  const connected = account.connected.value;
  useEffect(() => {
    if (!isWanted || found.value) return;
    account.call<RoomNations>("GET", `games/${room.id}/nations`).then(
      (answer) => {
        found.value = answer;
      },
      // The room works without them, and they are asked for again when the socket reconnects.
      () => {},
    );
  }, [room.id, isWanted, connected]);
  return isWanted ? found.value : null;
}

interface Props {
  account: ServerAccount;
  room: Room;
  nations: RoomNations;
  seat: number;
}

/** A seat's nation, as a button. It opens the choice for whoever may make it, and else the card. */
export function RoomNationButton({ account, room, nations: { choices, at_start }, seat }: Props) {
  const open = useSignal(false);
  const { name = "", nation: key = null } = room.scores[seat] ?? {};
  const isOwn = seat === room.seat || (room.hosting && room.berths[seat]?.holder === null);
  const mayChoose =
    room.phase === "lobby" && at_start && isOwn && Object.keys(choices.nations).length > 0;
  if (!mayChoose && key === null) return null;
  const nation = key === null ? undefined : choices.nations[key];
  const show = (value: boolean) => () => {
    open.value = value;
  };
  const choose = async (chosen: string | null) => {
    const path = `games/${room.id}/seats/${seat}/nation`;
    const changed = await account.roomRequest("PUT", path, { nation: chosen });
    return changed ? null : account.error.value;
  };
  return (
    <>
      <button
        type="button"
        class={`button nation-button${mayChoose ? "" : " quiet"}`}
        aria-description={say.of(name)}
        onClick={show(true)}
      >
        <NationEmblem nation={nation} />
        {nation?.name ?? say.choose}
      </button>
      {open.value &&
        (mayChoose ? (
          <ChooseNationDialog
            title={seat === room.seat ? say.yours : say.of(name)}
            choices={choices}
            seat={seat}
            nation={key}
            note={room.berths.some(({ ready }) => ready) ? say.clearsReady : null}
            choose={choose}
            onClose={show(false)}
          />
        ) : (
          <NationCardsDialog
            choices={choices}
            seats={room.scores}
            own={room.seat}
            first={seat}
            onClose={show(false)}
          />
        ))}
    </>
  );
}
