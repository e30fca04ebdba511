import { capitalised } from "../../game/phrases.ts";
import type { Hall } from "../../online/hall.ts";
import type { Berth, PublicSeat, Room } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Select } from "../kit/fields.tsx";

const { room: say } = words;
const RANKS: Partial<Record<Berth["player"], string>> = words.ranks.names;
const PLAYERS = Object.entries({ human: say.person, ...RANKS }).map(([value, name]) => ({
  value,
  name,
}));

/** Who has each seat of a room, and how they stand. */
export function Seats({ hall, room }: { hall: Hall; room: Room }) {
  const lobby = room.phase === "lobby";
  const put = (seat: number, what: string, body?: object) =>
    hall.act("PUT", `games/${room.id}/seats/${seat}/${what}`, body);
  return (
    <ul class="berths" aria-label={say.seats}>
      {room.berths.map((berth, seat) => {
        const { player, holder, online } = berth;
        const score = room.scores[seat] as PublicSeat;
        const [mark, changeable] = [markOf(room, berth, score), lobby && !score.out];
        const who = holder ?? (player === "human" ? say.free : (RANKS[player] ?? player));
        const presence = say.presence[online ? "on" : "off"];
        return (
          <li key={seat}>
            <Emblem seat={seat} />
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
            </div>
            {mark && (
              <span class={mark === "ready" || mark === "committed" ? "good" : "note"}>
                {say.marks[mark]}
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
                label={words.company.playedBy(score.name)}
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

function markOf({ phase }: Room, berth: Berth, { out }: PublicSeat): keyof typeof say.marks | null {
  if (out) return "out";
  if (berth.holder === null) return null;
  if (phase === "lobby") return berth.ready ? "ready" : "unready";
  if (phase !== "playing") return null;
  return berth.away ? "away" : berth.committed ? "committed" : "thinking";
}

/** A seat's Standing, and the Track on which it is nearest to winning. */
function scoreOf({ standing, tracks }: PublicSeat): string {
  const [best] = tracks
    .filter(({ need }) => need > 0)
    .sort((a, b) => b.have / b.need - a.have / a.need);
  const track = best && `${capitalised(best.name)} ${words.race.score(best.have, best.need)}`;
  return say.score(standing, track);
}
