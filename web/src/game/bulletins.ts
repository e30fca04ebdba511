/** Begins to play a long turn from its first events, while the core is still resolving it. */

import type { Hear } from "../core/workers.ts";
import type { Advice, View } from "../protocol.ts";
import type { Cascade } from "./frames.ts";
import type { Playback } from "./playback.ts";
import { beatsOf } from "./timeline.ts";

export class Bulletins {
  /** It begins once there is something to see. */
  playback: Playback | null = null;

  readonly #begin: (opening: Cascade) => Playback | null;
  /** Until the next View comes, the events are shown on the last. */
  #cascade: Cascade;

  /** `begin` gives null if nothing may be shown. */
  constructor(before: View, advice: Advice | null, begin: (opening: Cascade) => Playback | null) {
    this.#cascade = { before, advice, after: { ...before, events: [] } };
    this.#begin = begin;
  }

  readonly hear: Hear = (events) => {
    const { after } = this.#cascade;
    this.#cascade = { ...this.#cascade, after: { ...after, events: [...after.events, ...events] } };
    if (this.playback) this.playback.extend(this.#cascade, "more to come");
    else if (beatsOf(events).length > 0) this.playback = this.#begin(this.#cascade);
  };
}
