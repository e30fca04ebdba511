/** Words for the layout of the game screen: its sheets, tools and warnings. */

export const gameScreenWords = {
  sheets: {
    raise: "Show more",
    lower: "Show less",
    closeDispatch: "Close the Dispatch",
  },
  tools: {
    title: "Tools",
    about: "The realm, lists, overlays and the whole map",
  },
  warnings: {
    label: "Warnings",
    count: (count: number) => `${count} at risk`,
    mildCount: (count: number) => `${count} exposed`,
    about: "Go to the next unit or city that is at risk",
  },
};
