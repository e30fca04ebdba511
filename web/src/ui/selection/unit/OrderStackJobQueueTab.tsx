import { editFormation, findAgain, latestOf } from "../../../input/queue_and_policy_edits.ts";
import { setTasks } from "../../../input/unit_order_builders.ts";
import { ENDLESS_POSTURES, type Posture, type Task, type Until } from "../../../protocol.ts";
import { jobText } from "../../../view/names_and_descriptions.ts";
import { commonValue, tasksOf } from "../../../view/unit_queries.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";
import { Select } from "../../widgets/form_fields.tsx";
import type { UnitTabProps } from "./tab_props.ts";

const { orderStack: say } = words;

/** The numbers of turns from now at which a job can be set to end. */
const TURN_OFFSETS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];
const CONDITIONS = Object.keys(say.conditions) as (keyof typeof say.conditions)[];

const isStanding = ({ kind }: Posture) => ENDLESS_POSTURES.includes(kind);

const posturesOf = (tasks: readonly Task[]) => tasks.map(({ posture }) => posture);

/**
 * Lists the selection's jobs in the order in which they will be done, with the condition that ends
 * each.
 */
export function OrderStackJobQueueTab({ units, formation }: UnitTabProps) {
  const { session, selection } = useGame();
  const view = session.view.value;
  const led = commonValue(units.map((unit) => (unit.in_step ? unit.formation : null)));
  const leadingFormation = formation ? undefined : view.forces.formations[led ?? -1];
  const own = formation?.tasks.length ? formation : undefined;
  const tasks = (own ?? leadingFormation)?.tasks ?? commonValue(units.map(tasksOf));
  const reflex = commonValue(units.map((unit) => unit.response?.reflex));
  /** Replaces the job shown at `index` with the jobs that `change` returns. */
  const replace = (index: number, change: (task: Task) => Task[]) => {
    const changed = (old: readonly Task[]) => {
      const place = findAgain(posturesOf(tasks ?? []), index, posturesOf(old));
      return old.flatMap((task, n) => (n === place ? change(task) : task));
    };
    session.give((latest) => {
      if (own) return editFormation(own.number, (old) => ({ tasks: changed(old.tasks) }))(latest);
      const now = latestOf(latest, units);
      const old = commonValue(now.map(tasksOf));
      return old ? [setTasks(now, changed(old))] : [];
    });
  };
  return (
    <div class="form tight">
      {reflex && <p class="warning-box">{say.suspended(words.reflexes[reflex].name)}</p>}
      {!tasks?.length && <p class="note">{tasks ? say.none : say.mixed}</p>}
      <ol class="tasks" aria-label={say.label}>
        {tasks?.map((task, index) => (
          <li key={index}>
            <span>{jobText(view, task.posture)}</span>
            {!leadingFormation && (
              <>
                <UntilSelect
                  label={say.until(index + 1)}
                  task={task}
                  onChange={(until) => replace(index, (old) => [{ ...old, until }])}
                />
                <Button
                  label={say.remove(index + 1)}
                  icon="close"
                  look="bare"
                  onClick={() => replace(index, () => [])}
                />
              </>
            )}
            {isStanding(task.posture) && !task.until && index < tasks.length - 1 && (
              <small class="warn">{say.endless}</small>
            )}
          </li>
        ))}
      </ol>
      {leadingFormation ? (
        <p class="note">{say.ofFormation(leadingFormation.name)}</p>
      ) : (
        <Button
          label={say.add}
          about={say.addAbout}
          icon="plus"
          pressed={selection.mode.value === "stacking"}
          onClick={() => selection.toggleMode("stacking")}
        />
      )}
    </div>
  );
}

interface UntilSelectProps {
  label: string;
  task: Task;
  onChange(until: Until | null): void;
}

function UntilSelect({ label, task: { posture, until }, onChange }: UntilSelectProps) {
  const { turn } = useGame().session.view.value;
  const turns = new Set([...TURN_OFFSETS.map((span) => turn + span), until?.turn ?? turn + 1]);
  const options = [
    { value: "done" as const, name: isStanding(posture) ? say.untilStopped : say.untilDone },
    ...CONDITIONS.filter((each) => each !== "gave_way" || posture.kind === "hunt").map((value) => ({
      value,
      name: say.conditions[value],
    })),
    ...[...turns].sort((a, b) => a - b).map((value) => ({ value, name: say.untilTurn(value) })),
  ];
  const choose = (value: (typeof options)[number]["value"]) => {
    if (typeof value === "number") onChange({ turn: value, condition: null });
    else onChange(value === "done" ? null : { turn: null, condition: value });
  };
  const value = until?.condition ?? until?.turn ?? "done";
  return <Select label={label} options={options} value={value} onChange={choose} />;
}
