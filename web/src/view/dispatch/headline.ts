/** Chooses the last turn's most important change, and words it as a headline. */

import { distance } from "../../map/geometry.ts";
import { NEUTRAL } from "../../map/scene_types.ts";
import type { BattleReport, Fought, ObservedUnit, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { spelledOut } from "../../words/number_format.ts";
import { battleEvents, battleLength, destroyedCount } from "../battle_text.ts";
import { capitalised, cityName, isolateBidi, partyName } from "../names_and_descriptions.ts";
import type { JudgedBattle } from "./battle_verdict.ts";
import type { Decision } from "./decisions.ts";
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
/** An enemy within this many hexes of one of the player's cities outranks routine news. */
const NEAR_A_CITY = 4;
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

/** Good news is never told alone while a city is in trouble or something could be lost. */
export function headlineOf(
  view: View,
  reports: readonly JudgedBattle[],
  news: readonly NewsSection[],
  decisions: readonly Decision[],
): Headline {
  const main = mainNews(view, reports, news);
  // A medal is never the main news of a turn that has other news, but it is always told.
  const minor = news.find(({ great }) => great === false);
  const medal = minor && sectionHeadline(view, minor);
  const headline =
    main && medal && main.text !== medal.text
      ? {
          ...main,
          second: main.second ?? medal,
          detail: [`${medal.text}.`, main.detail].filter(Boolean).join(" "),
        }
      : main;
  const grave = decisions.find(({ urgent, shared }) => urgent || shared?.problem === "isolated");
  const warning: Headline | undefined = grave && {
    text: grave.text,
    tile: grave.tile,
    units: grave.units,
    tone: "bad",
  };
  if (!headline)
    return { text: warning ? say.noFighting : say.quietTurn, tone: "plain", second: warning };
  return headline.tone === "good" ? { ...headline, second: headline.second ?? warning } : headline;
}

function mainNews(
  view: View,
  reports: readonly JudgedBattle[],
  news: readonly NewsSection[],
): Headline | undefined {
  const among = (topics: readonly NewsTopic[]) =>
    topics.flatMap((topic) => news.find((section) => section.topic === topic) ?? []);
  const greatest = [...news.filter(({ great }) => great), ...among(GREAT_TOPICS)];
  const [great, ...also] = greatest.map((section) => sectionHeadline(view, section));
  const losses = among(["unit_lost"]);
  const lossNews = losses.map((section) => sectionHeadline(view, section));
  const withRival = reports.find(({ battle }) => battle.foe !== NEUTRAL);
  if (great) {
    const under = [...also.slice(0, MAX_TOLD_UNDER - lossNews.length), ...lossNews];
    // Taking a neutral town must not hide the fighting with a rival.
    if (under.length === 0 && withRival && tookOnlyNeutrals(view, news))
      under.push(battleHeadline(view, withRival, ""));
    const others = under.map(({ text }) => `${text}.`).join(" ");
    return { ...great, second: under[0], detail: others || great.detail || overallText(reports) };
  }
  const deadly = reports.find((report) => ownLosses(report) + rivalLosses(report) > 0);
  const [notable] = among(NOTABLE_TOPICS);
  const overMilitia = reports.find(({ latest }) => destroyedCount(latest.enemy) > 0);
  const lesser = overMilitia ? (withRival ?? overMilitia) : notable ? undefined : reports[0];
  const battle = deadly ?? (losses[0] ? undefined : lesser);
  if (battle) {
    // A unit may be lost outside any battle, and the sum of the battles would then hide it.
    const inBattles = reports.reduce((sum, report) => sum + ownLosses(report), 0);
    const hidden = (losses[0]?.events.length ?? 0) > inBattles && lossNews[0];
    return battleHeadline(view, battle, hidden ? `${hidden.text}.` : overallText(reports));
  }
  const section = notable ?? among(["cut_off"])[0];
  if (section) return sectionHeadline(view, section);
  // A battle is known to have ended only some turns after its last fight, so that is old news.
  const routine = news.find(({ topic }) => topic !== "battle_ended");
  return approachHeadline(view) ?? (routine && sectionHeadline(view, routine));
}

function tookOnlyNeutrals({ seat }: View, news: readonly NewsSection[]): boolean {
  return news
    .filter(({ topic }) => GREAT_TOPICS.includes(topic))
    .every(
      ({ topic, events }) =>
        topic === "city_taken" &&
        events.every((e) => e.kind === "captured" && e.owner === seat && e.previous === NEUTRAL),
    );
}

/** Tells of the rivals' units in sight near one of the player's cities: the city that has most. */
function approachHeadline(view: View): Headline | undefined {
  const enemies = Object.values(view.knowledge.contacts).filter(
    ({ live, owner }) => live && owner !== null && owner !== NEUTRAL,
  );
  if (enemies.length === 0) return undefined;
  const [worst] = Object.values(view.forces.cities)
    .map(({ tile: city }) => {
      const near = enemies.filter(({ tile }) => distance(view.atlas, tile, city) <= NEAR_A_CITY);
      return { city, near };
    })
    .sort((a, b) => b.near.length - a.near.length);
  if (!worst?.near[0]) return undefined;
  const { city, near } = worst;
  const subject =
    near.length > 1 ? battles.headlines.enemyUnits(near.length) : partyName(view, near[0]);
  const text = capitalised(say.approach(subject, cityName(view, city)));
  return { text, tile: worst.near[0].tile, tone: "bad" };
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
  if (
    realmNews ||
    section.great !== undefined ||
    (alone && isSentence && first.text.length <= MAX_HEADLINE_LENGTH)
  ) {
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
  const own = beaten.filter(({ owner }) => owner === view.seat);
  const routed = defeats.every(({ result }) => result === "routed");
  const enemy = beaten.length - own.length;
  const [text, tone] = battleNews(view, report, { own, enemy, routed });
  const mostlyOwn = 2 * own.length > beaten.length;
  const onWorseSide = ({ defender }: Fought) => (defender.owner === view.seat) === mostlyOwn;
  const [defeat] = defeatLines(view, defeats.filter(onWorseSide));
  return {
    text: capitalised(text),
    detail: overall || (defeat && sentence(defeat)),
    tile: report.battle.tile,
    units: report.own_units.map(({ id }) => id),
    tone,
  };
}

/**
 * `beaten` has the units that gave way, and whether all routed. That does not tell which side has
 * gained ground.
 */
function battleNews(
  view: View,
  report: JudgedBattle,
  beaten: { own: readonly ObservedUnit[]; enemy: number; routed: boolean },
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
  if (beaten.own.length > beaten.enemy) {
    const [only, ...others] = beaten.own;
    const who = others[0] ? headlines.ownUnits(beaten.own.length) : partyName(view, only);
    return [headlines.drivenBack(who, place, beaten.routed), "bad"];
  }
  const neutrals = destroyedCount(latest.enemy);
  if (neutrals > 0) return [headlines.destroyed(headlines.neutralUnits(neutrals), place), "plain"];
  const drives = battle.foe === NEUTRAL ? headlines.drivesBackNeutrals : headlines.drivesBack;
  if (beaten.enemy > beaten.own.length)
    return [drives(place, beaten.enemy, beaten.routed), "plain"];
  if (battleLength(battle) === 1) return [headlines.begun(place), "plain"];
  // If the verdict is about the city, the count of losses is beside the point.
  // Nor is the lead told on a turn that went the other way.
  const gain = latest.enemy.strength - latest.own.strength;
  const reversed = lead === "winning" ? gain < 0 : lead === "losing" && gain > 0;
  if (verdict.text !== battles.leads[lead] || reversed)
    return [headlines.continues.unclear(place), "plain"];
  return [headlines.continues[lead](place), verdict.tone];
}
