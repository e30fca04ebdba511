/** The scene that the map shows while orders are being given. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Scene } from "../map/scene.ts";
import type { Plan, Posture } from "../protocol.ts";
import type { Campaign } from "./campaign.ts";
import type { Chancery } from "./chancery.ts";
import { arrowsOf, jobOf, jobsOf } from "./courses.ts";
import type { Hand } from "./hand.ts";
import { cityMarksOf, formationMarksOf, piecesOf, stowed, worksitesOf } from "./pieces.ts";
import { stakesOf } from "./race.ts";
import { intentionsOf } from "./reporting.ts";

/** These have no standing arrows. Whole Theatres rally, and the rest have their routes drawn. */
const TOLD_OTHERWISE: readonly (Posture["kind"] | undefined)[] = ["rally", "patrol", "ferry"];
const DRAWN: readonly (Posture["kind"] | undefined)[] = ["hold_line", "patrol", "ferry"];

export function sceneOf(campaign: Campaign, hand: Hand, chancery: Chancery): ReadonlySignal<Scene> {
  const { view, advice, playback } = campaign;
  const cities = computed(() => cityMarksOf(view.value, advice.value));
  const chosen = computed(() => new Set(hand.selected.value.map((unit) => unit.id)));
  const counters = computed(() => {
    const idle = new Set(hand.idle.value.map((unit) => unit.id));
    const pieces = piecesOf(view.value, advice.value).map((counter) => ({
      ...counter,
      idle: idle.has(counter.id) && !campaign.over.value,
      selected: chosen.value.has(counter.id),
    }));
    return stowed(pieces);
  });
  const arrows = computed(() => {
    const told = (id: number) =>
      TOLD_OTHERWISE.includes(view.value.forces.units[id]?.posture?.kind);
    const standing = (advice.value?.plans ?? []).filter(
      ({ unit }) => !told(unit) || chosen.value.has(unit),
    );
    const proposed = hand.proposal.answer.value?.plans ?? [];
    const bold = (plan: Plan) => proposed.length === 0 && chosen.value.has(plan.unit);
    // A line that is being drawn must not be lost among the arrows of those who would go to it.
    const drawn = DRAWN.includes(hand.proposal.answer.value?.posture.kind);
    const { atlas } = view.value;
    return [
      ...arrowsOf(
        atlas,
        standing.filter((plan) => !bold(plan)),
        "standing",
      ),
      ...arrowsOf(atlas, standing.filter(bold), "selected"),
      ...arrowsOf(atlas, proposed, drawn ? "standing" : "proposed"),
    ];
  });
  const inHand = computed(() =>
    advice.value ? jobsOf(view.value, advice.value, chosen.value) : [],
  );
  const jobs = computed(() => {
    const proposal = hand.proposal.answer.value;
    const job = proposal && jobOf(view.value, proposal.posture, proposal.area, "proposed");
    return job ? [...inHand.value, job] : inHand.value;
  });
  // A march that ends safe in a city is not marked as a danger.
  const strain = computed(() => {
    const found = hand.proposal.answer.value?.strain;
    return found?.sheltered && found.loss === 0 ? undefined : found?.hexes;
  });
  const formations = computed(() => formationMarksOf(view.value, chosen.value));
  const worksites = computed(() => worksitesOf(view.value));
  const stakes = computed(() => stakesOf(view.value, advice.value?.race.threats ?? []));
  const intentions = computed(() => {
    const report = chancery.counsel.answer.value?.report;
    return report?.turn === view.value.turn ? intentionsOf(view.value, report) : null;
  });
  return computed(
    () =>
      playback.value?.scene.value ?? {
        atlas: view.value.atlas,
        viewer: view.value.seat,
        ground: view.value.knowledge.ground,
        sight: view.value.knowledge.sight,
        cities: cities.value,
        counters: counters.value,
        arrows: arrows.value,
        effects: [],
        reach: hand.options.answer.value?.reach ?? [],
        targets: hand.options.answer.value?.targets ?? [],
        range: hand.options.answer.value?.range,
        bases: hand.options.answer.value?.bases,
        jobs: jobs.value,
        sketch: hand.sketch.value,
        formations: formations.value,
        worksites: worksites.value,
        uncertain: chancery.intelligence.all.value,
        suspected: chancery.intelligence.one.value,
        sitings: hand.options.answer.value?.sitings,
        overlay: chancery.overlay.answer.value,
        strain: strain.value,
        stakes: stakes.value,
        intentions: intentions.value,
        ruins: view.value.knowledge.ruins,
        focus: hand.focus.value,
        cursor: hand.pinned.value ?? hand.cursor.value,
      },
  );
}
