/** Words for the pages of campaigns and scenarios. */

import { counted } from "./number_format.ts";

export const campaignWords = {
  campaign: {
    title: "Campaign",
    offer: "One war, mission by mission",
    offerWon: (name: string, won: number) => `${name} · ${counted(won, "mission")} won`,
    afterLessons: "Begin the campaign",
    choose: "Which campaign",
    missions: "Missions",
    number: (number: string) => `Mission ${number}`,
    own: (name: string) => `${name} (from your workshop)`,
    states: { won: "won", open: "open", later: "later in the war" },
    progress: (won: number) => `${counted(won, "mission")} won`,
    branch: "The road divides here. Choose one.",
    veterans: "Veterans who come along",
    veteran: (grade: string, type: string) => `${grade} ${type}`,
    start: "Start",
    replay: "Play again",
    resume: (turn: number) => `Continue turn ${turn}`,
    restart: "Start again",
    early: "Play out of turn",
    earlyAbout: (names: readonly string[]) =>
      `It comes after ${names.join(" or ")}. You can play it now, but with no veterans.`,
    earlySure: "Play it now",
    earlyBack: "Not yet",
  },
  scenarios: {
    loading: "Fetching the missions and scenarios",
    missing:
      "The missions and scenarios could not be fetched. Connect once, and they will be kept for offline play.",
    retry: "Retry",
    kinds: { battle: "Battle", puzzle: "Puzzle", two_people: "For two people" },
    own: "From your workshop",
    minutes: (count: number) => `About ${counted(count, "minute")}`,
    shortMinutes: (count: number) => `${count} min`,
    won: "Won",
    beaten: (rank: string) => `Won against a ${rank}`,
    back: "All scenarios",
    map: (name: string) => `The map of ${name}`,
    rank: "The rival's Rank",
    against: (rank: string) => `Against a ${rank}`,
    rankAbout: (rank: string, suits: string) =>
      `${rank}: ${suits} The rival's Rank is the only difficulty, and brings no bonus.`,
    puzzleRank: "A puzzle is always played against a Captain.",
    side: "Your side",
    rival: "Who plays the other side",
    ways: { local: "Computer", hot_seat: "Hot seat", by_link: "By link", server: "On a server" },
    firstSide: (name: string) => `You have ${name}. Below is what that side is told.`,
    signIn: "Sign in to a server first, and then come back here.",
    start: "Start",
  },
};
