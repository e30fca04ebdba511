/** The nations in the New game form, and how those left to chance are drawn. */

import type { Setup } from "../protocol.ts";
import { randomBits } from "../storage/random_ids.ts";

/** These two stand in place of a nation's key. The core allows no nation to have either. */
export const PLAIN = "plain";
export const RANDOM = "random";

export interface NationsForm {
  /** By seat, the choice that was made for that seat alone. */
  nations: Readonly<Record<number, string>>;
  /** The choice for every other rival. Until it is made, they have a nation if the player has. */
  rivalsNation: string | null;
}

/** Returns a seat's nation's key, `PLAIN` or `RANDOM`. */
export function nationChoice({ nations, rivalsNation }: NationsForm, seat: number): string {
  const own = nations[0] ?? PLAIN;
  return seat === 0 ? own : (nations[seat] ?? rivalsNation ?? (own === PLAIN ? PLAIN : RANDOM));
}

/** Returns the `nation` of a seat for a choice. One that is left to chance has none yet. */
export const nationKeyOf = (choice: string) =>
  choice === PLAIN || choice === RANDOM ? null : choice;

/** Returns the changes that choose a nation for one seat, or for every rival. */
export const nationChanges = (
  { nations }: NationsForm,
  seat: number | "rivals",
  choice: string,
): Partial<NationsForm> =>
  seat === "rivals"
    ? { nations: { 0: nations[0] ?? PLAIN }, rivalsNation: choice }
    : { nations: { ...nations, [seat]: choice } };

/** Returns the form's choices without any nation that is not among `keys`. */
export function withKnownNations(form: NationsForm, keys: readonly string[]): NationsForm {
  const isKnown = (choice: string) =>
    choice === PLAIN || keys.includes(choice) || (choice === RANDOM && keys.length > 0);
  return {
    nations: Object.fromEntries(Object.entries(form.nations).filter(([, each]) => isKnown(each))),
    rivalsNation: form.rivalsNation && isKnown(form.rivalsNation) ? form.rivalsNation : null,
  };
}

/** Returns the Setup with a nation for each seat that was left to chance: one of the least used. */
export function withDrawnNations(setup: Setup, form: NationsForm, keys: readonly string[]): Setup {
  const taken = setup.seats.map(({ nation }) => nation);
  const uses = (key: string) => taken.filter((each) => each === key).length;
  const seats = setup.seats.map((seat, number) => {
    if (nationChoice(form, number) !== RANDOM || setup.scenario?.sides[number]?.nation) return seat;
    const fewest = Math.min(...keys.map(uses));
    const left = keys.filter((key) => uses(key) === fewest);
    const nation = left[randomBits(32) % left.length] ?? null;
    taken.push(nation);
    return { ...seat, nation };
  });
  return { ...setup, seats };
}
