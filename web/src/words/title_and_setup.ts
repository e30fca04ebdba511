/** Words for the screens outside a game: title, setup, saves, settings, notices and crashes. */

import { counted } from "./number_format.ts";

/** The fields of a saved game's summary that the list of games describes. */
interface SavedGameState {
  turn: number;
  seats: number;
  over: boolean;
  post?: { waiting: boolean; toSend?: boolean };
}

export const titleAndSetupWords = {
  title: "Every Last City",
  motto: "One city. A blank map. Take them all.",
  seatNames: [
    "Azure League",
    "Crimson Crown",
    "Golden Republic",
    "Iron Compact",
    "Sky Federation",
    "Jade Union",
    "Rose Regency",
    "Amber March",
    "Violet Throne",
    "Umber Hold",
    "Linden Pact",
    "Claret Duchy",
  ] as const,
  menu: {
    title: "Menu",
    resume: "Continue",
    quick: "Quick game",
    quickAbout: "A short war with the computer",
    create: "New game",
    learn: "Learn",
    learnAbout: "A guided first game, in ten minutes",
    scenarios: "Scenarios",
    install: "Install",
    saves: "Saved games",
    open: "Open a file or link",
    rules: "Rules",
    settings: "Settings",
    victory: "Victory, or conceding",
    keys: "Controls",
    credits: "Credits and licences",
    export: "Export this game",
    leave: "Save and go to the title",
    close: "Close",
  },
  rulebook: {
    search: "Search the rules",
    pages: "Pages",
    found: (count: number, instead: string | null) =>
      count > 0
        ? counted(count, "passage") + (instead ? ` for “${instead}”` : "")
        : "Nothing matches. Try another word, or choose a page.",
    place: (page: string, section: string) => (section ? `${page} · ${section}` : page),
  },
  loading: {
    engine: "Loading the game",
    opening: "Unrolling the map…",
  },
  setup: {
    name: "Your realm",
    tier: "Size",
    tiers: {
      valley: "Valley",
      border: "Border",
      skirmish: "Skirmish",
      small: "Small",
      standard: "Standard",
      large: "Large",
      huge: "Huge",
      colossal: "Colossal",
    },
    tierAbout: (width: number, height: number, cities: number) =>
      `${width} × ${height} hexes, ${cities} cities`,
    generator: "Land",
    generators: {
      pangaea: "Pangaea",
      highlands: "Highlands",
      continents: "Continents",
      archipelago: "Archipelago",
    },
    generatorAbout: {
      pangaea: "One great island. Every city can be reached on foot.",
      highlands: "Rugged land from edge to edge, fought over at the passes.",
      continents: "Great lands with a sea between. Build a fleet to reach the other shore.",
      archipelago: "An island each, and more to settle. The war is won by landings.",
    },
    rivals: "Rivals",
    lastTurn: "Last turn",
    seed: "Map number",
    reroll: "Another map",
    mirrored: "Mirror the map for an even duel",
    simplified: "Simplified rules, with no Manpower",
    playAs: (side: string) => `Play ${side}`,
    side: (cities: number) => counted(cities, "city", "cities"),
    hide: "Keep the map a surprise",
    hidden: "Terra incognita",
    drawing: "Surveying…",
    preview: "A preview of the map",
    start: "Start",
    faults: {
      seed: () => "Enter a whole number of up to 15 digits.",
      lastTurn: (least: number, most: number) => `Enter a whole number from ${least} to ${most}.`,
    },
  },
  saves: {
    none: "No games are saved in this browser yet.",
    about: "Games save themselves in this browser. Export one to keep it or move it elsewhere.",
    name: (place: string) => `The war of ${place}`,
    state: ({ turn, seats, over, post }: SavedGameState) => {
      if (post?.toSend) return `${over ? "Finished" : `Turn ${turn}`} · You have a link to send`;
      if (over) return `Finished · ${counted(seats, "realm")}`;
      const byLink = post?.waiting ? "Waiting for a link" : "Your move, by link";
      return `Turn ${turn} · ${post ? byLink : counted(seats, "realm")}`;
    },
    rename: "Name",
    play: "Open",
    export: "Export",
    remove: "Delete",
    confirm: "Delete for good",
    keep: "Keep",
    status: { saving: "Saving…", saved: "Saved", failed: "Not saved" },
    failed: "The browser would not store this turn. Export the game to keep it.",
    copyOf: (name: string) => `${name} (copy)`,
    unsaved: {
      title: "This game is not saved",
      about:
        "The browser would not store your latest moves. Export the game to keep them, and open that file later with Open a file or link.",
      exported: "The exported file has everything. The save in this browser does not.",
      stay: "Stay in the game",
      abandon: "Leave and lose them",
      leave: "Leave",
    },
    reminder: {
      title: "Keep a copy",
      game: "This browser may clear saved games that are left unused.",
      byLink:
        "This browser may clear its saved games. One export, with the links in your chat, can bring this one back.",
      export: "Export a copy",
      later: "Not now",
    },
  },
  settings: {
    theme: "Light",
    themes: { system: "As the device", light: "Daylight", dark: "Lamplight" },
    speed: "Playback speed",
    text: "Text size",
    motion: "Motion",
    motions: { system: "As the device", reduced: "Reduced", full: "Full" },
    sound: "Sound",
    mute: "Mute",
    cycle: "Select the next idle unit after each order",
    hints: "Show hints",
    coach: "Show the coach",
    allControls: "Show every control from the first turn",
    hand: "Thumb, on a phone",
    hands: { left: "Left", right: "Right" },
  },
  notices: {
    missing: "That game is no longer stored in this browser.",
    elsewhere: "That game is open in another tab. Close it there first.",
    waiting: "That game is open in another tab. It will open here once you close it there.",
    copied:
      "This game has also been played in another tab, so this one is now a separate copy. Both are in Saved games.",
    moved: "A link has opened that game in another tab.",
    renameFailed: "The browser would not store the new name.",
    unreadable: "the browser could not read it",
    tooLarge: (gibibytes: number) => `it is larger than ${gibibytes} GiB`,
    openFailed: (cause: string) => `That cannot be opened: ${cause}.`,
    dismiss: "Dismiss",
    update: "A new version of the game is ready.",
    applyUpdate: "Reload",
  },
  failure: {
    title: "The game has stopped",
    loading: "It could not be loaded. Check your connection, then try again.",
    playing:
      "Its engine failed. Your game is kept up to your last order, and carries on from there.",
    retry: "Try again",
    export: "Export the last save",
    details: "What went wrong",
  },
};
