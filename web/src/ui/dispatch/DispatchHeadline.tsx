import { capitalised } from "../../view/names_and_descriptions.ts";
import { dispatchLinesOf } from "../../view/turn_report_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { TOPIC_STYLES } from "./topic_styles.ts";
import { useTurnAdvice } from "./use_turn_advice.ts";

const MAX_HEADLINE_LENGTH = 40;

/** The last turn's most important change, in one short line. Until there is one, the title. */
export function DispatchHeadline() {
  const view = useGame().session.view.value;
  const [item] = useTurnAdvice()?.dispatch ?? [];
  if (!item) return <span class="dispatch-headline">{words.dispatch.title}</span>;
  const [line] = dispatchLinesOf(view, item.events);
  const fits = line && line.text.length <= MAX_HEADLINE_LENGTH;
  return (
    <span class={`dispatch-headline ${TOPIC_STYLES[item.topic][1]}`}>
      {capitalised(fits ? line.text : words.dispatch.topics[item.topic])}
    </span>
  );
}
