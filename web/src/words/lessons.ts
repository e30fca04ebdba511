/** Words for the lessons. Each step has a heading and a text. */

export const lessonWords = {
  lessons: {
    label: "Lesson",
    about:
      "Play the first one first. Each of the others takes a few minutes, and teaches one idea.",
    learnt: "Won",
    progress: (step: number, steps: number) => `${step} of ${steps}`,
    instruction: "What to do",
    press: "Press",
    click: "Click",
    tap: "Tap",
    steer: (moves: string, place: string) => `Move the cursor ${moves}, to ${place}`,
    moves: {
      left: (count: number) => `${count} left`,
      right: (count: number) => `${count} right`,
      up: (count: number) => `${count} up`,
      down: (count: number) => `${count} down`,
    },
    confirm: (key: string, place: string) => `Press the ${key} key, at ${place}`,
    watch: "Watch the turn play out",
    read: "Got it",
    flank: "the hex beside the enemy",
    next: "Next lesson",
    again: "Try again",
    playRealGame: "Play a real game",
    steps: {
      march: [
        "Send out your Infantry",
        "Highcastle is your only city. Ashford, up the road, is yours by right and stands empty.",
      ],
      explore: [
        "Uncover the map",
        "The blank paper is unexplored. A Scout sees far, and can find its own way.",
      ],
      turn: [
        "Let the turn play out",
        "Nothing moves until you end the turn, and then everyone moves at once. A unit keeps its job until it is done.",
      ],
      build: [
        "Choose what to build",
        "Ashford is yours. Each city builds with its own Works, and crews its units from your pool of Manpower.",
      ],
      fight: [
        "Take a city by force",
        "Brackwater lies to the east, and has Militia. Send every unit that is free. You see the odds before you give the order.",
      ],
      govern: [
        "Govern what you take",
        "A conquest gives little at first. Its Integration, the gold ring, grows while it has a garrison, and much faster with a Cadre. You have one here. In a real game, build your own.",
      ],
      settle: [
        "Give it time",
        "Your Cadre is on its way. Play on runs quiet turns until something happens. Keep going until the ring is half full.",
      ],
      supply: [
        "Keep to your supply",
        "A settled city feeds the land round it, in green. Brackwater now feeds the road east. Beyond supply, an army starves.",
      ],
      win: [
        "Take every last city",
        "Redgate is your rival's only city, and Infantry guard the road. Send the whole army: your Artillery will fire from behind the line.",
      ],
      waste: [
        "See where supply ends",
        "Farhold must fall before the last turn. Units weaken beyond supply, and then starve.",
      ],
      depots: [
        "Send the Depots ahead",
        "A Depot walks to the edge of supply, emplaces there, and carries it further. Point both at Farhold.",
      ],
      chain: [
        "Let the chain grow",
        "The second Depot draws on the first. Watch the green spread, and keep the army back until it has.",
      ],
      advance: [
        "March on a full stomach",
        "Now the army can reach Farhold whole, and mend between attacks.",
      ],
      flanks: [
        "Close the way back",
        "A beaten unit cannot retreat into a hex next to one of yours. Before you attack, put Armour on both its flanks.",
      ],
      pocket: [
        "Crush the pocket",
        "Each flank adds to an attack, and a unit that routs with nowhere to run surrenders. Destroy all three, and you meet the need of Attrition, which counts their cost in Works.",
      ],
      vigil: [
        "Keep the Vigil",
        "You have met the need of a Track. Hold it until the countdown ends, and you win.",
      ],
      strait: [
        "Clear the strait",
        "A Transport is unarmed, and all aboard go down with it. Sink the enemy Destroyer first.",
      ],
      embark: [
        "Order the landing",
        "Send troops at a city over the water. An idle Transport fetches them, sails and lands them.",
      ],
      ashore: [
        "Take the port",
        "Your own port feeds them across the water, but only so far. Do not linger.",
      ],
      loyal: [
        "Your people remember",
        "A city of your Homeland comes back whole the moment you retake it. It needs no garrison and no Cadre.",
      ],
      unrest: [
        "The occupier cannot rest",
        "Highcastle is thinly held, and your army near it stirs its Unrest. In time Partisans rise, and it revolts to you. Or storm it.",
      ],
      liberate: [
        "Turn the tables",
        "Your Homeland is whole. Take the occupier's own capital, and you win by Liberation.",
      ],
    } as const,
  },
};
