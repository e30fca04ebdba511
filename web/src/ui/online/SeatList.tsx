import type { ServerAccount } from "../../online/server_account.ts";
import type { PublicSeat, Room, RoomSeat } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { RoomNationButton, useRoomNations } from "../nations/RoomNations.tsx";
import { Button } from "../widgets/Button.tsx";
import { SeatEmblem } from "../widgets/badges.tsx";
import { Select } from "../widgets/form_fields.tsx";

const { room: say } = words;
const RANKS: Partial<Record<RoomSeat["player"], string>> = words.ranks.names;
const PLAYERS = Object.entries({ human: say.person, ...RANKS }).map(([value, name]) => ({
  value,
  name,
}));

/** Lists a room's seats, with each one's player, score and status. */
export function SeatList({ account, room }: { account: ServerAccount; room: Room }) {
  const lobby = room.phase === "lobby";
  const nations = useRoomNations(account, room);
  const put = (seat: number, what: string, body?: object) =>
    account.roomRequest("PUT", `games/${room.id}/seats/${seat}/${what}`, body);
  return (
    <ul class="seat-list" aria-label={say.seats}>
      {room.berths.map((berth, seat) => {
        const { player, holder, online } = berth;
        const score = room.scores[seat] as PublicSeat;
        const [mark, changeable] = [seatStatusOf(room, berth, score), lobby && !score.out];
        const who = holder ?? (player === "human" ? say.free : (RANKS[player] ?? player));
        const presence = say.presence[online ? "on" : "off"];
        return (
          <li key={seat}>
            <SeatEmblem seat={seat} />
            <div>
              <bdi class={holder === null ? "faint" : undefined}>
                {seat === room.seat ? say.you(who) : who}
              </bdi>
              {holder !== null && (
                <span
                  class={online ? "presence on" : "presence"}
                  role="img"
                  aria-label={presence}
                  data-about={presence}
                />
              )}
              <p class="note">
                <bdi>{score.name}</bdi>
                {!lobby && !score.out && ` · ${scoreOf(score)}`}
              </p>
              {nations && (
                <RoomNationButton account={account} room={room} nations={nations} seat={seat} />
              )}
            </div>
            {mark && (
              <span class={mark === "ready" || mark === "committed" ? "good" : "note"}>
                {say.seatStatus[mark]}
              </span>
            )}
            {changeable && player === "human" && holder === null && (
              <Button label={say.take} look="quiet" onClick={() => put(seat, "holder")} />
            )}
            {changeable && room.hosting && seat !== room.seat && holder !== null && (
              <Button
                label={say.unseat(holder)}
                icon="remove"
                look="bare"
                onClick={() => put(seat, "player", { player })}
              />
            )}
            {changeable && room.hosting && holder === null && (
              <Select
                label={words.players.playedBy(score.name)}
                options={PLAYERS}
                value={player}
                onChange={(chosen) => put(seat, "player", { player: chosen })}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function seatStatusOf(
  { phase }: Room,
  berth: RoomSeat,
  { out }: PublicSeat,
): keyof typeof say.seatStatus | null {
  if (out) return "out";
  if (berth.holder === null) return null;
  if (phase === "lobby") return berth.ready ? "ready" : "unready";
  if (phase !== "playing") return null;
  return berth.away ? "away" : berth.committed ? "committed" : "thinking";
}

/** Returns a seat's Standing and the Track on which it is nearest to winning, as text. */
function scoreOf({ standing, tracks }: PublicSeat): string {
  const [best] = tracks
    .filter(({ need }) => need > 0)
    .sort((a, b) => b.have / b.need - a.have / a.need);
  const track = best && `${capitalised(best.name)} ${best.have}${words.race.outOf(best.need)}`;
  return say.score(standing, track);
}
