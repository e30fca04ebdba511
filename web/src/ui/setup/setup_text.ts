/** Describes the New game form in words. */

import { type NewGameForm, seatsOf } from "../../app/new_game_form.ts";
import { words } from "../../words/all_ui_text.ts";

const { newGame: say, setup, ranks } = words;

/** Returns a map size's display name. A size that a pack adds has none, so its key is used. */
export const tierName = (key: string) =>
  Object.hasOwn(setup.tiers, key) ? setup.tiers[key as keyof typeof setup.tiers] : key;

/** Returns whom the player would face, such as "Against a friend and 2 Captains". */
export function rivalsText(draft: NewGameForm): string {
  const rivals = seatsOf(draft).slice(1);
  const people = rivals.filter(({ player }) => player === "human").length;
  const computers = rivals.length - people;
  const program = rivals.find((seat) => seat.program)?.program;
  const groups: string[] = [];
  if (people > 0) groups.push(draft.mode === "server" ? say.players(people) : say.friends(people));
  if (program) groups.push(say.programs(computers, program.name));
  else if (computers > 0) groups.push(say.ofRank(computers, ranks.names[draft.rank]));
  return say.against(groups);
}

/** Returns what the form last changed by itself to fit the seats to the map, if anything. */
export function fittedText({ fitted, tier, rivals }: NewGameForm): string | undefined {
  if (!fitted) return undefined;
  return fitted.changed === "tier"
    ? say.fitted.tier(tierName(fitted.from), tierName(tier), rivals)
    : say.fitted.rivals(tierName(tier), rivals);
}
