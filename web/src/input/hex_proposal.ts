/** Asks the core what a click on a hex would mean. */

import type { Tile } from "../map/scene_types.ts";
import type { OrderIntent, OrderProposal } from "../protocol.ts";
import type { GameSession } from "../session/game_session.ts";
import { commonValue } from "../view/unit_queries.ts";

/**
 * The core's OrderProposal for a click on `tile`. `later` is true if the order would be queued behind
 * the units' current jobs.
 */
export type HexProposal = OrderProposal & { tile: Tile; later: boolean };

/**
 * A move that is queued behind another move becomes one move with a waypoint, so that the whole path
 * can be shown.
 */
export async function proposeAt(session: GameSession, intent: OrderIntent): Promise<HexProposal> {
  const [{ tile, after }, { forces }] = [intent, session.view.value];
  const units = intent.units.flatMap((id) => forces.units[id] ?? []);
  const proposal = await session.workers.game("propose", intent);
  const marching =
    commonValue(units.map((unit) => unit.posture))?.kind === "move" &&
    units.every((unit) => unit.stack.length === 0 && !unit.until && !unit.in_step);
  if (after && marching && proposal.posture.kind === "move" && intent.formation === null) {
    return proposeAt(session, { ...intent, aim: "via", after: false });
  }
  return { ...proposal, tile, later: after && units.some((unit) => unit.posture) };
}
