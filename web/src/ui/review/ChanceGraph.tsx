import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { seatColour } from "../../map/drawing/seat_colours.ts";
import type { ReviewModel } from "../../review/review_model.ts";
import { type Narrator, realmName } from "../../review/swing_text.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { SeatEmblem } from "../widgets/badges.tsx";

const { graph: say } = words.review;
/** A tap within this many pixels of a swing chooses that swing. */
const SNAP_PIXELS = 12;
/** A band carries its realm's name only where it is at least this many percent deep. */
const LABEL_DEPTH = 30;

type Chances = readonly (readonly number[])[];

/**
 * Every seat's chance over the game, as bands that fill 100%, with the reviewed seat's at the foot.
 * It is also the slider that chooses the turn.
 */
export function ChanceGraph({ model, narrator }: { model: ReviewModel; narrator: Narrator }) {
  const [{ chances }, swings, own] = [model.progress.value, model.swings.value, model.seat.value];
  const slider = useRef<HTMLInputElement>(null);
  const pointed = useSignal<number | null>(null);
  const last = Math.max(1, model.lastTurn);
  const seats = [...narrator.view.seats.keys()].sort(
    (a, b) => Number(b === own) - Number(a === own),
  );
  const across = (turn: number) => `${(100 * turn) / last}%`;
  const turn = swings ? (pointed.value ?? model.turn.value) : Math.max(0, chances.length - 1);
  const name = (seat: number) => capitalised(realmName(narrator, seat));
  const chanceOf = (seat: number, when: number) => say.chance(chances[when]?.[seat] ?? 0);

  const turnUnder = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const exact = ((clientX - left) * last) / width;
    const reach = (SNAP_PIXELS * last) / width;
    const swing = swings?.find((each) => Math.abs(each.turn - exact) <= reach);
    return swing?.turn ?? Math.max(1, Math.min(last, Math.round(exact)));
  };
  const point = (event: PointerEvent) => {
    pointed.value = turnUnder(event);
  };
  const leave = () => {
    pointed.value = null;
  };
  const choose = (event: PointerEvent) => {
    if (!swings) return;
    model.chooseTurn(turnUnder(event));
    leave();
    slider.current?.focus({ preventScroll: true });
  };
  const chosen = model.turn.value;
  return (
    <figure class="chance-graph">
      <figcaption>
        <b class="graph-title">{say.title}</b> <span class="note">{say.after(turn)}</span>
      </figcaption>
      <ul class="chance-legend">
        {seats.map((seat) => (
          <li key={seat}>
            <SeatEmblem seat={seat} /> <span class="realm-name">{name(seat)}</span>{" "}
            <b>{chanceOf(seat, turn)}</b>
          </li>
        ))}
      </ul>
      <div
        class="chance-plot"
        onPointerDown={point}
        onPointerMove={point}
        onPointerUp={choose}
        onPointerLeave={leave}
        onPointerCancel={leave}
      >
        <Bands chances={chances} seats={seats} last={last} name={name} />
        {swings && <span class="chance-cursor" style={{ left: across(turn) }} />}
        {swings?.map((swing, index) => (
          <span
            key={swing.turn}
            class={swing.turn === chosen ? "swing-number chosen" : "swing-number"}
            style={{
              left: across(swing.turn),
              bottom: `clamp(0.75rem, ${swing.after}%, 100% - 0.75rem)`,
            }}
            aria-hidden="true"
          >
            {index + 1}
          </span>
        ))}
        <input
          ref={slider}
          type="range"
          aria-label={say.turn}
          aria-valuetext={say.value(
            chosen,
            seats.map((seat) => `${name(seat)} ${chanceOf(seat, chosen)}`),
            swings?.some((swing) => swing.turn === chosen) ?? false,
          )}
          min={1}
          max={last}
          value={chosen}
          disabled={!swings}
          onInput={(event) => {
            leave();
            model.chooseTurn(event.currentTarget.valueAsNumber);
          }}
        />
      </div>
      <div class="chance-axis note" aria-hidden="true">
        <span>{words.replay.opening}</span>
        <span>{words.review.swings.turn(last)}</span>
      </div>
    </figure>
  );
}

interface BandsProps {
  chances: Chances;
  seats: readonly number[];
  last: number;
  name(seat: number): string;
}

function Bands({ chances, seats, last, name }: BandsProps) {
  /** The height of the top of the first `count` bands, from the top of the plot. */
  const edge = (count: number, row: readonly number[]) =>
    100 - seats.slice(0, count).reduce((sum, seat) => sum + (row[seat] ?? 0), 0);
  const line = (count: number) => chances.map((row, turn) => `${turn},${edge(count, row)}`);
  return (
    <>
      <svg viewBox={`0 0 ${last} 100`} preserveAspectRatio="none" aria-hidden="true">
        {seats.map((seat, index) => (
          <polygon
            key={seat}
            points={[...line(index), ...line(index + 1).reverse()].join(" ")}
            fill={seatColour(seat)}
          />
        ))}
        <path class="even" d={`M0 50H${last}`} />
        {seats.slice(1).map((seat, index) => (
          <polyline key={seat} points={line(index + 1).join(" ")} />
        ))}
      </svg>
      {seats.map((seat, index) => {
        const turn = roomiestTurn(chances, seat, last);
        const row = chances[turn];
        if (!row || (row[seat] ?? 0) < LABEL_DEPTH) return null;
        const [left, middle] = [(100 * turn) / last, (edge(index, row) + edge(index + 1, row)) / 2];
        const style = { left: `${left}%`, top: `${middle}%`, translate: `${-left}% -50%` };
        return (
          <span key={seat} class="band-label" style={style} aria-hidden="true">
            <SeatEmblem seat={seat} /> <span class="realm-name">{name(seat)}</span>
          </span>
        );
      })}
    </>
  );
}

/** Returns the turn, away from both ends of the plot, around which a seat's band is deepest. */
function roomiestTurn(chances: Chances, seat: number, last: number): number {
  const margin = Math.ceil(last / 20);
  const depths = chances.map((_, turn) => {
    if (turn < margin || turn + margin >= chances.length) return 0;
    return Math.min(
      ...chances.slice(turn - margin, turn + margin + 1).map((row) => row[seat] ?? 0),
    );
  });
  const deepest = Math.max(...depths);
  return deepest > 0 ? depths.indexOf(deepest) : -1;
}
