/**
 * The types that describe a lesson. A step looks only at the current game, not at how the player
 * got there.
 */

import type { MapSelection } from "../input/map_selection.ts";
import type { Tile } from "../map/scene_types.ts";
import type { View } from "../protocol.ts";
import type { RealmPanelState } from "../realm/realm_panel_state.ts";
import type { ScreenPart } from "../view/controls_that_matter.ts";
import type { RuleLocation } from "./rulebook_pages.ts";

export interface LessonContext {
  view: View;
  selection: MapSelection;
  realmPanel: RealmPanelState;
  compact: boolean;
  /** True on a touch screen, where a tap on a hex previews an order and a click would select. */
  touch: boolean;
}

/**
 * A control to press. `press` is its label, which identifies it. If the control shows other words
 * than its label, they are in `reads`. If it shows no words, it has an `icon`.
 */
export interface ControlCue {
  press: string;
  reads?: string;
  icon?: "close";
}

/**
 * The player's next action: press a button or choose a hex. "read" means that the step only has to
 * be read.
 */
export type Cue = ControlCue | { tile: Tile; name: string } | "read";

export interface LessonStep {
  /** The step's heading and its text. */
  words: readonly [string, string];
  rule: RuleLocation;
  reveals?: readonly ScreenPart[];
  /** If true, Play on does not stop for a unit that needs orders. */
  ignoresIdleUnits?: boolean;
  cue(now: LessonContext): Cue;
  /**
   * Whether the step is complete. A step without this lasts until it has been read or the game is
   * over.
   */
  done?(now: LessonContext): boolean;
}
