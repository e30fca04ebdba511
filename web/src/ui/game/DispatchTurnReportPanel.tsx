import { useSignal, useSignalEffect } from "@preact/signals";
import type { DispatchItem } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { type DispatchLine, dispatchLinesOf } from "../../view/turn_report_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon, type IconName } from "../widgets/Icon.tsx";
import { useGame } from "./game_context.ts";

const { dispatch: say } = words;

/** A topic shows this many lines until the player expands it. */
const FOLDED_LINES = 3;
/** A longer line does not fit the collapsed Dispatch, which then shows the topic's name. */
const MAX_HEADLINE_LENGTH = 32;

const TOPIC_STYLES: Record<DispatchItem["topic"], readonly [IconName, "bad" | "good" | "plain"]> = {
  vigil: ["standing", "bad"],
  ebb: ["turn", "plain"],
  seat_out: ["standing", "plain"],
  city_lost: ["city", "bad"],
  unit_lost: ["clash", "bad"],
  city_taken: ["city", "good"],
  cut_off: ["supply", "bad"],
  upgraded: ["works", "good"],
  attacked: ["defend", "bad"],
  enemy_destroyed: ["clash", "good"],
  attacks: ["clash", "plain"],
  held_up: ["halt", "plain"],
  reacted: ["warning", "plain"],
  landed: ["invade", "good"],
  installed: ["works", "good"],
  made_room: ["halt", "plain"],
  boarded: ["ferry", "plain"],
  sighted: ["sighted", "plain"],
  city_fell: ["city", "plain"],
  others_lost: ["clash", "plain"],
  discovered: ["explore", "plain"],
  integrated: ["standing", "good"],
  built: ["works", "plain"],
  finished: ["check", "plain"],
};

/**
 * The Dispatch, which is the report on the last turn. It stays empty until that turn's playback has
 * finished.
 */
export function DispatchTurnReportPanel() {
  const { session, selection } = useGame();
  const chosen = useSignal<boolean | null>(null);
  const open = chosen.value ?? !compact.value;
  // A small screen fits either the Dispatch or the selection panel, so it shows whichever the
  // player opened last.
  useSignalEffect(() => {
    const pointed = [selection.focus.value, selection.pinned.value, ...selection.selected.value];
    if (compact.value && pointed.some((each) => each !== null)) chosen.value = false;
  });
  const { turn } = session.view.value;
  if (turn === 1) return null;
  const ready = !session.playback.value && session.adviceTracker.turn.value === turn;
  const items = ready ? (session.advice.value?.dispatch ?? []) : [];
  const [first] = items;
  const toggle = () => {
    chosen.value = !open;
  };
  const visited = () => {
    if (compact.value) chosen.value = false;
  };
  return (
    <section class="dispatch sheet" aria-label={say.title}>
      <header>
        <button type="button" class="fold" aria-expanded={open} onClick={toggle}>
          <Icon name="dispatch" />
          {!open && first ? <DispatchHeadline item={first} /> : <h2>{say.title}</h2>}
          {!open && items.length > 1 && <span class="count">+{items.length - 1}</span>}
          <Icon name="down" />
        </button>
        {open && (
          <Button
            label={words.eventLog.open}
            icon="words"
            look="bare"
            onClick={() => showDialog("chronicle")}
          />
        )}
        {session.lastTurn.turn.value && (open || !compact.value) && (
          <Button
            label={words.playback.replay}
            icon="replay"
            look="bare"
            onClick={() => session.lastTurn.replay()}
          />
        )}
      </header>
      {open && ready && (
        <div class="topics zoomed-text">
          {items.map((item) => (
            <DispatchTopic key={`${turn} ${item.topic}`} item={item} visited={visited} />
          ))}
          {!first && <p class="note">{say.quiet}</p>}
        </div>
      )}
    </section>
  );
}

function DispatchHeadline({ item }: { item: DispatchItem }) {
  const [line] = dispatchLinesOf(useGame().session.view.value, item.events);
  const text = line && line.text.length <= MAX_HEADLINE_LENGTH ? line.text : say.topics[item.topic];
  return <span class={`headline ${TOPIC_STYLES[item.topic][1]}`}>{capitalised(text)}</span>;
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
