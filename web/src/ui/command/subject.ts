import type { Numbered } from "../../game/troops.ts";
import type { Unit } from "../../protocol.ts";

/** What a page of the unit panel is about: some units, and the Formation if they are all of one. */
export interface Subject {
  units: readonly Unit[];
  formation: Numbered | undefined;
}
