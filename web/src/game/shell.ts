/** The application around a game: the workers, the saved games, and starting and leaving one. */

import { signal } from "@preact/signals";
import { Workers } from "../core/workers.ts";
import type { Setup } from "../protocol.ts";
import { base64Of, download, MOST_MEBIBYTES, nameIn, packed } from "../storage/files.ts";
import { claim } from "../storage/lock.ts";
import { recall, remember } from "../storage/preferences.ts";
import {
  deleteGame,
  listGames,
  nameOf,
  readGame,
  renameGame,
  type SaveData,
  type Summary,
} from "../storage/shelf.ts";
import { words } from "../words/words.ts";
import { Campaign, type Opening } from "./campaign.ts";
import { freshDraft, randomBits, setupOf } from "./draft.ts";

export class Shell {
  readonly workers = signal(this.#startWorkers());
  readonly campaign = signal<Campaign | null>(null);
  readonly games = signal<readonly Summary[]>([]);
  /** True while a game is being started or opened. */
  readonly opening = signal(false);
  /** A worker has failed, and nothing can go on until `retry`. */
  readonly failure = signal<Error | null>(null);
  /** Something that could not be done, in words for the player. */
  readonly notice = signal<string | null>(null);
  /** Set when a new release is ready: it reloads into that release. */
  readonly update = signal<(() => void) | null>(null);

  #release: (() => void) | null = null;
  #ticket = {};

  constructor() {
    this.#listGames();
    this.#resumeOpenGame();
  }

  readonly fail = (error: Error): void => {
    console.error(error);
    this.failure.value ??= error;
  };

  /** Gives up opening whatever is being opened, since the player has turned to something else. */
  stay(): void {
    this.#ticket = {};
    this.opening.value = false;
    remember("sessionStorage", "open game", null);
  }

  quickGame(): void {
    const setup = setupOf(freshDraft());
    if (setup) this.start(setup);
  }

  start(setup: Setup): void {
    this.#enter(newId(), (workers) => begun(workers, setup));
  }

  /** Starts a lesson, in place of any game in play. */
  async learn(key: string): Promise<void> {
    if (this.campaign.value) await this.leave();
    this.#enter(newId(), async (workers) => {
      const setup = (await workers.game("scenarios", {})).lessons[key];
      if (!setup) throw new Error(`There is no lesson named ${key}.`);
      const opened = await begun(workers, setup);
      return typeof opened === "string" ? opened : { ...opened, name: setup.scenario?.name };
    });
  }

  /** Goes on from an earlier turn of the game in play, as a new game. That one stays saved. */
  async fork(turn: number): Promise<void> {
    const campaign = this.campaign.value;
    if (!campaign) return;
    await campaign.flush();
    const stored = (await listGames().catch(() => [])).find(({ id }) => id === campaign.id);
    const name = words.replay.forked(nameOf(stored ?? campaign.summary()), turn + 1);
    // The game in play is closed first, so that none of its calls reach the new one.
    const latest = campaign.autosave.latest;
    this.#close();
    await this.#enter(newId(), async ({ game }) => {
      const { view, error } = await game("fork", { turn });
      return view ? { view, stored: null, name } : words.choosing.refused(error ?? "");
    });
    if (!this.campaign.value && latest && !this.failure.value) this.#reopen(campaign.id, latest);
  }

  async rename(id: string, name: string): Promise<void> {
    await renameGame(id, name).catch(() => {
      this.notice.value = words.notices.unrenamed;
    });
    await this.#listGames();
  }

  resume(id: string): void {
    this.#enter(id, async (workers) => {
      const stored = await readGame(id).catch(() => null);
      return stored ? this.#open(workers, await packed(stored), stored) : words.notices.missing;
    });
  }

  openFile(file: File): void {
    if (file.size > MOST_MEBIBYTES * 2 ** 20) {
      this.notice.value = words.notices.unopened(words.notices.tooLarge(MOST_MEBIBYTES));
    } else {
      this.#enter(newId(), async (workers) => {
        const opened = await this.#open(workers, file, null);
        return typeof opened === "string" ? opened : { ...opened, name: nameIn(file) };
      });
    }
  }

  /** Back to the title. The game stays saved. */
  async leave(): Promise<void> {
    await this.campaign.value?.flush();
    this.#close();
    remember("sessionStorage", "open game", null);
    await this.#listGames();
  }

  /** Starts new workers, and goes back to the game in play from its last save. */
  retry(): void {
    const campaign = this.campaign.value;
    const latest = campaign?.autosave.latest;
    this.#close();
    this.workers.value.stop();
    this.workers.value = this.#startWorkers();
    this.failure.value = null;
    this.opening.value = false;
    if (!campaign || !latest) this.#resumeOpenGame();
    else this.#reopen(campaign.id, latest);
  }

  /** Downloads a saved game: by default the one in play, or else the latest. */
  async exportGame(id?: string): Promise<void> {
    const campaign = id ? null : this.campaign.value;
    if (!this.failure.value) await campaign?.flush();
    const wanted = id ?? campaign?.id ?? this.games.value[0]?.id ?? "";
    const save = campaign?.autosave.latest ?? (await readGame(wanted).catch(() => null));
    const listed = (await listGames().catch(() => [])).find((game) => game.id === wanted);
    const summary = listed ?? campaign?.summary();
    if (save && summary) await download(save, nameOf(summary));
    else this.notice.value = words.notices.missing;
  }

  async remove(id: string): Promise<void> {
    const release = await claim(id);
    if (!release) this.notice.value = words.notices.elsewhere;
    else await deleteGame(id).finally(release);
    for (const kept of ["camera", "lesson"]) remember("localStorage", `${kept} ${id}`, null);
    await this.#listGames();
  }

  /** Opens a game again from the page's own copy, and keeps any notice of why. */
  #reopen(id: string, save: SaveData): void {
    const notice = this.notice.value;
    this.#enter(id, async (workers) => this.#open(workers, await packed(save), null));
    this.notice.value = notice;
  }

  #startWorkers(): Workers {
    const workers = new Workers((error) => this.fail(error));
    // Whoever is still at the title may want a map previewed. A game starts the AI when it needs it.
    workers.ready.then(
      () => this.opening.value || workers.rouseStaff(),
      () => {},
    );
    return workers;
  }

  #resumeOpenGame(): void {
    const id = recall<string>("sessionStorage", "open game");
    if (id) this.resume(id);
  }

  async #listGames(): Promise<void> {
    this.games.value = await listGames().catch(() => []);
  }

  async #open({ game }: Workers, file: Blob, stored: SaveData | null) {
    const base64 = await base64Of(file).catch(() => null);
    if (base64 === null) return words.notices.unopened(words.notices.unreadable);
    const { view, error } = await game("open", { base64 });
    return view ? { view, stored } : words.notices.unopened(error ?? "");
  }

  /** Opens the game that `load` gives, or shows the reason that it gives instead. */
  async #enter(id: string, load: (workers: Workers) => Promise<Omit<Opening, "id"> | string>) {
    const workers = this.workers.value;
    const ticket = {};
    // The last thing asked for while Python loads is what the player wants.
    this.#ticket = ticket;
    this.opening.value = true;
    this.notice.value = null;
    let release: (() => void) | null = null;
    try {
      await workers.ready;
      if (this.#ticket !== ticket) return;
      release = await claim(id);
      const loaded = release ? await load(workers) : words.notices.elsewhere;
      if (this.#ticket !== ticket) return;
      if (typeof loaded === "string") {
        this.notice.value = loaded;
        remember("sessionStorage", "open game", null);
      } else {
        [this.#release, release] = [release, null];
        this.campaign.value = new Campaign(workers, { id, ...loaded }, this.fail);
        remember("sessionStorage", "open game", id);
      }
    } catch (error) {
      if (workers === this.workers.value) this.fail(error as Error);
    } finally {
      release?.();
      if (this.#ticket === ticket) this.opening.value = false;
    }
  }

  #close(): void {
    this.campaign.value?.close();
    this.campaign.value = null;
    this.#release?.();
    this.#release = null;
  }
}

async function begun({ game }: Workers, setup: Setup) {
  const { view, error } = await game("start", { setup, secret: randomBits(52) });
  return view ? { view, stored: null } : words.choosing.refused(error ?? "");
}

const newId = () => randomBits(52).toString(36);
