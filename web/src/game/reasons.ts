/** A unit's answer to "Why?": what it did in the last turn, on whose account, and what it is at. */

import type { Deed, Fought, Sanctions, Unit, View } from "../protocol.ts";
import { percent } from "../words/numbers.ts";
import { words } from "../words/words.ts";
import { destination, jobText, statusText, whereabouts } from "./phrases.ts";
import { isAtAircraft, resultText } from "./reports.ts";

const { why: say } = words;

export interface Account {
  last: string[];
  now: string[];
}

export function accountOf(view: View, unit: Unit, idle: boolean): Account {
  const causes = unit.deeds.map((deed) => causeText(view, unit, deed));
  const deeds = unit.deeds
    .flatMap((deed, index) => [
      deedText(view, deed),
      causes[index] !== causes[index + 1] && causes[index],
    ])
    .filter((text) => typeof text === "string");
  const blows = view.events.flatMap((event) =>
    event.kind === "fought" && event.defender.id === unit.id ? event : [],
  );
  const last = [...deeds, ...(blows.length > 0 ? [blowsText(view, blows)] : [])];
  return {
    last: last.length > 0 || view.turn === 1 ? last : [say.still],
    now: [`${statusText(view, unit, idle)}.`, ...authority(view, unit), ...limits(view, unit)],
  };
}

function blowsText(view: View, blows: readonly Fought[]): string {
  const broken = blows.findLast(({ result }) => result && result !== "held");
  if (blows.every(isAtAircraft)) return `${say.firedOn} ${words.events.sortie(Boolean(broken))}`;
  return say.attacked(blows.length, broken ? resultText(view, broken) : words.events.results.held);
}

function deedText(view: View, { act, tile, motive, share }: Deed): string {
  const place = (act === "moved" ? destination : whereabouts)(view, tile);
  const odds = share === null ? "" : say.reckoned(percent(share));
  return [say.acts[act](place, motive ? say.motives[motive] : ""), odds].join(" ").trim();
}

function causeText(view: View, unit: Unit, { cause, reflex, job }: Deed): string {
  if (reflex) return say.byReflex(words.reflexes[reflex].name);
  const kind = job.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const name = (words.postures as Record<string, string>)[kind];
  if (!name) return "";
  const formation = view.forces.formations[unit.formation ?? -1];
  return cause === "formation" ? say.byFormation(formation?.name, name) : say.byOrder(name);
}

/** Whose job the unit is doing, where that is not simply its own. */
function authority(view: View, unit: Unit): string[] {
  const formation = view.forces.formations[unit.formation ?? -1];
  const task = formation?.tasks[0]?.posture;
  const lines = [];
  if (unit.response) {
    lines.push(words.reflexes[unit.response.reflex].why);
    if (unit.posture) lines.push(say.resumes(jobText(view, unit.posture)));
  }
  if (!formation) return lines;
  if (!task) return [...lines, say.noTask(formation.name)];
  if (!unit.in_step) return [...lines, say.detached(formation.name, jobText(view, task))];
  const part = unit.posture?.kind === task.kind ? say.inStep : say.sidePart;
  return [...lines, part(formation.name, jobText(view, task))];
}

/** The Sanctions that narrow what the unit may do. */
function limits(view: View, { sanctions }: { sanctions: Sanctions }): string[] {
  const { fight, odds, stray, supply, withdraw } = sanctions;
  const { limits: limit } = say;
  const said = [
    fight === "odds" ? limit.odds(percent(odds)) : fight !== "always" && limit[fight],
    stray !== null && limit.stray(stray),
    supply !== "isolated" && limit.supply(view.rules.supply.states[supply].name),
    withdraw !== null && limit.withdraw(withdraw),
  ].filter((each) => each !== false);
  return said.length > 0 ? [say.sanctioned(said)] : [];
}
