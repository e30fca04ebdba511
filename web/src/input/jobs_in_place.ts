/** The orders for the selected units that need no hex to be chosen. */

import type { ReadonlySignal } from "@preact/signals";
import type { Tile } from "../map/scene_types.ts";
import type { Aim, Posture, Unit } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import type { OrderAction } from "../session/order_staging_and_undo.ts";
import { isMobile } from "../view/unit_queries.ts";
import { setPosture, stopOrders } from "./unit_order_builders.ts";

/** The parts of `MapSelection` that these orders need. */
interface Selected {
  readonly selected: ReadonlySignal<readonly Unit[]>;
  readonly formation: ReadonlySignal<number | null>;
  readonly mode: ReadonlySignal<string | null>;
  give(action: OrderAction, finishes: boolean): Promise<void>;
  toggleAim(aim: Aim): void;
}

export class JobsInPlace {
  readonly #session: GameSession;
  readonly #selection: Selected;

  constructor(session: GameSession, selection: Selected) {
    this.#session = session;
    this.#selection = selection;
  }

  setPosture(posture: Posture): void {
    const units = this.#ableUnits();
    if (units.length > 0) this.#selection.give([setPosture(units, posture)], true);
  }

  /** Ends every job of the selection, and of its Formation. */
  stop(): void {
    const [units, formation] = [this.#ableUnits(), this.#selection.formation.value];
    this.#selection.give((view) => stopOrders(view, units, formation), false);
  }

  /** Orders each selected unit to defend the hex where it stands. */
  defend(): void {
    const { rules } = this.#session.view.value;
    const radius = rules.command.defend_radius;
    const guards = this.#ableUnits().filter(
      (u) => u.stance || rules.units[u.type]?.gait === "ship",
    );
    this.#orderInPlace("defend", guards, (centre) => ({ kind: "defend", centre, radius }));
  }

  /**
   * Orders each selected combat unit to garrison the city that it is in, or else to find a city
   * that needs it.
   */
  garrison(): void {
    const needy = (tile: Tile) => this.#session.advice.value?.cities[tile]?.garrison_needed;
    this.#orderInPlace("garrison", this.#withStance(), (tile) => {
      return { kind: "garrison", city: needy(tile) ? tile : null };
    });
  }

  setStance(stance: NonNullable<Unit["stance"]>): void {
    const units = this.#withStance().map((unit) => unit.id);
    if (units.length === 0) return;
    this.#selection.give([{ kind: "set_stance", units, stance }], stance === "hold");
  }

  /**
   * Gives each unit a Posture at its own hex. A Formation's job or a queued job needs a target hex,
   * so for those it only sets the aim.
   */
  #orderInPlace(aim: Aim, units: readonly Unit[], at: (tile: Tile) => Posture): void {
    const { formation, mode } = this.#selection;
    const orders = units.map((unit) => setPosture([unit], at(unit.tile)));
    if (formation.value !== null || mode.value === "stacking") this.#selection.toggleAim(aim);
    else if (orders.length > 0) this.#selection.give(orders, true);
  }

  #ableUnits(): Unit[] {
    const { rules } = this.#session.view.value;
    return this.#selection.selected.value.filter((unit) => isMobile(rules, unit) && !unit.routed);
  }

  #withStance(): Unit[] {
    return this.#ableUnits().filter((unit) => unit.stance);
  }
}
