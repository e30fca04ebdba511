/**
 * Reads written music. A note is its name and octave, and then its length in beats if that is not
 * 1, as in `Eb5:1.5`. A dash is a rest.
 */

import { INSTRUMENTS, type InstrumentName } from "./instruments.ts";
import type { Tone } from "./synthesizer.ts";

export interface Note {
  /** A MIDI note number, or null for a rest. */
  pitch: number | null;
  start: number;
  beats: number;
}

const LETTERS = "C D EF G A B";
const CHORD_STEPS: Record<string, readonly number[]> = {
  "": [0, 4, 7],
  m: [0, 3, 7],
  sus: [0, 5, 7],
};

/** Splits a name into its semitones above C, and the rest of its text. */
function readName(text: string): [number, string] {
  const [, letter, sign, rest = ""] = /^([A-G])([#b]?)(.*)$/.exec(text) ?? [];
  if (!letter) throw new Error(`"${text}" is not a note or a chord.`);
  return [LETTERS.indexOf(letter) + (sign === "#" ? 1 : sign === "b" ? -1 : 0), rest];
}

export function readNotes(text: string): Note[] {
  let end = 0;
  return text
    .trim()
    .split(/\s+/)
    .map((word) => {
      const [name = "", length = "1"] = word.split(":");
      const [start, beats] = [end, Number(length)];
      end += beats;
      if (name === "-") return { pitch: null, start, beats };
      const [step, octave] = readName(name);
      return { pitch: step + 12 * (Number(octave) + 1), start, beats };
    });
}

/** Returns the root, third and fifth of a chord such as `F`, `Ebm` or `Gsus`, in semitones above C. */
export function readChord(text: string): number[] {
  const [root, quality] = readName(text);
  const steps = CHORD_STEPS[quality];
  if (!steps) throw new Error(`"${text}" is not a chord.`);
  return steps.map((step) => root + step);
}

/** Returns the tones of `notes`. A beat lasts `beat` seconds, and `shift` is in semitones. */
export function tonesOf(
  instrument: InstrumentName,
  notes: readonly Note[],
  {
    beat,
    at = 0,
    force = 1,
    shift = 0,
  }: { beat: number; at?: number; force?: number; shift?: number },
): Tone[] {
  return notes.flatMap(({ pitch, start, beats }) =>
    pitch === null
      ? []
      : INSTRUMENTS[instrument](pitch + shift, at + start * beat, beats * beat, force),
  );
}
