import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { OfferedCampaign } from "../../app/scenario_catalogue.ts";
import { missionSetup, rivalRank } from "../../app/scenario_games.ts";
import { alternativesTo, type MissionProgress } from "../../career/campaign_progress.ts";
import type { Setup } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { VeteranList } from "../objectives/VeteranList.tsx";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { BriefingObjectives, factsOf, OpeningPicture, RankChoice, RankNote } from "./Briefing.tsx";
import { ContinueButton } from "./ContinueButton.tsx";
import { campaignPage } from "./campaign_page_state.ts";
import { unfinishedGame } from "./unfinished_game.ts";
import { useOpening } from "./use_opening.ts";

const { campaign: say } = words;

interface Props {
  app: AppState;
  offered: OfferedCampaign;
  missions: readonly MissionProgress[];
  chosen: MissionProgress;
  choose(mission: MissionProgress): void;
}

export function MissionBriefing(props: Props) {
  const { app, offered, chosen } = props;
  const { key, scenario } = chosen.mission;
  const rank = rivalRank(app);
  const setup = useMemo(() => missionSetup(offered, chosen, rank), [offered, chosen, rank]);
  const opening = useOpening(app, setup, 0);
  // A small screen has the briefing below the map, so the one that was asked for scrolls up.
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (compact.peek() && campaignPage.peek().mission === key) element.current?.scrollIntoView();
  }, [opening !== null]);
  return (
    <section ref={element} class="briefing" aria-label={words.objectives.briefing}>
      <div class="form">
        <BranchChoice {...props} />
        <header aria-live="polite">
          <small>{[say.number(chosen.number), ...factsOf(scenario, chosen)].join(" · ")}</small>
          <h3>{scenario.name}</h3>
          <p>{scenario.about}</p>
        </header>
        <BriefingObjectives opening={opening} progress={chosen} />
        <OpeningPicture key={key} opening={opening} label={words.scenarios.map(scenario.name)} />
        {opening?.view && (
          <VeteranList title={say.veterans} rules={opening.view.rules} groups={opening.veterans} />
        )}
        <RankNote app={app} scenario={scenario} />
      </div>
      <StartButtons key={key} {...props} setup={setup} />
    </section>
  );
}

/** Where the road divides, each mission with what choosing it means. */
function BranchChoice({ missions, chosen, choose }: Props) {
  const alternatives = alternativesTo(missions, chosen);
  if (alternatives.length < 2) return null;
  return (
    <fieldset class="branch">
      <legend>{say.branch}</legend>
      {alternatives.map((each) => (
        <button
          key={each.mission.key}
          type="button"
          class="button"
          aria-pressed={each === chosen}
          onClick={() => choose(each)}
        >
          <b>{each.mission.scenario.name}</b> <small>{each.mission.choice}</small>
        </button>
      ))}
    </fieldset>
  );
}

function StartButtons({ app, offered, missions, chosen, setup }: Props & { setup: Setup }) {
  const { mission, state, from } = chosen;
  const saved = unfinishedGame(app, mission.key, offered.campaign.key);
  const confirming = useSignal(false);
  const confirm = (value: boolean) => () => {
    confirming.value = value;
  };
  const start = () => {
    closeDialog();
    app.start(setup);
  };
  if (confirming.value) {
    const before = missions.filter((each) => mission.after.includes(each.mission.key));
    return (
      <div class="buttons launch-bar">
        <p role="alert">{say.earlyAbout(before.map((each) => each.mission.scenario.name))}</p>
        <Button label={say.earlyBack} onClick={confirm(false)} />
        <Button label={say.earlySure} look="primary" creates onClick={start} />
      </div>
    );
  }
  const early = state === "later" && from === null;
  const label = saved ? say.restart : early ? say.early : state === "won" ? say.replay : say.start;
  return (
    <div class="buttons launch-bar">
      <RankChoice app={app} scenario={mission.scenario} />
      <Button
        label={label}
        look={saved || early ? "plain" : "primary"}
        creates
        onClick={early && !saved ? confirm(true) : start}
      />
      {saved && <ContinueButton app={app} saved={saved} />}
    </div>
  );
}
