/**
 * The presets of the New game dialog. `terms.json` defines them, and
 * `python -m tools.write_preset_cards` writes the other two files from it.
 */

import type { RankRating, Setup, World } from "../../protocol.ts";
import lengths from "./lengths.json";
import maps from "./maps.json";
import terms from "./terms.json";

export type PresetName = keyof typeof terms;

export interface PresetTerms {
  tier: string;
  generator: Setup["generator"];
  rivals: number;
  rank: RankRating["rank"];
  mirrored: boolean;
  /** The victory Tracks, or null for the ruleset's defaults. */
  tracks: readonly string[] | null;
}

export const PRESETS = terms as Record<PresetName, PresetTerms>;
export const PRESET_NAMES = Object.keys(terms) as PresetName[];

/** A length is rounded to this many turns, since single games vary by much more. */
const LENGTH_STEP = 10;

/**
 * Returns a preset's last turn, and the rounded median of its measured games. `usual` is null if
 * none has been measured.
 */
export function lengthOf(preset: PresetName): { usual: number | null; lastTurn: number } {
  const { turns, last_turn: lastTurn } = lengths[preset];
  const median = turns[Math.floor(turns.length / 2)];
  return { usual: median ? LENGTH_STEP * Math.round(median / LENGTH_STEP) : null, lastTurn };
}

/** Returns a short preset's estimated minutes, to the nearest five, or null for a longer one. */
export function minutesOf(preset: PresetName): number | null {
  const length = lengths[preset];
  return "minutes" in length ? 5 * Math.round(length.minutes / 5) : null;
}

/** Returns one of the maps that a preset can give. */
export const sampleMapOf = (preset: PresetName) => maps[preset] as World;
