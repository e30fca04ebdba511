/** The player's packs, maps, bots and plug-ins, and which of them are enabled. */

import { computed, signal } from "@preact/signals";
import { type Pack, RELEASE, type WorkshopFile, type WorkshopFileInfo } from "../protocol.ts";
import { DownloadError } from "../runtime/python_download.ts";
import { base64Of, bytesOf } from "../storage/file_import_export.ts";
import { randomBits } from "../storage/random_ids.ts";
import {
  changeItem,
  type ItemChange,
  listItems,
  type WorkshopItem,
} from "../storage/workshop_db.ts";
import { words } from "../words/all_ui_text.ts";
import type { AskWorker } from "../worker_client/game_and_ai_workers.ts";
import { TextDocument } from "./text_document.ts";
import { keepUnsavedOnLeaving } from "./unsaved_edits_backup.ts";

export type WorkshopFileKind = NonNullable<WorkshopFileInfo["kind"]>;

/** These limits are copies of the core's. */
export const MAX_WORKSHOP_FILE_BYTES = 2 * 2 ** 20;
const MAX_PACKS = 8;

const { workshop: say } = words;

export const errorOf = ({ faults }: WorkshopFileInfo) => faults.find(({ fatal }) => fatal) ?? null;

export const fileOf = async (name: string, content: Blob | string): Promise<WorkshopFile> => ({
  name,
  base64: await base64Of(new Blob([content])),
});

export const asFile = ({ file }: WorkshopItem) => new File([bytesOf(file.base64)], file.name);

export class WorkshopLibrary {
  readonly items = signal<readonly WorkshopItem[]>([]);
  /** The result of the last action, as a message for the player. */
  readonly message = signal<{ text: string; bad: boolean } | null>(null);
  /**
   * True once the browser has refused to store an item. Such an item is lost when the page closes.
   */
  readonly storageFailed = signal(false);
  /** The packs that new games are played with, lowest layer first. */
  readonly packs = computed(() => packsOf(this.enabled("pack")));
  /** The names of the packs that are enabled but have an error, and so are left out. */
  readonly broken = computed(() =>
    this.items.value.flatMap(({ work, enabledAt }) =>
      enabledAt && work.kind === "pack" && errorOf(work) ? work.name : [],
    ),
  );
  /**
   * Resolves once the stored items are loaded and examined by this release, and any edits that a
   * reload interrupted are saved.
   */
  readonly ready: Promise<void>;

  /** Makes a call to the game's worker. */
  readonly ask: AskWorker;

  /** The ids of the items that the browser has refused to store as they are now. */
  readonly #refused = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();
  #edits: Promise<unknown> = Promise.resolve();

  constructor(ask: () => AskWorker) {
    this.ask = (...call) => ask()(...call);
    const loaded = this.#enqueue(() => this.#reload());
    // Edits that cannot be recovered now stay stored for the next visit.
    this.ready = loaded.then(() => TextDocument.recover(this)).catch(() => {});
    keepUnsavedOnLeaving();
  }

  /** Returns the enabled, usable items of these kinds, in the order that they were enabled. */
  enabled(...kinds: WorkshopFileKind[]): WorkshopItem[] {
    return this.items.value
      .filter(({ work, enabledAt }) => enabledAt && work.kind && kinds.includes(work.kind))
      .filter(({ work }) => !errorOf(work))
      .sort((a, b) => (a.enabledAt ?? 0) - (b.enabledAt ?? 0));
  }

  /**
   * Returns all the stored packs, for finding those that a link names. The core prefers the last of
   * equal matches, so the enabled ones come last.
   */
  async allPacks(): Promise<Pack[]> {
    await this.#enqueue(() => this.#reload());
    return packsOf(this.items.value.toSorted((a, b) => (a.enabledAt ?? 0) - (b.enabledAt ?? 0)));
  }

  find(id: string | null): WorkshopItem | undefined {
    return this.items.value.find((item) => item.id === id);
  }

  /** Returns an item as it is stored, after every edit that this tab or another has made. */
  async latest(id: string): Promise<WorkshopItem | undefined> {
    await this.ready;
    await this.#edits;
    await this.#enqueue(() => this.#reload());
    return this.find(id);
  }

  /** Runs an editor's `save` after those that were asked for earlier. */
  afterEdits(save: () => Promise<void>): Promise<void> {
    const done = this.#edits.then(save);
    this.#edits = done.catch(() => {});
    return done;
  }

  /** Returns `name` if no item has it, or else `name`, `gap` and the lowest unused number. */
  unusedName(name: string, gap: string): string {
    const isTaken = (each: string) => this.items.value.some(({ work }) => work.name === each);
    let unused = name;
    for (let count = 2; isTaken(unused); count++) unused = name + gap + count;
    return unused;
  }

  /**
   * Imports somebody else's file. It never replaces an item, and a pack or a bot starts disabled.
   */
  receive(file: WorkshopFile, listed?: string): Promise<WorkshopItem | null> {
    return this.#enqueue(async () => {
      await this.#reload();
      const work = await this.#examine(file);
      const twin = this.items.value.find((item) => item.work.full_hash === work.full_hash);
      const error = errorOf(work);
      const enabled = work.kind !== "pack" && work.kind !== "bot";
      const news = twin
        ? say.alreadyHave(twin.work.name)
        : say.added(work.name, enabled, work.kind);
      const text = error ? say.fault(error, file.name) : news;
      this.message.value = { text, bad: error !== null };
      if (twin || !work.kind) return twin ?? null;
      return this.#add({ ...newItem(file, work, { enabled }), listed });
    });
  }

  /** Like `receive`, for a file from the player's device. */
  async receiveFile(file: File): Promise<WorkshopItem | null> {
    // One byte over the limit is enough for the core to refuse the file.
    const read = await fileOf(file.name, file.slice(0, MAX_WORKSHOP_FILE_BYTES + 1)).catch(
      () => null,
    );
    if (!read) this.message.value = { text: say.unreadable(file.name), bad: true };
    return read && this.receive(read);
  }

  /** Imports the packs of a worker's game. Without tomlkit to write them, it only sets `message`. */
  async receiveGamePacks(ask: AskWorker): Promise<void> {
    const packs = await this.#withTomlkit(ask("game_packs", {}), say.packsNotAdded);
    for (const file of packs?.files ?? []) await this.receive(file);
  }

  /** Loads what the map and unit editors save with. If that fails, it sets `message` and is false. */
  async loadTomlEditing(): Promise<boolean> {
    return (
      (await this.#withTomlkit(this.ask("load_toml_editing", {}), say.editorUnloaded)) !== null
    );
  }

  /** Creates a file of the player's own. */
  create(name: string, text: string): Promise<WorkshopItem> {
    return this.#enqueue(async () => {
      const file = await fileOf(name, text);
      const work = await this.#examine(file);
      const enabled = !work.pack || this.packs.value.length < MAX_PACKS;
      return this.#add(newItem(file, work, { enabled, trusted: true }));
    });
  }

  /**
   * Replaces the file of an item that the editor `writer` last saw as `old`. The item keeps its
   * kind even if the new text is not recognisable. If another tab has changed it since, that change
   * is kept and this one becomes a second version with its own id. If another tab has deleted it,
   * it is restored.
   */
  rewrite(old: WorkshopItem, writer: string, name: string, text: string): Promise<WorkshopItem> {
    return this.#enqueue(async () => {
      const file = await fileOf(name, text);
      const work = await this.#examine(file, this.#below(old));
      const edited = { file, writer, work: { ...work, kind: work.kind ?? old.work.kind } };
      const written = await this.#change(old.id, (now = old) => {
        if (now.writer === writer || isSame(now, old) || isSame(now, edited)) {
          return { ...now, ...edited };
        }
        // The second version of a pack starts disabled, so that the two are not layered together.
        const enabledAt = now.work.kind === "pack" ? null : now.enabledAt;
        const id = `${old.id} ${writer}`;
        return { ...now, ...edited, id, enabledAt, addedAt: Date.now(), secondVersion: true };
      });
      return written as WorkshopItem;
    });
  }

  /**
   * Enables or disables an item. A pack is enabled only if it is valid on top of the others.
   * Enabling a bot marks it as trusted.
   */
  enable(id: string, on: boolean): Promise<void> {
    return this.#enqueue(async () => {
      const item = this.find(id);
      if (!item) return;
      const { pack } = item.work;
      const refusal = on && pack && (await this.#layeringError([...this.packs.value, pack]));
      this.message.value = refusal ? { text: refusal, bad: true } : null;
      if (refusal) return;
      const enabledAt = on ? Date.now() : null;
      await this.#change(id, (now) => now && { ...now, enabledAt, trusted: now.trusted || on });
      if (on && pack) await this.#warnOfLosses(pack);
      if (pack) await this.#reexamine(dependsOnPacks);
    });
  }

  /** Deletes an item, unless another tab has changed it since the player saw it as `seen`. */
  remove(seen: WorkshopItem): Promise<void> {
    return this.#enqueue(async () => {
      await this.#change(seen.id, (now) => (now && !isSame(now, seen) ? undefined : null));
      const kept = this.find(seen.id);
      this.message.value = kept ? { text: say.notDeleted(kept.work.name), bad: true } : null;
      if (seen.work.pack) await this.#reexamine(dependsOnPacks);
    });
  }

  /** Reloads and re-examines every item, because another tab may have changed them. */
  refresh(): Promise<void> {
    return this.#enqueue(async () => {
      await this.#reload();
      await this.#reexamine(() => true);
    });
  }

  /** Returns the enabled packs that a pack is layered on, or that any other item is played with. */
  #below(item: WorkshopItem): Pack[] {
    const enabled = this.enabled("pack");
    const place = enabled.findIndex(({ id }) => id === item.id);
    return packsOf(place < 0 ? enabled : enabled.slice(0, place));
  }

  /** Returns the packs that the pack `id` needs below it, or none if it is valid on its own. */
  async requiredPacksBelow(id: string): Promise<readonly Pack[]> {
    const item = this.find(id);
    if (!item?.work.pack || !(await this.#layeringError([item.work.pack]))) return [];
    const below = this.#below(item).slice(0, MAX_PACKS - 1);
    return (await this.#layeringError([...below, item.work.pack])) ? [] : below;
  }

  /** Awaits a call that may need tomlkit. If that cannot be fetched, shows `failure` and is null. */
  async #withTomlkit<Answer>(call: Promise<Answer>, failure: string): Promise<Answer | null> {
    try {
      const answer = await call;
      if (this.message.value?.text === failure) this.message.value = null;
      return answer;
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      this.message.value = { text: failure, bad: true };
      return null;
    }
  }

  async #warnOfLosses(top: Pack): Promise<void> {
    const packs = this.packs.value;
    const { units } = (await this.ask("ruleset", { packs })).rules;
    const isLost = (key: string) => !Object.hasOwn(units, key);
    const loser = packs.find(({ changes }) => Object.keys(changes.units ?? {}).some(isLost));
    if (loser) this.message.value = { text: say.overruled(top.name, loser.name), bad: true };
  }

  async #layeringError(packs: readonly Pack[]): Promise<string | null> {
    if (packs.length > MAX_PACKS) return say.tooMany(MAX_PACKS);
    const { error } = await this.ask("ruleset", { packs });
    return error && say.incompatible(error);
  }

  #examine(
    file: WorkshopFile,
    packs: readonly Pack[] = this.packs.value,
  ): Promise<WorkshopFileInfo> {
    return this.ask("examine", { file, packs: packs.slice(0, MAX_PACKS) });
  }

  async #reexamine(wanted: (item: WorkshopItem) => boolean): Promise<void> {
    // An item is examined with the enabled packs below it, so those go first.
    const layer = ({ work, enabledAt }: WorkshopItem) =>
      (work.kind === "pack" && enabledAt) || Number.MAX_SAFE_INTEGER;
    for (const item of this.items.value.filter(wanted).sort((a, b) => layer(a) - layer(b))) {
      const found = await this.#examine(item.file, this.#below(item));
      const work = { ...found, kind: found.kind ?? item.work.kind };
      if (JSON.stringify(work) === JSON.stringify(item.work)) continue;
      await this.#change(item.id, (now) =>
        now && isSame(now, item) ? { ...now, work } : undefined,
      );
    }
  }

  /** Reads the stored items, and examines again each one that another release examined last. */
  async #reload(): Promise<void> {
    if (!this.storageFailed.value)
      this.items.value = await listItems().catch(() => this.items.value);
    await this.#reexamine(({ work }) => work.release !== RELEASE);
  }

  async #add(item: WorkshopItem): Promise<WorkshopItem> {
    await this.#change(item.id, () => item);
    return item;
  }

  /**
   * Changes the stored item, or only the copy in memory if storage fails. Returns what was written.
   */
  async #change(id: string, change: ItemChange): Promise<WorkshopItem | null | undefined> {
    const held = this.find(id);
    const current = (stored?: WorkshopItem) => (this.#refused.has(id) ? held : stored);
    let [before, next]: [WorkshopItem | undefined, ReturnType<ItemChange>] = [held, undefined];
    try {
      const result = await changeItem(id, (stored) => change(current(stored)));
      [before, next] = [current(result.stored), result.next];
      if (next) this.#refused.delete(next.id);
    } catch {
      next = change(held);
      if (next) this.#refused.add(next.id);
      this.storageFailed.value = true;
    }
    const items = new Map(this.items.value.map((item) => [item.id, item]));
    if (before && next !== null) items.set(id, before);
    else items.delete(id);
    if (next) items.set(next.id, next);
    this.items.value = [...items.values()];
    return next;
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}

const dependsOnPacks = ({ work: { kind } }: WorkshopItem) =>
  kind !== "bot" && kind !== "player" && kind !== "generator";

const isSame = ({ file: a }: WorkshopItem, { file: b }: Pick<WorkshopItem, "file">) =>
  a.name === b.name && a.base64 === b.base64;

export const packsOf = (items: readonly WorkshopItem[]) =>
  items.flatMap(({ work }) => work.pack ?? []);

function newItem(
  file: WorkshopFile,
  work: WorkshopFileInfo,
  how: { enabled: boolean; trusted?: boolean },
): WorkshopItem {
  const [id, addedAt] = [randomBits(52).toString(36), Date.now()];
  const enabledAt = how.enabled ? addedAt : null;
  return { id, file, work, addedAt, enabledAt, trusted: how.trusted ?? false };
}
