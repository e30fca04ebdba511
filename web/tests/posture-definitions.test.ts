import assert from "node:assert/strict";
import { test } from "node:test";
import { OrderTargeting } from "../src/input/order_targeting.ts";
import type { View } from "../src/protocol.ts";
import { aimText, jobText } from "../src/view/names_and_descriptions.ts";
import { buttonLabel, postureName } from "../src/view/posture_definitions.ts";
import { applyWording } from "../src/words/apply_pack_word_replacements.ts";

const view = {
  atlas: { width: 10, height: 10, landmarks: [] },
  rules: { land: { installations: { airfield: { name: "Airfield" } } } },
  knowledge: { cities: { 1: { name: "Oxmere" } }, ruins: {}, contacts: {} },
  forces: { units: {} },
} as unknown as View;

test("a Posture is described with its target, if it has one", () => {
  assert.equal(jobText(view, { kind: "take", city: 1 }), "Taking Oxmere");
  assert.equal(
    jobText(view, { kind: "garrison", city: null }),
    "Garrison, if a city is short of guards",
  );
  assert.equal(jobText(view, { kind: "refit" }), "Refitting");
  const build = { kind: "build", what: "airfield", sites: [2] } as const;
  assert.equal(aimText(view, build), "Build an Airfield near Oxmere");
});

test("a pack's wording changes a Posture's name, button, description and prompt", (context) => {
  context.after(() => applyWording({}, {}));
  applyWording({}, { patrol: "sweep", beat: "round" });
  const targeting = new OrderTargeting();
  targeting.reset("patrol");
  assert.deepEqual([postureName("patrol"), buttonLabel("patrol")], ["Sweep", "Sweep"]);
  assert.equal(aimText(view, { kind: "patrol", waypoints: [1] }), "Sweep this way");
  assert.equal(targeting.prompt(), "Drag along the round, or choose where it starts.");
  targeting.start(1);
  assert.equal(targeting.prompt(), "Choose where the round turns.");
});
