/** The Career page's lists: medals, nations and the latest games. */

import { nationRecords } from "../../career/record.ts";
import type { GameResult } from "../../career/results.ts";
import type { MedalGroup, ScenarioMedals } from "../../career/scenario_progress.ts";
import type { Nation } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { dateAndTime } from "../../words/number_format.ts";
import { NationEmblem } from "../nations/NationEmblem.tsx";
import { MedalRow } from "../objectives/Medal.tsx";
import { Meter } from "../widgets/badges.tsx";
import { rivalText } from "./career_text.ts";

const { career: say, ranks } = words;
const LATEST_GAMES = 5;

export const medalCount = ({ scenarios }: MedalGroup) =>
  scenarios.reduce((sum, { medals }) => sum + medals.length, 0);

export function MedalCase({ groups }: { groups: readonly MedalGroup[] }) {
  return (
    <section class="career-list">
      <h3>{say.medals.title}</h3>
      {groups.length === 0 && <p class="note">{say.medals.none}</p>}
      {groups.map((group) => (
        <div key={group.campaign?.key ?? ""}>
          <h4>
            <bdi>{group.campaign?.name ?? say.medals.scenarios}</bdi>{" "}
            <small>{say.medals.total(medalCount(group))}</small>
          </h4>
          <ul>
            {group.scenarios.map((each) => (
              <ScenarioRow key={each.scenario.key} {...each} />
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}

function ScenarioRow({ scenario, medals, offered, latestWin, bestRank }: ScenarioMedals) {
  return (
    <li>
      <div>
        <bdi>{scenario.name}</bdi>
        <small>
          {latestWin ? say.medals.won(bestRank && ranks.names[bestRank]) : say.medals.notWon}
        </small>
      </div>
      <MedalRow
        looks={Array.from({ length: offered }, (_, n) => (n < medals.length ? "won" : "open"))}
      />
    </li>
  );
}

/** The nations that have been led come first, and then the rest of the standard `nations`. */
export function NationRecords(props: {
  games: readonly GameResult[];
  nations: Readonly<Record<string, Nation>>;
}) {
  const records = nationRecords(props.games);
  const unled = Object.entries(props.nations).filter(
    ([key]) => !records.some(({ nation }) => nation?.key === key),
  );
  return (
    <section class="career-list">
      <h3>{say.nations.title}</h3>
      <ul>
        {records.map(({ nation, bestRank, ...tally }) => (
          <li key={nation?.key ?? ""}>
            <NationEmblem nation={props.nations[nation?.key ?? ""]} />
            <div>
              <bdi>{nation?.name ?? say.nations.plain}</bdi>
              {bestRank && <small>{say.nations.best(ranks.names[bestRank])}</small>}
            </div>
            <span class="tally">
              <small>{say.tally(tally)}</small>
              <Meter share={tally.won / tally.played} tone="good" />
            </span>
          </li>
        ))}
        {unled.map(([key, nation]) => (
          <li key={key} class="unled">
            <NationEmblem nation={nation} />
            <div>{nation.name}</div>
            <small>{say.nations.unled}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function LatestGames({ games }: { games: readonly GameResult[] }) {
  if (games.length === 0) return null;
  const latest = games.slice(-LATEST_GAMES).toReversed();
  return (
    <section class="career-list">
      <h3>{say.latest.title}</h3>
      <ul>
        {latest.map(({ id, outcome, against, rivals, turns, finishedAt }) => (
          <li key={id}>
            <div>
              <span>
                <b class={outcome === "won" ? "good" : undefined}>{say.latest.outcome[outcome]}</b>{" "}
                {say.latest.against(rivalText(against, rivals), turns)}
              </span>
              <small>{dateAndTime(finishedAt)}</small>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
