/** The parts of a briefing, which the campaign page and the Scenarios page share. */

import { useEffect } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { chooseRivalRank, rivalRank } from "../../app/scenario_games.ts";
import { RANKS } from "../../career/results.ts";
import type { ScenarioProgress } from "../../career/scenario_progress.ts";
import type { Scenario } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { objectivesOf } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { DefeatLines } from "../objectives/DefeatLines.tsx";
import { Medal, type MedalLook } from "../objectives/Medal.tsx";
import { ObjectiveLine } from "../objectives/ObjectiveLine.tsx";
import { Titled } from "../objectives/Titled.tsx";
import { Button } from "../widgets/Button.tsx";
import { Select } from "../widgets/form_fields.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import type { Opening } from "./use_opening.ts";

const { scenarios: say } = words;

const medalsOf = ({ objectives }: Scenario, seat: number) =>
  objectives.filter((each) => each.role === "medal" && each.seat === seat);

/** Returns how each of a seat's medals looks on a pin or a card. */
export const medalLooks = (scenario: Scenario, { medals }: ScenarioProgress, seat = 0) =>
  medalsOf(scenario, seat).map(({ key }): MedalLook => (medals.includes(key) ? "won" : "open"));

export function OpeningPicture({ opening, label }: { opening: Opening | null; label?: string }) {
  return (
    <div class="opening-picture">
      {opening?.scene && <StaticMapPicture scene={opening.scene} fit="contain" label={label} />}
    </div>
  );
}

/** How long a scenario takes, and the best Rank that has been beaten in it. */
export function factsOf(
  { minutes }: Scenario,
  { bestRank, latestWin }: ScenarioProgress,
): string[] {
  const won = bestRank ? say.beaten(words.ranks.names[bestRank]) : latestWin && say.won;
  return [minutes && say.minutes(minutes), won].flatMap((part) => part || []);
}

/** The objectives that are known at the start, and the medals with those already won. */
export function BriefingObjectives(props: { opening: Opening | null; progress: ScenarioProgress }) {
  const { opening, progress } = props;
  if (!opening) return <p class="note">{words.loading.engine}</p>;
  const { view, error } = opening;
  if (!view) {
    return (
      <p class="bad" role="alert">
        {capitalised(error ?? "")}
      </p>
    );
  }
  const listed = [...objectivesOf(view, "main"), ...objectivesOf(view, "optional")];
  return (
    <>
      {listed.length > 0 && (
        <Titled title={words.objectives.title}>
          {listed.map((each, index) => (
            <ObjectiveLine key={each.key} view={view} objective={each} above={listed[index - 1]} />
          ))}
          <DefeatLines view={view} />
        </Titled>
      )}
      <Titled title={words.objectives.medals}>
        {objectivesOf(view, "medal").map(({ key, name }) => {
          const won = progress.medals.includes(key);
          return (
            <div key={key} class="objective">
              <Medal look={won ? "won" : "open"} />
              <span class="name">{name}</span> {won && <span class="progress">{say.won}</span>}
            </div>
          );
        })}
      </Titled>
    </>
  );
}

/** The rival's Rank, which a puzzle does not offer. It stands beside the button that starts. */
export function RankChoice({ app, scenario }: { app: AppState; scenario: Scenario }) {
  if (scenario.kind === "puzzle") return null;
  return (
    <Select
      label={say.rank}
      options={RANKS.map((value) => ({ value, name: say.against(words.ranks.names[value]) }))}
      value={rivalRank(app)}
      onChange={chooseRivalRank}
    />
  );
}

export function RankNote({ app, scenario }: { app: AppState; scenario: Scenario }) {
  const rank = rivalRank(app);
  const about = say.rankAbout(words.ranks.names[rank], words.ranks.about[rank][0]);
  return <p class="note">{scenario.kind === "puzzle" ? say.puzzleRank : about}</p>;
}

/** Fetches the built-in content, and says so until it has come or if it cannot. */
export function CatalogueStatus({ app: { catalogue } }: { app: AppState }) {
  useEffect(() => void catalogue.load(), []);
  if (catalogue.builtIn.value) return null;
  if (!catalogue.failed.value) {
    return (
      <p class="note" role="status">
        {say.loading}
      </p>
    );
  }
  return (
    <div class="catalogue-missing">
      <p role="alert">{say.missing}</p>
      <Button label={say.retry} icon="repeat" look="primary" onClick={() => catalogue.load()} />
    </div>
  );
}
