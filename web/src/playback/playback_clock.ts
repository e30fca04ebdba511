/** The clock of a turn's playback, with pause, step and skip. It stands still during a moment. */

import { batch, computed, signal } from "@preact/signals";
import type { Tile } from "../map/scene_types.ts";
import { piecesOf } from "../scene/unit_and_city_marks.ts";
import { preferences } from "../storage/preferences.ts";
import { AnimationFrames, type ResolvedTurn } from "./animation_frames.ts";
import { lengthOf, MAX_PLAYBACK_MS, scheduleEvents, speedUpFor } from "./event_timeline.ts";
import { MOMENT_MS, type Moment } from "./moments/moment_types.ts";
import type { TimedEvent } from "./timed_event.ts";

/** One frame advances the clock by at most this much, so that a slow frame skips nothing. */
const MAX_FRAME_MS = 80;
/** The same for a moment, whose sound does not wait for slow frames. */
const MAX_MOMENT_FRAME_MS = 250;

/** Whether all of the turn's events have arrived. */
export type Completeness = "whole" | "more to come";

export type MomentFinder = (turn: ResolvedTurn, timedEvents: readonly TimedEvent[]) => Moment[];

export class PlaybackClock {
  readonly time = signal(0);
  readonly paused = signal(false);
  /** The moment that is being shown, if there is one. */
  readonly moment = signal<Moment | null>(null);
  readonly hasMoments = computed(() => this.#timeline.value.moments.length > 0);
  readonly scene = computed(() => {
    const { frames, moments } = this.#timeline.value;
    const moment = this.moment.value;
    const showing = moment && { moment, progress: this.#momentProgress.value };
    return frames.at(this.time.value, moments.slice(0, this.#momentsShown.value), showing);
  });
  /** How much has been played, from 0 to 1. */
  readonly progress = computed(() => {
    const { extent: completeness, length, speedUp } = this.#timeline.value;
    const whole = this.#elapsed + (length - this.time.value) / speedUp;
    return this.#elapsed / Math.max(whole, completeness === "whole" ? 1 : MAX_PLAYBACK_MS);
  });
  /** The hex to bring into view: that of the first moment, or else of the first fight or capture. */
  readonly firstFight = computed(() => {
    const { turn, moments } = this.#timeline.value;
    if (this.moment.value?.mark.kind === "ending") return null;
    return moments.find(({ event }) => event)?.mark.at ?? firstFightIn(turn);
  });

  readonly #timeline;
  readonly #onEnd: () => void;
  readonly #findMoments: MomentFinder;
  readonly #momentProgress = signal(0);
  readonly #momentsShown = signal(0);
  /** The value of `time` when each event arrived. */
  #arrivalTimes: readonly number[] = [];
  /** How long the playback has run, in milliseconds at normal speed. */
  #elapsed = 0;
  /** While stepping: the time at which to stop again. */
  #until = 0;
  #request = 0;

  constructor(
    turn: ResolvedTurn,
    onEnd: () => void,
    completeness: Completeness = "whole",
    findMoments: MomentFinder = () => [],
  ) {
    this.#findMoments = findMoments;
    this.#timeline = signal(this.#buildTimeline(turn, completeness));
    this.#onEnd = onEnd;
    this.#tickAfter(performance.now());
  }

  get turn(): ResolvedTurn {
    return this.#timeline.value.turn;
  }

  get timedEvents() {
    return this.#timeline.value.timedEvents;
  }

  get moments(): readonly Moment[] {
    return this.#timeline.value.moments;
  }

  get length(): number {
    return this.#timeline.value.length;
  }

  /** Replaces the turn with a version that has more events, and continues from the same time. */
  extend(turn: ResolvedTurn, completeness: Completeness): void {
    this.#timeline.value = this.#buildTimeline(turn, completeness);
  }

  togglePause(): void {
    this.paused.value = !this.paused.value;
    this.#until = 0;
  }

  /** Plays to the end of the next event, or of a moment before it, and pauses there. */
  step(): void {
    const from = Math.max(this.time.value, this.#until);
    this.paused.value = true;
    const ends = this.timedEvents.map(({ end }) => end).filter((end) => end > from);
    // A moment can follow the last event, so the last step goes just past the end.
    this.#until = Math.min(this.length + 1, ...ends);
  }

  /** Ends the moment that is being shown. The playback goes on. */
  endMoment(): void {
    if (!this.moment.value) return;
    batch(() => {
      this.moment.value = null;
      this.#momentsShown.value++;
      this.#until = 0;
      if (this.#isFinished()) this.close();
    });
  }

  /** Skips the rest of the turn. The end of the game is still shown, and a second call skips it. */
  stop(): void {
    const ending = this.moments.at(-1);
    if (ending?.mark.kind !== "ending" || this.moment.value === ending) {
      this.close();
      return;
    }
    batch(() => {
      this.paused.value = false;
      this.#momentsShown.value = this.moments.length - 1;
      this.#begin(ending);
      this.time.value = this.length;
    });
  }

  /** Ends the playback at once. */
  close(): void {
    cancelAnimationFrame(this.#request);
    this.#onEnd();
  }

  #buildTimeline(turn: ResolvedTurn, completeness: Completeness) {
    const [{ events }, now] = [turn.after, this.time.peek()];
    this.#arrivalTimes = events.map((_, at) => this.#arrivalTimes[at] ?? now);
    const timedEvents = scheduleEvents(events, piecesOf(turn.before, null), this.#arrivalTimes);
    const length = Math.max(now, lengthOf(timedEvents));
    const speedUp = speedUpFor(length - now, this.#elapsed);
    return {
      turn,
      extent: completeness,
      timedEvents,
      moments: this.#findMoments(turn, timedEvents),
      length,
      speedUp,
      frames: new AnimationFrames(turn, timedEvents),
    };
  }

  #begin(moment: Moment): void {
    this.#momentProgress.value = 0;
    this.moment.value = moment;
  }

  #isFinished(): boolean {
    const { extent, length, moments } = this.#timeline.value;
    const shown = this.#momentsShown.value === moments.length;
    return extent === "whole" && this.time.value >= length && shown;
  }

  #tickAfter(last: number): void {
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      this.#tickAfter(now);
      const moment = this.moment.value;
      if (this.paused.value && this.#until <= this.time.value) return;
      if (moment) this.#advanceMoment(moment, Math.min(now - last, MAX_MOMENT_FRAME_MS));
      else batch(() => this.#advance(Math.min(now - last, MAX_FRAME_MS)));
    });
  }

  #advance(milliseconds: number): void {
    const { speedUp, extent, length, moments } = this.#timeline.value;
    const [time, next] = [this.time.value, moments[this.#momentsShown.value]];
    const limit = Math.min(length, next?.time ?? length, this.paused.value ? this.#until : length);
    const passed = milliseconds * preferences.value.speed * speedUp;
    this.time.value = Math.max(time, Math.min(limit, time + passed));
    this.#elapsed += (this.time.value - time) / speedUp;
    // The clock waits at a moment until the turn is whole, since only then is the choice final.
    if (next && this.time.value >= next.time && extent === "whole") this.#begin(next);
    else if (this.#isFinished()) this.close();
  }

  #advanceMoment({ mark }: Moment, milliseconds: number): void {
    // A fast playback shortens a moment by less, so that its caption can still be read.
    const speed = Math.sqrt(Math.max(1, preferences.value.speed));
    const progress = this.#momentProgress.value + (milliseconds * speed) / MOMENT_MS[mark.kind];
    if (progress < 1) this.#momentProgress.value = progress;
    else this.endMoment();
  }
}

function firstFightIn({ after }: ResolvedTurn): Tile | null {
  for (const event of after.events) {
    if (event.kind === "captured") return event.city;
    if (event.kind === "fought") return event.defender.tile;
  }
  return null;
}
