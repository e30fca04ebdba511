/** What a scenario shows in place of the score bar: its main objectives, and what is coming. */

import { restartScenario } from "../../app/scenario_games.ts";
import type { View } from "../../protocol.ts";
import {
  hexesOf,
  isMission,
  isOpen,
  mainObjectives,
  objectivesOf,
  warningText,
  warningTurnText,
} from "../../view/objectives.ts";
import { warningCard } from "../../view/script_cards.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { MedalRow } from "./Medal.tsx";
import { medalLookOf, ObjectiveLine } from "./ObjectiveLine.tsx";
import { useShowPlaces } from "./show_places.ts";
import { usePlayedScenario } from "./use_played_scenario.ts";

const { objectives: say } = words;

/** A large screen lists this many objectives, and this many warnings. */
const MAX_OBJECTIVES = 3;
const MAX_WARNINGS = 2;

/** During playback the previous View is shown, because the new one would reveal the result. */
export function useShownView(): View {
  const { session } = useGame();
  return session.playback.value?.turn.before ?? session.view.value;
}

export function ObjectiveBar() {
  const [view, showPlaces] = [useShownView(), useShowPlaces()];
  const shown = mainObjectives(view).slice(0, compact.value ? 1 : MAX_OBJECTIVES);
  const show = (places: readonly number[]) => () =>
    places.length > 0 ? showPlaces(places) : showDialog("objectives");
  const unread = useGame().cards.unread.value.map(({ key }) => key);
  if (!view.script) return null;
  // A warning is listed once its card has been read.
  const warnings = view.script.warnings.filter((w) => !unread.includes(warningCard(view, w).key));
  return (
    <>
      <div class="objective-bar sheet">
        <div class="current">
          {shown.map((objective, index) => (
            <ObjectiveLine
              key={objective.key}
              view={view}
              objective={objective}
              above={shown[index - 1]}
              about={say.show}
              onClick={show(hexesOf(view, objective))}
            />
          ))}
        </div>
        {compact.value && <NextWarningButton view={view} />}
        <PuzzleRestartButton />
        {!(compact.value && isMission(view)) && <ObjectivesButton />}
      </div>
      {!compact.value &&
        warnings.slice(0, MAX_WARNINGS).map((warning) => (
          <button
            key={warning.text}
            type="button"
            class="coming sheet"
            data-about={warning.places.length > 0 ? say.show : undefined}
            onClick={show(warning.places)}
          >
            <Icon name="turn" />
            <b>{warningTurnText(view, warning)}</b> <span>{warning.text}</span>
          </button>
        ))}
    </>
  );
}

/** It opens all the objectives, and shows how the medals stand. A small screen has it in the top bar. */
export function ObjectivesButton() {
  const view = useShownView();
  const others = compact.value ? mainObjectives(view).slice(1).filter(isOpen).length : 0;
  return (
    <button
      type="button"
      class="objectives-button"
      data-about={say.all}
      onClick={() => showDialog("objectives")}
    >
      <span class="label">
        {say.title}
        <span class="sr-only">{words.comma}</span>
        {others > 0 && <span class="count">{say.more(others)}</span>}
      </span>
      <MedalRow looks={objectivesOf(view, "medal").map(medalLookOf)} />
    </button>
  );
}

/** On a small screen, the turn of the next warning. A press shows its card again. */
function NextWarningButton({ view }: { view: View }) {
  const { session, cards } = useGame();
  const [warning, ...later] = view.script?.warnings ?? [];
  if (!warning) return null;
  const open = () =>
    later.length > 0 || !session.takesOrders.value
      ? showDialog("objectives")
      : cards.recall(warningCard(view, warning));
  return (
    <button type="button" class="coming" aria-label={warningText(view, warning)} onClick={open}>
      <Icon name="turn" />
      <b>{warningTurnText(view, warning)}</b>
    </button>
  );
}

function PuzzleRestartButton() {
  const [{ app }, setup] = [useGame(), usePlayedScenario()?.setup];
  if (setup?.scenario?.kind !== "puzzle") return null;
  return (
    <Button
      label={say.restart}
      about={say.restartAbout}
      icon="replay"
      look="tile"
      creates
      onClick={() => restartScenario(app, setup)}
    />
  );
}
