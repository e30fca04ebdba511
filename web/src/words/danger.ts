/** Warnings of what the enemy could do this turn. */

import type { Danger } from "../protocol.ts";

type ByGrade = Record<Danger["grade"], (subject: string, enemies: string) => string>;

export const dangerWords = {
  danger: {
    unit: {
      hurt: (unit, enemies) => `${unit} could be badly hurt by ${enemies}`,
      lost: (unit, enemies) => `${unit} could be destroyed by ${enemies}`,
    } satisfies ByGrade,
    city: {
      hurt: (city, enemies) => `the Militia of ${city} could be badly hurt by ${enemies}`,
      lost: (city, enemies) => `${city} could be taken by ${enemies}`,
    } satisfies ByGrade,
    enemies: (list: string) => `the enemy's ${list}`,
    where: (unit: string, place: string) => `${unit} ${place}`,
    afterMove: (clause: string) => `${clause} at the end of its move`,
    sentence: (clause: string) => `${clause}.`,
    /** The arrow that points to a danger that is out of view. */
    pointer: {
      city: {
        hurt: (city: string) => `${city} under threat`,
        lost: (city: string) => `${city} could fall`,
      },
      unit: (unit: string) => `${unit} at risk`,
    },
    /** The tags on the map. */
    cityTag: { hurt: "Under threat", lost: "Could fall" } satisfies Record<Danger["grade"], string>,
  },
};
