/** Computes the scene that the map shows at any moment of a turn's playback. */

import { smoothstep } from "../map/geometry.ts";
import { type CityMark, type Effect, NEUTRAL, type Scene, type Tile } from "../map/scene_types.ts";
import type {
  Advice,
  Captured,
  Fought,
  Harm,
  Lost,
  Moved,
  ObservedUnit,
  Ruleset,
  View,
} from "../protocol.ts";
import { objectiveMarksOf } from "../scene/objective_marks.ts";
import { territoryOfView } from "../scene/territory.ts";
import {
  cityMarksOf,
  contactCounter,
  NO_MARKS,
  type Piece,
  piecesOf,
  stowCargo,
  unitCounter,
  worksitesOf,
} from "../scene/unit_and_city_marks.ts";
import { domainOf } from "../view/unit_queries.ts";
import { victoryMarksOf } from "../view/victory_progress.ts";
import { words } from "../words/all_ui_text.ts";
import { flightPosition, type Sortie, sortiesOf } from "./flight_animation.ts";
import type { Moment, MomentFrame } from "./moments/moment_types.ts";
import type { TimedEvent } from "./timed_event.ts";

/** How far an attacker moves toward its target, as a share of the distance. */
const LUNGE = 0.32;

/** The part of a moment's progress in which its own event is animated. */
const MOMENT_EVENT = [0.4, 0.7] as const;

/** For each way of losing a unit: the effect that is shown, and the animation of the counter. */
const FATES = {
  surrendered: { effect: "surrender" },
  overrun: { effect: "destroyed" },
  starved: { effect: "destroyed" },
  sunk: { effect: "sunk", plight: "sinking" },
  drowned: { effect: "sunk" },
  shot_down: { effect: "downed", plight: "falling" },
} as const satisfies Record<Lost["fate"], unknown>;

/** A resolved turn: the Views before and after it, and the advice on the View before. */
export interface ResolvedTurn {
  before: View;
  advice: Advice | null;
  after: View;
}

/** The counters and effects of one frame, while the events up to that time are applied to them. */
class FrameBuilder {
  readonly time: number;
  readonly pieces: Map<number, Piece>;
  readonly effects: Effect[] = [];

  constructor(time: number, pieces: readonly Piece[]) {
    this.time = time;
    this.pieces = new Map(pieces.map((piece) => [piece.id, piece]));
  }

  change(id: number, changes: Partial<Piece>): void {
    const piece = this.pieces.get(id);
    if (piece) this.pieces.set(id, { ...piece, ...changes });
  }
}

export class AnimationFrames {
  readonly #after: View;
  readonly #timedEvents: readonly TimedEvent[];
  readonly #sorties: ReadonlyMap<number, Sortie>;
  readonly #pieces: readonly Piece[];
  readonly #opening: Scene;
  readonly #cities: ReadonlyMap<Tile, CityMark>;

  constructor({ before, advice, after }: ResolvedTurn, timedEvents: readonly TimedEvent[]) {
    this.#after = after;
    this.#timedEvents = timedEvents;
    this.#sorties = sortiesOf(timedEvents);
    this.#pieces = piecesOf(before, advice);
    this.#cities = new Map(cityMarksOf(after, null).map((mark) => [mark.tile, mark]));
    const known = new Map(cityMarksOf(before, advice).map((mark) => [mark.tile, mark]));
    this.#opening = {
      ...NO_MARKS,
      atlas: after.atlas,
      viewer: after.seat,
      ground: after.knowledge.ground,
      sight: [...new Set([...before.knowledge.sight, ...after.knowledge.sight])],
      cities: [...this.#cities.values()].map((mark) => known.get(mark.tile) ?? mark),
      territory: { ...territoryOfView(before), advances: [] },
      ruins: before.knowledge.ruins,
      worksites: worksitesOf(after),
      objectives: objectiveMarksOf(before),
      victoryMarkers: victoryMarksOf(before, advice?.race.rival_vigils ?? []),
    };
  }

  /** The event of a moment plays while that moment is `showing`, and not again once it is `shown`. */
  at(time: number, shown: readonly Moment[] = [], showing: MomentFrame | null = null): Scene {
    const played = new Map(shown.map(({ event }) => [event, 1]));
    if (showing) played.set(showing.moment.event, smoothstep(showing.progress, ...MOMENT_EVENT));
    const stage = new FrameBuilder(time, this.#pieces);
    const { pieces, effects } = stage;
    let { cities } = this.#opening;
    for (const { event, start, end, echo, drop } of this.#timedEvents) {
      const progress = played.get(event) ?? Math.min(1, (time - start) / (end - start));
      if (!(progress > 0)) continue;
      const playing = progress < 1;
      switch (event.kind) {
        case "moved":
          if (event.pace === "fly") this.#fly(stage, event, progress, drop);
          else this.#march(stage, event, progress);
          break;
        case "boarded":
          stage.change(
            event.unit.id,
            playing ? { opacity: 1 - progress } : { opacity: 1, aboard: event.ship },
          );
          if (playing) effects.push({ kind: "boarding", at: event.unit.tile, progress });
          break;
        case "sighted": {
          const known = pieces.get(event.contact.id);
          const counter = contactCounter(this.#after, event.contact);
          const opacity = known?.age === 0 ? 1 : progress;
          const sortie = this.#sorties.get(counter.id);
          const coming = sortie && time < sortie.end ? { ...sortie, height: 1 } : undefined;
          pieces.set(counter.id, { ...counter, opacity, aloft: known?.aloft ?? coming });
          break;
        }
        case "fought":
          this.#fight(stage, event, progress, echo);
          break;
        case "lost":
          this.#lose(stage, event, progress);
          break;
        case "captured": {
          const { city, owner } = event;
          const taken = { ...this.#cities.get(city), owner };
          cities = cities.map((mark) => (mark.tile === city ? { ...mark, ...taken } : mark));
          if (event !== showing?.moment.event) this.#capture(stage, event, progress);
          break;
        }
        case "evacuated":
          stage.change(event.unit.id, { opacity: 1 - progress });
          break;
        case "arrived":
        case "built": {
          const unit = this.#after.forces.units[event.unit.id];
          const counter = unit && unitCounter(this.#after, unit, null);
          if (counter) pieces.set(counter.id, { ...counter, opacity: progress });
          break;
        }
        case "installed": {
          const text = this.#after.rules.land.installations[event.what].name;
          if (playing)
            effects.push({ kind: "caption", at: event.tile, text, tone: "plain", progress });
          break;
        }
      }
    }
    const counters = stowCargo(pieces.values());
    // Hide a finished white flag or wreck if another unit has entered its hex, or it would seem to
    // belong to that unit.
    const held = new Set(counters.map((counter) => counter.tile));
    const stays = (effect: Effect) =>
      effect.progress < 1 || "path" in effect || effect.kind === "captured" || !held.has(effect.at);
    if (showing) {
      // A moment is drawn alone, because other effects would be frozen halfway.
      const [{ mark }, { progress }] = [showing.moment, showing];
      const effect = { kind: "moment", at: mark.at, mark, progress } as const;
      return { ...this.#opening, cities, counters, effects: [effect] };
    }
    return { ...this.#opening, cities, counters, effects: effects.filter(stays) };
  }

  #march(stage: FrameBuilder, { unit, path, pace }: Moved, progress: number): void {
    const piece = stage.pieces.get(unit);
    const along = progress * (path.length - 1);
    const [tile, toward] = path.slice(Math.floor(along));
    const motion = toward === undefined ? undefined : { toward, progress: along % 1 };
    const [from, at] = path as readonly [Tile, Tile];
    const playing = progress < 1;
    if (playing && typeof piece?.aboard === "number")
      stage.effects.push({ kind: "landing", from, at, progress });
    const fleeing = pace === "retreat" && piece?.routed;
    if (pace === "retreat")
      stage.effects.push({ kind: fleeing ? "rout" : "retreat", path, at, progress });
    const plight = fleeing && playing ? ({ kind: "fleeing", progress } as const) : undefined;
    stage.change(unit, { tile, motion, plight, dugIn: false, aboard: null });
  }

  #fly(stage: FrameBuilder, { unit, path }: Moved, progress: number, drop: boolean): void {
    const [sortie, piece] = [this.#sorties.get(unit), stage.pieces.get(unit)];
    if (!sortie || !piece) return;
    const { forces, knowledge } = this.#after;
    const outOfSight = knowledge.contacts[unit]?.live === false;
    const drops = drop && !outOfSight;
    // Paratroops fly during the first half of the event's time, and descend during the second.
    const descent = drops ? Math.max(0, 2 * progress - 1) : 0;
    const flown = flightPosition(
      path,
      drops ? Math.min(1, 2 * progress) : progress,
      sortie,
      descent > 0 ? sortie.end : stage.time,
    );
    stage.change(unit, { ...flown, aboard: null, dugIn: false });
    if (flown.aloft) return;
    stage.change(unit, { aboard: forces.units[unit]?.aboard, age: outOfSight ? 1 : piece.age });
    if (descent > 0 && descent < 1) {
      stage.change(unit, { opacity: smoothstep(descent, 0.4, 1) });
      stage.effects.push({
        kind: "drop",
        at: flown.tile,
        owner: piece.owner ?? NEUTRAL,
        progress: descent,
      });
    }
  }

  #fight(stage: FrameBuilder, event: Fought, progress: number, echo: boolean): void {
    const { attacker, defender, fire, result } = event;
    if (progress < 1 && !echo) {
      const kind = fightEffectOf(this.#after.rules, event);
      stage.effects.push({ kind, from: attacker.tile, at: defender.tile, progress });
      this.#caption(stage, attacker, progress, lossCaption(event.attacker_harm));
      this.#caption(stage, defender, progress, lossCaption(event.defender_harm));
      this.#caption(stage, defender, progress, result ? words.fightCaptions[result] : "", 1);
      const swing = Math.sin(Math.PI * Math.min(1, (fire === "attack" ? 2 : 1) * progress));
      const [tile, toward] = [attacker.tile, defender.tile];
      // The attacker may be aboard a ship. It is drawn outside the ship while it fights.
      if (kind === "clash") {
        stage.change(attacker.id, {
          tile,
          motion: { toward, progress: LUNGE * swing },
          aboard: null,
        });
      } else if (fire === "intercept") {
        const [from, to] = progress < 0.6 ? [tile, toward] : [toward, tile];
        const [motion, aloft] = [
          { toward, progress: 0.8 * swing ** 0.5 },
          { height: swing ** 0.5, from, to },
        ];
        stage.change(attacker.id, { tile, motion, aloft, aboard: null });
      }
    }
    if (kindOf(this.#after.rules, attacker)?.abilities.includes("submerge"))
      stage.change(attacker.id, { submerged: false });
    if (progress < 0.3) return;
    stage.change(attacker.id, damageChanges(stage.pieces.get(attacker.id), event.attacker_harm));
    stage.change(defender.id, damageChanges(stage.pieces.get(defender.id), event.defender_harm));
    if (result === "routed") stage.change(defender.id, { routed: true });
  }

  #capture(stage: FrameBuilder, { city: at, owner, previous }: Captured, progress: number): void {
    const { effects } = stage;
    const earlier = effects.findIndex((effect) => effect.kind === "captured" && effect.at === at);
    if (earlier >= 0) effects.splice(earlier, 1);
    effects.push({ kind: "captured", at, owner, previous, progress });
    const { seat } = this.#after;
    if (progress >= 1 || (owner !== seat && previous !== seat)) return;
    const [text, tone] =
      owner === seat
        ? ([words.moments.cityTaken, "good"] as const)
        : ([words.moments.cityLost, "bad"] as const);
    effects.push({ kind: "caption", at, text, tone, raised: 2.6, progress });
  }

  #lose(stage: FrameBuilder, { unit, fate }: Lost, progress: number): void {
    const shown = FATES[fate];
    if (progress < 1 || shown.effect !== "destroyed")
      stage.effects.push({ kind: shown.effect, at: unit.tile, progress });
    if (progress >= 1) {
      stage.pieces.delete(unit.id);
      return;
    }
    this.#caption(stage, unit, progress, words.lossCaptions[fate]);
    const plight = "plight" in shown ? { kind: shown.plight, progress } : undefined;
    stage.change(unit.id, { plight, opacity: smoothstep(progress, 1, plight ? 0.7 : 0) });
  }

  #caption(
    stage: FrameBuilder,
    { id, tile, owner }: ObservedUnit,
    progress: number,
    text: string,
    line = 0,
  ): void {
    const tone = owner === this.#after.seat ? "bad" : "good";
    const raised = line + (stage.pieces.get(id)?.aloft ? 1.4 : 0);
    if (text) stage.effects.push({ kind: "caption", at: tile, text, tone, raised, progress });
  }
}

const kindOf = (rules: Ruleset, { type }: ObservedUnit) =>
  type === null ? undefined : rules.units[type];
const lossCaption = (harm: Harm | null) => (harm?.strength ? `−${harm.strength}` : "");

/** Returns the kind of effect for a fight, based on what the viewer knows about the attacker. */
function fightEffectOf(rules: Ruleset, { fire, attacker }: Fought) {
  const abilities = kindOf(rules, attacker)?.abilities ?? [];
  switch (fire) {
    case "attack":
      return abilities.includes("submerge") ? "torpedo" : "clash";
    case "strike":
      return "bombs";
    case "flak":
      return "flak";
    case "intercept":
      return "dogfight";
    case "bombard":
    case "support":
    case "hold_fire":
      if (abilities.includes("barrage")) return "rockets";
      return domainOf(kindOf(rules, attacker)) === "sea" ? "salvo" : "shell";
  }
}

function damageChanges(piece: Piece | undefined, harm: Harm | null): Partial<Piece> {
  if (!harm || !piece?.strength) return {};
  const strength = Math.max(0, piece.strength - harm.strength);
  return { strength, disorder: (piece.disorder ?? 0) + harm.disorder };
}
