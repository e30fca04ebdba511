/** A new game's terms while they are being chosen, and the Setup that they come to. */

import type { Setup, Tier } from "../protocol.ts";
import { words } from "../words/words.ts";

/** The tiers on offer, smallest first. */
export const TIERS = ["skirmish", "small", "standard", "large"] as const;

export interface Draft {
  name: string;
  tier: (typeof TIERS)[number];
  generator: Setup["generator"];
  rivals: number;
  mirrored: boolean;
  simplified: boolean;
  /** As typed. An empty `lastTurn` means the tier's own. */
  seed: string;
  lastTurn: string;
}

export const PRESETS = {
  duel: { tier: "skirmish", generator: "pangaea", rivals: 1, mirrored: false },
  mirror: { tier: "skirmish", generator: "highlands", rivals: 1, mirrored: true },
  peaks: { tier: "small", generator: "highlands", rivals: 2, mirrored: false },
  four: { tier: "small", generator: "pangaea", rivals: 3, mirrored: false },
} as const;

/** The least and the most that each typed number may be. */
export const RANGES = { seed: [0, 10 ** 15 - 1], lastTurn: [10, 999] } as const;
export const LONGEST_NAME = 40;

/** A whole number below 2^bits, from the browser's secure generator. */
export function randomBits(bits: number): number {
  const [draw = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return Number(BigInt.asUintN(bits, draw));
}

/** Short enough to read out to a friend. */
export const randomSeed = () => String(randomBits(29));

export function freshDraft(): Draft {
  return { ...PRESETS.duel, simplified: false, name: "", seed: randomSeed(), lastTurn: "" };
}

export const rivalsOn = (tier: Tier | undefined) => (tier ? tier.most_seats - 1 : 0);

/** A changed draft, with no more rivals than its map has room for. */
export function changed(
  draft: Draft,
  changes: Partial<Draft>,
  tiers: Readonly<Record<string, Tier>>,
): Draft {
  const next = { ...draft, ...changes };
  return { ...next, rivals: Math.min(next.rivals, rivalsOn(tiers[next.tier]) || next.rivals) };
}

/** A typed number, or null if it is not a whole one within its range. */
export function typed(draft: Draft, field: keyof typeof RANGES): number | null {
  const [text, [least, most]] = [draft[field].trim(), RANGES[field]];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : null;
}

/** The Setup, or null while something typed is wrong. */
export function setupOf(draft: Draft): Setup | null {
  const { tier, generator, rivals } = draft;
  const [seed, lastTurn] = [typed(draft, "seed"), typed(draft, "lastTurn")];
  if (seed === null || (lastTurn === null && draft.lastTurn.trim())) return null;
  const [usual, ...others] = words.seatNames;
  const own = draft.name.trim().slice(0, LONGEST_NAME) || usual;
  const apart = (name: string) => (name.toLowerCase() === own.toLowerCase() ? usual : name);
  const seats = [
    { name: own, player: "human" as const },
    ...others.slice(0, rivals).map((name) => ({ name: apart(name), player: "captain" as const })),
  ];
  const mirrored = draft.mirrored && rivals === 1;
  const ruleset = draft.simplified ? "simplified" : "standard";
  return { tier, generator, seed, seats, mirrored, last_turn: lastTurn, ruleset, scenario: null };
}
