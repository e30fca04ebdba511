/** The scene that the map shows while orders are being given. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Arrow, Scene } from "../map/scene.ts";
import type { Plan } from "../protocol.ts";
import type { Campaign } from "./campaign.ts";
import type { Chancery } from "./chancery.ts";
import type { Hand } from "./hand.ts";
import { cityMarksOf, countersOf } from "./pieces.ts";

const arrowOf = ({ path, stops, strike }: Plan, style: Arrow["style"]): Arrow[] =>
  path.length > 1 || strike !== null ? [{ path, stops, strike, style }] : [];

export function sceneOf(campaign: Campaign, hand: Hand, chancery: Chancery): ReadonlySignal<Scene> {
  const { view, advice, playback } = campaign;
  const cities = computed(() => cityMarksOf(view.value, advice.value));
  const chosen = computed(() => new Set(hand.selected.value.map((unit) => unit.id)));
  const counters = computed(() => {
    const idle = new Set(hand.idle.value.map((unit) => unit.id));
    return countersOf(view.value, advice.value).map((counter) => ({
      ...counter,
      idle: idle.has(counter.id) && !campaign.over.value,
      selected: chosen.value.has(counter.id),
    }));
  });
  const arrows = computed(() => {
    // Whole Theatres on their way to a rally point would bury the map in arrows.
    const rallying = (id: number) => view.value.forces.units[id]?.posture?.kind === "rally";
    const standing = (advice.value?.plans ?? []).filter(
      ({ unit }) => !rallying(unit) || chosen.value.has(unit),
    );
    const proposed = hand.proposal.answer.value?.plans ?? [];
    const bold = (plan: Plan) => proposed.length === 0 && chosen.value.has(plan.unit);
    const style = (plan: Plan) => (bold(plan) ? "selected" : "standing");
    return [
      ...standing.flatMap((plan) => arrowOf(plan, style(plan))),
      ...proposed.flatMap((plan) => arrowOf(plan, "proposed")),
    ];
  });
  const area = computed(() => [
    ...new Set([...chosen.value].flatMap((id) => advice.value?.units[id]?.area ?? [])),
  ]);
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
        area: area.value,
        sitings: hand.options.answer.value?.sitings,
        overlay: chancery.overlay.answer.value,
        strain: hand.proposal.answer.value?.strain?.hexes,
        ruins: view.value.knowledge.ruins,
        focus: hand.focus.value,
        cursor: hand.pinned.value ?? hand.cursor.value,
      },
  );
}
