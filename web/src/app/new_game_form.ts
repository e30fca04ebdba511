/** The values of the New Game form, and their conversion to a Setup. */

import {
  GENERATOR_VERSION,
  type Handicap,
  type MapSize,
  type ProgramName,
  type RankRating,
  type Scenario,
  type Seating,
  type SeatSetup,
  type Setup,
} from "../protocol.ts";
import { randomBits } from "../storage/random_ids.ts";
import { words } from "../words/all_ui_text.ts";
import { type NationsForm, nationChoice, nationKeyOf } from "./nation_choices.ts";
import { PRESET_NAMES, PRESETS, type PresetName, type PresetTerms } from "./presets/presets.ts";

type Personality = NonNullable<SeatSetup["personality"]>;
const PERSONALITIES: readonly Personality[] = ["lancer", "steward", "admiral"];

export interface NewGameForm extends PresetTerms, NationsForm {
  name: string;
  /** The id of a workshop map or map plug-in to use instead of the generator. */
  land: string | null;
  /** What `withChanges` last changed to make the size and the rivals fit each other. */
  fitted: { changed: "tier"; from: string } | { changed: "rivals" } | null;
  mode: Seating["mode"];
  /**
   * By seat: whether a person plays it (ignored in local mode), and the name that was typed for it.
   */
  friends: Readonly<Record<number, boolean>>;
  names: Readonly<Record<number, string>>;
  /** False while `rank` is that of a preset. */
  rankIsChosen: boolean;
  /** The bot or plug-in that plays the computer's seats instead of the built-in AI. */
  program: ProgramName | null;
  personality: Personality | "none" | "mixed";
  simplified: boolean;
  /** By seat. */
  handicaps: Readonly<Record<number, Handicap>>;
  /** The text as it was typed. An empty `lastTurn` means the tier's default. */
  seed: string;
  lastTurn: string;
}

const NO_FRIENDS: Pick<NewGameForm, "friends" | "names"> = { friends: {}, names: {} };
export const NO_HANDICAP: Handicap = { works: 100, levy: 100, full_vision: false };

/** The minimum and maximum of each number field. */
export const RANGES = { seed: [0, 10 ** 15 - 1], lastTurn: [10, 999] } as const;
export const MAX_NAME_LENGTH = 40;

/** Returns a seed that is short enough to read out to a friend. */
export const randomSeed = () => String(randomBits(29));

export function defaultForm(): NewGameForm {
  return {
    ...PRESETS.duel,
    land: null,
    fitted: null,
    handicaps: {},
    nations: {},
    rivalsNation: null,
    mode: "local",
    friends: { 1: true },
    names: {},
    rankIsChosen: false,
    program: null,
    personality: "none",
    simplified: false,
    name: "",
    seed: randomSeed(),
    lastTurn: "",
  };
}

/** Returns the changes that choose a preset. A Rank that the player has chosen is kept. */
export const presetChanges = (draft: NewGameForm, preset: PresetName): Partial<NewGameForm> => ({
  ...PRESETS[preset],
  ...(draft.rankIsChosen && { rank: draft.rank }),
  land: null,
  handicaps: {},
  fitted: null,
});

/** Returns the preset that has the form's map, number of rivals and Tracks, if there is one. */
export function presetOf(draft: NewGameForm): PresetName | undefined {
  const keyOf = ({ tier, generator, rivals, mirrored, tracks }: PresetTerms) =>
    JSON.stringify([tier, generator, rivals, mirrored && rivals === 1, tracks]);
  if (draft.land) return undefined;
  return PRESET_NAMES.find((name) => keyOf(PRESETS[name]) === keyOf(draft));
}

/**
 * Returns the form with changes applied, and with a size and a number of rivals that fit each
 * other. Whichever of the two was just chosen is kept. `sizes` come from the core, smallest first.
 * A drawn map has a fixed number of `seats`.
 */
export function withChanges(
  draft: NewGameForm,
  changes: Partial<NewGameForm>,
  sizes: readonly MapSize[],
  seats?: number,
): NewGameForm {
  const next = { ...draft, ...changes };
  if (seats) return { ...next, rivals: seats - 1, fitted: null };
  if (sizes.length === 0) return next;
  const sizeOf = (tier: string) => sizes.find((size) => size.tier === tier);
  if (changes.tier !== undefined && changes.rivals === undefined) {
    const rivals = Math.min(next.rivals, (sizeOf(next.tier)?.most_seats ?? Infinity) - 1);
    return { ...next, rivals, fitted: rivals < next.rivals ? { changed: "rivals" } : null };
  }
  // With fewer rivals again, the map goes back toward the size that the player last chose.
  const wanted = next.fitted?.changed === "tier" ? next.fitted.from : next.tier;
  const rivals = Math.min(next.rivals, Math.max(...sizes.map((size) => size.most_seats)) - 1);
  const tier = [sizeOf(wanted), ...sizes].find((size) => size && size.most_seats > rivals)?.tier;
  if (tier && tier !== wanted) {
    return {
      ...next,
      rivals,
      tier,
      fitted: sizeOf(wanted) ? { changed: "tier", from: wanted } : null,
    };
  }
  const untouched = changes.rivals === undefined && next.fitted?.changed === "rivals";
  return { ...next, rivals, tier: wanted, fitted: untouched ? next.fitted : null };
}

/** Returns the number in a field, or null if it is not an integer within the field's range. */
export function parseNumberField(draft: NewGameForm, field: keyof typeof RANGES): number | null {
  const [text, [least, most]] = [draft[field].trim(), RANGES[field]];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : null;
}

/** Returns the number fields that have a fault. The last turn may be left empty. */
export const invalidFields = (draft: NewGameForm) =>
  (["seed", "lastTurn"] as const).filter(
    (field) =>
      parseNumberField(draft, field) === null && (field === "seed" || draft[field].trim() !== ""),
  );

export const hasHandicaps = (draft: NewGameForm) =>
  seatsOf(draft).some(({ handicap }) => JSON.stringify(handicap) !== JSON.stringify(NO_HANDICAP));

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
      nation: nationKeyOf(nationChoice(draft, seat)),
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
  if (seed === null || invalidFields(draft).length > 0 || tracks?.length === 0) return null;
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
    mission: null,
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
    nation: null,
  }));
  return { ...(setupOf(defaultForm()) as Setup), scenario, seats, packs };
}
