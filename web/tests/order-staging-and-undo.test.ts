import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { signal } from "@preact/signals";
import { OrderStaging } from "../src/session/order_staging_and_undo.ts";
import { TaskQueue } from "../src/session/task_queue.ts";

const order = (name: string) => ({ kind: name });

/** Returns an OrderStaging over a fake core, which refuses any order of the kind "bad". */
function setUp(staged = [], recovered = null) {
  const view = signal({ turn: 1, seat: 0, staged, forces: { theatres: {} } });
  const kinds = (orders = view.value.staged) => orders.map(({ kind }) => kind).join("");
  const kept = [];
  const backend = {
    store: {
      keepOrders: (next) => kept.push({ kept: kinds(next.staged), shown: kinds() }),
      recoverOrders: () => recovered,
    },
    async order(orders) {
      if (orders.some(({ kind }) => kind === "bad")) return { delta: {}, refusal: "refused" };
      const [{ kind, count }, old] = [orders[0], view.value.staged];
      const next = kind === "retract" ? old.slice(0, -count) : [...old, ...orders];
      return { delta: { set: { staged: next } }, refusal: null };
    },
  };
  const queue = new TaskQueue(assert.fail);
  const seating = signal({ dropped: [] });
  const game = { id: "game", view, seating, backend: signal(backend), takesOrders: signal(true) };
  const staging = new OrderStaging(game, queue, async () => {});
  return { staging, queue, kept, shown: () => queue.run(async () => kinds()) };
}

test("undo takes back a whole action, and a new action ends the chance to redo", async () => {
  const { staging, shown } = setUp();
  staging.give([order("a")]);
  staging.give([order("b"), order("c")]);
  staging.undo();
  assert.equal(await shown(), "a");
  staging.redo();
  assert.equal(await shown(), "abc");
  staging.undo();
  staging.give([order("d")]);
  staging.redo();
  assert.equal(await shown(), "ad");
});

test("an action that is a function sees the orders of all earlier actions", async () => {
  const { staging, shown } = setUp();
  for (const _ of "abc") staging.give((view) => [order(String(view.staged.length))]);
  assert.equal(await shown(), "012");
});

test("orders are stored before they are shown, and refused ones are neither", async () => {
  const { staging, kept, shown } = setUp();
  assert.deepEqual(
    [await staging.give([order("a")]), await staging.give([order("bad")])],
    [true, false],
  );
  assert.deepEqual(kept, [{ kept: "a", shown: "" }]);
  assert.deepEqual([await shown(), staging.refusal.value], ["a", "refused"]);
});

test("recovered orders replace the saved ones, and one that is refused is dropped alone", async () => {
  for (const [recovered, expected, refusals] of [
    [["b"], "b", []],
    [["b", "bad", "c"], "bc", ["refused"]],
  ]) {
    const { staging, shown } = setUp([order("a")], recovered.map(order));
    await staging.stageOpeningOrders(false);
    assert.equal(await shown(), expected);
    assert.deepEqual(
      staging.dropped.value.map(({ refusal }) => refusal),
      refusals,
    );
  }
});

test("an action that is still waiting when the game is closed never reaches the core", async () => {
  const { staging, queue, kept } = setUp();
  const accepted = staging.give([order("a")]);
  queue.close();
  assert.deepEqual([await accepted, kept], [false, []]);
});
