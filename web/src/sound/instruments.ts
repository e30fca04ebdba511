/** The instruments of the music and of the moments' sounds. Pitches are MIDI note numbers. */

import type { Tone } from "./synthesizer.ts";

/** Returns the tones of one note. Times are in seconds, and `force` is 1 for a normal note. */
export type Instrument = (pitch: number, at: number, length: number, force: number) => Tone[];

const hertzOf = (pitch: number) => 440 * 2 ** ((pitch - 69) / 12);

const wind =
  (timbre: Pick<Tone, "wave" | "gain" | "held" | "brightness" | "vibrato">): Instrument =>
  (pitch, at, length, force) => [
    { ...timbre, hertz: hertzOf(pitch), at, length: 0.94 * length, gain: timbre.gain * force },
  ];

/** The partials of a bell: each one's multiple of the pitch, its gain, and how long it rings. */
const BELL = [
  [0.5, 0.03, 1.8],
  [1, 0.07, 1.6],
  [2, 0.03, 1],
  [3.01, 0.014, 0.6],
  [4.2, 0.007, 0.3],
] as const;

export const INSTRUMENTS = {
  flute: wind({ wave: "flute", gain: 0.055, held: { attack: 0.07, release: 0.5 }, vibrato: 11 }),
  clarinet: wind({ wave: "reed", gain: 0.05, held: { attack: 0.05, release: 0.4 }, vibrato: 4 }),
  cello: wind({ wave: "string", gain: 0.075, held: { attack: 0.16, release: 0.7 }, vibrato: 14 }),
  horn: wind({ wave: "brass", gain: 0.11, held: { attack: 0.07, release: 0.5 }, brightness: 2.5 }),
  trumpet: wind({
    wave: "brass",
    gain: 0.08,
    held: { attack: 0.025, release: 0.4 },
    brightness: 6,
  }),
  bass: wind({ wave: "string", gain: 0.032, held: { attack: 0.2, release: 1 } }),
  // Two players who are slightly out of tune sound like a section.
  strings: (pitch, at, length, force) =>
    [
      [-0.05, 0.016],
      [0.05, 0.009],
    ].map(([off = 0, gain = 0]) => ({
      wave: "string",
      hertz: hertzOf(pitch + off),
      at,
      length,
      gain: gain * force,
      held: { attack: 0.6, release: 1.8 },
    })),
  harp: (pitch, at, _, force) => [
    { wave: "sine", hertz: hertzOf(pitch), at, length: 1.2, gain: 0.06 * force },
    { wave: "string", hertz: hertzOf(pitch), at, length: 0.4, gain: 0.04 * force },
  ],
  pizzicato: (pitch, at, _, force) => [
    { wave: "string", hertz: hertzOf(pitch), at, length: 0.3, gain: 0.11 * force },
  ],
  bell: (pitch, at, _, force) =>
    BELL.map(([multiple, gain, length]) => ({
      wave: "sine",
      hertz: multiple * hertzOf(pitch),
      at,
      length,
      gain: gain * force,
    })),
  timpani: (pitch, at, _, force) => [
    {
      wave: "sine",
      hertz: hertzOf(pitch + 0.5),
      to: hertzOf(pitch),
      at,
      length: 0.55,
      gain: 0.14 * force,
    },
    { wave: "sine", hertz: 1.5 * hertzOf(pitch), at, length: 0.3, gain: 0.06 * force },
    { wave: "noise", hertz: 260, at, length: 0.09, gain: 0.25 * force },
  ],
  snare: (_, at, __, force) => [
    { wave: "noise", hertz: 2100, at, length: 0.09, gain: 0.1 * force },
  ],
  tick: (pitch, at, _, force) => [
    { wave: "sine", hertz: hertzOf(pitch + 36), at, length: 0.035, gain: 0.04 * force },
  ],
} satisfies Record<string, Instrument>;

export type InstrumentName = keyof typeof INSTRUMENTS;
