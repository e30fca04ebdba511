/** The icons of the standard nations' own units. */

import { bar, block, disc, hole, limb, solid } from "./svg_primitives.ts";

/** The head and shoulders of a person, whose head is at `x`, `y`. */
const bust = (x: number, y: number) =>
  `${disc(x, y, 4.6)}M${x - 7} 47V${y + 11}q0-5.5 5-5.5h4q5 0 5 5.5V47z`;

export const OWN_UNITS: Readonly<Record<string, readonly string[]>> = {
  // A short gun that fires high, beside a peak.
  mountain_guns: [
    solid(0, 30, 11, 4, 16, 14, 19, 10, 23, 19, 17, 22.5, 12, 30),
    bar(7, 25, 31, 39, 12),
    bar(9.4, 37.5, 14, 41, 9.2),
    bar(4.4, 24, 38, 5, 44.5),
    disc(30, 37, 10),
    hole(30, 37, 6.2),
    disc(30, 37, 3),
  ],
  // A crowd under a flag.
  volunteers: [
    bust(8, 29),
    bust(24, 25),
    bust(40, 29),
    block(14.6, 1, 2.6, 30),
    "M17 2q7-3 13 0t14 0l-4 7l4 7q-8 3-14 0t-13 0z",
  ],
  // An aircraft with bent wings, seen from ahead, and its bomb.
  dive_bomber: [
    limb(9, 24, 15, 24, 19),
    solid(24, 1, 26, 12, 22, 12),
    bar(2.4, 16, 10, 32, 10),
    limb(4.6, 24, 18, 14, 23),
    limb(4.6, 24, 18, 34, 23),
    solid(0, 13, 15, 20.8, 13, 25, 0, 16),
    solid(48, 13, 48, 16, 35, 25, 33, 20.8),
    limb(3.6, 14, 24, 14, 30),
    limb(3.6, 34, 24, 34, 30),
    solid(19.5, 28, 24, 30.5, 28.5, 28, 27, 35, 21, 35),
    "M24 33q5 2 5 7t-5 8q-5-3-5-8t5-7z",
  ],
  // Crossed cutlasses over the water.
  corsairs: [
    "M12 27Q30 17 42 1q3 8-2 14T15 31z",
    "M36 27l-3 4Q13 21 8 15T6 1q12 16 30 26z",
    limb(3, 10, 23, 17, 34),
    limb(3, 38, 23, 31, 34),
    limb(4, 13, 29, 6, 33.5),
    limb(4, 35, 29, 42, 33.5),
    "M0 41q4-4 8 0t8 0t8 0t8 0t8 0t8 0v4.5q-4 4-8 0t-8 0t-8 0t-8 0t-8 0t-8 0z",
  ],
  // A shield with the badge of a Cadre's banner.
  wardens: [
    "M24 1q9 5 19 5v17q0 16-19 24Q5 39 5 23V6q10 0 19-5z",
    hole(24, 22, 12),
    solid(24, 11, 27, 19, 35, 22, 27, 25, 24, 33, 21, 25, 13, 22, 21, 19),
  ],
  riders: [
    limb(11, 14, 28.5, 29, 28.5),
    solid(27, 24, 35, 14, 40, 18, 34, 32),
    limb(5, 37.5, 16.5, 44.5, 22.5),
    solid(35, 15, 36, 10, 39, 15),
    limb(3.6, 32, 31, 40, 34),
    limb(2.8, 40, 34, 38, 41),
    limb(3.2, 29, 32, 29, 45),
    limb(4.4, 12, 31, 9, 38),
    limb(2.8, 9, 38, 2.5, 43),
    limb(3.2, 15, 32, 17, 45),
    "M10 24l1 4q-4 0-5 3t-6 3q2-2 2.5-6T10 24z",
    limb(6.4, 23, 13, 21.5, 23),
    disc(24.5, 5.5, 3.8),
    limb(2.8, 24, 13.5, 31, 18),
    bar(2, 22, 13, 10, 1),
  ],
};
