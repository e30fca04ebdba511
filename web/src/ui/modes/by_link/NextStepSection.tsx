import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { reloadIntoNewestRelease } from "../../../runtime/register_service_worker.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";
import { Icon } from "../../widgets/Icon.tsx";
import { type ByLinkProps, Invitation, OwnLink, ownLinkName, PasteLink } from "./link_fields.tsx";
import { nextStepText, readersOf } from "./next_step_text.ts";

const { byLink: say } = words;

/** The links that are due, or were due since the dialog opened. */
export interface FeaturedLinks {
  guests: readonly number[];
  own: boolean;
}

/** Says the one thing to do next, and has the one primary button that does it. */
export function NextStepSection(props: ByLinkProps & { featured: FeaturedLinks }) {
  const { links, status, featured } = props;
  const { session } = useGame();
  const [view, { next }] = [session.view.value, status];
  const [heading, explanation] = nextStepText(view, session.seating.value, status);
  const uninvited = next.do === "invite" ? next.seats : [];
  return (
    <section class="form next-step" data-step={next.do}>
      <div class="form tight">
        <p class="lead" role="status">
          {heading}
        </p>
        <p>{explanation}</p>
      </div>
      {Object.entries(status.outdated).map(([seat, release]) => (
        <p key={seat} class="message-box warn">
          {say.outdated(seatName(view, Number(seat)), release)}
        </p>
      ))}
      {featured.guests.map((guest) => (
        <LinkToSend
          key={guest}
          title={say.invitationFor(seatName(view, guest))}
          isNext={guest === uninvited[0]}
          sentTo={uninvited.includes(guest) ? null : [seatName(view, guest)]}
        >
          <Invitation links={links} status={status} guest={guest} />
        </LinkToSend>
      ))}
      {featured.own && (
        <LinkToSend
          title={ownLinkName(view, status)}
          isNext={next.do === "send"}
          sentTo={status.unsent.length > 0 ? null : readersOf(view)}
        >
          <OwnLink links={links} status={status} />
        </LinkToSend>
      )}
      <StepAction links={links} status={status} />
    </section>
  );
}

function LinkToSend(props: {
  title: string;
  isNext: boolean;
  /** Null until the player has copied or shared the link. */
  sentTo: readonly string[] | null;
  children: ComponentChildren;
}) {
  const { title, isNext, sentTo, children } = props;
  return (
    <div class={`form tight link-to-send${isNext ? "" : " secondary"}`}>
      <p class={sentTo ? "link-title good" : "link-title"}>
        {sentTo && <Icon name="check" />}
        {title}
      </p>
      {sentTo && <p>{say.sendTo(sentTo)}</p>}
      {children}
    </div>
  );
}

function StepAction({ links, status }: ByLinkProps): ComponentChildren {
  const { session } = useGame();
  const [view, { awaited }] = [session.view.value, session.seating.value];
  const agreed = status.dispute?.agreed ?? view.turn;
  const [close, goBack] = [() => links.hide(), () => links.goBack()];
  switch (status.next.do) {
    case "update":
    case "match_builds":
      return <UpdateButton links={links} />;
    case "retry":
      return <Button label={say.retry} look="primary" onClick={() => links.retry()} />;
    case "follow_back":
      return <Button label={say.followBack} look="primary" onClick={goBack} />;
    case "go_back":
      return <Button label={say.goBack(agreed)} look="primary" onClick={goBack} />;
    case "restore":
      return (
        <>
          <PasteLink links={links} />
          <div class="form tight">
            <p class="note">{say.cannotRestore}</p>
            <Button label={say.startAgain(agreed)} onClick={goBack} />
          </div>
        </>
      );
    case "invite":
    case "send":
      return awaited.includes(view.seat) && <Button label={say.play} onClick={close} />;
    case "give_orders":
      return <Button label={say.play} look="primary" onClick={close} />;
    case "wait":
      return <PasteLink links={links} />;
    case "done":
      return (
        <Button label={session.over.value ? say.result : say.play} look="primary" onClick={close} />
      );
  }
}

function UpdateButton({ links }: Pick<ByLinkProps, "links">) {
  const { app } = useGame();
  const busy = useSignal(false);
  const update = async () => {
    busy.value = true;
    const mayClose = await app.mayClose();
    if (mayClose && (await reloadIntoNewestRelease())) return;
    if (mayClose) links.showMessage(say.updateFailed);
    busy.value = false;
  };
  return (
    <div class="form tight">
      <Button
        label={busy.value ? say.updating : say.update}
        look="primary"
        disabled={busy.value}
        onClick={update}
      />
      <p class="note">{say.updateElsewhere}</p>
    </div>
  );
}
