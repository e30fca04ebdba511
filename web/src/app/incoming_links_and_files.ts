/**
 * Opens links and files that the player brings from outside, and finds the game that each belongs
 * to.
 */

import { effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { isBackupFile } from "../career/backup_file.ts";
import { today } from "../career/record.ts";
import { gameIdOfRoom } from "../online/order_outbox.ts";
import type { ServerAccount } from "../online/server_account.ts";
import type { Challenge, LinkSummary, Seating, View } from "../protocol.ts";
import { type LinkExchange, splitTurnLinks } from "../session/backends/link_exchange.ts";
import { linkGameSummary } from "../session/backends/link_game_summary.ts";
import type { GameSession } from "../session/game_session.ts";
import { isWorkshopFile, linkIn } from "../storage/file_import_export.ts";
import { listGames, type SaveSummary } from "../storage/saves_db.ts";
import { askTabsToRelease } from "../storage/tab_lock.ts";
import type { WorkshopItem } from "../storage/workshop_db.ts";
import { words } from "../words/all_ui_text.ts";
import type { AskWorker, Workers } from "../worker_client/game_and_ai_workers.ts";
import type { WorkshopLibrary } from "../workshop/installed_mod_library.ts";
import {
  claimTurns,
  compareProgress,
  furthestCopy,
  keepUnclaimed,
} from "./choose_link_game_copy.ts";
import type { GameLoader } from "./game_loaders.ts";
import { withDefaultSeatNames } from "./new_game_form.ts";
import type { SavedGames } from "./saved_games.ts";

const SERVER_LINK = /(https?:\/\/[^\s#]{1,200})?#(join|game)=([\w-]{1,64})/;

const clearLinkFromAddress = () =>
  history.replaceState(null, "", location.pathname + location.search);

/** The parts of `AppState` that are needed here. */
interface ReceivingApp {
  readonly workers: ReadonlySignal<Workers>;
  readonly session: ReadonlySignal<GameSession | null>;
  readonly savedGames: SavedGames;
  readonly backups: { restore(file: File): Promise<void> };
  readonly library: WorkshopLibrary;
  readonly account: ServerAccount;
  readonly notice: Signal<string | null>;
  readonly failure: ReadonlySignal<Error | null>;
  readonly whenOpened: Promise<void>;
  fail(error: Error): void;
  openSave(file: File): void;
  openInstead(load: GameLoader): Promise<void>;
  switchTo(id: string): Promise<boolean>;
}

export class IncomingLinksAndFiles {
  /** A challenge that the player has not accepted yet. */
  readonly challenge = signal<Challenge | null>(null);
  /** How much of a link's game has been replayed, from 0 to 1. Null when no link is being read. */
  readonly progress = signal<number | null>(null);
  /** A link of an old release whose archive could not be loaded, and the message that says so. */
  readonly linkLackingArchive = signal<{ text: string; why: string } | null>(null);

  /** Incremented when a workshop file is imported, so that the UI shows the workshop. */
  readonly workshopImports = signal(0);

  readonly #app: ReceivingApp;
  /** The last link that needed a missing pack. It is tried again when a pack is imported. */
  #linkLackingPack: string | null = null;

  constructor(app: ReceivingApp) {
    this.#app = app;
  }

  /**
   * Opens the link in the page's address: at once, when the address changes, and when the workers
   * restart.
   */
  watchAddress(): void {
    let beingOpened: string | null = null;
    const visit = async () => {
      const { href, hash } = location;
      // An address that changed while Python was loading is visited again once it has loaded.
      if (hash.length <= 1 || href === beingOpened) return;
      beingOpened = href;
      const isDone = await this.open(href, true);
      if (beingOpened === href) beingOpened = null;
      // A link that could not be handled stays in the address, so that a reload tries it again.
      if (isDone && location.href === href) clearLinkFromAddress();
    };
    addEventListener("hashchange", visit);
    // A link to a server's game can be opened before Python has loaded.
    if (SERVER_LINK.test(location.hash)) visit();
    effect(() => void this.#app.workers.value.ready.then(visit, () => {}));
  }

  /** Opens a file, which may be a save, a backup, a workshop file, or text with a link in it. */
  async openFile(file: File): Promise<void> {
    if (await isWorkshopFile(file)) return this.importFile(file);
    if (await isBackupFile(file)) return this.#app.backups.restore(file);
    const text = await linkIn(file);
    if (text) await this.open(text);
    else this.#app.openSave(file);
  }

  /** Imports a workshop file, or a text file that contains a link to one. */
  async importFile(file: File): Promise<void> {
    const text = (await isWorkshopFile(file)) ? null : await linkIn(file);
    if (text?.includes("#work=")) await this.open(text);
    else await this.showImported(this.#app.library.receiveFile(file));
  }

  /**
   * Shows a file that the library has imported. If it is a pack that a link needed, opens that link
   * instead.
   */
  async showImported(receiving: Promise<WorkshopItem | null>): Promise<void> {
    const pack = (await receiving.catch(this.#app.fail))?.work.pack;
    const waiting = this.#linkLackingPack;
    if (pack && waiting && (await this.retryLink(waiting))) this.workshopImports.value = 0;
    else this.workshopImports.value++;
  }

  /** Opens a link that had to wait, and returns whether it is done with. */
  async retryLink(text: string): Promise<boolean> {
    const isDone = await this.open(text);
    if (isDone) clearLinkFromAddress();
    return isDone;
  }

  dismissWaitingLink(): void {
    this.linkLackingArchive.value = null;
  }

  /** Opens the link in `text`. Returns false if the link should be kept and tried again later. */
  async open(text: string, mayHaveNone = false): Promise<boolean> {
    const app = this.#app;
    const online = SERVER_LINK.exec(text);
    if (online) {
      this.#openServerLink(online);
      return true;
    }
    const workers = app.workers.value;
    this.progress.value = 0;
    this.dismissWaitingLink();
    try {
      await app.whenOpened;
      const packs = await app.library.allPacks();
      const arrival = await workers.game("read_link", {
        text: splitTurnLinks(text)[0] ?? "",
        packs,
      });
      const { fault, file } = arrival;
      if (file) {
        await this.showImported(app.library.receive(file));
        return true;
      }
      this.#linkLackingPack = fault?.verdict === "lacks_packs" ? text : null;
      if (!fault) return await this.#openLink(arrival, text);
      if (fault.verdict === "lacks_archive") {
        this.linkLackingArchive.value = { text, why: words.byLink.receipt(fault, "") };
        return false;
      }
      if (!mayHaveNone || fault.verdict !== "no_link") {
        this.#notify(words.byLink.receipt(fault, ""));
      }
      return fault.verdict !== "newer" && !this.#linkLackingPack;
    } catch (error) {
      if (workers === app.workers.value) app.fail(error as Error);
      return false;
    } finally {
      this.progress.value = null;
    }
  }

  /**
   * Opens a game from a file or a link as a new saved game. If it is a game by link that this
   * browser already has, only the copy with more progress is kept.
   */
  async openCopy(load: GameLoader): Promise<void> {
    const app = this.#app;
    const found: { game?: string; held?: SaveSummary; refusal?: string | null } = {};
    let alsoIn: readonly number[] = [];
    await app.openInstead(async (workers) => {
      const loaded = await load(workers);
      if (typeof loaded === "string") return loaded;
      const { view, seating } = loaded.opened;
      if (!view || !seating?.by_link) return loaded;
      found.game = seating.by_link.game;
      found.held = furthestCopy(await this.#games(), found.game);
      if (!found.held) return loaded;
      found.refusal = whyNotOpen(found.held, view, seating);
      alsoIn = seating.by_link.joined;
      return found.refusal ?? { ...loaded, name: found.held.name };
    });
    await app.whenOpened;
    const { game, held, refusal } = found;
    if (held && refusal) {
      if (!(await app.switchTo(held.id))) return;
      app.notice.value = null;
      // Whoever sent this invitation has started the same rematch, and so needs none themselves.
      const bothAsked = this.#linkExchange()?.withdrawInvitations(alsoIn);
      return this.#notify(bothAsked ? words.rematch.bothAsked : refusal);
    }
    const links = this.#linkExchange();
    if (!game || links?.status.value?.game !== game || app.session.value?.id === held?.id) return;
    if (held) await this.#deleteOlderCopy(held);
    for (const text of claimTurns(game)) await links.receive(text);
  }

  /** Returns the open game's links, or null if it is not a game by link. */
  #linkExchange(): LinkExchange | null {
    const backend = this.#app.session.value?.backend.value;
    return backend?.mode === "by_link" ? backend.links : null;
  }

  /** Offers today's challenge. */
  offerDailyChallenge(): void {
    const { workers, fail } = this.#app;
    workers.value
      .game("daily_challenge", { day: today() })
      .then((challenge) => this.#offer(challenge), fail);
  }

  /**
   * Shows a message. In a game by link it goes in the link dialog, which would cover an ordinary
   * notice.
   */
  #notify(text: string): void {
    const links = this.#linkExchange();
    if (links) links.showMessage(text);
    else this.#app.notice.value = text;
  }

  #offer({ setup, gauntlet }: Challenge): void {
    this.challenge.value = { setup: withDefaultSeatNames(setup), gauntlet };
  }

  async #openLink({ kind, game, seat, challenge }: LinkSummary, text: string): Promise<boolean> {
    const app = this.#app;
    app.notice.value = null;
    if (challenge) {
      this.#offer(challenge);
      return true;
    }
    if (kind === "turn") return this.#deliverTurn(game, seat, text);
    await this.openCopy(async ({ game: ask }) => {
      const { opened, fault } = await this.#replayLinkedGame(ask);
      if (fault) {
        this.linkLackingArchive.value = { text, why: words.byLink.receipt(fault, "") };
        return words.byLink.receipt(fault, "");
      }
      if (!opened.view) return words.byLink.damaged(opened.error ?? "");
      if (kind !== "replay") return { opened };
      return { opened: { ...opened, seating: (await ask("mark_as_shared_replay", {})).seating } };
    });
    if (!this.linkLackingArchive.value) return !app.failure.value;
    // The waiting link's own notice gives the reason, with a way to try again.
    app.notice.value = null;
    return false;
  }

  async #deliverTurn(game: string | null, sender: number | null, text: string): Promise<boolean> {
    const games = await this.#games();
    const others = games.filter(({ post }) => post?.seat !== sender);
    const home = furthestCopy(others, game) ?? furthestCopy(games, game);
    if (!home) {
      const kept = game !== null && keepUnclaimed(game, text);
      this.#app.notice.value = kept ? words.byLink.keptForInvitation : words.byLink.unknownGame;
    } else if (await this.#app.switchTo(home.id)) await this.#linkExchange()?.receive(text);
    else return false;
    return true;
  }

  /** Returns this browser's games, with the open game first. */
  async #games(): Promise<SaveSummary[]> {
    const playing = this.#app.session.value?.summary();
    const saved = await listGames().catch(() => []);
    return playing ? [playing, ...saved.filter(({ id }) => id !== playing.id)] : saved;
  }

  /** Deletes an older copy of the open game, but only after the open game has been stored. */
  async #deleteOlderCopy(older: SaveSummary): Promise<void> {
    const session = this.#app.session.value;
    await session?.flush();
    if (session?.store.status.value !== "saved") return;
    await askTabsToRelease(older.id);
    await this.#app.savedGames.remove(older.id);
    this.#notify(words.byLink.updated(older.turn));
  }

  /** Opens an invitation to a server's game, or the link in a turn notification. */
  #openServerLink([, address, kind, key = ""]: RegExpExecArray): void {
    const app = this.#app;
    if (address && !address.toLowerCase().startsWith(location.origin)) {
      this.#notify(words.online.otherServer(address));
    } else if (kind === "game") app.switchTo(gameIdOfRoom(key));
    else app.account.invitation.value = key.toLowerCase();
  }

  async #replayLinkedGame(ask: AskWorker) {
    for (;;) {
      const { played, turns, opened, fault } = await ask("advance_link", {});
      if (opened) return { opened, fault };
      this.progress.value = turns && played / turns;
    }
  }
}

/**
 * Returns the reason to keep the `held` copy of a game by link instead of this one, or null if this
 * one has more progress.
 */
function whyNotOpen(held: SaveSummary, view: View, seating: Seating): string | null {
  const pair = seating.by_link?.pair;
  const { byLink: say } = words;
  if (held.post?.seat !== view.seat) return pair ? say.otherSeat : say.ownInvitation;
  if (!pair) return say.rejoined;
  const progress = { turn: view.turn, post: linkGameSummary(view, seating) };
  return compareProgress(progress, held) > 0 ? null : say.alreadyHere;
}
