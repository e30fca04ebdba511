/** Puts the causes of a swing into one sentence. */

import { NEUTRAL } from "../map/scene_types.ts";
import type { CityChangedHands, SeatLosses, Swing, View } from "../protocol.ts";
import {
  capitalised,
  isolateBidi,
  locationText,
  seatName,
  unitListText,
} from "../view/names_and_descriptions.ts";
import { trackName } from "../view/victory_progress.ts";
import { words } from "../words/all_ui_text.ts";

const { causes: say } = words.review;
/** Units of more types than this are counted and not listed. */
const MAX_TYPES_LISTED = 3;

/** A View that knows every city's name, and the seat that is called "you", if any is. */
export interface Narrator {
  view: View;
  you: number | null;
}

export const realmName = ({ view, you }: Narrator, seat: number) =>
  seat === you ? words.review.you : seatName(view, seat);

export function swingSentence(narrator: Narrator, { causes }: Swing): string {
  const clauses = causes.flatMap((cause) => clauseOf(narrator, cause, causes) ?? []);
  return clauses.length > 0 ? capitalised(say.sentence(clauses)) : say.nothing;
}

/** Returns null for a cause that an earlier clause has told. */
function clauseOf(
  narrator: Narrator,
  cause: Swing["causes"][number],
  all: Swing["causes"],
): string | null {
  const { view } = narrator;
  const realm = (seat: number) => realmName(narrator, seat);
  switch (cause.kind) {
    case "city_changed_hands":
      return cityClause(narrator, cause, all);
    case "city_developed": {
      const better = cause.standing + cause.works > 0;
      return say.developed(realm(cause.owner), isolateBidi(cause.name), better);
    }
    case "losses_suffered": {
      const [worst, next] = cause.sides;
      if (!worst) return null;
      const told = all[0]?.kind === "city_changed_hands";
      const place = told ? say.there : locationText(view, cause.tile);
      const tell = cause.fighting ? say.lost : say.starved;
      const details = [
        ...(next && worst.destroyed.length > 0 ? [say.strength(worst.strength)] : []),
        ...(next ? [say.against(next.strength, realm(next.seat))] : []),
      ];
      return say.aside(tell(realm(worst.seat), lossText(view, worst), place), details);
    }
    case "army_changed":
      if (!cause.grew) return say.shrank(realm(cause.seat));
      if (cause.raised.length === 0) return say.grew(realm(cause.seat));
      return say.raised(realm(cause.seat), typesText(view, cause.raised));
    case "track_moved": {
      const [who, track] = [realm(cause.seat), trackName(view.rules, cause.track)];
      if (cause.left === 0) return all.some(isTheEnd) ? null : say.won(who, track);
      if (cause.left !== null) {
        return cause.was === null
          ? say.vigilBegan(who, track)
          : say.vigilHeld(who, track, cause.left);
      }
      return cause.was === null
        ? say.counted(who, track, cause.have, cause.need)
        : say.vigilBroken(who, track);
    }
    case "verdict_neared":
      return say.verdict(realm(cause.leader), cause.left);
    case "seat_left":
      return (cause.conceded ? say.conceded : say.out)(realm(cause.seat));
    case "game_ended":
      if (cause.winner === null) return say.drawn;
      return say.won(realm(cause.winner), trackName(view.rules, cause.track));
  }
}

const isTheEnd = ({ kind }: Swing["causes"][number]) => kind === "game_ended";

/** Cities that one realm took from another are told together, with the first of them. */
function cityClause(narrator: Narrator, city: CityChangedHands, all: Swing["causes"]) {
  const { owner, previous } = city;
  const nameOf = ({ name, capital }: CityChangedHands) => {
    if (previous === NEUTRAL) return say.free(isolateBidi(name));
    return capital ? say.capital(isolateBidi(name)) : isolateBidi(name);
  };
  const loser = realmName(narrator, previous);
  if (owner === null) return say.razed(loser, nameOf(city));
  if (city.revolt || owner === NEUTRAL) return say.revolted(nameOf(city), loser);
  const alike = all
    .filter((each) => each.kind === "city_changed_hands")
    .filter((each) => each.owner === owner && each.previous === previous && !each.revolt);
  if (alike[0] !== city) return null;
  return say.took(
    realmName(narrator, owner),
    alike.map(nameOf),
    previous === NEUTRAL ? null : loser,
  );
}

const lossText = (view: View, { destroyed, strength }: SeatLosses) =>
  destroyed.length > 0 ? typesText(view, destroyed) : say.strength(strength);

function typesText(view: View, types: readonly string[]): string {
  if (new Set(types).size > MAX_TYPES_LISTED) return say.units(types.length);
  return unitListText(
    view,
    types.map((type) => ({ type })),
  );
}
