import assert from "node:assert/strict";
import { test } from "node:test";
import type { SeatObjective, View } from "../src/protocol.ts";
import { objectiveMarksOf } from "../src/scene/objective_marks.ts";
import { conditionText } from "../src/view/defeat_text.ts";
import { objectiveNews } from "../src/view/dispatch/objective_news.ts";
import { decidingObjectiveText, decidingPlace } from "../src/view/objective_result_text.ts";
import {
  currentObjectives,
  isTooLate,
  mainObjectives,
  progressParts,
  winWaitsForMedal,
} from "../src/view/objectives.ts";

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
    ...{ events: [], forces: { cities: {}, units: {} } },
    knowledge: { cities: {}, contacts: {}, ruins: {} },
    ...changes,
  }) as unknown as View;

const marksOf = (view: View) => objectiveMarksOf(view) ?? [];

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
  assert.deepEqual(newsOf(objective("A", { last_turn: 9, turns: 2 })), [
    "3 turns left to begin: A",
  ]);
  assert.deepEqual(newsOf(objective("A", { last_turn: 6 })), ["Last chance: A"]);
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
  const marks = marksOf(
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
  const earlier = now("T", "done", { since: 4 });
  assert.equal(ended(0, false, now("K", "done", keep), earlier), "Done on turn 3: T.");
  assert.equal(
    ended(1, true, now("T", "failed"), now("K", "failed", keep)),
    "Failed on turn 5: K.",
  );
  assert.equal(ended(1, false, now("T", "failed")), "Halder met its objectives on turn 5.");
});

const [QUAY, BRIDGE] = [11, 14];
/** The seat owns Quay. Marines have just taken Bridge from it. */
const WAR = {
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: { units: { marines: { name: "Marines" }, steamer: { name: "Steamer" } } },
  forces: { cities: { [QUAY]: {} }, units: {} },
  knowledge: {
    cities: { [QUAY]: { name: "Quay" }, [BRIDGE]: { name: "Bridge" } },
    contacts: { 1: { tile: BRIDGE, type: "marines" } },
    ruins: {},
  },
  events: [{ kind: "captured", city: BRIDGE, owner: 1, previous: 0 }],
};
const DEFEAT = {
  ...WAR,
  seats: [{ name: "Aune", out: true }, { name: "Halder" }],
  outcome: { winner: 1, track: "objectives" },
};
const kindsIn = (view: View) => marksOf(view).map(({ tile, kind }) => [tile, kind]);

test("a place has a tick only while nothing more is needed there, and it is still held", () => {
  const all = [QUAY, BRIDGE, 55];
  const done = objective("A", { do: "hold", status: "done", places: all, met: all });
  assert.deepEqual(kindsIn(viewOf([done], WAR)), [[QUAY, "done"]]);
  const running = objective("A", { places: [QUAY], met: [QUAY], have: 1, turns: 4, streak: 3 });
  assert.deepEqual(kindsIn(viewOf([running], WAR)), [[QUAY, "hold"]]);
});

test("an objective to keep says that its last turn counts, and how many places are enough", () => {
  const keep = objective("A", { do: "hold", have: 2, last_turn: 6 });
  assert.deepEqual(progressParts(viewOf([keep]), keep), [
    "2 held, 1 will do",
    "until this turn ends",
  ]);
});

test("a done objective leaves the bar after a turn, unless it is the only one", () => {
  const [old, fresh] = [5, 6].map((since) => objective(`${since}`, { status: "done", since }));
  const shown = (...all: SeatObjective[]) => currentObjectives(viewOf(all)).map(({ key }) => key);
  assert.deepEqual([shown(old, fresh, objective("A")), shown(old)], [["A", "6"], ["5"]]);
});

test("a defeat says how and where its objective failed", () => {
  const failed = (changes: Partial<SeatObjective>) =>
    viewOf([objective("A", { status: "failed", since: 6, ...changes })], DEFEAT);
  const how = (view: View) => decidingObjectiveText(view)?.replace("Failed on turn 5: A. ", "");
  const places = { places: [QUAY, BRIDGE], met: [QUAY], have: 1, need: 2 };
  const fallen = failed({ do: "hold", ...places });
  assert.deepEqual([how(fallen), decidingPlace(fallen)], ["Bridge fell to Marines.", BRIDGE]);
  assert.equal(
    how(failed({ last_turn: 5, ...places })),
    "Time ran out at 1 of 2. Still needed: Bridge.",
  );
  assert.equal(how(failed({ do: "protect", have: 3, need: 2 })), "You lost 3, with 2 allowed.");
});

test("what else loses the mission is told beforehand, and again when it has happened", () => {
  const base = { seat: 1, have: 3, need: 3, group: null, types: ["steamer"] };
  const arrival = { ...base, on: "arrival", places: [BRIDGE] } as const;
  const objectives = [objective("A", { status: "failed", since: 6 })];
  const lost = viewOf([], { ...DEFEAT, script: { objectives, defeats: [arrival] } });
  assert.equal(conditionText(lost, arrival), "You lose if Halder gets Steamer ×3 to Bridge");
  assert.equal(
    decidingObjectiveText(lost),
    "Failed on turn 5: A. Halder got Steamer ×3 to Bridge.",
  );
  const fall = { ...base, on: "loss", seat: 0, have: 0, need: 1, places: [QUAY] } as const;
  const view = viewOf([], { ...WAR, script: { objectives: [], warnings: [], defeats: [fall] } });
  assert.equal(conditionText(view, fall), "You lose if Quay falls");
  assert.deepEqual(kindsIn(view), [[QUAY, "hold"]]);
});

test("a build is too late if its unit could not be given an order in the last turn", () => {
  assert.deepEqual([isTooLate(viewOf([]), 14), isTooLate(viewOf([]), 15)], [false, true]);
  assert.equal(isTooLate(viewOf([], { script: null }), 15), false);
});

test("the player is told when only a medal keeps a mission going", () => {
  const medal = objective("All", { role: "medal", do: "evacuate" });
  const waits = (status: "open" | "done") =>
    winWaitsForMedal(viewOf([objective("Some", { status }), medal]));
  assert.deepEqual([waits("open"), waits("done")], [false, true]);
});
