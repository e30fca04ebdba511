import { useSignal, useSignalEffect } from "@preact/signals";
import { capitalised } from "../../game/phrases.ts";
import { type Line, linesOf } from "../../game/reports.ts";
import type { DispatchItem } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Icon, type IconName } from "../kit/Icon.tsx";
import { show } from "../overlay.ts";
import { compact } from "../screen.ts";
import { usePlay } from "./play.ts";

const { dispatch: say } = words;

/** A topic shows this many lines until it is asked for more. */
const FOLDED = 3;
/** A longer line does not fit the folded Dispatch, which names its topic instead. */
const LONGEST_HEADLINE = 32;

const LOOKS: Record<DispatchItem["topic"], readonly [IconName, "bad" | "good" | "plain"]> = {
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
  boarded: ["ferry", "plain"],
  sighted: ["sighted", "plain"],
  city_fell: ["city", "plain"],
  others_lost: ["clash", "plain"],
  discovered: ["explore", "plain"],
  integrated: ["standing", "good"],
  built: ["works", "plain"],
  finished: ["check", "plain"],
};

/** The report on the last turn. It is held back while that turn plays out. */
export function Dispatch() {
  const { campaign, hand } = usePlay();
  const chosen = useSignal<boolean | null>(null);
  const open = chosen.value ?? !compact.value;
  // A small screen has room for this or for the selection, and shows whichever was asked for last.
  useSignalEffect(() => {
    const pointed = [hand.focus.value, hand.pinned.value, ...hand.selected.value];
    if (compact.value && pointed.some((each) => each !== null)) chosen.value = false;
  });
  const { turn } = campaign.view.value;
  if (turn === 1) return null;
  const ready = !campaign.playback.value && campaign.advised.value === turn;
  const items = ready ? (campaign.advice.value?.dispatch ?? []) : [];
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
          {!open && first ? <Headline item={first} /> : <h2>{say.title}</h2>}
          {!open && items.length > 1 && <span class="count">+{items.length - 1}</span>}
          <Icon name="down" />
        </button>
        {open && (
          <Button
            label={words.chronicle.open}
            icon="words"
            look="bare"
            onClick={() => show("chronicle")}
          />
        )}
        {campaign.lastTurn.value && (open || !compact.value) && (
          <Button
            label={words.playback.replay}
            icon="replay"
            look="bare"
            onClick={() => campaign.replay()}
          />
        )}
      </header>
      {open && ready && (
        <div class="topics reading">
          {items.map((item) => (
            <Topic key={`${turn} ${item.topic}`} item={item} visited={visited} />
          ))}
          {!first && <p class="note">{say.quiet}</p>}
        </div>
      )}
    </section>
  );
}

function Headline({ item }: { item: DispatchItem }) {
  const [line] = linesOf(usePlay().campaign.view.value, item.events);
  const text = line && line.text.length <= LONGEST_HEADLINE ? line.text : say.topics[item.topic];
  return <span class={`headline ${LOOKS[item.topic][1]}`}>{capitalised(text)}</span>;
}

function Topic({ item, visited }: { item: DispatchItem; visited(): void }) {
  const { campaign, hand } = usePlay();
  const whole = useSignal(false);
  const view = campaign.view.value;
  const lines = linesOf(view, item.events);
  const shown = whole.value || lines.length <= FOLDED + 1 ? lines : lines.slice(0, FOLDED);
  const [icon, tone] = LOOKS[item.topic];
  const visit = ({ tile, units: ids = [] }: Line) => {
    const units = ids.flatMap((id) => view.forces.units[id] ?? []);
    if (tile !== undefined) hand.show(units[0]?.tile ?? tile, ...units);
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
          {say.more(lines.length - FOLDED)}
        </button>
      )}
    </div>
  );
}
