/**
 * The selection on the map: which units are selected, which hex is pointed at, and what a click or
 * a tap does.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import type { StrokeListener } from "../map/gestures.ts";
import type { TapDetail } from "../map/map_view.ts";
import type { Tile } from "../map/scene_types.ts";
import type { Aim, OrderIntent, Refusal, SelectionOptions, Unit } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import type { OrderAction } from "../session/order_staging_and_undo.ts";
import { preferences } from "../storage/preferences.ts";
import { objectivesAbout } from "../view/objectives.ts";
import {
  commonValue,
  fightersAmong,
  isMobile,
  membersOf,
  pileOf,
  unitsAt,
} from "../view/unit_queries.ts";
import { LatestRequestOnly } from "../worker_client/latest_request_only.ts";
import type { ClickAlternative } from "./click_alternative.ts";
import { clickGivesOrder, isDrawnBesideBase } from "./click_selects_or_orders.ts";
import { type HexProposal, proposeAt } from "./hex_proposal.ts";
import { JobsInPlace } from "./jobs_in_place.ts";
import { nextIdleUnits } from "./next_idle_unit.ts";
import { OrderTargeting } from "./order_targeting.ts";

/**
 * The units that were selected before the selection moved on. `waits` is true if they were only
 * told to wait.
 */
export interface LastOrdered {
  units: readonly number[];
  formation: number | null;
  waits: boolean;
}

export class MapSelection {
  readonly targeting = new OrderTargeting();
  readonly aim = this.targeting.aim;
  readonly cursor = this.targeting.cursor;
  readonly pinned = this.targeting.pinned;
  readonly sketch = this.targeting.sketch;
  /** The hex that the panel describes. */
  readonly focus = signal<Tile | null>(null);
  /**
   * A mode that replaces holding Shift. "stacking" adds orders to the order stack, and "gathering"
   * adds clicked units to the selection.
   */
  readonly mode = signal<"stacking" | "gathering" | null>(null);
  /**
   * A hex that the map should scroll to if it is hidden, or `evenIfSeen`. Each new object is a new
   * request.
   */
  readonly scrollTarget = signal<{ tile: Tile; centred?: boolean; evenIfSeen?: boolean } | null>(
    null,
  );
  /** True if the game made the selection, and the player has not asked for it. */
  readonly automatic = signal(false);
  readonly alternative = signal<ClickAlternative | null>(null);
  /** Returns a test of whether the player can see a hex now. The map replaces it. */
  hexesInView = () => (_: Tile) => true;
  /** Cleared when the selection next changes, or the order is undone. */
  readonly lastOrdered = signal<LastOrdered | null>(null);
  readonly jobs: JobsInPlace;
  readonly options: LatestRequestOnly<SelectionOptions>;
  readonly proposal: LatestRequestOnly<HexProposal>;

  readonly selected = computed(() => {
    const { units } = this.#session.view.value.forces;
    return this.#selectedIds.value.flatMap((id) => units[id] ?? []);
  });
  /**
   * The number of the Formation, if exactly its members are selected. Orders then go to the
   * Formation as a whole.
   */
  readonly formation = computed(() => {
    const units = this.selected.value;
    const number = commonValue(units.map((unit) => unit.formation)) ?? null;
    if (number === null) return null;
    return membersOf(this.#session.view.value, number).length === units.length ? number : null;
  });
  /** The units that need orders, except those that were told to wait this turn. */
  readonly idle = computed(() => {
    const [{ forces }, advice] = [this.#session.view.value, this.#session.advice.value];
    return Object.values(forces.units).filter(
      (unit) => advice?.units[unit.id]?.needs_orders && !this.#waiting.value.includes(unit.id),
    );
  });

  readonly #session: GameSession;
  readonly #selectedIds = signal<readonly number[]>([]);
  /** The id of the counter under the mouse. */
  readonly #hovered = signal<number | null>(null);
  readonly #waiting = signal<readonly number[]>([]);
  readonly #disposers: (() => void)[];

  constructor(session: GameSession) {
    this.#session = session;
    this.jobs = new JobsInPlace(session, this);
    this.options = new LatestRequestOnly(session.fail);
    this.proposal = new LatestRequestOnly(session.fail);
    const turn = computed(() => session.view.value.turn);
    this.#disposers = [
      // Do not offer the previous selection's options for the new selection.
      this.#selectedIds.subscribe(() => {
        this.options.answer.value = this.proposal.answer.value = null;
      }),
      session.orders.undone.subscribe((undone) => {
        if (undone.length > 0) this.lastOrdered.value = null;
      }),
      session.view.subscribe(() => {
        this.alternative.value = null;
      }),
      effect(() => {
        const units = this.#commandableIds();
        const ask = units && (() => session.workers.game("options", { units }));
        this.options.request(ask, "options");
      }),
      effect(() => {
        const busy = this.targeting.needsStart.value || this.mode.value === "gathering";
        const tile = busy ? null : this.targeting.target.value;
        const intent = tile === null ? null : this.#intentAt(tile, this.aim.value ?? "go", false);
        this.proposal.request(intent && (() => proposeAt(session, intent)), "proposal");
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

  /** Returns whether a plain click on a hex selects what is there, instead of giving an order. */
  clickSelects(tile: Tile, counter = this.#hovered.value): boolean {
    if (!this.#commandableIds()) return true;
    if (this.aim.value || this.mode.value === "stacking") return false;
    if (this.#isCounterBesideBase(counter)) return true;
    return !this.#wouldOrder(tile, counter, this.automatic.value);
  }

  hover(tile: Tile | null, counter: number | null): void {
    batch(() => {
      this.cursor.value = tile;
      this.targeting.byKeyboard.value = false;
      this.#hovered.value = counter;
    });
  }

  tap(tile: Tile, { touch, secondary, shift }: TapDetail, counter: number | null): void {
    this.#session.playback.value?.stop();
    const commanding = this.#commandableIds() !== null;
    const picks =
      this.#isCounterBesideBase(counter) ||
      this.selected.value.some((u) => u.tile === tile) ||
      (this.automatic.value && this.#mobile(this.unitsAt(tile)).length > 0);
    const adds = shift && !secondary && !this.aim.value && this.unitsAt(tile).length > 0;
    if (adds || this.mode.value === "gathering") {
      this.#addToSelection(this.#selectableAt(tile, counter));
    } else if (this.targeting.needsStart.value) {
      this.targeting.start(tile);
    } else if (commanding && touch && (this.aim.value || this.mode.value || !picks)) {
      if (this.pinned.value === tile) this.#orderByClick(tile, false, false);
      else this.pinned.value = tile;
    } else if (commanding && (secondary || !this.clickSelects(tile, counter))) {
      if (this.targeting.byKeyboard.value) this.order(tile, shift);
      else
        this.#orderByClick(
          tile,
          shift,
          !secondary && !shift && !this.aim.value && !this.mode.value,
        );
    } else if (secondary) {
      this.clear();
    } else {
      const [units, passedOver] = [this.selected.value, commanding && this.automatic.value];
      const couldOrder =
        passedOver && !this.#isCounterBesideBase(counter) && this.#wouldOrder(tile, counter, false);
      this.pick(tile, counter);
      if (couldOrder) this.alternative.value = { kind: "send", tile, units };
    }
  }

  /** Follows a drag that draws an order, and gives the order when the drag ends. */
  readonly trace: StrokeListener<Tile | null> = (tile, phase, shift) => {
    if (phase === "start" || phase === "lift") this.targeting.reset(this.aim.value);
    if (phase !== "lift" && this.targeting.drawing.value) {
      if (tile !== null) this.targeting.extend(this.#session.view.value.atlas, tile);
      const end = this.sketch.value.slice(1).at(-1);
      if (phase === "end" && end !== undefined) this.#orderByClick(end, shift, false);
    }
    // A finger that has left the screen points at nothing.
    if (phase === "end" || phase === "lift") this.hover(null, null);
  };

  /**
   * Selects a counter, or what is on a hex. Each further call for the same hex selects its next
   * unit, and then its city. A first click on a unit that the game selected keeps that unit.
   */
  pick(tile: Tile, counter: number | null = null): void {
    const stack = this.#selectableAt(tile, counter);
    const isCity = tile in this.#session.view.value.forces.cities;
    const current = stack.findIndex((unit) => this.#selectedIds.value.includes(unit.id));
    let unit = stack[current + 1] ?? (isCity ? undefined : stack[0]);
    if (this.automatic.value && current >= 0 && this.#selectedIds.value.length === 1) {
      unit = stack[current];
    } else if (
      this.automatic.value ||
      this.focus.value !== tile ||
      (current < 0 && this.#selectedIds.value.length > 0)
    ) {
      const idle = stack.filter((each) => this.idle.value.includes(each));
      const hit = (units: Unit[]) => units.find((each) => each.id === counter);
      unit = hit(idle) ?? idle[0] ?? hit(stack) ?? (isCity ? undefined : stack[0]);
    }
    this.select(unit ? [unit] : [], tile);
  }

  box(tiles: readonly Tile[]): void {
    this.cursor.value = null;
    const inside = this.#mobile(tiles.flatMap((tile) => this.unitsAt(tile)));
    const view = this.#session.view.value;
    const fighters = fightersAmong(view.rules, inside);
    const units = inside.filter(
      (u) => fighters.includes(u) || objectivesAbout(view, u.id).length > 0,
    );
    if (this.mode.value === "gathering") this.#addToSelection(units);
    else this.select(units);
  }

  select(units: readonly Unit[], focus: Tile | null = units[0]?.tile ?? null): void {
    batch(() => {
      this.#selectedIds.value = units.map((unit) => unit.id);
      this.focus.value = focus;
      if (this.targeting.byKeyboard.value && focus !== null) this.cursor.value = focus;
      this.lastOrdered.value = this.alternative.value = null;
      this.automatic.value = false;
      this.mode.value = null;
      this.targeting.reset(null);
    });
  }

  /** Adds a unit to the selection, or takes it out. */
  toggle(unit: Unit): void {
    const others = this.selected.value.filter((each) => each.id !== unit.id);
    const removing = others.length < this.selected.value.length;
    this.select(removing ? others : [...others, unit], this.focus.value);
  }

  /**
   * Cancels one thing: the pinned hex or aim, or else the mode, or else the selection, or else the
   * cursor.
   */
  cancel(): void {
    if (this.pinned.value !== null || this.aim.value) this.targeting.reset(null);
    else if (this.mode.value) this.mode.value = null;
    else if (this.focus.value !== null || this.#selectedIds.value.length > 0) this.clear();
    else this.hover(null, null);
  }

  clear(): void {
    this.select([]);
  }

  /** Scrolls to a hex, and selects the given units. */
  show(tile: Tile, ...units: readonly Unit[]): void {
    this.select(units, tile);
    this.scrollTarget.value = { tile };
  }

  /** Selects a Formation whose flag was clicked. The map stays where it is. */
  pickFormation(number: number): void {
    this.#session.playback.value?.stop();
    const [members, isSeen] = [membersOf(this.#session.view.value, number), this.hexesInView()];
    this.select(members, (members.find(({ tile }) => isSeen(tile)) ?? members[0])?.tile ?? null);
  }

  showFormation(number: number): void {
    this.#session.playback.value?.stop();
    const members = membersOf(this.#session.view.value, number);
    if (members[0]) this.show(members[0].tile, ...members);
  }

  /**
   * Selects the next unit that needs orders, or its whole Formation if every member needs orders.
   */
  next(): void {
    this.#session.playback.value?.stop();
    const units = nextIdleUnits(this.#session.view.value, this.idle.value, this.#selectedIds.value);
    if (units[0]) this.show(units[0].tile, ...units);
    else this.clear();
  }

  /**
   * Like `next`, but prefers a unit that is in view. If there is none, it selects nothing unless it
   * `mayScroll`.
   */
  selectNextUnasked(mayScroll: boolean): void {
    const [view, selected] = [this.#session.view.value, this.#selectedIds.value];
    const seen = nextIdleUnits(view, this.idle.value, selected, this.hexesInView());
    batch(() => {
      if (seen.length === 0 && mayScroll) this.next();
      else this.select(seen);
      this.automatic.value = this.#selectedIds.value.length > 0;
    });
  }

  selectIdle(): void {
    this.#session.playback.value?.stop();
    this.select(fightersAmong(this.#session.view.value.rules, this.idle.value));
  }

  /**
   * Sets an aim, so that the next click gives an order whatever it lands on. Choosing the same aim
   * again clears it.
   */
  toggleAim(aim: Aim): void {
    if (this.mode.value === "gathering") this.mode.value = null;
    this.targeting.reset(this.#commandableIds() && this.aim.value !== aim ? aim : null);
  }

  toggleMode(mode: NonNullable<typeof this.mode.value>): void {
    this.targeting.reset(null);
    this.mode.value = this.mode.value === mode ? null : mode;
  }

  /** Leaves the selection without orders for this turn. */
  wait(): void {
    this.#waiting.value = [...this.#waiting.value, ...this.#selectedIds.value];
    this.#moveOn(true);
  }

  /**
   * Orders the selection to a hex. With `after`, the order is queued behind its current jobs.
   * `gather` says whether the units wait for each other before they attack. Without it, an attack
   * for which that is advised is first pinned, to show the choice, and the next call gathers.
   */
  async order(
    tile: Tile,
    after = false,
    aim: Aim = this.aim.value ?? "go",
    gather?: boolean,
  ): Promise<void> {
    const shown = this.pinned.value === tile;
    const intent = this.#intentAt(tile, aim, after);
    if (!intent) return;
    // The core is asked only after earlier orders are staged, because this order may extend them.
    await this.give(async () => {
      const { orders, refusal, gathering } = await proposeAt(this.#session, intent);
      if (gathering?.advised && gather === undefined && !shown) {
        this.pinned.value = tile;
        return [];
      }
      this.#endAiming(orders.length > 0, refusal);
      return gathering && (gather ?? gathering.advised) ? [...orders, ...gathering.orders] : orders;
    }, !intent.after);
  }

  /** Does what the last click may have meant instead. */
  takeAlternative(): void {
    const other = this.alternative.value;
    if (other?.kind === "send") {
      this.select(other.units);
      this.#orderByClick(other.tile, false, false);
    } else if (other?.kind === "open") {
      this.#session.orders.undo();
      this.select([], other.tile);
    } else if (other) {
      this.#session.give(other.gathering.orders);
    }
  }

  /** Gives a job that needs no target hex. */
  orderAnywhere(aim: Aim): void {
    this.order(this.focus.value ?? 0, false, aim);
  }

  unitsAt(tile: Tile): Unit[] {
    return unitsAt(this.#session.view.value, tile);
  }

  /**
   * Gives orders to the selection. If they are accepted and `finishes` is true, the selection moves
   * on.
   */
  async give(action: OrderAction, finishes: boolean): Promise<void> {
    const chosen = this.#selectedIds.value;
    // A player who gives the selection an order has noticed it.
    this.automatic.value = false;
    const taken = await this.#session.give(action);
    if (taken && finishes && chosen === this.#selectedIds.value) this.#moveOn();
  }

  /**
   * Gives the order of a click or a tap on the map, which then stays still. A click always gives
   * its order, and any better way is offered afterwards. With `mayOpen`, it opens one of the
   * player's cities if the units cannot go there.
   */
  async #orderByClick(tile: Tile, after: boolean, mayOpen: boolean): Promise<void> {
    const [chosen, shown] = [this.#selectedIds.value, this.pinned.value === tile];
    const intent = this.#intentAt(tile, this.aim.value ?? "go", after);
    if (!intent) return;
    const opens = mayOpen && tile in this.#session.view.value.forces.cities;
    let other: ClickAlternative | null = opens ? { kind: "open", tile } : null;
    const taken = await this.#session.give(async () => {
      const { orders, refusal, gathering, joint_attack } = await proposeAt(this.#session, intent);
      this.#endAiming(orders.length > 0, refusal);
      if (opens && orders.length === 0) this.select([], tile);
      if (!gathering?.advised) return orders;
      if (shown) return [...orders, ...gathering.orders];
      other = { kind: "gather", tile, gathering, chance: joint_attack?.chance ?? 0 };
      return orders;
    });
    if (!taken || intent.after || chosen !== this.#selectedIds.value) return;
    batch(() => {
      this.#moveOn(false, false);
      this.alternative.value = other;
    });
  }

  #endAiming(accepted: boolean, refusal: Refusal | null): void {
    if (!accepted) this.#session.orders.refusal.value = refusal;
    if (accepted) this.targeting.reset(null);
    else if (this.targeting.drawing.value) this.targeting.reset(this.aim.value);
  }

  #moveOn(waits = false, mayScroll = true): void {
    const receipt = { units: this.#selectedIds.value, formation: this.formation.value, waits };
    batch(() => {
      if (preferences.value.cycle) this.selectNextUnasked(mayScroll);
      else this.clear();
      if (receipt.units.length > 0) this.lastOrdered.value = receipt;
    });
  }

  #addToSelection(units: readonly Unit[]): void {
    const mode = this.mode.value;
    batch(() => {
      this.select([...new Set([...this.selected.value, ...units])]);
      this.mode.value = mode;
    });
  }

  /**
   * Returns the units that a click could select: those of the clicked counter, or else those on the
   * hex.
   */
  #selectableAt(tile: Tile, counter: number | null): Unit[] {
    const view = this.#session.view.value;
    const top = view.forces.units[counter ?? -1];
    return this.#mobile(top ? pileOf(view, top) : this.unitsAt(tile));
  }

  #wouldOrder(tile: Tile, counter: number | null, automatic: boolean): boolean {
    const view = this.#session.view.value;
    const hit = counter !== null || this.targeting.byKeyboard.value;
    const onOwnUnit = hit && this.#selectableAt(tile, counter).length > 0;
    const bases = this.options.answer.value?.bases ?? [];
    return clickGivesOrder(view, this.selected.value, tile, { bases, automatic, onOwnUnit });
  }

  #isCounterBesideBase(counter: number | null): boolean {
    const view = this.#session.view.value;
    const unit = view.forces.units[counter ?? -1];
    return unit !== undefined && isDrawnBesideBase(view, unit);
  }

  #mobile(units: readonly Unit[]): Unit[] {
    return units.filter((unit) => isMobile(this.#session.view.value.rules, unit));
  }

  /**
   * Returns the ids of the selected units that can be ordered to move now, or null if there are
   * none.
   */
  #commandableIds(): number[] | null {
    const units = this.#mobile(this.selected.value).map((unit) => unit.id);
    return units.length > 0 && this.#session.takesOrders.value ? units : null;
  }

  #intentAt(tile: Tile, aim: Aim, shifted: boolean): OrderIntent | null {
    const [units, after] = [this.#commandableIds(), shifted || this.mode.value === "stacking"];
    const stays = aim === "go" && !after && this.selected.value.every((u) => u.tile === tile);
    const [drawn, formation] = [this.targeting.drawn.value, this.formation.value];
    return units && !stays
      ? { units, tile, aim, drawn, formation, after, until: null, as_shown: true }
      : null;
  }
}
