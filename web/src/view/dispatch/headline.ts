/** Chooses the last turn's most important change, and words it as a headline. */

import { NEUTRAL } from "../../map/scene_types.ts";
import type { BattleReport, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { spelledOut } from "../../words/number_format.ts";
import { battleEvents, battleLength, destroyedCount } from "../battle_text.ts";
import { capitalised, cityName, isolateBidi, partyName } from "../names_and_descriptions.ts";
import type { JudgedBattle } from "./battle_verdict.ts";
import { type DispatchLine, groupBy, type NewsTone } from "./dispatch_line.ts";
import { defeatLines, gaveWay, isAtAircraft } from "./fight_text.ts";
import type { NewsSection, NewsTopic } from "./news_sections.ts";

const { dispatch: say, battles } = words;

/**
 * `detail` is the smaller line under the headline. If the headline is the only line of a section of
 * the news, `tells` is that section. If it sums up several lines, it has no `tile`.
 */
export interface Headline extends DispatchLine {
  tone: NewsTone;
  tells?: NewsTopic;
  /** A second piece of great news, for where `detail` is not shown. */
  second?: Headline;
}

/** A longer headline is replaced by a shorter wording, if there is one. */
const MAX_HEADLINE_LENGTH = 44;
/** These outrank any battle, in this order. */
const GREAT_TOPICS: readonly NewsTopic[] = [
  "vigil",
  "city_lost",
  "city_taken",
  "seat_out",
  "rival_took",
  "rival_met",
];
/** The most pieces of other news that are told under the headline. */
const MAX_TOLD_UNDER = 2;
/** These outrank a battle in which no unit was destroyed. */
const NOTABLE_TOPICS: readonly NewsTopic[] = ["unit_lost", "landed", "enemy_destroyed"];

export function headlineOf(
  view: View,
  reports: readonly JudgedBattle[],
  news: readonly NewsSection[],
): Headline {
  const among = (topics: readonly NewsTopic[]) =>
    topics.flatMap((topic) => news.find((section) => section.topic === topic) ?? []);
  const [great, ...also] = among(GREAT_TOPICS).map((section) => sectionHeadline(view, section));
  const losses = among(["unit_lost"]);
  const lossNews = losses.map((section) => sectionHeadline(view, section));
  if (great) {
    const under = [...also.slice(0, MAX_TOLD_UNDER - lossNews.length), ...lossNews];
    const others = under.map(({ text }) => `${text}.`).join(" ");
    return { ...great, second: under[0], detail: others || great.detail || overallText(reports) };
  }
  const deadly = reports.find((report) => ownLosses(report) + rivalLosses(report) > 0);
  const [notable] = among(NOTABLE_TOPICS);
  const overMilitia = reports.find(({ latest }) => destroyedCount(latest.enemy) > 0);
  const battle =
    deadly ?? (losses[0] ? undefined : (overMilitia ?? (notable ? undefined : reports[0])));
  if (battle) {
    // A unit may be lost outside any battle, and the sum of the battles would then hide it.
    const inBattles = reports.reduce((sum, report) => sum + ownLosses(report), 0);
    const hidden = (losses[0]?.events.length ?? 0) > inBattles && lossNews[0];
    return battleHeadline(view, battle, hidden ? `${hidden.text}.` : overallText(reports));
  }
  const section = notable ?? among(["cut_off", "battle_ended"])[0] ?? news[0];
  return section ? sectionHeadline(view, section) : { text: say.quietTurn, tone: "plain" };
}

const ownLosses = ({ latest }: BattleReport) => destroyedCount(latest.own);

/** Counts the destroyed units of rivals. Neutral Militia are nobody's enemy. */
const rivalLosses = ({ latest: { enemy } }: BattleReport) =>
  destroyedCount({ ...enemy, destroyed: enemy.destroyed.filter(({ owner }) => owner !== NEUTRAL) });

function sectionHeadline(view: View, section: NewsSection): Headline {
  const { topic, tone } = section;
  const [first, ...rest] = section.lines();
  const summary = capitalised(spelledOut(section.summary));
  if (!first) return { text: summary, tone };
  // These lines name only the units and the place, and say what happened in their detail.
  const isSentence = !["held_up", "reacted", "made_room", "finished"].includes(topic);
  const alone = rest.length === 0;
  const target = alone ? { tile: first.tile, units: first.units, tells: topic } : {};
  const realmNews = ["vigil", "seat_out", "rival_took", "rival_met"].includes(topic);
  if (realmNews || (alone && isSentence && first.text.length <= MAX_HEADLINE_LENGTH)) {
    const detail = rest[0] ? sentence(rest[0]) : first.detail;
    return { ...target, text: capitalised(first.text), detail, tone: toneOf(view, section) };
  }
  const text = citiesText(view, section) ?? summary;
  return { ...target, text, detail: sentence(first), tone };
}

const sentence = ({ text, detail }: DispatchLine) =>
  `${words.screenReader.sentences([capitalised(text), ...(detail ? [detail] : [])])}.`;

/** A Vigil is good news if it is the player's that began, or a rival's that was broken. */
function toneOf(view: View, { events: [event], tone }: NewsSection): NewsTone {
  if (event?.kind !== "vigil") return tone;
  return (event.seat === view.seat) !== event.broken ? "good" : "bad";
}

/** Names the cities that were lost or taken, if their names fit a headline. */
function citiesText(view: View, { topic, events }: NewsSection): string | undefined {
  if (topic !== "city_lost" && topic !== "city_taken") return undefined;
  const tiles = new Set(events.flatMap((event) => (event.kind === "captured" ? event.city : [])));
  const names = [...tiles].map((tile) => cityName(view, tile));
  const text = (topic === "city_lost" ? say.citiesLost : say.citiesTaken)(names);
  return text.length <= MAX_HEADLINE_LENGTH ? text : undefined;
}

/** Sums up several battles by the units destroyed in them. It is empty if there were none. */
function overallText(reports: readonly BattleReport[]): string {
  const total = (side: "own" | "enemy") =>
    reports.reduce((sum, { latest }) => sum + destroyedCount(latest[side]), 0);
  const [lost, destroyed] = [total("own"), total("enemy")];
  return reports.length > 1 && lost + destroyed > 0
    ? battles.overall(reports.length, lost, destroyed)
    : "";
}

function battleHeadline(view: View, report: JudgedBattle, overall: string): Headline {
  const fights = battleEvents(view, report).filter((event) => event.kind === "fought");
  const onSurface = fights.filter((fight) => !isAtAircraft(fight));
  const defeats = onSurface.filter(gaveWay);
  const beaten = groupBy(defeats, ({ defender }) => defender.id).map(([{ defender }]) => defender);
  const own = beaten.filter(({ owner }) => owner === view.seat).length;
  const [text, tone] = battleNews(view, report, { own, enemy: beaten.length - own });
  const [defeat] = defeatLines(view, onSurface);
  return {
    text: capitalised(text),
    detail: overall || (defeat && sentence(defeat)),
    tile: report.battle.tile,
    units: report.own_units.map(({ id }) => id),
    tone,
  };
}

/** `beaten` counts the units that gave way. That does not tell which side has gained ground. */
function battleNews(
  view: View,
  report: JudgedBattle,
  beaten: { own: number; enemy: number },
): [string, NewsTone] {
  const { headlines } = battles;
  const { battle, latest, lead, verdict } = report;
  const place = battles.place(isolateBidi(battle.name), battle.at_sea);
  const [lost, destroyed] = [ownLosses(report), rivalLosses(report)];
  const good = verdict.tone === "bad" ? "plain" : "good";
  if (lost > 0 && destroyed > lost) return [headlines.traded(lost, destroyed, place), "plain"];
  if (lost + destroyed > 0) {
    const [losses, count, tell, several, tone] =
      lost > 0
        ? ([latest.own, lost, headlines.lost, headlines.units, "bad"] as const)
        : ([latest.enemy, destroyed, headlines.destroyed, headlines.enemyUnits, good] as const);
    const kind = losses.destroyed.find(({ owner }) => owner !== NEUTRAL);
    const named = count === 1 && kind?.type && tell(partyName(view, { ...kind, id: -1 }), place);
    const fits = named && named.length <= MAX_HEADLINE_LENGTH;
    return [fits ? named : tell(several(count), place), tone];
  }
  if (beaten.own > beaten.enemy) return [headlines.drivenBack(place), "bad"];
  const neutrals = destroyedCount(latest.enemy);
  if (neutrals > 0) return [headlines.destroyed(headlines.neutralUnits(neutrals), place), "plain"];
  const drives = battle.foe === NEUTRAL ? headlines.drivesBackNeutrals : headlines.drivesBack;
  if (beaten.enemy > beaten.own) return [drives(place, beaten.enemy), "plain"];
  if (battleLength(battle) === 1) return [headlines.begun(place), "plain"];
  // If the verdict is about the city, the count of losses is beside the point.
  if (verdict.text !== battles.leads[lead]) return [headlines.continues.unclear(place), "plain"];
  return [headlines.continues[lead](place), verdict.tone];
}
