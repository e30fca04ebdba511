/** Words for winning: Tracks, Vigils, the Ebb, the endgame and handicaps. The ruleset names Tracks. */

import type { Candidate, Handicap, Threat } from "../protocol.ts";
import { counted, listed, turns } from "./numbers.ts";

const lose = (margin: number, one: string, many?: string) =>
  `It must lose ${counted(margin, one, many)}`;

export const victory = {
  race: {
    title: "Victory",
    label: "The race to win",
    about: "Each realm's nearest ways to win. Press for all of them (V)",
    score: (have: number, need: number) => `${have}/${need}`,
    countdown: (left: number) => `wins in ${left}`,
    exile: (left: number) => `In exile, out in ${left}`,
    out: "Out",
    conceded: "Conceded",
    you: "you",
    track: "Track",
    vigil: (length: number) => (length ? `Hold it for ${turns(length)}.` : ""),
    verdictIn: (left: number) => (left > 0 ? `${turns(left)} to go` : "Given"),
    standing: "Standing",
    tenure: "Tenure",
    ties: "Realms that finish on the same turn are ranked by Standing, and then by Tenure.",
    ebb: "The Ebb",
    ebbAbout: "So that games end, these needs fall at the end of each turn shown.",
    ebbTurn: "Turn",
    atFirst: "At first",
    issue: "Issue an Ultimatum",
    concede: "Concede",
    concedeSure: "Concede and end the turn",
    concedeAbout: "You leave the game for good. The replay can still go on from an earlier turn.",
    playOn: "Play on",
  },
  vigil: {
    warning: "A Vigil has begun",
    rival: (realm: string, track: string, left: number) =>
      `${realm} wins by ${track} in ${turns(left)}.`,
    own: (track: string, left: number) => `Hold on: you win by ${track} in ${turns(left)}.`,
    spare: (margin: number) =>
      margin ? `You have ${margin} to spare.` : "You have none to spare.",
    exile: (left: number) => `You are in exile. Take a city within ${turns(left)}, or you are out.`,
    explained:
      "It has what it needs, and must only keep it. Bring it under the need for one turn, and the countdown starts over. Its cities are revealed until then.",
    breaks: {
      standing: (margin) => `It must lose ${margin} Standing: take the marked cities`,
      capitals: (margin) => `${lose(margin, "capital")} of those marked`,
      regions: (margin) =>
        `${lose(margin, "Region")}: take a marked capital, or the cities round it`,
      landmarks: (margin) => `${lose(margin, "Landmark")}: drive off or cut off the marked guards`,
      crown: () => "Take the marked Crown city",
      works: (margin) => `It must lose ${margin} Works a turn: take the marked cities`,
      integrated: (margin) => `${lose(margin, "city", "cities")} of those marked`,
      muster: (margin) => `Destroy or drive home ${margin} Manpower of its army`,
      ports: (margin) => `${lose(margin, "port")} of those marked`,
      attrition: (margin) => `Destroy ${margin} Works more of its units than you lose`,
      liberation: () => "Take any of the marked cities",
      rivals_out: () => "Stay in the game",
      tenure: () => "Tenure cannot be taken back. Win first",
      turns: () => "Have more Standing",
    } satisfies Record<Threat["measure"], (margin: number) => string>,
    show: "Show me",
    noted: "Carry on",
    begun: (realm: string, track: string) => `${realm} is on Vigil for ${track}`,
    broken: (realm: string, track: string) => `The Vigil of ${realm} for ${track} is broken`,
    exiled: (realm: string) => `${realm} has lost its last city, and fights on in exile`,
    returned: (realm: string) => `${realm} is back from exile`,
    conceded: (realm: string) => `${realm} has conceded`,
    out: (realm: string) => `${realm} is out of the game`,
    ebbed: "The Ebb has lowered the needs",
  },
  handicaps: {
    title: "Handicaps",
    about:
      "A handicap works the same for a person as for the computer, and everyone is told of it.",
    none: "No realm has a handicap.",
    works: (realm: string) => `Works of ${realm}`,
    levy: (realm: string) => `Levy of ${realm}`,
    levyName: "Levy",
    vision: "Full vision (cheat)",
    share: (name: string, percent: number) => `${name} ${percent}%`,
    of: ({ works, levy, full_vision }: Handicap) =>
      listed([
        ...(works === 100 ? [] : [`Works ${works}%`]),
        ...(levy === 100 ? [] : [`levy ${levy}%`]),
        ...(full_vision ? ["full vision (cheat)"] : []),
      ]),
    seat: (realm: string, handicap: string) => `${realm} has ${handicap}.`,
  },
  review: {
    title: "This game",
    tracks: (names: readonly string[]) => `It is played for ${listed(names)}.`,
  },
  choosing: {
    tracks: "Ways to win",
    need: (need: number, vigil: number) => `Needs ${need}${vigil ? `, for ${turns(vigil)}` : ""}.`,
    faults: {
      nothing: "This game has nothing for it to count.",
      homeland: "A Homeland alone would win it on this map.",
    } satisfies Record<NonNullable<Candidate["fault"]>, string>,
    none: "Choose at least one way to win.",
    endless: "With no Verdict, the game goes on until somebody wins.",
    refused: (cause: string) => `That game cannot be started (${cause}).`,
  },
  replay: {
    title: "Replay",
    label: "Replay controls",
    turn: "Turn",
    opening: "The opening",
    after: (turn: number, last: number) => `Turn ${turn} of ${last}`,
    earlier: "One turn back",
    later: "One turn on",
    play: "Play",
    pause: "Pause",
    eyes: "Seen by",
    all: "All eyes",
    fogged: "Until the game is over, you see only what you saw then.",
    fork: "Play on from here",
    forkAbout: "Start a new game from this turn. This one is kept as it is",
    forked: (name: string, turn: number) => `${name}, from turn ${turn}`,
    leave: "Back to the game",
    damaged: (cause: string) => `This turn cannot be shown (${cause}).`,
  },
};
