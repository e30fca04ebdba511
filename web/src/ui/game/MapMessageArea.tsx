import { useEffect } from "preact/hooks";
import type { Point } from "../../map/geometry.ts";
import type { PlaybackClock } from "../../playback/playback_clock.ts";
import type { Refusal } from "../../protocol.ts";
import { MAX_AUTO_TURNS } from "../../session/skip_quiet_turns.ts";
import { preferences, SPEEDS, setPreferences } from "../../storage/preferences.ts";
import { hintFor } from "../../view/beginner_hints.ts";
import { refusalText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { MomentCaption } from "../moments/MomentCaption.tsx";
import { coarsePointer, compact } from "../responsive_layout.ts";
import { AboveDialogs } from "../widgets/AboveDialogs.tsx";
import { Button } from "../widgets/Button.tsx";
import { Meter } from "../widgets/badges.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { BeginnerChecklist } from "./BeginnerChecklist.tsx";
import { ClickAlternativeOffer } from "./ClickAlternativeOffer.tsx";
import { ExportReminderStrip } from "./ExportReminderStrip.tsx";
import { useGame } from "./game_context.ts";
import { LastOrderNotice } from "./LastOrderNotice.tsx";
import { OrderPreviewCard } from "./OrderPreviewCard.tsx";
import { OverlayLegend } from "./OverlayLegend.tsx";

const REFUSAL_MS = 4000;
/**
 * If the pointer is below this fraction of the screen's height, even a small card would cover its
 * hex.
 */
const LOW_ON_SCREEN = 0.8;
/** The width of the Dispatch's column, with room for the hexes round a target, in rem. */
const DISPATCH_REM = 28;

/**
 * Returns where the card of a hex goes. The odds of an attack would hide the whole battle, so they
 * go over the Dispatch, or over the selection's panel if the target is on the Dispatch's side.
 */
function placeOfCard(
  { x, y }: Point,
  hasOdds: boolean,
  pinned: boolean,
): "low" | "high" | "beside" | "beside left" {
  if (hasOdds && !compact.value) {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    return x < Math.max(innerWidth / 2, innerWidth - DISPATCH_REM * rem) ? "beside" : "beside left";
  }
  return !pinned && y > innerHeight * (hasOdds ? 0.5 : LOW_ON_SCREEN) ? "high" : "low";
}

/**
 * The area at the bottom of the map. It shows the playback bar, or else the order preview, hints,
 * refusals and instructions.
 */
export function MapMessageArea() {
  const { session, selection, realmPanel, map, autoEndTurn } = useGame();
  const tool = realmPanel.tool.value;
  const [playback, refusal] = [session.playback.value, session.orders.refusal.value];
  if (autoEndTurn.running.value) {
    return (
      <div class="prompt">
        <p class="strip sheet">{words.turn.playing}</p>
      </div>
    );
  }
  if (playback) return <PlaybackBar playback={playback} />;
  const proposal = selection.proposal.answer.value;
  const busy = selection.pinned.value !== null || selection.aim.value || selection.mode.value;
  const receipt = selection.lastOrdered.value;
  const other = selection.alternative.value;
  const pointed = proposal && map.value?.restingPoint(proposal.tile);
  const pinned = selection.pinned.value !== null;
  const place = pointed ? placeOfCard(pointed, proposal.preview !== null, pinned) : "low";
  const live = selection.targeting.byKeyboard.value ? "polite" : "off";
  const card = proposal && <OrderPreviewCard proposal={proposal} />;
  // Only the card changes its place. A button that moved would let its click through to the map.
  const messages = (
    <div class="prompt low" aria-live={live}>
      {!proposal && <OverlayLegend />}
      {realmPanel.lostContacts.focused.value && !compact.value && (
        <p class="strip sheet note">{words.contactRangeNote}</p>
      )}
      {refusal && <RefusalNotice refusal={refusal} />}
      {session.resolving.value && <TurnProgress />}
      {autoEndTurn.limitReachedOn.value === session.view.value.turn && !proposal && (
        <p class="strip sheet">{words.turn.uneventful(MAX_AUTO_TURNS)}</p>
      )}
      {!busy &&
        !realmPanel.page.value &&
        !realmPanel.sheet.value &&
        place !== "high" &&
        !proposal?.preview && <HintStrip />}
      {!busy && receipt && (place === "low" || other) && (
        <LastOrderNotice key={receipt} receipt={receipt} />
      )}
      {place === "low" && card}
      {!busy && other && <ClickAlternativeOffer other={other} />}
      {tool && (
        <div class="strip sheet hint">
          <p>{words.theatres.prompts[tool.sets]}</p>
          <Button
            label={words.actions.cancel}
            look="quiet"
            onClick={() => realmPanel.open("theatres")}
          />
        </div>
      )}
      <TargetInstruction />
    </div>
  );
  return (
    <>
      {messages}
      {place !== "low" && (
        <div class={`prompt ${place}`} aria-live={live}>
          {card}
        </div>
      )}
    </>
  );
}

/** Shows what End turn is waiting for: the AI's planning, or the resolution of the turn. */
function TurnProgress() {
  const planned = useGame().session.ai.progress.value;
  return (
    <label class="strip sheet late">
      {planned ? words.turn.planning(planned.done, planned.all) : words.turn.resolving}
      <progress value={planned?.done} max={planned?.all} />
    </label>
  );
}

/**
 * Tells the player what to choose on the map, after a Posture button is pressed or a selection mode
 * is turned on.
 */
function TargetInstruction() {
  const { selection } = useGame();
  const [aim, mode, pinned] = [
    selection.aim.value,
    selection.mode.value,
    selection.pinned.value !== null,
  ];
  const starting = selection.targeting.needsStart.value;
  if (pinned && !starting) return null;
  const text = aim
    ? selection.targeting.prompt()
    : mode === "gathering"
      ? words.formations.gathering(selection.selected.value.length)
      : mode && words.orderStack.adding;
  if (!text) return null;
  return (
    <div class="strip sheet hint" role="status">
      <p>{text}</p>
      <Button
        label={aim ? words.actions.cancel : words.orderStack.done}
        look="quiet"
        onClick={() => selection.cancel()}
      />
    </div>
  );
}

function RefusalNotice({ refusal }: { refusal: Refusal }) {
  const { session } = useGame();
  useEffect(() => {
    const timer = setTimeout(() => {
      session.orders.refusal.value = null;
    }, REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);
  return (
    <AboveDialogs>
      <p class="strip sheet bad" role="alert">
        <Icon name="warning" />
        {refusalText(session.view.value, refusal)}
      </p>
    </AboveDialogs>
  );
}

/**
 * Shows one piece of advice: the reminder to export the game if it is due, or else a hint, or else
 * the coach. A lesson has none.
 */
function HintStrip() {
  const { app, session, selection, lessonRunner, map } = useGame();
  const selected = selection.selected.value;
  const reading = selected.length === 0 && selection.focus.value !== null;
  const [view, advice] = [session.view.value, session.advice.value];
  // On a small screen advice replaces the Dispatch's headline, which matters more in a war.
  const atWar =
    view.events.some(({ kind }) => kind === "fought" || kind === "captured") ||
    (advice?.dangers.length ?? 0) > 0;
  if (lessonRunner || (compact.value && atWar && selected.length <= 1)) return null;
  const between = !compact.value || selection.focus.value === null;
  const toExport = between && modeUi(session).remindsToExport && app.exportReminder.due.value;
  if (toExport && !session.store.wouldBeLost) return <ExportReminderStrip game={toExport} />;
  if (!session.takesOrders.value) return null;
  if (reading) return compact.value ? null : <BeginnerChecklist />;
  const hint = preferences.value.hints && hintFor(view, advice, selected, coarsePointer.value);
  if (!hint) return compact.value && atWar ? null : <BeginnerChecklist />;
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
      <p class="zoomed-text">{typeof hint === "string" ? hint : hint.text}</p>
      <Button
        label={words.hints.hide}
        icon="close"
        look="bare"
        onClick={() => setPreferences({ hints: false })}
      />
    </aside>
  );
}

function PlaybackBar({ playback }: { playback: PlaybackClock }) {
  const { playback: say } = words;
  const [paused, { speed }] = [playback.paused.value, preferences.value];
  const faster = () => setPreferences({ speed: SPEEDS.find((each) => each > speed) ?? SPEEDS[0] });
  return (
    <div class="prompt">
      <MomentCaption playback={playback} />
      <section class="strip sheet playback" aria-label={say.label(playback.turn.before.turn)}>
        <Button
          label={paused ? say.play : say.pause}
          icon={paused ? "play" : "pause"}
          look="bare"
          onClick={() => playback.togglePause()}
        />
        <Button label={say.step} icon="step" look="bare" onClick={() => playback.step()} />
        <PlaybackProgress playback={playback} />
        <Button label={`${speed}×`} about={say.speed} look="quiet" onClick={faster} />
        <Button label={say.skip} icon="skip" look="bare" onClick={() => playback.stop()} />
      </section>
    </div>
  );
}

/** A separate component, so that the rest of the bar is not rendered on every frame. */
function PlaybackProgress({ playback }: { playback: PlaybackClock }) {
  return <Meter share={playback.progress.value} />;
}
