/** The ground that the viewer knows, in the form that painting needs. */

import { type Box, COLUMN_STEP, ROW_STEP } from "../../geometry.ts";
import type { CityMark, Scene, SceneAtlas, Tile } from "../../scene_types.ts";
import { CITY, EXPLORED, IN_SIGHT, RIVERS } from "../terrain_bit_flags.ts";
import { type RiverBend, riverBends } from "./river_courses.ts";
import { type TerritoryOutline, territoryOutlines } from "./territory_areas.ts";
import { type Border, regionBorders } from "./trace_region_borders.ts";

/** The side of a block, in hexes. Blocks with no explored hex are skipped when painting. */
const BLOCK = 16;
const NO_TERRITORY: ReadonlyMap<Tile, number> = new Map();

export class GroundModel {
  readonly atlas: SceneAtlas;
  /** Each hex's bits, as in `terrain_bit_flags.ts`. Only `CITY` can be set on an unexplored hex. */
  readonly cells: Uint16Array;
  rivers: ReadonlyMap<number, RiverBend> = new Map();
  territory = NO_TERRITORY;
  realms: readonly TerritoryOutline[] = [];
  /** Incremented whenever anything in the model changes. */
  version = 0;

  private foundBorders: readonly Border[] | undefined;
  private ground: Scene["ground"] = {};
  private sight: readonly Tile[] = [];
  private cities: readonly CityMark[] = [];
  private readonly blocks = new Set<number>();

  constructor(atlas: SceneAtlas) {
    this.atlas = atlas;
    this.cells = new Uint16Array(atlas.width * atlas.height);
  }

  /**
   * The Region borders. They are computed on first use, because that visits every hex and a
   * thumbnail does not need them.
   */
  get borders(): readonly Border[] {
    this.foundBorders ??= regionBorders(this.atlas);
    return this.foundBorders;
  }

  at(tile: Tile | null): number {
    return tile === null ? 0 : (this.cells[tile] ?? 0);
  }

  /** Updates the model from a scene with the same atlas. Returns the hexes that need repainting. */
  update(scene: Scene): Set<Tile> {
    const changed = new Set<Tile>();
    if (scene.ground !== this.ground) this.updateGround(scene.ground, changed);
    if (scene.sight !== this.sight) {
      this.moveFlag(IN_SIGHT, this.sight, scene.sight, changed);
      this.sight = scene.sight;
    }
    if (scene.cities !== this.cities) {
      const sites = (marks: readonly CityMark[]) => marks.map((city) => city.tile);
      this.moveFlag(CITY, sites(this.cities), sites(scene.cities), changed);
      this.cities = scene.cities;
    }
    const owners = scene.territory?.owners ?? NO_TERRITORY;
    if (owners !== this.territory) this.updateTerritory(owners, changed);
    if (changed.size > 0) this.version++;
    return changed;
  }

  /** Returns false only if nothing in `box` has been explored. */
  mayShow(box: Box): boolean {
    const block = (value: number, step: number, count: number) =>
      Math.floor(Math.max(0, Math.min(count - 1, value / step)) / BLOCK);
    const { width, height } = this.atlas;
    const [west, east] = [
      block(box.left, COLUMN_STEP, width),
      block(box.right, COLUMN_STEP, width),
    ];
    const south = block(box.bottom, ROW_STEP, height);
    for (let row = block(box.top, ROW_STEP, height); row <= south; row++) {
      for (let column = west; column <= east; column++) {
        if (this.blocks.has(row * width + column)) return true;
      }
    }
    return false;
  }

  private updateGround(ground: Scene["ground"], changed: Set<Tile>): void {
    const { width } = this.atlas;
    const put = (tile: Tile, bits: number) => {
      const cell = (this.at(tile) & (CITY | IN_SIGHT)) | bits;
      if (cell !== this.cells[tile]) changed.add(tile);
      this.cells[tile] = cell;
    };
    for (const key in this.ground) if (!(key in ground)) put(Number(key), 0);
    const banks: Tile[] = [];
    for (const key in ground) {
      const tile = Number(key);
      const bits = ground[tile] as number;
      put(tile, bits | EXPLORED);
      if (bits & RIVERS) banks.push(tile);
      this.blocks.add(
        Math.floor(tile / width / BLOCK) * width + Math.floor((tile % width) / BLOCK),
      );
    }
    this.ground = ground;
    if (changed.size === 0) return;
    const rivers = riverBends(this.atlas, (tile) => this.at(tile), banks);
    // Discovering a river's source or mouth changes its width far away.
    for (const [corner, bend] of rivers) {
      const before = this.rivers.get(corner);
      if (before?.width !== bend.width || before.to.x !== bend.to.x) changed.add(bend.tile);
    }
    this.rivers = rivers;
  }

  private updateTerritory(territory: ReadonlyMap<Tile, number>, changed: Set<Tile>): void {
    for (const tile of [...territory.keys(), ...this.territory.keys()]) {
      if (territory.get(tile) !== this.territory.get(tile)) changed.add(tile);
    }
    this.territory = territory;
    this.realms = territoryOutlines(this.atlas, territory);
  }

  private moveFlag(flag: number, from: readonly Tile[], to: readonly Tile[], changed: Set<Tile>) {
    const kept = new Set(to);
    for (const tile of [...from, ...to]) {
      const cell = kept.has(tile) ? this.at(tile) | flag : this.at(tile) & ~flag;
      if (cell !== this.cells[tile]) changed.add(tile);
      this.cells[tile] = cell;
    }
  }
}
