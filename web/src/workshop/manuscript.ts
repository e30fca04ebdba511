/** The text of an item while it is being edited. Every change goes on to the library. */

import { computed, signal } from "@preact/signals";
import type { Library } from "./library.ts";

export class Manuscript {
  readonly text;
  /** Whether the library has all that has been written, and so what it says of the item is current. */
  readonly settled = computed(() => this.#busy.value === 0);

  readonly #busy = signal(0);
  readonly #id: string;
  readonly #library: Library;
  readonly #fail: (error: Error) => void;
  #stored: string;
  #queue: Promise<void> = Promise.resolve();

  constructor(id: string, text: string, library: Library, fail: (error: Error) => void) {
    this.text = signal(text);
    this.#stored = text;
    this.#id = id;
    this.#library = library;
    this.#fail = fail;
  }

  write(text: string): Promise<void> {
    this.text.value = text;
    return this.revise(async () => this.text.value);
  }

  /** Changes the text as it is once all earlier changes have been made, and perhaps the file's name. */
  revise(revision: (text: string) => Promise<string>, name?: string): Promise<void> {
    this.#busy.value++;
    this.#queue = this.#queue
      .then(async () => {
        const before = this.text.value;
        const text = await revision(before);
        if (text !== before) this.text.value = text;
        if (text !== this.#stored || name) await this.#library.rewrite(this.#id, text, name);
        this.#stored = text;
      })
      .catch(this.#fail)
      .finally(() => this.#busy.value--);
    return this.#queue;
  }
}
