/** The player's hand: what is selected, what is pointed at, and what a click or a tap then means. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Tile } from "../map/scene.ts";
import type { TapDetail } from "../map/view.ts";
import type { Options, Pointing, Posture, Proposal, Staged, Unit } from "../protocol.ts";
import { preferences } from "../storage/preferences.ts";
import type { Campaign } from "./campaign.ts";
import { Latest } from "./latest.ts";

type Aim = Pointing["aim"];

/** Leaves the unarmed out of a sweeping selection, unless there is nothing else in it. */
function fightersAmong(units: readonly Unit[]): readonly Unit[] {
  const fighters = units.filter((unit) => unit.stance);
  return fighters.length > 0 ? fighters : units;
}

export class Hand {
  /** The hex that the panel describes. */
  readonly focus = signal<Tile | null>(null);
  readonly cursor = signal<Tile | null>(null);
  /** A hex that has been tapped once, and waits to be confirmed. */
  readonly pinned = signal<Tile | null>(null);
  /** Set by a button, so that the next click is an order wherever it lands. */
  readonly aim = signal<Aim | null>(null);
  /** A hex that the map should bring into view. A new object is a new request. */
  readonly attention = signal<{ tile: Tile } | null>(null);
  readonly options: Latest<Options>;
  readonly proposal: Latest<Proposal & { tile: Tile }>;

  readonly selected = computed(() => {
    const { units } = this.#campaign.view.value.forces;
    return this.#chosen.value.flatMap((id) => units[id] ?? []);
  });
  /** The units that need orders, but for those told to wait this turn. */
  readonly idle = computed(() => {
    const [{ forces }, advice] = [this.#campaign.view.value, this.#campaign.advice.value];
    return Object.values(forces.units).filter(
      (unit) => advice?.units[unit.id]?.needs_orders && !this.#waiting.value.includes(unit.id),
    );
  });

  readonly #campaign: Campaign;
  readonly #chosen = signal<readonly number[]>([]);
  readonly #waiting = signal<readonly number[]>([]);
  readonly #disposers: (() => void)[];

  constructor(campaign: Campaign) {
    this.#campaign = campaign;
    this.options = new Latest(campaign.fail);
    this.proposal = new Latest(campaign.fail);
    const turn = computed(() => campaign.view.value.turn);
    this.#disposers = [
      effect(() => {
        const units = this.#commanded();
        this.options.want(units && (() => campaign.workers.game("options", { units })));
      }),
      effect(() => {
        const tile = this.pinned.value ?? this.cursor.value;
        const pointing = tile === null ? null : this.#pointing(tile, this.aim.value ?? "go");
        this.proposal.want(pointing && (() => this.#propose(pointing)));
      }),
      turn.subscribe(() => {
        this.#waiting.value = [];
        this.clear();
      }),
    ];
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
  }

  /** Whether a plain click on a hex selects what is there, rather than sending the selection. */
  clickSelects(tile: Tile): boolean {
    const { forces, rules } = this.#campaign.view.value;
    const selected = this.selected.value;
    if (!this.#commanded()) return true;
    if (this.aim.value) return false;
    if (tile in forces.cities) {
      const governs = (unit: Unit) => rules.units[unit.type]?.abilities.includes("govern");
      const elsewhere = selected.every((unit) => unit.tile !== tile);
      return !(elsewhere && (selected.length > 1 || selected.every(governs)));
    }
    return this.unitsAt(tile).length > 0;
  }

  tap(tile: Tile, { touch, secondary, shift }: TapDetail): void {
    this.#campaign.playback.value?.stop();
    const commanding = this.#commanded() !== null;
    const here = this.selected.value.some((unit) => unit.tile === tile);
    if (shift && !secondary && this.unitsAt(tile).length > 0) {
      this.select([...new Set([...this.selected.value, ...this.#mobile(this.unitsAt(tile))])]);
    } else if (commanding && touch && (this.aim.value || !here)) {
      if (this.pinned.value === tile) this.order(tile);
      else this.pinned.value = tile;
    } else if (commanding && (secondary || !this.clickSelects(tile))) {
      this.order(tile, shift ? "via" : undefined);
    } else if (secondary) {
      this.clear();
    } else {
      this.pick(tile);
    }
  }

  /** Selects what is at a hex. Each further pick takes the next unit there, and then the city. */
  pick(tile: Tile): void {
    const stack = this.#mobile(this.unitsAt(tile));
    const isCity = tile in this.#campaign.view.value.forces.cities;
    const current = stack.findIndex((unit) => this.#chosen.value.includes(unit.id));
    let unit = stack[current + 1] ?? (isCity ? undefined : stack[0]);
    if (this.focus.value !== tile) {
      unit =
        stack.find((each) => this.idle.value.includes(each)) ?? (isCity ? undefined : stack[0]);
    }
    this.select(unit ? [unit] : [], tile);
  }

  box(tiles: readonly Tile[]): void {
    this.cursor.value = null;
    this.select(fightersAmong(this.#mobile(tiles.flatMap((tile) => this.unitsAt(tile)))));
  }

  select(units: readonly Unit[], focus: Tile | null = units[0]?.tile ?? null): void {
    batch(() => {
      this.#chosen.value = units.map((unit) => unit.id);
      this.focus.value = focus;
      this.pinned.value = this.aim.value = null;
    });
  }

  /** Adds a unit to the selection, or takes it out. */
  toggle(unit: Unit): void {
    const others = this.selected.value.filter((each) => each.id !== unit.id);
    const removing = others.length < this.selected.value.length;
    this.select(removing ? others : [...others, unit], this.focus.value);
  }

  /** Backs out one step: from a pinned hex or an aim, or else from the selection. */
  cancel(): void {
    if (this.pinned.value === null && this.aim.value === null) this.clear();
    else this.pinned.value = this.aim.value = null;
  }

  clear(): void {
    this.select([]);
  }

  /** Looks at a hex, with a unit there selected if it is given. */
  show(tile: Tile, unit?: Unit): void {
    this.select(unit ? [unit] : [], tile);
    this.attention.value = { tile };
  }

  /** Selects the next unit that needs orders, if there is one. */
  next(): void {
    this.#campaign.playback.value?.stop();
    const [idle, last] = [this.idle.value, this.#chosen.value[0] ?? -1];
    const unit = idle.find((each) => each.id > last) ?? idle[0];
    if (unit) this.show(unit.tile, unit);
    else this.clear();
  }

  selectIdle(): void {
    this.#campaign.playback.value?.stop();
    this.select(fightersAmong(this.idle.value));
  }

  /** Makes the next click an order wherever it lands, or stops doing so. */
  takeAim(aim: Aim): void {
    this.aim.value = this.#commanded() && this.aim.value !== aim ? aim : null;
  }

  /** Leaves the selection without orders for this turn. */
  wait(): void {
    this.#waiting.value = [...this.#waiting.value, ...this.#chosen.value];
    this.#moveOn();
  }

  /** Sends the selection to a hex. */
  async order(tile: Tile, aim: Aim = this.aim.value ?? "go"): Promise<void> {
    const pointing = this.#pointing(tile, aim);
    const proposal = pointing && (await this.#propose(pointing).catch(this.#campaign.fail));
    if (!proposal) return;
    if (proposal.orders.length === 0) this.#campaign.refusal.value = proposal.refusal;
    else await this.#give(proposal.orders, aim !== "via");
  }

  setPosture(posture: Posture | null): void {
    const units = this.#commanded();
    if (units)
      this.#give(
        [{ kind: "set_posture", units, posture, until: null, stack: [] }],
        posture !== null,
      );
  }

  /** Has each selected combat unit defend the hex where it stands. */
  defendHere(): void {
    const radius = this.#campaign.view.value.rules.command.defend_radius;
    const orders = this.#withStance().map(({ id, tile }): Staged => {
      return {
        kind: "set_posture",
        units: [id],
        posture: { kind: "defend", centre: tile, radius },
        until: null,
        stack: [],
      };
    });
    if (orders.length > 0) this.#give(orders, true);
  }

  /** Has the selected combat units garrison the city that they are in, or else find one. */
  garrison(): void {
    const { cities } = this.#campaign.view.value.forces;
    const needy = (tile: Tile) => this.#campaign.advice.value?.cities[tile]?.garrison_needed;
    const orders = this.#withStance().map(({ id, tile }): Staged => {
      const city = tile in cities && needy(tile) ? tile : null;
      return {
        kind: "set_posture",
        units: [id],
        posture: { kind: "garrison", city },
        until: null,
        stack: [],
      };
    });
    if (orders.length > 0) this.#give(orders, true);
  }

  setStance(stance: NonNullable<Unit["stance"]>): void {
    const units = this.#withStance().map((unit) => unit.id);
    if (units.length > 0) this.#give([{ kind: "set_stance", units, stance }], stance === "hold");
  }

  unitsAt(tile: Tile): Unit[] {
    return Object.values(this.#campaign.view.value.forces.units).filter((u) => u.tile === tile);
  }

  async #give(orders: readonly Staged[], finishes: boolean): Promise<void> {
    const chosen = this.#chosen.value;
    const taken = await this.#campaign.give(orders);
    if (taken && finishes && chosen === this.#chosen.value) this.#moveOn();
  }

  #moveOn(): void {
    if (preferences.value.cycle) this.next();
    else this.clear();
  }

  #mobile(units: readonly Unit[]): Unit[] {
    const { rules } = this.#campaign.view.value;
    return units.filter((unit) => rules.units[unit.type]?.gait !== "fixed");
  }

  #withStance(): Unit[] {
    return this.selected.value.filter((unit) => unit.stance && !unit.routed);
  }

  /** The selected units that could be sent somewhere now, or null if there are none. */
  #commanded(): number[] | null {
    const units = this.#mobile(this.selected.value).map((unit) => unit.id);
    return units.length > 0 && this.#campaign.takesOrders.value ? units : null;
  }

  #pointing(tile: Tile, aim: Aim): Pointing | null {
    const units = this.#commanded();
    const stays = aim === "go" && this.selected.value.every((unit) => unit.tile === tile);
    return units && !stays
      ? { units, tile, aim, drawn: [], formation: null, after: false, until: null }
      : null;
  }

  async #propose(pointing: Pointing): Promise<Proposal & { tile: Tile }> {
    return { ...(await this.#campaign.workers.game("propose", pointing)), tile: pointing.tile };
  }
}
