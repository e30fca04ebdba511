import { trackName } from "../../game/race.ts";
import type { PublicSeat, View } from "../../protocol.ts";
import { words } from "../../words/words.ts";

const { handicaps: say, review } = words;

/** Every handicap in a game, or that there is none. */
export function handicapsText(seats: readonly Pick<PublicSeat, "name" | "handicap">[]): string {
  const given = seats.flatMap(({ name, handicap }) => {
    const text = say.of(handicap);
    return text ? say.seat(name, text) : [];
  });
  return given.join(" ") || say.none;
}

/** The terms that set one game apart from the rulebook's. */
export function Review({ view }: { view: View }) {
  const names = view.goals.map(({ track }) => trackName(view.rules, track));
  return (
    <p class="review">
      <b>{review.title}.</b> {review.tracks(names)} {handicapsText(view.seats)}
    </p>
  );
}
