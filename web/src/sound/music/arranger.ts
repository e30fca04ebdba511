/** Arranges the score one bar at a time, and passes from one mood to another between bars. */

import { INSTRUMENTS, type InstrumentName } from "../instruments.ts";
import { type Note, readChord, readNotes, tonesOf } from "../notation.ts";
import type { Tone } from "../synthesizer.ts";
import { type Figure, type Mood, type Piece, SCORE, type Scoring } from "./score.ts";

export interface Bar {
  mood: Mood;
  seconds: number;
  tones: readonly Tone[];
}

/**
 * A passage is one theme in one scoring and key. The cycles of the three have lengths with no common
 * factor, so that a mood lasts for hours before its order repeats.
 */
const THEME_ORDER = [0, 1, 0, 2, 1, 2, 1];
/** In semitones from C. The key changes after a pause. */
const KEY_ORDER = [0, -5, 2, -2];
const PASSAGES_BETWEEN_PAUSES = 3;
/** A mood lasts for at least this many bars, and ends only after an even number. */
const MIN_BARS = 4;

/** The lowest pitch of the bass and of the chords. Each keeps to an octave, so its notes move little. */
const LOWEST = { bass: 40, chord: 53 };
/** These instruments play a melody an octave below its written pitch. */
const LOW_INSTRUMENTS: readonly InstrumentName[] = ["horn", "cello"];
/** The force of each bar of a theme, which swells towards its sixth. */
const SWELL = [0.85, 0.9, 0.95, 0.88, 0.95, 1, 0.95, 0.82];

const cycled = <T>(items: readonly T[], count: number) => items[count % items.length] as T;
/** Returns the lowest pitch with the name of `step` that is not below `lowest`. */
const voiced = (step: number, lowest: number) => lowest + ((((step - lowest) % 12) + 12) % 12);
const shiftOf = (instrument: InstrumentName) => (LOW_INSTRUMENTS.includes(instrument) ? -12 : 0);

export class Arranger {
  /** How many passages of each mood have begun. A mood that returns goes on with its next. */
  readonly #passages = new Map<Mood, number>();
  #mood: Mood | null = null;
  #coming: Bar[] = [];
  #barsPlayed = 0;

  /** Returns the next bar. It is in the `wanted` mood as soon as the phrase allows. */
  nextBar(wanted: Mood): Bar {
    const mayChange = this.#barsPlayed >= MIN_BARS && this.#coming.length % 2 === 0;
    const isNew = this.#mood === null || (wanted !== this.#mood && mayChange);
    const mood = isNew ? wanted : (this.#mood ?? wanted);
    if (isNew || this.#coming.length === 0) {
      const passage = this.#passages.get(mood) ?? 0;
      this.#passages.set(mood, passage + 1);
      this.#coming = passageOf(mood, passage, isNew);
    }
    this.#barsPlayed = isNew ? 1 : this.#barsPlayed + 1;
    this.#mood = mood;
    return this.#coming.shift() as Bar;
  }

  /** Drops the rest of the passage, so that the music starts afresh after a silence. */
  restart(): void {
    this.#mood = null;
  }
}

function passageOf(mood: Mood, passage: number, isNew: boolean): Bar[] {
  const piece = SCORE[mood];
  const { chords, melody } = cycled(piece.themes, cycled(THEME_ORDER, passage));
  const scoring = cycled(piece.scorings, passage);
  const key = cycled(KEY_ORDER, Math.floor(passage / PASSAGES_BETWEEN_PAUSES));
  const seconds = (60 * piece.beatsInBar) / piece.beatsInMinute;
  const bar = (chord: string, played: Scoring, notes: readonly Note[], force: number) => {
    const steps = readChord(chord).map((step) => step + key);
    const tones = [
      ...harmonyOf(steps, seconds, force),
      ...played.figures.flatMap((figure) => figureOf(figure, steps, seconds, force)),
      ...melodyOf(piece, played, notes, { steps, key, force }),
    ];
    return { mood, seconds, tones };
  };
  const tunes = melody.split("|").map(readNotes);
  const bars = chords
    .split(" ")
    .map((chord, at) => bar(chord, scoring, tunes[at] ?? [], cycled(SWELL, at)));
  // A suspended dominant is neither major nor minor, so it leads from any mood to any other.
  const leadIn = () => bar("Gsus", { figures: scoring.figures }, [], 0.7);
  if (isNew) return [leadIn(), ...bars];
  if (passage % PASSAGES_BETWEEN_PAUSES > 0) return bars;
  const silence = { mood, seconds, tones: [] };
  return [silence, silence, leadIn(), ...bars];
}

function harmonyOf(steps: readonly number[], seconds: number, force: number): Tone[] {
  return [
    ...INSTRUMENTS.bass(voiced(steps[0] as number, LOWEST.bass), 0, seconds, force),
    ...steps.flatMap((step) => INSTRUMENTS.strings(voiced(step, LOWEST.chord), 0, seconds, force)),
  ];
}

function figureOf(
  figure: Figure,
  chord: readonly number[],
  seconds: number,
  force: number,
): Tone[] {
  const [root, third, fifth] = chord as readonly [number, number, number];
  const bass = voiced(root, LOWEST.bass) + (figure.instrument === "harp" ? 12 : 0);
  const above = [0, fifth - root, 12, 12 + third - root, 12 + fifth - root, 24];
  const length = seconds / figure.steps.length;
  return [...figure.steps].flatMap((digit, at) => {
    if (digit === ".") return [];
    const pitch = bass + cycled(above, Number(digit) - 1);
    const accent = at === 0 ? 1 : at % 2 === 0 ? 0.8 : 0.65;
    return INSTRUMENTS[figure.instrument](
      pitch,
      at * length,
      length,
      force * figure.force * accent,
    );
  });
}

function melodyOf(
  { beatsInBar, beatsInMinute }: Piece,
  { lead, second }: Scoring,
  notes: readonly Note[],
  { steps, key, force }: { steps: readonly number[]; key: number; force: number },
): Tone[] {
  if (!lead) return [];
  const beat = 60 / beatsInMinute;
  const tones = tonesOf(lead, notes, { beat, force, shift: key + shiftOf(lead) });
  if (!second) return tones;
  // The second voice takes the highest note of the chord that is at least a third below the melody.
  const lowest = key + Math.min(...notes.flatMap(({ pitch }) => pitch ?? []));
  const pitch = Math.max(...steps.map((step) => voiced(step, lowest - 14)));
  return [...tones, ...INSTRUMENTS[second](pitch, 0, beatsInBar * beat, 0.5 * force)];
}
