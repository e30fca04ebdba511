/** Lists what needs a decision this turn. It follows the advice, so a remedy removes its entry. */

import type { Tile } from "../../map/scene_types.ts";
import type { Advice, Alert, Danger, OrderBoardEntry, Unit, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { listed } from "../../words/number_format.ts";
import { capitalised, cityName, locationText } from "../names_and_descriptions.ts";
import { briefUnitList, haltText, MAX_PLACES_FOR_ONE_CAUSE } from "../turn_report_text.ts";
import { shotThatTurnedBack } from "../turned_back.ts";
import { remedyText } from "../unit_remedies.ts";
import { type DispatchLine, groupBy, type NonEmpty } from "./dispatch_line.ts";
import { isAtAircraft, ownIds, partiesText } from "./fight_text.ts";

const { decisions: say } = words.dispatch;

/** `unitType` is that of the first unit concerned, and is missing for a city. */
export interface Decision extends DispatchLine {
  tile: Tile;
  /** Whether something could be lost this turn. */
  urgent: boolean;
  unitType?: string;
  /** What the player could do about it. */
  remedy?: string;
  /** The problem, if several cities with it may share a row. */
  shared?: { problem: keyof typeof say.severalCities; city: string };
}

type Problem = keyof typeof say.board;

/** Returns the decisions, most urgent first. */
export function decisionsOf(view: View, advice: Advice): Decision[] {
  const losses = advice.dangers.filter(({ grade }) => grade === "lost");
  const cities = losses.filter(({ unit }) => unit === null);
  const units = losses.filter(({ unit }) => view.forces.units[unit ?? -1]);
  const revolts = comingRevolts(view, advice);
  const board = advice.order_board.filter(
    ({ problem, tile }) =>
      problem !== "under_garrisoned" || !revolts.some((each) => each.tile === tile),
  );
  const problems = (problem: Problem) =>
    board.flatMap((entry) =>
      entry.problem === problem ? boardDecision(view, problem, entry) : [],
    );
  const lesser = (Object.keys(say.board) as Problem[]).filter((problem) => problem !== "revolt");
  return [
    ...cities.map((danger) => cityInDanger(view, danger)),
    ...advice.alerts.flatMap((alert) => alertDecision(view, alert, losses) ?? []),
    ...revolts,
    ...groupBy(units, ({ tile }) => locationText(view, tile)).map((all) => inDanger(view, all)),
    ...turnedBackFlights(view),
    ...starvingUnits(view, advice),
    ...cutOffUnits(view, advice),
    ...lesser.flatMap(problems),
    ...heldUpUnits(view, advice),
  ];
}

/** Returns the cities that will revolt, soonest first, with what would prevent it. */
export function comingRevolts(view: View, { alerts, order_board, cities }: Advice): Decision[] {
  const tiles = new Set([
    ...alerts.flatMap(({ about, tile }) => (about === "revolt" ? tile : [])),
    ...order_board.flatMap(({ problem, tile }) => (problem === "revolt" ? tile : [])),
  ]);
  const turnsLeft = (tile: Tile) => cities[tile]?.forecast.revolt ?? 0;
  return [...tiles]
    .sort((a, b) => turnsLeft(a) - turnsLeft(b))
    .map((tile) => {
      const { garrison = 0, garrison_needed = 0 } = cities[tile] ?? {};
      const city = cityName(view, tile);
      return {
        text: say.board.revolt(city, turnsLeft(tile)),
        detail: say.calm(footUnitsFor(view, garrison_needed - garrison)),
        shared: { problem: "revolt", city },
        tile,
        urgent: turnsLeft(tile) <= 1,
      };
    });
}

/** Returns how many foot units make up a number of garrison points. */
export const footUnitsFor = ({ rules }: View, points: number) =>
  Math.ceil(points / rules.occupation.foot_points);

/** Returns the units that are left to waste away out of supply, in a row for each place. */
export function starvingUnits(view: View, { alerts }: Advice): Decision[] {
  const units = alerts.flatMap(({ about, unit }) =>
    about === "starving" ? (view.forces.units[unit ?? -1] ?? []) : [],
  );
  return groupBy(units, ({ tile }) => locationText(view, tile)).map((all) => {
    const [{ tile }] = all;
    const detail = say.feed(capitalised(locationText(view, tile)));
    return {
      ...about(all),
      text: say.starving(briefUnitList(view, all)),
      detail,
      tile,
      urgent: true,
    };
  });
}

/** Merges the cities that have one problem into a row, which leads to the first of them. */
export function summarised(decisions: readonly Decision[]): Decision[] {
  return groupBy(decisions, (each) => each.shared?.problem ?? each).map((alike) => {
    const [first] = alike;
    if (!first.shared || alike.length === 1) return first;
    const text = say.severalCities[first.shared.problem](alike.length);
    return { ...first, text, detail: listed(alike.map(({ shared }) => shared?.city ?? "")) };
  });
}

const isShared = (problem: Problem): problem is keyof typeof say.severalCities =>
  problem in say.severalCities;

const about = (units: readonly Unit[]) => ({
  units: units.map(({ id }) => id),
  unitType: units[0]?.type,
});

function enemiesText(view: View, dangers: readonly Danger[]): string {
  const ids = new Set(dangers.flatMap(({ enemies }) => enemies));
  return briefUnitList(
    view,
    [...ids].flatMap((id) => view.knowledge.contacts[id] ?? []),
  );
}

function cityInDanger(view: View, danger: Danger): Decision {
  const { tile } = danger;
  const text = say.cityFalls(cityName(view, tile));
  return { text, detail: say.cityThreat(enemiesText(view, [danger])), tile, urgent: true };
}

function inDanger(view: View, dangers: NonEmpty<Danger>): Decision {
  const units = dangers.flatMap(({ unit }) => view.forces.units[unit ?? -1] ?? []);
  const [{ tile }] = dangers;
  const detail = say.unitThreat(capitalised(locationText(view, tile)), enemiesText(view, dangers));
  const afloat = units.every(({ type }) => view.rules.units[type]?.gait === "ship");
  const text = (afloat ? say.shipsSink : say.unitsFall)(briefUnitList(view, units));
  return { ...about(units), text, detail, tile, urgent: true };
}

/** Returns null for an alert that another row already tells. */
function alertDecision(view: View, alert: Alert, losses: readonly Danger[]): Decision | null {
  const { tile } = alert;
  if (alert.about === "revolt" || alert.about === "starving") return null;
  if (alert.about === "city_open") {
    if (losses.some((danger) => danger.unit === null && danger.tile === tile)) return null;
    return { text: say.unguarded(cityName(view, tile)), detail: say.enemyNear, tile, urgent: true };
  }
  const cadres = Object.values(view.forces.units).filter(
    (unit) => unit.tile === tile && view.rules.units[unit.type]?.abilities.includes("govern"),
  );
  if (cadres.every(({ id }) => losses.some(({ unit }) => unit === id))) return null;
  const detail = capitalised(locationText(view, tile));
  return { ...about(cadres), text: say.cadreExposed, detail, tile, urgent: true };
}

function boardDecision(view: View, problem: Problem, entry: OrderBoardEntry): Decision {
  const { tile, amount } = entry;
  const unit = view.forces.units[entry.unit ?? -1];
  return {
    ...(unit && { ...about([unit]), detail: capitalised(locationText(view, tile)) }),
    text: say.board[problem](cityName(view, tile), amount),
    shared: isShared(problem) ? { problem, city: cityName(view, tile) } : undefined,
    remedy: words.board.matters[problem][1],
    tile,
    urgent: false,
  };
}

/** Returns the units that were reported out of supply, and have not been told to move since. */
function cutOffUnits(view: View, { dispatch, alerts }: Advice): Decision[] {
  const events = dispatch.find(({ topic }) => topic === "cut_off")?.events ?? [];
  const ordered = view.staged.flatMap((order) => (order.kind === "set_posture" ? order.units : []));
  const units = events
    .flatMap((event) => (event.kind === "strained" ? (view.forces.units[event.unit.id] ?? []) : []))
    .filter(({ id, supply }) => supply === "isolated" && !ordered.includes(id))
    .filter(({ id }) => !alerts.some(({ unit }) => unit === id));
  return groupBy(units, ({ tile }) => locationText(view, tile)).map((all) => {
    const [{ tile }] = all;
    const detail = say.feed(capitalised(locationText(view, tile)));
    return {
      ...about(all),
      text: say.cutOff(briefUnitList(view, all)),
      detail,
      tile,
      urgent: false,
    };
  });
}

/** Returns the flights that were turned back, and have had no new order since. */
function turnedBackFlights(view: View): Decision[] {
  const ordered = view.staged.flatMap((order) => (order.kind === "set_posture" ? order.units : []));
  const firedOn = view.events.flatMap((event) =>
    event.kind === "fought" && isAtAircraft(event) ? event.defender : [],
  );
  const stopped = ownIds(view, firedOn).flatMap((id) => {
    const unit = view.forces.units[id];
    const shot = unit && !ordered.includes(id) && shotThatTurnedBack(view, unit);
    return shot ? { unit, shot } : [];
  });
  return groupBy(stopped, ({ shot }) => locationText(view, shot.defender.tile)).map((all) => {
    const [units, { tile }] = [all.map(({ unit }) => unit), all[0].shot.defender];
    const guns = partiesText(
      view,
      all.map(({ shot }) => shot.attacker),
    );
    return {
      ...about(units),
      text: words.turnedBack.title(briefUnitList(view, units), all[0].shot.fire === "flak"),
      detail: words.turnedBack.detail(capitalised(guns), locationText(view, tile)),
      remedy: words.turnedBack.remedy,
      tile,
      urgent: false,
    };
  });
}

function heldUpUnits(view: View, { order_board }: Advice): Decision[] {
  const own = Object.values(view.forces.units);
  const units = order_board.flatMap(({ problem, unit, tile, amount }) => {
    const first = problem === "held_up" && view.forces.units[unit ?? -1];
    if (!first) return [];
    const alike = (each: Unit) => each.tile === tile && each.status === first.status;
    return amount > 1 ? own.filter(alike) : first;
  });
  return groupBy(units, ({ status }) => status).flatMap((alike) => {
    const byPlace = groupBy(alike, ({ tile }) => locationText(view, tile));
    const merged = byPlace.length > MAX_PLACES_FOR_ONE_CAUSE;
    return (merged ? [alike] : byPlace).map((all) => {
      const [{ tile, status }] = all;
      const place = merged ? words.dispatch.inPlaces(byPlace.length) : locationText(view, tile);
      const text = say.heldUp(briefUnitList(view, all), place);
      const remedy = remedyText(all[0]);
      return { ...about(all), text, detail: haltText(status), remedy, tile, urgent: false };
    });
  });
}
