import { useEffect, useRef } from "preact/hooks";
import type { ByLinkStatus, NextStep } from "../../../protocol.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Dialog } from "../../widgets/Dialog.tsx";
import { CollapsedSection } from "./CollapsedSection.tsx";
import { ExportReminderSection } from "./ExportReminderSection.tsx";
import { HandoverFogAndDeviceActions } from "./HandoverFogAndDeviceActions.tsx";
import { type ByLinkProps, Invitation, linkVersion, OwnLink, PasteLink } from "./link_fields.tsx";
import { type FeaturedLinks, NextStepSection } from "./NextStepSection.tsx";
import { readersOf } from "./next_step_text.ts";
import { ReceivedLinkResults } from "./ReceivedLinkResults.tsx";
import { SeatStatusList } from "./SeatStatusList.tsx";

const { byLink: say } = words;

/** In these steps, a link that was sent before would only distract. */
const INTERRUPTIONS: readonly NextStep["do"][] = [
  "update",
  "retry",
  "follow_back",
  "restore",
  "go_back",
];

/** The dialog that players know as "Post": the one thing to do next, and below it all the rest. */
export function PlayByLinkDialog({ links, status }: ByLinkProps) {
  const { session, app } = useGame();
  const [view, step] = [session.view.value, status.next.do];
  const featured = useFeaturedLinks(status);
  const element = useRef<HTMLDivElement>(null);
  // A vote or an agreement is given at the foot of the dialog, and its link appears at the top.
  useEffect(() => {
    if (step === "send") element.current?.parentElement?.scrollTo({ top: 0 });
  }, [step]);
  return (
    <Dialog title={say.title} onClose={() => links.hide()}>
      <div ref={element} class="form post">
        <ReceivedLinkResults links={links} status={status} />
        <NextStepSection links={links} status={status} featured={featured} />
        <SeatStatusList status={status} />
        <ExportReminderSection app={app} />
        <div class="other-actions">
          {status.link.length > 0 && !featured.own && step !== "restore" && (
            <OptionalLink links={links} status={status} />
          )}
          {status.unjoined
            .filter((guest) => !featured.guests.includes(guest))
            .map((guest) => (
              <CollapsedSection key={guest} title={say.inviteAgain(seatName(view, guest))}>
                <Invitation links={links} status={status} guest={guest} />
              </CollapsedSection>
            ))}
          {step !== "wait" && step !== "restore" && (
            <CollapsedSection title={say.receive}>
              <PasteLink links={links} />
            </CollapsedSection>
          )}
          <HandoverFogAndDeviceActions links={links} status={status} />
        </div>
        <p class="note">{words.players.trust}</p>
      </div>
    </Dialog>
  );
}

/**
 * Returns the links to show with the next step. One that has just been shared stays in its place
 * until the dialog closes, since its QR code may be on the screen, or the copy may have gone wrong.
 */
function useFeaturedLinks(status: ByLinkStatus): FeaturedLinks {
  const due = useRef({ guests: new Set<number>(), link: "" }).current;
  if (INTERRUPTIONS.includes(status.next.do)) return { guests: [], own: false };
  if (status.next.do === "invite") for (const guest of status.next.seats) due.guests.add(guest);
  if (status.next.do === "send") due.link = linkVersion(status);
  return {
    guests: status.unjoined.filter((guest) => due.guests.has(guest)),
    own: due.link === linkVersion(status),
  };
}

/** The device's link, when sending it is not the next step. */
function OptionalLink({ links, status }: ByLinkProps) {
  const view = useGame().session.view.value;
  const isNew = status.unsent.length > 0;
  const isEarly = isNew && status.next.do === "give_orders";
  const usual = isNew ? say.showLink : say.sendAgain;
  return (
    <CollapsedSection title={isEarly ? say.sendEarly(readersOf(view), view.turn - 1) : usual}>
      {isEarly && <p class="note">{say.sendEarlyAbout}</p>}
      <OwnLink links={links} status={status} />
    </CollapsedSection>
  );
}
