import { useSignal } from "@preact/signals";
import type { DispatchLine } from "../../view/dispatch/dispatch_line.ts";
import type { NewsSection, NewsTopic } from "../../view/dispatch/news_sections.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { Icon, type IconName } from "../widgets/Icon.tsx";
import type { Visit } from "./use_visit.ts";

/** A topic shows this many lines until the player expands it. */
const FOLDED_LINES = 3;

const TOPIC_ICONS: Record<NewsTopic, IconName> = {
  vigil: "standing",
  ebb: "turn",
  seat_out: "standing",
  city_lost: "city",
  unit_lost: "clash",
  city_taken: "city",
  cut_off: "supply",
  upgraded: "works",
  attacked: "defend",
  enemy_destroyed: "clash",
  attacks: "clash",
  held_up: "halt",
  reacted: "warning",
  landed: "invade",
  installed: "works",
  made_room: "halt",
  boarded: "ferry",
  arrived: "flag",
  evacuated: "ferry",
  sighted: "sighted",
  city_fell: "city",
  others_lost: "clash",
  discovered: "explore",
  integrated: "standing",
  built: "works",
  finished: "check",
  battle_ended: "flag",
  rival_took: "city",
  rival_met: "flag",
  objective_failed: "close",
  objective_done: "check",
  objective_set: "flag",
  objective_due: "turn",
  objective_cancelled: "halt",
};

/** All the last turn's news, by topic. */
export function NewsList({ sections, visit }: { sections: readonly NewsSection[]; visit: Visit }) {
  return (
    <>
      {sections.map((section) => (
        <Topic key={section.topic} section={section} visit={visit} />
      ))}
    </>
  );
}

function Topic({ section, visit }: { section: NewsSection; visit: Visit }) {
  const whole = useSignal(false);
  const lines = section.lines();
  const folded = !whole.value && lines.length > FOLDED_LINES + 1;
  const unfold = () => {
    whole.value = true;
  };
  return (
    <div class="news-topic">
      <h4 class={section.tone}>
        <Icon name={TOPIC_ICONS[section.topic]} />
        {section.title}
      </h4>
      <NewsLines lines={folded ? lines.slice(0, FOLDED_LINES) : lines} visit={visit} />
      {folded && (
        <button type="button" class="news-line link" onClick={unfold}>
          {words.dispatch.more(lines.length - FOLDED_LINES)}
        </button>
      )}
    </div>
  );
}

export function NewsLines({ lines, visit }: { lines: readonly DispatchLine[]; visit: Visit }) {
  return (
    <>
      {lines.map((line, index) => (
        <button key={index} type="button" class="news-line" onClick={() => visit(line)}>
          {capitalised(line.text)} {line.detail && <small>{line.detail}</small>}
        </button>
      ))}
    </>
  );
}
