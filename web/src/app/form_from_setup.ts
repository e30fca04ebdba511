/** Fills the New Game form with the terms of a game that has been played, for "Play again". */

import type { Seating, Setup, View } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";
import { PLAIN } from "./nation_choices.ts";
import { defaultForm, type NewGameForm } from "./new_game_form.ts";

type Rank = NewGameForm["rank"];

const isRank = (player: string): player is Rank => player in words.ranks.names;

/** Returns a Setup whose seats have the players that they had when the game ended. */
export function withFinalPlayers(setup: Setup, view: Pick<View, "seats">): Setup {
  const seats = setup.seats.map((seat, number) => {
    const player = view.seats[number]?.player ?? seat.player;
    return player === seat.player ? seat : { ...seat, player, personality: null, program: null };
  });
  return { ...setup, seats };
}

/** Returns the form for the same terms on a new map. The form puts the player's `own` seat first. */
export function formFromSetup(setup: Setup, own: number, mode: Seating["mode"]): NewGameForm {
  const fresh = defaultForm();
  const seats = [...setup.seats.slice(own, own + 1), ...setup.seats.toSpliced(own, 1)];
  const [player, ...rivals] = seats;
  const friends = [...seats.entries()].filter(([n, seat]) => n > 0 && seat.player === "human");
  const computers = rivals.filter((seat) => isRank(seat.player));
  const [personality = null, another] = new Set(computers.map((seat) => seat.personality));
  return {
    ...fresh,
    mode,
    name: player?.name ?? "",
    tier: setup.scenario ? fresh.tier : setup.tier,
    generator: setup.generator,
    mirrored: setup.mirrored,
    rivals: rivals.length,
    tracks: setup.tracks,
    simplified: setup.ruleset === "simplified",
    lastTurn: String(setup.last_turn ?? ""),
    handicaps: { ...seats.map((seat) => seat.handicap) },
    nations: seats.some((seat) => seat.nation) ? { ...seats.map((s) => s.nation ?? PLAIN) } : {},
    friends:
      friends.length > 0 ? Object.fromEntries(friends.map(([n]) => [n, true])) : fresh.friends,
    names: Object.fromEntries(friends.map(([n, seat]) => [n, seat.name])),
    rank: rivals.map((seat) => seat.player).find(isRank) ?? fresh.rank,
    rankIsChosen: computers.length > 0,
    personality: another === undefined ? (personality ?? "none") : "mixed",
    program: rivals.find((seat) => seat.program)?.program ?? null,
  };
}
