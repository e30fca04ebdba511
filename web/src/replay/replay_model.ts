/**
 * The state of the replay screen: the turn that is shown, the seat whose View is shown, and the
 * resulting scene.
 */

import { computed, effect, signal } from "@preact/signals";
import type { Scene } from "../map/scene_types.ts";
import type { ResolvedTurn } from "../playback/animation_frames.ts";
import { PlaybackClock } from "../playback/playback_clock.ts";
import type { RecallRequest, RecallResult, ReplayMoment, Report, View } from "../protocol.ts";
import { timeToFrame } from "../runtime/time_to_next_frame.ts";
import { staticSceneOf } from "../scene/unit_and_city_marks.ts";
import { intentionsOf } from "../view/ai_plan_text_and_marks.ts";
import { LatestRequestOnly } from "../worker_client/latest_request_only.ts";

/**
 * The `seat` of a View that combines all seats. It differs from every real seat and from the
 * neutral owner.
 */
export const ALL_SEATS = -2;

/** Fetches an earlier turn, from the worker or from a server. */
export type RecallTurn = (request: RecallRequest) => Promise<RecallResult>;

/** During automatic play, the pause between two turns. */
const QUIET_MS = 250;

/**
 * One loaded turn: its View or the reason that there is none, and the time at which it was
 * requested.
 */
interface LoadedTurn {
  view: View | null;
  report: Report | null;
  error: string | null;
  asked: number;
}

/** Returns the View `now` as it was at an earlier moment. */
export function viewAt(now: View, { played, report: _, ...moment }: ReplayMoment): View {
  return { ...now, ...moment, turn: played + 1, staged: [] };
}

/** Fetches the turn that led to a View from the game's history. Returns null in the first turn. */
export async function fetchLastTurn(recall: RecallTurn, after: View): Promise<ResolvedTurn | null> {
  if (after.turn < 2) return null;
  const { moment } = await recall({ turn: after.turn - 2, viewer: after.seat });
  return moment && { before: viewAt(after, moment), advice: null, after };
}

export class ReplayModel {
  /** The number of turns that have been played. */
  readonly lastTurn: number;
  readonly turn = signal(0);
  readonly viewpoint;
  readonly playing = signal(false);
  readonly playback = signal<PlaybackClock | null>(null);
  readonly loaded: LatestRequestOnly<LoadedTurn>;

  readonly view = computed(() => this.loaded.answer.value?.view ?? null);
  /** The Staff's Report for this turn, if the viewed seat is played by the computer. */
  readonly report = computed(() => this.loaded.answer.value?.report ?? null);
  readonly scene = computed(() => this.playback.value?.scene.value ?? this.#staticScene.value);

  readonly #staticScene = computed(() => {
    const [view, report] = [this.view.value, this.report.value];
    if (!view || !report) return view && staticSceneOf(view);
    // Hide the Formations' flags: the Operations show the same information, and need the space.
    return { ...staticSceneOf(view), formations: [], intentions: intentionsOf(view, report) };
  });
  readonly #now: View;
  readonly #fullGround: Scene["ground"] | null;
  readonly #allTiles: readonly number[];
  readonly #disposers: (() => void)[];
  #shown: View | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * `fullGround` is the ground of the whole map, or null while the player may not see everything.
   */
  constructor(
    recall: RecallTurn,
    now: View,
    fullGround: Scene["ground"] | null,
    fail: (error: Error) => void,
  ) {
    this.#now = now;
    this.#fullGround = fullGround;
    this.#allTiles = Object.keys(fullGround ?? {}).map(Number);
    this.lastTurn = now.turn - 1;
    this.turn.value = fullGround ? 0 : this.lastTurn;
    this.viewpoint = signal<number | null>(fullGround ? null : now.seat);
    this.loaded = new LatestRequestOnly(fail, true);
    this.#disposers = [
      effect(() => {
        const [turn, viewer, asked] = [this.turn.value, this.viewpoint.value, performance.now()];
        this.loaded.request(async () => {
          const { moment, error } = await recall({ turn, viewer });
          const view = moment && this.#viewOf(moment, viewer);
          return { view, report: moment?.report ?? null, error, asked };
        });
      }),
      this.loaded.answer.subscribe((sight) => sight && this.#show(sight)),
    ];
  }

  dispose(): void {
    this.pause();
    this.loaded.request(null);
    for (const dispose of this.#disposers) dispose();
  }

  seek(turn: number): void {
    this.pause();
    this.turn.value = Math.max(0, Math.min(this.lastTurn, turn));
  }

  setViewpoint(viewer: number | null): void {
    this.pause();
    this.viewpoint.value = viewer;
  }

  /** Plays the turns one after another. At the last turn, it starts again from the first. */
  play(): void {
    this.playing.value = this.lastTurn > 0;
    this.turn.value = this.turn.value < this.lastTurn ? this.turn.value + 1 : 0;
  }

  pause(): void {
    this.playing.value = false;
    clearTimeout(this.#timer);
    this.playback.peek()?.stop();
  }

  #show({ view: after, asked }: LoadedTurn): void {
    const before = this.#shown;
    this.#shown = after;
    // The map draws in the next frame, and is on the screen by the one after.
    requestAnimationFrame(() => timeToFrame("scrub to a turn", asked));
    if (!this.playing.peek()) return;
    if (!after) this.pause();
    else if (before?.turn !== after.turn - 1 || before.seat !== after.seat)
      this.#scheduleNextTurn();
    else {
      this.playback.value = new PlaybackClock({ before, advice: null, after }, () => {
        this.playback.value = null;
        this.#scheduleNextTurn();
      });
    }
  }

  #scheduleNextTurn(): void {
    if (this.turn.peek() >= this.lastTurn) this.playing.value = false;
    if (this.playing.peek()) this.#timer = setTimeout(() => this.play(), QUIET_MS);
  }

  #viewOf(moment: ReplayMoment, viewer: number | null): View {
    const view = { ...viewAt(this.#now, moment), seat: viewer ?? ALL_SEATS };
    if (viewer !== null || !this.#fullGround) return view;
    const built = moment.knowledge.ground;
    const ground =
      Object.keys(built).length > 0 ? { ...this.#fullGround, ...built } : this.#fullGround;
    // This View numbers the units differently from the seat whose script it has.
    const objectives = moment.script?.objectives.map((each) => ({ ...each, units: [] })) ?? [];
    const script = moment.script && { ...moment.script, objectives };
    return { ...view, script, knowledge: { ...moment.knowledge, ground, sight: this.#allTiles } };
  }
}
