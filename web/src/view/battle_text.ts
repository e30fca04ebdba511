/** Describes the named battles in `Advice.battles`. */

import type { Battle } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { isolateBidi } from "./names_and_descriptions.ts";

/** Returns a name such as "Second Battle of Oxmere". */
export const battleName = ({ name, ordinal, at_sea }: Battle) =>
  words.battles.name(isolateBidi(name), ordinal, at_sea);
