/** Text about the result of a challenge. */

import { type ChallengeResult, RULES_VERSION } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";

/** Returns what `say` says of a result, with a note if it was set under other rules than today's. */
export const aboutResult = (say: (result: ChallengeResult) => string, result: ChallengeResult) =>
  result.rules_version === RULES_VERSION
    ? say(result)
    : `${say(result)} ${words.upgrades.otherRules}`;
