import { type Signal, useSignal } from "@preact/signals";
import type { Unit } from "../../../protocol.ts";
import { iconOf } from "../../../scene/unit_and_city_marks.ts";
import {
  cityName,
  depotPlanText,
  jobText,
  statusText,
  typeName,
  unitListText,
} from "../../../view/names_and_descriptions.ts";
import {
  commonValue,
  formationsOf,
  isMobile,
  type NumberedFormation,
} from "../../../view/unit_queries.ts";
import { remedyText } from "../../../view/unit_remedies.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame, useIsRevealed } from "../../game/game_context.ts";
import { UnitObjectiveNote } from "../../objectives/UnitObjectiveNote.tsx";
import { compact } from "../../responsive_layout.ts";
import { Button } from "../../widgets/Button.tsx";
import { UnitBadge } from "../../widgets/badges.tsx";
import { RadioGroup } from "../../widgets/form_fields.tsx";
import { DetailsButton } from "../DetailsButton.tsx";
import { WorksiteProgress } from "../HexInfo.tsx";
import { ExplainUnitActionTab } from "./ExplainUnitActionTab.tsx";
import { FormationTab, FormUpButton } from "./FormationTab.tsx";
import { GoAnywayButton } from "./GoAnywayButton.tsx";
import { OrderStackJobQueueTab } from "./OrderStackJobQueueTab.tsx";
import { PostureButtons } from "./PostureButtons.tsx";
import { SanctionsAutonomyLimitsTab } from "./SanctionsAutonomyLimitsTab.tsx";
import { StatsTab } from "./StatsTab.tsx";
import { conditionLabels } from "./StrengthGauges.tsx";
import type { UnitsProps } from "./tab_props.ts";

const { unit: say } = words;

const PAGES = {
  unit: StatsTab,
  orders: OrderStackJobQueueTab,
  sanctions: SanctionsAutonomyLimitsTab,
  formation: FormationTab,
  why: ExplainUnitActionTab,
};

type UnitTab = keyof typeof PAGES;

/**
 * The panel for the selected units. On a small screen, and until an enemy is met, its tabs are shown
 * only when `unfolded`.
 */
export function UnitPanel({ units, unfolded }: UnitsProps & { unfolded: Signal<boolean> }) {
  const { session, selection } = useGame();
  const view = session.view.value;
  const only = units.length === 1 ? units[0] : undefined;
  const formation = formationsOf(view).find(({ number }) => number === selection.formation.value);
  const folds = !useIsRevealed("unitDetails") || compact.value;
  const stalled = units
    .filter(({ posture }) => posture?.kind === "invade")
    .map(remedyText)
    .find(Boolean);
  const detailed = !folds || unfolded.value;
  return (
    <>
      <div class="unit-head">
        {only ? <UnitHeading unit={only} /> : <GroupHeading units={units} formation={formation} />}
        {!only && !formation && !session.over.value && <FormUpButton units={units} />}
        {folds && <DetailsButton open={unfolded} />}
        {compact.value && (
          <Button label={say.clear} icon="close" look="bare" onClick={() => selection.clear()} />
        )}
      </div>
      {only && (detailed || !compact.value) && <DepotSiteNote unit={only} />}
      {stalled && <p class="warn">{stalled}</p>}
      {!session.over.value && <GoAnywayButton units={units} />}
      {only && <WorksiteProgress tile={only.tile} />}
      {!session.over.value && <PostureButtons units={units} />}
      {detailed && <UnitTabs units={units} formation={formation} />}
      {/* It comes last, so that the buttons are in the same place for every unit. */}
      {only && (detailed || !compact.value) && <UnitObjectiveNote view={view} unit={only.id} />}
    </>
  );
}

function UnitTabs({ units, formation }: UnitsProps & { formation: NumberedFormation | undefined }) {
  const { session } = useGame();
  const chosen = useSignal<UnitTab>("unit");
  const mobile = units.filter((unit) => isMobile(session.view.value.rules, unit));
  if (session.over.value || mobile.length === 0) return <StatsTab units={units} />;
  const Shown = PAGES[chosen.value];
  return (
    <>
      <div class="tabs pages">
        <RadioGroup
          label={words.unitTabs.label}
          options={(Object.keys(PAGES) as UnitTab[]).map((value) => ({
            value,
            name: words.unitTabs[value],
          }))}
          value={chosen.value}
          onChange={(value) => {
            chosen.value = value;
          }}
        />
      </div>
      <Shown units={chosen.value === "unit" ? units : mobile} formation={formation} />
    </>
  );
}

function UnitHeading({ unit }: { unit: Unit }) {
  const { session, selection } = useGame();
  const [view, report] = [session.view.value, session.advice.value?.units[unit.id]];
  const origin = cityName(view, unit.origin);
  const formation = formationsOf(view).find(({ number }) => number === unit.formation);
  const group = view.script?.groups[unit.group ?? ""];
  const marks = [
    group !== formation?.name && group,
    ...conditionLabels(view.rules, unit, report?.grade ?? 0),
    origin && !formation && !group && !compact.value && say.from(origin),
  ];
  const idle = report?.needs_orders ?? false;
  const status = [
    statusText(view, unit, idle),
    unit.stack.length > 0 && words.orderStack.more(unit.stack.length),
  ];
  return (
    <>
      <UnitBadge icon={iconOf(view.rules, unit.type)} owner={unit.owner} />
      <div>
        <h3 data-about={view.rules.units[unit.type]?.purpose}>
          {typeName(view, unit.type)} <small>{marks.filter(Boolean).join(" · ")}</small>{" "}
          {formation && (
            <button
              type="button"
              class="link"
              data-about={words.formations.select(formation.name)}
              onClick={() => selection.showFormation(formation.number)}
            >
              {formation.name}
            </button>
          )}
        </h3>
        <p class={idle ? "warn" : undefined}>{status.filter(Boolean).join(". ")}</p>
      </div>
    </>
  );
}

function GroupHeading({
  units,
  formation,
}: UnitsProps & { formation: NumberedFormation | undefined }) {
  const view = useGame().session.view.value;
  const [first, ...later] = formation?.tasks ?? [];
  const job = first?.posture ?? commonValue(units.map((unit) => unit.posture));
  const status = [
    job ? jobText(view, job) : unitListText(view, units),
    later.length > 0 && words.orderStack.more(later.length),
  ];
  return (
    <div>
      <h3>
        {formation?.name ?? say.several(units.length)}{" "}
        {formation && <small>{say.several(units.length)}</small>}
      </h3>
      <p class="summary">{status.filter(Boolean).join(". ")}</p>
    </div>
  );
}

/** Says where a Depot on Extend Supply will emplace, and what it will supply. */
function DepotSiteNote({ unit }: { unit: Unit }) {
  const { session, selection, map } = useGame();
  const depotPlan = selection.options.answer.value?.depot_plans.find(
    (each) => each.unit === unit.id,
  );
  if (!depotPlan) return null;
  const { site, gain } = depotPlan;
  const look = (tile: number) => {
    map.value?.fit([tile, ...gain]);
    selection.scrollTarget.value = { tile };
  };
  return (
    <p>
      {depotPlanText(session.view.value, depotPlan)}{" "}
      {site !== null && site !== unit.tile && (
        <button type="button" class="link" onClick={() => look(site)}>
          {say.showSite}
        </button>
      )}
    </p>
  );
}
