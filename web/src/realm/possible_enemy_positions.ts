/**
 * The areas where lost Contacts could be now, and how long ago each hex
 * was seen.
 */

import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { MapSelection } from "../input/map_selection.ts";
import type { Tile } from "../map/scene_types.ts";
import type { View } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import { LatestRequestOnly } from "../worker_client/latest_request_only.ts";

/** Returns, for each hex that is out of sight, how many turns ago it was last seen. */
export function hexAgesOf({ knowledge, turn }: View): Map<Tile, number> {
  const seen = Object.entries(knowledge.seen);
  return new Map(seen.map(([tile, when]) => [Number(tile), Math.max(1, turn - when)]));
}

export class PossibleEnemyPositions {
  /** The uncertainty areas of all lost Contacts together, while they are asked for. */
  readonly all = computed(() => this.#all.answer.value ?? undefined);
  /** The uncertainty area of the lost Contact that is pointed at, or else selected. */
  readonly focused = computed(() => this.#focused.answer.value ?? undefined);

  readonly #all: LatestRequestOnly<readonly Tile[]>;
  readonly #focused: LatestRequestOnly<readonly Tile[]>;
  readonly #disposers: (() => void)[];

  constructor(session: GameSession, selection: MapSelection, allWanted: ReadonlySignal<boolean>) {
    const { view, takesOrders, adviceTracker, workers, fail } = session;
    [this.#all, this.#focused] = [new LatestRequestOnly(fail), new LatestRequestOnly(fail)];
    const contacts = computed(() => view.value.knowledge.contacts);
    // Ask the worker only after the playback and the advice, so that neither is delayed.
    const atLeisure = computed(
      () => takesOrders.value && adviceTracker.turn.value === view.value.turn,
    );
    const lost = computed(() =>
      atLeisure.value ? Object.values(contacts.value).filter(({ live }) => !live) : [],
    );
    const lostAt = (tile: Tile | null) => lost.value.find((contact) => contact.tile === tile);
    const picked = computed(
      () =>
        (lostAt(selection.pinned.value ?? selection.cursor.value) ?? lostAt(selection.focus.value))
          ?.id,
    );
    const question = (contact: number | null) => async () =>
      (await workers.game("uncertainty", { contact })).tiles;
    this.#disposers = [
      effect(() =>
        this.#all.request(allWanted.value && lost.value.length > 0 ? question(null) : null),
      ),
      effect(() =>
        this.#focused.request(picked.value === undefined ? null : question(picked.value)),
      ),
    ];
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
  }
}
