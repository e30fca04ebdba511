import { LESSONS, type Lesson } from "../../learn/lesson_steps.ts";
import type { Scene } from "../../map/scene_types.ts";
import type { BattleReportData, BattleTally, ChartFigures, View } from "../../protocol.ts";
import { aboutResult } from "../../view/challenge_result_text.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { nationOf } from "../../view/nations.ts";
import { isMission } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { showCampaign } from "../campaign/campaign_page_state.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame, usePlayerNames } from "../game/game_context.ts";
import { modeUi } from "../modes/ui_for_current_mode.ts";
import { EmblemAfterName } from "../nations/NationEmblem.tsx";
import { ScenarioEnding } from "../objectives/ScenarioEnding.tsx";
import { isOwnScenario } from "../objectives/use_played_scenario.ts";
import { GameReviewDialog, reviewOf } from "../review/GameReviewDialog.tsx";
import { Button } from "../widgets/Button.tsx";
import { SeatEmblem } from "../widgets/badges.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { ScrollBox } from "../widgets/ScrollBox.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import { CareerNews } from "./CareerNews.tsx";
import { HistoryGraph } from "./HistoryGraph.tsx";
import { playAgain } from "./play_again.ts";
import { resultForSpectator } from "./result_text.ts";

const { end: say } = words;
const GRAPHS = Object.keys(say.charts) as (keyof ChartFigures)[];
const COLUMNS = Object.keys(say.columns) as (keyof BattleTally)[];

export function EndScreen(props: { report: BattleReportData; scene: Scene; onClose(): void }) {
  const { report, scene, onClose } = props;
  const { app, session, lessonRunner } = useGame();
  const view = session.view.value;
  const { gauntlet, compared, watching } = session.seating.value;
  const mode = modeUi(session);
  const [title, why] = watching ? resultForSpectator(view) : mode.resultText(view);
  const challenges = session.backend.value.isSinglePlayer && !watching;
  const again = () => playAgain(app, session, report.setup);
  // The review and one graph go by Standing, which does not decide a mission.
  const [mission, leadsOn] = [isMission(view), isOwnScenario(session)];
  const rematch = mode.rematchButton?.(app);
  const review = reviewOf(session, report);
  if (review.isOpen.value) {
    return <GameReviewDialog model={review} report={report} fullGround={scene.ground} />;
  }
  const reviewButton = (look: "primary" | "plain") => (
    <Button
      label={words.review.open}
      about={words.review.openAbout}
      icon="review"
      look={look}
      onClick={() => review.open()}
    />
  );
  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      <div class="ending">
        <p class="why">
          {why}{" "}
          {gauntlet?.to_beat &&
            compared &&
            aboutResult(words.challenge.compared[compared], gauntlet.to_beat)}
        </p>
        <ScenarioEnding />
        <CareerNews setup={report.setup} />
        <div class="buttons">
          {lessonRunner && !watching && <NextLessonButtons lesson={lessonRunner.lesson} />}
          {rematch}
          {report.reviewable &&
            !mission &&
            reviewButton((lessonRunner || leadsOn || rematch) && !watching ? "plain" : "primary")}
          {!lessonRunner && !watching && !leadsOn && (
            <Button
              label={say.again}
              creates
              look={(report.reviewable && !mission) || rematch ? "plain" : "primary"}
              onClick={again}
            />
          )}
          <Button label={words.replay.title} icon="replay" onClick={() => showDialog("replay")} />
          {!lessonRunner && (
            <Button
              label={challenges ? words.share.challengeFriend : words.share.title}
              icon="share"
              onClick={() => showDialog("share")}
            />
          )}
          <Button label={say.look} icon="explore" onClick={onClose} />
          <Button
            label={words.menu.export}
            creates
            icon="export"
            onClick={() => app.savedGames.export()}
          />
          <Button label={say.leave} icon="back" onClick={() => app.leave()} />
          {!report.reviewable && !mission && <p class="note">{words.review.stillPlayed}</p>}
        </div>
        <StaticMapPicture scene={scene} fit="contain" label={words.map.minimap} />
        <div class="graphs">
          {GRAPHS.filter((name) => !(mission && name === "standing")).map((name) => (
            <HistoryGraph key={name} name={name} figures={report.figures} seats={view.seats} />
          ))}
        </div>
        <BattleReport view={view} report={report} />
      </div>
    </Dialog>
  );
}

/**
 * The buttons after a lesson: try again after a loss, or the next lesson and a real game after a
 * win.
 */
function NextLessonButtons({ lesson }: { lesson: Lesson }) {
  const { app, session } = useGame();
  const { outcome, seat } = session.view.value;
  const { lessons } = words;
  if (outcome?.winner !== seat) {
    return (
      <Button
        label={lessons.again}
        creates
        look="primary"
        onClick={() => app.startLesson(lesson.key)}
      />
    );
  }
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  const toCampaign = () => app.leave().then((left) => left && showCampaign());
  const startQuickGame = () => app.leave().then(() => app.quickGame());
  return (
    <>
      {!next && (
        <Button label={words.campaign.afterLessons} creates look="primary" onClick={toCampaign} />
      )}
      <Button
        label={lessons.playRealGame}
        creates
        look={next ? "primary" : "plain"}
        onClick={startQuickGame}
      />
      {next && <Button label={lessons.next} creates onClick={() => app.startLesson(next.key)} />}
    </>
  );
}

function BattleReport({ view, report }: { view: View; report: BattleReportData }) {
  const holderOf = usePlayerNames();
  const owners = Object.values(report.cities).map((city) => city.owner);
  const standing = (seat: number) => view.seats[seat]?.standing ?? 0;
  const own = (seat: number) => Number(seat === view.seat);
  const ranked = report.tallies
    .map((tally, seat) => ({ tally, seat }))
    .sort((a, b) => own(b.seat) - own(a.seat) || standing(b.seat) - standing(a.seat));
  return (
    <ScrollBox label={say.report} class="report">
      <table>
        <caption class="note">{say.reportNote}</caption>
        <thead>
          <tr>
            <th>{say.report}</th>
            {COLUMNS.map((column) => (
              <th key={column}>{say.columns[column]}</th>
            ))}
            <th>{say.held}</th>
          </tr>
        </thead>
        <tbody>
          {ranked.map(({ tally, seat }) => (
            <tr key={seat}>
              <th scope="row">
                <SeatEmblem seat={seat} /> {seatName(view, seat)}{" "}
                <EmblemAfterName nation={nationOf(view, seat)} />{" "}
                <span class="note">{holderOf(seat)}</span>
              </th>
              {COLUMNS.map((column) => (
                <td key={column}>{tally[column]}</td>
              ))}
              <td>{owners.filter((owner) => owner === seat).length}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollBox>
  );
}
