/** The fields in which a player is given a link to send, and pastes one that was received. */

import type { ByLinkStatus, View } from "../../../protocol.ts";
import type { LinkExchange } from "../../../session/backends/link_exchange.ts";
import { blobOf, download, linkIn } from "../../../storage/file_import_export.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { LinkOrFileInput } from "../../multiplayer/LinkOrFileInput.tsx";
import { ShareLinkBox } from "../../multiplayer/ShareLinkBox.tsx";
import { useWorkerQuery } from "../../use_worker_query.ts";
import { Button } from "../../widgets/Button.tsx";

const { byLink: say, share } = words;

export interface ByLinkProps {
  links: LinkExchange;
  status: ByLinkStatus;
}

/** Returns a text that changes whenever the device's link does. */
export const linkVersion = ({ link, attempt }: ByLinkStatus) => JSON.stringify([attempt, link]);

export const ownLinkName = (view: View, { link }: ByLinkStatus) =>
  say.ownLink(Math.max(0, ...link.map(({ turn }) => turn)) || view.turn);

/** The one link that this device has to send. */
export function OwnLink({ links, status }: ByLinkProps) {
  const { session } = useGame();
  const version = linkVersion(status);
  const made = useWorkerQuery(
    async () => ({ version, ...(await session.workers.game("turn_link", {})) }),
    [version],
    session.fail,
  );
  if (made?.version !== version) return <p class="note">{share.making}</p>;
  if (made.text === null) return <p class="bad">{say.unsigned}</p>;
  return (
    <ShareLinkBox
      fragment={made.text}
      name={ownLinkName(session.view.value, status)}
      onShared={() => links.markSent(status.link)}
    />
  );
}

/** The invitation for one seat. It is a file if the game is too long for a link. */
export function Invitation({ links, status, guest }: ByLinkProps & { guest: number }) {
  const { session } = useGame();
  const [view, { game }] = [session.view.value, session.workers];
  const request = { kind: "invitation", played: null, guest } as const;
  const made = useWorkerQuery(
    () => game("share_link", request),
    [view.turn, status.attempt, status.unjoined.length],
    session.fail,
  );
  const name = say.invitation(seatName(view, guest));
  const markSent = () => links.markSent([{ what: "invitation", turn: 0, seat: guest }]);
  if (!made) return <p class="note">{share.making}</p>;
  if (made.text) return <ShareLinkBox fragment={made.text} name={name} onShared={markSent} />;
  const save = async () => {
    download(blobOf((await game("share_file", request)).base64), name, "save");
    markSent();
  };
  return (
    <div class="form tight">
      <p class="note">{share.asFile}</p>
      <Button
        label={share.file}
        creates
        icon="export"
        look="primary"
        onClick={() => save().catch(session.fail)}
      />
    </div>
  );
}

export function PasteLink({ links }: { links: LinkExchange }) {
  return (
    <LinkOrFileInput
      action={say.take}
      onText={(text) => links.receive(text)}
      onFile={async (file) => links.receive((await linkIn(file)) ?? "")}
    />
  );
}
