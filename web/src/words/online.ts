/** Words for playing on a server. */

import type { Room } from "../protocol.ts";
import { counted, listed } from "./number_format.ts";

const TIME_UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
] as const;

/** Formats a duration in the largest unit that divides it exactly. */
function durationText(seconds: number): string {
  const [size, name] = TIME_UNITS.find(([each]) => seconds % each === 0) ?? TIME_UNITS[3];
  return counted(seconds / size, name);
}

function clockText(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  if (hours > 0) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export const onlineWords = {
  online: {
    title: "Play online",
    tab: (title: string) => `Your move · ${title}`,
    calling: "Calling the server…",
    absent: "This copy of the game has no server.",
    hosting:
      "Online games are played at a server's own address, so open the link that your host sends you. Anybody can run one:",
    command: "everylastcity serve --host 0.0.0.0",
    serverless: "New game also lets friends play on one device or by link, with no server.",
    unreachable: "The server cannot be reached. Try again in a moment.",
    intercepted: (status: number) =>
      `Something else answered in the server's place (status ${status}), such as a proxy or a network's sign-in page.`,
    proxyLimit:
      "A proxy in front of the server refused it as too large. The host can raise that limit.",
    signedOut: "This device is not signed in.",
    retry: "Try again",
    reconnecting: "Reconnecting…",
    welcome: "Play live, or a turn a day. The server keeps the fog, so nobody has to be trusted.",
    invited: ({ name, phase }: Room) =>
      `You are invited to ${phase === "lobby" ? "play in" : "watch"} ${name}. Give a name, and you are in.`,
    name: "Your name",
    enter: "Play as a guest",
    returning: "I have played here before",
    signIn: "Sign in",
    code: "Code from your other device",
    link: "Link this device",
    privacy: "A name is all that is asked. Nothing here tracks you.",
    host: "Host a game",
    uploadGame: "Bring a saved game",
    uploadGameAbout:
      "A copy goes to the server, which begins its turn again and draws new luck for the fights.",
    savedGame: "Saved game",
    upload: "Open its lobby",
    own: "Your games",
    noGames: "None yet. Host one and send its link, or join one below.",
    open: "Open games",
    noneOpen: "Nobody has listed a game just now.",
    join: "Join",
    watch: "Watch",
    play: "Play",
    room: "Details",
    lobby: "Lobby",
    terms: (size: string, realms: number, pace: number) =>
      `${size} · ${counted(realms, "realm")} · ${durationText(pace)} a turn`,
    yourMove: ({ name, turn }: Room) => `Your move in ${name}: turn ${turn}.`,
    otherServer: (address: string) => `That link is for the server at ${address}. Open it there.`,
    seatless: "You have no seat in that game.",
    someGame: "an online game",
    notTaken: (game: string, turn: number, cause: string) =>
      `Your last orders for turn ${turn} of ${game} were not taken. ${cause}`,
    late: "They reached the server after the turn had closed.",
    overridden: "Another device had changed them.",
    departed: (realm: string, game: string) =>
      `The player of ${realm} has left ${game}. A Captain has that seat now.`,
    unseated: {
      signedOut:
        "This device was signed out, or its account was deleted. The server takes no more orders from it.",
      left: "Your account has left this game on another device, and a Captain has your seat.",
    },
    lapsed: {
      some: "Time ran out. The orders that you had given were played.",
      none: "Time ran out before you gave an order. After two such turns, the computer steps in.",
    },
    unsent: (obstacle: string | null) =>
      `${obstacle ?? "No connection."} Your orders are kept, and will be sent while this site is open.`,
    waiting: (games: readonly string[]) =>
      `Your orders in ${listed(games)} have yet to reach the server. They will be sent while this site is open.`,
    pageIsOlder:
      "The server has a newer release of the game. Reload this page to play online. Your orders are kept.",
    serverIsOlder:
      "The server has an older release of the game than this page. Whoever runs it must update it. Your orders are kept.",
    haltedGame: (game: string) => `${game} is halted, so it cannot be opened.`,
    saveConflict: {
      title: "Played on another device",
      about: "Another device has saved this game since this one did.",
      theirs: "Go on from the other device",
      own: "Go on from this device",
      ownAbout: (turn: number) => `Turn ${turn} · as a separate game`,
      safe: "Either way, nothing that you have played is lost.",
    },
    noRoomForBoth:
      "The browser could not keep this device's copy too, so that one was not replaced.",
    otherDevices: "From your other devices",
    savedAt: (turn: number, when: string) => `Turn ${turn} · ${when}`,
    kept: (name: string, turn: number) => `${name} (split at turn ${turn})`,
    syncPaused: (cause: string) => `Your saved games are not being copied just now. ${cause}`,
    refused: (game: string, cause: string) => `${game} was not copied to your account. ${cause}`,
  },
  room: {
    title: "The room",
    named: (host: string) => `${host}'s war`,
    name: "Name of the game",
    pace: "Time for each turn",
    duration: durationText,
    clock: clockText,
    paceAbout:
      "A turn is played as soon as everybody has ended it. The players can change this later.",
    listed: "List it for anybody on this server",
    unseen: "The server draws the map, and nobody sees it beforehand.",
    create: "Open the lobby",
    knownMap: "The host brought this map, and may have seen all of it.",
    state: {
      lobby: (free: number) =>
        free > 0 ? `Waiting for ${counted(free, "player")}` : "Waiting for all to be ready",
      yours: "Your move",
      waiting: (names: readonly string[]) => `Waiting for ${listed(names)}`,
      conceding: "You concede once this turn is played",
      resolving: "The turn is being played…",
      paused: "Paused: everybody is away",
      halted: "Halted by a fault on the server",
      away: "The computer is playing for you",
      over: "The game is over",
      won: (name: string) => `${name} won`,
      moved: "The game has left the server",
      gone: "You are no longer in this game",
    },
    halted: {
      why: {
        unreadable: "The server cannot read its copy of this game.",
        upgrade_failed: "The server could not move this game to the rules of its new release.",
        turn_failed: "The server met an error when it played this turn.",
      },
      waits: "The clock has stopped, and your orders are kept.",
      tell: "Tell whoever runs the server. It tries again when it is restarted.",
      exportAll: "Export the game as stored",
      exportAllAbout:
        "It is a ZIP file of the server's copy, with a save in it if one can be made.",
      exportOwn: "Export my part as stored",
      exportOwnAbout:
        "It has only what your realm knows, since the game may yet resume. For all of it, every player must agree to take the game off the server.",
      file: (game: string) => `${game} - Every Last City.zip`,
    },
    turn: (turn: number, state: string) => `Turn ${turn} · ${state}`,
    left: "Time left",
    invite: "Invitation",
    inviteWatchers: "Invite spectators",
    choices: "Your choices",
    vote: "Vote",
    inviteAbout: { lobby: "Send this to your friends.", begun: "Whoever opens this can watch." },
    local: "This address works only on this computer.",
    seats: "Seats",
    free: "Free",
    person: "A player",
    take: "Sit here",
    unseat: (name: string) => `Free the seat of ${name}`,
    seatless: "You have no seat. Take one if it is free, or stay to watch.",
    you: (name: string) => `${name} (you)`,
    seatStatus: {
      ready: "Ready",
      unready: "Not ready",
      committed: "Has moved",
      thinking: "To move",
      away: "Away",
      out: "Out",
    },
    presence: { on: "Present", off: "Not present" },
    score: (standing: number, track?: string) =>
      `Standing ${standing}${track ? ` · ${track}` : ""}`,
    spectators: (count: number) => `${counted(count, "spectator")}.`,
    watching:
      "You are following the scores. The map stays hidden, so that nobody can scout by watching, and the whole replay opens here when the game is over.",
    ready: "I am ready",
    unready: "Wait for me",
    play: "Go to the game",
    back: "Back to the map",
    replay: "Watch the replay",
    fetch: "Play it on this device",
    fetchAbout:
      "It opens as a game for friends here. Players, in its menu, can make it one by link.",
    changeOrders: "Change orders",
    away: "Let the computer play for me",
    awayAbout: "It also steps in if you let two deadlines pass.",
    comeBack: "Take my seat back",
    paceVotes: (name: string, pace: number) => `${name} would like ${durationText(pace)} a turn.`,
    agree: "Agree",
    paceChanged: (pace: number) => `Everybody has agreed: a turn now lasts ${durationText(pace)}.`,
    paceRule: "It changes once all who are present choose the same.",
    leaveOptions: "Leaving, or taking the game off the server",
    release: "I agree to take the game off the server",
    releaseAbout:
      "Once every player agrees, it ends here, and each can open all of it on their own device. From then on the fog rests on trust.",
    releasing: (names: readonly string[]) => `${listed(names)} would take the game off the server.`,
    leave: "Leave this game",
    leaveAbout:
      "The computer takes your seat for good. To concede instead, see Victory in the menu.",
    confirm: "Leave for good",
    stay: "Stay",
    toTitle: "Go to the title",
    status: {
      saving: "Sending your orders…",
      saved: "The server has your orders.",
      failed: "Your orders have yet to reach the server.",
    },
  },
  account: {
    title: "Account",
    guest: (name: string) => `You are ${name}.`,
    devices: (count: number) => `${counted(count, "device")} signed in.`,
    onlyThisBrowser:
      "Only this browser knows your games. Add a passphrase or a second device to keep them.",
    reminder: "Only this browser knows your seat. With a passphrase, you can sign in anywhere.",
    remind: "Choose a passphrase",
    other: "Already have an account?",
    otherAbout: "Your games as a guest move to the account that you sign in to.",
    lapsed:
      "Notifications of your move have stopped, since the browser or its service refused them. Account can turn them on again.",
    savesSynced: "Your own saved games are copied here too, except those played by link.",
    notify: "Notify me when it is my move",
    noPush: "This browser gives notifications only to a page served over HTTPS.",
    blocked:
      "This browser has not allowed notifications. Allow them in its settings for this site.",
    unsubscribed: "This browser could not reach its notification service.",
    signingIn: "Signing in",
    name: "Account name",
    passphrase: "Passphrase",
    passphraseAbout: (least: number) =>
      `With your name, it signs you in anywhere. Use at least ${least} characters. It cannot be recovered.`,
    protect: "Set the passphrase",
    protected: "Your passphrase is set.",
    device: "Another device",
    pair: "Show a code",
    pairAbout: (minutes: number) =>
      `On the other device, choose Play online and type this within ${minutes} minutes.`,
    others: "Sign the other devices out",
    data: "Your data",
    export: "Export my data",
    file: "My data - Every Last City.json",
    signOut: "Sign out",
    erase: "Delete my account",
    eraseAbout:
      "This deletes your name and saves from the server, and the computer takes your seats. Games that others still play keep your realm's name.",
    confirm: "Delete for good",
    keep: "Keep it",
  },
};
