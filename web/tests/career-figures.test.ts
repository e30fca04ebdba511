import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { backupAsJson, isBackupFile, readBackup } from "../src/career/backup_file.ts";
import { newsOf } from "../src/career/game_news.ts";
import { type FinishedGame, gameResultOf } from "../src/career/game_result.ts";
import { countedGames, dailyStreak, nationRecords, nextRank } from "../src/career/record.ts";
import type { GameResult } from "../src/career/results.ts";
import { medalGroups } from "../src/career/scenario_progress.ts";
import { gameResult, missionResult } from "./career-samples.ts";

/** Returns games from a list such as "+cadet -captain", in which a plus is a win. */
const played = (list: string) =>
  (list.match(/\S+/g) ?? []).map((game, n) =>
    gameResult(n, {
      outcome: game[0] === "+" ? "won" : "lost",
      against: game.slice(1) as GameResult["against"],
    }),
  );

test("the next Rank is above the best beaten, and one lower after three defeats", () => {
  const expected = {
    "": "lieutenant first",
    "+people -marshal -marshal -marshal": "lieutenant first",
    "+cadet": "lieutenant above",
    "+colonel +cadet": "general above",
    "+marshal": "marshal top",
    "+lieutenant -captain -captain": "captain above",
    "+lieutenant -captain -captain -captain": "lieutenant below",
    "+lieutenant -captain -captain -captain -lieutenant": "lieutenant below",
    "+lieutenant -captain -captain -captain +lieutenant": "captain above",
    "-lieutenant -lieutenant -lieutenant": "cadet below",
  };
  for (const [list, next] of Object.entries(expected)) {
    assert.equal(Object.values(nextRank(played(list))).join(" "), next, list);
  }
});

test("a streak lasts through today, and ends with a day that was missed", () => {
  const games = [12, 3, 4, 5, 6, 11, 11].map((day, n) =>
    gameResult(n, { day, outcome: n === 5 ? "won" : "lost" }),
  );
  const onDays = [12, 13, 14].map((today) => dailyStreak(games, today).current);
  const { longest, days } = dailyStreak(games, 12);
  assert.deepEqual([onDays, longest, days.get(11), days.get(12)], [[2, 2, 0], 4, true, false]);
});

test("only the first ending of a game counts", () => {
  const lost = gameResult(1, { outcome: "lost" });
  assert.deepEqual(countedGames([lost, missionResult(2), gameResult(3, { game: lost.game })]), [
    lost,
  ]);
});

test("nations and missions are listed by key, under their latest names", () => {
  const [old, renamed] = ["Hills", "Highlands"].map((name) => ({ key: "hills", name }));
  const games = [gameResult(1), ...[old, renamed].map((nation, n) => gameResult(n, { nation }))];
  assert.deepEqual(
    nationRecords(games).map(({ nation, won }) => [nation?.name, won]),
    [
      ["Highlands", 2],
      [undefined, 1],
    ],
  );
  const [campaign, standalone] = medalGroups([
    missionResult(1, { campaign: null }),
    missionResult(2, { medals: ["a"] }),
    missionResult(3, { medals: ["a", "b"], scenario: { key: "ford", name: "The Crossing" } }),
  ]);
  assert.deepEqual(
    [
      campaign?.scenarios.map(({ scenario, medals }) => [scenario.name, medals]),
      standalone?.campaign,
    ],
    [[["The Crossing", ["a", "b"]]], null],
  );
});

test("a game's news is judged against the games before it", () => {
  const games = [50, 60, 40].map((turns, n) => gameResult(n, { turns }));
  const news = games.map((game) => newsOf(games, game));
  assert.deepEqual(
    news.map(({ isFirstWin, isQuickestWin, tally }) => [isFirstWin, isQuickestWin, tally.won]),
    [
      [true, false, 1],
      [false, false, 2],
      [false, true, 3],
    ],
  );
});

const EVEN = { works: 100, levy: 100, full_vision: false };

/** Returns how a win in 30 turns against a Captain and a Cadet counts, after some changes. */
function countedAs(changes: Partial<Record<"own" | "rival" | "view" | "ending" | "game", object>>) {
  const seat = { handicap: EVEN, nation: null, out: false, conceded: false };
  const seats = [
    { ...seat, player: "human", ...changes.own },
    { ...seat, player: "cadet", ...changes.rival },
    { ...seat, player: "captain" },
  ];
  const view = { seat: 0, seats, turn: 31, outcome: { winner: 0 }, scenario: null };
  const ending = { game: "a", id: "a-b", assisted: false, has_packs: false, ...changes.ending };
  const game = { id: "x", view: { ...view, ...changes.view }, seating: { ending, gauntlet: null } };
  const result = gameResultOf({ ...game, ...changes.game } as unknown as FinishedGame, 0);
  return typeof result === "string" ? result : `${result.outcome} ${result.against}`;
}

test("a game counts against its strongest Rank only if it was even", () => {
  const [conceded, onServer] = [{ conceded: true, out: true }, { seating: { ending: null } }];
  const cases: [Parameters<typeof countedAs>[0], string][] = [
    [{}, "won captain"],
    [{ view: { outcome: { winner: null } } }, "drawn captain"],
    [{ own: conceded, view: { outcome: null } }, "lost captain"],
    [{ own: conceded, view: { outcome: null, turn: 6 } }, "abandoned"],
    [{ own: { handicap: { ...EVEN, works: 80 } } }, "won captain"],
    [{ rival: { handicap: { ...EVEN, levy: 80 } } }, "handicap"],
    [{ own: { handicap: { ...EVEN, full_vision: true } } }, "handicap"],
    [{ rival: { player: "program" } }, "programs"],
    [{ ending: { assisted: true } }, "assisted"],
    [{ ending: { has_packs: true } }, "packs"],
    [{ view: { scenario: "A lesson" } }, "scenario"],
    [{ rival: { player: "human" }, game: { sharesScreen: true } }, "shared_screen"],
    [{ rival: { player: "human" }, game: onServer }, "won people"],
    [{ game: onServer }, "server_alone"],
  ];
  for (const [changes, as] of cases) assert.equal(countedAs(changes), as, JSON.stringify(changes));
});

test("a backup is read as it was written, and each kind of damage has its cause", async () => {
  const backup = {
    career: [gameResult(1), missionResult(2, { carry: { name: "Zoë" } })],
    saves: [{ id: "a", name: "A war", base64: "e30=" }],
  };
  const file = backupAsJson(backup);
  assert.deepEqual([await isBackupFile(file), await readBackup(file)], [true, backup]);
  const whole = JSON.parse(await file.text());
  const damage: [object, RegExp][] = [
    [{ version: 2 }, /newer release/],
    [{ career: {} }, /“career” is missing/],
    [{ career: [gameResult(1), { ...gameResult(2), day: -1 }] }, /result 2 .* “day”/],
    [{ saves: [{ id: "../a", name: "", base64: "" }] }, /saved game 1/],
  ];
  for (const [changes, cause] of damage) {
    assert.match(
      String(await readBackup(new Blob([JSON.stringify({ ...whole, ...changes })]))),
      cause,
    );
  }
  const formatLast = JSON.stringify({ padding: "x".repeat(5 * 2 ** 20), ...whole });
  assert.equal(await isBackupFile(new Blob([formatLast])), true);
  assert.equal(await isBackupFile(new Blob(['{"format": "everylastcity-save"}'])), false);
});
