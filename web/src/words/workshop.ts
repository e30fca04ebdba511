/** Words for the workshop: its files, its index, bots and plug-ins, and the unit editor. */

import type {
  Fault,
  ProgramProblem,
  TrialProgress,
  UnitType,
  WorkshopFileInfo,
} from "../protocol.ts";
import { counted, listed, turns } from "./number_format.ts";

const OFFERED_BY: Partial<Record<string, string>> = { scenario: "Scenarios", campaign: "Campaign" };

export const workshopWords = {
  workshop: {
    title: "Workshop",
    pages: { own: "Your library", browse: "Find more" },
    empty:
      "Nothing is here yet. Make something, import a friend's file, or look under Find more for examples.",
    make: { map: "New map", pack: "New pack", bot: "New bot" },
    import: "Import a file",
    sections: {
      packs: [
        "Packs",
        "Ticked packs change the rules of each new game. The last to be ticked lies on top.",
      ],
      lands: [
        "Maps, scenarios and campaigns",
        "Those that are ticked are offered under New game, Scenarios or Campaign.",
      ],
      players: [
        "Bots and AI plug-ins",
        "Those that are ticked are offered as rivals under New game.",
      ],
    },
    kinds: {
      pack: "Pack",
      map: "Map",
      scenario: "Scenario",
      campaign: "Campaign",
      bot: "Python bot",
      player: "AI plug-in",
      generator: "Map plug-in",
    } satisfies Record<NonNullable<WorkshopFileInfo["kind"]>, string>,
    enable: (name: string) => `Enable ${name}`,
    edit: "Edit",
    play: "Play",
    test: "Try it",
    back: "Back to the workshop",
    added: (name: string, enabled: boolean, kind: WorkshopFileInfo["kind"]) =>
      `${name} is now in your library. ${enabled ? `${OFFERED_BY[kind ?? ""] ?? "New game"} offers it.` : "Tick it there to use it."}`,
    overruled: (top: string, under: string) =>
      `${top} removes unit types that ${under} has. To keep them, untick ${under} and tick it again, which puts it on top.`,
    leftOut: (packs: readonly string[]) =>
      `Left out, until mended in the workshop: ${listed(packs)}.`,
    copy: (when: string) => `added ${when}`,
    secondVersion: (when: string) => `second version, ${when}`,
    forked:
      "Another tab changed this while you had it open. Its version is kept, and yours is saved beside it in your library as a second version.",
    deleting: (name: string) => ({
      title: `Delete ${name}?`,
      loss: "It is taken out of your library. This cannot be undone.",
    }),
    notDeleted: (name: string) => `${name} was not deleted, because another tab has changed it.`,
    usedBy: (maps: readonly string[]) =>
      `${listed(maps)} ${maps.length > 1 ? "use" : "uses"} it, and cannot be played without it.`,
    needs: (map: string, packs: readonly string[]) =>
      packs.length > 1
        ? `${map} needs the packs ${listed(packs)}. Send those too: your friend has to add them and tick them.`
        : `${map} needs the pack ${listed(packs)}. Send that too: your friend has to add it and tick it.`,
    reference: "Reference",
    alreadyHave: (name: string) => `You already have ${name}.`,
    unreadable: (file: string) => `The browser could not read ${file}.`,
    editorUnloaded:
      "Part of the editors could not be downloaded. Until you are online, packs and maps can only be edited as text.",
    packsNotAdded:
      "The packs of the game that you opened could not be added to your library. Open its file again when you are online.",
    unstored: "The browser will not store your library. Export anything that you want to keep.",
    tooMany: (most: number) => `A game can have at most ${most} packs.`,
    incompatible: (cause: string) => `It cannot be enabled with the others: ${cause}`,
    fault: ({ line, place, cause }: Fault, file = "") =>
      [[file, line && `line ${line}`].filter(Boolean).join(", "), place, cause]
        .filter(Boolean)
        .join(": "),
    tooLong: "This is too long for a link. Export it, and send the file.",
    shareAbout: "Whoever opens this link gets a copy in their own workshop.",
    sendFile: "Send the file…",
    untitled: { pack: "My pack", map: "My map", bot: "my_bot" },
    with: (packs: readonly string[]) => `With ${listed(packs)}`,
    packs: "Packs",
    ownMap: "Or one of yours",
    ownRival: "Or one of your programs",
    notByLink: "A program cannot play in a game by link or on a server.",
    source: "The file",
    noFaults: "No faults.",
    saved: "Changes are saved as you make them.",
  },
  workshopIndex: {
    address: "Address of an index",
    placeholder: "example.org/works",
    go: "Look",
    examples: "Examples",
    note: "An index is a list of files on any web host. Its keeper will see that you have looked.",
    add: "Add",
    added: "Added",
    busy: "Fetching…",
    none: "It lists nothing.",
    notAnAddress: "That is not a web address.",
    notAnIndex: (cause: string) => `That is not an index that can be read (${cause}).`,
    refused: (address: string, status: number) => `${address} answered with status ${status}.`,
    unreachable: (address: string) =>
      `${address} could not be reached. You may be offline, or its host may not let other sites read it.`,
  },
  botConsent: {
    title: "Run somebody else's Python?",
    warning: (name: string) =>
      `${name} is a program. Here it runs in a sandbox: it is shown its own seat's view of the game, and cannot reach your saved games, your keys, your library or the network.`,
    advice:
      "It can still slow this device until it is stopped at its limit of time. On the command line there is no sandbox, so run it there only if you trust it.",
    allow: "Let it run",
    refuse: "Not now",
  },
  programs: {
    name: "A program",
    problem: ({ turn, forfeit, cause }: ProgramProblem, who: string) =>
      forfeit
        ? `${who} forfeits turn ${turn}: ${cause}.`
        : `${who} had an order refused on turn ${turn}: ${cause}.`,
    givenUp: (count: number) => `Stopped, after ${turns(count)} forfeited in a row.`,
    editor: "Python editor",
    loading: "Loading the editor…",
    unloaded: "The editor could not be loaded. It is kept for offline use once it has been online.",
    keys: "Ctrl+Enter runs it. Escape and then Tab leaves the editor.",
    botName: "Name of the bot",
    against: "Against",
    rival: (rank: string) => `Against a ${rank}`,
    run: "Run",
    stop: "Stop",
    starting: "Starting…",
    console: "What it prints",
    quiet: "Whatever it prints, and anything that goes wrong, shows here.",
    standing: ({ played, cities: [own = 0, other = 0] }: TrialProgress) =>
      `Turn ${played}: ${counted(own, "city", "cities")} against ${other}`,
    result: ({ played, outcome }: TrialProgress, name: string) => {
      const ending = { 0: "wins", 1: "loses" }[outcome?.winner ?? -1] ?? "draws";
      return `${name} ${ending} after ${turns(played)}.`;
    },
    hash: (hash: string) => `The game's hash is ${hash}.`,
    watch: "Watch the replay",
    trialName: (name: string, rank: string) => `${name} against a ${rank}`,
  },
  packEditor: {
    pages: { units: "Units", text: "Text", reference: "Reference" },
    packName: "Name of the pack",
    enabled: "Play new games with it",
    faultElsewhere: "The pack has a fault outside this editor. Mend it under Text.",
    type: "Unit type",
    add: "New type",
    addAbout: "Add a type to this pack, beginning as a copy of the one that is shown",
    copyOf: (name: string, count = 1) =>
      `New ${name}`.slice(0, 36).trimEnd() + (count > 1 ? ` ${count}` : ""),
    nameTaken: (typed: string, kept: string) =>
      `Another type is called ${typed}, so this one is still ${kept}.`,
    revert: "Undo its changes",
    remove: "Delete this type",
    reverting: (name: string) => ({
      title: `Undo the changes to ${name}?`,
      loss: "Everything that this pack changes in it is lost.",
      confirm: "Undo them for good",
    }),
    removing: (name: string) => ({
      title: `Delete ${name}?`,
      loss: "The type is taken out of this pack. This cannot be undone.",
      confirm: "Delete for good",
    }),
    marked: (name: string) => `${name} ✎`,
    name: "Name",
    purpose: "What it is for",
    icon: "Icon",
    iconName: (icon: string) => `Icon: ${icon.replaceAll("_", " ")}`,
    gait: "Moves",
    gaits: {
      foot: "On foot",
      vehicle: "As a vehicle",
      ship: "By sea",
      air: "By air",
      fixed: "Never",
    } satisfies Record<UnitType["gait"], string>,
    buildable: "Cities can build it",
    figures: {
      attack: "Attack",
      defence: "Defence",
      range: "Range",
      move: "Move",
      initiative: "Initiative",
      sight: "Sight",
      works: "Works",
      manpower: "Manpower",
      industry: "Industry",
      endurance: "Endurance",
      radius: "Radius",
      air_attack: "Air attack",
      carries: "Carries",
      hangar: "Hangar",
    },
    glossary: "What these mean",
    meanings: {
      range: "Above 1, it fires from a distance and takes no losses for that.",
      initiative: "Units with more act earlier in a turn.",
      industry: "The level that a city needs to build it.",
      endurance: "The turns that it lasts without supply.",
      radius: "How far it flies, drops, or fires on aircraft.",
      air_attack: "Its attack on an aircraft in flight.",
      carries: "The ground units that a ship takes.",
      hangar: "The aircraft that a ship is a base for.",
    },
    abilitiesTitle: "Abilities",
    abilities: {
      combat: ["Combat", "Holds a hex on land, and has a Stance and a zone of control."],
      garrison: ["Garrison", "Defends its city, and surrenders instead of retreating."],
      recon: ["Recon", "Sees detail further off, and takes only cities that you claim."],
      support: ["Support", "Fires on whoever attacks a friend within its range."],
      exploit: ["Exploit", "Moves on after routing a defender."],
      open_ground: ["Open ground", "Attacks cities and close terrain poorly."],
      govern: ["Govern", "Speeds the Integration of the city that it stands in."],
      depot: ["Depot", "Once emplaced, carries supply further."],
      irregular: ["Irregular", "Needs no supply near the city that raised it."],
      amphibious: ["Amphibious", "Attacks across a river or from a ship with no penalty."],
      engineer: ["Engineer", "Builds Installations."],
      airborne: ["Airborne", "Drops from a base, as far as its radius."],
      barrage: ["Barrage", "Its fire disorders every defender of the hex."],
      flak: ["Flak", "Fires on aircraft that come within its radius."],
      submerge: ["Submerge", "Is unseen in deep water."],
      sonar: ["Sonar", "Finds what is submerged."],
    } satisfies Record<UnitType["abilities"][number], readonly [string, string]>,
    range: (least: number, most: number, taken: number) =>
      `From ${least} to ${most}, so this is ${taken}.`,
    odds: "Clash odds",
    oddsAbout:
      "One fresh unit against another. The first figure is the strength that this type takes from the other, and the second what it loses.",
    ground: "The defender's ground",
    dugIn: "Dug in",
    columns: ["Against", "Attacking", "Defending"],
    drives: (chance: string) => `drives back ${chance}`,
    holds: (chance: string) => `holds ${chance}`,
    traded: (dealt: number, lost: number) => `${dealt} for ${lost}`,
    noFight: "–",
    peaceful: "It can neither attack nor be attacked.",
  },
};
