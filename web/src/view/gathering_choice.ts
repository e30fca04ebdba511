/** Decides when the player is asked whether a scattered group gathers before it attacks. */

import type { OrderProposal } from "../protocol.ts";

/** From this chance, in thousandths, an attack needs no more help. */
export const LIKELY = 700;

export function offersGathering({ group_attack, joint_attack, gathering }: OrderProposal): boolean {
  if (!group_attack || !joint_attack || !gathering) return false;
  return gathering.advised || group_attack.chance < LIKELY;
}
