import { words } from "../../words/all_ui_text.ts";
import { DispatchHeadline } from "../dispatch/DispatchHeadline.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { useHasDispatch } from "./DispatchTurnReportPanel.tsx";
import { useGame } from "./game_context.ts";
import { WarningCount } from "./Warnings.tsx";

/** On a small screen, the row above the sheet: the Dispatch's headline, and what is at risk. */
export function NewsRow() {
  const { session, realmPanel } = useGame();
  const hasDispatch = useHasDispatch();
  if (session.playback.value || realmPanel.sheet.value || realmPanel.page.value) return null;
  return (
    <div class="news-row">
      {hasDispatch && (
        <section class="dispatch sheet" aria-label={words.dispatch.title}>
          <button
            type="button"
            class="fold"
            aria-expanded={false}
            onClick={() => realmPanel.showSheet("dispatch")}
          >
            <Icon name="dispatch" />
            <span class="summary">
              <DispatchHeadline />
            </span>
          </button>
        </section>
      )}
      <WarningCount />
    </div>
  );
}
