import { useSignal } from "@preact/signals";
import { cityName, sitingText, statusText, typeName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import type { Staged, Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { compact, usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { UnitBadge } from "../kit/badges.tsx";
import { Term } from "../kit/explain.tsx";
import { Choice } from "../kit/fields.tsx";
import { Condition, marksOf } from "./Condition.tsx";
import { Razing } from "./Razing.tsx";

const { unit: say, actions, actionAbout } = words;

type Units = { units: readonly Unit[] };
type Stance = NonNullable<Unit["stance"]>;

/** The selected units. On a small screen the details are folded away. */
export function UnitPanel({ units }: Units) {
  const { campaign, hand } = usePlay();
  const unfolded = useSignal(false);
  const only = units.length === 1 ? units[0] : undefined;
  const detailed = unfolded.value || !compact.value;
  const fold = () => {
    unfolded.value = !unfolded.value;
  };
  return (
    <>
      <div class="unit-head">
        {only ? <Heading unit={only} /> : <h3>{say.several(units.length)}</h3>}
        {compact.value && (
          <>
            <Button label={say.details} look="quiet" pressed={unfolded.value} onClick={fold} />
            <Button label={say.clear} icon="close" look="bare" onClick={() => hand.clear()} />
          </>
        )}
      </div>
      {only && <Intention unit={only} />}
      {only && detailed && <Figures unit={only} />}
      {!campaign.over.value && <Jobs units={units} />}
      {!campaign.over.value && detailed && (
        <>
          <Stances units={units} />
          <Regrouping units={units} />
        </>
      )}
    </>
  );
}

function Heading({ unit }: { unit: Unit }) {
  const { campaign } = usePlay();
  const [view, report] = [campaign.view.value, campaign.advice.value?.units[unit.id]];
  const origin = cityName(view, unit.origin);
  const marks = [
    ...marksOf(view.rules, unit, report?.grade ?? 0),
    origin && !compact.value && say.from(origin),
  ];
  const idle = report?.needs_orders ?? false;
  return (
    <>
      <UnitBadge icon={iconOf(view.rules, unit.type)} owner={unit.owner} />
      <div>
        <h3 title={view.rules.units[unit.type]?.purpose}>
          {typeName(view, unit.type)} <small>{marks.filter(Boolean).join(" · ")}</small>
        </h3>
        <p class={idle ? "warn" : undefined}>{statusText(view, unit, idle)}</p>
      </div>
    </>
  );
}

/** What a Depot on Extend Supply is about. */
function Intention({ unit }: { unit: Unit }) {
  const { campaign, hand, map } = usePlay();
  const siting = hand.options.answer.value?.sitings.find((each) => each.unit === unit.id);
  if (!siting) return null;
  const { site, gain } = siting;
  const look = (tile: number) => {
    map.value?.fit([tile, ...gain]);
    hand.attention.value = { tile };
  };
  return (
    <p>
      {sitingText(campaign.view.value, siting)}{" "}
      {site !== null && site !== unit.tile && (
        <button type="button" class="link" onClick={() => look(site)}>
          {say.showSite}
        </button>
      )}
    </p>
  );
}

function Figures({ unit }: { unit: Unit }) {
  const { campaign } = usePlay();
  const kind = campaign.view.value.rules.units[unit.type];
  const report = campaign.advice.value?.units[unit.id];
  if (!kind || !report) return null;
  const figures = [
    [say.attack, kind.attack],
    [say.defence, kind.defence],
    [say.move, report.move],
    kind.range > 1 ? [say.range, kind.range] : [say.sight, kind.sight],
  ] as const;
  return (
    <>
      {!unit.stance && <p class="note">{kind.purpose}</p>}
      {unit.supply === "isolated" && unit.cut_off > 0 && (
        <p class="troubles">
          {report.attrition
            ? say.wasting(report.attrition)
            : say.endures(kind.endurance - unit.cut_off)}
        </p>
      )}
      <Condition unit={unit} breaksAt={report.breaks_at} />
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        <div>
          <dt>
            <Term name="initiative" figure={report.initiative} />
          </dt>
          <dd>{report.initiative.total}</dd>
        </div>
      </dl>
    </>
  );
}

function Jobs({ units }: Units) {
  const { campaign, hand } = usePlay();
  const { rules } = campaign.view.value;
  const able = units.filter((unit) => !unit.routed && rules.units[unit.type]?.gait !== "fixed");
  if (able.length === 0) return null;
  const job = (
    name: "go" | "explore" | "defend" | "garrison" | "govern" | "extend" | "wait" | "halt",
    onClick: () => void,
  ) => (
    <Button
      label={actions[name]}
      about={actionAbout[name]}
      icon={name}
      look="tile"
      pressed={name === "go" ? hand.aim.value === "go" : undefined}
      onClick={onClick}
    />
  );
  const fights = able.some((unit) => unit.stance);
  const all = (ability: "govern" | "depot") =>
    able.every((unit) => rules.units[unit.type]?.abilities.includes(ability));
  const restless = (campaign.advice.value?.brakes.points_needed ?? 0) > 0;
  return (
    <div class="jobs">
      {job("go", () => hand.takeAim("go"))}
      {fights && job("explore", () => hand.setPosture({ kind: "explore" }))}
      {fights && job("defend", () => hand.defendHere())}
      {fights && restless && job("garrison", () => hand.garrison())}
      {all("govern") && job("govern", () => hand.setPosture({ kind: "govern", city: null }))}
      {all("depot") &&
        job("extend", () => hand.setPosture({ kind: "extend_supply", toward: null }))}
      {able.some((unit) => hand.idle.value.includes(unit)) && job("wait", () => hand.wait())}
      {able.some((unit) => unit.posture) && job("halt", () => hand.setPosture(null))}
    </div>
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
