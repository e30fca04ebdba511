import type { PublicSeat, View } from "../../protocol.ts";
import { isMission } from "../../view/objectives.ts";
import { commonValue } from "../../view/unit_queries.ts";
import { trackName } from "../../view/victory_progress.ts";
import { words } from "../../words/all_ui_text.ts";

const { handicaps: say, ranks, gameSummary } = words;

/** Returns text that lists every handicap in a game, or says that there is none. */
export function handicapsText(seats: readonly Pick<PublicSeat, "name" | "handicap">[]): string {
  const given = seats.flatMap(({ name, handicap }) => {
    const text = say.of(handicap);
    return text ? say.seat(name, text) : [];
  });
  return given.join(" ") || say.none;
}

/** Returns text that says which Rank or program plays each of the computer's seats. */
export function playersText(
  seats: readonly Pick<PublicSeat, "name" | "player" | "personality">[],
): string {
  const names: Partial<Record<PublicSeat["player"], string>> = {
    ...ranks.names,
    program: words.programs.name,
  };
  const said = seats.flatMap(({ name, player, personality }) => {
    const style = personality ? ` (${ranks.personalities[personality][0]})` : "";
    return player === "human" ? [] : { name, who: (names[player] ?? player) + style };
  });
  const all = said.length > 1 && commonValue(said.map(({ who }) => who));
  return all
    ? ranks.seat(ranks.everyRival, all)
    : said.map((s) => ranks.seat(s.name, s.who)).join(" ");
}

/** Summarises one game's own settings: its Tracks, AI players and handicaps. */
export function GameSettingsSummary({ view }: { view: View }) {
  const names = view.goals.map(({ track }) => trackName(view.rules, track));
  return (
    <p class="review">
      <b>{gameSummary.title}.</b>{" "}
      {isMission(view) ? words.objectives.decide : gameSummary.tracks(names)}{" "}
      {playersText(view.seats)} {handicapsText(view.seats)}
    </p>
  );
}
