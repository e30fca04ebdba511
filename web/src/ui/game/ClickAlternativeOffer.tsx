import type { ClickAlternative } from "../../input/click_alternative.ts";
import type { View } from "../../protocol.ts";
import { cityName, unitListText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { useGame } from "./game_context.ts";
import { latenessText } from "./OrderRisks.tsx";

const { clickAlternative: say } = words;

function textOf(view: View, other: ClickAlternative): { text: string; label: string } {
  switch (other.kind) {
    case "send":
      return {
        text: say.notSent(unitListText(view, other.units)),
        label: say.send,
      };
    case "open":
      return { text: say.meantToOpen(cityName(view, other.tile)), label: say.open };
    case "gather":
      return {
        text: `${say.apart(other.chance, other.gathering.turns)} ${latenessText(view, other.tile, other.gathering.turns, true)}`,
        label: words.preview.scattered.gather,
      };
  }
}

/** Offers the other thing that the last click may have meant. */
export function ClickAlternativeOffer({ other }: { other: ClickAlternative }) {
  const { session, selection } = useGame();
  const { text, label } = textOf(session.view.value, other);
  return (
    <div class="strip sheet hint" role="status" aria-label={say.label}>
      <p>{text}</p>
      <Button
        label={label}
        look={other.kind === "gather" ? "primary" : "plain"}
        onClick={() => selection.takeAlternative()}
      />
    </div>
  );
}
