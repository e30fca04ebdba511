/** The clock of a Cascade's playback, with pause, step and skip. */

import { computed, signal } from "@preact/signals";
import type { Tile } from "../map/scene.ts";
import { preferences } from "../storage/preferences.ts";
import { type Cascade, Frames } from "./frames.ts";
import { piecesOf } from "./pieces.ts";
import { beatsOf, hasteFor, LONGEST, lengthOf } from "./timeline.ts";

/** A slow frame moves the clock on by no more than this, so that nothing is missed. */
const LONGEST_FRAME = 80;

/** Whether a Cascade has all its events. */
export type Extent = "whole" | "more to come";

export class Playback {
  readonly time = signal(0);
  readonly paused = signal(false);
  readonly scene = computed(() => this.#reel.value.frames.at(this.time.value));
  /** How much has been played, from 0 to 1. */
  readonly share = computed(() => {
    const { extent, length, haste } = this.#reel.value;
    const whole = this.#spent + (length - this.time.value) / haste;
    return this.#spent / Math.max(whole, extent === "whole" ? 1 : LONGEST);
  });
  /** Where the turn's first fight or capture is, if it has one. */
  readonly highlight = computed(() => firstFightIn(this.#reel.value.cascade));

  readonly #reel;
  readonly #onEnd: () => void;
  /** What `time` was when each event became known. */
  #heard: readonly number[] = [];
  /** How long it has played for, at the usual speed. */
  #spent = 0;
  /** While stepping: the time at which to stop again. */
  #until = 0;
  #request = 0;

  constructor(cascade: Cascade, onEnd: () => void, extent: Extent = "whole") {
    this.#reel = signal(this.#wind(cascade, extent));
    this.#onEnd = onEnd;
    this.#tickAfter(performance.now());
  }

  get cascade(): Cascade {
    return this.#reel.value.cascade;
  }

  get beats() {
    return this.#reel.value.beats;
  }

  get length(): number {
    return this.#reel.value.length;
  }

  /** Takes the same Cascade with more events, and plays on without a jump. */
  extend(cascade: Cascade, extent: Extent): void {
    this.#reel.value = this.#wind(cascade, extent);
  }

  togglePause(): void {
    this.paused.value = !this.paused.value;
    this.#until = 0;
  }

  /** Plays to the end of the next thing that happens, and pauses there. */
  step(): void {
    const from = Math.max(this.time.value, this.#until);
    this.paused.value = true;
    this.#until = Math.min(this.length, ...this.beats.map((b) => b.end).filter((t) => t > from));
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
    this.#onEnd();
  }

  #wind(cascade: Cascade, extent: Extent) {
    const [{ events }, now] = [cascade.after, this.time.peek()];
    this.#heard = events.map((_, at) => this.#heard[at] ?? now);
    const beats = beatsOf(events, piecesOf(cascade.before, null), this.#heard);
    const length = Math.max(now, lengthOf(beats));
    const haste = hasteFor(length - now, this.#spent);
    return { cascade, extent, beats, length, haste, frames: new Frames(cascade, beats) };
  }

  #tickAfter(last: number): void {
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      const limit = this.paused.value ? Math.max(this.#until, this.time.value) : this.length;
      const passed = Math.min(now - last, LONGEST_FRAME) * preferences.value.speed;
      const { haste, extent } = this.#reel.value;
      const moved = Math.min(limit - this.time.value, passed * haste);
      this.#spent += moved / haste;
      this.time.value = Math.min(limit, this.time.value + passed * haste);
      if (this.time.value >= this.length && extent === "whole") this.stop();
      else this.#tickAfter(now);
    });
  }
}

function firstFightIn({ after }: Cascade): Tile | null {
  for (const event of after.events) {
    if (event.kind === "captured") return event.city;
    if (event.kind === "fought") return event.defender.tile;
  }
  return null;
}
