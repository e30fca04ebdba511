/** The map pictures of a reviewed turn: what happened, and each commander's orders. */

import { type Box, boxAround, centreOf, distance, grown } from "../map/geometry.ts";
import { type Arrow, type Effect, NEUTRAL, type Scene, type Tile } from "../map/scene_types.ts";
import type { GameEvent, TurnOrders, UnitPlan, View } from "../protocol.ts";
import { ALL_SEATS } from "../replay/replay_model.ts";
import { arrowsOf } from "../scene/order_arrows.ts";
import { staticSceneOf } from "../scene/unit_and_city_marks.ts";
import type { TurnReview } from "./review_model.ts";

/** A picture shows the units within this many hexes of its place, and at least this many map units. */
const SHOWN_HEXES = 4;
const LEAST_RADIUS = 5;
/** The room round the outermost unit, in map units. */
const MARGIN = 2;

export interface Picture {
  scene: Scene;
  area: Box;
  /** The hex that it is about. */
  place: Tile;
}

export interface TurnPictures {
  happened: Picture;
  given: Picture | null;
  staff: Picture | null;
}

/** All three show the same area, unless the seat had no units near the swing. */
export function picturesOf(review: TurnReview, fullGround: Scene["ground"]): TurnPictures {
  const { swing, orders, before, after } = review;
  const starts = (orders?.given.units ?? []).flatMap(({ plan }) => plan.path[0] ?? []);
  const isNear = (tile: Tile, place: Tile) => distance(before.atlas, tile, place) <= SHOWN_HEXES;
  const areaAbout = (place: Tile) => {
    const tiles = starts.filter((tile) => isNear(tile, place));
    const { x, y } = centreOf(before.atlas, place);
    const least = [-1, 1].map((way) => ({
      x: x + way * (LEAST_RADIUS - MARGIN),
      y: y + way * (LEAST_RADIUS - MARGIN),
    }));
    return grown(
      boxAround([...least, ...tiles.map((tile) => centreOf(before.atlas, tile))]),
      MARGIN,
    );
  };
  const [nearest = swing.place] = starts;
  const place = isNear(nearest, swing.place) ? swing.place : nearest;
  const ordered = (side: TurnOrders | undefined) =>
    side
      ? { scene: ordersScene(before, side, orders?.agreed ?? []), area: areaAbout(place), place }
      : null;
  return {
    happened: {
      scene: outcomeScene(after, fullGround, swing.place),
      area: areaAbout(swing.place),
      place: swing.place,
    },
    given: ordered(orders?.given),
    staff: ordered(orders?.staff),
  };
}

function ordersScene(view: View, { units }: TurnOrders, agreed: readonly number[]): Scene {
  const arrows = units.flatMap(({ unit, plan }) =>
    arrowsOf(view.atlas, [firstTurnOf(plan)], agreed.includes(unit) ? "selected" : "proposed"),
  );
  // The front line and the last turn's news would compete with the arrows.
  const { territory, news: _, ...scene } = staticSceneOf(view);
  const plain = territory && { ...territory, fronts: [], advances: [] };
  return { ...scene, territory: plain, formations: [], arrows };
}

/** Cuts a long march short, so that its arrow's head is in the picture. */
function firstTurnOf(plan: UnitPlan): UnitPlan {
  const [end, later] = plan.stops;
  if (end === undefined || later === undefined) return { ...plan, stops: [] };
  return { ...plan, path: plan.path.slice(0, end + 1), stops: [], strike: null, flight: null };
}

function outcomeScene(after: View, fullGround: Scene["ground"], place: Tile): Scene {
  const ground = { ...fullGround, ...after.knowledge.ground };
  const knowledge = { ...after.knowledge, ground, sight: Object.keys(ground).map(Number) };
  const scene = staticSceneOf({ ...after, seat: ALL_SEATS, knowledge });
  return {
    ...scene,
    formations: [],
    arrows: after.events.flatMap(arrowFor),
    effects: after.events.flatMap((event) => effectFor(after, event)),
    focus: place,
  };
}

function arrowFor(event: GameEvent): Arrow[] {
  if (event.kind !== "fought" || (event.fire !== "attack" && event.fire !== "bombard")) return [];
  const [path, strike] = [[event.attacker.tile], event.defender.tile];
  return [{ path, stops: [], strike, flight: null, count: 1, style: "standing" }];
}

/** A loss in a city has no mark, which would hide the city. Nor has an army that left the game. */
function effectFor({ knowledge, seats }: View, event: GameEvent): Effect[] {
  if (event.kind !== "lost" || event.unit.tile in knowledge.cities) return [];
  if (seats[event.unit.owner ?? NEUTRAL]?.out) return [];
  return [{ kind: "destroyed", at: event.unit.tile, progress: 1 }];
}
