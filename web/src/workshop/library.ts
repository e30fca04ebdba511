/** The player's packs, maps, bots and plug-ins, and which of them are enabled. */

import { computed, signal } from "@preact/signals";
import type { Ask } from "../core/workers.ts";
import { randomBits } from "../game/draft.ts";
import type { Pack, Work, WorkFile } from "../protocol.ts";
import { deleteItem, type Item, listItems, putItem } from "../storage/crates.ts";
import { base64Of, bytesOf } from "../storage/files.ts";
import { words } from "../words/words.ts";

export type Kind = NonNullable<Work["kind"]>;

/** The core's own limits. */
export const MOST_WORK_BYTES = 2 * 2 ** 20;
const MOST_PACKS = 8;

const { workshop: say } = words;

export const errorOf = ({ faults }: Work) => faults.find(({ fatal }) => fatal) ?? null;

export const fileOf = async (name: string, content: Blob | string): Promise<WorkFile> => ({
  name,
  base64: await base64Of(new Blob([content])),
});

export const asFile = ({ file }: Item) => new File([bytesOf(file.base64)], file.name);

export class Library {
  readonly items = signal<readonly Item[]>([]);
  /** What became of the last thing that was tried, in words for the player. */
  readonly told = signal<{ text: string; bad: boolean } | null>(null);
  /** True once the browser has refused to store something, which then lasts only as long as the page. */
  readonly unstored = signal(false);
  /** The packs that new games are played with, from the lowest. */
  readonly packs = computed(() => packsOf(this.enabled("pack")));
  /** The names of those that are enabled but have a fault, and so are left out. */
  readonly broken = computed(() =>
    this.items.value.flatMap(({ work, enabledAt }) =>
      enabledAt && work.kind === "pack" && errorOf(work) ? work.name : [],
    ),
  );
  /** Resolves once what is stored has been read. */
  readonly ready: Promise<void>;

  readonly #ask: () => Ask;
  #queue: Promise<unknown>;

  constructor(ask: () => Ask) {
    this.#ask = ask;
    this.#queue = this.ready = this.#reload();
  }

  /** Those of some kinds that are enabled and can be used, in the order that they were enabled. */
  enabled(...kinds: Kind[]): Item[] {
    return this.items.value
      .filter(({ work, enabledAt }) => enabledAt && work.kind && kinds.includes(work.kind))
      .filter(({ work }) => !errorOf(work))
      .sort((a, b) => (a.enabledAt ?? 0) - (b.enabledAt ?? 0));
  }

  /** Every pack that a link could name. */
  async allPacks(): Promise<Pack[]> {
    await this.#inTurn(() => this.#reload());
    return packsOf(this.items.value);
  }

  find(id: string | null): Item | undefined {
    return this.items.value.find((item) => item.id === id);
  }

  /** A name that no item has, made from another with a number after a `gap`. */
  unusedName(name: string, gap: string): string {
    const isTaken = (each: string) => this.items.value.some(({ work }) => work.name === each);
    let unused = name;
    for (let count = 2; isTaken(unused); count++) unused = name + gap + count;
    return unused;
  }

  /** Takes in somebody's file. It replaces nothing, and a pack or a bot is not enabled by it. */
  receive(file: WorkFile, listed?: string): Promise<Item | null> {
    return this.#inTurn(async () => {
      const work = await this.#examine(file);
      const twin = this.items.value.find((item) => item.work.hash === work.hash);
      const error = errorOf(work);
      const enabled = work.kind !== "pack" && work.kind !== "bot";
      const news = twin ? say.had(work.name) : say.added(work.name, enabled);
      const text = error ? say.fault(error, file.name) : news;
      this.told.value = { text, bad: error !== null };
      if (twin || !work.kind) return twin ?? null;
      return this.#put({ ...fresh(file, work, { enabled }), listed });
    });
  }

  /** Likewise, from the player's device. */
  async receiveFile(file: File): Promise<Item | null> {
    // The core refuses one that is over its limit, and needs no more of it than that.
    const read = await fileOf(file.name, file.slice(0, MOST_WORK_BYTES + 1)).catch(() => null);
    if (!read) this.told.value = { text: say.unreadable(file.name), bad: true };
    return read && this.receive(read);
  }

  /** Begins a file of the player's own. */
  create(name: string, text: string): Promise<Item> {
    return this.#inTurn(async () => {
      const file = await fileOf(name, text);
      const work = await this.#examine(file);
      const enabled = !work.pack || this.packs.value.length < MOST_PACKS;
      return this.#put(fresh(file, work, { enabled, trusted: true }));
    });
  }

  /** Replaces an item's text, and perhaps its name. It stays of its kind, however broken. */
  rewrite(id: string, text: string, name?: string): Promise<Item | undefined> {
    return this.#inTurn(async () => {
      const old = this.find(id);
      if (!old) return undefined;
      const file = await fileOf(name ?? old.file.name, text);
      const work = await this.#examine(file, this.#below(old));
      return this.#put({ ...old, file, work: { ...work, kind: work.kind ?? old.work.kind } });
    });
  }

  /** A pack is enabled only if it fits on top of the others. Enabling a bot is trusting it. */
  enable(id: string, on: boolean): Promise<void> {
    return this.#inTurn(async () => {
      const item = this.find(id);
      if (!item) return;
      const { pack } = item.work;
      const refusal = on && pack && (await this.#misfit([...this.packs.value, pack]));
      this.told.value = refusal ? { text: refusal, bad: true } : null;
      if (refusal) return;
      await this.#put({ ...item, enabledAt: on ? Date.now() : null, trusted: item.trusted || on });
      if (on && pack) await this.#warnOfLosses(pack);
      if (pack) await this.#review(({ work }) => work.kind !== "bot" && !isPlugin(work));
    });
  }

  remove(id: string): Promise<void> {
    return this.#inTurn(async () => {
      this.items.value = this.items.value.filter((item) => item.id !== id);
      await deleteItem(id).catch(() => {});
    });
  }

  /** Reads everything again, since another tab or another release may have changed things. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#reload();
      await this.#review(() => true);
    });
  }

  /** The enabled packs that an item is laid over, or is played with. */
  #below(item: Item): Pack[] {
    const enabled = this.enabled("pack");
    const place = enabled.findIndex(({ id }) => id === item.id);
    return packsOf(place < 0 ? enabled : enabled.slice(0, place));
  }

  /** The packs that a pack which is being edited needs under it: none, if it can stand alone. */
  async footing(id: string): Promise<readonly Pack[]> {
    const item = this.find(id);
    if (!item?.work.pack || !(await this.#misfit([item.work.pack]))) return [];
    const below = this.#below(item).slice(0, MOST_PACKS - 1);
    return (await this.#misfit([...below, item.work.pack])) ? [] : below;
  }

  async #warnOfLosses(top: Pack): Promise<void> {
    const packs = this.packs.value;
    const { units } = (await this.#ask()("ruleset", { packs })).rules;
    const isLost = (key: string) => !Object.hasOwn(units, key);
    const loser = packs.find(({ changes }) => Object.keys(changes.units ?? {}).some(isLost));
    if (loser) this.told.value = { text: say.overruled(top.name, loser.name), bad: true };
  }

  async #misfit(packs: readonly Pack[]): Promise<string | null> {
    if (packs.length > MOST_PACKS) return say.tooMany(MOST_PACKS);
    const { error } = await this.#ask()("ruleset", { packs });
    return error && say.misfit(error);
  }

  #examine(file: WorkFile, packs: readonly Pack[] = this.packs.value): Promise<Work> {
    return this.#ask()("examine", { file, packs: packs.slice(0, MOST_PACKS) });
  }

  async #review(wanted: (item: Item) => boolean): Promise<void> {
    for (const item of this.items.value.filter(wanted)) {
      const work = await this.#examine(item.file, this.#below(item));
      const changed = work.kind && JSON.stringify(work) !== JSON.stringify(item.work);
      if (changed) await this.#put({ ...item, work });
    }
  }

  async #reload(): Promise<void> {
    if (!this.unstored.value) this.items.value = await listItems().catch(() => this.items.value);
  }

  async #put(item: Item): Promise<Item> {
    const items = this.items.value;
    const replaced = items.map((old) => (old.id === item.id ? item : old));
    this.items.value = this.find(item.id) ? replaced : [...items, item];
    await putItem(item).catch(() => {
      this.unstored.value = true;
    });
    return item;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}

const isPlugin = ({ kind }: Work) => kind === "player" || kind === "generator";

const packsOf = (items: readonly Item[]) => items.flatMap(({ work }) => work.pack ?? []);

function fresh(file: WorkFile, work: Work, how: { enabled: boolean; trusted?: boolean }): Item {
  const [id, addedAt] = [randomBits(52).toString(36), Date.now()];
  const enabledAt = how.enabled ? addedAt : null;
  return { id, file, work, addedAt, enabledAt, trusted: how.trusted ?? false };
}
