/**
 * The game's music: a piece for each mood of the war. Every piece is written in C, and has three
 * themes of eight bars. The first grows from one call, G C D E, in the major, the minor or reversed.
 */

import type { InstrumentName } from "../instruments.ts";

export type Mood = "peace" | "contact" | "battle" | "losing" | "winning" | "vigil";

/** One chord for each bar, and a melody whose bars are divided by `|`. */
export interface Theme {
  chords: string;
  melody: string;
}

/**
 * An accompaniment that repeats in each bar. Its `steps` divide the bar equally. A digit is a note
 * of the chord, counted upwards from the bass as root, fifth, root, third, fifth, root. A dot is a
 * rest.
 */
export interface Figure {
  instrument: InstrumentName;
  steps: string;
  force: number;
}

/** Who plays a theme. With no `lead`, only its harmony is heard. */
export interface Scoring {
  lead?: InstrumentName;
  /** It holds a note of the chord under the melody. */
  second?: InstrumentName;
  figures: readonly Figure[];
}

export interface Piece {
  beatsInBar: number;
  beatsInMinute: number;
  themes: readonly Theme[];
  scorings: readonly Scoring[];
}

const figure = (instrument: InstrumentName, steps: string, force: number): Figure => ({
  instrument,
  steps,
  force,
});

const RIPPLE = figure("harp", "123454", 0.7);
const WALTZ = figure("harp", "134", 0.8);
const FOOTSTEPS = figure("pizzicato", "1..2..3.", 0.8);
const DISTANT_DRUM = figure("timpani", "1......1", 0.45);
const DRIVE = figure("pizzicato", "13231324", 0.85);
const GALLOP = figure("pizzicato", "1.331.331.332.33", 0.7);
const SIDE_DRUM = figure("snare", "1..11.1.1..11111", 0.5);
const WAR_DRUM = figure("timpani", "1..1..2.", 0.6);
const MARCH = figure("pizzicato", "1424", 0.9);
const MARCH_DRUM = figure("snare", "1...1.111...1...", 0.45);
const SWEEP = figure("harp", "12345654", 0.65);
const CLOCK = figure("tick", "2121", 1);
const HEARTBEAT = figure("timpani", "11......", 0.5);

export const SCORE: Readonly<Record<Mood, Piece>> = {
  peace: {
    beatsInBar: 3,
    beatsInMinute: 72,
    themes: [
      {
        chords: "C Am F G Em F G C",
        melody: `G4 C5 D5 | E5:2 C5 | A4 C5 F5 | D5:3 |
          E5 G5 E5 | C5:1.5 D5:.5 A4 | B4 A4 B4 | C5:3`,
      },
      {
        chords: "Am Em F C Dm Am D G",
        melody: `E5:2 A4 | B4:1.5 A4:.5 G4 | A4 C5 F5 | E5:3 |
          F5 E5 D5 | C5:2 E5 | D5 A4 F#5 | G5:2 -`,
      },
      {
        chords: "F C Dm Am Bb F Gsus G",
        melody: `C5:1.5 A4:.5 F4 | G4:2 E4 | F4 A4 D5 | C5:3 |
          D5:1.5 C5:.5 Bb4 | A4 C5 F5 | D5:2 C5 | B4:3`,
      },
    ],
    scorings: [
      { lead: "flute", figures: [WALTZ] },
      { lead: "clarinet", figures: [RIPPLE] },
      { figures: [figure("harp", "1.3546", 0.8)] },
      { lead: "flute", second: "clarinet", figures: [RIPPLE] },
      { lead: "harp", figures: [] },
    ],
  },
  contact: {
    beatsInBar: 4,
    beatsInMinute: 68,
    themes: [
      {
        chords: "Cm Cm F Cm Eb Bb F Gsus",
        melody: `G4 C5 D5 Eb5 | D5:.5 C5:1.5 G4:2 | A4:3 C5 | G4:3 - |
          G4 Bb4 Eb5 F5 | D5:3 Bb4 | C5:1.5 Bb4:.5 A4:2 | G4:3 -`,
      },
      {
        chords: "Ab Cm Ab Gm Fm Cm Db G",
        melody: `- C5 Eb5 C5 | G4:4 | - Ab4 C5 Eb5 | D5:4 |
          C5:1.5 Bb4:.5 Ab4 F4 | G4:2 Eb4:2 | F4:2 Ab4:2 | G4:3 -`,
      },
      {
        chords: "Cm Bb Cm Gm Ab Eb Fm G",
        melody: `C5:.5 C5:.5 G4:3 | Bb4:.5 Bb4:.5 F4:3 | Eb4 G4 C5 Eb5 | D5:3 - |
          Eb5:.5 Eb5:.5 C5:3 | Bb4:2 G4:2 | Ab4 C5 F5 Eb5 | D5:2 B4:2`,
      },
    ],
    scorings: [
      { lead: "clarinet", figures: [FOOTSTEPS] },
      { lead: "horn", figures: [DISTANT_DRUM] },
      { figures: [figure("harp", "1.24.35.", 0.8), DISTANT_DRUM] },
      { lead: "flute", second: "cello", figures: [FOOTSTEPS] },
      { lead: "harp", figures: [FOOTSTEPS] },
    ],
  },
  battle: {
    beatsInBar: 4,
    beatsInMinute: 100,
    themes: [
      {
        chords: "Cm Cm Ab Bb Cm Fm G G",
        melody: `G4:.75 G4:.25 C5:2 D5 | Eb5:3 D5:.5 C5:.5 | Eb5:1.5 C5:.5 Ab4:2 |
          Bb4:1.5 C5:.5 D5:2 | G4:.75 G4:.25 C5:2 Eb5 | F5:2 Eb5 C5 | D5:1.5 C5:.5 B4:2 | G4:2 -:2`,
      },
      {
        chords: "Fm Cm Fm Eb Db Ab Gsus G",
        melody: `F4:1.5 G4:.5 Ab4 C5 | G4:3 - | Ab4:1.5 Bb4:.5 C5 F5 | Eb5:3 - |
          F5:1.5 Eb5:.5 Db5 Ab4 | C5:2 Eb5:2 | D5:2 C5:2 | B4:3 -`,
      },
      {
        chords: "Cm Eb Bb F Ab Cm G Cm",
        melody: `C5:.5 -:.5 C5:.5 Bb4:.5 C5 G4 | Bb4:.5 -:.5 Bb4:.5 Ab4:.5 G4 Eb4 | F4 Bb4 D5 F5 |
          C5:2 A4:2 | Ab4 C5 Eb5:1.5 F5:.5 | G5:2 Eb5:2 | D5:1.5 Eb5:.5 D5 B4 | C5:3 -`,
      },
    ],
    scorings: [
      { lead: "horn", figures: [DRIVE, WAR_DRUM] },
      { lead: "cello", figures: [GALLOP, SIDE_DRUM] },
      { figures: [DRIVE, DISTANT_DRUM] },
      { lead: "trumpet", second: "horn", figures: [MARCH, SIDE_DRUM, WAR_DRUM] },
      { lead: "clarinet", figures: [GALLOP] },
    ],
  },
  losing: {
    beatsInBar: 3,
    beatsInMinute: 58,
    themes: [
      {
        chords: "Cm Gm Ab Eb Fm Cm G Cm",
        melody: `Eb5 D5 C5 | G4:2 Bb4 | C5:1.5 Bb4:.5 Ab4 | G4:3 |
          Ab4 C5 F5 | Eb5:2 C5 | D5:2 B4 | C5:3`,
      },
      {
        chords: "Ab Fm Cm Cm Db Bbm Gsus G",
        melody: `C5:2 Eb5 | Ab4:2 G4:.5 F4:.5 | G4:3 | -:2 G4 |
          Ab4:1.5 F4:.5 Db5 | Db5 C5 Bb4 | C5:3 | B4:2 -`,
      },
      {
        chords: "Fm Cm Bb Eb Ab Fm G Cm",
        melody: `- C5 Ab4 | G4:2 Eb4 | F4 Bb4:1.5 Ab4:.5 | G4:3 |
          - Eb5 C5 | Ab4:1.5 G4:.5 F4 | D4 G4 F4 | Eb4:3`,
      },
    ],
    scorings: [
      { lead: "cello", figures: [] },
      { lead: "clarinet", figures: [figure("harp", "143", 0.7)] },
      { figures: [figure("harp", "5.432.", 0.8)] },
      { lead: "flute", second: "cello", figures: [figure("timpani", "1..", 0.4)] },
      { lead: "horn", figures: [figure("bell", "3..", 0.4)] },
    ],
  },
  winning: {
    beatsInBar: 4,
    beatsInMinute: 88,
    themes: [
      {
        chords: "C C F C Bb F Gsus G",
        melody: `G4:.75 G4:.25 C5:2 D5 | E5:3 G5 | F5:1.5 E5:.5 C5 A4 | G4:3 - |
          F4 Bb4 D5 F5 | C5:1.5 Bb4:.5 A4 C5 | D5:2 C5:2 | B4:2 D5:2`,
      },
      {
        chords: "F G Em Am Dm C G C",
        melody: `A4:1.5 C5:.5 F5:2 | D5:1.5 B4:.5 G4:2 | G4 B4 E5 D5 | C5:3 - |
          D5:1.5 E5:.5 F5 A4 | G4 C5 E5 G5 | D5:2 B4:1.5 C5:.5 | C5:3 -`,
      },
      {
        chords: "Ab Bb C C Ab Bb Csus C",
        melody: `Eb5:2 C5 Eb5 | F5:2 D5 Bb4 | E5:4 | - G4 C5 D5 |
          Eb5:1.5 C5:.5 Ab4 C5 | D5:1.5 Bb4:.5 F5:2 | G5:2 F5:2 | E5:3 -`,
      },
    ],
    scorings: [
      { lead: "horn", figures: [MARCH, MARCH_DRUM] },
      { lead: "flute", second: "clarinet", figures: [SWEEP] },
      { figures: [SWEEP, DISTANT_DRUM] },
      { lead: "trumpet", second: "horn", figures: [MARCH, MARCH_DRUM, DISTANT_DRUM] },
      { lead: "cello", figures: [figure("harp", "1.453.56", 0.7)] },
    ],
  },
  vigil: {
    beatsInBar: 4,
    beatsInMinute: 80,
    themes: [
      {
        chords: "Cm Ab Fm G Cm Ebm Db G",
        melody: `G4 C5 D5 Eb5 | C5:4 | F4 Ab4 C5 F5 | D5:4 |
          Eb5:2 G4:2 | Gb4:2 Bb4:2 | Ab4:2 F4:2 | G4:3 -`,
      },
      {
        chords: "Cm Db Cm Db Fm Ab Gsus G",
        melody: `C5:3 G4 | Ab4:3 Db5 | C5:3 Eb5 | F5:2 Db5:2 |
          C5:3 Ab4 | Eb5:2 C5:2 | D5:4 | B4:2 -:2`,
      },
      {
        chords: "Ab G Ab G Fm Cm Db G",
        melody: `Eb5:2 C5:2 | D5:2 B4:2 | C5 Eb5 C5 Ab4 | G4:4 |
          Ab4:2 C5:2 | G4:2 Eb5:2 | Db5:2 F5:2 | D5:3 -`,
      },
    ],
    scorings: [
      { lead: "bell", figures: [CLOCK, HEARTBEAT] },
      { lead: "cello", figures: [CLOCK, figure("pizzicato", "33333333", 0.55)] },
      { figures: [CLOCK, HEARTBEAT, figure("harp", "..54..56", 0.7)] },
      { lead: "horn", figures: [CLOCK, DRIVE] },
      { lead: "clarinet", second: "cello", figures: [CLOCK, HEARTBEAT] },
    ],
  },
};
