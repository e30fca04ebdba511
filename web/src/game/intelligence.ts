/** The Intelligence Picture: where lost Contacts could be by now, and how old the map is. */

import { computed, effect } from "@preact/signals";
import type { Tile } from "../map/scene.ts";
import type { View } from "../protocol.ts";
import type { Campaign } from "./campaign.ts";
import type { Hand } from "./hand.ts";
import { Latest } from "./latest.ts";

/** How many turns ago each hex that is out of sight was last in it. */
export function agesOf({ knowledge, turn }: View): Map<Tile, number> {
  const seen = Object.entries(knowledge.seen);
  return new Map(seen.map(([tile, when]) => [Number(tile), Math.max(1, turn - when)]));
}

export class Intelligence {
  /** The uncertainty areas of all lost Contacts together. */
  readonly all = computed(() => this.#all.answer.value ?? undefined);
  /** That of the one which is pointed at, or else selected. */
  readonly one = computed(() => this.#one.answer.value ?? undefined);

  readonly #all: Latest<readonly Tile[]>;
  readonly #one: Latest<readonly Tile[]>;
  readonly #disposers: (() => void)[];

  constructor(campaign: Campaign, hand: Hand) {
    const { view, takesOrders, advised, workers, fail } = campaign;
    [this.#all, this.#one] = [new Latest(fail), new Latest(fail)];
    const contacts = computed(() => view.value.knowledge.contacts);
    // The worker is asked only once the playback is over and the advice is in, so nothing waits.
    const atLeisure = computed(() => takesOrders.value && advised.value === view.value.turn);
    const lost = computed(() =>
      atLeisure.value ? Object.values(contacts.value).filter(({ live }) => !live) : [],
    );
    const lostAt = (tile: Tile | null) => lost.value.find((contact) => contact.tile === tile);
    const picked = computed(
      () => (lostAt(hand.pinned.value ?? hand.cursor.value) ?? lostAt(hand.focus.value))?.id,
    );
    const question = (contact: number | null) => async () =>
      (await workers.game("uncertainty", { contact })).tiles;
    this.#disposers = [
      effect(() => this.#all.want(lost.value.length > 0 ? question(null) : null)),
      effect(() => this.#one.want(picked.value === undefined ? null : question(picked.value))),
    ];
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
  }
}
