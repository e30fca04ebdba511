/** Links and files that come from outside, and the game that each belongs to. None replaces one. */

import { effect, signal } from "@preact/signals";
import type { Ask } from "../core/workers.ts";
import type { Challenge, Opened, Reading } from "../protocol.ts";
import { linkIn } from "../storage/files.ts";
import { askFor } from "../storage/lock.ts";
import { listGames, type Summary } from "../storage/shelf.ts";
import { words } from "../words/words.ts";
import { turnsIn } from "./correspondence.ts";
import { named } from "./draft.ts";
import type { Shell } from "./shell.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

export class Arrivals {
  /** A challenge that the player has yet to accept. */
  readonly challenge = signal<Challenge | null>(null);
  /** How much of a link's game has been played again, from 0 to 1. Null when none is being read. */
  readonly progress = signal<number | null>(null);

  readonly #shell: Shell;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** Opens the link in the address, now and whenever that changes or the workers are restarted. */
  watchAddress(): void {
    const visit = async () => {
      const { href, hash, pathname, search } = location;
      // A link that could not be dealt with stays in the address, so that a reload tries it again.
      if (hash.length > 1 && (await this.open(href, true)) && location.href === href) {
        history.replaceState(null, "", pathname + search);
      }
    };
    addEventListener("hashchange", visit);
    effect(() => void this.#shell.workers.value.ready.then(visit, () => {}));
  }

  /** A save, or a text file with a link in it. */
  async openFile(file: File): Promise<void> {
    const text = await linkIn(file);
    if (text) await this.open(text);
    else this.#shell.openSave(file);
  }

  /** Opens the link in some text, and says whether that is an end of it. */
  async open(text: string, mayHaveNone = false): Promise<boolean> {
    const shell = this.#shell;
    const workers = shell.workers.value;
    this.progress.value = 0;
    try {
      await shell.entering;
      const arrival = await workers.game("read_link", { text: turnsIn(text)[0] ?? "" });
      const { fault } = arrival;
      if (!fault) return await this.#follow(arrival, text);
      if (!mayHaveNone || fault.verdict !== "no_link") {
        this.#tell(words.post.receipt(fault, ""));
      }
      return fault.verdict !== "newer";
    } catch (error) {
      if (workers === shell.workers.value) shell.fail(error as Error);
      return false;
    } finally {
      this.progress.value = null;
    }
  }

  /** Offers today's challenge. */
  daily(): void {
    const { workers, fail } = this.#shell;
    const day = Math.floor(Date.now() / DAY_MS);
    workers.value.game("daily", { day }).then((challenge) => this.#offer(challenge), fail);
  }

  /** The post's dialog would hide a notice. */
  #tell(text: string): void {
    const post = this.#shell.campaign.value?.post;
    if (post?.mail.value) post.tell(text);
    else this.#shell.notice.value = text;
  }

  #offer({ setup, gauntlet }: Challenge): void {
    this.challenge.value = { setup: named(setup), gauntlet };
  }

  async #follow({ kind, game, seat, challenge }: Reading, text: string): Promise<boolean> {
    const shell = this.#shell;
    shell.notice.value = null;
    if (challenge) {
      this.#offer(challenge);
      return true;
    }
    if (kind === "turn") return this.#deliver(game, seat, text);
    const [joined] = await this.#copiesOf(game);
    if (kind === "invitation" && joined) {
      if (!(await this.#bringUp(joined.id))) return false;
      this.#tell(joined.post?.seat === seat ? words.post.rejoined : words.post.ownInvitation);
      return true;
    }
    await shell.openInstead(async ({ game: ask }) => {
      const opened = await this.#unrolled(ask);
      if (!opened.view) return words.post.damaged(opened.error ?? "");
      return { opened, reviewing: kind === "replay" };
    });
    return !shell.failure.value;
  }

  async #deliver(game: string | null, sender: number | null, text: string): Promise<boolean> {
    const copies = await this.#copiesOf(game);
    const home = copies.find(({ post }) => post?.seat !== sender) ?? copies[0];
    if (!home) this.#shell.notice.value = words.post.homeless;
    else if (await this.#bringUp(home.id)) await this.#shell.campaign.value?.post.receive(text);
    else return false;
    return true;
  }

  /** This browser's games that belong to a correspondence: the one in play, then the furthest on. */
  async #copiesOf(game: string | null): Promise<Summary[]> {
    const playing = this.#shell.campaign.value?.summary();
    const saved = (await listGames().catch(() => [])).sort(
      (a, b) => (b.post?.attempt ?? 0) - (a.post?.attempt ?? 0) || b.turn - a.turn,
    );
    return [...(playing ? [playing] : []), ...saved].filter(({ post }) => post?.game === game);
  }

  /** Makes a saved game the one in play, even if another tab has it, and says whether it is. */
  async #bringUp(id: string): Promise<boolean> {
    const shell = this.#shell;
    if (shell.campaign.value?.id !== id) {
      await shell.leave();
      await askFor(id);
      await shell.resume(id);
    }
    return shell.campaign.value?.id === id;
  }

  async #unrolled(ask: Ask): Promise<Opened> {
    for (;;) {
      const { played, turns, opened } = await ask("unroll", {});
      if (opened) return opened;
      this.progress.value = turns && played / turns;
    }
  }
}
