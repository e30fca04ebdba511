/**
 * The scene: the plain data that the map draws. It has no rules. Its parts are immutable, and are
 * replaced when they change.
 */

/** A hex's row-major index. Hexes are pointy-top, and odd rows sit half a hex further east. */
export type Tile = number;

/** The owner of anything that no seat owns. */
export const NEUTRAL = -1;

export interface SceneAtlas {
  width: number;
  height: number;
  regions: readonly { name: string; capital: Tile; label: Tile }[];
  /**
   * The Region of every hex, run-length encoded: a Region's index, then a number of consecutive
   * tiles, and so on.
   */
  region_runs: readonly number[];
  landmarks: readonly {
    name: string;
    type: "peak" | "pass" | "ford" | "cape" | "wood" | "fen" | "fort" | "tower";
    tile: Tile;
  }[];
}

export interface CityMark {
  tile: Tile;
  name: string;
  size: "town" | "city" | "metropolis";
  owner: number;
  /** A seat's starting capital. */
  capital: boolean;
  /** The viewer claims it but does not hold it. */
  claimed: boolean;
  /** 0 to 100 for the viewer's own cities, else null. */
  integration: number | null;
  /** What one of the viewer's cities is building, and the words for how long that will take. */
  building: { icon: string; wait: string | null } | null;
  /** One of the viewer's cities needs attention. */
  alert: boolean;
  /** The names of its traits' icons: academy, citadel, quarry, harbour, foundry, granary... */
  traits: readonly string[];
  /** 1 to 4, or null when it is not known. */
  industry: number | null;
  /** The turns until one of the viewer's cities revolts, raises a Partisan or is integrated. */
  countdown: { to: "revolt" | "partisan" | "integrated"; turns: number } | null;
}

export type CounterDomain = "land" | "sea" | "air";
export type Installation = "road" | "fort" | "watchtower" | "airfield";

export interface Counter {
  id: number;
  tile: Tile;
  domain: CounterDomain;
  /** Null when only the presence of something is known. */
  owner: number | null;
  /** The silhouette's name, or null when the type is not known. */
  icon: string | null;
  /** 0 to 100, or null. */
  strength: number | null;
  /** False when strength is known only in thirds. */
  exact: boolean;
  disorder: number | null;
  /** 0 (Green) to 3 (Elite). */
  grade: number;
  stance: "advance" | "assault" | "hold" | "screen" | "march" | null;
  /** Left out, or null, when the supply state is not known. */
  supply?: "supplied" | "extended" | "isolated" | null;
  /** A Depot that is a source of supply. */
  emplaced?: boolean;
  submerged?: boolean;
  /** What one of the viewer's ships can carry, and the state of each of its berths. */
  hold?: { takes: CounterDomain; berths: readonly ("empty" | "filled" | "selected")[] };
  /** The number of its Formation, and the Formation's short tag. */
  formation?: { number: number; initial: string };
  /** One of the viewer's objectives is about it. */
  objective?: "main" | "other";
  dugIn: boolean;
  routed: boolean;
  detachment: boolean;
  /** Turns since it was last seen. Above 0 it is drawn as a ghost. */
  age: number;
  /** One of the viewer's units that has nothing to do. */
  idle: boolean;
  selected: boolean;
  /** In playback: drawn `progress` (0 to 1) of the way from `tile` to `toward`. */
  motion?: { toward: Tile; progress: number };
  /** In playback: 0 to 1, for fading in and out. */
  opacity?: number;
  /** In playback: how high it flies, from 0 to 1, and the two hexes that give its heading. */
  aloft?: { height: number; from: Tile; to: Tile };
  /** In playback: the unit is fleeing, sinking or falling, with `progress` from 0 to 1. */
  plight?: { kind: "fleeing" | "sinking" | "falling"; progress: number };
}

export interface FormationMark {
  number: number;
  name: string;
  /** The hex of each member. */
  tiles: readonly Tile[];
  /** The members' mean strength, from 0 to 100. */
  strength: number;
  selected: boolean;
}

/**
 * How strongly an order is drawn: it is a standing order, a selected unit's order, or a preview
 * under the pointer.
 */
export type Emphasis = "standing" | "selected" | "proposed";

/** The ground that a job covers. The `tiles` of a front, a patrol and a Road are in order. */
export type JobMark = { tiles: readonly Tile[]; style: Emphasis } & (
  | { kind: "defend" | "patrol" }
  /** The front faces away from `rear`. */
  | { kind: "front"; rear: Tile | null }
  | { kind: "ferry"; start: Tile; end: Tile }
  | { kind: "build"; what: Installation }
  | { kind: "beachhead" | "pickup" | "strike" | "intercept" | "recon" | "drop"; centre: Tile }
);

export interface Arrow {
  /** The starting hex, then each hex in turn. */
  path: readonly Tile[];
  /** The index in `path` at which each turn's march ends. */
  stops: readonly number[];
  /** A hex attacked from the end of the path: adjacent, or further off for ranged fire. */
  strike: Tile | null;
  /** A hex flown to from the end of the path. A `strike` is then made from the air. */
  flight: Tile | null;
  /** How many units it stands for. */
  count: number;
  style: Emphasis;
}

/**
 * The picture of a moment, at which the playback stops. `owner` is the seat that succeeded, and
 * `side` says what that means for the viewer.
 */
export type MomentMark = { at: Tile; owner: number; side: "won" | "lost" | "watched" } & (
  | { kind: "capital"; previous: number; regained: boolean }
  /** `prisoners` has the hex of each unit of `previous` that surrendered. */
  | { kind: "pocket"; previous: number; prisoners: readonly Tile[] }
  | { kind: "landing"; troops: number; beaches: readonly { from: Tile; at: Tile }[] }
  /** `home` is the viewer's capital, `land` all the land that it knows, and `cities` the winner's. */
  | { kind: "ending"; viewer: number; home: Tile; land: readonly Tile[]; cities: readonly Tile[] }
);

/**
 * An animated effect in playback. `progress` runs from 0 to 1. Some effects leave a mark that stays
 * at 1.
 */
export type Effect = { progress: number } & (
  | { kind: "clash"; from: Tile; at: Tile }
  | {
      kind: "shell" | "salvo" | "rockets" | "torpedo" | "bombs" | "flak" | "dogfight";
      from: Tile;
      at: Tile;
    }
  | { kind: "landing"; from: Tile; at: Tile }
  | { kind: "retreat" | "rout"; path: readonly Tile[]; at: Tile }
  | { kind: "destroyed" | "surrender" | "sunk" | "downed" | "boarding"; at: Tile }
  | { kind: "drop"; at: Tile; owner: number }
  | { kind: "captured"; at: Tile; owner: number; previous: number }
  | { kind: "moment"; at: Tile; mark: MomentMark }
  /** `raised` moves the text up by that many lines. */
  | { kind: "caption"; at: Tile; text: string; tone: "good" | "bad" | "plain"; raised?: number }
);

/** A layer of information that is drawn over the ground. */
export type Overlay =
  /** Explored hexes in neither list are isolated. */
  | { kind: "supply"; supplied: readonly Tile[]; extended: readonly Tile[] }
  /** Each of the viewer's cities shows its Integration as a number, and its Unrest if it has any. */
  | { kind: "integration"; unrest: Readonly<Record<Tile, number>> }
  /** How many turns ago each remembered hex was last in sight. */
  | { kind: "age"; ages: ReadonlyMap<Tile, number> }
  /** How many enemies could attack each hex next turn. */
  | { kind: "threat"; attackers: Readonly<Record<Tile, number>> }
  /** Each Region, tinted for the seat that has most of its known cities, with a `caption`. */
  | {
      kind: "regions";
      regions: readonly {
        tiles: readonly Tile[];
        land: readonly Tile[];
        label: Tile;
        leader: number;
        caption: string;
      }[];
    }
  /** Each Theatre's area, name and rally point. The `chosen` one is being edited. */
  | {
      kind: "theatres";
      theatres: readonly {
        number: number;
        name: string;
        tiles: readonly Tile[];
        rally: Tile | null;
        chosen: boolean;
      }[];
    };

/** A place that counts for victory, or a `target` at which a rival's Vigil can be broken. */
export interface VictoryMarker {
  tile: Tile;
  kind: "crown" | "key" | "target";
}

/**
 * A place of a scenario's objective, or one at which something is `coming` on the turn that the
 * `label` gives. `area` has the hexes that count for it.
 */
export interface ObjectiveMark {
  tile: Tile;
  kind: "take" | "hold" | "exit" | "done" | "coming";
  main: boolean;
  area: readonly Tile[];
  label?: string;
}

/**
 * The Staff's estimates of enemy forces (`beliefs`), and where it plans to send its units
 * (`thrusts`).
 */
export interface Intentions {
  beliefs: readonly { tile: Tile; label: string; sure: boolean }[];
  thrusts: readonly {
    from: readonly Tile[];
    to: Tile;
    stage: "gathering" | "striking" | "holding";
  }[];
}

/** A line where two realms meet, in map units. `left` and `right` are the seats on each hand. */
export interface Front {
  left: number;
  right: number;
  points: readonly { x: number; y: number }[];
  closed: boolean;
}

/** A hex that `owner` took from another realm last turn. */
export interface Advance {
  tile: Tile;
  owner: number;
}

/** The ground that each realm holds. The fronts glide to their new place when `turn` changes. */
export interface Territory {
  owners: ReadonlyMap<Tile, number>;
  fronts: readonly Front[];
  advances: readonly Advance[];
  turn?: number;
  /** While the fronts glide: where they are now, and how far they have come, from 0 to 1. */
  gliding?: { fronts: readonly Front[]; progress: number };
}

export type DangerGrade = "hurt" | "lost";

/** One of the viewer's units, or with null a city, that could be attacked on `tile`. */
export interface DangerMark {
  unit: number | null;
  tile: Tile;
  grade: DangerGrade;
}

/** An enemy's hex, and a hex that it could attack. */
export interface Threat {
  from: Tile;
  to: Tile;
}

/**
 * A few words about a battle or a city. A city may be in danger or in unrest, or have changed hands:
 * the viewer has `gained` it, has `forfeited` it, or has `watched` it go from one to another.
 */
export interface NewsTag {
  kind: "battle" | "gained" | "forfeited" | "watched" | "revolt" | "partisan" | DangerGrade;
  tile: Tile;
  text: string;
  detail?: string;
}

export interface Scene {
  atlas: SceneAtlas;
  viewer: number;
  /** Explored hexes only. Bits 0-2: terrain; 3-6: Installations; 8-13: river edges. */
  ground: Readonly<Record<Tile, number>>;
  /** The hexes in sight now. The rest of `ground` is remembered. */
  sight: readonly Tile[];
  cities: readonly CityMark[];
  counters: readonly Counter[];
  territory?: Territory;
  dangers?: readonly DangerMark[];
  /** The threats to what is selected or pointed at. */
  threats?: readonly Threat[];
  /** The most important first. */
  news?: readonly NewsTag[];
  arrows: readonly Arrow[];
  effects: readonly Effect[];
  /** Where the selection can go this turn. */
  reach: readonly Tile[];
  /** What the selection can attack this turn. */
  targets: readonly Tile[];
  /** How far the selection can fly or drop, and the bases that it can reach. */
  range?: readonly Tile[];
  bases?: readonly Tile[];
  /** The hexes over which known enemy guns would fire at it. */
  underFlak?: readonly Tile[];
  jobs?: readonly JobMark[];
  /** The corners of a line that is being drawn. */
  sketch?: readonly Tile[];
  formations?: readonly FormationMark[];
  /** Installations under construction, and the share of each that is done. */
  worksites?: readonly { tile: Tile; what: Installation; done: number }[];
  /**
   * `uncertain` is where any lost Contact could be by now. `suspected` is where the highlighted one
   * could be.
   */
  uncertain?: readonly Tile[];
  suspected?: readonly Tile[];
  /** Where each selected Depot will emplace, and the hexes that it will then supply. */
  depotPlans?: readonly { site: Tile | null; gain: readonly Tile[] }[];
  overlay?: Overlay | null;
  /** The hexes of the proposed arrows that are short of supply. */
  strain?: Readonly<Record<Tile, "supplied" | "extended" | "isolated">>;
  victoryMarkers?: readonly VictoryMarker[];
  /** Only a scenario with a script has these. Its Landmarks are then always named. */
  objectives?: readonly ObjectiveMark[];
  intentions?: Intentions | null;
  /** The names of razed cities. */
  ruins?: Readonly<Record<Tile, string>>;
  /** The selected hex. */
  focus: Tile | null;
  /** The hex under the pointer or the keyboard's cursor. */
  cursor: Tile | null;
}
