/** Words for command by policy: the order stack, Sanctions, Reflexes, Formations, and "Why?". */

import type { Deed, Response, Sanctions, Until } from "../protocol.ts";
import { counted, listed, ordinal } from "./numbers.ts";

const midSentence = (text: string) => text.charAt(0).toLowerCase() + text.slice(1);

export const command = {
  pages: {
    label: "About the selection",
    unit: "State",
    orders: "Orders",
    sanctions: "Sanctions",
    formation: "Formation",
    why: "Why?",
  },
  tasks: {
    label: "Order stack",
    none: "No job in hand.",
    mixed: "These units have different orders.",
    ofFormation: (name: string) => `These are the orders of ${name}. Select it to change them.`,
    suspended: (reflex: string) => `The Reflex “${reflex}” comes first.`,
    add: "Add a job",
    addAbout: "Give further orders, to be done in turn. Holding Shift does the same",
    adding: "Each order now comes after the last.",
    done: "Done",
    later: (job: string) => `Then ${midSentence(job)}`,
    more: (count: number) => `Then ${count} more`,
    remove: (place: number) => `Remove job ${place}`,
    until: (place: number) => `When job ${place} ends`,
    untilDone: "Until it is done",
    untilStopped: "Until it is stopped",
    endless: "This job is never done. Choose what ends it, or the next will not start.",
    untilTurn: (turn: number) => `Until turn ${turn}`,
    conditions: {
      contact: "Until an enemy is near",
      whole: "Until at full strength",
      cut_off: "Until cut off",
    } satisfies Record<NonNullable<Until["condition"]>, string>,
  },
  sanctions: {
    fight: "Fights",
    fights: {
      never: ["Never", "It does not even fire in support, or from Hold."],
      defence: ["In defence", "It holds and supports, but starts no attack."],
      odds: ["At odds", ""],
      always: ["Freely", ""],
    } satisfies Record<Sanctions["fight"], [string, string]>,
    odds: "Attacks at no worse than",
    ratio: (own: number, their: number) => `${own} to ${their}`,
    stray: "Strays from its job",
    hexes: (count: number) => counted(count, "hex", "hexes"),
    anyDistance: "Any",
    supply: "Goes where it is",
    supplies: { supplied: "Supplied", extended: "Extended", isolated: "Even isolated" },
    withdraw: "Withdraws below strength",
    stays: "Stays",
    reflexes: "Reflexes",
  },
  reflexes: {
    contact: {
      name: "New Contact",
      about: "Halts a march for the turn",
      why: "It saw a new enemy near its way, and halted by Reflex.",
    },
    under_fire: {
      name: "Under fire",
      about: "Goes for the gun, or moves off",
      why: "It was shelled, and answers by Reflex.",
    },
    worn: {
      name: "Worn down",
      about: "Withdraws to refit",
      why: "It is worn down, and withdraws by Reflex until it is fit.",
    },
    cut_off: {
      name: "Cut off",
      about: "Breaks out toward supply",
      why: "The enemy has cut it off, and it breaks out by Reflex.",
    },
    empty_city: {
      name: "Empty city",
      about: "Walks into one next door",
      why: "It found a city empty, and takes it by Reflex.",
    },
  } satisfies Record<Response["reflex"], { name: string; about: string; why: string }>,
  formations: {
    about: "A Formation takes one order, keeps together, and shares out the work.",
    none: "Select some units, and press Form up.",
    form: "Form up",
    formAbout: "Make these units a Formation, which takes one order (F)",
    sorts: { land: "Corps", sea: "Fleet", air: "Air Wing", joint: "Task Force" },
    numbered: (count: number, sort: string) => `${ordinal(count)} ${sort}`,
    name: "The Formation's name",
    select: (name: string) => `Select ${name}`,
    add: (name: string) => `Add to ${name}`,
    join: "Add to a Formation",
    leave: "Leave the Formation",
    rejoin: "Follow its orders again",
    breakUp: "Break up",
    breakUpNamed: (name: string) => `Break up ${name}`,
    recruits: "Recruits",
    noRecruits: "Takes no recruits",
    recruitsFrom: (theatre: string) => `Takes recruits from ${theatre}`,
    empty: "No units",
    needy: (count: number) => `${count} ${count === 1 ? "needs" : "need"} orders`,
    gather: "Select more",
    gatherAbout: "Add units to the selection. Holding Shift does the same",
    gathering: (count: number) => `${count} selected. Pick more units, or drag a box round them.`,
  },
  why: {
    last: "Last turn",
    now: "Now",
    still: "It stayed where it was.",
    acts: {
      moved: (place) => `It moved to ${place}.`,
      attacked: (place, motive) => `It attacked ${place}${motive}.`,
      flew: (place, motive) => `It flew a sortie ${place}${motive}.`,
      boarded: (place) => `It went aboard ${place}.`,
      built: (place) => `It worked on an Installation ${place}.`,
    } satisfies Record<Deed["act"], (place: string, motive: string) => string>,
    motives: {
      objective: ", since that was its objective",
      in_the_way: ", since the enemy stood in its way",
      chance: ", since it saw a good chance",
    } satisfies Record<NonNullable<Deed["motive"]>, string>,
    reckoned: (share: string) => `It expected to have ${share} of the power in that fight.`,
    attacked: (count: number, result: string) =>
      `It was attacked${count > 1 ? ` ${count} times` : ""}, and ${result}.`,
    firedOn: "It came under fire in the air.",
    byOrder: (posture: string) => `That was under your order, ${posture}.`,
    byFormation: (name: string | undefined, posture: string) =>
      `That was its part in ${name ?? "its Formation"}: ${posture}.`,
    byReflex: (reflex: string) => `That was the Reflex “${reflex}”, and no order of yours.`,
    resumes: (job: string) => `Afterwards it goes back to ${midSentence(job)}.`,
    noTask: (name: string) => `It belongs to ${name}, which has no orders.`,
    detached: (name: string, job: string) =>
      `It is acting apart from ${name}, which is ${midSentence(job)}.`,
    inStep: (name: string) => `It shares that job with the rest of ${name}.`,
    sidePart: (name: string, job: string) =>
      `That is its part while ${name} is ${midSentence(job)}.`,
    sanctioned: (limits: readonly string[]) => `Under its Sanctions it ${listed(limits)}.`,
    limits: {
      never: "never fights",
      defence: "fights only in defence",
      odds: (share: string) => `attacks only with ${share} of the power`,
      stray: (hexes: number) => `keeps within ${counted(hexes, "hex", "hexes")} of its job`,
      supply: (state: string) => `goes no further than ${state.toLowerCase()} ground`,
      withdraw: (level: number) =>
        level ? `withdraws below ${level} strength` : "never withdraws",
    },
  },
};
