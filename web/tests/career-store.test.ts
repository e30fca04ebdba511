import assert from "node:assert/strict";
import { test } from "node:test";
import { Career, CareerFullError } from "../src/career/career.ts";
import { faultIn, MAX_RESULT_LENGTH, MAX_RESULTS } from "../src/career/results.ts";
import { gameResult, MemoryStorage, missionResult } from "./career-samples.ts";

const idsOf = (career: Career) => career.results.value.map(({ id }) => id);

test("an ending that is recorded twice, or again after a reload, counts once", async () => {
  const storage = new MemoryStorage();
  const career = new Career(storage);
  const { kind, id, finishedAt, ...mission } = missionResult(1);
  await Promise.all([career.recordScenario("a-b", mission), career.recordScenario("a-b", mission)]);
  const reloaded = new Career(storage);
  await reloaded.recordScenario("a-b", { ...mission, medals: ["other"] });
  assert.deepEqual(reloaded.results.value, career.results.value);
  assert.equal(reloaded.progressIn("ford", "war").attempts, 1);
});

test("two tabs that record at once keep both results", async () => {
  const storage = new MemoryStorage();
  const [one, other] = [new Career(storage), new Career(storage)];
  await Promise.all([one.record(gameResult(2)), other.record(gameResult(1))]);
  await storage.tellTabs();
  assert.deepEqual([idsOf(one), idsOf(other)], Array(2).fill(["r1", "r2"]));
});

test("careers merge to the same in either order, and a second merge adds nothing", async () => {
  const [here, there] = [
    [gameResult(1), missionResult(3)],
    [gameResult(2), gameResult(1), gameResult(2)],
  ];
  const [one, other] = [new Career(new MemoryStorage()), new Career(new MemoryStorage())];
  const added = [await one.merge(here), await one.merge(there), await one.merge(there)];
  await other.merge(there);
  await other.merge(here);
  assert.deepEqual(added, [2, 1, 0]);
  assert.deepEqual(one.results.value, other.results.value);
});

test("a mission keeps the medals of every win, its best Rank and its latest carry", async () => {
  const career = new Career(new MemoryStorage());
  await career.merge([
    missionResult(3, { medals: ["swift"], rank: "cadet", carry: { veterans: 3 } }),
    missionResult(1, { medals: ["whole", "swift"], rank: "colonel", carry: { veterans: 1 } }),
    missionResult(4, { won: false, medals: ["bold"], rank: "marshal" }),
    missionResult(5, { campaign: null, medals: ["alone"] }),
  ]);
  const { attempts, medals, bestRank, latestWin } = career.progressIn("ford", "war");
  assert.deepEqual(
    [attempts, medals, bestRank, latestWin?.carry, latestWin?.finishedAt],
    [3, ["whole", "swift"], "colonel", { veterans: 3 }, 3],
  );
  assert.equal(career.progressIn("pass", "war").latestWin, null);
});

test("a result that the browser refused is stored with the next", async () => {
  const storage = new MemoryStorage();
  const career = new Career(storage);
  storage.refuses = true;
  await career.record(gameResult(1));
  assert.deepEqual([career.unstored.value, idsOf(career)], [true, ["r1"]]);
  storage.refuses = false;
  await career.record(gameResult(2));
  assert.deepEqual([career.unstored.value, [...storage.rows.keys()]], [false, ["r1", "r2"]]);
});

test("a merge that would overfill the career adds nothing", async () => {
  const career = new Career(new MemoryStorage());
  await career.record(gameResult(MAX_RESULTS));
  const many = Array.from({ length: MAX_RESULTS }, (_, n) => gameResult(n));
  await assert.rejects(career.merge(many), CareerFullError);
  assert.equal(career.results.value.length, 1);
});

test("a damaged result is named by its fault, and a damaged row is left out", async () => {
  const faults = [
    null,
    { ...gameResult(1), against: "baseline" },
    { ...gameResult(1), finishedAt: 1e99 },
    { ...missionResult(1), medals: "all" },
    missionResult(1, { carry: "x".repeat(MAX_RESULT_LENGTH) }),
    { ...gameResult(1), addedLater: true },
  ].map(faultIn);
  assert.deepEqual(faults, ["kind", "against", "finishedAt", "medals", "length", null]);
  const storage = new MemoryStorage();
  storage.rows.set("bad", { id: "bad" }).set("r1", gameResult(1));
  const career = new Career(storage);
  await career.ready;
  assert.deepEqual(idsOf(career), ["r1"]);
});
