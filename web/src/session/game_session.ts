/**
 * The open game: its View, and the steps from one turn to the next. It contains no rules, and
 * leaves everything that depends on the way of playing to its `Backend`.
 */

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { ResolvedTurn } from "../playback/animation_frames.ts";
import type { PlaybackClock } from "../playback/playback_clock.ts";
import { StreamedPlayback } from "../playback/streamed_playback.ts";
import type { Advice, Seating, View, ViewUpdate } from "../protocol.ts";
import { fetchLastTurn } from "../replay/replay_model.ts";
import { timeToFrame } from "../runtime/time_to_next_frame.ts";
import type { SaveSummary } from "../storage/saves_db.ts";
import { isOverFor } from "../view/victory_progress.ts";
import { applyDelta } from "../worker_client/apply_view_delta.ts";
import type { Workers } from "../worker_client/game_and_ai_workers.ts";
import type { BotAndPluginRunner } from "../workshop/bot_and_plugin_runner.ts";
import { AdvisorReportFetcher } from "./advisor_report_fetcher.ts";
import { AiScheduler, needsStaffWorker } from "./ai_scheduler.ts";
import type { BackendHost, Mode, UpdateCall } from "./backends/backend_interface.ts";
import { type AnyBackend, type BackendStart, createBackends } from "./backends/create_backends.ts";
import { LastTurnPlayback } from "./last_turn_playback.ts";
import { type OrderAction, OrderStaging } from "./order_staging_and_undo.ts";
import { SaveSummaryBuilder } from "./save_summary.ts";
import type { GameStore } from "./stores/game_store_interface.ts";
import { TaskQueue } from "./task_queue.ts";

export interface SessionStart extends BackendStart {
  id: string;
  view: View;
  seating: Seating;
  /** The game's name. A name that the browser has already stored takes priority. */
  name?: string;
  /** True if the game was opened to watch its replay. */
  reviewing?: boolean;
}

export class GameSession implements BackendHost {
  readonly id: string;
  readonly reviewing: boolean;
  readonly view: Signal<View>;
  readonly seating: Signal<Seating>;
  readonly coveredBy = signal<Mode | null>(null);
  /** Incremented on a change of seat or a rollback, so that the screen is built again. */
  readonly viewEpoch = signal(0);
  /** True from End turn until the core has accepted the commit. */
  readonly resolving = signal(false);

  /** The backend of the current way of playing, which can change while the game is open. */
  readonly backend = computed(() => this.backendFor(this.seating.value.mode));
  readonly backendFor: (mode: Mode) => AnyBackend;
  readonly store: GameStore;
  readonly workers: Pick<Workers, "game" | "staff">;
  readonly orders: OrderStaging;
  readonly ai: AiScheduler;
  readonly adviceTracker: AdvisorReportFetcher;
  readonly advice: ReadonlySignal<Advice | null>;
  readonly lastTurn = new LastTurnPlayback(
    () => this.backend.peek().sharesScreen || this.seating.peek().watching,
  );
  readonly playback: ReadonlySignal<PlaybackClock | null> = this.lastTurn.playback;
  /** Reports a failure, unless this game has been closed. */
  readonly fail: (error: Error) => void;

  /** True if the game is over for this player. It may go on for the others. */
  readonly over = computed(() => isOverFor(this.view.value));
  readonly takesOrders = computed(
    () => this.#mayCommit.value && !this.resolving.value && !this.playback.value,
  );

  readonly #mayCommit = computed(
    () => !this.over.value && !this.view.value.committed && !this.coveredBy.value,
  );
  /** What each seat saw when it last ended a turn here. Recalling that from the history is slow. */
  readonly #endedTurns = new Map<number, Omit<ResolvedTurn, "after">>();
  readonly #queue: TaskQueue;
  readonly #summaries: SaveSummaryBuilder;

  /** `fail` is called when a worker fails. No method of this class rejects. */
  constructor(
    workers: Workers,
    programs: BotAndPluginRunner,
    start: SessionStart,
    fail: (error: Error) => void,
  ) {
    this.id = start.id;
    this.reviewing = start.reviewing ?? start.seating.watching;
    this.view = signal(start.view);
    this.seating = signal(start.seating);
    this.#queue = new TaskQueue(fail);
    this.fail = this.#queue.fail;
    this.#summaries = new SaveSummaryBuilder(start.id, start.name);

    this.backendFor = createBackends(this, workers.game, start);
    const backend = this.backend.peek();
    this.store = backend.store;
    this.workers = { game: backend.ask, staff: workers.staff };
    this.orders = new OrderStaging(this, this.#queue, () => this.#adviseAndSave());
    this.ai = new AiScheduler(this, programs);
    this.adviceTracker = new AdvisorReportFetcher(this.view, backend.ask);
    this.advice = this.adviceTracker.latest;

    if (!backend.hasFullGame || !needsStaffWorker(start.view)) workers.retireStaff();
    const prepared = this.#queue.run(() => this.#prepareOrders());
    this.#queue.run(async () => {
      const recalled = fetchLastTurn(backend.recall, start.view).then((turn) => {
        this.lastTurn.turn.value ??= turn;
      });
      // Do not make the player's orders wait for the network.
      if (backend.recallUsesNetwork) recalled.catch(this.fail);
      else await recalled;
      this.#repeatInterruptedCommit();
    });
    this.ai.start(prepared);
    backend.onOpen({ fromOwnSave: start.stored !== undefined });
  }

  /**
   * Stages the orders of one action, and returns whether the core accepted them.
   *
   * Give orders that edit something as a function. It is called with the View after all earlier
   * actions, so that quick edits do not overwrite one another.
   */
  give(action: OrderAction): Promise<boolean> {
    return this.orders.give(action);
  }

  /** Asks the Staff to give orders in its Theatres again. */
  delegate(): void {
    this.#queue.run(() => this.#prepareOrders(true));
  }

  /** Commits the player's orders after the AI's. The turn is resolved if nobody else is awaited. */
  endTurn(): void {
    const { turn, seat } = this.view.value;
    const start = performance.now();
    this.#queue.run(async () => {
      const before = this.view.value;
      if (!this.#mayCommit.value || turn !== before.turn || seat !== before.seat) return;
      this.lastTurn.stop();
      this.resolving.value = true;
      await this.store.beforeCommit(before);
      await this.ai.finished;
      const backend = this.backend.peek();
      const stream = new StreamedPlayback(before, this.advice.value, (firstEvents) => {
        if (this.#queue.closed || !backend.mayShowTurnEarly()) return null;
        timeToFrame("end turn to playback", start);
        return this.lastTurn.play(firstEvents, "more to come");
      });
      const { delta, seating } = await backend.order([{ kind: "commit", turn }], stream.onEvents);
      const after = applyDelta(before, delta);
      this.#endedTurns.set(seat, { before, advice: this.advice.value });
      batch(() => {
        this.resolving.value = false;
        this.backendFor(seating.mode).onCommitted(before, seating);
        this.#show(after, seating, this.#turnLeadingTo(after), stream.playback);
      });
      if (!stream.playback) timeToFrame("end turn to playback", start);
      timeToFrame("end turn to its result", start);
      await this.#resumePlay();
      this.store.afterCommit(before).catch(this.fail);
    });
  }

  changeSeat(seat: number): void {
    this.#queue.run(async () => {
      if (!this.coveredBy.value) return;
      const { delta, seating } = await this.workers.game("switch_seat", { seat });
      const [view, ended] = [applyDelta(this.view.value, delta), this.#endedTurns.get(seat)];
      const turn =
        ended?.before.turn === view.turn - 1
          ? { ...ended, after: view }
          : await fetchLastTurn(this.backend.peek().recall, view);
      batch(() => {
        this.#forgetView();
        this.coveredBy.value = null;
        this.lastTurn.turn.value = turn;
        this.#show(view, seating, view.staged.length > 0 ? null : turn);
      });
      await this.#resumePlay();
      this.#repeatInterruptedCommit();
    });
  }

  applyUpdate(call: UpdateCall): Promise<ViewUpdate | undefined> {
    return this.#queue.run(async () => {
      const { view, ...update } = await this.#callAfterAi(call);
      const jumped = this.backend.peek().isJump(view, update.seating);
      batch(() => {
        if (jumped) this.#forgetView();
        this.#show(view, update.seating, jumped ? null : this.#turnLeadingTo(view));
      });
      await this.#resumePlay();
      return update;
    });
  }

  updateSeating(call: UpdateCall): void {
    this.#queue.run(async () => {
      this.seating.value = (await call(this.workers.game)).seating;
      this.#save();
    });
  }

  /** Resolves when all orders given so far are in the save. */
  async flush(): Promise<void> {
    await this.#queue.run(() => this.store.save(() => this.summary()));
  }

  /** Returns this game's entry in the list of saved games. */
  summary(): SaveSummary {
    const details = this.backend.value.saveDetails();
    return this.#summaries.build(this.view.value, this.seating.value, details);
  }

  /** Stops all work, so that no call from this game reaches the next game in the same workers. */
  close(): void {
    this.#queue.close();
    this.backend.peek().onClose();
    this.ai.stop();
    this.lastTurn.stop();
  }

  /** Makes a call after the AI has committed, so that the AI is never the last to commit. */
  async #callAfterAi(call: UpdateCall): Promise<ViewUpdate & { view: View }> {
    await this.ai.finished;
    const update = await call(this.workers.game);
    return { ...update, view: applyDelta(this.view.value, update.delta) };
  }

  /** Returns the turn between the current View and `after`, or null if none was resolved. */
  #turnLeadingTo(after: View): ResolvedTurn | null {
    const before = this.view.value;
    return after.turn > before.turn ? { before, advice: this.advice.value, after } : null;
  }

  /** Shows a View. A playback that has already `begun` continues, or stays skipped. */
  #show(
    view: View,
    seating: Seating,
    turn: ResolvedTurn | null,
    begun?: PlaybackClock | null,
  ): void {
    this.view.value = view;
    this.seating.value = seating;
    if (!turn) return;
    this.orders.undone.value = [];
    this.lastTurn.turn.value = turn;
    if (begun) this.lastTurn.complete(begun, turn);
    else if (!this.coveredBy.value) this.lastTurn.play(turn);
  }

  /** Discards everything that belongs to another seat, or to a turn that was rolled back. */
  #forgetView(): void {
    this.lastTurn.clear();
    this.adviceTracker.clear();
    this.orders.undone.value = [];
    this.orders.refusal.value = null;
    this.viewEpoch.value++;
  }

  /** Lets the player and the AI go on from a new View. */
  async #resumePlay(): Promise<void> {
    const prepared = this.#prepareOrders();
    this.ai.start(prepared);
    await prepared;
  }

  async #prepareOrders(delegateAgain = false): Promise<void> {
    // Nobody reads the advice behind a cover, and the next player would have to wait for it.
    if (this.coveredBy.value) return this.#save();
    await this.orders.stageOpeningOrders(delegateAgain);
    await this.#adviseAndSave();
  }

  /** Ends the turn again if a page was closed between End turn and the save that follows it. */
  #repeatInterruptedCommit(): void {
    if (this.store.hasInterruptedCommit(this.view.value)) this.endTurn();
  }

  #adviseAndSave(): Promise<void> {
    // The worker answers in order, and the player is waiting for the advice but not for the save.
    const advised = this.adviceTracker.refresh();
    this.#save();
    return advised;
  }

  #save(): void {
    this.store.save(() => this.summary()).catch(this.fail);
  }
}
