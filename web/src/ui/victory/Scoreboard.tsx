import { seatColour } from "../../map/drawing/seat_colours.ts";
import type { PublicSeat, TrackProgress, View } from "../../protocol.ts";
import { seatName } from "../../view/names_and_descriptions.ts";
import { nationOf } from "../../view/nations.ts";
import { commonValue } from "../../view/unit_queries.ts";
import { trackName, tracksByProgress } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";
import { EmblemAfterName } from "../nations/NationEmblem.tsx";
import { compact } from "../responsive_layout.ts";
import { SeatEmblem } from "../widgets/badges.tsx";

const { race: say } = words;

/** Returns how many bars there are to a row. */
function columnsFor(seats: number): number {
  if (compact.value) return Math.ceil(seats / 3);
  return seats <= 3 ? seats : Math.min(4, Math.ceil(seats / 2));
}

/**
 * A bar for each realm, which is full when it meets the need of the Track that it is nearest to
 * winning. With `marksOwn`, the player's realm is marked as theirs.
 */
export function Scoreboard({ view, marksOwn = false }: { view: View; marksOwn?: boolean }) {
  const nearest = view.seats.map((seat) => tracksByProgress(view, seat)[0]);
  const nameOf = (track: TrackProgress | undefined) =>
    track ? trackName(view.rules, track.name) : say.standing;
  // Where every realm is nearest to the same Track, it is named once.
  const common = commonValue(nearest.filter((_, at) => !view.seats[at]?.out).map(nameOf));
  const most = Math.max(1, ...view.seats.map(({ standing }) => standing));
  const columns = columnsFor(view.seats.length);
  return (
    <span class={compact.value && columns > 1 ? "scoreboard crowded" : "scoreboard"}>
      {common && (
        <span class="goal" aria-hidden="true">
          {say.raceFor(common)}
        </span>
      )}
      <span class="entries" style={{ "--columns": columns }}>
        {view.seats.map((seat, number) => {
          const [track, name] = [nearest[number], seatName(view, number)];
          const share = seat.out ? 0 : track ? track.have / track.need : seat.standing / most;
          const own = marksOwn && number === view.seat;
          return (
            <span
              key={number}
              class={seat.out ? "entry gone" : "entry"}
              style={{ "--seat": seatColour(number), "--share": `${100 * Math.min(1, share)}%` }}
              data-seat={number}
              aria-current={own}
            >
              <SeatEmblem seat={number} />
              <span class="realm">{own ? say.own(name) : name}</span>
              <EmblemAfterName nation={nationOf(view, number)} />{" "}
              <span class="track">
                {outOrExileText(seat) ?? (
                  <>
                    <small class={common ? "sr-only" : undefined}>{nameOf(track)}</small>{" "}
                    {track ? (
                      <TrackScore track={track} view={view} seat={number} />
                    ) : (
                      <b>{seat.standing}</b>
                    )}
                  </>
                )}
              </span>
            </span>
          );
        })}
      </span>
    </span>
  );
}

export function outOrExileText({ out, conceded, exile }: PublicSeat): string | null {
  if (out) return conceded ? say.conceded : say.out;
  return exile === null ? null : say.exile(exile);
}

/**
 * A seat's score on one Track, with its countdown. After the game it says which Track won instead.
 */
export function TrackScore({
  track,
  view,
  seat,
}: {
  track: TrackProgress;
  view: View;
  seat: number;
}) {
  const [{ name, have, need, left }, { outcome }] = [track, view];
  const won = outcome?.winner === seat && outcome.track === name;
  const note = outcome ? won && say.won : left && say.countdown(left);
  return (
    <>
      <b>
        {have}
        <span class="need">{say.outOf(need)}</span>
      </b>
      {note ? <span class="countdown">{note}</span> : null}
    </>
  );
}
