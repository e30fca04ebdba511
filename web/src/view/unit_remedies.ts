/** What the player can do about a unit that is held up. */

import type { Reason, Unit } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";

export function remedyText({ status, posture }: Unit): string | undefined {
  const general: Partial<Record<Reason, string>> = words.why.remedies;
  return (posture?.kind === "invade" && words.stalledLanding[status]) || general[status];
}
