/** Words for playing with other people: hot seat, sharing, challenges and play by link. */

import type { ChallengeResult, Dispute, OpenedLinkResult } from "../protocol.ts";
import { listed, turns } from "./number_format.ts";

const damaged = (cause: string) => `That link cannot be opened (${cause}). Ask for it again.`;
const has = (names: Names) => `${listed(names)} ${names.length > 1 ? "have" : "has"}`;

type Names = readonly string[];
type ReceiptText = (sender: string, receipt: OpenedLinkResult) => string;

const RECEIPTS: Record<OpenedLinkResult["verdict"], ReceiptText> = {
  taken: (sender, { turn }) => `${sender}'s link for turn ${turn} is in.`,
  motion: (sender) => `${sender} has voted to hand a seat to the computer.`,
  about_you: (sender) =>
    `${sender} has voted to hand your seat to the computer. Send your link soon to keep it.`,
  disputed: (sender) => `${sender}'s game is not the same as yours.`,
  fog_waived: (sender) => `${sender} has agreed to lift the fog.`,
  restored: () => "That is your own link. This copy was behind, and now has what you sent.",
  early: (sender) =>
    `${sender}'s link came early, and is kept until it is needed. If you have missed a link, ask for it again.`,
  needs_update: (sender) =>
    `${sender}'s link is from a later release of the game. It is kept until you update.`,
  other_build: (sender) =>
    `${sender}'s link is from a different build of the game. It is kept until you both have the same one.`,
  gone_back: (sender) => `${sender} found that your games differ, and has gone back.`,
  not_a_turn: () => "That link is not a turn. Open it from the title screen.",
  other_game: () => "That turn belongs to another game. Nothing has changed here.",
  forged: () => "That link is not from a player of this game. Nothing has changed here.",
  seat_taken: (sender) =>
    `That turn comes from a second browser that opened ${sender}'s invitation. The seat belongs to the one that answered first, so ask them to play there. Its “Play on another device” link moves the seat.`,
  tampered: (sender) => `That turn was altered after ${sender} signed it.`,
  wrong_key: (sender) =>
    `That link does not unlock the orders that ${sender} sent, so it was not used. Ask them to send their link again, from the device where they gave those orders.`,
  own: () => "That is your own link. Send it to the others, and open theirs here.",
  repeated: (sender) => `You already have that link from ${sender}.`,
  conflicting: (sender) =>
    `${sender} has already sent other orders for this turn. The first ones stand.`,
  too_early: (sender) =>
    `Too many links are waiting, so ${sender}'s was not kept. Open it again when you have caught up.`,
  stale: (sender) => `That is an old link from ${sender}, and the game has moved on.`,
  not_playing: (sender) => `${sender} is no longer playing by link, so that turn does not count.`,
  unchecked: () =>
    "This browser could not check who sent that link, so it was not used. Open it again, on a page whose address starts with https.",
  no_link: () => "There is no link to a game in that.",
  too_long: () => "That is too long to be a link to a game.",
  cut_short: () => "That link was cut short. Copy all of it, or ask for it as a file.",
  altered: () => "That link was changed on its way here. Ask for it again, or as a file.",
  newer: () =>
    "That link was made by a newer release. Reload to update the game, then open it again.",
  lacks_packs: (_, { cause }) =>
    `That link needs a pack that you do not have: ${cause}. Ask its sender for the pack, and open that file or link here.`,
  lacks_archive: (_, { cause }) =>
    `That link was made by release ${cause}, whose rules could not be downloaded or have stopped. Check that you are online, and open it again.`,
  damaged: (_, { cause }) => damaged(cause),
};

const PARTS: Record<Dispute["parts"][number], string> = {
  terms: "the map or the rules",
  units: "the units",
  cities: "the cities",
  knowledge: "what has been seen",
  rest: "the scores and records",
};

const resultText = ({ won, turns: played, standing }: ChallengeResult) =>
  won ? `won in ${turns(played)}` : `lasted ${turns(played)}, with a Standing of ${standing}`;

export const multiplayerWords = {
  players: {
    title: "Players",
    label: "Who plays",
    modes: { local: "Just me", hot_seat: "Friends, here", by_link: "Friends, by link" },
    about: {
      local: "You against the computer.",
      hot_seat: "Pass this device round. A curtain hides each realm from the next.",
      by_link: "Each plays on their own device, and sends the others a link every turn.",
    },
    trust:
      "Orders stay sealed until everybody has moved. But each player's browser holds the whole map, so the fog rests on trust. To play without that, use a server.",
    between: (people: readonly string[]) => listed(people.slice(0, 3)).slice(0, 80),
    you: "You",
    person: "A friend",
    computer: "The computer",
    realm: (number: number) => `Realm ${number}`,
    playedBy: (realm: string) => `Who plays ${realm}`,
    nobody: "Give a friend at least one realm.",
    how: "The friends play",
    ways: { hot_seat: "On this device", by_link: "By link" },
    leaving:
      "This makes a new game, which the old links do not reach. The game by link stays in Saved games.",
    apply: "Play on with these",
  },
  hotSeat: {
    turn: (turn: number) => `Turn ${turn}`,
    pass: "Pass the device on. Who is next?",
    last: "Pass the device on.",
    sit: (realm: string) => `I am ${realm}`,
    ready: (names: readonly string[]) => `${has(names)} given orders.`,
    look: (realm: string) => `${realm} is out: look back`,
    passDevice: "Pass the device on",
    wins: (realm: string) => `${realm} wins`,
  },
  share: {
    title: "Share",
    kinds: { challenge: "Challenge", position: "Position", replay: "Replay" },
    about: {
      challenge: "The same map and opponents, from the first turn.",
      position: "They take your seat as this turn began, against the computer.",
      replay: "They watch the game, turn by turn.",
    },
    toBeat: (result: ChallengeResult) => `The result to beat is yours: you ${resultText(result)}.`,
    unfinished: "Finish the game, and it carries your result for them to beat.",
    noRecord: "It carries no result, since this game was not played alone from its start.",
    cannotBeChallenge:
      "This game has terms that a challenge cannot name. Share it in one of the other ways.",
    copy: "Copy",
    copied: "Copied",
    copyFailed: "The browser would not copy it. Select the link and copy it by hand.",
    send: "Send…",
    code: "QR code",
    codeLabel: "The link as a QR code",
    file: "Save as a file",
    making: "Making the link…",
    asFile:
      "This is too long for a link. Send it as a file, for them to open from the title screen.",
    challengeFriend: "Challenge a friend",
    warnings: {
      thisComputer:
        "This address works only on this computer. Elsewhere, paste the link into “Open a file or link” in any copy of the game.",
      thisServer:
        "This address works only on this computer. To invite a friend, open the game at an address that they can reach too.",
      long: "Some chat programs cut a link of over 2,000 characters, as this is. Send it as a file, or by email.",
    },
  },
  fog: {
    share: "This game cannot be shared, since a copy of it would show the whole map.",
    players:
      "No other realm can be played here or offered to a friend, who would see all that it knows.",
    why: {
      live: "This game is being played by link. In Post, everybody can agree to lift the fog, or vote to go on without someone.",
      handover: "A friend's seat went to the computer on your vote alone.",
    },
    result: {
      live: "The map and the report stay hidden while your friends play on. They can send you the replay at the end.",
      handover:
        "The map and the report stay hidden, since a friend's seat went to the computer on your vote alone.",
    },
    openByLink: "Open Post",
  },
  spectator: {
    title: "The end of the replay",
    conceded: (realm: string, turn: number) => `${realm} conceded on turn ${turn}.`,
    out: (realm: string, turn: number) => `${realm}'s exile ran out on turn ${turn}.`,
  },
  challenge: {
    title: "A challenge",
    daily: "Daily challenge",
    day: (date: string) => `Everybody plays this map on ${date}.`,
    toBeat: (result: ChallengeResult) =>
      `${result.name || "Your friend"} ${resultText(result)}. Can you do better?`,
    open: "The same map and the same opponents as whoever sent it.",
    terms: (size: string, land: string) => `${size} · ${land}`,
    lastTurn: (turn: number) => `The last turn is ${turn}.`,
    endless: "It has no last turn.",
    accept: "Accept",
    tried: (result: ChallengeResult) => `You ${resultText(result)}.`,
    again: "Try again",
    carryOn: (turn: number) => `Carry on from turn ${turn}`,
    compared: {
      better: (result: ChallengeResult) =>
        `You beat the challenge: ${result.name} ${resultText(result)}.`,
      level: (result: ChallengeResult) =>
        `You matched the challenge: ${result.name} also ${resultText(result)}.`,
      worse: (result: ChallengeResult) =>
        `The challenge stands: ${result.name} ${resultText(result)}.`,
    },
  },
  openLink: {
    paste: "Paste a link",
    open: "Open the link",
    choose: "Choose a file",
    note: "A saved game, a challenge, an invitation, a turn, or something for the workshop. Your other games stay as they are.",
  },
  byLink: {
    title: "Post",
    /** The heading of each step, which is also the text of the button that opens the dialog. */
    steps: {
      update: "Update the game",
      retry: "The turn could not be played",
      followBack: (names: Names) => `Go back with ${listed(names)}`,
      restore: (turn: number) => `Paste your own link for turn ${turn}`,
      goBack: "Your games differ",
      invite: (names: Names) => `Invite ${listed(names)}`,
      sendOrders: (turn: number) => `Send your link for turn ${turn}`,
      sendVote: "Send your vote",
      sendKey: "Send one more link",
      sendAgreement: "Send your agreement",
      sendLast: "Send your last link",
      giveOrders: (moved: Names) =>
        moved.length > 0 ? `Your move. ${has(moved)} moved.` : "Your move",
      matchBuilds: (names: Names) => `Get the same build as ${listed(names)}`,
      wait: (names: Names) => `Waiting for ${listed(names)}`,
      done: "Nothing more to send",
    },
    /** The explanation under each heading. */
    about: {
      update: (names: Names) =>
        `${has(names)} a later release. Their link is kept, and the game carries on once you have updated.`,
      retry: {
        cryptography:
          "This browser could not seal or unlock the orders. The page's address must start with https. Nothing is lost.",
        archive:
          "This turn began in an earlier release, whose rules could not be downloaded. Go online, and try again. Nothing is lost.",
      },
      followBack: (names: Names) =>
        `${listed(names)} found that your games differ, and went back to the last turn that was the same. Everyone gives that turn's orders again.`,
      restore: (names: Names) =>
        `${has(names)} orders that you sent from another copy of this game. Find that link in your chat, and this copy will catch up.`,
      goBack: (names: Names, { parts }: Dispute, orders: Names) =>
        [
          `Your game and ${listed(names)}'s are no longer the same`,
          parts.length > 0 ? `, in ${listed(parts.map((part) => PARTS[part]))}.` : ".",
          orders.length > 0 ? ` They have different orders for ${listed(orders)}.` : "",
          " Go back and give that turn's orders again. Your next link asks the others to follow.",
        ].join(""),
      invite: "Send each friend their own invitation. Whoever answers it first has the seat.",
      sendOrders: (to: Names) =>
        `Send it to ${listed(to)}. Your orders stay sealed until everybody has moved.`,
      sendVote: (to: Names) => `Send this link to ${listed(to)}. It has your vote.`,
      sendKey: (to: Names) =>
        `Everybody has moved. Send this to ${listed(to)}: it unlocks your orders, so that the turn can be played.`,
      sendAgreement: (to: Names) =>
        `Send this link to ${listed(to)}. It says that you agree to lift the fog.`,
      sendLast: (to: Names) => `${listed(to)} cannot see the last turn without this link.`,
      welcome: (realm: string) =>
        `You are ${realm} in Every Last City. Give your orders and end the turn, and you get a link to send.`,
      giveOrders: (realm: string) =>
        `Give ${realm}'s orders and end the turn, and you get a link to send.`,
      matchBuilds: (names: Names) =>
        `${has(names)} the same release with different rules or a different computer player. Both of you update, or play at the same address, and then send your links again. Nothing is lost.`,
      waitForOrders: "When their link comes, open it or paste it here.",
      waitForKey: (turn: number) =>
        `Everybody has moved. You see turn ${turn} when their next link comes: open it, or paste it here.`,
      waitWhileOut: "You are out. To follow the game to its end, go on opening the others' links.",
      done: "Once your last link reaches the others, they have all that they need.",
    },
    update: "Update and reload",
    updating: "Fetching the update…",
    updateFailed: "The update could not be fetched. Go online, and try again.",
    updateElsewhere:
      "If this message comes back, this address does not have their version. Use “Play on another device”, below, to move to the address where they play.",
    retry: "Try again",
    goBack: (turn: number) => `Go back to turn ${turn}`,
    followBack: "Go back too",
    wrongOwnLink: "That is not the link. Look for the one that you sent from the other copy.",
    cannotRestore: "If you cannot find it, everyone can give this turn's orders again.",
    startAgain: (turn: number) => `Start turn ${turn} again`,
    play: "Give my orders",
    result: "See the result",
    outdated: (realm: string, release: string) =>
      `${realm} last wrote from release ${release}. Tell them to reload and update the game, or they cannot open your link.`,
    invitation: (realm: string) => `Invite ${realm}`,
    invitationFor: (realm: string) => `Invitation for ${realm}`,
    ownLink: (turn: number) => `Your link for turn ${turn}`,
    sendTo: (to: Names) => `Make sure that it reaches ${listed(to)}.`,
    sendEarly: (to: Names, turn: number) => `Let ${listed(to)} see turn ${turn} now`,
    sendEarlyAbout: "There is no need: your next link does this too. It only saves them the wait.",
    sendAgain: "Send your link again",
    showLink: "Your link",
    inviteAgain: (realm: string) => `Send ${realm}'s invitation again`,
    receive: "Paste a friend's link",
    take: "Take the link",
    seats: "Who has moved",
    states: {
      ready: "Has moved",
      awaited: "Yet to move",
      invited: "No answer yet",
      computer: "Computer",
      out: "Out",
    },
    absent: "Someone has stopped answering",
    absentAbout:
      "A seat passes to the computer once all the other people have voted for that. It cannot come back to this game.",
    handOver: (realm: string) => `Hand ${realm} to the computer`,
    handOverAlone: (realm: string) =>
      `${realm} will be the computer's at once and for good, and their links will no longer count. You play on, but this game can never be shared, or show its whole map at the end.`,
    handOverVote: (realm: string) =>
      `Your vote cannot be taken back. Once the others have voted too, ${realm} is the computer's for good.`,
    handOverConfirm: "Yes, hand the seat over",
    cancel: "Cancel",
    lift: "Lift the fog",
    liftAbout:
      "Once everybody has agreed, anyone may share this game, go on with it on one device, or move it to a server.",
    agreed: (names: readonly string[]) => `${has(names)} agreed.`,
    agree: "Agree to lift the fog",
    agreeQuestion: "The others will be able to see your realm. This cannot be taken back.",
    agreeSure: "Yes, I agree",
    voted: (voter: string, names: readonly string[]) =>
      `${voter} would hand ${listed(names)} to the computer.`,
    device: "Play on another device",
    deviceAbout: "This holds your key, so send it only to yourself. Then play there, and not here.",
    receipt: (receipt: OpenedLinkResult, sender: string) =>
      RECEIPTS[receipt.verdict](sender || "Its sender", receipt),
    damaged,
    unknownGame:
      "That turn belongs to a game that is not in this browser. Open its invitation first, or open the link where you play.",
    keptForInvitation:
      "That turn belongs to a game that is not in this browser. It is kept until you open the invitation here. If you play elsewhere, open the link there.",
    alreadyHere:
      "This browser already has that game, and is at least as far on, so this is the one to play.",
    otherSeat: "That is another player's seat in a game that you are in, so it was not opened.",
    updated: (turn: number) =>
      `This copy is further on, so it has taken the place of the one that was here on turn ${turn}.`,
    joined: "You have already taken up that invitation. The game is in Saved games.",
    rejoined: "You have already taken up that invitation. This is your game.",
    ownInvitation:
      "That invitation is for a friend, and you are already in this game. Send it to them.",
    insecure: "Playing by link needs a page served over HTTPS, where the browser can sign turns.",
    unsigned: "Your link cannot be made: the game's key is damaged, or the page is not on HTTPS.",
    exported: "That file holds your key, so keep it to yourself.",
  },
};
