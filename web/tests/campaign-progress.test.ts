import assert from "node:assert/strict";
import { test } from "node:test";
import {
  alternativesTo,
  campaignProgress,
  isRoadTaken,
  type MissionProgress,
  nextMission,
} from "../src/career/campaign_progress.ts";
import type { Campaign } from "../src/protocol.ts";
import { missionResult } from "./career-samples.ts";

const campaign = {
  key: "war",
  missions: [
    { key: "ford", after: [] },
    { key: "fen", after: ["ford"], choice: "Wet." },
    { key: "hill", after: ["ford"], choice: "Dry." },
    { key: "city", after: ["fen", "hill"] },
  ],
} as unknown as Campaign;

const recordOf = (n: number, won: string[]) => ({
  won,
  veterans: { old: [{ type: "infantry", clashes: n }] },
});
const win = (n: number, ...won: string[]) =>
  missionResult(n, { scenario: { key: won.at(-1) ?? "", name: "" }, carry: recordOf(n, won) });
const after = (...results: ReturnType<typeof win>[]) => campaignProgress(campaign, results);
const cityOf = (all: MissionProgress[]) => all[3] as MissionProgress;

test("a newcomer has the first mission open, and a later one has the first road", () => {
  const all = after();
  assert.deepEqual(
    all.map(({ number, state }) => `${number} ${state}`),
    ["1 open", "2a later", "2b later", "3 later"],
  );
  assert.deepEqual(cityOf(all).record, { won: ["ford", "fen"], veterans: {} });
  assert.equal(nextMission(all), all[0]);
  assert.deepEqual(alternativesTo(all, all[2] as MissionProgress), all.slice(1, 3));
});

test("a mission takes the record of the latest win before it, and a defeat changes nothing", () => {
  const lost = { ...win(4, "ford", "fen"), won: false, carry: null };
  const all = after(win(1, "ford"), win(2, "ford", "fen"), win(3, "ford", "hill"), lost);
  assert.deepEqual(cityOf(all).record, recordOf(3, ["ford", "hill"]));
  assert.deepEqual(
    ["fen", "hill"].map((from) => isRoadTaken(all, from, cityOf(all))),
    [false, true],
  );
});

test("the road not taken is not offered next, even after an earlier mission is replayed", () => {
  const all = after(win(1, "ford"), win(2, "ford", "hill"), win(3, "ford"));
  assert.equal(nextMission(all), cityOf(all));
  assert.equal(isRoadTaken(all, "ford", all[1] as MissionProgress), false);
});

test("a damaged record gives the road with no veterans", () => {
  for (const carry of [null, 7, { won: [1], veterans: {} }, { won: [], veterans: { a: [null] } }]) {
    const all = after({ ...win(1, "ford", "hill"), carry });
    assert.deepEqual(cityOf(all).record, { won: ["ford", "hill"], veterans: {} });
  }
});
