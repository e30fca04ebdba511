import type { ByLinkStatus } from "../../../protocol.ts";
import { seatName } from "../../../view/names_and_descriptions.ts";
import { nationOf } from "../../../view/nations.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { EmblemAfterName } from "../../nations/NationEmblem.tsx";
import { SeatEmblem } from "../../widgets/badges.tsx";
import { namesOf } from "./next_step_text.ts";

const { byLink: say } = words;

/** Lists each seat, and whether its orders have arrived. */
export function SeatStatusList({ status }: { status: ByLinkStatus }) {
  const { session } = useGame();
  const [view, { awaited }] = [session.view.value, session.seating.value];
  if (view.outcome) return null;
  const stateOf = (seat: number): keyof typeof say.states => {
    if (view.seats[seat]?.out) return "out";
    if (view.seats[seat]?.player !== "human") return "computer";
    if (status.unjoined.includes(seat)) return "invited";
    return awaited.includes(seat) ? "awaited" : "ready";
  };
  return (
    <section class="form tight" aria-label={say.seats}>
      <h3>{words.hotSeat.turn(view.turn)}</h3>
      <ul class="roster">
        {view.seats.map(({ name }, seat) => (
          <li key={seat}>
            <SeatEmblem seat={seat} />
            <bdi>
              {name} <EmblemAfterName nation={nationOf(view, seat)} />
            </bdi>
            <span class={stateOf(seat) === "ready" ? "good" : "note"}>
              {say.states[stateOf(seat)]}
            </span>
          </li>
        ))}
      </ul>
      {Object.entries(status.motions).map(([voter, absent]) => (
        <p key={voter} class="warn">
          {say.voted(seatName(view, Number(voter)), namesOf(view, absent))}
        </p>
      ))}
    </section>
  );
}
