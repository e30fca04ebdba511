import { useEffect, useRef } from "preact/hooks";
import type { NextStep, OpenedLinkResult } from "../../../protocol.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Icon } from "../../widgets/Icon.tsx";
import type { ByLinkProps } from "./link_fields.tsx";

const { byLink: say } = words;

type Verdict = OpenedLinkResult["verdict"];

const ACCEPTED: readonly Verdict[] = ["taken", "motion", "early", "fog_waived", "restored"];

/** The verdict that each step already explains. */
const EXPLAINED: Partial<Record<NextStep["do"], Verdict>> = {
  update: "needs_update",
  match_builds: "other_build",
  follow_back: "gone_back",
  restore: "disputed",
  go_back: "disputed",
};

/** Says what happened to the links that were last opened, and to those that are being kept. */
export function ReceivedLinkResults({ links, status }: ByLinkProps) {
  const { session } = useGame();
  const [receipts, message] = [links.receipts.value, links.message.value];
  const step = status.next.do;
  const textOf = (receipt: OpenedLinkResult) => {
    if (step === "restore" && receipt.verdict === "own") return say.wrongOwnLink;
    const { seat } = receipt;
    return say.receipt(receipt, seat === null ? "" : seatName(session.view.value, seat));
  };
  // A link that was partly used and partly kept is reported once, as kept.
  const isAlsoKept = ({ verdict, seat }: OpenedLinkResult) =>
    verdict === "taken" && status.kept.some((kept) => kept.seat === seat);
  const verdicts = new Map(
    [...receipts, ...status.kept.map((kept) => ({ ...kept, cause: "" }))]
      .filter((receipt) => receipt.verdict !== EXPLAINED[step] && !isAlsoKept(receipt))
      .map((receipt) => [textOf(receipt), receipt.verdict]),
  );
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [receipts, message]);
  if (verdicts.size === 0 && !message) return null;
  return (
    <div ref={element} class="form tight">
      {[...verdicts].map(([text, verdict]) => {
        const accepted = ACCEPTED.includes(verdict);
        return (
          <div key={text} class={accepted ? "message-box good" : "message-box bad"} role="alert">
            <Icon name={accepted ? "check" : "warning"} />
            <p>{text}</p>
          </div>
        );
      })}
      {message && (
        <p class="message-box warn" role="alert">
          {message}
        </p>
      )}
    </div>
  );
}
