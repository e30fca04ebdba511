/** What a career's results mean for a campaign: which missions are open, and what each starts with. */

import type { Campaign, CampaignRecord, Mission } from "../protocol.ts";
import type { CareerResult } from "./results.ts";
import { type ScenarioProgress, scenarioProgress } from "./scenario_progress.ts";

export interface MissionProgress extends ScenarioProgress {
  readonly mission: Mission;
  /** Its place in the war, such as "3", or "4a" where the road divides. */
  readonly number: string;
  /** A "later" mission has no win before it. It can be played all the same. */
  readonly state: "won" | "open" | "later";
  /** The key of the won mission whose record it would start with. */
  readonly from: string | null;
  readonly record: CampaignRecord;
}

/** The limits of the core's `CampaignRecord`. */
const MAX_NAMES = 40;
const MAX_VETERANS = 24;

const isName = (name: unknown) => typeof name === "string" && /^.{1,40}$/u.test(name);

/** Returns whether a result's `carry`, which may come from a file, is a record. */
function isRecord(carry: unknown): carry is CampaignRecord {
  const { won, veterans } = (carry ?? {}) as Partial<Record<keyof CampaignRecord, unknown>>;
  const isVeteran = (each: Record<string, unknown> | null) =>
    isName(each?.type) && Number.isSafeInteger(each?.clashes) && Number(each?.clashes) >= 0;
  const isGroup = ([key, units]: [string, unknown]) =>
    isName(key) && Array.isArray(units) && units.length <= MAX_VETERANS && units.every(isVeteran);
  return (
    Array.isArray(won) &&
    won.length <= MAX_NAMES &&
    won.every(isName) &&
    typeof veterans === "object" &&
    veterans !== null &&
    !Array.isArray(veterans) &&
    Object.entries(veterans).every(isGroup)
  );
}

/** Returns the missions that lead to the one with a `key`, and then that one, by the first road. */
function firstRoadThrough(campaign: Campaign, key: string | undefined): string[] {
  const mission = campaign.missions.find((each) => each.key === key);
  return mission ? [...firstRoadThrough(campaign, mission.after[0]), mission.key] : [];
}

function numbersOf({ missions }: Campaign): string[] {
  const depths = new Map<string, number>();
  for (const { key, after } of missions)
    depths.set(key, 1 + Math.max(0, ...after.map((each) => depths.get(each) ?? 0)));
  return missions.map(({ key }) => {
    const level = missions.filter((each) => depths.get(each.key) === depths.get(key));
    const letter = (10 + level.findIndex((each) => each.key === key)).toString(36);
    return `${depths.get(key)}${level.length > 1 ? letter : ""}`;
  });
}

/** Returns every mission's progress, in the campaign's order. `results` are earliest first. */
export function campaignProgress(
  campaign: Campaign,
  results: readonly CareerResult[],
): MissionProgress[] {
  const progressIn = (key: string) => scenarioProgress(results, key, campaign.key);
  const numbers = numbersOf(campaign);
  return campaign.missions.map((mission, index) => {
    const [before] = mission.after
      .flatMap((key) => progressIn(key).latestWin ?? [])
      .sort((a, b) => b.finishedAt - a.finishedAt);
    const own = progressIn(mission.key);
    const from = before?.scenario.key ?? null;
    const record = isRecord(before?.carry)
      ? before.carry
      : { won: firstRoadThrough(campaign, from ?? mission.after[0]), veterans: {} };
    const state = own.latestWin ? "won" : before || mission.after.length === 0 ? "open" : "later";
    return { ...own, mission, number: numbers[index] ?? "", state, from, record };
  });
}

export const missionsAfter = (all: readonly MissionProgress[], key: string) =>
  all.filter(({ mission }) => mission.after.includes(key));

/** Returns a mission with those that may be chosen in its place. */
export const alternativesTo = (all: readonly MissionProgress[], { mission }: MissionProgress) =>
  all.filter(
    ({ mission: other }) =>
      other === mission ||
      (other.choice && mission.choice && other.after.some((key) => mission.after.includes(key))),
  );

/** Returns the mission to offer: the first on from the latest win that is not yet won. */
export function nextMission(all: readonly MissionProgress[]): MissionProgress | undefined {
  const wonAt = ({ latestWin }: MissionProgress) => latestWin?.finishedAt ?? -1;
  const latest = (some: readonly MissionProgress[]) =>
    some.filter(({ latestWin }) => latestWin).sort((a, b) => wonAt(b) - wonAt(a))[0];
  let reached = latest(all);
  while (reached) {
    const following = missionsAfter(all, reached.mission.key);
    const won = latest(following);
    if (!won) return following[0] ?? reached;
    reached = won;
  }
  return all[0];
}

/** Returns whether the player went, or can go, from the mission with the key `from` to another. */
export function isRoadTaken(all: readonly MissionProgress[], from: string, to: MissionProgress) {
  const carry = to.latestWin?.carry;
  if (isRecord(carry)) {
    const isWon = all.some(({ mission, latestWin }) => mission.key === from && latestWin);
    return isWon && carry.won.findLast((key) => to.mission.after.includes(key)) === from;
  }
  return to.from === from && alternativesTo(all, to).every(({ latestWin }) => !latestWin);
}
