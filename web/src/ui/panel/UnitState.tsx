import { figuresOf } from "../../game/phrases.ts";
import type { Staged, Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Stat, Term } from "../kit/explain.tsx";
import { Choice } from "../kit/fields.tsx";
import { Condition } from "./Condition.tsx";
import { Razing } from "./Razing.tsx";

const { unit: say, actions, actionAbout } = words;

type Units = { units: readonly Unit[] };
type Stance = NonNullable<Unit["stance"]>;

/** The selection's figures and Stance, and the ways to regroup it. */
export function UnitState({ units }: Units) {
  const over = usePlay().campaign.over.value;
  return (
    <>
      {units.length === 1 && units[0] && <Figures unit={units[0]} />}
      {!over && <Stances units={units} />}
      {!over && <Regrouping units={units} />}
    </>
  );
}

function Figures({ unit }: { unit: Unit }) {
  const { campaign } = usePlay();
  const { rules } = campaign.view.value;
  const [kind, report] = [rules.units[unit.type], campaign.advice.value?.units[unit.id]];
  if (!kind || !report) return null;
  const next = unit.clashes > 0 ? rules.clash.grades[report.grade + 1] : undefined;
  return (
    <>
      {(!unit.stance || kind.industry > 1) && <p class="note">{kind.purpose}</p>}
      {unit.supply === "isolated" && unit.cut_off > 0 && (
        <p class="troubles">
          {report.attrition
            ? say.wasting(report.attrition)
            : say.endures(kind.endurance - unit.cut_off)}
        </p>
      )}
      <Condition unit={unit} breaksAt={report.breaks_at} />
      <dl class="figures">
        {figuresOf(kind, report.move).map(([name, value]) => (
          <Stat key={name} name={name}>
            {value}
          </Stat>
        ))}
        <Stat name={<Term name="initiative" figure={report.initiative} />}>
          {report.initiative.total}
        </Stat>
      </dl>
      {next && <p class="note">{say.promotion(next.clashes - unit.clashes, next.name)}</p>}
    </>
  );
}

function Stances({ units }: Units) {
  const { campaign, hand } = usePlay();
  const { stances } = campaign.view.value.rules.clash;
  const held = new Set(units.flatMap((unit) => (unit.routed ? [] : (unit.stance ?? []))));
  if (held.size === 0) return null;
  const [value = null] = held.size === 1 ? held : [];
  const options = (Object.keys(words.stanceAbout) as Stance[]).map((each) => {
    return { value: each, name: stances[each].name, about: words.stanceAbout[each] };
  });
  return (
    <Choice
      label={say.stance}
      options={options}
      value={value}
      note={value ? words.stanceAbout[value] : undefined}
      onChange={(stance) => hand.setStance(stance)}
    />
  );
}

function Regrouping({ units }: Units) {
  const { campaign } = usePlay();
  const reports = units.flatMap((unit) => campaign.advice.value?.units[unit.id] ?? []);
  const refund = reports.reduce((sum, report) => sum + report.refund, 0);
  const ids = units.map((unit) => unit.id);
  const [[id = -1], [report]] = [ids, reports];
  const offer = (name: "join" | "split" | "disband", about: string, order: Staged) => (
    <Button
      label={actions[name]}
      about={about}
      icon={name}
      look="quiet"
      onClick={() => campaign.give([order])}
    />
  );
  return (
    <div class="buttons">
      {report?.join && offer("join", actionAbout.join, report.join)}
      {units.length === 1 &&
        report?.can_split &&
        offer("split", actionAbout.split, { kind: "split", unit: id })}
      {offer("disband", actionAbout.disband(refund), { kind: "disband", units: ids })}
      {units.length === 1 && units[0] && <Razing key={id} unit={units[0]} />}
    </div>
  );
}
