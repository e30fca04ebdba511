/**
 * Brings a summary that an earlier release stored to today's form. This happens on reading, because
 * a new version of the database could not be opened while a tab on the old release is open.
 */

import type { ChallengeResult } from "../protocol.ts";

interface MigratedFields {
  post?: { waiting: boolean };
  daily?: { day: number; result: ChallengeResult | null };
}

/** A result of 0.1.0 did not name its rules, which were version 1. */
const RESULT_OF_0_1_0: Partial<ChallengeResult> = { rules_version: 1 };

export function migrateSaveSummary<T extends MigratedFields>(stored: T): T {
  const { daily, post } = stored;
  const result = daily?.result && { ...RESULT_OF_0_1_0, ...daily.result };
  // 0.1.0 kept only whether a seat was waiting, and so had at least given its orders.
  const progress = post && { toSend: false, said: Number(post.waiting), heard: 0, ...post };
  return {
    ...stored,
    ...(result && { daily: { ...daily, result } }),
    ...(progress && { post: progress }),
  };
}
