import { useSignal } from "@preact/signals";
import type { DispatchItem } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { type DispatchLine, dispatchLinesOf } from "../../view/turn_report_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { Icon } from "../widgets/Icon.tsx";
import { TOPIC_STYLES } from "./topic_styles.ts";
import { useTurnAdvice } from "./use_turn_advice.ts";

const { dispatch: say } = words;

/** A topic shows this many lines until the player expands it. */
const FOLDED_LINES = 3;

/** The contents of the Dispatch. It calls `visited` when a press has shown a place on the map. */
export function DispatchFrontPage({ visited }: { visited(): void }) {
  const { turn } = useGame().session.view.value;
  const items = useTurnAdvice()?.dispatch;
  if (!items) return null;
  return (
    <div class="front-page">
      {items.map((item) => (
        <DispatchTopic key={`${turn} ${item.topic}`} item={item} visited={visited} />
      ))}
      {items.length === 0 && <p class="note">{say.quiet}</p>}
    </div>
  );
}

function DispatchTopic({ item, visited }: { item: DispatchItem; visited(): void }) {
  const { session, selection } = useGame();
  const whole = useSignal(false);
  const view = session.view.value;
  const lines = dispatchLinesOf(view, item.events);
  const shown =
    whole.value || lines.length <= FOLDED_LINES + 1 ? lines : lines.slice(0, FOLDED_LINES);
  const [icon, tone] = TOPIC_STYLES[item.topic];
  const visit = ({ tile, units: ids = [] }: DispatchLine) => {
    const units = ids.flatMap((id) => view.forces.units[id] ?? []);
    if (tile !== undefined) selection.show(units[0]?.tile ?? tile, ...units);
    visited();
  };
  const unfold = () => {
    whole.value = true;
  };
  return (
    <div class="topic">
      <h3 class={tone}>
        <Icon name={icon} />
        {say.topics[item.topic]}
      </h3>
      {shown.map((line, index) => (
        <button key={index} type="button" onClick={() => visit(line)}>
          {capitalised(line.text)}
          {line.detail && <small>{line.detail}</small>}
        </button>
      ))}
      {shown !== lines && (
        <button type="button" class="link" onClick={unfold}>
          {say.more(lines.length - FOLDED_LINES)}
        </button>
      )}
    </div>
  );
}
