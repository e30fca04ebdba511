/** The parts of a room's dialog for a game that the server cannot load or play. */

import type { ServerAccount } from "../../online/server_account.ts";
import type { Room } from "../../protocol.ts";
import { downloadFile } from "../../storage/file_import_export.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";

const { halted: say } = words.room;

/** Says why a game is halted, if it is, and what the player can do. */
export function HaltedGameMessage({ room }: { room: Room }) {
  if (!room.halted) return null;
  const waits = room.phase === "playing" && room.seat !== null;
  return (
    <div class="message-box warn" role="alert">
      <Icon name="warning" />
      <p>
        {say.why[room.halted]} {waits && say.waits} {say.tell}
      </p>
    </div>
  );
}

/** The button that downloads as much of the stored game as the player may see. */
export function HaltedGameExport({ account, room }: { account: ServerAccount; room: Room }) {
  const seated = room.seat !== null;
  const whole = room.phase === "over" || (room.phase === "moved" && seated);
  if (!whole && !(room.phase === "playing" && seated)) return null;
  const fetch = () =>
    account.attempt(async () => {
      const stored = await account.call<Blob>("GET", `games/${room.id}/stored`);
      downloadFile(new File([stored], say.file(room.name), { type: "application/zip" }));
    });
  return (
    <div class="form tight">
      <Button
        label={whole ? say.exportAll : say.exportOwn}
        creates
        look="primary"
        onClick={fetch}
      />
      <p class="note">{whole ? say.exportAllAbout : say.exportOwnAbout}</p>
    </div>
  );
}
