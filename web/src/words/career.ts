/** Words for the career, the backup that holds it, and the rematch. */

import { counted, listed, turns } from "./number_format.ts";

interface Tally {
  won: number;
  lost: number;
  drawn: number;
}

const withSeparators = (count: number) => count.toLocaleString("en-GB");
const days = (count: number) => counted(count, "day");
const tally = ({ won, lost, drawn }: Tally) =>
  `${won} won, ${lost} lost${drawn > 0 ? `, ${drawn} drawn` : ""}`;

export const careerWords = {
  career: {
    title: "Career",
    empty: "Your record begins with the first game that you finish.",
    summary: (games: number, won: number, medals: number) =>
      `${listed([
        ...(games > 0 ? [counted(games, "game"), counted(won, "victory", "victories")] : []),
        ...(medals > 0 || games === 0 ? [counted(medals, "medal")] : []),
      ])}.`,
    tally,
    next: {
      title: "The Rank to try next",
      why: {
        first: () => "A fair first rival. It fights, but it makes mistakes.",
        above: (below: string) => `You have beaten a ${below}. This is the next step up.`,
        below: (_: string, defeats: number) =>
          `Your last ${defeats} games at about this level were defeats. One win brings the next Rank back.`,
        top: () => "You have beaten the best there is. Try to do it sooner.",
      },
      play: (rank: string) => `Play a ${rank}`,
      sameTerms: "A new map, on the same terms",
    },
    daily: {
      title: "Daily streak",
      streak: (count: number) => (count > 0 ? `${days(count)} in a row` : "No streak yet"),
      lapsed: "No streak now",
      longest: (count: number) => `Your longest is ${days(count)}.`,
      about: "Finish each day's challenge, won or lost.",
      week: "The last seven days",
      day: { won: "won", played: "finished", missed: "not played", open: "still to play" },
      play: "Today's challenge",
    },
    ranks: {
      title: "Against each Rank",
      unmet: "Not met yet",
      quickest: (count: number) => `Best: ${turns(count)}`,
    },
    nations: {
      title: "With each nation",
      unled: "Not led yet",
      plain: "The plain start",
      best: (rank: string) => `Has beaten a ${rank}`,
    },
    medals: {
      title: "Medals",
      none: "Each mission and scenario has medals to win. They will be here.",
      scenarios: "Scenarios",
      total: (count: number) => counted(count, "medal"),
      won: (rank: string | null) => (rank ? `Won against a ${rank}` : "Won"),
      notWon: "Not won yet",
    },
    latest: {
      title: "Latest games",
      outcome: { won: "Victory", lost: "Defeat", drawn: "Draw" },
      against: (rival: string, count: number) => `against ${rival}, in ${turns(count)}`,
    },
    /** Whom a game was against. */
    rival: (rank: string | null, rivals = 1) =>
      rank === null
        ? "people"
        : `a ${rank}${rivals > 1 ? ` and ${counted(rivals - 1, "other")}` : ""}`,
    kept: {
      browser: "Your career is kept in this browser. A backup holds it, with all your saved games.",
      account: "Your career is kept in this browser, and copied to your account.",
      unstored: "The browser would not store your latest results. Export a backup to keep them.",
    },
    notCopied: (cause: string) => `Your career has not been copied to your account. ${cause}`,
    full: (most: number) => `A career has room for ${withSeparators(most)} results.`,
    news: {
      title: "Your career",
      firstWin: (rival: string) => `Your first win against ${rival}.`,
      quickestWin: (rival: string) => `Your quickest win against ${rival}.`,
      firstWithNation: (nation: string) => `Your first win with ${nation}.`,
      record: (rival: string, record: Tally) => `Against ${rival}: ${tally(record)}.`,
      recordSoFar: (record: Tally) => `That makes ${tally(record)}.`,
      tryNext: (rank: string) => `Try a ${rank} next.`,
      streak: (count: number) =>
        count > 1 ? `The daily challenge, ${days(count)} in a row.` : "A daily streak begins.",
      countedBefore: "Your career has this game already, as it first ended.",
      uncounted: {
        abandoned: "A game that is given up so early does not count in your career.",
        server_alone: "On a server, only games against people count in your career.",
        assisted:
          "This game was taken up part-way or changed its players, so it does not count in your career.",
        packs: "A game with packs does not count against a Rank in your career.",
        programs: "A game against a bot does not count in your career.",
        handicap: "A game with a handicap in your favour does not count in your career.",
      },
    },
  },
  backup: {
    export: "Export a backup",
    exportAbout: "Your career and all your saved games, in one file",
    fileName: "Backup",
    leftOut: (names: readonly string[]) =>
      `The backup has no room for ${listed(names)}. Export such a game by itself, from Saved games.`,
    title: "Opening a backup",
    working: (done: number, all: number) => `Reading game ${done + 1} of ${all}…`,
    nothingNew: "This browser already had everything in it.",
    added: (results: number, games: number) =>
      `Added ${listed([
        ...(results > 0 ? [`${counted(results, "result")} to your career`] : []),
        ...(games > 0 || results === 0 ? [counted(games, "saved game")] : []),
      ])}.`,
    held: (games: number) => `${counted(games, "game was", "games were")} here already.`,
    saveFailed: (name: string, cause: string) => `${name} was not added: ${cause}.`,
    faults: {
      tooLarge: (mebibytes: number) => `it is a backup of over ${mebibytes} MiB`,
      notJson: "it is a backup that is cut short or damaged",
      newer: "it is a backup from a newer release",
      lacks: (field: string) => `it is a backup whose “${field}” is missing or damaged`,
      tooManyResults: (most: number) => `its career has over ${withSeparators(most)} results`,
      tooManySaves: (most: number) => `it has over ${withSeparators(most)} saved games`,
      overfills: (most: number) => `your career would have over ${withSeparators(most)} results`,
      result: (number: number, field: string) =>
        field === "length"
          ? `result ${number} of its career is too large`
          : `result ${number} of its career has no valid “${field}”`,
      save: (number: number) => `its saved game ${number} is damaged`,
      notBase64: "its data is damaged",
      notStored: "the browser would not store it",
      openElsewhere: "it is open in another tab",
    },
  },
  rematch: {
    ask: "Rematch",
    about: "The same people and terms, on a new map. In a scenario, two people change sides",
    accept: "Accept the rematch",
    open: "Go to the rematch",
    offered: (who: string) => `${who} offers a rematch.`,
    offeredOf: (who: string, game: string) => `${who} offers a rematch of ${game}.`,
    told: "The other players have been offered this rematch. It begins when they accept.",
    bothAsked: "Your friend asked for the rematch too. It is this same game, so just play.",
  },
};
