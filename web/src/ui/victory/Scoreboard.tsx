import { contested, trackName } from "../../game/race.ts";
import { shared } from "../../game/troops.ts";
import type { PublicSeat, Track, View } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Emblem } from "../kit/badges.tsx";
import { compact } from "../screen.ts";

const { race: say } = words;

/** The Tracks that fit in one strip, between all the seats. */
const ROOM = { wide: 6, compact: 2 };

/** Each seat's nearest Tracks, as have, need and countdown. */
export function Scoreboard({ view }: { view: View }) {
  const each = Math.max(
    1,
    Math.floor(ROOM[compact.value ? "compact" : "wide"] / view.seats.length),
  );
  const crowded = compact.value && view.seats.length > 3;
  // Where every seat shows the same Track, it is named once.
  const nameFor = (seat: PublicSeat) => {
    const [track] = shown(view, seat, 1);
    return track ? trackName(view.rules, track.name) : say.standing;
  };
  const common = each === 1 && shared(view.seats.filter((seat) => !plightOf(seat)).map(nameFor));
  const labels = common || crowded ? "unseen" : undefined;
  return (
    <span class={crowded ? "scoreboard crowded" : "scoreboard"}>
      {common && !crowded && (
        <small class="entry" aria-hidden="true">
          {common}
        </small>
      )}
      {view.seats.map((seat, number) => (
        <span
          key={number}
          class={seat.out ? "entry gone" : "entry"}
          data-seat={number}
          aria-current={number === view.seat}
        >
          <Emblem seat={number} />
          <span class="unseen">{seat.name}</span>
          {plightOf(seat) ??
            shown(view, seat, each).map((track) => (
              <span key={track.name} class="track">
                <small class={labels}>{trackName(view.rules, track.name)}</small>{" "}
                <Score track={track} view={view} seat={number} />
              </span>
            ))}
          {!plightOf(seat) && contested(view, seat).length === 0 && (
            <span class="track">
              <small class={labels}>{say.standing}</small> <b>{seat.standing}</b>
            </span>
          )}
        </span>
      ))}
    </span>
  );
}

/** The nearest, but in the ruleset's order, so that they do not change places from turn to turn. */
function shown(view: View, seat: PublicSeat, most: number): Track[] {
  const nearest = contested(view, seat).slice(0, most);
  return seat.tracks.filter((track) => nearest.includes(track));
}

export function plightOf({ out, conceded, exile }: PublicSeat): string | null {
  if (out) return conceded ? say.conceded : say.out;
  return exile === null ? null : say.exile(exile);
}

/** Once the game is over, no countdown runs. */
export function Score({ track, view, seat }: { track: Track; view: View; seat: number }) {
  const [{ name, have, need, left }, { outcome }] = [track, view];
  const won = outcome?.winner === seat && outcome.track === name;
  const note = outcome ? won && say.won : left && say.countdown(left);
  return (
    <>
      <b>{say.score(have, need)}</b>
      {note ? <span class="countdown">{note}</span> : null}
    </>
  );
}
