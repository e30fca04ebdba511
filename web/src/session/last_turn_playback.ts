/** Keeps the last resolved turn, and starts and stops its playback. */

import { signal } from "@preact/signals";
import type { ResolvedTurn } from "../playback/animation_frames.ts";
import { findMoments } from "../playback/moments/find_moments.ts";
import { type Completeness, PlaybackClock } from "../playback/playback_clock.ts";
import { isOverFor } from "../view/victory_progress.ts";

export class LastTurnPlayback {
  /** The last resolved turn, as this seat saw it. */
  readonly turn = signal<ResolvedTurn | null>(null);
  /** Null while nothing is being played. */
  readonly playback = signal<PlaybackClock | null>(null);

  readonly #isImpartial: () => boolean;

  /** `isImpartial` says whether the end of the game is shown to more than this seat's player. */
  constructor(isImpartial: () => boolean) {
    this.#isImpartial = isImpartial;
  }

  play(turn: ResolvedTurn, completeness: Completeness = "whole"): PlaybackClock {
    this.stop();
    const onEnd = () => {
      this.playback.value = null;
    };
    this.playback.value = new PlaybackClock(turn, onEnd, completeness, (whole, timedEvents) =>
      findMoments(whole, timedEvents, this.#isImpartial()),
    );
    return this.playback.value;
  }

  /** Gives the whole turn to a playback that began early. One that was skipped stays skipped. */
  complete(begun: PlaybackClock, turn: ResolvedTurn): void {
    if (this.playback.value === begun) begun.extend(turn, "whole");
    // A skipped playback still shows the end of the game.
    else if (isOverFor(turn.after)) this.play(turn).stop();
  }

  /** Plays the last turn again. */
  replay(): void {
    if (this.turn.value) this.play(this.turn.value);
  }

  stop(): void {
    this.playback.value?.close();
  }

  clear(): void {
    this.stop();
    this.turn.value = null;
  }
}
