/** Puts a turn's orders into a few plain lines, leading with those on which the Staff differs. */

import type { OrderComparison, TurnOrders, UnitIntent, View } from "../protocol.ts";
import {
  cityName,
  jobText,
  locationText,
  partyName,
  typeName,
  unitListText,
} from "../view/names_and_descriptions.ts";
import { compassPoint } from "../view/screen_reader_text.ts";
import { words } from "../words/all_ui_text.ts";

const { orders: say } = words.review;
const MAX_UNIT_LINES = 4;
const MAX_CITY_LINES = 1;

export interface OrderLine {
  /** The units or the city, or null for a line about the whole turn. */
  who: string | null;
  doing: string;
}

/** Returns the lines for one side of a comparison. `view` is the seat's, before the turn. */
export function orderLines(view: View, comparison: OrderComparison, side: TurnOrders): OrderLine[] {
  const differing = side.units.filter(({ unit }) => !comparison.agreed.includes(unit));
  const intents = differing.length > 0 ? differing : side.units;
  const groups = new Map<string, UnitIntent[]>();
  for (const intent of intents) {
    const text = intentText(view, intent);
    groups.set(text, [...(groups.get(text) ?? []), intent]);
  }
  const ranked = [...groups].sort(([, a], [, b]) => b.length - a.length);
  // A single group that is left over takes no more room than a line that counts it.
  const told = ranked.length > MAX_UNIT_LINES + 1 ? MAX_UNIT_LINES : ranked.length;
  const untold = ranked.slice(told).flatMap(([, each]) => each).length;
  const decision = side.concedes ? say.concede : comparison.given.concedes && say.playOn;
  return [
    ...(decision ? [{ who: null, doing: decision }] : []),
    ...ranked.slice(0, told).map(([doing, each]) => ({
      who: unitListText(
        view,
        each.flatMap(({ unit }) => view.forces.units[unit] ?? []),
      ),
      doing,
    })),
    ...(untold > 0 ? [{ who: null, doing: say.others(untold) }] : []),
    ...Object.entries(side.builds)
      .slice(0, MAX_CITY_LINES)
      .map(([tile, item]) => ({
        who: cityName(view, Number(tile)),
        doing: say.building(item && typeName(view, item)),
      })),
  ];
}

function intentText(view: View, { doing, tile, job, plan }: UnitIntent): string {
  if (doing === "job") return job ? jobText(view, job) : "";
  const place = locationText(view, tile);
  if (doing === "hold" || doing === "idle") return say.doing[doing](place);
  if (doing !== "attack") {
    const way = compassPoint(view.atlas, plan.path[0] ?? tile, tile);
    return say.doing[doing](say.heading(way, cityName(view, tile)));
  }
  const enemy = Object.values(view.knowledge.contacts).find((it) => it.live && it.tile === tile);
  return say.doing.attack(enemy ? say.target(partyName(view, enemy), place) : place);
}
