/** Gives the page the icons and the wording of a ruleset. */

import { addIcons } from "../map/silhouettes.ts";
import type { Ruleset } from "../protocol.ts";
import { applyWording } from "../words/rewording.ts";
import { words } from "../words/words.ts";

/** With null, the game's own. Call it before whatever shows them is drawn. */
export function dress(rules: Ruleset | null): void {
  addIcons(rules?.icons ?? {});
  applyWording(words, rules?.wording ?? {});
}
