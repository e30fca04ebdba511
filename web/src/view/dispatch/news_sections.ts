/** The last turn's news by topic. Fights are left out, since the battles tell them. */

import { NEUTRAL } from "../../map/scene_types.ts";
import type { Advice, Captured, DispatchItem, GameEvent, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { battleLength, endedBattleLine } from "../battle_text.ts";
import { cityName, locationText, seatName } from "../names_and_descriptions.ts";
import { OBJECTIVES } from "../objectives.ts";
import { dispatchLinesOf } from "../turn_report_text.ts";
import type { DispatchLine, NewsTone } from "./dispatch_line.ts";
import { type ObjectiveTopic, objectiveNews } from "./objective_news.ts";

export type NewsTopic =
  DispatchItem["topic"] | "battle_ended" | "rival_took" | "rival_met" | ObjectiveTopic;

export interface NewsSection {
  topic: NewsTopic;
  title: string;
  /** The whole section in a few words, such as "3 units raised". */
  summary: string;
  tone: NewsTone;
  /** Set for news of objectives: whether it is of a main one. */
  great?: boolean;
  events: readonly GameEvent[];
  /** A long turn has hundreds of lines, so they are written only when they are wanted. */
  lines(): DispatchLine[];
}

const BEFORE_RIVALS: readonly NewsTopic[] = [
  "vigil",
  "seat_out",
  "city_lost",
  "unit_lost",
  "city_taken",
];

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

/** Whether the player saw a rival take a city from someone else. */
export const isRivalCapture = ({ seat }: View, event: GameEvent): event is Captured =>
  event.kind === "captured" &&
  !event.revolt &&
  event.previous !== seat &&
  ![seat, NEUTRAL].includes(event.owner);

/** Returns the sections for the cities that rivals took, and for the rivals first met. */
function rivalSections(view: View, advice: Advice, captures: readonly Captured[]): NewsSection[] {
  const { rivals: say } = words.dispatch;
  const took = captures.map(({ owner, city }) => {
    return { text: say.took(seatName(view, owner), cityName(view, city)), tile: city };
  });
  const met = advice.rivals_met.map(({ seat, tile }) => {
    const detail = say.seen(locationText(view, tile));
    return { text: say.met(seatName(view, seat)), detail, tile };
  });
  const section = (topic: "rival_took" | "rival_met", tone: NewsTone, lines: DispatchLine[]) => {
    const [title, summary] = [say.topics[topic], say.counts[topic](lines.length)];
    return lines.length > 0
      ? [{ topic, title, summary, tone, events: [], lines: () => lines }]
      : [];
  };
  return [...section("rival_took", "bad", took), ...section("rival_met", "plain", met)];
}

/** Returns the sections, most urgent first. */
export function newsSections(view: View, advice: Advice): NewsSection[] {
  const { news: say } = words.objectives;
  const objectives = objectiveNews(view).map(({ topic, tone, great, lines }): NewsSection => {
    const [title, summary] = [say.topics[topic], say.counts[topic](lines.length)];
    return { topic, title, summary, tone, great, events: [], lines: () => lines };
  });
  const decided = view.outcome?.track === OBJECTIVES;
  const others = eventSections(view, advice).filter(
    ({ topic }) => !(decided && topic === "seat_out"),
  );
  return [...objectives, ...others];
}

function eventSections(view: View, advice: Advice): NewsSection[] {
  const { dispatch: say } = words;
  const elsewhere = advice.dispatch.find(({ topic }) => topic === "city_fell")?.events ?? [];
  // A city that changed hands twice stays under its topic, where one line tells the whole story.
  const captures = elsewhere
    .filter((event) => isRivalCapture(view, event))
    .filter(
      ({ city }) => elsewhere.filter((e) => e.kind === "captured" && e.city === city).length === 1,
    );
  const told = new Set<GameEvent>(captures);
  const sections = advice.dispatch
    .map(({ topic, events }) => ({ topic, events: events.filter((event) => !told.has(event)) }))
    .filter(({ topic, events }) => topic !== "attacked" && topic !== "attacks" && events.length > 0)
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
  const urgent = sections.filter(({ topic }) => BEFORE_RIVALS.includes(topic)).length;
  sections.splice(urgent, 0, ...rivalSections(view, advice, captures));
  // The end of a single turn's fighting is not news.
  // A city that changed hands was told at the time, and settled its battle.
  const ended = advice.ended_battles.filter(
    ({ battle }) => battleLength(battle) > 1 && !battle.total.cities,
  );
  if (ended.length === 0) return sections;
  const last: NewsSection = {
    topic: "battle_ended",
    title: words.battles.endedTitle,
    summary: words.battles.endedCount(ended.length),
    tone: "plain",
    events: [],
    lines: () => ended.map((report) => endedBattleLine(view, report)),
  };
  return [...sections, last];
}
