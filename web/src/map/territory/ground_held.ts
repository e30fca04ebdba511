/** Shares out the land among the realms. This is only a visual aid, and is in no rule. */

import { centreOf, DIRECTIONS, neighbour, pointDistance, type Size } from "../geometry.ts";
import { EXPLORED, isWater } from "../ground/terrain_bit_flags.ts";
import { type CityMark, NEUTRAL, type Scene, type Tile } from "../scene_types.ts";

/** A city, or with no `size` a unit, that holds the ground round it. */
export interface Holder {
  tile: Tile;
  owner: number;
  size?: CityMark["size"];
}

/** How far each kind of holder reaches over land, in map units. */
const REACH = { unit: 3.6, town: 8, city: 8.7, metropolis: 9.2 };
/** Hexes count as this much farther from a neutral city, so that it keeps only its outskirts. */
const NEUTRAL_DISTANCE = 1.7;

export const isKnownWater = (ground: Scene["ground"], tile: Tile) =>
  tile in ground && isWater((ground[tile] as number) | EXPLORED);

/**
 * Returns the seat that holds each hex: the owner of the nearest holder that reaches it. The first
 * hex of water is included, so that a tint reaches the drawn coast.
 */
export function groundHeld(
  atlas: Size,
  ground: Scene["ground"],
  holders: readonly Holder[],
): Map<Tile, number> {
  const nearest = new Map<Tile, { owner: number; away: number }>();
  const sites = new Set<Tile>();
  // A tie goes to the first holder. Cities come first, so that each keeps its own hex.
  const ordered = holders.toSorted((a, b) => Number(!a.size) - Number(!b.size) || a.tile - b.tile);
  for (const { tile: site, owner, size } of ordered) {
    if (sites.has(site) || isKnownWater(ground, site)) continue;
    sites.add(site);
    const [centre, reached] = [centreOf(atlas, site), new Set([site])];
    const scale = owner === NEUTRAL ? NEUTRAL_DISTANCE : 1;
    for (const tile of reached) {
      const away = scale * pointDistance(centre, centreOf(atlas, tile));
      if (away > REACH[size ?? "unit"]) continue;
      if (away < (nearest.get(tile)?.away ?? Infinity) - 1e-6) nearest.set(tile, { owner, away });
      if (isKnownWater(ground, tile)) continue;
      for (const direction of DIRECTIONS) reached.add(neighbour(atlas, tile, direction) ?? site);
    }
  }
  const joined = joinedToSites(atlas, sites, nearest);
  return new Map([...joined].filter(([, owner]) => owner !== NEUTRAL));
}

/** Returns each hex's owner, after giving ground that is cut off from its holders to a neighbour. */
function joinedToSites(
  atlas: Size,
  sites: ReadonlySet<Tile>,
  nearest: ReadonlyMap<Tile, { owner: number }>,
): Map<Tile, number> {
  const owners = new Map([...sites].map((site) => [site, nearest.get(site)?.owner ?? NEUTRAL]));
  for (const takesAny of [false, true]) {
    if (owners.size === nearest.size) break;
    for (const [tile, owner] of owners) {
      for (const direction of DIRECTIONS) {
        const other = neighbour(atlas, tile, direction) ?? tile;
        const claim = owners.has(other) ? undefined : nearest.get(other);
        if (claim && (takesAny || claim.owner === owner)) owners.set(other, owner);
      }
    }
  }
  return owners;
}
