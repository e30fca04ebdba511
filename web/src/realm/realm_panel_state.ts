/** The state of the realm panel: its open page or sheet, the chosen Theatre, and the map's overlay. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { MapSelection } from "../input/map_selection.ts";
import { editTheatre, type FieldChange } from "../input/queue_and_policy_edits.ts";
import type { Overlay, Tile } from "../map/scene_types.ts";
import type { StaffAdvice, Theatre } from "../protocol.ts";
import { regionsOverlayOf } from "../scene/regions_overlay.ts";
import type { GameSession } from "../session/game_session.ts";
import { words } from "../words/all_ui_text.ts";
import { LatestRequestOnly } from "../worker_client/latest_request_only.ts";
import { hexAgesOf, PossibleEnemyPositions } from "./possible_enemy_positions.ts";

/** The number of the default Theatre, which contains every city that is in no other. */
export const REALM_THEATRE = 0;
/** The numbers of Theatres and Doctrines are less than this. */
export const MAX_POLICIES = 40;
const DEFAULT_RADIUS = 8;

type RealmPage = keyof typeof words.realm.pages;
type OverlayName = keyof typeof words.overlayLabels;

/**
 * What the next gesture on the map sets, and in which Theatre. If `number` is null, it creates a
 * Theatre.
 */
interface TheatreTool {
  sets: keyof typeof words.theatres.prompts;
  number: number | null;
}

/**
 * Returns the number after the highest in use. If that is too large, returns the lowest free
 * number.
 */
export function freeNumber(table: Readonly<Record<number, unknown>>): number | undefined {
  const all = Array.from({ length: MAX_POLICIES }, (_, number) => number);
  const after = all.findLastIndex((number) => number in table) + 1;
  return after < MAX_POLICIES ? after : all.find((number) => !(number in table));
}

export class RealmPanelState {
  readonly page = signal<RealmPage | null>(null);
  readonly overlayName = signal<OverlayName | null>(null);
  /** On a small screen, the sheet that is shown in place of the selection and the realm panel. */
  readonly sheet = signal<"tools" | "dispatch" | null>(null);
  readonly chosenTheatre = signal(REALM_THEATRE);
  readonly tool = signal<TheatreTool | null>(null);
  readonly overlay: LatestRequestOnly<Overlay>;
  /** The Staff's advice. It is fetched only while its page is open. */
  readonly staffAdvice: LatestRequestOnly<StaffAdvice>;
  readonly lostContacts: PossibleEnemyPositions;

  readonly #session: GameSession;
  readonly #selection: MapSelection;
  readonly #disposers: (() => void)[];

  constructor(session: GameSession, selection: MapSelection) {
    this.#session = session;
    this.#selection = selection;
    this.overlay = new LatestRequestOnly(session.fail);
    this.staffAdvice = new LatestRequestOnly(session.fail);
    this.lostContacts = new PossibleEnemyPositions(
      session,
      selection,
      computed(() => this.overlayName.value === "threat"),
    );
    const shown = computed(() =>
      this.page.value === "theatres" ? "theatres" : this.overlayName.value,
    );
    this.#disposers = [
      effect(() => this.overlay.request(this.#overlayRequest(shown.value))),
      effect(() => {
        const wanted = this.page.value === "staff" && session.view.value;
        this.staffAdvice.request(wanted ? () => session.workers.game("suggest_orders", {}) : null);
      }),
      () => this.lostContacts.dispose(),
      // The realm panel and the selection panel use the same place on the screen.
      selection.focus.subscribe((tile) => tile !== null && this.open(null)),
      ...[selection.scrollTarget, selection.pinned, session.playback].map((each) =>
        each.subscribe(() => this.showSheet(null)),
      ),
    ];
  }

  dispose(): void {
    for (const dispose of this.#disposers) dispose();
  }

  open(page: RealmPage | null): void {
    batch(() => {
      if (page) this.#selection.clear();
      this.page.value = page;
      this.tool.value = this.sheet.value = null;
    });
  }

  showSheet(sheet: typeof this.sheet.value): void {
    batch(() => {
      if (sheet) this.open(null);
      this.sheet.value = sheet;
    });
  }

  /** Gives a Theatre to the Staff, which issues orders at once, or takes it back. */
  setStaffed(number: number, staffed: boolean): void {
    this.changeTheatre(number, () => ({ staffed }));
    if (staffed) this.#session.delegate();
  }

  toggle(page: RealmPage): void {
    this.open(this.page.value === page ? null : page);
  }

  toggleOverlay(name: OverlayName): void {
    this.overlayName.value = this.overlayName.value === name ? null : name;
    this.sheet.value = null;
    // The Theatres page has an overlay of its own.
    if (this.page.value === "theatres") this.open(null);
  }

  /** Changes a Theatre. If `number` is null, creates a new Theatre and chooses it. */
  async changeTheatre(number: number | null, change: FieldChange<Theatre>): Promise<void> {
    let made: number | undefined;
    const taken = await this.#session.give((view) => {
      if (number !== null) return editTheatre(number, change)(view);
      made = freeNumber(view.forces.theatres);
      if (made === undefined) return [];
      const theatre = newTheatre(made, view.forces.theatres[REALM_THEATRE]);
      return [{ kind: "set_theatre", number: made, theatre: { ...theatre, ...change(theatre) } }];
    });
    if (taken && made !== undefined) this.chosenTheatre.value = made;
  }

  /** Applies the active tool to a hex. Returns false if no tool is active. */
  tap(tile: Tile): boolean {
    const tool = this.tool.value;
    if (!tool) return false;
    if (tool.sets === "draw") return this.box([tile]);
    this.tool.value = null;
    this.changeTheatre(tool.number, () =>
      tool.sets === "rally" ? { rally: tile } : { centre: tile, radius: DEFAULT_RADIUS },
    );
    return true;
  }

  /**
   * Adds a box of hexes to the Theatre that is being drawn. Returns false if none is being drawn.
   */
  box(tiles: readonly Tile[]): boolean {
    const tool = this.tool.value;
    if (tool?.sets !== "draw") return false;
    if (tiles.length === 0) return true;
    const { atlas } = this.#session.view.value;
    const end = (pick: (a: number, b: number) => number) =>
      tiles.map((tile) => tile - (tile % atlas.width)).reduce((a, b) => pick(a, b)) +
      tiles.map((tile) => tile % atlas.width).reduce((a, b) => pick(a, b));
    const block = { corner: end(Math.min), opposite: end(Math.max) };
    this.tool.value = null;
    this.changeTheatre(tool.number, ({ blocks }) => ({ blocks: [...blocks, block] }));
    return true;
  }

  #overlayRequest(shown: OverlayName | "theatres" | null): (() => Promise<Overlay>) | null {
    if (!shown) return null;
    const [{ forces }, { game }] = [this.#session.view.value, this.#session.workers];
    if (shown === "supply")
      return async () => ({ kind: "supply", ...(await game("supply_overlay", {})) });
    if (shown === "threat")
      return async () => ({ kind: "threat", ...(await game("threat_map", {})) });
    if (shown === "regions") {
      const regions = regionsOverlayOf(this.#session.view.value);
      return async () => regions;
    }
    if (shown === "age") {
      const ages = hexAgesOf(this.#session.view.value);
      return async () => ({ kind: "age", ages });
    }
    if (shown === "integration") {
      const unrest = Object.values(forces.cities).map((city) => [city.tile, city.unrest]);
      return async () => ({ kind: "integration", unrest: Object.fromEntries(unrest) });
    }
    const chosen = this.chosenTheatre.value;
    return async () => {
      const { areas } = await game("theatre_areas", {});
      const theatres = Object.entries(forces.theatres).map(([key, { name, rally }]) => {
        const number = Number(key);
        return { number, name, rally, tiles: areas[number] ?? [], chosen: number === chosen };
      });
      return { kind: "theatres", theatres };
    };
  }
}

/** Returns a new Theatre, with the same policy as the default Theatre. */
function newTheatre(number: number, realm: Theatre | undefined): Theatre {
  const policy = realm ?? {
    doctrine: null,
    rally: null,
    priority: 2,
    militia: true,
    staffed: false,
  };
  return { ...policy, name: words.theatres.numbered(number), blocks: [], centre: null, radius: 0 };
}
