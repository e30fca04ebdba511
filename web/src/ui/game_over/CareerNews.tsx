import { resultOfSession } from "../../app/career_recorder.ts";
import { randomSeed } from "../../app/new_game_form.ts";
import { type GameNews, newsOf } from "../../career/game_news.ts";
import { countedGames } from "../../career/record.ts";
import { type GameResult, isRank, type Rank } from "../../career/results.ts";
import { GENERATOR_VERSION, type Setup } from "../../protocol.ts";
import { words } from "../../words/all_ui_text.ts";
import { rivalText } from "../career/career_text.ts";
import { RankInsignia } from "../career/RankInsignia.tsx";
import { showDialog } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { Button } from "../widgets/Button.tsx";

const { news: say, next } = words.career;

/** What the game did to the career, or why it does not count. `setup` is the game's own. */
export function CareerNews({ setup }: { setup?: Setup }) {
  const { app, session } = useGame();
  const result = resultOfSession(session);
  if (session.seating.value.watching || result === "shared_screen" || result === "scenario") {
    return null;
  }
  if (typeof result === "string") return <p class="career-news note">{say.uncounted[result]}</p>;
  const games = countedGames(app.career.results.value);
  const counted = games.find(({ game }) => game === result.game);
  if (!counted) return null;
  if (counted.outcome !== result.outcome)
    return <p class="career-news note">{say.countedBefore}</p>;
  const news = newsOf(games, counted);
  const [headline, ...others] = linesOf(counted, news);
  const rank = news.next?.rank;
  return (
    <section class="career-news career-card" aria-label={say.title}>
      {counted.against !== "people" && (
        <RankInsignia rank={counted.against} gilded={news.tally.won > 0} />
      )}
      <p>
        <b>{headline}</b> {others.join(" ")}
      </p>
      <div class="buttons">
        {rank && setup && (
          <Button
            label={next.play(words.ranks.names[rank])}
            about={next.sameTerms}
            creates
            icon="clash"
            onClick={() => app.start(againstRank(setup, rank))}
          />
        )}
        <Button label={words.career.title} icon="rosette" onClick={() => showDialog("career")} />
      </div>
    </section>
  );
}

/** Returns the news, with the record first. */
function linesOf({ against, nation }: GameResult, news: GameNews): string[] {
  const [rival, isNamed] = [rivalText(against), news.isFirstWin || news.isQuickestWin];
  return [
    news.isFirstWin && say.firstWin(rival),
    news.isQuickestWin && say.quickestWin(rival),
    isNamed ? say.recordSoFar(news.tally) : say.record(rival, news.tally),
    news.isFirstWinWithNation && nation && say.firstWithNation(nation.name),
    news.streak !== null && say.streak(news.streak),
    news.next && news.next.rank !== against && say.tryNext(words.ranks.names[news.next.rank]),
  ].filter((line) => typeof line === "string");
}

/** Returns the same terms on a new map, with one Rank in every computer's seat. */
const againstRank = (setup: Setup, rank: Rank): Setup => ({
  ...setup,
  seed: Number(randomSeed()),
  generator_version: GENERATOR_VERSION,
  seats: setup.seats.map((seat) => (isRank(seat.player) ? { ...seat, player: rank } : seat)),
});
