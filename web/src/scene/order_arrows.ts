/** Converts units' plans and Postures into the map's arrows and marked areas. */

import { distance, type Size } from "../map/geometry.ts";
import type { Arrow, Emphasis, JobMark, Tile } from "../map/scene_types.ts";
import type { Advice, Posture, UnitPlan, View } from "../protocol.ts";
import { definitionOf } from "../view/posture_definitions.ts";

/** If there are more arrows of one emphasis than this, similar arrows are merged. */
const MAX_SEPARATE_ARROWS = 8;
/** Arrows are merged if they begin and end within this many hexes of each other. */
const MERGE_DISTANCE = 4;
/** Long arrows may begin further apart, by up to this share of their length. */
const MERGE_SHARE_OF_LENGTH = 0.35;

/** Returns the part of a plan that is carried out this turn. */
export function firstTurnOf(plan: UnitPlan): UnitPlan {
  const [stop, later] = plan.stops;
  if (stop === undefined || later === undefined) return plan;
  return { ...plan, path: plan.path.slice(0, stop + 1), stops: [stop], strike: null, flight: null };
}

/** Returns the units that have been given an order this turn, alone or with their Formation. */
export function unitsJustOrdered({ staged, forces }: View): Set<number> {
  const formations = new Set(
    staged.flatMap((order) => ("formation" in order ? (order.formation ?? []) : [])),
  );
  return new Set([
    ...staged.flatMap((order) => ("units" in order ? order.units : [])),
    ...Object.values(forces.units).flatMap(({ id, formation }) =>
      formation !== null && formations.has(formation) ? id : [],
    ),
  ]);
}

export function arrowsOf(atlas: Size, plans: readonly UnitPlan[], style: Emphasis): Arrow[] {
  const arrows = plans
    .filter(({ path, strike, flight }) => path.length > 1 || strike !== null || flight !== null)
    .map(
      ({ path, stops, strike, flight }): Arrow => ({
        path,
        stops,
        strike,
        flight,
        count: 1,
        style,
      }),
    );
  return arrows.length > MAX_SEPARATE_ARROWS ? mergeArrows(atlas, arrows) : arrows;
}

/**
 * Returns one arrow for each group of units that goes the same way. Arrows with different targets
 * or flights are never merged.
 */
function mergeArrows(atlas: Size, arrows: readonly Arrow[]): Arrow[] {
  const apart = (a: Arrow, b: Arrow, end: 0 | -1) =>
    distance(atlas, a.path.at(end) as Tile, b.path.at(end) as Tile);
  const alike = (a: Arrow, b: Arrow) =>
    a.strike === b.strike &&
    a.flight === b.flight &&
    apart(a, b, 0) <= Math.max(MERGE_DISTANCE, a.path.length * MERGE_SHARE_OF_LENGTH) &&
    apart(a, b, -1) <= MERGE_DISTANCE;
  const bundles: [Arrow, ...Arrow[]][] = [];
  for (const arrow of arrows) {
    const bundle = bundles.find(([first]) => alike(first, arrow));
    if (bundle) bundle.push(arrow);
    else bundles.push([arrow]);
  }
  return bundles.map((bundle) => {
    const oddness = (arrow: Arrow) =>
      bundle.reduce((sum, other) => sum + apart(arrow, other, 0) + apart(arrow, other, -1), 0);
    const scores = bundle.map(oddness);
    return { ...(bundle[scores.indexOf(Math.min(...scores))] as Arrow), count: bundle.length };
  });
}

/** Returns the mark for the hexes that a Posture covers, or null if it has none. */
export function jobMarkOf(
  view: View,
  posture: Posture,
  tiles: readonly Tile[],
  style: Emphasis,
): JobMark | null {
  return definitionOf(posture).mark?.(posture, { tiles, style }, view) ?? null;
}

/**
 * Returns one mark for each active job, even if several units share it. The jobs of the `chosen`
 * units are emphasised.
 */
export function jobMarksOf(view: View, advice: Advice, chosen: ReadonlySet<number>): JobMark[] {
  const { units, formations } = view.forces;
  const shared = new Map<string, { posture: Posture; tiles: readonly Tile[]; bold: boolean }>();
  for (const { id, posture: own, formation, in_step } of Object.values(units)) {
    const led = in_step && formation !== null;
    const posture = led ? formations[formation]?.tasks[0]?.posture : own;
    const tiles = led ? advice.formation_areas[formation] : advice.units[id]?.area;
    if (!posture || !tiles) continue;
    const key = JSON.stringify(posture);
    if (chosen.has(id) || !shared.has(key))
      shared.set(key, { posture, tiles, bold: chosen.has(id) });
  }
  return [...shared.values()].flatMap(
    ({ posture, tiles, bold }) =>
      jobMarkOf(view, posture, tiles, bold ? "selected" : "standing") ?? [],
  );
}
