import { useMemo } from "preact/hooks";
import { frontPageOf } from "../../view/dispatch/front_page.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { useTurnAdvice } from "./use_turn_advice.ts";

/** The last turn's most important change, and any second great one. Until there is one, the title. */
export function DispatchHeadline() {
  const [view, advice] = [useGame().session.view.value, useTurnAdvice()];
  const headline = useMemo(() => advice && frontPageOf(view, advice).headline, [view, advice]);
  return (
    <span class={`dispatch-headline ${headline?.tone ?? "plain"}`}>
      {headline?.text ?? words.dispatch.title}
      {headline?.second && (
        <>
          {" "}
          <span class={`second ${headline.second.tone}`}>{headline.second.text}</span>
        </>
      )}
    </span>
  );
}
