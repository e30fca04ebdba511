/** Puts together the Dispatch's front page, and decides how much of it is shown at first. */

import type { Advice, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { battleName } from "../battle_text.ts";
import { capitalised } from "../names_and_descriptions.ts";
import { type JudgedBattle, verdictOf } from "./battle_verdict.ts";
import { type Decision, decisionsOf, summarised } from "./decisions.ts";
import { type Headline, headlineOf } from "./headline.ts";
import { type NewsSection, newsSections } from "./news_sections.ts";

export interface FrontPage {
  headline: Headline;
  /** `allDecisions`, with the cities that have one problem in one row. */
  decisions: readonly Decision[];
  allDecisions: readonly Decision[];
  battles: readonly JudgedBattle[];
  news: readonly NewsSection[];
  /** The sections of `news` that the headline has not told in full. */
  otherNews: readonly NewsSection[];
}

/**
 * The room between the headline and the last line, in rows as high as a decision: the most for each
 * kind of pointer, and the least in a box of any size.
 */
export const FRONT_PAGE_ROWS = { touch: 6, mouse: 7, least: 3 };
/** A battle's card is as high as this many rows. */
const CARD_ROWS = 2;
/** Neither decisions nor cards take all the room while there are more of the other. */
const MAX_DECISIONS = 4;
const CARDS_KEPT = 2;
/** The most characters in the folded news, by whether it shares its row with the other battles. */
const FOLDED_LENGTH = { alone: 84, shared: 52 };
/** The number of decisions, and of battles, that are read out at the start of a turn. */
const SPOKEN = 2;

export function frontPageOf(view: View, advice: Advice): FrontPage {
  const news = newsSections(view, advice);
  const battles = advice.battles.map((each) => ({
    ...each,
    verdict: verdictOf(view, advice, each),
  }));
  const allDecisions = decisionsOf(view, advice);
  const decisions = summarised(allDecisions);
  const headline = headlineOf(view, battles, news, decisions);
  const otherNews = news.filter(({ topic }) => topic !== headline.tells);
  return { headline, decisions, allDecisions, battles, news, otherNews };
}

/** Returns how many of the decisions and battles fit in `room` rows. */
export function shownCounts(
  { decisions, battles }: Pick<FrontPage, "decisions" | "battles">,
  room: number,
): { decisions: number; battles: number } {
  const kept = Math.min(battles.length, CARDS_KEPT, Math.floor((room - 1) / CARD_ROWS));
  const rows = Math.min(decisions.length, MAX_DECISIONS, room - CARD_ROWS * kept);
  const cards = Math.floor((room - rows) / CARD_ROWS);
  return { decisions: rows, battles: Math.min(battles.length, cards) };
}

/** Sums up the first sections of the other news in two short lines, or less if it shares them. */
export function foldedNewsText(
  news: readonly NewsSection[],
  { shared }: { shared: boolean },
): string {
  const parts = news.map(({ summary }) => summary);
  const textOf = (count: number) =>
    words.dispatch.otherNews(parts.slice(0, count), count < parts.length);
  let count = parts.length;
  while (count > 1 && textOf(count).length > FOLDED_LENGTH[shared ? "shared" : "alone"]) count--;
  return capitalised(textOf(count));
}

/** Returns the top lines of the page, for a screen reader. */
export function spokenLines({ headline, decisions, battles, otherNews }: FrontPage): string[] {
  const unspoken = [decisions, battles].map(({ length }) => Math.max(0, length - SPOKEN));
  const rest = unspoken.reduce((sum, count) => sum + count, otherNews.length);
  return [
    headline.text,
    headline.detail ?? "",
    ...decisions.slice(0, SPOKEN).flatMap(({ text, detail }) => [text, detail ?? ""]),
    ...battles
      .slice(0, SPOKEN)
      .map((report) => words.battles.spoken.lead(battleName(report.battle), report.verdict.text)),
    rest > 0 ? words.screenReader.more(rest) : "",
  ].filter(Boolean);
}
