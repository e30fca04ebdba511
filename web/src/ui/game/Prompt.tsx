import { useEffect } from "preact/hooks";
import type { Aim } from "../../game/aiming.ts";
import { hintFor } from "../../game/hints.ts";
import { LONGEST_LULL } from "../../game/lull.ts";
import { refusalText } from "../../game/phrases.ts";
import type { Playback } from "../../game/playback.ts";
import type { Refusal } from "../../protocol.ts";
import { prefer, preferences, SPEEDS } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Meter } from "../kit/badges.tsx";
import { Icon } from "../kit/Icon.tsx";
import { coarse, compact } from "../screen.ts";
import { LastOrder } from "./LastOrder.tsx";
import { Legend } from "./Legend.tsx";
import { OrderCard } from "./OrderCard.tsx";
import { usePlay } from "./play.ts";

const REFUSAL_MS = 4000;
/** Below this share of the screen's height, even a small card would cover the hex. */
const LOW = 0.8;

/** The foot of the map, which says the one thing that matters just now. */
export function Prompt() {
  const { campaign, hand, chancery, map, lull } = usePlay();
  const tool = chancery.tool.value;
  const [playback, refusal] = [campaign.playback.value, campaign.refusal.value];
  if (lull.running.value) {
    return (
      <div class="prompt">
        <p class="strip sheet">{words.turn.playing}</p>
      </div>
    );
  }
  if (playback) return <PlaybackBar playback={playback} />;
  const proposal = hand.proposal.answer.value;
  const busy = hand.pinned.value !== null || hand.aim.value || hand.mode.value;
  const receipt = hand.receipt.value;
  // The card goes to whichever half of the screen the pointer is not in.
  const pointed = proposal && hand.pinned.value === null && map.value?.screenPoint(proposal.tile);
  const high =
    pointed && pointed.y > innerHeight / 2 && (proposal.preview || pointed.y > innerHeight * LOW);
  return (
    <div
      class={high ? "prompt high" : "prompt"}
      aria-live={hand.aiming.steered.value ? "polite" : "off"}
    >
      {!proposal && <Legend />}
      {chancery.intelligence.one.value && !compact.value && (
        <p class="strip sheet note">{words.suspected}</p>
      )}
      {refusal && <Refused refusal={refusal} />}
      {campaign.resolving.value && <Waiting />}
      {lull.spent.value === campaign.view.value.turn && !proposal && (
        <p class="strip sheet">{words.turn.uneventful(LONGEST_LULL)}</p>
      )}
      {!busy && !chancery.page.value && !high && !proposal?.preview && <Hint />}
      {!busy && receipt && <LastOrder key={receipt} receipt={receipt} />}
      {proposal && <OrderCard proposal={proposal} />}
      {tool && (
        <div class="strip sheet hint">
          <p>{words.theatres.prompts[tool.sets]}</p>
          <Button
            label={words.actions.cancel}
            look="quiet"
            onClick={() => chancery.open("theatres")}
          />
        </div>
      )}
      <Instruction />
    </div>
  );
}

/** What End turn is waiting for. */
function Waiting() {
  const planned = usePlay().campaign.planned.value;
  return (
    <label class="strip sheet late">
      {planned ? words.turn.planning(planned.done, planned.all) : words.turn.resolving}
      <progress value={planned?.done} max={planned?.all} />
    </label>
  );
}

/** What the map is waiting for, while a job's button or a mode is on. */
function Instruction() {
  const { hand } = usePlay();
  const [aim, mode, pinned] = [hand.aim.value, hand.mode.value, hand.pinned.value !== null];
  const starting = hand.aiming.needsStart.value;
  if (pinned && !starting) return null;
  const prompts: Partial<Record<Aim, readonly string[]>> = words.prompts;
  const text = aim
    ? prompts[aim]?.at(starting ? 0 : -1)
    : mode === "gathering"
      ? words.formations.gathering(hand.selected.value.length)
      : mode && words.tasks.adding;
  if (!text) return null;
  return (
    <div class="strip sheet hint" role="status">
      <p>{text}</p>
      <Button
        label={aim ? words.actions.cancel : words.tasks.done}
        look="quiet"
        onClick={() => hand.cancel()}
      />
    </div>
  );
}

function Refused({ refusal }: { refusal: Refusal }) {
  const { campaign } = usePlay();
  useEffect(() => {
    const timer = setTimeout(() => {
      campaign.refusal.value = null;
    }, REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return (
    <p class="strip sheet bad" role="alert">
      <Icon name="warning" />
      {refusalText(campaign.view.value, refusal)}
    </p>
  );
}

function Hint() {
  const { campaign, hand, tutor, map } = usePlay();
  const selected = hand.selected.value;
  const reading = selected.length === 0 && hand.focus.value !== null;
  if (!preferences.value.hints || !campaign.takesOrders.value || reading || tutor) return null;
  const hint = hintFor(campaign.view.value, campaign.advice.value, selected, coarse.value);
  if (!hint) return null;
  return (
    <aside class="strip sheet hint" aria-label={words.hints.label}>
      {typeof hint === "string" ? (
        <Icon name="hint" />
      ) : (
        <Button
          label={words.hints.show}
          icon="sighted"
          look="bare"
          onClick={() => map.value?.centreOn(hint.city)}
        />
      )}
      <p class="reading">{typeof hint === "string" ? hint : hint.text}</p>
      <Button
        label={words.hints.hide}
        icon="close"
        look="bare"
        onClick={() => prefer({ hints: false })}
      />
    </aside>
  );
}

function PlaybackBar({ playback }: { playback: Playback }) {
  const { playback: say } = words;
  const [paused, { speed }] = [playback.paused.value, preferences.value];
  const faster = () => prefer({ speed: SPEEDS.find((each) => each > speed) ?? SPEEDS[0] });
  return (
    <div class="prompt">
      <section class="strip sheet playback" aria-label={say.label(playback.cascade.before.turn)}>
        <Button
          label={paused ? say.play : say.pause}
          icon={paused ? "play" : "pause"}
          look="bare"
          onClick={() => playback.togglePause()}
        />
        <Button label={say.step} icon="step" look="bare" onClick={() => playback.step()} />
        <Elapsed playback={playback} />
        <Button label={`${speed}×`} about={say.speed} look="quiet" onClick={faster} />
        <Button label={say.skip} icon="skip" look="bare" onClick={() => playback.stop()} />
      </section>
    </div>
  );
}

/** Apart from the bar, so that only this is rendered each frame. */
function Elapsed({ playback }: { playback: Playback }) {
  return <Meter share={playback.share.value} />;
}
