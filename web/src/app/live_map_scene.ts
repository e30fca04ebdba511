/**
 * Builds the scene that the map shows in the open game, from the View, the selection and the
 * overlays.
 */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { MapSelection } from "../input/map_selection.ts";
import type { JobMark, Scene } from "../map/scene_types.ts";
import type { UnitPlan } from "../protocol.ts";
import type { RealmPanelState } from "../realm/realm_panel_state.ts";
import { newsOf, threatsOf } from "../scene/dangers_and_news.ts";
import { objectiveMarksOf } from "../scene/objective_marks.ts";
import {
  arrowsOf,
  firstTurnOf,
  jobMarkOf,
  jobMarksOf,
  unitsJustOrdered,
} from "../scene/order_arrows.ts";
import { territoryOfView } from "../scene/territory.ts";
import {
  cityMarksOf,
  formationMarksOf,
  piecesOf,
  stowCargo,
  worksitesOf,
} from "../scene/unit_and_city_marks.ts";
import type { GameSession } from "../session/game_session.ts";
import { intentionsOf } from "../view/ai_plan_text_and_marks.ts";
import { definitionOf } from "../view/posture_definitions.ts";
import { victoryMarksOf } from "../view/victory_progress.ts";

export function liveSceneOf(
  session: GameSession,
  selection: MapSelection,
  realmPanel: RealmPanelState,
): ReadonlySignal<Scene> {
  const { view, advice, playback } = session;
  const cities = computed(() => cityMarksOf(view.value, advice.value));
  const chosen = computed(() => new Set(selection.selected.value.map((unit) => unit.id)));
  // Marks that the selection leaves alone keep their identity, which the map's caches go by.
  const pieces = computed(() => {
    const idle = new Set(selection.idle.value.map((unit) => unit.id));
    return piecesOf(view.value, advice.value).map((counter) => ({
      ...counter,
      idle: idle.has(counter.id) && !session.over.value,
      selected: false,
    }));
  });
  const counters = computed(() =>
    stowCargo(
      pieces.value.map((each) => (chosen.value.has(each.id) ? { ...each, selected: true } : each)),
    ),
  );
  const cursor = computed(() => selection.pinned.value ?? selection.cursor.value);
  const justOrdered = computed(() => unitsJustOrdered(view.value));
  const pointedAt = computed(() =>
    advice.value?.plans.some(({ path }) => path[0] === cursor.value) ? cursor.value : null,
  );
  const arrows = computed(() => {
    const hidden = (id: number) => {
      const posture = view.value.forces.units[id]?.posture;
      return posture && definitionOf(posture).hidesArrows;
    };
    const standing = (advice.value?.plans ?? []).filter(
      ({ unit }) => !hidden(unit) || chosen.value.has(unit),
    );
    // An old order shows only this turn's part, until its unit is pointed at or selected.
    const isWhole = ({ unit, path }: UnitPlan) =>
      justOrdered.value.has(unit) || chosen.value.has(unit) || path[0] === pointedAt.value;
    const proposed = selection.proposal.answer.value?.plans ?? [];
    const bold = (plan: UnitPlan) => proposed.length === 0 && chosen.value.has(plan.unit);
    const aimed = selection.proposal.answer.value?.posture;
    const faint = aimed && definitionOf(aimed).fadesArrows;
    const { atlas } = view.value;
    return [
      ...arrowsOf(
        atlas,
        standing
          .filter((plan) => !bold(plan))
          .map((plan) => (isWhole(plan) ? plan : firstTurnOf(plan))),
        "standing",
      ),
      ...arrowsOf(atlas, standing.filter(bold), "selected"),
      ...arrowsOf(atlas, proposed, faint ? "standing" : "proposed"),
    ];
  });
  const inHand = computed(() =>
    advice.value ? jobMarksOf(view.value, advice.value, chosen.value) : [],
  );
  const jobs = computed(() => {
    const proposal = selection.proposal.answer.value;
    const job = proposal && jobMarkOf(view.value, proposal.posture, proposal.area, "proposed");
    const centre = proposal?.invasion?.pickup ?? null;
    const pickup: JobMark[] =
      centre === null ? [] : [{ kind: "pickup", centre, tiles: [centre], style: "proposed" }];
    return job ? [...inHand.value, job, ...pickup] : inHand.value;
  });
  // Do not warn of supply strain if the march ends in a city without losses.
  const strain = computed(() => {
    const found = selection.proposal.answer.value?.supply_forecast;
    return found?.sheltered && found.loss === 0 ? undefined : found?.hexes;
  });
  const plainFormations = computed(() => formationMarksOf(view.value, new Set()));
  const formations = computed(() =>
    formationMarksOf(view.value, chosen.value).map((mark, index) =>
      mark.selected ? mark : (plainFormations.value[index] ?? mark),
    ),
  );
  const thisTurn = computed(() =>
    session.adviceTracker.turn.value === view.value.turn ? advice.value : null,
  );
  const dangers = computed(() => (session.over.value ? undefined : thisTurn.value?.dangers));
  const threats = computed(() => {
    // While an order is previewed, the pointer asks about that order.
    const pointed = selection.proposal.answer.value?.plans.length ? null : cursor.value;
    const tiles = [pointed, chosen.value.size > 0 ? null : selection.focus.value];
    return threatsOf(
      view.value,
      dangers.value ?? [],
      chosen.value,
      tiles.filter((tile) => tile !== null),
    );
  });
  const news = computed(() => newsOf(view.value, session.over.value ? null : thisTurn.value));
  const worksites = computed(() => worksitesOf(view.value));
  const victoryMarkers = computed(() =>
    victoryMarksOf(view.value, advice.value?.race.rival_vigils ?? []),
  );
  const objectives = computed(() => objectiveMarksOf(view.value));
  const intentions = computed(() => {
    const report = realmPanel.staffAdvice.answer.value?.report;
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
        territory: territoryOfView(view.value),
        dangers: dangers.value,
        threats: threats.value,
        news: news.value,
        arrows: arrows.value,
        effects: [],
        reach: selection.options.answer.value?.reach ?? [],
        targets: selection.options.answer.value?.targets ?? [],
        range: selection.options.answer.value?.range,
        bases: selection.options.answer.value?.bases,
        underFlak: selection.options.answer.value?.under_flak,
        jobs: jobs.value,
        sketch: selection.sketch.value,
        formations: formations.value,
        worksites: worksites.value,
        uncertain: realmPanel.lostContacts.all.value,
        suspected: realmPanel.lostContacts.focused.value,
        depotPlans: selection.options.answer.value?.depot_plans,
        overlay: realmPanel.overlay.answer.value,
        strain: strain.value,
        victoryMarkers: victoryMarkers.value,
        objectives: objectives.value,
        intentions: intentions.value,
        ruins: view.value.knowledge.ruins,
        focus: selection.focus.value,
        cursor: cursor.value,
      },
  );
}
