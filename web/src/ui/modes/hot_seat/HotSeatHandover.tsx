import type { AppState } from "../../../app/app_state.ts";
import type { GameSession } from "../../../session/game_session.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { nationOf } from "../../../view/nations.ts";
import { words } from "../../../words/all_ui_text.ts";
import { EmblemAfterName } from "../../nations/NationEmblem.tsx";
import { Button } from "../../widgets/Button.tsx";
import { SeatEmblem } from "../../widgets/badges.tsx";

const { hotSeat: say } = words;

/**
 * The screen shown while a hot-seat device is passed to the next player. It shows only public
 * information.
 */
export function HotSeatHandover({ app, session }: { app: AppState; session: GameSession }) {
  const [view, { awaited }] = [session.view.value, session.seating.value];
  const people = view.seats.flatMap(({ player }, seat) => (player === "human" ? seat : []));
  const out = people.filter((seat) => view.seats[seat]?.out);
  const ready = people.filter((seat) => !awaited.includes(seat) && !out.includes(seat));
  return (
    <main class="title curtain" data-save={session.store.status}>
      <div class="title-card sheet zoomed-text">
        <h1>{say.turn(view.turn)}</h1>
        <p class="motto" role="status">
          {ready.length > 0 && say.ready(ready.map((seat) => seatName(view, seat)))}{" "}
          {awaited.length > 1 ? say.pass : say.last}
        </p>
        <div class="form">
          {awaited.map((seat) => (
            <button
              key={seat}
              type="button"
              class="button seat-button"
              onClick={() => session.changeSeat(seat)}
            >
              <SeatEmblem seat={seat} />
              {say.sit(seatName(view, seat))}
              <EmblemAfterName nation={nationOf(view, seat)} />
            </button>
          ))}
          {out.map((seat) => (
            <Button
              key={seat}
              label={say.look(seatName(view, seat))}
              look="quiet"
              onClick={() => session.changeSeat(seat)}
            />
          ))}
          <Button label={words.menu.leave} icon="back" look="quiet" onClick={() => app.leave()} />
        </div>
      </div>
    </main>
  );
}
