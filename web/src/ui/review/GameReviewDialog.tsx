import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Scene } from "../../map/scene_types.ts";
import type { BattleReportData, Swing } from "../../protocol.ts";
import { ReviewModel } from "../../review/review_model.ts";
import { type Narrator, swingSentence } from "../../review/swing_text.ts";
import type { GameSession } from "../../session/game_session.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { showReplayAt } from "../replay/opening_turn.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Select } from "../widgets/form_fields.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { ChanceGraph } from "./ChanceGraph.tsx";
import { type PictureName, ReviewedTurnPanel } from "./ReviewedTurnPanel.tsx";

const { review: say } = words;

const models = new WeakMap<BattleReportData, ReviewModel>();

/** Returns a finished game's review. It keeps its place while the replay is shown. */
export function reviewOf(session: GameSession, report: BattleReportData): ReviewModel {
  const [{ ask, recall }, now] = [session.backend.peek(), session.view.peek()];
  const model = models.get(report) ?? new ReviewModel({ ask, recall, now, fail: session.fail });
  models.set(report, model);
  return model;
}

interface Props {
  model: ReviewModel;
  report: BattleReportData;
  fullGround: Scene["ground"];
}

/** The review of a finished game: its chances, its swings, and one turn in detail. */
export function GameReviewDialog({ model, report, fullGround }: Props) {
  const { session } = useGame();
  const [now, seat] = [session.view.value, model.seat.value];
  const eyes = seatsToReview(session);
  const you = eyes.length > 1 || session.seating.value.watching ? null : seat;
  const narrator = useMemo<Narrator>(
    () => ({ view: { ...now, knowledge: { ...now.knowledge, cities: report.cities } }, you }),
    [now, report, you],
  );
  const { error } = model.progress.value;
  return (
    <Dialog title={say.title} size="wide" onClose={() => model.close()}>
      <div class="game-review">
        {eyes.length > 1 && (
          <div class="review-eyes">
            <span aria-hidden="true">{say.eyes}</span>
            <Select
              label={say.eyes}
              options={eyes.map((value) => ({ value, name: seatName(now, value) }))}
              value={seat}
              onChange={(chosen) => model.chooseSeat(chosen)}
            />
          </div>
        )}
        <ChanceGraph model={model} narrator={narrator} />
        {error && (
          <p class="bad" role="alert">
            {say.damaged(error)}
          </p>
        )}
        {!error && <SwingList model={model} narrator={narrator} />}
        {model.swings.value && (
          <ChosenTurn model={model} narrator={narrator} fullGround={fullGround} />
        )}
      </div>
    </Dialog>
  );
}

/** Returns the seats of the people at this device, or every seat of a game that was only watched. */
function seatsToReview(session: GameSession): number[] {
  const { seats, seat } = session.view.value;
  if (session.backend.value.hasRemotePlayers) return [seat];
  const people = [...seats.keys()].filter((each) => seats[each]?.player === "human");
  return people.length > 0 ? people : [...seats.keys()];
}

function SwingList({ model, narrator }: { model: ReviewModel; narrator: Narrator }) {
  const [{ chances, complete }, swings] = [model.progress.value, model.swings.value];
  if (!swings) {
    const read = Math.max(0, chances.length - 1);
    return (
      <label class="review-progress">
        {complete ? say.choosing : say.reading(read, model.lastTurn)}
        <progress value={read} max={model.lastTurn} />
      </label>
    );
  }
  if (swings.length === 0) return <p class="note">{say.swings.none}</p>;
  return (
    <ul class="swing-list" aria-label={say.swings.label}>
      {swings.map((swing, index) => (
        <li key={swing.turn}>
          <button
            type="button"
            aria-pressed={swing.turn === model.turn.value}
            onClick={() => model.chooseTurn(swing.turn)}
          >
            <span class="swing-number" aria-hidden="true">
              {index + 1}
            </span>
            <b>{say.swings.turn(swing.turn)}</b> <ChanceChange {...swing} />{" "}
            <small>{swingSentence(narrator, swing)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

function ChanceChange({ before, after }: Pick<Swing, "before" | "after">) {
  const tone = after === before ? "" : after > before ? "good" : "bad";
  return (
    <span class={`chance-change ${tone}`}>
      {say.graph.chance(before)}
      <Icon name={after === before ? "forward" : after > before ? "rise" : "fall"} />
      <span class="sr-only">{say.swings.to}</span>
      {say.graph.chance(after)}
    </span>
  );
}

function ChosenTurn(props: Omit<Props, "report"> & { narrator: Narrator }) {
  const { model, narrator, fullGround } = props;
  const { app, session } = useGame();
  const [seat, turn, shown] = [model.seat.value, model.turn.value, model.shown.value];
  const [before = 0, after = 0] = [turn - 1, turn].map(
    (when) => model.progress.value.chances[when]?.[seat],
  );
  const picture = useSignal<PictureName>("happened");
  const isPersons = session.view.value.seats[seat]?.player === "human";
  const review = shown?.review;
  return (
    <section class="chosen-turn" aria-label={say.swings.turn(turn)} aria-busy={!shown}>
      <div class="turn-story" aria-live="polite">
        <h3>
          {say.swings.turn(turn)} <ChanceChange before={before} after={after} />
        </h3>
        <p>
          {review && swingSentence(narrator, review.swing)}
          {shown?.error && words.replay.damaged(shown.error)}
          {!shown && <span class="note">{words.staff.thinking}</span>}
        </p>
      </div>
      {review ? (
        <ReviewedTurnPanel
          review={review}
          narrator={narrator}
          fullGround={fullGround}
          chosen={picture}
        />
      ) : (
        <div class="reviewed-turn" />
      )}
      <p class="note chance-note">{say.graph.about}</p>
      <div class="buttons review-actions">
        <Button
          label={say.watch}
          icon="replay"
          look={compact.value ? "bare" : "plain"}
          onClick={() => showReplayAt(turn)}
        />
        <Button
          label={say.again}
          about={say.againAbout(turn)}
          look="primary"
          disabled={before === 0}
          ignoreDoubleClick
          creates
          onClick={() => app.fork(turn - 1, isPersons ? null : seat)}
        />
      </div>
    </section>
  );
}
