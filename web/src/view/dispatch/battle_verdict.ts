/** Judges a battle in a few words. What happens to its city comes before the count of losses. */

import type { Advice, BattleReport, View } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { battleEvents, destroyedCount } from "../battle_text.ts";
import type { NewsTone } from "./dispatch_line.ts";
import { gaveWay } from "./fight_text.ts";
import { isRivalCapture } from "./news_sections.ts";

const { battles: say } = words;

export interface Verdict {
  text: string;
  tone: NewsTone;
}

export interface JudgedBattle extends BattleReport {
  verdict: Verdict;
}

/** The card shows strength lost, so a lead that those figures do not bear out gives its reason. */
function leadText({ lead, battle: { total } }: BattleReport): string {
  const gain = total.enemy.strength - total.own.strength;
  if (lead === "winning" && gain <= 0) return say.byUnits.winning;
  if (lead === "losing" && gain >= 0) return say.byUnits.losing;
  return say.leads[lead];
}

export function verdictOf(view: View, { dangers }: Advice, report: BattleReport): Verdict {
  const { battle, lead, latest, own_units } = report;
  const isItsCity = (tile: number) => view.knowledge.cities[tile]?.name === battle.name;
  const grave = dangers.filter(({ grade }) => grade === "lost");
  if (grave.some(({ unit, tile }) => unit === null && isItsCity(tile)))
    return { text: say.cityAtRisk, tone: "bad" };
  const cities = latest.cities || battle.total.cities;
  if (cities < 0) return { text: say.cityLost, tone: "bad" };
  if (latest.cities > 0) return { text: say.cityTaken, tone: "good" };
  if (cities > 0) return { text: say.cityHeld, tone: "plain" };
  if (view.events.some((event) => isRivalCapture(view, event) && isItsCity(event.city)))
    return { text: say.rivalTookCity, tone: "bad" };
  const text = leadText(report);
  if (lead !== "winning") return { text, tone: lead === "losing" ? "bad" : "plain" };
  const setback =
    destroyedCount(latest.own) > 0 ||
    grave.some(({ unit }) => own_units.some(({ id }) => id === unit)) ||
    battleEvents(view, report).some(
      (event) => event.kind === "fought" && event.defender.owner === view.seat && gaveWay(event),
    );
  return { text, tone: setback ? "plain" : "good" };
}
