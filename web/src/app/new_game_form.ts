/** The values of the New Game form, and their conversion to a Setup. */

import {
  GENERATOR_VERSION,
  type Handicap,
  type ProgramName,
  type RankRating,
  type Scenario,
  type Seating,
  type SeatSetup,
  type Setup,
  type Tier,
} from "../protocol.ts";
import { randomBits } from "../storage/random_ids.ts";
import { words } from "../words/all_ui_text.ts";

/** Returns the names of the tiers, smallest first. */
export const tierNamesBySize = (tiers: Readonly<Record<string, Tier>>) =>
  Object.entries(tiers)
    .sort(([, a], [, b]) => a.width * a.height - b.width * b.height)
    .map(([name]) => name);

type Personality = NonNullable<SeatSetup["personality"]>;
const PERSONALITIES: readonly Personality[] = ["lancer", "steward", "admiral"];

export interface NewGameForm {
  name: string;
  tier: string;
  generator: Setup["generator"];
  /** The id of a workshop map or map plug-in to use instead of the generator. */
  land: string | null;
  rivals: number;
  mode: Seating["mode"];
  /**
   * By seat: whether a person plays it (ignored in local mode), and the name that was typed for it.
   */
  friends: Readonly<Record<number, boolean>>;
  names: Readonly<Record<number, string>>;
  rank: RankRating["rank"];
  /** The bot or plug-in that plays the computer's seats instead of the built-in AI. */
  program: ProgramName | null;
  personality: Personality | "none" | "mixed";
  mirrored: boolean;
  simplified: boolean;
  /** The victory Tracks, or null for the ruleset's defaults. */
  tracks: readonly string[] | null;
  /** By seat. */
  handicaps: Readonly<Record<number, Handicap>>;
  /** The text as it was typed. An empty `lastTurn` means the tier's default. */
  seed: string;
  lastTurn: string;
}

const NO_FRIENDS: Pick<NewGameForm, "friends" | "names"> = { friends: {}, names: {} };
export const NO_HANDICAP: Handicap = { works: 100, levy: 100, full_vision: false };

const preset = (
  tier: NewGameForm["tier"],
  generator: NewGameForm["generator"],
  rivals: number,
  tracks: NewGameForm["tracks"] = null,
) => ({ tier, generator, rivals, tracks, land: null, mirrored: false, handicaps: {} });

export const PRESETS = {
  duel: preset("skirmish", "pangaea", 1),
  mirror: { ...preset("skirmish", "highlands", 1), mirrored: true },
  crown: preset("small", "highlands", 2, ["conquest", "keys", "crown", "verdict"]),
  isles: preset("small", "archipelago", 2, ["conquest", "capitals", "admiralty", "verdict"]),
  four: preset("small", "pangaea", 3),
  war: preset("standard", "continents", 5, [
    "conquest",
    "dominion",
    "capitals",
    "hegemony",
    "arsenal",
    "liberation",
    "verdict",
  ]),
} satisfies Record<string, Partial<NewGameForm>>;

/** The minimum and maximum of each number field. */
export const RANGES = { seed: [0, 10 ** 15 - 1], lastTurn: [10, 999] } as const;
export const MAX_NAME_LENGTH = 40;

/** Returns a seed that is short enough to read out to a friend. */
export const randomSeed = () => String(randomBits(29));

export function defaultForm(): NewGameForm {
  return {
    ...PRESETS.duel,
    mode: "local",
    friends: { 1: true },
    names: {},
    rank: "lieutenant",
    program: null,
    personality: "none",
    simplified: false,
    name: "",
    seed: randomSeed(),
    lastTurn: "",
  };
}

export const maxRivalsOn = (tier: Tier | undefined) => (tier ? tier.most_seats - 1 : 0);

/**
 * Returns the form with changes applied. The number of rivals is set by the map's `seats` if given,
 * and is otherwise limited by the tier.
 */
export function withChanges(
  draft: NewGameForm,
  changes: Partial<NewGameForm>,
  tiers: Readonly<Record<string, Tier>>,
  seats?: number,
): NewGameForm {
  const next = { ...draft, ...changes };
  if (seats) return { ...next, rivals: seats - 1 };
  return { ...next, rivals: Math.min(next.rivals, maxRivalsOn(tiers[next.tier]) || next.rivals) };
}

/** Returns the number in a field, or null if it is not an integer within the field's range. */
export function parseNumberField(draft: NewGameForm, field: keyof typeof RANGES): number | null {
  const [text, [least, most]] = [draft[field].trim(), RANGES[field]];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : null;
}

/** Bots and plug-ins can run only in a game that is played on one device. */
export const allowsPrograms = ({ mode }: NewGameForm) => mode === "local" || mode === "hot_seat";

/** Returns the seats of the Setup: the player's first, and then the rivals'. */
export function seatsOf(draft: NewGameForm): Setup["seats"] {
  const { name, rivals, rank, personality, handicaps } = draft;
  const { friends, names } = draft.mode === "local" ? NO_FRIENDS : draft;
  const program = allowsPrograms(draft) ? draft.program : null;
  const [usual, ...others] = words.seatNames;
  const own = name.trim().slice(0, MAX_NAME_LENGTH) || usual;
  const apart = (other: string) => (other.toLowerCase() === own.toLowerCase() ? usual : other);
  const leaning = (seat: number) => {
    if (personality === "mixed") return PERSONALITIES[(seat - 1) % PERSONALITIES.length] ?? null;
    return personality === "none" ? null : personality;
  };
  return [own, ...others.slice(0, rivals).map(apart)].map((each, seat) => {
    const person = seat === 0 || friends[seat];
    return {
      name: names[seat] ?? each,
      player: person ? "human" : program ? "program" : rank,
      personality: person || program ? null : leaning(seat),
      program: person ? null : program,
      handicap: handicaps[seat] ?? NO_HANDICAP,
    };
  });
}

/** Returns whether the mode needs two or more people, but the form has only one. */
export const lacksFriendSeat = (draft: NewGameForm) =>
  (draft.mode === "hot_seat" || draft.mode === "by_link") &&
  seatsOf(draft).filter(({ player }) => player === "human").length < 2;

/** Returns a challenge's Setup with the default names for its seats. */
export function withDefaultSeatNames(setup: Setup): Setup {
  const seats = setup.seats.map((seat, n) => ({ ...seat, name: words.seatNames[n] ?? seat.name }));
  return setup.scenario ? setup : { ...setup, seats };
}

/** Returns the Setup, or null if a field is invalid or no victory Track is chosen. */
export function setupOf(draft: NewGameForm): Setup | null {
  const { tier, generator, rivals, tracks } = draft;
  const [seed, lastTurn] = [parseNumberField(draft, "seed"), parseNumberField(draft, "lastTurn")];
  if (seed === null || (lastTurn === null && draft.lastTurn.trim())) return null;
  if (tracks?.length === 0) return null;
  return {
    tier,
    generator,
    seed,
    seats: seatsOf(draft),
    mirrored: draft.mirrored && rivals === 1,
    last_turn: lastTurn,
    ruleset: draft.simplified ? "simplified" : "standard",
    scenario: null,
    tracks,
    packs: [],
    generator_version: GENERATOR_VERSION,
  };
}

/** Returns the Setup to play a drawn map or a scenario unchanged, with the player in `seat`. */
export function scenarioSetup(
  scenario: Scenario,
  seat: number,
  rank: RankRating["rank"],
  packs: Setup["packs"],
): Setup {
  const seats = scenario.sides.map(({ name }, n) => ({
    name,
    player: n === seat ? ("human" as const) : rank,
    personality: null,
    program: null,
    handicap: NO_HANDICAP,
  }));
  return { ...(setupOf(defaultForm()) as Setup), scenario, seats, packs };
}
