/**
 * The sounds of orders and events, defined as a few short tones and bursts of noise. Times are in seconds.
 */

import type { Tone } from "./synthesizer.ts";

const [G3, A3, C4, Eb4, G4, C5, E5] = [196, 220, 262, 311, 392, 523, 659];

const drum = (at: number, gain: number, hertz = 110): Tone[] => [
  { wave: "sine", hertz, to: hertz / 2, at, length: 0.16, gain },
  { wave: "noise", hertz: 1800, at, length: 0.06, gain: gain / 4 },
];

/** Returns notes played one after another. The last one is longer. */
const melody = (notes: readonly number[], beat: number, gain = 0.16): Tone[] =>
  notes.flatMap((hertz, n) => {
    const [at, length] = [n * beat, (n === notes.length - 1 ? 4 : 1.4) * beat];
    return [
      { wave: "triangle", hertz, at, length, gain },
      { wave: "sine", hertz: 2 * hertz, at, length, gain: gain / 3 },
    ] as const;
  });

export const SOUNDS = {
  select: [{ wave: "noise", hertz: 2600, length: 0.035, gain: 0.12 }],
  order: [
    { wave: "sine", hertz: 420, to: 260, length: 0.07, gain: 0.2 },
    { wave: "noise", hertz: 1400, length: 0.04, gain: 0.16 },
  ],
  undo: [{ wave: "sine", hertz: 260, to: 400, length: 0.07, gain: 0.14 }],
  refusal: [0, 0.09].map((at) => ({ wave: "square", hertz: 140, at, length: 0.06, gain: 0.05 })),
  turn: [...drum(0, 0.2), ...drum(0.11, 0.32)],
  march: [0, 0.12].map((at) => ({ wave: "noise", hertz: 500, at, length: 0.06, gain: 0.1 })),
  flight: [{ wave: "sawtooth", hertz: 95, to: 70, length: 0.5, gain: 0.04 }],
  clash: [0, 0.05, 0.13, 0.17].map((at, n) => ({
    wave: "noise",
    hertz: 1500 + 350 * n,
    to: 600,
    at,
    length: 0.09,
    gain: 0.3,
  })),
  gun: [{ wave: "noise", hertz: 420, to: 70, length: 0.45, gain: 0.7 }, ...drum(0, 0.3, 80)],
  loss: [{ wave: "triangle", hertz: A3, to: A3 / 2, length: 0.4, gain: 0.16 }],
  gain: melody([G4, C5, E5], 0.09),
  setback: melody([Eb4, C4, G3], 0.13),
  alarm: melody([C5, G4, C5, G4], 0.16, 0.13),
} satisfies Record<string, readonly Tone[]>;

export type SoundName = keyof typeof SOUNDS;
