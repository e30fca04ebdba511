/** The state of a game's review: the chances, whose eyes it is seen through, and the chosen turn. */

import { batch, computed, signal } from "@preact/signals";
import type { OrderComparison, ReviewProgress, Swing, View } from "../protocol.ts";
import { type RecallTurn, viewAt } from "../replay/replay_model.ts";
import type { AskWorker } from "../worker_client/game_and_ai_workers.ts";
import { LatestRequestOnly } from "../worker_client/latest_request_only.ts";

/** One turn, as a seat knew it `before`, and as all seats together saw it `after`. */
export interface TurnReview {
  swing: Swing;
  orders: OrderComparison | null;
  before: View;
  after: View;
}

/** The answer for a `seat` and a `turn`: its review, or the `error` that says why there is none. */
interface LoadedTurn {
  seat: number;
  turn: number;
  review: TurnReview | null;
  error: string | null;
}

export interface ReviewSource {
  ask: AskWorker;
  recall: RecallTurn;
  /** The player's View of the end of the game. */
  now: View;
  fail(error: Error): void;
}

export class ReviewModel {
  readonly isOpen = signal(false);
  readonly lastTurn: number;
  readonly progress = signal<ReviewProgress>({ chances: [], complete: false, error: null });
  readonly seat;
  /** Null until the swings of `seat` are known. */
  readonly swings = signal<readonly Swing[] | null>(null);
  readonly turn = signal(1);
  /** The chosen turn, or null while it is being worked out. */
  readonly shown = computed(() => {
    const loaded = this.#turns.answer.value;
    return loaded?.seat === this.seat.value && loaded.turn === this.turn.value ? loaded : null;
  });

  readonly #source: ReviewSource;
  readonly #turns: LatestRequestOnly<LoadedTurn>;
  #reading = false;

  constructor(source: ReviewSource) {
    this.#source = source;
    this.lastTurn = source.now.turn - 1;
    this.seat = signal(source.now.seat);
    this.#turns = new LatestRequestOnly(source.fail);
  }

  open(): void {
    this.isOpen.value = true;
    if (!this.#reading) this.#read().catch(this.#source.fail);
  }

  /** Also stops the reading, so that no call is made once the game is left. */
  close(): void {
    this.isOpen.value = false;
  }

  chooseSeat(seat: number): void {
    batch(() => {
      this.seat.value = seat;
      this.swings.value = null;
    });
    this.open();
  }

  chooseTurn(wanted: number): void {
    const [seat, turn] = [this.seat.peek(), Math.max(1, Math.min(this.lastTurn, wanted))];
    this.turn.value = turn;
    if (!this.shown.peek()) this.#turns.request(() => this.#load(seat, turn));
  }

  /** Reads the game a few turns at a time, and then opens the swing that cost the most. */
  async #read(): Promise<void> {
    const { ask } = this.#source;
    this.#reading = true;
    while (this.isOpen.peek() && !this.swings.peek() && !this.progress.peek().error) {
      if (!this.progress.peek().complete) {
        this.progress.value = await ask("advance_review", {});
        continue;
      }
      const seat = this.seat.peek();
      const { swings } = await ask("review_swings", { seat });
      if (seat !== this.seat.peek() || !this.isOpen.peek()) continue;
      const [worst] = swings.toSorted((a, b) => a.after - a.before - (b.after - b.before));
      batch(() => {
        this.swings.value = swings;
        this.chooseTurn(worst?.turn ?? this.lastTurn);
      });
    }
    this.#reading = false;
  }

  async #load(seat: number, turn: number): Promise<LoadedTurn> {
    const { ask, recall, now } = this.#source;
    const [{ swing, orders, error }, before, after] = await Promise.all([
      ask("review_turn", { seat, turn }),
      recall({ turn: turn - 1, viewer: seat }),
      recall({ turn, viewer: null }),
    ]);
    if (!swing || !before.moment || !after.moment) {
      return { seat, turn, review: null, error: error ?? before.error ?? after.error };
    }
    const views = {
      before: { ...viewAt(now, before.moment), seat },
      after: viewAt(now, after.moment),
    };
    return { seat, turn, review: { swing, orders, ...views }, error: null };
  }
}
