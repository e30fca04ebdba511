import type { AppState } from "../../app/app_state.ts";
import { countedGames, nextRank, tallyOf } from "../../career/record.ts";
import type { GameResult, Rank } from "../../career/results.ts";
import { medalGroups } from "../../career/scenario_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog } from "../dialog_state.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { whyNextRank } from "./career_text.ts";
import { DailyStreakCard } from "./DailyStreakCard.tsx";
import { ExportBackup } from "./ExportBackup.tsx";
import { RankInsignia } from "./RankInsignia.tsx";
import { RankRecords } from "./RankRecords.tsx";
import { LatestGames, MedalCase, medalCount, NationRecords } from "./record_lists.tsx";

const { career: say } = words;

export function CareerDialog({ app }: { app: AppState }) {
  const workers = app.workers.value;
  const standard = useWorkerQuery(
    () => workers.game("nations", { packs: [] }),
    [workers],
    app.fail,
  );
  const results = app.career.results.value;
  const [games, groups] = [countedGames(results), medalGroups(results)];
  const { played, won } = tallyOf(games);
  const medals = groups.reduce((sum, group) => sum + medalCount(group), 0);
  const play = (rank: Rank) => {
    closeDialog();
    return app.playRank(rank);
  };
  return (
    <Dialog title={say.title} size="wide" onClose={closeDialog}>
      <div class="career">
        <p class="career-summary">
          {results.length > 0 ? say.summary(played, won, medals) : say.empty}
        </p>
        <NextRankCard games={games} play={play} />
        <DailyStreakCard games={games} play={() => app.incoming.offerDailyChallenge()} />
        <RankRecords games={games} play={play} />
        <MedalCase groups={groups} />
        <div class="career-column">
          <NationRecords games={games} nations={standard?.nations ?? {}} />
          <LatestGames games={games} />
        </div>
        <ExportBackup app={app} />
      </div>
    </Dialog>
  );
}

function NextRankCard(props: { games: readonly GameResult[]; play(rank: Rank): unknown }) {
  const next = nextRank(props.games);
  const name = words.ranks.names[next.rank];
  return (
    <section class="career-card">
      <RankInsignia rank={next.rank} gilded />
      <div>
        <h3 class="note">{say.next.title}</h3>
        <p class="figure">{name}</p>
        <p>{whyNextRank(next)}</p>
      </div>
      <Button
        label={say.next.play(name)}
        creates
        look="primary"
        onClick={() => props.play(next.rank)}
      />
    </section>
  );
}
