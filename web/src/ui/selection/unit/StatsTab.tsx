import type { Staged, Unit } from "../../../protocol.ts";
import { unitStatsOf } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";
import { RadioGroup } from "../../widgets/form_fields.tsx";
import { GameTerm, Stat } from "../../widgets/term_tooltips.tsx";
import { RazeCityButton } from "./RazeCityButton.tsx";
import { StrengthGauges } from "./StrengthGauges.tsx";
import type { UnitsProps } from "./tab_props.ts";

const { unit: say, actions, actionAbout } = words;

type Stance = NonNullable<Unit["stance"]>;

/** The selected units' statistics and Stance, and the buttons to join, split or disband them. */
export function StatsTab({ units }: UnitsProps) {
  const over = useGame().session.over.value;
  return (
    <>
      {units.length === 1 && units[0] && <UnitStats unit={units[0]} />}
      {!over && <StanceChoice units={units} />}
      {!over && <RegroupButtons units={units} />}
    </>
  );
}

function UnitStats({ unit }: { unit: Unit }) {
  const { session } = useGame();
  const { rules } = session.view.value;
  const [kind, report] = [rules.units[unit.type], session.advice.value?.units[unit.id]];
  if (!kind || !report) return null;
  const next = unit.clashes > 0 ? rules.clash.grades[report.grade + 1] : undefined;
  return (
    <>
      {(!unit.stance || kind.industry > 1) && <p class="note">{kind.purpose}</p>}
      {unit.supply === "isolated" && unit.cut_off > 0 && (
        <p class="warning-box">
          {report.attrition
            ? say.wasting(report.attrition)
            : say.endures(kind.endurance - unit.cut_off)}
        </p>
      )}
      <StrengthGauges unit={unit} breaksAt={report.breaks_at} />
      <dl class="figures">
        {unitStatsOf(kind, report.move).map(([name, value]) => (
          <Stat key={name} name={name}>
            {value}
          </Stat>
        ))}
        <Stat name={<GameTerm name="initiative" figure={report.initiative} />}>
          {report.initiative.total}
        </Stat>
      </dl>
      {next && <p class="note">{say.promotion(next.clashes - unit.clashes, next.name)}</p>}
    </>
  );
}

function StanceChoice({ units }: UnitsProps) {
  const { session, selection } = useGame();
  const { stances } = session.view.value.rules.clash;
  const held = new Set(units.flatMap((unit) => (unit.routed ? [] : (unit.stance ?? []))));
  if (held.size === 0) return null;
  const [value = null] = held.size === 1 ? held : [];
  const options = (Object.keys(words.stanceAbout) as Stance[]).map((each) => {
    return { value: each, name: stances[each].name, about: words.stanceAbout[each] };
  });
  return (
    <RadioGroup
      label={say.stance}
      options={options}
      value={value}
      note={value ? words.stanceAbout[value] : undefined}
      onChange={(stance) => selection.jobs.setStance(stance)}
    />
  );
}

function RegroupButtons({ units }: UnitsProps) {
  const { session } = useGame();
  const reports = units.flatMap((unit) => session.advice.value?.units[unit.id] ?? []);
  const refund = reports.reduce((sum, report) => sum + report.refund, 0);
  const ids = units.map((unit) => unit.id);
  const [[id = -1], [report]] = [ids, reports];
  const offer = (name: "join" | "split" | "disband", about: string, order: Staged) => (
    <Button
      label={actions[name]}
      creates={name === "split"}
      about={about}
      icon={name}
      look="quiet"
      onClick={() => session.give([order])}
    />
  );
  return (
    <div class="buttons">
      {report?.join && offer("join", actionAbout.join, report.join)}
      {units.length === 1 &&
        report?.can_split &&
        offer("split", actionAbout.split, { kind: "split", unit: id })}
      {offer("disband", actionAbout.disband(refund), { kind: "disband", units: ids })}
      {units.length === 1 && units[0] && <RazeCityButton key={id} unit={units[0]} />}
    </div>
  );
}
