/**
 * The state of the application outside any one game: the workers, the saved games, and opening and
 * closing a game.
 */

import { signal } from "@preact/signals";
import { Career } from "../career/career.ts";
import { browserCareerStorage } from "../career/career_db.ts";
import type { Rank } from "../career/results.ts";
import { copyLessonProgress } from "../learn/lesson_progress.ts";
import { CareerSync } from "../online/career_sync.ts";
import { roomIdOfGame } from "../online/order_outbox.ts";
import { ServerAccount } from "../online/server_account.ts";
import { Notifications } from "../online/turn_notifications.ts";
import type { ChallengeGoal, OpenedGame, SeatSetup, Setup, StoredSave } from "../protocol.ts";
import { cacheWorkshopFiles } from "../runtime/register_service_worker.ts";
import { GameSession } from "../session/game_session.ts";
import { gameNameIn, MAX_GIBIBYTES } from "../storage/file_import_export.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import { newId } from "../storage/random_ids.ts";
import { deleteGame, nameOf, readGame } from "../storage/saves_db.ts";
import { askTabsToRelease, lockGame, onReleaseRequest, untilFree } from "../storage/tab_lock.ts";
import { words } from "../words/all_ui_text.ts";
import { Workers } from "../worker_client/game_and_ai_workers.ts";
import { applyPackTheme } from "../workshop/apply_pack_theme.ts";
import { BotAndPluginRunner } from "../workshop/bot_and_plugin_runner.ts";
import { WorkshopLibrary } from "../workshop/installed_mod_library.ts";
import { Backups } from "./backups.ts";
import { recordFinishedGames } from "./career_recorder.ts";
import {
  changePlayers,
  type GameLoader,
  joinIfInvited,
  loadFromBrowserSave,
  loadFromFile,
  newLinkGameKeys,
  startNewGame,
} from "./game_loaders.ts";
import { IncomingLinksAndFiles } from "./incoming_links_and_files.ts";
import { defaultForm, setupOf } from "./new_game_form.ts";
import { PRESETS } from "./presets/presets.ts";
import { remoteGameLoader } from "./remote_game_loader.ts";
import { SaveBackupReminder } from "./save_backup_reminder.ts";
import { SaveSync } from "./save_sync.ts";
import { SavedGames, summaryIfSaved } from "./saved_games.ts";
import { ScenarioCatalogue } from "./scenario_catalogue.ts";

/**
 * The rest of the site is cached this long after a game opens, when the game's own downloads have
 * finished.
 */
const PREFETCH_DELAY_MS = 10_000;

export class AppState {
  readonly workers = signal(this.#startWorkers());
  readonly session = signal<GameSession | null>(null);
  readonly incoming = new IncomingLinksAndFiles(this);
  readonly library = new WorkshopLibrary(() => this.workers.value.game);
  readonly programs = new BotAndPluginRunner(this.library, () => this.workers.value.game);
  readonly career = new Career(browserCareerStorage());
  readonly catalogue = new ScenarioCatalogue(this.library);
  readonly account = new ServerAccount();
  readonly careerSync = new CareerSync(this.career, this.account);
  readonly notifications = new Notifications(this.account, () => this.playedRoomId ?? undefined);
  readonly saveSync = new SaveSync(this.account, () =>
    this.playedRoomId ? null : this.session.value,
  );
  readonly exportReminder = new SaveBackupReminder(
    () => this.session.value?.id,
    () => this.account.profile.value?.passphrase === true && !this.saveSync.error.value,
  );
  readonly savedGames = new SavedGames(this);
  readonly backups = new Backups(this);
  /**
   * Set while the player is asked whether to leave a game that is not saved. Call it with the
   * answer.
   */
  readonly leaveUnsavedPrompt = signal<((leave: boolean) => void) | null>(null);
  /** True while a game is being started or opened. */
  readonly opening = signal(false);
  /** Resolves when the game that was last requested is open, or has failed to open. */
  whenOpened: Promise<void> = Promise.resolve();
  /** Set when a worker has failed. Nothing can continue until `retry` is called. */
  readonly failure = signal<Error | null>(null);
  /** A message for the player about something that could not be done. */
  readonly notice = signal<string | null>(null);
  /** Set when a new release is ready. Calling it reloads the page into that release. */
  readonly update = signal<(() => void) | null>(null);

  #releaseLock: (() => void) | null = null;
  #ticket = {};
  /**
   * Why a game could not be opened yet, and a promise that resolves when it is open or has been
   * cancelled.
   */
  #obstacle: string | null = null;
  #waiting: Promise<void> = Promise.resolve();

  constructor() {
    this.savedGames.refresh();
    recordFinishedGames(this.session, this.career);
    this.#resumeOpenGame();
    onReleaseRequest(async (id) => {
      if (this.session.value?.id !== id) return;
      if (await this.leave()) this.notice.value = words.notices.moved;
    });
    addEventListener("beforeunload", (event) => this.#isUnsaved() && event.preventDefault());
    document.addEventListener("visibilitychange", () => document.hidden && this.saveSync.sync());
  }

  /** The id of the room whose game is open, if a server holds the open game. */
  get playedRoomId(): string | null {
    return roomIdOfGame(this.session.value?.id ?? "") || null;
  }

  readonly fail = (error: Error): void => {
    console.error(error);
    this.failure.value ??= error;
  };

  /** Cancels the opening of a game, because the player has chosen something else. */
  cancelOpening(): void {
    this.#ticket = {};
    this.opening.value = false;
    if (this.notice.value === this.#obstacle) this.notice.value = null;
    writeStored("sessionStorage", "open game", null);
  }

  async quickGame(): Promise<void> {
    await this.library.ready;
    const setup = setupOf({ ...defaultForm(), ...PRESETS.border });
    if (setup) this.start({ ...setup, packs: this.library.packs.value });
    const broken = this.library.broken.value;
    if (broken.length > 0) this.notice.value = words.workshop.leftOut(broken);
  }

  /** Starts Quick game's war against a Rank. It has no packs, so that it counts in the career. */
  playRank(rank: Rank): void {
    const setup = setupOf({ ...defaultForm(), ...PRESETS.border, rank });
    if (setup) this.start(setup);
  }

  /** Starts a new game. It may be an answer to a challenge (`gauntlet`), or be played `byLink`. */
  start(setup: Setup, how: { gauntlet?: ChallengeGoal; byLink?: boolean } = {}): void {
    const players = setup.seats.map(({ player }) => player);
    this.openInstead(async (workers) => {
      const loaded = await startNewGame(workers, setup, how.gauntlet);
      if (typeof loaded === "string" || !how.byLink) return loaded;
      return changePlayers(workers, loaded.opened, players, true);
    });
  }

  startLesson(key: string): void {
    this.openInstead(async (workers) => {
      const setup = (await workers.game("scenarios", {})).lessons[key];
      if (!setup) throw new Error(`There is no lesson named ${key}.`);
      const loaded = await startNewGame(workers, setup);
      return typeof loaded === "string" ? loaded : { ...loaded, name: setup.scenario?.name };
    });
  }

  /**
   * Starts a new game from after an earlier turn of the open game, which stays saved. The computer
   * replaces people at other devices, or everybody else if the player takes over a `seat`.
   */
  async fork(turn: number, seat: number | null = null): Promise<void> {
    const session = this.session.value;
    if (!session) return;
    const alone = seat ?? (session.backend.value.hasRemotePlayers ? session.view.value.seat : null);
    const [id, name] = [newId(), words.replay.forked(await this.#nameInPlay(), turn + 1)];
    copyLessonProgress(session.id, id, turn + 1);
    await this.openInstead(async ({ game }) => {
      const opened = await game("fork", { turn, alone });
      return opened.view ? { opened, name } : words.trackChoice.refused(opened.error ?? "");
    }, id);
  }

  /**
   * Changes who plays each seat. A game by link continues as a copy, and its save is kept in case
   * the other players go on with it.
   */
  async changePlayers(players: readonly SeatSetup["player"][], byLink: boolean): Promise<void> {
    const session = this.session.value;
    if (session?.backend.value.changesPlayersInCopy) {
      const name = words.replay.forked(await this.#nameInPlay(), session.view.value.turn);
      await this.openInstead(async (workers) => {
        const opened: OpenedGame = { view: session.view.value, seating: null, error: null };
        const loaded = await changePlayers(workers, opened, players, byLink);
        return typeof loaded === "string" ? loaded : { ...loaded, name };
      });
    } else if (session) {
      const terms = byLink ? await newLinkGameKeys() : null;
      if (typeof terms === "string") this.notice.value = terms;
      else {
        await session.applyUpdate((ask) => ask("set_players", { players, by_link: terms }));
        session.backend.value.onPlayersChanged();
      }
    }
  }

  /** Opens a saved game, or a seat on the server, while no game is open. */
  resume(id: string): Promise<void> {
    const room = roomIdOfGame(id);
    if (room) return this.#beginOpening(id, remoteGameLoader(this.account, room));
    return this.#beginOpening(id, async (workers) => {
      const stored = await readGame(id).catch(() => null);
      if (!stored) return words.notices.missing;
      return loadFromBrowserSave(workers, stored, { stored });
    });
  }

  /**
   * Opens a game, taking it from another tab if necessary. Returns whether that game is open
   * afterwards.
   */
  async switchTo(id: string): Promise<boolean> {
    if (this.session.value?.id !== id) {
      if (!(await this.leave())) return false;
      await askTabsToRelease(id);
      await this.resume(id);
      await this.#waiting;
    }
    return this.session.value?.id === id;
  }

  /** Opens a save that another device has uploaded to the account. */
  openSyncedSave(save: StoredSave): void {
    this.#beginOpening(save.id, this.saveSync.opening(save));
  }

  openSave(file: File): void {
    if (file.size > MAX_GIBIBYTES * 2 ** 30) {
      this.notice.value = words.notices.openFailed(words.notices.tooLarge(MAX_GIBIBYTES));
      return;
    }
    this.incoming.openCopy(async (workers) => {
      const loaded = await loadFromFile(workers, file, { name: gameNameIn(file) });
      // Add the save's packs to the library, so that links to this game also open in this browser.
      if (typeof loaded !== "string") await this.library.receiveGamePacks(workers.game);
      return loaded;
    });
  }

  /** Opens a save as a new game. By default it opens on the replay screen. */
  openReplay(save: Blob, name: string, reviewing = true): Promise<void> {
    return this.openInstead((workers) => loadFromFile(workers, save, { name, reviewing }));
  }

  /** Closes the open game, and deletes its save. */
  async discard(): Promise<void> {
    const id = this.session.value?.id;
    await this.session.value?.flush();
    if (id) await deleteGame(id).catch(() => {});
    this.#close();
    writeStored("sessionStorage", "open game", null);
    await this.savedGames.refresh();
  }

  /**
   * Opens a new game. The open game stays saved, and is opened again if the new one fails to open.
   */
  async openInstead(load: GameLoader, id = newId()): Promise<void> {
    const session = this.session.value;
    if (!session) return this.#beginOpening(id, load);
    if (!(await this.mayClose())) return;
    // Close the old game first, so that none of its calls reach the new one.
    this.#close();
    await this.#beginOpening(id, load);
    // If another game has been asked for meanwhile, that one is opening.
    if (!this.session.value && !this.failure.value && !this.opening.value) this.#reopen(session);
  }

  /**
   * Saves the open game, and returns whether it may be closed. If the browser cannot store it, the
   * player is asked.
   */
  async mayClose(): Promise<boolean> {
    await this.session.value?.flush();
    if (!this.#isUnsaved()) return true;
    this.leaveUnsavedPrompt.value?.(false);
    return new Promise((resolve) => {
      this.leaveUnsavedPrompt.value = (leave) => {
        this.leaveUnsavedPrompt.value = null;
        resolve(leave);
      };
    });
  }

  /**
   * Saves and closes the open game, and returns to the title. Returns false if the player chose to
   * stay.
   */
  async leave(): Promise<boolean> {
    if (!(await this.mayClose())) return false;
    this.#close();
    writeStored("sessionStorage", "open game", null);
    this.saveSync.sync();
    await this.savedGames.refresh();
    return true;
  }

  /** Starts new workers, and opens the current game again from its last save. */
  retry(): void {
    const session = this.session.value;
    this.#close();
    this.workers.value.stop();
    this.workers.value = this.#startWorkers();
    this.failure.value = null;
    this.opening.value = false;
    if (session) this.#reopen(session);
    else this.#resumeOpenGame();
  }

  async #nameInPlay(): Promise<string> {
    const session = this.session.value;
    return session ? nameOf((await summaryIfSaved(session.id)) ?? session.summary()) : "";
  }

  /**
   * Opens a game again, from the copy in memory if there is one. The current notice stays on the
   * screen.
   */
  #reopen({ id, store }: GameSession): void {
    const [notice, copy] = [this.notice.value, store.copyInMemory];
    if (copy) {
      this.#beginOpening(id, (workers) =>
        loadFromBrowserSave(workers, copy.save, { replaces: copy.replaces }),
      );
    } else this.resume(id);
    this.notice.value = notice;
  }

  #isUnsaved(): boolean {
    return this.session.value?.store.wouldBeLost ?? false;
  }

  /**
   * Switches to `copy`, under which this tab's game was saved because another tab changed the game
   * `id`.
   */
  async #switchToCopy(id: string, copy: string): Promise<void> {
    await this.session.value?.flush();
    if (this.session.value?.id === id) await this.switchTo(copy);
    this.notice.value = words.notices.copied;
  }

  /** Shows why a game cannot be opened. After `wait`, tries again if that notice is still shown. */
  #openLater(
    why: string,
    wait: (signal: AbortSignal) => Promise<void>,
    open: () => Promise<void>,
  ): void {
    const wanted = new AbortController();
    this.notice.value = why;
    const stop = this.notice.subscribe((text) => text !== why && wanted.abort());
    this.#obstacle = why;
    this.#waiting = wait(wanted.signal).then(async () => {
      stop();
      if (wanted.signal.aborted) return;
      this.#waiting = Promise.resolve();
      await open();
      await this.#waiting;
    });
  }

  #startWorkers(): Workers {
    const workers = new Workers((error) => this.fail(error));
    // At the title, start the staff worker early for map previews. A game starts that worker when
    // it needs it.
    workers.ready.then(
      () => this.opening.value || location.hash.length > 1 || workers.startStaff(),
      () => {},
    );
    return workers;
  }

  #resumeOpenGame(): void {
    const id = readStored<string>("sessionStorage", "open game");
    if (id) this.resume(id);
  }

  #beginOpening(id: string, load: GameLoader): Promise<void> {
    this.whenOpened = this.#open(id, load);
    return this.whenOpened;
  }

  /** Opens the game that `load` returns. If it returns a message instead, shows the message. */
  async #open(id: string, load: GameLoader): Promise<void> {
    const workers = this.workers.value;
    const ticket = {};
    // If several games are requested while Python loads, only the last is opened.
    this.#ticket = ticket;
    this.opening.value = true;
    this.notice.value = null;
    let release: (() => void) | null = null;
    const again = () => this.#beginOpening(id, load);
    try {
      await workers.ready;
      if (this.#ticket !== ticket) return;
      release = await lockGame(id);
      if (!release) {
        const free = (signal: AbortSignal) => untilFree(id, signal);
        if (this.#ticket === ticket) this.#openLater(words.notices.waiting, free, again);
        return;
      }
      const replaces = (await summaryIfSaved(id))?.savedAt;
      const opening = await joinIfInvited(workers, await load(workers));
      if (this.#ticket !== ticket) return;
      if (typeof opening === "string") {
        this.notice.value = opening;
        if (roomIdOfGame(id) && this.account.token.value && !this.account.connected.value) {
          this.#openLater(opening, (signal) => this.account.untilConnected(signal), again);
        }
        writeStored("sessionStorage", "open game", null);
      } else {
        [this.#releaseLock, release] = [release, null];
        applyPackTheme(opening.view.rules);
        const onCopied = (copy: string) => this.#switchToCopy(id, copy);
        const terms = { id, replaces, onCopied, ...opening };
        this.session.value = new GameSession(workers, this.programs, terms, this.fail);
        setTimeout(cacheWorkshopFiles, PREFETCH_DELAY_MS);
        writeStored("sessionStorage", "open game", id);
      }
    } catch (error) {
      if (workers === this.workers.value) this.fail(error as Error);
    } finally {
      release?.();
      if (this.#ticket === ticket) this.opening.value = false;
    }
  }

  #close(): void {
    this.session.value?.close();
    this.session.value = null;
    applyPackTheme(null);
    this.#releaseLock?.();
    this.#releaseLock = null;
  }
}
