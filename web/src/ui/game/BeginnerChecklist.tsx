import { useEffect } from "preact/hooks";
import { preferences, setPreferences } from "../../storage/preferences.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { useGame } from "./game_context.ts";

const { coach: say } = words;
const STEPS = Object.keys(say.steps) as (keyof typeof say.steps)[];

/** The checklist is not shown after this turn. */
const LAST_TURN_SHOWN = 60;

/**
 * The five first steps of the economy, which players know as the coach. It stores which are done,
 * and turns itself off after the last.
 */
export function BeginnerChecklist() {
  const { session, selection } = useGame();
  const [advice, { coach, coached }] = [session.advice.value, preferences.value];
  const { scenario, turn } = session.view.value;
  const wanted = coach && !scenario && turn <= LAST_TURN_SHOWN && !session.over.value;
  const done = STEPS.filter((step) => coached.includes(step) || advice?.coach.includes(step));
  const next = STEPS.find((step) => !done.includes(step));
  useEffect(() => {
    if (wanted && done.length > coached.length)
      setPreferences({ coached: done, coach: Boolean(next) });
  }, [wanted, done.length]);
  if (!wanted || !next || !session.takesOrders.value || selection.proposal.answer.value)
    return null;
  return (
    <aside class="coach sheet" aria-label={say.label}>
      {!compact.value && (
        <ol>
          {STEPS.map((step) => (
            <li
              key={step}
              class={done.includes(step) ? "good" : undefined}
              aria-current={step === next}
            >
              {done.includes(step) && <Icon name="check" />}
              {say.steps[step][0]}
            </li>
          ))}
        </ol>
      )}
      <p class="note zoomed-text">{say.steps[next][1]}</p>
      <Button
        label={say.dismiss}
        icon="close"
        look="bare"
        onClick={() => setPreferences({ coach: false })}
      />
    </aside>
  );
}
