import { type Tally, tallyAgainst } from "../../career/record.ts";
import { type GameResult, RANKS, type Rank } from "../../career/results.ts";
import { words } from "../../words/all_ui_text.ts";
import { Meter } from "../widgets/badges.tsx";
import { RankInsignia } from "./RankInsignia.tsx";

const { career: say } = words;

/** The record against each Rank. Pressing one starts a game against it. */
export function RankRecords(props: { games: readonly GameResult[]; play(rank: Rank): unknown }) {
  const people = tallyAgainst(props.games, "people");
  return (
    <section class="rank-records">
      <h3>{say.ranks.title}</h3>
      <ul>
        {RANKS.map((rank) => (
          <li key={rank}>
            <RankRecord
              rank={rank}
              tally={tallyAgainst(props.games, rank)}
              play={() => props.play(rank)}
            />
          </li>
        ))}
      </ul>
      {people.played > 0 && <p>{say.news.record(say.rival(null), people)}</p>}
    </section>
  );
}

function RankRecord({ rank, tally, play }: { rank: Rank; tally: Tally; play(): unknown }) {
  const name = words.ranks.names[rank];
  const about = say.next.play(name);
  return (
    <button type="button" class="button" aria-description={about} data-about={about} onClick={play}>
      <RankInsignia rank={rank} gilded={tally.won > 0} />
      <b>{name}</b> <small>{tally.played > 0 ? say.tally(tally) : say.ranks.unmet}</small>{" "}
      {tally.played > 0 && <Meter share={tally.won / tally.played} tone="good" />}
      {tally.quickest !== null && <small>{say.ranks.quickest(tally.quickest)}</small>}
    </button>
  );
}
