/** Words for the key to the map's marks. */

export const mapKeyWords = {
  mapKey: {
    title: "Map key",
    city: "Ash",
    more: "Every mark, in the rules",
    entries: {
      front: ["The front", "Where two realms meet."],
      advance: ["Hatching", "Ground won last turn, in the winner's colour."],
      lost: ["A skull", "It could be destroyed this turn."],
      hurt: ["An exclamation mark", "It could be badly hurt this turn."],
      ahead: ["An amber hex", "Where that unit would be attacked, after its move."],
      strength: ["The bar", "Green is strength. Amber is disorder, which rest removes."],
      idle: ["Three dots", "It needs orders."],
      stack: ["A number", "That many units share the hex."],
      routed: ["Tilted, with a flag", "It is routed, and takes no orders until it rallies."],
      isolated: ["A red cross", "It is cut off from supply, and will weaken."],
      dugIn: ["Sandbags", "It is dug in, and harder to shift."],
      stance: ["A shield, or arrowheads", "Its Stance: Hold, or Assault."],
      formation: ["A coloured tag", "Its Formation, which takes orders as one."],
      remembered: ["Faded", "An enemy as it was last seen, with the turns since."],
      unknown: ["A question mark", "Something too far off to identify."],
      building: ["After a city's name", "What it builds, and how soon."],
      traits: ["Under a city's name", "Its level of Industry, and its traits."],
      integration: ["A gold ring", "How far a Cadre has governed the city."],
      claim: ["A dashed ring", "A city that you claim. Send a unit to take it."],
      depot: ["A green roof", "A Depot that is supplying the land around it."],
    } as const,
  },
};
