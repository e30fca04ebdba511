import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { OfferedCampaign } from "../../app/scenario_catalogue.ts";
import {
  campaignProgress,
  type MissionProgress,
  nextMission,
} from "../../career/campaign_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { Medal } from "../objectives/Medal.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Select } from "../widgets/form_fields.tsx";
import { CatalogueStatus, medalLooks } from "./Briefing.tsx";
import { CampaignMap, MissionList } from "./CampaignMap.tsx";
import { campaignPage } from "./campaign_page_state.ts";
import { MissionBriefing } from "./MissionBriefing.tsx";
import { unfinishedGame } from "./unfinished_game.ts";

const { campaign: say } = words;

/** The campaign page: the map of a campaign's missions, and the briefing of the chosen one. */
export function CampaignDialog({ app }: { app: AppState }) {
  const { catalogue } = app;
  const all = catalogue.campaigns.value;
  const wanted = campaignPage.value.campaign ?? catalogue.chosenId.value;
  // The built-in campaign comes first, so another is not shown in its place while it is fetched.
  const settled = catalogue.builtIn.value || catalogue.failed.value;
  const offered = all.find(({ id }) => id === wanted) ?? (settled ? all[0] : undefined);
  useLayoutEffect(() => offered && catalogue.choose(offered.id), [offered?.id]);
  return (
    <Dialog title={offered?.campaign.name ?? say.title} size="wide" onClose={closeDialog}>
      <CatalogueStatus app={app} />
      {offered && all.length > 1 && (
        <div class="campaign-choice">
          <Select
            label={say.choose}
            options={all.map(({ id, campaign, own }) => ({
              value: id,
              name: own ? say.own(campaign.name) : campaign.name,
            }))}
            value={offered.id}
            onChange={(campaign) => {
              campaignPage.value = { campaign };
            }}
          />
        </div>
      )}
      {offered && <CampaignPage key={offered.id} app={app} offered={offered} />}
    </Dialog>
  );
}

function CampaignPage({ app, offered }: { app: AppState; offered: OfferedCampaign }) {
  const { campaign } = offered;
  const results = app.career.results.value;
  const missions = useMemo(() => campaignProgress(campaign, results), [campaign, results]);
  const picked = useSignal(campaignPage.peek().mission);
  const savedAt = ({ mission }: MissionProgress) =>
    unfinishedGame(app, mission.key, campaign.key)?.savedAt ?? 0;
  const lastWin = Math.max(0, ...missions.map(({ latestWin }) => latestWin?.finishedAt ?? 0));
  const [inProgress] = missions
    .filter((each) => savedAt(each) > lastWin)
    .sort((a, b) => savedAt(b) - savedAt(a));
  const chosen =
    missions.find(({ mission }) => mission.key === picked.value) ??
    inProgress ??
    nextMission(missions);
  if (!chosen) return null;
  const choose = ({ mission }: MissionProgress) => {
    picked.value = mission.key;
  };
  const props = { missions, chosen, choose };
  const medals = missions.flatMap((each) => medalLooks(each.mission.scenario, each));
  const won = missions.filter(({ state }) => state === "won").length;
  return (
    <div class="campaign">
      <div class="war">
        {campaign.map ? (
          <CampaignMap app={app} drawing={campaign.map} {...props} />
        ) : (
          <MissionList {...props} />
        )}
        <p class={won > 0 ? "premise roomy" : "premise"}>{campaign.about}</p>
        {won > 0 && (
          <p class="tally">
            {say.progress(won)}
            {medals.length > 0 && (
              <span>
                <Medal look="won" />
                {words.objectives.medalCount(
                  medals.filter((look) => look === "won").length,
                  medals.length,
                )}
              </span>
            )}
          </p>
        )}
      </div>
      <MissionBriefing app={app} offered={offered} {...props} />
    </div>
  );
}
