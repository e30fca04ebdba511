/** What a scenario shows in place of the score bar: its main objectives, and what is coming. */

import { restartScenario } from "../../app/scenario_games.ts";
import type { View } from "../../protocol.ts";
import {
  currentObjectives,
  hexesOf,
  isMission,
  isOpen,
  mainObjectives,
  objectivesOf,
  warningText,
  warningTurnText,
  winWaitsForMedal,
} from "../../view/objectives.ts";
import { warningCard } from "../../view/script_cards.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { DefeatLines } from "./DefeatLines.tsx";
import { MedalRow } from "./Medal.tsx";
import { medalLookOf, ObjectiveLine } from "./ObjectiveLine.tsx";
import { useShowPlaces } from "./show_places.ts";
import { usePlayedScenario } from "./use_played_scenario.ts";

const { objectives: say } = words;

/** A large screen lists this many objectives. */
const MAX_OBJECTIVES = 3;

/** The new View would reveal the result, so a playback shows the previous one until its ending. */
export function useShownView(): View {
  const { session } = useGame();
  const playback = session.playback.value;
  const ended = playback?.moment.value?.mark.kind === "ending";
  return playback && !ended ? playback.turn.before : session.view.value;
}

export function ObjectiveBar() {
  const [view, showPlaces] = [useShownView(), useShowPlaces()];
  const shown = currentObjectives(view).slice(0, compact.value ? 1 : MAX_OBJECTIVES);
  const show = (places: readonly number[]) => () =>
    places.length > 0 ? showPlaces(places) : showDialog("objectives");
  if (!view.script) return null;
  return (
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
        {winWaitsForMedal(view) && (
          <div class="objective">
            <span class="name">{say.waitsForMedal}</span>
          </div>
        )}
        <DefeatLines view={view} />
      </div>
      {compact.value && <NextWarningButton view={view} />}
      <PuzzleRestartButton />
      {!(compact.value && isMission(view)) && <ObjectivesButton />}
      {!compact.value && <WarningRow view={view} />}
    </div>
  );
}

/** The turns of the warnings in one row, with the words of the soonest. A press shows them again. */
function WarningRow({ view }: { view: View }) {
  const { session, cards } = useGame();
  const warnings = view.script?.warnings ?? [];
  if (warnings.length === 0) return null;
  const onCard = cards.unread.value[0]?.key;
  return (
    <div class="warning-row">
      {warnings.map((warning, index) => {
        const together = warnings.filter(({ turn }) => turn === warning.turn);
        if (together[0] !== warning) return null;
        const [card, more] = [warningCard(view, warning), together.length - 1];
        return (
          <button
            key={card.key}
            type="button"
            class="coming"
            aria-label={together.map((each) => warningText(view, each)).join(" ")}
            data-about={together.map(({ text }) => text).join(" ")}
            onClick={() =>
              session.takesOrders.value && more === 0
                ? cards.recall(card)
                : showDialog("objectives")
            }
          >
            <Icon name="turn" />
            <b>{warningTurnText(view, warning)}</b>
            {index === 0 && card.key !== onCard && <span>{warning.text}</span>}
            {more > 0 && <b>{say.more(more)}</b>}
          </button>
        );
      })}
    </div>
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
