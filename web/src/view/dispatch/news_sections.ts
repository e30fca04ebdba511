/** The last turn's news by topic. Fights are left out, since the battles tell them. */

import type { Advice, DispatchItem, GameEvent, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { battleLength, endedBattleLine } from "../battle_text.ts";
import { dispatchLinesOf } from "../turn_report_text.ts";
import type { DispatchLine, NewsTone } from "./dispatch_line.ts";

export type NewsTopic = DispatchItem["topic"] | "battle_ended";

export interface NewsSection {
  topic: NewsTopic;
  title: string;
  /** The whole section in a few words, such as "3 units raised". */
  summary: string;
  tone: NewsTone;
  events: readonly GameEvent[];
  /** A long turn has hundreds of lines, so they are written only when they are wanted. */
  lines(): DispatchLine[];
}

const TONES: Partial<Record<NewsTopic, NewsTone>> = {
  vigil: "bad",
  city_lost: "bad",
  unit_lost: "bad",
  cut_off: "bad",
  city_taken: "good",
  enemy_destroyed: "good",
  landed: "good",
  upgraded: "good",
  installed: "good",
  integrated: "good",
};

/** Returns the unit or city that an event is about, so that each is counted once. */
function subjectOf(event: GameEvent): unknown {
  if ("city" in event) return event.city;
  if (event.kind === "sighted") return event.contact.id;
  return "unit" in event && event.kind !== "moved" ? event.unit.id : event;
}

/** Returns the sections, most urgent first. */
export function newsSections(view: View, advice: Advice): NewsSection[] {
  const { dispatch: say } = words;
  const sections = advice.dispatch
    .filter(({ topic }) => topic !== "attacked" && topic !== "attacks")
    .map(({ topic, events }): NewsSection => {
      return {
        topic,
        title: say.topics[topic],
        summary: say.counts[topic](new Set(events.map(subjectOf)).size),
        tone: TONES[topic] ?? "plain",
        events,
        lines: () => dispatchLinesOf(view, events),
      };
    });
  // The end of a single turn's fighting is not news.
  const ended = advice.ended_battles.filter(({ battle }) => battleLength(battle) > 1);
  if (ended.length === 0) return sections;
  const last: NewsSection = {
    topic: "battle_ended",
    title: words.battles.endedTitle,
    summary: words.battles.endedCount(ended.length),
    tone: "plain",
    events: [],
    lines: () => ended.map(endedBattleLine),
  };
  return [...sections, last];
}
