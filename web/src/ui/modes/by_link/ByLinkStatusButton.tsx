import type { LinkExchange } from "../../../session/backends/link_exchange.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Icon } from "../../widgets/Icon.tsx";
import { nextStepText } from "./next_step_text.ts";

/** In a game by link, says the one thing to do next. It opens the play-by-link dialog. */
export function ByLinkStatusButton({ links }: { links: LinkExchange }) {
  const { session } = useGame();
  const status = links.status.value;
  if (!status) return null;
  const [heading] = nextStepText(session.view.value, session.seating.value, status);
  return (
    <button
      type="button"
      class={links.needsDialog ? "button status-button primary" : "button status-button"}
      onClick={() => links.show()}
    >
      <Icon name="dispatch" />
      <span class="sr-only">{words.byLink.title + words.comma}</span>
      <span class="state">{heading}</span>
    </button>
  );
}
