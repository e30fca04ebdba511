/**
 * The icons of units, Installations and traits. They are built from simple shapes, so that they are
 * legible when small.
 */

import { OWN_UNITS } from "./own_units_of_nations.ts";
import { SHIPS_AND_AIRCRAFT } from "./ships_and_aircraft.ts";
import { bar, block, disc, hole, limb, mirrored, slot, solid } from "./svg_primitives.ts";

const SIZE = 48;

const crate = (x: number, y: number) =>
  block(x, y, 20, 19) +
  solid(x + 3, y + 3, x + 3, y + 13, x + 13.5, y + 3) +
  solid(x + 17, y + 16, x + 17, y + 6, x + 6.5, y + 16);

/** Two grains of an ear of wheat, which spring from the stalk at `y`. */
const grains = (y: number) => `M23 ${y}q-13 0-14-12q13 0 14 12zM25 ${y}q1-12 14-12q-1 12-14 12z`;

const SHAPES: Readonly<Record<string, readonly string[]>> = {
  militia: [
    "M14 9.5l1.5-6h8l1.5 6l4.5 1v1.7h-20v-1.7z",
    disc(19.5, 13, 4.2),
    "M11 22q0-4 5-4h7q5 0 5 4l-1 13H12z",
    limb(5.4, 16, 33, 14, 44),
    limb(5.4, 23, 33, 25, 44),
    limb(4.2, 26, 21, 31, 27),
    limb(4, 31, 27, 37, 24),
    limb(4.2, 12.5, 21, 9, 31),
    bar(2.6, 37.5, 13, 37.5, 46.5),
    "M31.5 2h2.3v8q0 2 2.5 2V1h2.4v11q2.5 0 2.5-2V2h2.3v8q0 5-6 5t-6-5z",
  ],
  infantry: [
    "M17.5 9.5q.5-7.5 7-7.5t7 6.5l2.5 1.7l-18 1.5z",
    disc(25, 11.5, 4),
    limb(10.5, 21.5, 19.5, 18, 28),
    limb(6, 14.5, 16.5, 12.5, 22),
    limb(6.4, 19, 29, 28.5, 34),
    limb(5.2, 28.5, 34, 28, 43.5),
    limb(3.6, 28, 44.5, 33, 44.5),
    limb(6.2, 17, 30, 13.5, 37.5),
    limb(5, 13.5, 37.5, 5.5, 42),
    limb(3.4, 4.5, 42, 7, 45),
    limb(4, 24, 19, 30, 24.5),
    limb(3.6, 30, 24.5, 35, 20),
    bar(3.2, 20, 25, 41, 16),
    solid(40.5, 14.8, 48, 12.5, 41.5, 16.8),
  ],
  scout: [
    "M2.2 29L9 14h11l2.5 18a10.3 10.3 0 1 1-20.3-3z",
    "M45.8 29a10.3 10.3 0 1 1-20.3 3L28 14h11z",
    hole(12.2, 32, 6.6),
    hole(35.8, 32, 6.6),
    disc(10.5, 30.3, 2.2),
    disc(34.1, 30.3, 2.2),
    bar(8, 15, 7, 15, 12.5),
    bar(8, 33, 7, 33, 12.5),
    bar(7, 20, 21, 28, 21),
    bar(3.5, 24, 12, 24, 19),
  ],
  artillery: [
    bar(4.2, 24, 19.5, 44, 9),
    bar(6.2, 42.5, 9.8, 46, 8),
    bar(7.4, 12, 24.8, 32, 14.6),
    solid(24.5, 8, 27.5, 7, 33.5, 24, 30.5, 25),
    bar(4.2, 18, 33, 3, 40.5),
    bar(3, 1.5, 37.5, 4, 43),
    disc(26, 33, 10.5),
    hole(26, 33, 7.2),
    disc(26, 33, 2.8),
    bar(1.8, 18, 33, 34, 33),
    bar(1.8, 22, 26, 30, 40),
    bar(1.8, 30, 26, 22, 40),
  ],
  armour: [
    solid(10, 20.5, 12, 13, 26, 12, 31, 16, 31, 20.5),
    bar(3, 16, 10.8, 22, 10.8),
    bar(3, 29, 16.5, 46, 15),
    bar(4.4, 44, 15.2, 47.5, 14.9),
    solid(1, 27.5, 4, 21.5, 36, 21.5, 45, 27.5),
    "M6 28.7h34q5 0 3 4.5l-3 4q-1.5 1.8-4 1.8H10q-2.5 0-4-1.8l-3-4q-2-4.5 3-4.5z",
    ...[9, 16, 23, 30, 37].map((x) => hole(x, 33.6, 2.5)),
  ],
  cadre: [
    solid(24, 0, 27, 4, 24, 8, 21, 4),
    limb(2.8, 8, 8.5, 40, 8.5),
    solid(11, 11, 37, 11, 37, 41, 24, 33.5, 11, 41),
    hole(24, 21.5, 7.6),
    solid(24, 15.5, 25.8, 19.7, 30, 21.5, 25.8, 23.3, 24, 27.5, 22.2, 23.3),
    solid(18, 21.5, 22.2, 19.7, 24.5, 21.5, 22.2, 23.3),
    bar(3.2, 24, 33, 24, 47.5),
  ],
  depot: [crate(14, 4), crate(3, 25), crate(25, 25)],
  partisan: [
    disc(22, 16.5, 4.6),
    solid(18.5, 13.5, 18.5, 17, 11, 19.5, 13, 16, 10, 13.5),
    limb(9.5, 23, 26, 23, 31),
    limb(4.4, 26, 23.5, 33, 18),
    limb(4, 33, 18, 33, 7.5),
    limb(4.2, 19.5, 24, 12, 29),
    limb(5.6, 21, 33, 13, 44.5),
    limb(5.6, 25, 33, 33, 44.5),
    bar(2.6, 24, 8, 47.5, 2.5),
    solid(16, 7, 37, 3.6, 37.6, 7.4, 25, 9.4, 17, 11.2),
    bar(3, 38, 5, 40.5, 11.5),
  ],
  // A soldier who wades, with a rifle held overhead.
  marines: [
    bar(3.4, 4, 5, 40, 3),
    solid(3, 2.5, 13, 3, 13, 6.5, 3, 9),
    solid(39.5, 1.6, 47, 2.4, 39.5, 4.6),
    "M17.5 16q.3-7.5 6.5-7.5t6.5 7.5l1.5 1.3H16z",
    disc(24, 17.5, 4.2),
    limb(4.4, 19, 25, 11, 17),
    limb(4, 11, 17, 13, 6),
    limb(4.4, 29, 25, 37, 16),
    limb(4, 37, 16, 35, 5),
    solid(17, 22.5, 31, 22.5, 30, 37, 18, 37),
    "M0 41q4-4 8 0t8 0t8 0t8 0t8 0t8 0v4.5q-4 4-8 0t-8 0t-8 0t-8 0t-8 0t-8 0z",
  ],
  mechanised: [
    solid(1, 17, 25, 17, 25, 13, 31, 13, 35, 21, 46, 23, 47, 29, 1, 29),
    solid(27, 15.5, 27, 21, 32.2, 21, 29.6, 15.5),
    ...[6, 13, 20].map((x) => disc(x - 0.5, 12.7, 3.1)),
    "M7 30.3h16a5.3 5.3 0 0 1 0 10.6H7a5.3 5.3 0 0 1 0-10.6z",
    ...[7.5, 15, 22.5].map((x) => hole(x, 35.6, 2.4)),
    disc(39, 35, 6.3),
    hole(39, 35, 2.4),
  ],
  heavy_armour: [
    solid(5, 20, 5, 8, 27, 8, 31, 11, 31, 20),
    block(9, 4, 9, 4.5),
    block(30, 11.5, 14, 5),
    block(42, 10, 6, 8),
    solid(0, 21.5, 43, 21.5, 48, 28, 48, 34, 0, 34),
    ...[9, 19, 29, 39].map((x) => slot(x - 0.8, 26, 1.6, 8)),
    "M1 35.3h46q-1 9.2-8 9.2H9q-7 0-8-9.2z",
    ...[9, 16.5, 24, 31.5, 39].map((x) => hole(x, 39.4, 2.4)),
  ],
  engineer: [
    bar(3.8, 39, 8, 17, 30),
    limb(3.6, 35, 4.5, 42.5, 12),
    "M13 24l10 10l-7 7q-5 4-13 3q-1-8 3-13z",
    limb(3.8, 12, 11, 42, 42),
    bar(9, 4.5, 18, 18.5, 4),
  ],
  flak: [
    bar(3, 19, 27, 31, 3),
    bar(3, 25, 30, 37, 6),
    bar(11.5, 19, 33, 25.5, 20),
    solid(9, 37, 9, 24, 14, 22, 30, 32, 30, 37),
    block(4, 38, 36, 3.4),
    bar(3.4, 7, 39.5, 1.5, 46),
    bar(3.4, 37, 39.5, 42.5, 46),
    block(19.5, 40, 5, 6),
    solid(43, 11, 44.5, 15.5, 48, 17, 44.5, 18.5, 43, 23, 41.5, 18.5, 38, 17, 41.5, 15.5),
  ],
  paratroops: [
    "M3 19a21 18 0 0 1 42 0q-5.2-4-10.5 0q-5.2-4-10.5 0q-5.2-4-10.5 0q-5.2-4-10.5 0z",
    bar(1.8, 4, 18, 21, 34),
    bar(1.8, 44, 18, 27, 34),
    bar(1.6, 15, 17, 22, 33),
    bar(1.6, 33, 17, 26, 33),
    disc(24, 30.5, 3.4),
    limb(7, 24, 36, 24, 39),
    limb(3.6, 22.5, 40, 20.5, 46),
    limb(3.6, 25.5, 40, 27.5, 46),
  ],
  rocket_artillery: [
    ...[0, 1, 2].map((rail) =>
      bar(3.4, 1.5 + 2.4 * rail, 17 + 4.4 * rail, 27 + 2.4 * rail, 3.5 + 4.4 * rail),
    ),
    solid(36, 4, 46, 0.5, 38.5, 8.3),
    bar(3.4, 19, 18, 19, 30),
    solid(1, 29, 29, 29, 29, 19, 37, 19, 40, 26, 47, 27.5, 47, 35, 1, 35),
    solid(31.5, 21.5, 31.5, 26, 37.4, 26, 35.4, 21.5),
    ...[7, 19, 39].map((x) => disc(x, 40, 5.4) + hole(x, 40, 2)),
  ],
  ...SHIPS_AND_AIRCRAFT,
  ...OWN_UNITS,
  road: [mirrored(30, 4, 45, 44), slot(23, 8, 2, 6), slot(22.5, 18, 3, 8), slot(22, 31, 4, 10)],
  fort: [
    mirrored(24, 11, 31, 11, 34, 5, 46, 2, 43, 14, 37, 17, 37, 31, 43, 34, 46, 46, 34, 43, 31, 37),
    slot(18, 18, 12, 12),
  ],
  watchtower: [mirrored(24, 0, 39, 11, 35, 11, 35, 22, 30, 24, 35, 47), slot(18, 13, 12, 5)],
  airfield: [bar(11, 4, 38, 44, 10), bar(8, 9, 8, 37, 43)],
  industry: [
    solid(3, 44, 5, 4, 12, 4, 13, 26, 24, 17, 24, 26, 35, 17, 35, 26, 46, 17, 46, 44),
    ...[12, 23, 34].map((x) => slot(x, 32, 6.5, 6)),
    limb(5, 18, 6, 27, 5),
  ],
  academy: [
    solid(24, 7, 48, 18, 24, 29, 0, 18),
    "M11 26.5l13 6l13-6V36q-13 10-26 0z",
    bar(2.6, 43, 19, 43, 33),
    solid(43, 30, 46, 39, 40, 39),
  ],
  citadel: ["M7 4h8v6h5V4h8v6h5V4h8v14l-5 4l3 23H9l3-23l-5-4z", "M19 45h10V35a5 5 0 0 0-10 0z"],
  quarry: [
    "M9 6Q25 1 36 12t6 27Q37 26 29.5 18.5T9 6z",
    limb(5.6, 37, 11, 6, 42),
    solid(21, 46, 24, 37, 31, 35, 36, 46),
  ],
  harbour: [
    disc(24, 8, 6.5),
    hole(24, 8, 2.8),
    block(21.4, 13, 5.2, 28),
    limb(4.4, 14, 19, 34, 19),
    "M3 25l11 7l-3.5 1.5Q15 40 24 40t13.5-6.5L34 32l11-7v12l-3-1Q36 45 24 47Q12 45 6 36l-3 1z",
  ],
  foundry: [
    "M0 20h13v-2h34v7q-12 1-12 8q0 5 7 7v5H13v-5q7-2 7-7q0-3-5-4Q4 28 0 20z",
    bar(3.4, 28, 13, 28, 2),
    bar(3.4, 21, 14, 14, 6),
    bar(3.4, 35, 14, 42, 6),
  ],
  granary: ["M24 0q7 8 0 16q-7-8 0-16z", ...[22, 32, 42].map(grains), bar(3, 24, 18, 24, 48)],
  crossroads: [
    bar(5, 24, 2, 24, 46),
    solid(13, 6, 39, 6, 46, 12, 39, 18, 13, 18),
    solid(35, 22, 35, 34, 9, 34, 2, 28, 9, 22),
    limb(3.5, 17, 45.5, 31, 45.5),
  ],
  observatory: [
    bar(5, 2, 27, 12, 22),
    bar(9, 10, 23, 31, 12.5),
    bar(13.5, 32, 12, 43, 6.5),
    limb(4, 24, 22, 24, 29),
    limb(4, 24, 29, 13, 45),
    limb(4, 24, 29, 35, 45),
  ],
};

const QUESTION_MARK = [
  "M12 17q0-13 12.5-13T37 15.5q0 5-5 8.5t-4.5 8h-7q-1-7 4.5-11t4.5-5.5q0-4.5-5-4.5T19.5 17z",
  disc(24, 40, 4.5),
];

let packIcons = new Map<string, string>();

/**
 * Sets the packs' icons, replacing any that were set before. They override built-in icons of the
 * same name.
 */
export function setPackIcons(icons: Readonly<Record<string, string>>): void {
  packIcons = new Map(Object.entries(icons));
}

/** An SVG path to be filled, and the side of its square box. Unknown names get a question mark. */
export function silhouette(icon: string): { path: string; size: number } {
  const parts = (Object.hasOwn(SHAPES, icon) && SHAPES[icon]) || QUESTION_MARK;
  return { path: packIcons.get(icon) ?? parts.join(""), size: SIZE };
}
