/** The clock of a Cascade's playback, with pause, step and skip. */

import { computed, signal } from "@preact/signals";
import type { Tile } from "../map/scene.ts";
import { preferences } from "../storage/preferences.ts";
import { type Cascade, Frames } from "./frames.ts";
import { piecesOf } from "./pieces.ts";
import { type Beat, beatsOf, lengthOf } from "./timeline.ts";

/** A slow frame moves the clock on by no more than this, so that nothing is missed. */
const LONGEST_FRAME = 80;

export class Playback {
  readonly cascade: Cascade;
  readonly beats: readonly Beat[];
  readonly length: number;
  readonly time = signal(0);
  readonly paused = signal(false);
  readonly scene = computed(() => this.#frames.at(this.time.value));
  /** Where the turn's first fight or capture is, if it has one. */
  readonly highlight: Tile | null;

  readonly #frames: Frames;
  readonly #onEnd: () => void;
  /** While stepping: the time at which to stop again. */
  #until = 0;
  #request = 0;

  constructor(cascade: Cascade, onEnd: () => void) {
    const { before, after } = cascade;
    this.cascade = cascade;
    this.beats = beatsOf(after.events, piecesOf(before, null));
    this.#frames = new Frames(cascade, this.beats);
    this.#onEnd = onEnd;
    this.length = lengthOf(this.beats);
    const places = after.events.flatMap((event) => {
      if (event.kind === "captured") return [event.city];
      return event.kind === "fought" ? [event.defender.tile] : [];
    });
    this.highlight = places[0] ?? null;
    this.#tickAfter(performance.now());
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

  #tickAfter(last: number): void {
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      const limit = this.paused.value ? Math.max(this.#until, this.time.value) : this.length;
      const passed = Math.min(now - last, LONGEST_FRAME) * preferences.value.speed;
      this.time.value = Math.min(limit, this.time.value + passed);
      if (this.time.value >= this.length) this.stop();
      else this.#tickAfter(now);
    });
  }
}
