/** What a mission or a scenario adds to the end screen. */

import { useEffect } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { restartScenario } from "../../app/scenario_games.ts";
import type { PlayedScenario, SeatObjective, View } from "../../protocol.ts";
import { objectivesOf } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { showCampaign } from "../campaign/campaign_page_state.ts";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { Button } from "../widgets/Button.tsx";
import { Medal } from "./Medal.tsx";
import { SpokenLine } from "./SpokenLine.tsx";
import { Titled } from "./Titled.tsx";
import { usePlayedScenario } from "./use_played_scenario.ts";
import { VeteranList } from "./VeteranList.tsx";

const { ending: say } = words.objectives;

/** The last words, the medals, the veterans who go on, and the buttons that lead on. */
export function ScenarioEnding() {
  const { app, session } = useGame();
  const [view, played] = [session.view.value, usePlayedScenario()];
  const { script } = view;
  if (!script) return null;
  const said = [...script.messages.filter(({ turn }) => turn === view.turn), ...script.ending];
  const before = script.key ? app.career.progressIn(script.key, script.campaign).medals : [];
  const missions = app.catalogue.campaignWith(script.campaign)?.campaign.missions;
  const isFinale = missions?.every(({ after }) => !after.includes(script.key ?? ""));
  const medal = ({ key, name }: SeatObjective) => {
    const [now, earlier] = [script.medals.includes(key), before.includes(key)];
    return (
      <div key={key} class={now ? "objective awarded" : "objective"}>
        <Medal look={now || earlier ? "won" : "open"} />
        <span class="name">{name}</span>{" "}
        <span class="progress">{now ? say.earned : earlier ? say.earnedBefore : say.missed}</span>
      </div>
    );
  };
  return (
    <div class="scenario-ending">
      {said.length > 0 && (
        <div class="form">
          {said.map((message, index) => (
            <SpokenLine key={index} message={message} />
          ))}
        </div>
      )}
      <div class="form">
        <Titled title={words.objectives.medals}>{objectivesOf(view, "medal").map(medal)}</Titled>
        {played && !isFinale && (
          <VeteranList title={say.veterans} rules={view.rules} groups={played.veterans} />
        )}
      </div>
      {played && <OnwardButtons app={app} view={view} played={played} />}
    </div>
  );
}

function OnwardButtons(props: { app: AppState; view: View; played: PlayedScenario }) {
  const { app, view, played } = props;
  const { key = null, campaign = null, record = null } = view.script ?? {};
  useEffect(() => void (campaign && app.catalogue.load()), [campaign]);
  const offered = app.catalogue.campaignWith(campaign);
  const [next, other] =
    offered?.campaign.missions.filter(({ after }) => record && key && after.includes(key)) ?? [];
  const won = view.outcome?.winner === view.seat;
  const toCampaign = async () => {
    if (await app.leave()) showCampaign(offered?.id, next?.key ?? key);
  };
  const toScenarios = async () => {
    if (await app.leave()) showDialog("scenarios");
  };
  return (
    <div class="buttons onward">
      {next && !other && (
        <Button label={say.next} look="primary" creates onClick={toCampaign}>
          <small>{next.scenario.name}</small>
        </Button>
      )}
      {other && <Button label={say.choose} look="primary" creates onClick={toCampaign} />}
      <Button
        label={say.again}
        look={won ? "plain" : "primary"}
        creates
        onClick={() => restartScenario(app, played.setup)}
      />
      {!other && (
        <Button
          label={campaign ? say.campaign : say.scenarios}
          look={won && !next ? "primary" : "plain"}
          creates
          onClick={campaign ? toCampaign : toScenarios}
        />
      )}
    </div>
  );
}
