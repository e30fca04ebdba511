/** Has the seats that no person plays (the AI, bots and plug-ins) plan while the player thinks. */

import { type ReadonlySignal, signal } from "@preact/signals";
import type { AiRequest, ProgramProblem, ProgramRequest, View } from "../protocol.ts";
import type { Workers } from "../worker_client/game_and_ai_workers.ts";
import type { BotAndPluginRunner } from "../workshop/bot_and_plugin_runner.ts";

/** The parts of `GameSession` that the scheduler needs. */
interface ScheduledGame {
  readonly view: ReadonlySignal<View>;
  readonly over: ReadonlySignal<boolean>;
  readonly workers: Pick<Workers, "game" | "staff">;
  fail(error: Error): void;
}

/**
 * On a map of up to this many hexes, which includes a skirmish, the AI plans in the game's worker.
 * It is quick there, and a second Python would add a fifth to the tab's memory. A Marshal is the
 * exception: it looks ahead, which would hold up the player's previews.
 */
const SMALL_MAP_HEXES = 1200;

const isQuickToPlan = ({ atlas, seats }: View) =>
  atlas.width * atlas.height <= SMALL_MAP_HEXES &&
  seats.every(({ player }) => player !== "marshal");

/** Returns whether the AI of a game on this device plans in a worker of its own. */
export const needsStaffWorker = (view: View) =>
  !isQuickToPlan(view) && view.seats.some(({ player }) => player !== "human");

export class AiScheduler {
  /** How many seats have planned this turn, out of all that must. Null when all have. */
  readonly progress = signal<{ done: number; all: number } | null>(null);
  /** The last failure of a bot or a plug-in. */
  readonly botProblem = signal<ProgramProblem | null>(null);

  readonly #game: ScheduledGame;
  readonly #programs: BotAndPluginRunner;
  #planning = Promise.resolve();
  #stopped = false;

  constructor(game: ScheduledGame, programs: BotAndPluginRunner) {
    this.#game = game;
    this.#programs = programs;
  }

  /** Resolves when every seat has committed. It never rejects. */
  get finished(): Promise<void> {
    return this.#planning;
  }

  /**
   * Starts planning for the seats that have not committed in this turn. Planning in the game's
   * worker first waits for `urgent` work there.
   */
  start(urgent: Promise<unknown>): void {
    this.#planning = this.#planning.then(() => this.#planAll(urgent)).catch(this.#game.fail);
  }

  stop(): void {
    this.#stopped = true;
    this.#programs.stopBots();
  }

  /** The built-in AI plans first. Bots and plug-ins go last. */
  async #planAll(urgent: Promise<unknown>): Promise<void> {
    const { view, over, workers } = this.#game;
    if (isQuickToPlan(view.value)) {
      await urgent;
      if (!this.#stopped && !over.value) await workers.game("plan_ai_seats_here", {});
    }
    const all = view.value.seats.filter(({ player, out }) => player !== "human" && !out).length;
    for (let done = 0; !this.#stopped && !over.value; done++) {
      const { request: aiRequest } = await workers.game("next_ai_request", {});
      const programRequest = aiRequest ? null : await this.#nextProgramRequest();
      this.progress.value = (aiRequest ?? programRequest) && { done, all };
      if (aiRequest) await this.#runAi(aiRequest);
      else if (programRequest) await this.#runProgram(programRequest);
      else return;
    }
  }

  async #runAi(request: AiRequest): Promise<void> {
    const { game, staff } = this.#game.workers;
    // A sentry does no planning, so it does not need the second worker.
    const isSentry = request.view.seats[request.view.seat]?.player === "sentry";
    const decision = await (isSentry ? game : staff)("plan_ai_turn", request);
    if (!this.#stopped) await game("submit_ai_orders", decision);
  }

  async #nextProgramRequest(): Promise<ProgramRequest | null> {
    const { seats, seat } = this.#game.view.value;
    if (this.#stopped || !seats.some(({ player }) => player === "program")) return null;
    const { request } = await this.#game.workers.game("next_program_request", {});
    return request?.seat === seat ? null : request;
  }

  async #runProgram(request: ProgramRequest): Promise<void> {
    const reply = await this.#programs.answer(request);
    if (this.#stopped) return;
    const { seat, turn } = request;
    const { problem } = await this.#game.workers.game("submit_program_reply", {
      seat,
      turn,
      reply,
    });
    if (problem || (this.botProblem.value?.turn ?? 0) < turn - 1) this.botProblem.value = problem;
  }
}
