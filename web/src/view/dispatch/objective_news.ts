/** The Dispatch's news of objectives: those that were set, done or failed, or are running out. */

import type { SeatObjective, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { capitalised } from "../names_and_descriptions.ts";
import { hexesOf, isDue, objectivesOf, timeText } from "../objectives.ts";
import type { DispatchLine, NewsTone } from "./dispatch_line.ts";

const { news: say } = words.objectives;

export type ObjectiveTopic = keyof typeof say.topics;

/** The news of one topic. It is `great` if it concerns a main objective. */
export interface ObjectiveNews {
  topic: ObjectiveTopic;
  tone: NewsTone;
  great: boolean;
  lines: DispatchLine[];
}

const TONES: Record<ObjectiveTopic, NewsTone> = {
  objective_failed: "bad",
  objective_done: "good",
  objective_set: "plain",
  objective_due: "bad",
  objective_cancelled: "plain",
};

export const OBJECTIVE_TOPICS = Object.keys(TONES) as ObjectiveTopic[];

function storyOf(view: View, objective: SeatObjective): [ObjectiveTopic, string] | null {
  const { name, status, since } = objective;
  if (isDue(view, objective))
    return ["objective_due", say.due(name, capitalised(timeText(view, objective)))];
  if (since !== view.turn || view.turn === 1) return null;
  const medal = objective.role === "medal";
  if (status === "open") return ["objective_set", say.set(name)];
  if (status === "cancelled") return ["objective_cancelled", say.cancelled(name)];
  if (status === "failed") return ["objective_failed", say.failed(name, medal)];
  return ["objective_done", say.done(name, medal && !view.outcome)];
}

/** Returns the news by topic, most urgent first. Within a topic, main objectives come first. */
export function objectiveNews(view: View): ObjectiveNews[] {
  const stories = objectivesOf(view)
    .map((objective) => ({ objective, story: storyOf(view, objective) }))
    .sort((a, b) => Number(b.objective.role === "main") - Number(a.objective.role === "main"));
  return OBJECTIVE_TOPICS.flatMap((topic) => {
    const told = stories.filter(({ story }) => story?.[0] === topic);
    const lines = told.map(({ objective, story }) => ({
      text: story?.[1] ?? "",
      tile: hexesOf(view, objective)[0],
    }));
    const great = told[0]?.objective.role === "main";
    return told.length > 0 ? { topic, tone: TONES[topic], great, lines } : [];
  });
}

/** Returns whether the script did or said anything between two Views, or time is running out. */
export function hasScriptNews(before: View, after: View): boolean {
  const known = new Set(before.script?.warnings.map(({ text }) => text));
  const { messages = [], warnings = [] } = after.script ?? {};
  return (
    objectiveNews(after).length > 0 ||
    messages.some(({ turn }) => turn === after.turn) ||
    warnings.some(({ text }) => !known.has(text))
  );
}
