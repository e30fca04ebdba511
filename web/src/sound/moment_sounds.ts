/**
 * The sound of each moment, timed to its picture. Success quotes the music's rising call, G C D E,
 * and a loss turns it downwards or into the minor. Times are in seconds.
 */

import type { MomentMark } from "../map/scene_types.ts";
import { INSTRUMENTS, type InstrumentName } from "./instruments.ts";
import { readNotes, tonesOf } from "./notation.ts";
import type { Tone } from "./synthesizer.ts";

const line = (instrument: InstrumentName, at: number, beat: number, notes: string, force = 1) =>
  tonesOf(instrument, readNotes(notes), { at, beat, force });

const chord = (instrument: InstrumentName, at: number, length: number, notes: string, force = 1) =>
  notes.split(" ").flatMap((note) => line(instrument, at, length, note, force));

/** Returns a drum roll that grows to `force`. */
function roll(drum: "snare" | "timpani", from: number, to: number, force = 1): Tone[] {
  const count = Math.round((to - from) / (drum === "snare" ? 0.055 : 0.085));
  return Array.from({ length: count }, (_, n) =>
    INSTRUMENTS[drum](43, from + ((to - from) * n) / count, 0, force * (0.25 + (0.75 * n) / count)),
  ).flat();
}

const cannon = (at: number): Tone[] => [
  { wave: "noise", hertz: 380, to: 60, at, length: 0.7, gain: 0.7 },
  { wave: "sine", hertz: 90, to: 40, at, length: 0.4, gain: 0.16 },
];

const cymbal = (at: number): Tone => ({ wave: "noise", hertz: 6500, at, length: 1.1, gain: 0.05 });

/** The boats' engines, and two waves that break on the shore. */
const RUN_IN: Tone[] = [
  {
    wave: "string",
    hertz: 49,
    to: 65,
    length: 1.3,
    gain: 0.05,
    held: { attack: 0.6, release: 0.6 },
  },
  ...[0, 1.1].map(
    (at): Tone => ({
      wave: "noise",
      hertz: 500,
      to: 1500,
      at,
      length: 0.8,
      gain: 0.13,
      held: { attack: 0.55, release: 2 },
    }),
  ),
];

/** Two lines that approach each other like the arrows, and meet on a drum beat. */
const RING_CLOSES = [
  ...line("pizzicato", 0.15, 0.175, "G2 A2 B2 C3 D3 F3 G3", 1.3),
  ...line("pizzicato", 0.15, 0.175, "G4 F4 Eb4 D4 C4 Ab3 G3", 1.1),
  ...roll("snare", 0.15, 1.2),
  ...line("timpani", 1.2, 1, "G2", 1.2),
];

export const MOMENT_SOUNDS: Readonly<Record<string, readonly Tone[]>> = {
  "capital won": [
    ...roll("snare", 0, 1.36, 1.2),
    ...line("timpani", 1.36, 0.72, "C3 C3", 1.2),
    ...line("trumpet", 1.36, 0.24, "G4 C5 D5 E5:5", 1.3),
    ...chord("horn", 2.08, 1.2, "C3 G3 C4 G4", 0.6),
    ...line("bell", 2.08, 0.22, "C6 G5 E5 C5", 0.6),
    cymbal(2.08),
  ],
  "capital lost": [
    ...cannon(0),
    ...cannon(0.55),
    ...line("bell", 0.2, 1.16, "C4 C4 C4", 1.4),
    ...line("horn", 1.36, 0.36, "Eb4 D4 C4 G3:2.5", 1.2),
    ...chord("strings", 1.2, 2, "C3 Eb3 Ab3", 2),
  ],
  "capital watched": [
    ...roll("timpani", 0, 1.3, 0.4),
    ...line("bell", 1.36, 0.7, "C5 G4"),
    ...chord("horn", 1.36, 1.4, "C3 G3", 0.6),
  ],
  "pocket won": [
    ...RING_CLOSES,
    ...line("trumpet", 1.55, 0.16, "G4 G4 C5 E5:1.5 C5:3.5", 1.1),
    ...chord("horn", 2.03, 0.85, "C3 G3 E4", 0.55),
  ],
  "pocket lost": [
    ...RING_CLOSES,
    ...line("clarinet", 1.55, 0.3, "Ab4 G4 F4 Eb4:2", 1.7),
    ...chord("strings", 1.3, 1.6, "C3 G3 C4", 2),
    ...line("timpani", 2.45, 1, "C2"),
  ],
  "landing won": [
    ...RUN_IN,
    ...line("snare", 1.35, 0.1, "C4 C4 C4:2 C4:2 C4", 1.3),
    ...line("horn", 1.35, 0.2, "G3 C4 D4 G4:4.5", 1.4),
    ...chord("horn", 1.95, 0.9, "C3 G3 E4", 0.55),
  ],
  "landing lost": [
    ...RUN_IN,
    ...line("bell", 0.3, 0.25, "Ab5 D5 Ab5 D5 Ab5 D5", 0.7),
    ...cannon(1.35),
    ...line("horn", 1.5, 0.3, "C3 Db3 C3:2.5", 1.3),
    ...line("horn", 1.5, 0.3, "G3 Ab3 G3:2.5"),
  ],
  "ending won": [
    ...roll("timpani", 0, 0.5, 0.7),
    ...line("trumpet", 0.5, 0.4, "G4:.75 G4:.25 C5 D5 Eb5:1.5 F5:1.5 G5:4.5", 1.3),
    ...line("horn", 0.9, 0.4, "E4:2 Eb4:1.5 F4:1.5 E4:4.5", 0.7),
    ...line("horn", 0.9, 0.4, "G3:2 C4:1.5 D4:1.5 C4:4.5", 0.7),
    ...line("horn", 0.9, 0.4, "C3:2 Ab2:1.5 Bb2:1.5 C3:4.5", 0.8),
    ...line("timpani", 0.9, 0.4, "C3:2 Ab2:1.5 Bb2:1.5 C3"),
    ...roll("snare", 1.7, 2.9),
    ...line("bell", 2.9, 0.2, "C6 G5 E5 C5 G5 C6", 0.6),
    cymbal(2.9),
  ],
  "ending lost": [
    ...line("timpani", 0.1, 0.55, "C2:1.5 C2:.5 C2:2 G2:2 C2"),
    ...line("horn", 0.65, 0.55, "Eb4 D4 C4 B3:2 C4:2.5", 1.2),
    ...line("cello", 0.65, 0.55, "C3 Bb2 Ab2 G2:2 C2:2.5"),
    ...line("strings", 0.65, 0.55, "G3:2 F3 D3:2 Eb3:2.5", 2.5),
    ...line("bell", 3.4, 1, "C4", 1.3),
  ],
  "ending watched": [
    ...roll("timpani", 0, 0.5, 0.5),
    ...line("horn", 0.5, 0.5, "G3 C4 D4 F4:2 G4:3", 1.3),
    ...line("horn", 1, 0.5, "G3:2 C4:2 D4:3", 0.7),
    ...line("horn", 1, 0.5, "C3:2 F3:2 G3:3", 0.7),
    ...line("bell", 3, 0.4, "G5 C5", 0.8),
  ],
};

export const soundOfMoment = ({ kind, side }: MomentMark) => MOMENT_SOUNDS[`${kind} ${side}`] ?? [];
