import { useSignal } from "@preact/signals";
import type { OrderBoardEntry, Unit } from "../../protocol.ts";
import {
  capitalised,
  cityName,
  locationText,
  unitListText,
} from "../../view/names_and_descriptions.ts";
import { haltText } from "../../view/turn_report_text.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";

const { board: say } = words;

/**
 * A longer list of places is shortened until the player expands it, so that it does not hide the
 * other problems.
 */
const MAX_PLACES = 6;

/** Groups entries by a key. The core sends them sorted. */
function groupEntries<Key>(
  entries: readonly OrderBoardEntry[],
  key: (entry: OrderBoardEntry) => Key,
): [Key, OrderBoardEntry[]][] {
  return [...new Set(entries.map(key))].map((each) => [
    each,
    entries.filter((entry) => key(entry) === each),
  ]);
}

/**
 * The Order Board: the problems of the player's cities and units, grouped by Theatre. Pressing one
 * shows its place on the map.
 */
export function OrderBoardCityProblemsTab() {
  const { session } = useGame();
  const { theatres, units } = session.view.value.forces;
  const board = session.advice.value?.order_board;
  const causeOf = ({ problem, unit }: OrderBoardEntry) => {
    const status = problem === "held_up" && units[unit ?? -1]?.status;
    return status ? `${haltText(status)}.` : "";
  };
  if (!board) return null;
  if (board.length === 0) return <p class="good">{say.empty}</p>;
  return (
    <>
      {groupEntries(board, (entry) => entry.theatre).map(([number, entries]) => (
        <section key={number} class="board">
          <h2>{theatres[number]?.name}</h2>
          {groupEntries(entries, (entry) => `${entry.problem} ${causeOf(entry)}`).map(
            ([key, alike]) =>
              alike[0] && (
                <ProblemGroup
                  key={key}
                  matter={alike[0].problem}
                  cause={causeOf(alike[0])}
                  entries={alike}
                  explained={
                    board.find(({ problem }) => problem === alike[0]?.problem) === alike[0]
                  }
                />
              ),
          )}
        </section>
      ))}
    </>
  );
}

interface ProblemGroupProps {
  matter: OrderBoardEntry["problem"];
  /** Why the units are held up. It is empty for any other problem. */
  cause: string;
  entries: readonly OrderBoardEntry[];
  /** Whether to show the remedy. It is shown only in the first Theatre that has this problem. */
  explained: boolean;
}

function ProblemGroup({ matter, cause, entries, explained }: ProblemGroupProps) {
  const whole = useSignal(false);
  const [title, remedy] = say.matters[matter];
  const long = matter !== "revolt" && entries.length > MAX_PLACES;
  const shown = long && !whole.value ? entries.slice(0, MAX_PLACES - 1) : entries;
  const toggle = () => {
    whole.value = !whole.value;
  };
  return (
    <div data-matter={matter}>
      <h3 class={matter === "revolt" ? "bad" : undefined}>
        {title} {entries.length > 1 && <small>{entries.length}</small>}
      </h3>
      {(cause || explained) && <p class="note">{cause || remedy}</p>}
      <div class="places">
        {shown.map((entry) => (
          <PlaceButton key={entry.unit ?? entry.tile} entry={entry} />
        ))}
        {long && (
          <button type="button" class="more" aria-expanded={whole.value} onClick={toggle}>
            {whole.value ? say.fewer : say.more(entries.length - shown.length)}
          </button>
        )}
      </div>
    </div>
  );
}

function PlaceButton({
  entry: { tile, unit, problem, amount, theatre },
}: {
  entry: OrderBoardEntry;
}) {
  const { session, selection, realmPanel } = useGame();
  const view = session.view.value;
  const subject = view.forces.units[unit ?? -1];
  const alike = (each: Unit) => each.tile === tile && each.status === subject?.status;
  const alone = subject ? [subject] : [];
  const subjects = subject && amount > 1 ? Object.values(view.forces.units).filter(alike) : alone;
  const detail = problem === "held_up" ? unitListText(view, subjects) : say.figure(problem, amount);
  const visit = () => {
    selection.show(tile, ...subjects);
    if (problem !== "rally_lost") return;
    realmPanel.chosenTheatre.value = theatre;
    realmPanel.open("theatres");
  };
  return (
    <button type="button" onClick={visit}>
      <span>{unit === null ? cityName(view, tile) : capitalised(locationText(view, tile))}</span>
      {detail && <small>{detail}</small>}
    </button>
  );
}
