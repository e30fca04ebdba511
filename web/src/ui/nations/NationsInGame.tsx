/** The nations' cards in a game: once at its start, and then from a seat's name. */

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { View } from "../../protocol.ts";
import { readStored, writeStored } from "../../storage/preferences.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { hasNations, nationOf, nationsIn } from "../../view/nations.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { Button } from "../widgets/Button.tsx";
import { ChooseNationDialog } from "./ChooseNationDialog.tsx";
import { NationCardsDialog } from "./NationCardsDialog.tsx";
import { NationEmblem } from "./NationEmblem.tsx";

const { nations: say } = words;

const SEEN_KEY = "nation cards seen";
/** A card is shown only in a game's first turn, so only the latest games need be remembered. */
const MOST_REMEMBERED = 40;
/** Each game and seat whose player has closed the opening card. */
const seen = signal(readStored<readonly string[]>("localStorage", SEEN_KEY) ?? []);

/** The seat whose card the player has asked for. */
const askedFor = signal<number | null>(null);

const showCardOf = (seat: number | null) => () => {
  askedFor.value = seat;
};

/**
 * Shows the card that was asked for. In the first turn of a game with nations it otherwise shows the
 * player's own, once no other dialog is in the way, until they close it.
 */
export function NationCards({ screenIsClear }: { screenIsClear: boolean }) {
  const { session } = useGame();
  const view = session.view.value;
  useLayoutEffect(() => showCardOf(null), []);
  if (askedFor.value !== null) {
    return (
      <Cards key="asked" first={askedFor.value} closeLabel={say.done} onClose={showCardOf(null)} />
    );
  }
  const key = `${session.id} ${view.seat}`;
  const isDue = view.turn === 1 && hasNations(view) && session.takesOrders.value;
  if (!isDue || !screenIsClear || session.reviewing || seen.value.includes(key)) return null;
  const close = () => {
    seen.value = [...seen.value, key].slice(-MOST_REMEMBERED);
    writeStored("localStorage", SEEN_KEY, seen.value);
  };
  return <Cards first={view.seat} closeLabel={say.begin} onClose={close} />;
}

/** A row for a table with a column for each seat: its nation, as a button that opens its card. */
export function NationsRow({ view, short }: { view: View; short: boolean }) {
  if (!hasNations(view)) return null;
  return (
    <tr>
      <th scope="row">{say.nation}</th>
      {view.seats.map((_, seat) => (
        <td key={seat}>
          <button
            type="button"
            class="button nation-button"
            aria-description={say.of(seatName(view, seat))}
            onClick={showCardOf(seat)}
          >
            <NationEmblem nation={nationOf(view, seat)} />
            <span class={short ? "sr-only" : undefined}>
              {nationOf(view, seat)?.name ?? say.plain}
            </span>
          </button>
        </td>
      ))}
    </tr>
  );
}

interface CardsProps {
  first: number;
  closeLabel: string;
  onClose(): void;
}

/** The game's cards. A guest by link who may still choose their nation does so from here. */
function Cards({ first, closeLabel, onClose }: CardsProps) {
  const { session } = useGame();
  const [view, choosing] = [session.view.value, useSignal(false)];
  const mayChoose = session.seating.value.by_link?.chooses_nation ?? false;
  const ask = () => session.workers.game("guest_nations", {});
  const offered = useWorkerQuery(mayChoose ? ask : null, [mayChoose], session.fail);
  const setChoosing = (value: boolean) => () => {
    choosing.value = value;
  };
  const choose = async (nation: string | null) => {
    await session.applyUpdate((call) => call("choose_nation", { nation }));
    if (session.view.value.forces.nation !== nation) return say.refused;
    onClose();
    return null;
  };
  return (
    <>
      <NationCardsDialog
        choices={nationsIn(view)}
        seats={view.seats}
        own={view.seat}
        first={first}
        onClose={onClose}
      >
        {mayChoose && (
          <Button
            label={say.change}
            about={say.changeAbout}
            disabled={!offered}
            onClick={setChoosing(true)}
          />
        )}
        <Button label={closeLabel} look="primary" onClick={onClose} />
      </NationCardsDialog>
      {choosing.value && offered && (
        <ChooseNationDialog
          title={say.choose}
          choices={offered}
          seat={view.seat}
          nation={view.forces.nation}
          note={view.staged.length > 0 ? say.clearsOrders : null}
          choose={choose}
          onClose={setChoosing(false)}
        />
      )}
    </>
  );
}
