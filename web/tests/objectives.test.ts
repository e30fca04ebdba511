import assert from "node:assert/strict";
import { test } from "node:test";
import type { SeatObjective, View } from "../src/protocol.ts";
import { objectiveMarksOf } from "../src/scene/objective_marks.ts";
import { objectiveNews } from "../src/view/dispatch/objective_news.ts";
import { decidingObjectiveText } from "../src/view/objective_result_text.ts";
import { mainObjectives, progressParts } from "../src/view/objectives.ts";

const objective = (name: string, changes: Partial<SeatObjective> = {}): SeatObjective => ({
  ...({ key: name, name, do: "take", role: "main", status: "open" } as const),
  ...{ since: 1, last_turn: 20, have: 0, need: 1, streak: 0, turns: 1 },
  ...{ places: [], met: [], within: 0, level: 100, group: null, types: [], units: [] },
  ...changes,
});

const viewOf = (objectives: SeatObjective[], changes: object = {}) =>
  ({
    ...{ seat: 0, turn: 6, last_turn: 20, outcome: null, atlas: { width: 10, height: 10 } },
    seats: [{ name: "Aune" }, { name: "Halder" }],
    script: { objectives, warnings: [] },
    ...changes,
  }) as unknown as View;

const newsOf = (...objectives: SeatObjective[]) =>
  objectiveNews(viewOf(objectives)).flatMap(({ lines }) => lines.map(({ text }) => text));

test("the objective to work on comes before one to keep, and a finished one last", () => {
  const all = [
    objective("done", { status: "done" }),
    objective("keep", { do: "hold" }),
    objective("late"),
    objective("soon", { last_turn: 9, need: 3, have: 1 }),
  ];
  const view = viewOf(all);
  assert.deepEqual(
    mainObjectives(view).map(({ name }) => name),
    ["soon", "late", "keep", "done"],
  );
  assert.deepEqual(progressParts(view, all[3] as SeatObjective), ["1 of 3", "4 turns left"]);
});

test("time runs out only for what is still to be done, and earlier if it must then be kept", () => {
  assert.deepEqual(newsOf(objective("A", { last_turn: 9 })), []);
  assert.deepEqual(newsOf(objective("A", { last_turn: 9, turns: 2 })), ["4 turns left: A"]);
  assert.deepEqual(newsOf(objective("A", { last_turn: 6 })), ["Last turn: A"]);
  assert.deepEqual(newsOf(objective("A", { last_turn: 6, do: "hold" })), []);
  assert.deepEqual(newsOf(objective("A", { last_turn: 6, do: "evacuate", have: 1 })), []);
});

test("a change is news on its own turn only", () => {
  const changed = (since: number) =>
    newsOf(
      objective("A", { since }),
      objective("B", { since, status: "done" }),
      objective("C", { since, status: "failed", role: "medal" }),
    );
  assert.deepEqual(changed(6), ["Medal lost: C", "Done: B", "New orders: A"]);
  assert.deepEqual(changed(5), []);
});

test("each hex has the mark of its most pressing objective", () => {
  const marks = objectiveMarksOf(
    viewOf([
      objective("take", { places: [11, 12], met: [12] }),
      objective("hold", { do: "hold", places: [13, 14], met: [13] }),
      objective("exit", { do: "evacuate", places: [55], within: 1 }),
      objective("medal", { do: "hold", role: "medal", places: [11], met: [11] }),
      objective("failed", { status: "failed", places: [16] }),
    ]),
  );
  assert.deepEqual(Object.fromEntries(marks.map(({ tile, kind }) => [tile, kind])), {
    11: "take",
    12: "done",
    13: "hold",
    14: "take",
    55: "exit",
  });
  assert.equal(marks.find(({ tile }) => tile === 55)?.area.length, 7);
});

test("the ending names the objective that decided it, and not those that ended with it", () => {
  const ended = (winner: number, out: boolean, ...objectives: SeatObjective[]) => {
    const seats = [{ name: "Aune", out }, { name: "Halder" }];
    return decidingObjectiveText(
      viewOf(objectives, { seats, outcome: { winner, track: "objectives" } }),
    );
  };
  const now = (name: string, status: "done" | "failed", changes: Partial<SeatObjective> = {}) =>
    objective(name, { status, since: 6, ...changes });
  const keep = { do: "hold" } as const;
  assert.equal(ended(0, false, now("K", "done", keep), now("T", "done")), "Done on turn 5: T.");
  assert.equal(
    ended(1, true, now("T", "failed"), now("K", "failed", keep)),
    "Failed on turn 5: K.",
  );
  assert.equal(ended(1, false, now("T", "failed")), "Halder met its objectives on turn 5.");
});
