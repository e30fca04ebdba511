/** Words for games, links and results that come from an earlier release. */

export const upgradeWords = {
  upgrades: {
    loadingArchive: (release: string) => `Loading the rules of release ${release}…`,
    upgraded: (from: string, to: string) =>
      `This game comes from release ${from}. It carries on under the rules of ${to}, with its own map and numbers.`,
    dropped: (count: number) =>
      count === 1
        ? "One of your orders for this turn is no longer allowed, and was dropped."
        : `${count} of your orders for this turn are no longer allowed, and were dropped.`,
    unreadableOrder: "This release cannot read the order.",
    repeated: (reason: string, count: number) => (count > 1 ? `${reason} (×${count})` : reason),
    otherRules: "That result was set under other rules.",
    asFile:
      "This game comes from an earlier release, and a link can replay only one release's rules. Send it as a file, for them to open from the title screen.",
  },
};
