import { useEffect } from "preact/hooks";
import { prefer, preferences } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Icon } from "../kit/Icon.tsx";
import { usePlay } from "./play.ts";

const { coach: say } = words;
const STEPS = Object.keys(say.steps) as (keyof typeof say.steps)[];

/** Whoever has played this many turns of a game is past its first steps. */
const LAST_COACHED = 60;

/** The economy's four steps. It remembers those that are done, and retires after the last. */
export function Coach() {
  const { campaign, hand } = usePlay();
  const [advice, { coach, coached }] = [campaign.advice.value, preferences.value];
  const { scenario, turn } = campaign.view.value;
  const wanted = coach && !scenario && turn <= LAST_COACHED && !campaign.over.value;
  const done = STEPS.filter((step) => coached.includes(step) || advice?.coach.includes(step));
  const next = STEPS.find((step) => !done.includes(step));
  useEffect(() => {
    if (wanted && done.length > coached.length) prefer({ coached: done, coach: Boolean(next) });
  }, [wanted, done.length]);
  if (!wanted || !next || !campaign.takesOrders.value || hand.proposal.answer.value) return null;
  return (
    <aside class="coach sheet" aria-label={say.label}>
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
      <p class="note">{say.steps[next][1]}</p>
      <Button
        label={say.dismiss}
        icon="close"
        look="bare"
        onClick={() => prefer({ coach: false })}
      />
    </aside>
  );
}
