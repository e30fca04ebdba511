/** Words for the first screen of the New game dialog: its cards, and the summary beside Start. */

import { counted, listed } from "./number_format.ts";

/** "a Captain", "an Admiral" or "3 Captains". */
const some = (count: number, one: string) =>
  count === 1 ? `${/^[aeiou]/i.test(one) ? "an" : "a"} ${one}` : counted(count, one);

export const newGameWords = {
  newGame: {
    presets: "Choose a game",
    preset: {
      lightning: ["Lightning war", "A whole war, with the armies ready."],
      border: ["Border war", "A rival next door, and four free cities."],
      duel: ["Duel", "One rival, on one island."],
      mirror: ["Even match", "A mirrored map, fought over at the passes."],
      crown: ["The Crown", "A race for the Metropolis in the middle."],
      isles: ["The isles", "An island each. Ports win the war."],
      four: ["Four realms", "One great island, and no friends."],
      war: ["The long war", "Two shores, and many ways to win."],
    } as const,
    length: (turns: number) => `About ${turns} turns`,
    minutes: (minutes: number) => `About ${minutes} minutes`,
    limit: (turns: number) => `Up to ${turns} turns`,
    friends: (count: number) => some(count, "friend"),
    players: (count: number) => some(count, "player"),
    ofRank: some,
    programs: (count: number, name: string) => (count === 1 ? name : `${count} of ${name}`),
    against: (rivals: readonly string[]) => `Against ${listed(rivals)}`,
    generatedMap: (size: string, land: string) => `${size} ${land} map`,
    summary: (name: string, against: string) => `${name}. ${against}.`,
    options: "More options",
    optionsAbout: "Friends, Rank, map, rules",
    lobbyOptionsAbout: "Name, pace, players, map, rules",
    packs: (names: readonly string[]) => `With ${listed(names)}.`,
    sections: { lobby: "The room", players: "Players", map: "Map", rules: "Rules" },
    fitted: {
      tier: (from: string, to: string, rivals: number) =>
        `The map is now ${to}: ${from} has no room for ${counted(rivals, "rival")}.`,
      rivals: (tier: string, rivals: number) =>
        `There ${rivals === 1 ? "is" : "are"} now ${counted(rivals, "rival")}: ${tier} has no room for more.`,
    },
    drawnFor: (realms: number) => `This map is drawn for ${counted(realms, "realm")}.`,
    invalid: (field: string) => `${field} needs correcting, under More options.`,
  },
};
