/** The other thing that a click may have meant, which is offered until the selection changes. */

import type { Tile } from "../map/scene_types.ts";
import type { Gathering, Unit } from "../protocol.ts";

export type ClickAlternative =
  /** The click selected what is on the hex, and did not send `units` there. */
  | { kind: "send"; tile: Tile; units: readonly Unit[] }
  /** The click sent units to one of the player's cities, and did not open it. */
  | { kind: "open"; tile: Tile }
  /** The click sent units to attack as they arrive. Together they would win by `chance`. */
  | { kind: "gather"; tile: Tile; gathering: Gathering; chance: number };
