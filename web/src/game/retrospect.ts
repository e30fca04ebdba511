/** A look back over the game in play: which turn, through whose eyes, and the scene that gives. */

import { computed, effect, signal } from "@preact/signals";
import type { Ask } from "../core/workers.ts";
import type { Scene } from "../map/scene.ts";
import type { Moment, Report, View } from "../protocol.ts";
import type { Cascade } from "./frames.ts";
import { Latest } from "./latest.ts";
import { stillOf } from "./pieces.ts";
import { Playback } from "./playback.ts";
import { intentionsOf } from "./reporting.ts";
import { timeToFrame } from "./timing.ts";

/** The seat of a View through all eyes. It is no seat's, and not the neutrals'. */
export const ONLOOKER = -2;

/** While playing, a turn in which nothing is seen to move stays up for this long. */
const QUIET_MS = 250;

/** What was asked for and when, with the View or the reason that there is none. */
interface Sight {
  view: View | null;
  report: Report | null;
  error: string | null;
  asked: number;
}

function viewAt(now: View, { played, report: _, ...moment }: Moment): View {
  return { ...now, ...moment, turn: played + 1, staged: [] };
}

/** The turn that led to a View, from the game's record. There is none before the first. */
export async function lastCascade(ask: Ask, after: View): Promise<Cascade | null> {
  if (after.turn < 2) return null;
  const { moment } = await ask("recall", { turn: after.turn - 2, eyes: after.seat });
  return moment && { before: viewAt(after, moment), advice: null, after };
}

export class Retrospect {
  /** How many turns the game has had. */
  readonly last: number;
  readonly turn = signal(0);
  readonly eyes;
  readonly playing = signal(false);
  readonly playback = signal<Playback | null>(null);
  readonly sight: Latest<Sight>;

  readonly view = computed(() => this.sight.answer.value?.view ?? null);
  /** What the seat whose eyes these are made of it, if it is the computer's. */
  readonly report = computed(() => this.sight.answer.value?.report ?? null);
  readonly scene = computed(() => this.playback.value?.scene.value ?? this.#still.value);

  readonly #still = computed(() => {
    const [view, report] = [this.view.value, this.report.value];
    if (!view || !report) return view && stillOf(view);
    // The Operations say all that the Formations' flags would, and need the room.
    return { ...stillOf(view), formations: [], intentions: intentionsOf(view, report) };
  });
  readonly #now: View;
  readonly #truth: Scene["ground"] | null;
  readonly #everywhere: readonly number[];
  readonly #disposers: (() => void)[];
  #shown: View | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `truth` is the whole map's ground, once the player may see everything. */
  constructor(ask: Ask, now: View, truth: Scene["ground"] | null, fail: (error: Error) => void) {
    this.#now = now;
    this.#truth = truth;
    this.#everywhere = Object.keys(truth ?? {}).map(Number);
    this.last = now.turn - 1;
    this.turn.value = truth ? 0 : this.last;
    this.eyes = signal<number | null>(truth ? null : now.seat);
    this.sight = new Latest(fail, true);
    this.#disposers = [
      effect(() => {
        const [turn, eyes, asked] = [this.turn.value, this.eyes.value, performance.now()];
        this.sight.want(async () => {
          const { moment, error } = await ask("recall", { turn, eyes });
          const view = moment && this.#viewOf(moment, eyes);
          return { view, report: moment?.report ?? null, error, asked };
        });
      }),
      this.sight.answer.subscribe((sight) => sight && this.#show(sight)),
    ];
  }

  dispose(): void {
    this.pause();
    this.sight.want(null);
    for (const dispose of this.#disposers) dispose();
  }

  seek(turn: number): void {
    this.pause();
    this.turn.value = Math.max(0, Math.min(this.last, turn));
  }

  seeThrough(eyes: number | null): void {
    this.pause();
    this.eyes.value = eyes;
  }

  /** Plays turn after turn, from the start if it is at the end. */
  play(): void {
    this.playing.value = this.last > 0;
    this.turn.value = this.turn.value < this.last ? this.turn.value + 1 : 0;
  }

  pause(): void {
    this.playing.value = false;
    clearTimeout(this.#timer);
    this.playback.peek()?.stop();
  }

  #show({ view: after, asked }: Sight): void {
    const before = this.#shown;
    this.#shown = after;
    // The map draws in the next frame, and is on the screen by the one after.
    requestAnimationFrame(() => timeToFrame("scrub to a turn", asked));
    if (!this.playing.peek()) return;
    if (!after) this.pause();
    else if (before?.turn !== after.turn - 1 || before.seat !== after.seat) this.#goOn();
    else {
      this.playback.value = new Playback({ before, advice: null, after }, () => {
        this.playback.value = null;
        this.#goOn();
      });
    }
  }

  #goOn(): void {
    if (this.turn.peek() >= this.last) this.playing.value = false;
    if (this.playing.peek()) this.#timer = setTimeout(() => this.play(), QUIET_MS);
  }

  #viewOf(moment: Moment, eyes: number | null): View {
    const view = { ...viewAt(this.#now, moment), seat: eyes ?? ONLOOKER };
    if (eyes !== null || !this.#truth) return view;
    const built = moment.knowledge.ground;
    const ground = Object.keys(built).length > 0 ? { ...this.#truth, ...built } : this.#truth;
    return { ...view, knowledge: { ...moment.knowledge, ground, sight: this.#everywhere } };
  }
}
