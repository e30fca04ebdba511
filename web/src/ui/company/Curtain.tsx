import type { Campaign } from "../../game/campaign.ts";
import { seatName } from "../../game/phrases.ts";
import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";

const { curtain: say } = words;

/** What stands between two people who share a device. It shows only what both of them know. */
export function Curtain({ shell, campaign }: { shell: Shell; campaign: Campaign }) {
  const [view, { awaited }] = [campaign.view.value, campaign.seating.value];
  const people = view.seats.flatMap(({ player }, seat) => (player === "human" ? seat : []));
  const out = people.filter((seat) => view.seats[seat]?.out);
  const ready = people.filter((seat) => !awaited.includes(seat) && !out.includes(seat));
  return (
    <main class="title curtain" data-save={campaign.autosave.status}>
      <div class="cartouche sheet reading">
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
              class="button chair"
              onClick={() => campaign.sit(seat)}
            >
              <Emblem seat={seat} />
              {say.sit(seatName(view, seat))}
            </button>
          ))}
          {out.map((seat) => (
            <Button
              key={seat}
              label={say.look(seatName(view, seat))}
              look="quiet"
              onClick={() => campaign.sit(seat)}
            />
          ))}
          <Button label={words.menu.leave} icon="back" look="quiet" onClick={() => shell.leave()} />
        </div>
      </div>
    </main>
  );
}
