import { useSignal } from "@preact/signals";
import { otherPeopleIn } from "../../../session/backends/link_exchange.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { GameLinkBox } from "../../multiplayer/ShareLinkBox.tsx";
import { Button } from "../../widgets/Button.tsx";
import { CollapsedSection } from "./CollapsedSection.tsx";
import type { ByLinkProps } from "./link_fields.tsx";

const { byLink: say } = words;

/**
 * The rarely used options of a game by link: handing a seat to the computer, lifting the fog, and
 * moving to another device.
 */
export function HandoverFogAndDeviceActions({ links, status }: ByLinkProps) {
  const { session } = useGame();
  const playing = !session.over.value;
  return (
    <div>
      {playing && !status.dispute && <HandoverVote links={links} status={status} />}
      {session.seating.value.fog && <LiftFog links={links} status={status} />}
      {playing && <MoveToOtherDevice />}
    </div>
  );
}

function HandoverVote({ links, status }: ByLinkProps) {
  const { session } = useGame();
  const view = session.view.value;
  const votable = otherPeopleIn(view).filter((seat) => !status.motions[view.seat]?.includes(seat));
  if (votable.length === 0) return null;
  return (
    <details open={Object.keys(status.motions).length > 0}>
      <summary>{say.absent}</summary>
      <div class="form tight">
        <p class="note">{say.absentAbout}</p>
        {votable.map((seat) => {
          const realm = seatName(view, seat);
          return (
            <ConfirmWithQuestion
              key={seat}
              label={say.handOver(realm)}
              question={votable.length === 1 ? say.handOverAlone(realm) : say.handOverVote(realm)}
              yes={say.handOverConfirm}
              onYes={() => links.voteToReplace(seat)}
            />
          );
        })}
      </div>
    </details>
  );
}

function LiftFog({ links, status }: ByLinkProps) {
  const { session } = useGame();
  const view = session.view.value;
  const agreed = status.waived_fog.map((seat) => seatName(view, seat));
  const own = status.waived_fog.includes(view.seat);
  return (
    <details open={agreed.length > 0 && !own}>
      <summary>{say.lift}</summary>
      <div class="form tight">
        <p class="note">{say.liftAbout}</p>
        {agreed.length > 0 && <p>{say.agreed(agreed)}</p>}
        {!own && (
          <ConfirmWithQuestion
            label={say.agree}
            question={say.agreeQuestion}
            yes={say.agreeSure}
            onYes={() => links.waiveFog()}
          />
        )}
      </div>
    </details>
  );
}

function MoveToOtherDevice() {
  const { session } = useGame();
  return (
    <CollapsedSection title={say.device}>
      <p class="warn">{say.deviceAbout}</p>
      <GameLinkBox
        session={session}
        request={{ kind: "seat", played: null, guest: null }}
        name={say.device}
      />
    </CollapsedSection>
  );
}

/**
 * Showing the question moves the buttons, so the second half of a double click could land on the
 * confirm button.
 */
const ignoreSecondClick = (event: MouseEvent) => event.detail > 1 && event.stopPropagation();

/** A button for an action that cannot be undone. It shows a question and asks for confirmation. */
function ConfirmWithQuestion(props: {
  label: string;
  question: string;
  yes: string;
  onYes(): void;
}) {
  const asking = useSignal(false);
  // The same button asks and cancels, so that it keeps the focus.
  const toggle = () => {
    asking.value = !asking.value;
  };
  const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });
  return (
    <div class="form tight" onClickCapture={ignoreSecondClick}>
      <Button label={asking.value ? say.cancel : props.label} onClick={toggle} />
      {asking.value && (
        <div ref={reveal} class="form tight">
          <p class="warn" role="alert">
            {props.question}
          </p>
          <Button label={props.yes} look="danger" onClick={props.onYes} />
        </div>
      )}
    </div>
  );
}
