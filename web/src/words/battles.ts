/** Words for named battles. */

import { ordinal } from "./number_format.ts";

const ORDINAL_WORDS = "Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth".split(" ");

const ordinalText = (number: number) => ORDINAL_WORDS[number - 2] ?? ordinal(number);

export const battleWords = {
  battles: {
    name: (place: string, number: number, atSea: boolean) =>
      [number > 1 && ordinalText(number), "Battle", place && `${atSea ? "off" : "of"} ${place}`]
        .filter(Boolean)
        .join(" "),
  },
};
