import { capitalised, cityName, whereabouts } from "../../game/phrases.ts";
import type { Entry } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";

const { board: say } = words;

/** Runs of entries that share a key. The core sends them sorted. */
function runs<Key>(entries: readonly Entry[], key: (entry: Entry) => Key): [Key, Entry[]][] {
  return [...new Set(entries.map(key))].map((each) => [
    each,
    entries.filter((entry) => key(entry) === each),
  ]);
}

/** The exceptions, by Theatre. Each leads to its place. */
export function OrderBoard() {
  const { campaign } = usePlay();
  const [{ theatres }, board] = [campaign.view.value.forces, campaign.advice.value?.board ?? []];
  if (board.length === 0) return <p class="good">{say.empty}</p>;
  return (
    <>
      {runs(board, (entry) => entry.theatre).map(([number, entries]) => (
        <section key={number} class="board">
          <h2>{theatres[number]?.name}</h2>
          {runs(entries, (entry) => entry.matter).map(([matter, alike]) => (
            <div key={matter} data-matter={matter}>
              <h3 class={matter === "revolt" ? "bad" : undefined}>{say.matters[matter][0]}</h3>
              <p class="note">{say.matters[matter][1]}</p>
              <div class="places">
                {alike.map((entry) => (
                  <Place key={entry.unit ?? entry.tile} entry={entry} />
                ))}
              </div>
            </div>
          ))}
        </section>
      ))}
    </>
  );
}

function Place({ entry: { tile, unit, matter, figure, theatre } }: { entry: Entry }) {
  const { campaign, hand, chancery } = usePlay();
  const view = campaign.view.value;
  const visit = () => {
    const subject = view.forces.units[unit ?? -1];
    hand.show(tile, ...(subject ? [subject] : []));
    if (matter !== "rally_lost") return;
    chancery.chosen.value = theatre;
    chancery.open("theatres");
  };
  return (
    <button type="button" onClick={visit}>
      <span>{unit === null ? cityName(view, tile) : capitalised(whereabouts(view, tile))}</span>
      <small>{say.figure(matter, figure)}</small>
    </button>
  );
}
