import { restartScenario } from "../../app/scenario_games.ts";
import type { ScriptMessage, SeatObjective } from "../../protocol.ts";
import { groupBy } from "../../view/dispatch/dispatch_line.ts";
import { hexesOf, isMission, objectivesOf, warningTurnText } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { ConcedeAndUltimatum } from "../victory/VictoryDialog.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { DefeatLines } from "./DefeatLines.tsx";
import { useShownView } from "./ObjectiveBar.tsx";
import { ObjectiveLine } from "./ObjectiveLine.tsx";
import { SpokenLine } from "./SpokenLine.tsx";
import { useShowPlaces } from "./show_places.ts";
import { Titled } from "./Titled.tsx";
import { usePlayedScenario } from "./use_played_scenario.ts";

const { objectives: say } = words;

/** All of a seat's objectives and medals, what is coming, and everything that has been said. */
export function ObjectivesDialog() {
  const { app, session } = useGame();
  const [view, showPlaces, played] = [useShownView(), useShowPlaces(), usePlayedScenario()];
  const { warnings = [], briefing = [], messages = [] } = view.script ?? {};
  const show = (places: readonly number[]) => {
    if (places.length === 0) return undefined;
    return () => {
      closeDialog();
      showPlaces(places);
    };
  };
  const lines = (role: SeatObjective["role"]) =>
    objectivesOf(view, role).map((each) => (
      <ObjectiveLine
        key={each.key}
        view={view}
        objective={each}
        about={say.show}
        onClick={show(hexesOf(view, each))}
      />
    ));
  const spoken = (message: ScriptMessage, index: number) => (
    <SpokenLine key={index} message={message}>
      {message.tile !== null && (
        <button type="button" class="link" onClick={show([message.tile])}>
          {say.show}
        </button>
      )}
    </SpokenLine>
  );
  return (
    <Dialog title={view.scenario ?? say.title} size="wide" onClose={closeDialog}>
      <div class="all-objectives">
        <div class="form">
          {isMission(view) && (
            <Titled title={say.title}>
              {lines("main")}
              <DefeatLines view={view} />
            </Titled>
          )}
          <Titled title={say.coming}>
            {warnings.map((each) => (
              <button
                key={each.text}
                type="button"
                class="coming"
                disabled={each.places.length === 0}
                onClick={show(each.places)}
              >
                <Icon name="turn" />
                <b>{warningTurnText(view, each)}</b> <span>{each.text}</span>
              </button>
            ))}
          </Titled>
          <Titled title={say.medals} note={say.medalsAbout}>
            {lines("medal")}
          </Titled>
          <Titled title={say.optional}>{lines("optional")}</Titled>
          <div class="buttons">
            {played && (
              <Button
                label={say.restart}
                about={say.restartAbout}
                icon="replay"
                creates
                onClick={() => restartScenario(app, played.setup)}
              />
            )}
            {session.takesOrders.value && isMission(view) && <ConcedeAndUltimatum view={view} />}
          </div>
        </div>
        <section class="form" aria-label={say.log}>
          {groupBy(messages, ({ turn }) => turn)
            .reverse()
            .map((said) => (
              <Titled key={said[0].turn} title={say.turn(said[0].turn)}>
                {said.map(spoken)}
              </Titled>
            ))}
          <Titled title={say.briefing}>{briefing.map(spoken)}</Titled>
        </section>
      </div>
    </Dialog>
  );
}
