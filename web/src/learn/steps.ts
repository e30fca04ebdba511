/** What a lesson is made of. A step is judged from the game as it is, however the player got there. */

import type { Chancery } from "../game/chancery.ts";
import type { Hand } from "../game/hand.ts";
import type { Tile } from "../map/scene.ts";
import type { View } from "../protocol.ts";
import type { RulePlace } from "../ui/rules/pages.ts";

/** The parts of the screen that a lesson can hold back until it has come to them. */
export type Part = "dispatch" | "works" | "cadre" | "playOn" | "overlays" | "race" | "realm";

export interface Situation {
  view: View;
  hand: Hand;
  chancery: Chancery;
  compact: boolean;
  /** A tap on a hex shows an order where a click would select. */
  touch: boolean;
}

/** The one thing to do next: press a button, or choose a hex. A `read` step has only to be read. */
export type Cue = { press: string } | { tile: Tile; name: string } | "read";

export interface Step {
  /** Its heading and its text. */
  words: readonly [string, string];
  rule: RulePlace;
  brings?: readonly Part[];
  /** Play on does not stop for a unit that needs orders. */
  patient?: boolean;
  cue(now: Situation): Cue;
  /** A step with none lasts until it has been read, or the game is over. */
  done?(now: Situation): boolean;
}
