/** What the map shows at one moment of a Cascade's playback. */

import type { CityMark, Counter, Effect, Scene, Tile } from "../map/scene.ts";
import type { Advice, Fought, Harm, Party, View } from "../protocol.ts";
import { words } from "../words/words.ts";
import { cityMarksOf, contactCounter, countersOf, NO_MARKS, unitCounter } from "./pieces.ts";
import type { Beat } from "./timeline.ts";

/** How far into its target's hex an attacker lunges. */
const LUNGE = 0.32;

/** A resolved turn: the Views on either side of it, and the advice that went with the first. */
export interface Cascade {
  before: View;
  advice: Advice | null;
  after: View;
}

export class Frames {
  readonly #after: View;
  readonly #beats: readonly Beat[];
  readonly #opening: Scene;
  readonly #cities: ReadonlyMap<Tile, CityMark>;

  constructor({ before, advice, after }: Cascade, beats: readonly Beat[]) {
    this.#after = after;
    this.#beats = beats;
    this.#cities = new Map(cityMarksOf(after, null).map((mark) => [mark.tile, mark]));
    const known = new Map(cityMarksOf(before, advice).map((mark) => [mark.tile, mark]));
    this.#opening = {
      ...NO_MARKS,
      atlas: after.atlas,
      viewer: after.seat,
      ground: after.knowledge.ground,
      sight: [...new Set([...before.knowledge.sight, ...after.knowledge.sight])],
      cities: [...this.#cities.values()].map((mark) => known.get(mark.tile) ?? mark),
      ruins: before.knowledge.ruins,
      counters: countersOf(before, advice),
    };
  }

  at(time: number): Scene {
    const counters = new Map(this.#opening.counters.map((counter) => [counter.id, counter]));
    const effects: Effect[] = [];
    let { cities } = this.#opening;
    const change = (id: number, changes: Partial<Counter>) => {
      const counter = counters.get(id);
      if (counter) counters.set(id, { ...counter, ...changes });
    };
    for (const { event, start, end } of this.#beats) {
      if (time <= start) continue;
      const progress = Math.min(1, (time - start) / (end - start));
      const playing = progress < 1;
      switch (event.kind) {
        case "moved": {
          const along = progress * (event.path.length - 1);
          const [tile, toward] = event.path.slice(Math.floor(along));
          const motion = toward === undefined ? undefined : { toward, progress: along % 1 };
          change(event.unit, { tile, motion, dugIn: false });
          break;
        }
        case "sighted": {
          const opacity = counters.get(event.contact.id)?.age === 0 ? 1 : progress;
          const counter = contactCounter(this.#after, event.contact);
          counters.set(counter.id, { ...counter, opacity });
          break;
        }
        case "fought": {
          const { attacker, defender } = event;
          if (playing) effects.push(...this.#effectsOf(event, progress));
          if (playing && event.fire === "attack") {
            const lunge = LUNGE * Math.sin(Math.PI * Math.min(1, 2 * progress));
            change(attacker.id, { motion: { toward: defender.tile, progress: lunge } });
          }
          if (progress < 0.3) break;
          change(attacker.id, harmed(counters.get(attacker.id), event.attacker_harm));
          change(defender.id, harmed(counters.get(defender.id), event.defender_harm));
          if (event.result === "routed") change(defender.id, { routed: true });
          break;
        }
        case "lost":
          change(event.unit.id, { opacity: 1 - progress });
          if (playing) effects.push({ kind: "destroyed", at: event.unit.tile, progress });
          else counters.delete(event.unit.id);
          break;
        case "captured": {
          const { city, owner } = event;
          const taken = { ...this.#cities.get(city), owner };
          cities = cities.map((mark) => (mark.tile === city ? { ...mark, ...taken } : mark));
          if (playing) effects.push({ kind: "captured", at: city, owner, progress });
          break;
        }
        case "built": {
          const unit = this.#after.forces.units[event.unit.id];
          const counter = unit && unitCounter(this.#after, unit, null);
          if (counter) counters.set(counter.id, { ...counter, opacity: progress });
          break;
        }
      }
    }
    return { ...this.#opening, cities, counters: [...counters.values()], effects };
  }

  #effectsOf(event: Fought, progress: number): Effect[] {
    const { attacker, defender, result } = event;
    const kind = event.fire === "attack" ? "clash" : "shell";
    const effects: Effect[] = [{ kind, from: attacker.tile, at: defender.tile, progress }];
    const caption = (party: Party, harm: Harm | null, outcome: string) => {
      const text = [harm?.strength ? `−${harm.strength}` : "", outcome].join(" ").trim();
      const tone = party.owner === this.#after.seat ? "bad" : "good";
      if (text) effects.push({ kind: "caption", at: party.tile, text, tone, progress });
    };
    caption(attacker, event.attacker_harm, "");
    caption(defender, event.defender_harm, result ? words.captions[result] : "");
    return effects;
  }
}

function harmed(counter: Counter | undefined, harm: Harm | null): Partial<Counter> {
  if (!harm || !counter?.strength) return {};
  const strength = Math.max(0, counter.strength - harm.strength);
  return { strength, disorder: (counter.disorder ?? 0) + harm.disorder };
}
