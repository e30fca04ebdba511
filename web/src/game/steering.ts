/** The keyboard's cursor, which does on the map whatever a mouse can. */

import { batch } from "@preact/signals";
import { distance } from "../map/geometry.ts";
import type { Tile } from "../map/scene.ts";
import type { Campaign } from "./campaign.ts";
import type { Chancery } from "./chancery.ts";
import type { Hand } from "./hand.ts";

export class Steering {
  readonly #campaign: Campaign;
  readonly #hand: Hand;
  readonly #chancery: Chancery;

  constructor(campaign: Campaign, hand: Hand, chancery: Chancery) {
    this.#campaign = campaign;
    this.#hand = hand;
    this.#chancery = chancery;
  }

  /** Where distances are measured from: the selection, or else the seat's first city. */
  get origin(): Tile {
    const { cities, homeland } = this.#campaign.view.value.forces;
    const home = homeland.find((tile) => tile in cities) ?? Number(Object.keys(cities)[0] ?? 0);
    return this.#hand.selected.value[0]?.tile ?? this.#hand.focus.value ?? home;
  }

  /** Where the cursor is, or where it would start. */
  get at(): Tile {
    const { pinned, drawn, cursor, steered } = this.#hand.aiming;
    return (
      pinned.value ?? drawn.value.at(-1) ?? (steered.value ? cursor.value : null) ?? this.origin
    );
  }

  /** Whether there is anything on the map for the confirming key to act on. */
  get engaged(): boolean {
    const { aiming, selected } = this.#hand;
    return aiming.steered.value || selected.value.length > 0;
  }

  nudge(columns: number, rows: number): void {
    const [{ width, height }, { at }] = [this.#campaign.view.value.atlas, this];
    const [column, row] = [(at % width) + columns, Math.floor(at / width) + rows];
    const inside = column >= 0 && column < width && row >= 0 && row < height;
    this.#steer(inside ? row * width + column : at);
  }

  /** Goes to the next known city or enemy, working outwards from the origin and round again. */
  seek(what: "city" | "enemy"): void {
    const [{ atlas, knowledge }, { origin }] = [this.#campaign.view.value, this];
    const tiles =
      what === "city"
        ? Object.keys(knowledge.cities).map(Number)
        : [...new Set(Object.values(knowledge.contacts).map(({ tile }) => tile))];
    tiles.sort((a, b) => distance(atlas, origin, a) - distance(atlas, origin, b) || a - b);
    const next = tiles[(tiles.indexOf(this.at) + 1) % tiles.length];
    if (next !== undefined) this.#steer(next);
  }

  /** Does what a click at the cursor would, or with `shift` what a Shift-click would. */
  confirm(shift = false): void {
    const { at } = this;
    if (this.#chancery.tap(at)) return;
    this.#hand.tap(at, { touch: false, secondary: false, shift }, null);
  }

  #steer(tile: Tile): void {
    const hand = this.#hand;
    batch(() => {
      hand.hover(tile, null);
      hand.pinned.value = hand.aim.value ? tile : null;
      hand.aiming.steered.value = true;
      hand.attention.value = { tile };
    });
  }
}
