/**
 * The table that says how the client words, offers and draws every Posture. tsc fails here if a
 * Posture has no entry, or an aim has no button.
 */

import { distance } from "../map/geometry.ts";
import type { Tile } from "../map/scene_types.ts";
import type { Posture, View } from "../protocol.ts";
import { reworded } from "../words/apply_pack_word_replacements.ts";
import type { ButtonName, PostureButton, PostureDefinition } from "./posture_definition_type.ts";

const POSTURES = {
  move: {
    name: "Move",
    target: ({ waypoints }, names) => names.destination(waypoints.at(-1) ?? 0),
    current: (place) => `Moving to ${place}`,
    proposed: () => "Move here",
    mark: null,
    showsArrival: true,
    buttons: {
      go: {
        label: "Move",
        about: "Choose a hex to move to, a city to take or an enemy to attack",
        icon: "M4 19c0-8 5-11 15-11M15 3.5L20 8l-5 4.5",
        aiming: { by: "hex", prompts: ["Choose a hex on the map."] },
      },
    },
  },
  explore: {
    name: "Explore",
    target: null,
    current: () => "Exploring",
    proposed: () => "Explore",
    mark: null,
    buttons: {
      explore: {
        label: "Explore",
        about: "Uncover the map by itself, keeping clear of enemies",
        icon: "M12 3a9 9 0 1 1 0 18a9 9 0 1 1 0-18M16 8l-2.5 5.5L8 16l2.5-5.5z",
        aiming: { by: "nothing" },
      },
    },
  },
  take: {
    name: "Take",
    target: ({ city }, names) => names.city(city),
    current: (city) => `Taking ${city}`,
    proposed: (city) => `Take ${city}`,
    mark: null,
    showsArrival: true,
    buttons: {},
  },
  hunt: {
    name: "Hunt",
    target: ({ contact }, names) => names.contact(contact),
    current: (enemy) => `Attacking ${enemy}`,
    proposed: (enemy) => `Attack ${enemy}`,
    mark: null,
    showsArrival: true,
    buttons: {},
  },
  defend: {
    name: "Defend",
    target: ({ centre }, names) => names.location(centre),
    current: (place) => `Defending ${place}`,
    proposed: () => "Defend here",
    // Every resting unit has such an area, so marking them all would clutter the map.
    mark: (_, area) => (area.style === "standing" ? null : { kind: "defend", ...area }),
    showsArrival: true,
    buttons: {
      defend: {
        label: "Defend",
        about: "Dig in here, and strike at nearby enemies when the odds are good",
        icon: "M12 3l8 3v6c0 4-3 7.5-8 9c-5-1.5-8-5-8-9V6z",
        aiming: { by: "hex", prompts: ["Choose the place to defend."] },
      },
    },
  },
  govern: {
    name: "Govern",
    target: ({ city }, names) => names.city(city),
    current: (city) => `Governing ${city}`.trim(),
    proposed: () => "Govern here",
    mark: null,
    showsArrival: true,
    buttons: {
      govern: {
        label: "Govern",
        about: "Integrate the cities that are most worth it, one after another",
        icon: "M12 2v20M6 5h12v10l-6 3l-6-3zM9.5 10h5",
        aiming: { by: "preset", posture: { kind: "govern", city: null }, ability: "govern" },
      },
    },
  },
  garrison: {
    name: "Garrison",
    target: ({ city }, names) => names.city(city),
    current: (city) => (city ? `Garrisoning ${city}` : "Garrison, if a city is short of guards"),
    proposed: () => "Garrison",
    mark: null,
    showsArrival: true,
    buttons: {
      garrison: {
        label: "Garrison",
        about: "Keep order in this city, or the nearest that is short, until Militia relieve it",
        icon: "M6 21V4h3v3h2V4h2v3h2V4h3v17zM4 21h16M12 12v3",
        aiming: { by: "hex", prompts: ["Choose one of your cities."] },
      },
    },
  },
  extend_supply: {
    name: "Extend Supply",
    target: ({ toward }, names) => (toward === null ? "" : names.location(toward)),
    current: (place) => `Extending supply ${place}`.trim(),
    proposed: () => "Extend supply this way",
    mark: null,
    showsArrival: true,
    buttons: {
      extend: {
        label: "Extend supply",
        about: "Go toward whoever lacks supply, and emplace where supply ends",
        icon: "M2 9l6-3l6 3v7l-6 3l-6-3zM16 12.5h6M19.5 10l2.5 2.5l-2.5 2.5",
        aiming: {
          by: "preset",
          posture: { kind: "extend_supply", toward: null },
          ability: "depot",
        },
      },
    },
  },
  rally: {
    name: "Rally",
    target: ({ point }, names) => names.location(point),
    current: (place) => `Rallying ${place}`,
    proposed: () => "Rally here",
    mark: null,
    showsArrival: true,
    // Whole Theatres rally at once.
    hidesArrows: true,
    buttons: {},
  },
  raze: {
    name: "Raze",
    target: null,
    current: () => "Razing the city this turn",
    proposed: () => "Raze",
    mark: null,
    buttons: {},
  },
  hold_line: {
    name: "Hold Line",
    target: ({ waypoints }, names) => names.midway(waypoints),
    current: (place) => `Holding the line ${place}`,
    proposed: () => "Hold this line",
    mark: (_, area, view) => ({
      kind: "front",
      ...area,
      rear: centralCityBehind(view, area.tiles),
    }),
    showsArrival: true,
    fadesArrows: true,
    buttons: {
      line: {
        label: "Hold Line",
        about: "Man a front that you draw, and close it up again after losses",
        icon: "M2 16h20M4 16l2.5-6L9 16M15 16l2.5-6l2.5 6M9.5 16L12 10l2.5 6",
        aiming: {
          by: "line",
          prompts: [
            "Drag along the front, or choose one end of it.",
            "Choose the front's other end.",
          ],
        },
      },
    },
  },
  patrol: {
    name: "Patrol",
    target: ({ waypoints }, names) => names.midway(waypoints),
    current: (place) => `Patrolling ${place}`,
    proposed: () => "Patrol this way",
    mark: (_, area) => ({ kind: "patrol", ...area }),
    hidesArrows: true,
    fadesArrows: true,
    buttons: {
      patrol: {
        label: "Patrol",
        about: "Go round a beat that you draw, and strike at enemies near it",
        icon: "M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7M11 4l3 3l-3 3M13 14l-3 3l3 3",
        aiming: {
          by: "line",
          prompts: [
            "Drag along the beat, or choose where it starts.",
            "Choose where the beat turns.",
          ],
        },
      },
    },
  },
  escort: {
    name: "Escort",
    target: ({ ward }, names) => names.ownUnit(ward),
    current: (ward) => `Escorting ${ward}`,
    proposed: (ward) => `Escort ${ward}`,
    mark: null,
    buttons: {
      escort: {
        label: "Escort",
        about: "Go wherever another unit goes, and strike at enemies near it",
        icon: "M12 9.5a2.5 2.5 0 1 1 0 5a2.5 2.5 0 1 1 0-5M7 5a9 9 0 0 0 0 14M17 5a9 9 0 0 1 0 14",
        aiming: { by: "hex", prompts: ["Choose one of your units to escort."] },
      },
    },
  },
  support: {
    name: "Support",
    target: ({ ward }, names) => names.ownUnit(ward),
    current: (ward) => `Supporting ${ward}`,
    proposed: (ward) => `Support ${ward}`,
    mark: null,
    buttons: {
      support: {
        label: "Support",
        about: "Follow another unit out of harm's way, and fire on enemies near it",
        icon: "M3 19C5 5 15 3 20 14M15.5 13l5 2l1-5M9 19h5",
        aiming: { by: "hex", prompts: ["Choose one of your units to support."] },
      },
    },
  },
  refit: {
    name: "Refit",
    target: null,
    current: () => "Refitting",
    proposed: () => "Refit",
    mark: null,
    buttons: {
      refit: {
        label: "Refit",
        about: "Go where there is supply, and rest until whole",
        icon: "M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5z",
        aiming: { by: "nothing" },
      },
    },
  },
  embark: {
    name: "Embark",
    target: ({ ship }, names) => names.ownUnit(ship),
    current: (ship) => `Boarding ${ship}`,
    proposed: (ship) => `Board ${ship}`,
    mark: null,
    buttons: {},
  },
  ferry: {
    name: "Ferry",
    target: ({ end }, names) => names.destination(end),
    current: (place) => `Ferrying troops to ${place}`,
    proposed: (place) => `Ferry troops to ${place}`,
    mark: ({ start, end }, area) => ({ kind: "ferry", ...area, start, end }),
    hidesArrows: true,
    fadesArrows: true,
    buttons: {
      ferry: {
        label: "Ferry",
        about: "Carry idle troops from one shore to another, again and again",
        icon: "M3 14h18l-3 6H6zM6 7.5h12M9 4.5l-3 3l3 3M15 4.5l3 3l-3 3",
        aiming: {
          by: "ends",
          prompts: [
            "Drag from the shore where troops wait to the far one, or choose the first.",
            "Choose the shore to land them on.",
          ],
        },
      },
    },
  },
  invade: {
    name: "Invade",
    target: ({ beach }, names) => names.location(beach),
    current: (place) => `Invading ${place}`,
    proposed: (place) => `Invade ${place}`,
    mark: ({ beach }, area) => ({ kind: "beachhead", ...area, centre: beach }),
    buttons: {
      invade: {
        label: "Invade",
        about: "Find ships, load, sail and land at a beach",
        icon: "M2 19c2-2 3 2 5 0s3 2 5 0M14 20h8M4 14c2-7 10-9 14 0M14 12.5l4.5 2.5L20 10",
        aiming: { by: "hex", prompts: ["Choose the beach."] },
      },
    },
  },
  build: {
    name: "Build",
    target: ({ what, sites }, names) => names.installation(what, sites),
    current: (works) => `Building ${works}`,
    proposed: (works) => `Build ${works}`,
    mark: ({ what }, area) => ({ kind: "build", ...area, what }),
    buttons: {
      road: {
        label: "Road",
        about: "Build a Road along a line that you draw",
        icon: "M9 3L4 21M15 3l5 18M12 5v2M12 11v2M12 17v3",
        aiming: {
          by: "line",
          prompts: [
            "Drag along the Road, or choose where it starts.",
            "Choose where the Road ends.",
          ],
        },
      },
      fort: {
        label: "Fort",
        about: "Build a Fort, which strengthens its defenders",
        icon: "M3 19V9h4v3h3V9h4v3h3V9h4v10z",
        aiming: { by: "hex", prompts: ["Choose where to build the Fort."] },
      },
      watchtower: {
        label: "Watchtower",
        about: "Build a Watchtower, which sees far",
        icon: "M7 7l5-4l5 4v3H7zM9 10L7 21M15 10l2 11M8.5 14l8 5M15.5 14l-8 5",
        aiming: { by: "hex", prompts: ["Choose where to build the Watchtower."] },
      },
      airfield: {
        label: "Airfield",
        about: "Build an Airfield, a base for aircraft and Paratroops",
        icon: "M12 2v15M3 12l9-5l9 5M8.5 18l3.5-2l3.5 2M4 22h16",
        aiming: { by: "hex", prompts: ["Choose where to build the Airfield."] },
      },
    },
  },
  drop: {
    name: "Drop",
    target: ({ zone }, names) => names.location(zone),
    current: (place) => `Dropping ${place}`,
    proposed: () => "Drop here",
    mark: ({ zone }, { style }) => ({ kind: "drop", tiles: [zone], style, centre: zone }),
    buttons: {
      drop: {
        label: "Drop",
        about: "Go to a base within range, and drop from the air",
        icon: "M4 11a8 8 0 0 1 16 0zM4 11l8 10l8-10M12 11v10",
        aiming: { by: "hex", prompts: ["Choose where to drop."] },
      },
    },
  },
  recon: {
    name: "Recon",
    target: ({ centre }, names) => names.location(centre),
    current: (place) => `Flying reconnaissance ${place}`,
    proposed: () => "Fly reconnaissance here",
    mark: ({ centre }, { style }) => ({ kind: "recon", tiles: [centre], style, centre }),
    buttons: {
      recon: {
        label: "Recon",
        about: "Fly to a place and back every turn",
        icon: "M10 3.5a6.5 6.5 0 1 1 0 13a6.5 6.5 0 1 1 0-13M15 15l6 6",
        aiming: { by: "hex", prompts: ["Choose where to look."] },
      },
    },
  },
  strike: {
    name: "Strike",
    target: ({ centre }, names) => names.around(centre),
    current: (place) => `Seeking targets ${place}`,
    proposed: () => "Strike here",
    mark: ({ centre }, area) => ({ kind: "strike", ...area, centre }),
    buttons: {
      strike: {
        label: "Strike",
        about: "Attack the best target near a place every turn",
        icon: "M12 5a7 7 0 1 1 0 14a7 7 0 1 1 0-14M12 2v6M12 16v6M2 12h6M16 12h6",
        aiming: { by: "hex", prompts: ["Choose where to strike."] },
      },
    },
  },
  intercept: {
    name: "Intercept",
    target: ({ centre }, names) => names.location(centre),
    current: (place) => `Intercepting ${place}`,
    proposed: () => "Intercept here",
    mark: ({ centre }, area) => ({ kind: "intercept", ...area, centre }),
    buttons: {
      intercept: {
        label: "Intercept",
        about: "Attack the first enemy aircraft that comes near a place in each turn",
        icon: "M3 6h18M12 21V9M7 15l5-6l5 6M9.5 21h5",
        aiming: { by: "hex", prompts: ["Choose the place to cover."] },
      },
    },
  },
} satisfies { [P in Posture as P["kind"]]: PostureDefinition<P> };

type DefinedButton = {
  [K in Posture["kind"]]: keyof (typeof POSTURES)[K]["buttons"];
}[Posture["kind"]];

/** The buttons of all the Postures. A missing property here is an aim with no button above. */
export const POSTURE_BUTTONS: Record<ButtonName, PostureButton> = Object.fromEntries(
  Object.values(POSTURES).flatMap(({ buttons }) => Object.entries(buttons)),
) as Record<DefinedButton, PostureButton>;

/** Returns the entry for a Posture. Pass any text from it through `reworded`. */
export const definitionOf = ({ kind }: Posture) => POSTURES[kind] as PostureDefinition<Posture>;

/** Returns the name of a kind of Posture, or "" if there is no such kind. */
export const postureName = (kind: string) =>
  kind in POSTURES ? reworded(POSTURES[kind as Posture["kind"]].name) : "";

export const buttonLabel = (name: ButtonName) => reworded(POSTURE_BUTTONS[name].label);

/** Returns the seat's most central city that is not on `line`. */
function centralCityBehind({ atlas, forces }: View, line: readonly Tile[]): Tile | null {
  const cities = Object.keys(forces.cities).map(Number);
  const remoteness = (tile: Tile) =>
    cities.reduce((sum, city) => sum + distance(atlas, tile, city), 0);
  const behind = cities.filter((city) => !line.includes(city));
  const scores = behind.map(remoteness);
  return behind[scores.indexOf(Math.min(...scores))] ?? null;
}
