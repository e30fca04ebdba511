/**
 * The text of a unit's "Why?" panel: what it did in the last turn, which order caused that, and
 * what it is doing now.
 */

import type { Deed, Fought, Sanctions, Unit, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { percent } from "../words/number_format.ts";
import { gaveWay, isAtAircraft, lossesIn, partiesText, resultText } from "./dispatch/fight_text.ts";
import {
  destinationText,
  jobText,
  locationText,
  partyName,
  statusText,
} from "./names_and_descriptions.ts";
import { postureName } from "./posture_definitions.ts";
import { answerToFire } from "./turn_report_text.ts";
import { shotThatTurnedBack } from "./turned_back.ts";
import { remedyText } from "./unit_remedies.ts";

const { why: say } = words;

const RETURN_FIRE: readonly Fought["fire"][] = ["support", "hold_fire", "flak", "intercept"];

export interface UnitExplanation {
  last: string[];
  now: string[];
}

export function explainUnit(view: View, unit: Unit, idle: boolean): UnitExplanation {
  const causes = unit.deeds.map((deed) => causeText(view, unit, deed));
  const deeds = unit.deeds
    .flatMap((deed, index) => [
      deedText(view, deed),
      causes[index] !== causes[index + 1] && causes[index],
    ])
    .filter((text) => typeof text === "string");
  const fights = view.events.filter((event) => event.kind === "fought");
  const ship = view.forces.units[unit.aboard ?? -1];
  const last = [
    ...deeds,
    ship && cargoMoveText(view, unit, ship),
    returnFireText(view, unit, fights),
    ...attackedTexts(view, unit, fights, say.it),
    ...(ship ? attackedTexts(view, ship, fights, say.itsShip) : []),
  ].filter((text): text is string => Boolean(text));
  return {
    last: last.length > 0 || view.turn === 1 ? last : [say.still],
    now: [
      `${statusText(view, unit, idle)}.`,
      ...[remedyText(unit) ?? []].flat(),
      ...authorityTexts(view, unit),
      ...sanctionTexts(view, unit),
    ],
  };
}

/**
 * Describes where cargo was carried. Cargo has no move events, so this uses its ship's moves after
 * it boarded.
 */
function cargoMoveText(view: View, unit: Unit, ship: Unit): string {
  const boarded = view.events.findLastIndex(
    (event) =>
      (event.kind === "boarded" && event.unit.id === unit.id) ||
      (event.kind === "moved" && event.unit === unit.id),
  );
  const since = view.events.slice(boarded + 1);
  if (!since.some((event) => event.kind === "moved" && event.unit === ship.id)) {
    return boarded < 0 && view.turn > 1 ? say.stayedAboard(partyName(view, ship)) : "";
  }
  return say.carried(partyName(view, ship), destinationText(view, ship.tile));
}

/**
 * Describes the fire with which a unit answered enemy moves. Such fire is not in the unit's
 * `deeds`.
 */
function returnFireText(view: View, unit: Unit, fights: readonly Fought[]): string {
  const targets = fights.flatMap(({ attacker, defender, fire }) =>
    attacker.id === unit.id && RETURN_FIRE.includes(fire) ? defender : [],
  );
  return targets.length > 0 ? say.covered(partiesText(view, targets)) : "";
}

/** Describes who attacked a unit, in the air and on the surface, and with what result. */
function attackedTexts(
  view: View,
  unit: Unit,
  fights: readonly Fought[],
  subject: string,
): string[] {
  return [true, false].flatMap((aloft) => {
    const blows = fights.filter((f) => f.defender.id === unit.id && isAtAircraft(f) === aloft);
    const telling = blows.findLast(gaveWay) ?? blows[0];
    if (!telling) return [];
    const turned = aloft && shotThatTurnedBack(view, unit);
    const attackers = blows.map(({ attacker }) => attacker);
    return [
      (aloft ? say.firedOn : say.attacked)(subject, partiesText(view, attackers), blows.length),
      say.outcome(
        lossesIn(blows, "defender"),
        turned ? words.turnedBack.result : resultText(view, telling),
      ),
    ];
  });
}

function deedText(view: View, { act, tile, motive, share }: Deed): string {
  const place = (act === "moved" ? destinationText : locationText)(view, tile);
  const odds = share === null ? "" : say.expectedShare(percent(share));
  return [say.acts[act](place, motive ? say.motives[motive] : ""), odds].join(" ").trim();
}

function causeText(view: View, unit: Unit, { cause, reflex, job }: Deed): string {
  if (reflex) return say.byReflex(words.reflexes[reflex].name);
  const kind = job.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const name = postureName(kind);
  if (!name) return "";
  const formation = view.forces.formations[unit.formation ?? -1];
  return cause === "formation" ? say.byFormation(formation?.name, name) : say.byOrder(name);
}

/** Returns what the player can do to help a unit that is blocked. */
/** Explains whose job the unit is doing, if a Reflex or its Formation is involved. */
function authorityTexts(view: View, unit: Unit): string[] {
  const formation = view.forces.formations[unit.formation ?? -1];
  const task = formation?.tasks[0]?.posture;
  const lines = [];
  if (unit.response) {
    const answer = answerToFire(unit.response);
    lines.push(answer ? say.answers[answer] : words.reflexes[unit.response.reflex].why);
    if (unit.posture) lines.push(say.resumes(jobText(view, unit.posture)));
  }
  if (!formation) return lines;
  if (!task) return [...lines, say.noTask(formation.name)];
  if (!unit.in_step) return [...lines, say.detached(formation.name, jobText(view, task))];
  const part = unit.posture?.kind === task.kind ? say.inStep : say.sidePart;
  return [...lines, part(formation.name, jobText(view, task))];
}

/** Describes the Sanctions that limit what the unit may do. */
function sanctionTexts(view: View, { sanctions }: { sanctions: Sanctions }): string[] {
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
