/** Merges this browser's career with its account's, in both directions. */

import { effect, signal, untracked } from "@preact/signals";
import { type Career, CareerFullError } from "../career/career.ts";
import { type CareerResult, isResult, MAX_RESULTS } from "../career/results.ts";
import type { CareerDifference } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { ServerError } from "./http_client.ts";
import type { ServerAccount } from "./server_account.ts";

/** The results in one request have about this many characters, at up to three bytes each. */
const BATCH_LENGTH = 150_000;
/** The wait after a temporary failure. It doubles each time. */
const RETRY_MS = { first: 5000, longest: 120_000 };

type SyncedAccount = Pick<ServerAccount, "call" | "connected" | "outdated" | "token">;

export class CareerSync {
  /** Why the last merge failed. */
  readonly error = signal<string | null>(null);

  readonly #career: Career;
  readonly #account: SyncedAccount;
  #queue = Promise.resolve();
  #isQueued = false;
  #failures = 0;

  constructor(career: Career, account: SyncedAccount) {
    this.#career = career;
    this.#account = account;
    effect(() => {
      const [isConnected] = [account.connected.value, career.results.value];
      if (isConnected) untracked(() => this.sync());
    });
    addEventListener("focus", () => this.sync());
  }

  /** Merges the two careers, after any merge that is running. It never rejects. */
  sync(): Promise<void> {
    if (this.#isQueued) return this.#queue;
    this.#isQueued = true;
    this.#queue = this.#queue.then(async () => {
      await this.#career.ready;
      this.#isQueued = false;
      await this.#merge().catch((error) => this.#fail(error));
    });
    return this.#queue;
  }

  async #merge(): Promise<void> {
    // A server of an earlier release keeps no careers.
    if (this.#account.outdated.peek() === "server") return;
    const token = this.#account.token.peek();
    /** Results that this release cannot read. They are left on the account. */
    const unreadable: string[] = [];
    let sending: readonly CareerResult[] = [];
    while (this.#account.connected.peek() && token === this.#account.token.peek()) {
      const own = this.#career.results.peek();
      const held = [...own.map(({ id }) => id), ...unreadable];
      if (held.length > MAX_RESULTS) throw new CareerFullError();
      const body = { held, results: sending };
      const answer = await this.#account.call<CareerDifference>("POST", "me/career", body);
      const received: readonly unknown[] = answer.results;
      unreadable.push(...answer.results.flatMap((each) => (isResult(each) ? [] : `${each.id}`)));
      await this.#career.merge(received.filter(isResult));
      const wanted = new Set(answer.wanted);
      // Receive everything first, so that a full account still gives this browser its results.
      sending = answer.more ? [] : firstBatch(own.filter(({ id }) => wanted.has(id)));
      if (!answer.more && sending.length === 0) break;
    }
    [this.#failures, this.error.value] = [0, null];
  }

  #fail(error: unknown): void {
    const { notCopied, full } = words.career;
    this.error.value = notCopied(error instanceof ServerError ? error.message : full(MAX_RESULTS));
    if (!(error instanceof ServerError && error.temporary)) return;
    const wait = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    setTimeout(() => this.error.peek() && this.sync(), wait);
  }
}

function firstBatch(results: readonly CareerResult[]): CareerResult[] {
  let length = 0;
  return results.filter((result) => {
    if (length < BATCH_LENGTH) length += JSON.stringify(result).length;
    return length < BATCH_LENGTH;
  });
}
