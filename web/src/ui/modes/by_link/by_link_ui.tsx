/** The parts of the screen for a game by link. */

import { Fragment } from "preact";
import { startRematchByLink } from "../../../app/start_rematch.ts";
import type { View } from "../../../protocol.ts";
import type { ByLinkBackend } from "../../../session/backends/by_link.ts";
import type { LinkExchange } from "../../../session/backends/link_exchange.ts";
import type { GameSession } from "../../../session/game_session.ts";
import { words } from "../../../words/all_ui_text.ts";
import { Button } from "../../widgets/Button.tsx";
import { localUi } from "../local/local_ui.tsx";
import type { ModeUi } from "../mode_ui_interface.ts";
import { ByLinkStatusButton } from "./ByLinkStatusButton.tsx";
import { PlayByLinkDialog } from "./PlayByLinkDialog.tsx";

const owesLastLink = (session: GameSession, links: LinkExchange) =>
  session.over.value && links.status.value?.next.do === "send";

function isOverForAllPeople({ seats, outcome }: View): boolean {
  const people = seats.filter(({ player }) => player === "human");
  return people.length > 1 && (outcome !== null || people.every(({ out }) => out));
}

export const byLinkUi = (session: GameSession, { links }: ByLinkBackend): ModeUi => ({
  ...localUi(session),
  dialog: () => {
    const status = !session.playback.value && links.status.value;
    if (!status) return null;
    if (links.shown.value) return <PlayByLinkDialog links={links} status={status} />;
    // An empty dialog holds back the end screen, which would cover the button for the last link.
    return owesLastLink(session, links) && <Fragment />;
  },
  turnBarInstead: () => owesLastLink(session, links) && <ByLinkStatusButton links={links} />,
  // The reminder to export is a section of the dialog, and not a notice.
  remindsToExport: false,
  statusButton: () => <ByLinkStatusButton links={links} />,
  liftFogButton: (onLeave) => {
    const open = () => {
      onLeave?.();
      links.show();
    };
    return <Button label={words.fog.openByLink} icon="dispatch" onClick={open} />;
  },
  rematchButton: (app) =>
    isOverForAllPeople(session.view.value) && (
      <Button
        label={words.rematch.ask}
        about={words.rematch.about}
        creates
        icon="repeat"
        look="primary"
        onClick={() => startRematchByLink(app, session).catch(session.fail)}
      />
    ),
  friendsPlay: "by_link",
});
