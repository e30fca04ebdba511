import type { AppState } from "../../app/app_state.ts";
import { LESSONS } from "../../learn/lesson_steps.ts";
import { isOwnMove } from "../../online/server_account.ts";
import { install } from "../../runtime/install_prompt.ts";
import { preferences } from "../../storage/preferences.ts";
import { nameOf } from "../../storage/saves_db.ts";
import { words } from "../../words/all_ui_text.ts";
import { showCampaign } from "../campaign/campaign_page_state.ts";
import { showDialog, showRules } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import { backgroundScene } from "./background_scene.ts";

export function TitleScreen({ app }: { app: AppState }) {
  const { menu, saves } = words;
  const [latest] = app.savedGames.list.value;
  const packs = app.library.packs.value.map(({ name }) => name);
  const moves = [...app.account.rooms.value.values()].filter(isOwnMove).length;
  const choose = (next: Parameters<typeof showDialog>[0]) => () => {
    app.cancelOpening();
    showDialog(next);
  };
  const played = app.career.results.value.some((each) => each.kind === "scenario" && each.campaign);
  const campaignFirst =
    played || LESSONS.every(({ key }) => preferences.value.learnt.includes(key));
  // Only a game that is still going on comes before it.
  const leads = campaignFirst && (!latest || latest.over);
  const campaign = <CampaignButton app={app} primary={leads} />;
  return (
    <main class="title">
      <StaticMapPicture scene={backgroundScene} fit="cover" />
      <div class="title-card sheet zoomed-text">
        <h1>{words.title}</h1>
        <p class="motto">{words.motto}</p>
        <div class="ways">
          {leads && campaign}
          {latest && (
            <Button
              label={menu.resume}
              look={leads ? "plain" : "primary"}
              onClick={() => app.resume(latest.id)}
            >
              <small>
                {nameOf(latest)} · {saves.state(latest)}
              </small>
            </Button>
          )}
          {campaignFirst && !leads && campaign}
          <Button
            label={menu.quick}
            creates
            look={latest || campaignFirst ? "plain" : "primary"}
            onClick={() => app.quickGame()}
          >
            <small>{packs.length > 0 ? words.workshop.with(packs) : menu.quickAbout}</small>
          </Button>
          {!campaignFirst && campaign}
          <Button label={menu.learn} about={menu.learnAbout} onClick={choose("learn")} />
          <Button label={menu.create} onClick={choose("setup")} />
        </div>
        <div class="others">
          <Button label={words.online.title} icon="online" look="quiet" onClick={choose("online")}>
            {moves > 0 ? <span class="count">{moves}</span> : null}
          </Button>
          <Button label={menu.scenarios} icon="flag" look="quiet" onClick={choose("scenarios")} />
          <Button
            label={words.career.title}
            icon="rosette"
            look="quiet"
            onClick={choose("career")}
          />
          <Button label={menu.saves} icon="city" look="quiet" onClick={choose("saves")} />
          <Button
            label={words.challenge.daily}
            icon="sun"
            look="quiet"
            onClick={() => app.incoming.offerDailyChallenge()}
          />
          <Button label={menu.open} icon="open" look="quiet" onClick={choose("open")} />
          <Button
            label={words.workshop.title}
            icon="workshop"
            look="quiet"
            onClick={choose("workshop")}
          />
          <Button label={menu.rules} icon="book" look="quiet" onClick={() => showRules()} />
          <Button
            label={menu.settings}
            icon="settings"
            look="quiet"
            onClick={() => showDialog("settings")}
          />
          {install.value && (
            <Button label={menu.install} icon="install" look="quiet" onClick={install.value} />
          )}
        </div>
        <LoadingProgress app={app} />
      </div>
    </main>
  );
}

function CampaignButton({ app, primary }: { app: AppState; primary: boolean }) {
  const { campaign: say } = words;
  const wins = app.career.results.value
    .filter((each) => each.kind === "scenario")
    .filter(({ won }) => won);
  const latest = wins.findLast(({ campaign }) => campaign)?.campaign;
  const won = new Set(
    wins
      .filter(({ campaign }) => campaign?.key === latest?.key)
      .map(({ scenario }) => scenario.key),
  );
  const open = () => {
    app.cancelOpening();
    showCampaign();
  };
  return (
    <Button label={say.title} look={primary ? "primary" : "plain"} onClick={open}>
      <small>{latest ? say.offerWon(latest.name, won.size) : say.offer}</small>
    </Button>
  );
}

function LoadingProgress({ app }: { app: AppState }) {
  const { progress, mapProgress } = app.workers.value;
  const [loaded, made] = [progress.value, mapProgress.game.value];
  const linkProgress = app.incoming.progress.value;
  const share = loaded < 1 ? loaded : (made ?? linkProgress ?? 1);
  const opening = app.opening.value || linkProgress !== null;
  if (share === 1 && !opening) {
    return (
      <p class="title-footer">
        <a href="licences.txt" target="_blank" rel="noopener">
          {words.menu.credits}
        </a>
      </p>
    );
  }
  return (
    <label class="title-footer">
      {made === null ? words.loading[opening ? "opening" : "engine"] : words.setup.drawing}
      <progress value={share} max={1} />
    </label>
  );
}
