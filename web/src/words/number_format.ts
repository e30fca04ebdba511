/** Formats numbers, lists and dates for display. */

/** "1 turn", "2 turns". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count} ${count === 1 ? one : many}`;

export const turns = (count: number) => counted(count, "turn");

const NUMBER_WORDS = "one two three four five six seven eight nine ten".split(" ");

/** Writes a small number that begins a phrase as a word: "three units". */
export const spelledOut = (phrase: string) =>
  phrase.replace(/^\d+/, (digits) => NUMBER_WORDS[Number(digits) - 1] ?? digits);

/** "A", "A and B", "A, B and C". */
export const listed = (items: readonly string[]) => new Intl.ListFormat("en-GB").format(items);

const ORDINALS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** "1st", "2nd", "11th". */
export const ordinal = (count: number) =>
  count + (ORDINALS[new Intl.PluralRules("en-GB", { type: "ordinal" }).select(count)] ?? "th");

export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

/** Formats a multiplier that the core gives in thousandths. */
export const multiplier = (thousandths: number) => `×${thousandths / 1000}`;

/**
 * Formats a chance that is given in thousandths. Only a certainty is shown as 100%, and only an
 * impossibility as 0%.
 */
export function percent(thousandths: number): string {
  const rounded = Math.round(thousandths / 10);
  if (rounded === 0 && thousandths > 0) return "<1%";
  return rounded === 100 && thousandths < 1000 ? ">99%" : `${rounded}%`;
}

/** The core measures combat power in units of 1/20,000 of a point of attack or defence. */
const POWER_PARTS = 20_000;

export const power = (total: number) => (total / POWER_PARTS).toFixed(1);

/** Formats a range from low to high, or a single value if both ends look the same. */
export function span(a: number, b: number, written: (value: number) => string = String): string {
  const [low, high] = [written(Math.min(a, b)), written(Math.max(a, b))];
  return low === high ? low : `${low.replace(/%$/, "")}–${high}`;
}

/** Returns "", " twice" or ", 3 times", to follow a verb. */
export const howOften = (count: number) =>
  count > 2 ? `, ${count} times` : count > 1 ? " twice" : "";

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});
export const dateAndTime = (time: number) => DATE_AND_TIME.format(time);
