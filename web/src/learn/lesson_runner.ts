/**
 * Tracks the player's progress through a lesson: the current step, and the next action to suggest.
 */

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { MapSelection } from "../input/map_selection.ts";
import type { RealmPanelState } from "../realm/realm_panel_state.ts";
import type { GameSession } from "../session/game_session.ts";
import type { QuietTurnSkipper } from "../session/skip_quiet_turns.ts";
import { preferences, setPreferences } from "../storage/preferences.ts";
import type { ScreenPart } from "../view/controls_that_matter.ts";
import { words } from "../words/all_ui_text.ts";
import { storedStep, storeStep } from "./lesson_progress.ts";
import { LESSONS, type Lesson } from "./lesson_steps.ts";
import type { LessonContext, LessonStep } from "./step_types.ts";

export const lessonOf = ({ view }: GameSession) =>
  LESSONS.find(({ scenario }) => scenario === view.peek().scenario);

interface LessonModels {
  session: GameSession;
  selection: MapSelection;
  realmPanel: RealmPanelState;
  autoEndTurn: QuietTurnSkipper;
  compact: ReadonlySignal<boolean>;
  coarse: ReadonlySignal<boolean>;
}

export class LessonRunner {
  readonly lesson: Lesson;
  /** The index of the current step. It never decreases. */
  readonly stepIndex = signal(0);
  readonly step = computed(() => this.lesson.steps[this.stepIndex.value] as LessonStep);
  /** The player's next action, or null while the game is busy. */
  readonly cue = computed(() => {
    const { session, autoEndTurn } = this.#models;
    const now = this.#context();
    const busy =
      !session.takesOrders.value || session.orders.pending.value || autoEndTurn.running.value;
    // Which button confirms an order is not known until its preview has arrived.
    const { pinned, proposal } = this.#models.selection;
    if (pinned.value !== null && proposal.answer.value?.tile !== pinned.value) return null;
    const gathers = this.#models.selection.alternative.value?.kind === "gather";
    if (gathers && !busy) return { press: words.preview.scattered.gather };
    return now && !busy ? this.step.value.cue(now) : null;
  });

  readonly #models: LessonModels;
  readonly #disposers: (() => void)[];

  constructor(lesson: Lesson, models: LessonModels) {
    this.lesson = lesson;
    this.#models = models;
    const { session } = models;
    this.stepIndex.value = Math.min(lesson.steps.length - 1, storedStep(session.id));
    this.#disposers = [
      effect(() => {
        models.autoEndTurn.stopsOnlyForNews = this.step.value.ignoresIdleUnits ?? false;
      }),
      effect(() => storeStep(session.id, this.stepIndex.value, session.view.value)),
      effect(() => {
        const now = this.#context();
        const watching = session.playback.value && !models.autoEndTurn.running.value;
        if (now && !watching && this.step.value.done?.(now)) this.advance();
      }),
      effect(() => {
        const { outcome, seat } = session.view.value;
        const { learnt } = preferences.value;
        const won = outcome?.winner === seat && !learnt.includes(lesson.key);
        if (won) setPreferences({ learnt: [...learnt, lesson.key] });
      }),
    ];
  }

  advance(): void {
    this.#models.autoEndTurn.stop();
    this.stepIndex.value = Math.min(this.lesson.steps.length - 1, this.stepIndex.peek() + 1);
  }

  /** Returns whether a part of the screen is shown. A unit's details stay folded, to leave room. */
  shows(part: ScreenPart): boolean {
    if (part === "unitDetails") return false;
    const revealedAt = this.lesson.steps.findIndex(({ reveals }) => reveals?.includes(part));
    return revealedAt <= this.stepIndex.value;
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
  }

  /**
   * Returns null until the advice matches the current View, because steps need to know which units
   * are idle.
   */
  #context(): LessonContext | null {
    const { session, selection, realmPanel, compact, coarse } = this.#models;
    const view = session.view.value;
    return session.adviceTracker.isCurrent.value
      ? { view, selection, realmPanel, compact: compact.value, touch: coarse.value }
      : null;
  }
}
