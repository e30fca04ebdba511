"""The types of the plain data in a View, in orders, and in the answers of an `Advisor`.

A table that is keyed by a hex or an id has that number as a string. A `NotRequired` field may be
left out of an order, and is always present in a View or an answer unless its type says otherwise.
"""

# Generated from the core's types by `python build.py types`. Do not edit.

from typing import Literal, NotRequired, TypeAlias, TypedDict


class Move(TypedDict):
    """Go to each waypoint in turn, without attacking. An aircraft changes base.

    `way` has hexes of the route that the player was shown. A unit keeps near them, and waits if the
    enemy closes that route. It is left out of plain data when it is empty.
    """

    kind: Literal["move"]
    waypoints: list[int]
    way: NotRequired[list[int]]


class Explore(TypedDict):
    """Uncover the nearest unexplored ground, keeping clear of the enemy."""

    kind: Literal["explore"]


class Take(TypedDict):
    """March on a city and attack it until it falls."""

    kind: Literal["take"]
    city: int


class Hunt(TypedDict):
    """Go to a Contact and attack it."""

    kind: Literal["hunt"]
    contact: int


class Defend(TypedDict):
    """Dig in at `centre`, and attack enemies within `radius` of it when the odds are good."""

    kind: Literal["defend"]
    centre: int
    radius: int


class Govern(TypedDict):
    """Integrate `city` if one is given, and then the most valuable cities one after another."""

    kind: Literal["govern"]
    city: NotRequired[int | None]


class Garrison(TypedDict):
    """Keep order in `city` until relieved. The default is the nearest whose garrison is short."""

    kind: Literal["garrison"]
    city: NotRequired[int | None]


class ExtendSupply(TypedDict):
    """Emplace as near to `toward` as supply reaches. The default is whoever lacks supply."""

    kind: Literal["extend_supply"]
    toward: NotRequired[int | None]


class Rally(TypedDict):
    """Go to the nearest hex to `point` that has room."""

    kind: Literal["rally"]
    point: int


class Raze(TypedDict):
    """Spend the turn destroying the city that the unit is in."""

    kind: Literal["raze"]


class HoldLine(TypedDict):
    """Share the line through the waypoints with the other units that hold it."""

    kind: Literal["hold_line"]
    waypoints: list[int]


class Patrol(TypedDict):
    """Go round the waypoints again and again, and attack enemies near the route."""

    kind: Literal["patrol"]
    waypoints: list[int]


class Escort(TypedDict):
    """Stay with `ward`, another of the seat's units, and attack enemies near it."""

    kind: Literal["escort"]
    ward: int


class Support(TypedDict):
    """Follow `ward`, another of the seat's units, and fire on enemies near it from safety."""

    kind: Literal["support"]
    ward: int


class Refit(TypedDict):
    """Go where there is supply, and rest until at full strength."""

    kind: Literal["refit"]


class Embark(TypedDict):
    """Go aboard one of the seat's ships."""

    kind: Literal["embark"]
    ship: int


class Ferry(TypedDict):
    """Carry the idle ground units near `start` to `end`, again and again."""

    kind: Literal["ferry"]
    start: int
    end: int


class Invade(TypedDict):
    """Take part in a landing at `beach`, with all other units that have the same order."""

    kind: Literal["invade"]
    beach: int


Installation: TypeAlias = Literal[
    "road",
    "fort",
    "watchtower",
    "airfield",
]
"""Something that an Engineer builds on a hex."""


class Build(TypedDict):
    """Build an Installation on each of the `sites` in turn."""

    kind: Literal["build"]
    what: Installation
    sites: list[int]


class Drop(TypedDict):
    """Go to a base within range of `zone`, and drop there."""

    kind: Literal["drop"]
    zone: int


class Recon(TypedDict):
    """Fly to `centre` and back every turn."""

    kind: Literal["recon"]
    centre: int


class Strike(TypedDict):
    """Attack the best target near `centre` every turn, or look for one."""

    kind: Literal["strike"]
    centre: int


class Intercept(TypedDict):
    """Attack the first enemy aircraft that comes near `centre` in each turn."""

    kind: Literal["intercept"]
    centre: int


Posture: TypeAlias = (
    Move
    | Explore
    | Take
    | Hunt
    | Defend
    | Govern
    | Garrison
    | ExtendSupply
    | Rally
    | Raze
    | HoldLine
    | Patrol
    | Escort
    | Support
    | Refit
    | Embark
    | Ferry
    | Invade
    | Build
    | Drop
    | Recon
    | Strike
    | Intercept
)
"""A unit's standing job."""


class Until(TypedDict):
    """When a Posture ends early: as the orders of `turn` begin, or when a `condition` holds."""

    turn: NotRequired[int | None]
    condition: NotRequired[Literal["contact", "whole", "cut_off", "gave_way"] | None]


class Task(TypedDict):
    """One entry of an order stack."""

    posture: Posture
    until: NotRequired[Until | None]


class SetPosture(TypedDict):
    """Replace units' orders with a job, and a `stack` of jobs to follow it.

    With a `posture` of None they stop, and wait for orders even in a Formation.
    """

    kind: Literal["set_posture"]
    units: list[int]
    posture: Posture | None
    until: NotRequired[Until | None]
    stack: NotRequired[list[Task]]


Stance: TypeAlias = Literal[
    "advance",
    "assault",
    "hold",
    "screen",
    "march",
]
"""How a ground combat unit fights."""


class SetStance(TypedDict):
    """Change units' Stance. Hold also ends any Posture except those that dig in on a post."""

    kind: Literal["set_stance"]
    units: list[int]
    stance: Stance


SupplyState: TypeAlias = Literal[
    "supplied",
    "extended",
    "isolated",
]
"""How well a hex or a unit is supplied."""


class Sanctions(TypedDict):
    """The limits within which a unit does any job, and the Reflexes that are `muted`.

    If `fight` is "odds", the unit attacks only with a share of at least `odds` thousandths. It goes
    no further than `stray` hexes from its job, and never into a supply state worse than `supply`.
    It withdraws below the strength `withdraw`, or below the ruleset's value if that is None.
    """

    fight: NotRequired[Literal["never", "defence", "odds", "always"]]
    odds: NotRequired[int]
    stray: NotRequired[int | None]
    supply: NotRequired[SupplyState]
    withdraw: NotRequired[int | None]
    muted: NotRequired[list[Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"]]]


class SetSanctions(TypedDict):
    """Replace units' Sanctions."""

    kind: Literal["set_sanctions"]
    units: list[int]
    sanctions: Sanctions


class Enlist(TypedDict):
    """Put units in a Formation, whose job and Sanctions they take. With None, they leave theirs."""

    kind: Literal["enlist"]
    units: list[int]
    formation: int | None


class Join(TypedDict):
    """Move the strength of units of one type, on one hex, into the strongest of them."""

    kind: Literal["join"]
    units: list[int]


class Split(TypedDict):
    """Divide a foot unit into two detachments."""

    kind: Literal["split"]
    unit: int


class Disband(TypedDict):
    """Remove units. In a friendly city, some of their Manpower returns to the pool."""

    kind: Literal["disband"]
    units: list[int]


class SetQueue(TypedDict):
    """Replace a city's queue. With `repeat`, its last item is built again and again."""

    kind: Literal["set_queue"]
    city: int
    queue: list[str]
    repeat: NotRequired[bool]


class SetDrafts(TypedDict):
    """Replace the list of cities for which `city` builds a Militia before its own queue."""

    kind: Literal["set_drafts"]
    city: int
    drafts: list[int]


class EmergencyLevy(TypedDict):
    """Permanently turn some of a city's Population into Manpower."""

    kind: Literal["emergency_levy"]
    city: int


class TheatreBlock(TypedDict):
    """The rectangle of hexes between two opposite corners."""

    corner: int
    opposite: int


class Theatre(TypedDict):
    """An area of the map with its own policy.

    It covers its `blocks`, and every hex within `radius` of `centre`. Its cities follow `doctrine`
    and send new units to `rally`. With `militia`, it raises Militia for garrisons that are too
    small. A `staffed` Theatre is commanded by the AI, which gives ordinary orders for the seat.
    """

    name: str
    blocks: NotRequired[list[TheatreBlock]]
    centre: NotRequired[int | None]
    radius: NotRequired[int]
    doctrine: NotRequired[int | None]
    rally: NotRequired[int | None]
    priority: NotRequired[int]
    militia: NotRequired[bool]
    staffed: NotRequired[bool]


class SetTheatre(TypedDict):
    """Make or change a Theatre, or with None remove it."""

    kind: Literal["set_theatre"]
    number: int
    theatre: Theatre | None


class Doctrine(TypedDict):
    """A named ratio of unit types for cities to build, once they have raised their `industry`."""

    name: str
    ratio: dict[str, int]
    industry: NotRequired[int]


class SetDoctrine(TypedDict):
    """Make or change a Doctrine, or with None remove it."""

    kind: Literal["set_doctrine"]
    number: int
    doctrine: Doctrine | None


CityClass: TypeAlias = Literal[
    "town",
    "city",
    "metropolis",
]
"""The size of a city."""


class DefaultQueue(TypedDict):
    """The queue that a captured city adopts if it has this `size` and this `trait`."""

    size: CityClass | None
    trait: str | None
    queue: list[str]
    repeat: NotRequired[bool]


class SetDefault(TypedDict):
    """Set what captured cities of one kind build. An empty queue removes that default."""

    kind: Literal["set_default"]
    default: DefaultQueue


class Formation(TypedDict):
    """A named group of units. They do the first of its `tasks` together, and then the next.

    New units from the Theatre numbered `theatre` join it.
    """

    name: str
    tasks: NotRequired[list[Task]]
    sanctions: NotRequired[Sanctions]
    theatre: NotRequired[int | None]


class SetFormation(TypedDict):
    """Create or change a Formation, or with None remove it. Its members follow the changes."""

    kind: Literal["set_formation"]
    number: int
    formation: Formation | None


class IssueUltimatum(TypedDict):
    """Begin a Vigil on having enough Standing to outweigh all rivals together."""

    kind: Literal["issue_ultimatum"]


class Concede(TypedDict):
    """Leave the game at the end of this turn."""

    kind: Literal["concede"]


Order: TypeAlias = (
    SetPosture
    | SetStance
    | SetSanctions
    | Enlist
    | Join
    | Split
    | Disband
    | SetQueue
    | SetDrafts
    | EmergencyLevy
    | SetTheatre
    | SetDoctrine
    | SetDefault
    | SetFormation
    | IssueUltimatum
    | Concede
)
"""An order that a bot can give."""


class Retract(TypedDict):
    """Take back the seat's last `count` staged orders."""

    kind: Literal["retract"]
    count: NotRequired[int]


class Commit(TypedDict):
    """End the seat's orders for `turn`. The last seat's commit resolves the turn."""

    kind: Literal["commit"]
    turn: int


class Tier(TypedDict):
    """A size of game: its map, and how many seats, cities and turns it has."""

    width: int
    height: int
    most_seats: int
    cities: int
    last_turn: int
    regions: int
    landmarks: int
    nearest_rival: int | None
    countdowns: int
    army: list[str]


class Landscape(TypedDict):
    """The terrain that one map generator makes. Every number is a percentage."""

    land: int
    shelf: int
    grain: int
    mountains: int
    hills: int
    forest: int
    marsh: int
    rivers: int


class CityLayoutRules(TypedDict):
    """How cities are laid out. Distances are in hexes."""

    closest: int
    roomiest: int
    neighbour: int
    crossing: int
    nearest_rival: int
    farthest_rival: int
    tolerance: int
    roads: int
    towns: int
    cities: int
    metropolises: int


class NameSyllables(TypedDict):
    """The syllables of generated names, each list separated by spaces.

    A name is a head followed by an ending.
    """

    heads: str
    middles: str
    city_endings: str
    region_endings: str


class MapRules(TypedDict):
    """Everything that map generation reads from a pack."""

    tiers: dict[str, Tier]
    landscapes: dict[Literal["continents", "pangaea", "archipelago", "highlands"], Landscape]
    settlement: CityLayoutRules
    names: NameSyllables


Terrain: TypeAlias = Literal[
    "ocean",
    "shallows",
    "plains",
    "forest",
    "hills",
    "marsh",
    "mountains",
]
"""The ground of a hex."""


Gait: TypeAlias = Literal[
    "foot",
    "vehicle",
    "fixed",
    "ship",
    "air",
]
"""How a unit moves."""


class TerrainRules(TypedDict):
    """The rules of one terrain.

    `gaits` lists who may enter it without a Road. Submarines can hide in it if it is `deep`.
    """

    name: str
    cost: int
    gaits: list[Gait]
    defence: int
    sight: int
    blocks_sight: bool
    conceals: bool
    vehicle_attack: int
    deep: bool


class InstallationRules(TypedDict):
    """The rules of one Installation. `work` is the turns that one Engineer needs for it."""

    name: str
    work: int


class LandRules(TypedDict):
    """The rules of terrain, rivers and Installations. `stack` is the combat units a hex holds."""

    terrain: dict[Terrain, TerrainRules]
    river_cost: int
    river_attack: int
    road_cost: int
    fort_defence: int
    watchtower_sight: int
    stack: int
    installations: dict[Installation, InstallationRules]


class SeaRules(TypedDict):
    """The rules of ships and landings. Water of fewer than `least_sea` hexes is a pond."""

    least_sea: int
    landing_attack: int
    break_off: int
    sonar: int
    beach_radius: int
    muster_radius: int
    ferry_radius: int
    escort_within: int


class AirRules(TypedDict):
    """The rules of sorties.

    An aircraft can change base within `transfer` times its radius. A unit fires on at most `shots`
    aircraft in a turn.
    """

    transfer: int
    cover_radius: int
    strike_radius: int
    shots: int


class SightRules(TypedDict):
    """How far a seat sees, and how fast it forgets Contacts."""

    city: int
    recon_detail: int
    fade_every: int
    forget_after: int


class StanceRules(TypedDict):
    """The rules of one Stance. An `attack` of 0 forbids attacking."""

    name: str
    breaks_at: int
    initiative: int
    move: int
    attack: int
    defence: int
    losses: int


class Grade(TypedDict):
    """A level of experience, which a unit reaches after `clashes` Clashes."""

    name: str
    clashes: int
    power: int
    initiative: int


class ClashRules(TypedDict):
    """The rules of a Clash, its aftermath and recovery.

    `luck` has the weight of each luck draw, worst first.
    """

    luck: list[int]
    luck_step: int
    strength_loss: int
    defender_disorder: int
    attacker_disorder: int
    ranged_effect: int
    reaction_effect: int
    flank: int
    most_flanks: int
    dug_in: int
    close_attack: int
    garrison_breaks_at: int
    disorder_per_initiative: int
    rout_loss: int
    blocked_loss: int
    rally_below: int
    recovery: int
    recovery_after_clash: int
    stances: dict[Stance, StanceRules]
    grades: list[Grade]


class CityRules(TypedDict):
    """The rules of one class of city.

    `militia` is both the most Militia that it holds and the size of a neutral city's garrison.
    """

    name: str
    works: int
    population: int
    defence: int
    militia: int
    standing: int
    integration_with_cadre: int
    integration_without: int
    reach: int
    unrest: int
    garrison: int
    most_industry: int
    builds_cadre: bool


class IndustryLevel(TypedDict):
    """One level of Industry.

    `works` multiplies the city's Works. `cost` is in turns of the class's base Works.
    """

    works: int
    cost: int


class LevyRules(TypedDict):
    """The rules of the Emergency Levy."""

    population: int
    manpower: int
    unrest: int
    wait: int
    least_population: int


class EconomyRules(TypedDict):
    """The rules of cities, Works and Manpower, and what each seat starts with."""

    cities: dict[CityClass, CityRules]
    works_floor: int
    levy_divisor: int
    pool_turns: int
    least_pool_cap: int
    refund: int
    most_hulls: int
    longest_queue: int
    growth_every: int
    settled_at: int
    starting_manpower: int
    starting_units: list[str]
    neutral_garrison: str
    default_build: str
    uses_manpower: bool
    cadre_price_step: int
    industry: list[IndustryLevel]
    emergency_levy: LevyRules
    trait_odds: list[int]
    doctrines: list[Doctrine]


class OccupationRules(TypedDict):
    """The rules of garrisons, Unrest, revolt, Partisans, War Damage and razing.

    Each spare garrison point cancels `spare_point` of the Unrest from a hostile unit.
    """

    garrison_ends_at: int
    foot_points: int
    other_points: int
    garrisoned: int
    ungarrisoned: int
    hostile: int
    hostile_within: int
    restless_over: int
    decay: int
    revolt_at: int
    revolt_after: int
    claimant_within: int
    partisan: str
    partisans_at: int
    partisan_every: int
    partisan_win: int
    partisan_range: int
    harmless_damage: int
    damage_population: int
    damage_mends_after: int
    raze_after: int
    raze_unrest: int
    raze_within: int
    spare_point: int


class SupplyStateRules(TypedDict):
    """The effects of one supply state. Move is multiplied by `pace`, and then `move` is added."""

    name: str
    combat: int
    pace: int
    move: int
    initiative: int
    repair: int
    integration: int


class SupplyRules(TypedDict):
    """The rules of Reach and attrition.

    Supply is extended up to `extension` times a source's Reach. It crosses `sea_hexes` of water for
    each point of Reach.
    """

    extension: int
    depot_reach: int
    attrition: int
    states: dict[SupplyState, SupplyStateRules]
    sea_hexes: int


class Trait(TypedDict):
    """The bonuses of a city trait. `integration` applies to cities within `radius`."""

    name: str
    weight: int
    coastal: bool
    works: int
    population: int
    defence: int
    unrest: int
    reach: int
    sight: int
    integration: int
    radius: int
    ship_cost: int
    industry_cost: int
    most_industry: int


class CommandRules(TypedDict):
    """The numbers by which units carry out their Postures.

    A toll is an extra cost that is counted only when a route is chosen.
    """

    unknown_cost: int
    danger_toll: int
    crowd_toll: int
    enemy_toll: int
    wary_turns: int
    worn_below: int
    force_way_share: int
    seize_chance_share: int
    defend_radius: int
    explorer_spacing: int
    patience: int
    venture: int
    rally_radius: int
    guard_radius: int
    alarm_radius: int
    reflex_turns: int
    fit_at: int
    lead: int
    column: int
    line_depth: int
    long_wait: int
    detour: int


class TrackRules(TypedDict):
    """One way to win.

    Its need is `times / per` of its basis. With `more`, the need is the next whole number above
    that. With `settled`, a capital or the Crown counts only once it is settled.
    """

    key: str
    name: str
    about: str
    measure: Literal[
        "rivals_out",
        "standing",
        "capitals",
        "regions",
        "landmarks",
        "crown",
        "works",
        "integrated",
        "muster",
        "ports",
        "attrition",
        "tenure",
        "liberation",
        "turns",
    ]
    basis: Literal[
        "rivals",
        "standing",
        "capitals",
        "regions",
        "landmarks",
        "crown",
        "works",
        "cities_abroad",
        "levy",
        "ports",
        "homeland_and_capital",
        "last_turn",
    ]
    vigil: int
    times: int
    per: int
    more: bool
    ebbs: bool
    settled: bool


class EbbRules(TypedDict):
    """The rules of the Ebb.

    After `start` percent of the turns, needs fall by `step` percent once in `every` turns.
    """

    start: int
    every: int
    step: int


class UltimatumRules(TypedDict):
    """The rules of the Ultimatum.

    It is a Vigil on having `ratio` times the Standing of all other seats together.
    """

    name: str
    about: str
    ratio: int
    vigil: int


class VictoryRules(TypedDict):
    """The Tracks, in order of precedence. A game uses the `usual` ones unless it chooses others."""

    tracks: list[TrackRules]
    usual: list[str]
    ebb: EbbRules
    ultimatum: UltimatumRules
    exile: int


Ability: TypeAlias = Literal[
    "combat",
    "garrison",
    "recon",
    "support",
    "exploit",
    "open_ground",
    "govern",
    "depot",
    "irregular",
    "amphibious",
    "engineer",
    "airborne",
    "barrage",
    "flak",
    "submerge",
    "sonar",
]
"""A behaviour that sets a unit type apart."""


class UnitType(TypedDict):
    """A type of unit. A `range` above 1 makes all its attacks ranged fire.

    `industry` is the level needed to build it, and `endurance` the turns that it can be isolated
    before attrition starts. An aircraft flies as far as `radius`. `air_attack` is its attack on an
    aircraft in flight. A ship `carries` that many ground units, and is a base for `hangar`
    aircraft.
    """

    name: str
    icon: str
    purpose: str
    works: int
    manpower: int
    gait: Gait
    move: int
    initiative: int
    sight: int
    attack: int
    defence: int
    abilities: list[Ability]
    range: int
    buildable: bool
    industry: int
    endurance: int
    radius: int
    air_attack: int
    carries: int
    hangar: int


class Bend(TypedDict):
    """A change to one figure of a nation's units, cities or prices, in the case `when`.

    Attack, defence, levy, price and `cadre_step` (the rise in price with each Cadre) are multiplied
    by `times`, in thousandths. Any other figure has `add` added.
    """

    figure: Literal[
        "attack",
        "defence",
        "initiative",
        "works",
        "levy",
        "integration",
        "unrest",
        "reach",
        "price",
        "cadre_step",
    ]
    when: Literal[
        "always",
        "land",
        "sea",
        "air",
        "dug_in",
        "unsupplied",
        "port",
        "capital",
        "industry",
    ]
    add: int
    times: int


class Nation(TypedDict):
    """A nation that any seat may play.

    Only it can build its `units`. Its bent rule is called `rule`, and is made of `bends`. `about`
    says how it plays. `emblem` is an SVG path in a box of 48 by 48. Its Homeland's cities are named
    from `cities`, the capital first. It begins with `starting_units` in place of the usual ones, if
    it has any, and with a Doctrine of the ratio `doctrine`.
    """

    name: str
    emblem: str
    bends: list[Bend]
    about: str
    cities: list[str]
    rule: str
    units: dict[str, UnitType]
    starting_units: list[str]
    doctrine: dict[str, int]


class Ruleset(TypedDict):
    """Every number that the rules use. Creating one raises `SchemaError` if it is inconsistent.

    A game's ruleset has only the `nations` that are in the game, and their types are among its
    `units`. `seat_nations` then has each seat's nation. No pack sets it.
    """

    maps: MapRules
    land: LandRules
    sea: SeaRules
    air: AirRules
    sight: SightRules
    clash: ClashRules
    economy: EconomyRules
    occupation: OccupationRules
    supply: SupplyRules
    traits: dict[str, Trait]
    command: CommandRules
    victory: VictoryRules
    units: dict[str, UnitType]
    icons: dict[str, str]
    wording: dict[str, str]
    nations: dict[str, Nation]
    seat_nations: list[str | None]


class Region(TypedDict):
    """A named division of the map. `capital` is a city's hex, and the name is drawn at `label`."""

    name: str
    capital: int
    label: int


class Landmark(TypedDict):
    """A named place on the map."""

    name: str
    type: Literal["peak", "pass", "ford", "cape", "wood", "fen", "fort", "tower"]
    tile: int


class Atlas(TypedDict):
    """The map's size, Regions and Landmarks.

    Regions cover sea as well as land, so that their borders do not reveal the coastline.
    `region_runs` is run-length encoded: a Region's index, and then the number of consecutive tiles
    that it covers.
    """

    width: int
    height: int
    regions: list[Region]
    region_runs: list[int]
    landmarks: list[Landmark]


class TrackProgress(TypedDict):
    """A seat's progress on one Track.

    During a Vigil the seat wins after `left` more turns, and `pillars` has the hexes that its count
    depends on.
    """

    name: str
    have: int
    need: int
    left: int | None
    pillars: list[int]


class Handicap(TypedDict):
    """A seat's `works` and `levy` as percentages, and whether it cheats by seeing everything."""

    works: int
    levy: int
    full_vision: bool


class PublicSeat(TypedDict):
    """What every seat knows about a seat. A seat in `exile` is out after that many more turns."""

    name: str
    player: Literal[
        "human",
        "program",
        "cadet",
        "lieutenant",
        "captain",
        "colonel",
        "general",
        "marshal",
        "baseline",
        "rush",
        "turtle",
        "blitz",
        "guns",
        "raider",
        "razer",
        "lander",
        "sentry",
    ]
    standing: int
    tenure: int
    out: bool
    tracks: list[TrackProgress]
    exile: int | None
    conceded: bool
    handicap: Handicap
    personality: Literal["lancer", "steward", "admiral"] | None
    nation: str | None


Reason: TypeAlias = Literal[
    "ordered",
    "marching",
    "attacking",
    "on_station",
    "no_work",
    "resupplying",
    "keeping_pace",
    "queuing",
    "made_room",
    "going_round",
    "alerted",
    "building",
    "flying",
    "awaiting_ship",
    "loading",
    "aboard",
    "landing",
    "needs_escort",
    "recovering",
    "routed",
    "no_room",
    "danger",
    "outmatched",
    "cannot_attack",
    "forbidden",
    "supply_limit",
    "no_ships",
    "beach_held",
    "out_of_range",
    "unreachable",
    "enemy_reach",
    "aircraft_reach",
    "beach_lost",
    "last_defender",
    "would_be_cut_off",
    "awaiting_orders",
    "arrived",
    "taken",
    "explored",
    "target_gone",
    "worn",
    "no_route",
    "blocked",
    "relieved",
    "emplaced",
    "razed",
    "strayed",
    "refitted",
    "embarked",
    "landed",
    "built",
    "time_up",
    "gave_way",
]
"""What a unit is doing, or why it is not."""


class ReflexResponse(TypedDict):
    """What a Reflex makes a unit do instead of its orders, from the turn `since`.

    A `posture` of None means to halt. `place` is the hex where the Reflex was triggered, if the
    Reflex needs it.
    """

    reflex: Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"]
    posture: Posture | None
    since: int
    place: int | None


class Deed(TypedDict):
    """Something that a unit did in the last Cascade, and why.

    `tile` is where it went or what it attacked. `job` is the class name of its Posture, and `cause`
    says where that job came from. An attack has a `motive`, and the `share` that the unit expected.
    """

    act: Literal["moved", "attacked", "flew", "boarded", "built"]
    tile: int
    job: str
    cause: Literal["order", "formation", "reflex"]
    reflex: Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"] | None
    motive: Literal["objective", "in_the_way", "chance"] | None
    share: int | None


class Unit(TypedDict):
    """A unit, raised on the turn `born` at the hex `origin`.

    `route` is the path that it plans to follow, and `trail` has the hexes where its last few turns
    ended. `cut_off` counts the turns for which it has been isolated. It may be `aboard` a ship,
    whose hex it shares. A ship that can submerge is visible while it is `surfaced`. `status` says
    what it is doing, and `deeds` what it did in the last Cascade.

    Its job is `posture`, which began at the hex `anchor` and may end early at `until`. `stack` has
    the jobs that follow. `in_step` means that the job comes from its Formation. A Reflex's
    `response` overrides all of these.

    `waiting_since` is the turn from which a wait in vain is counted, or None. On an Invade or a
    Ferry, `beachhead` says whether its seat has held the far shore, or has lost it. `group` is the
    key of its group in a scenario.
    """

    id: int
    owner: int
    type: str
    tile: int
    origin: int
    born: int
    strength: int
    disorder: int
    clashes: int
    stance: Stance | None
    dug_in: bool
    routed: bool
    detachment: bool
    posture: Posture | None
    status: Reason
    route: list[int]
    trail: list[int]
    supply: SupplyState
    cut_off: int
    emplaced: bool
    aboard: int | None
    surfaced: bool
    anchor: int | None
    until: Until | None
    stack: list[Task]
    response: ReflexResponse | None
    sanctions: Sanctions
    formation: int | None
    in_step: bool
    deeds: list[Deed]
    waiting_since: int | None
    beachhead: Literal["held", "lost"] | None
    group: str | None


class Hull(TypedDict):
    """A built unit that waits in its city for `manpower` or for room.

    A Militia may be `bound_for` another city.
    """

    type: str
    manpower: int
    bound_for: int | None


class Price(TypedDict):
    """A cost in Works and Manpower."""

    works: int
    manpower: int


class City(TypedDict):
    """A city as its owner knows it.

    `yard` is its stored Works. The last item of `queue` is built again and again if `repeat` is
    set. Before the queue, it builds a Militia for each city in `drafts`. `locked` is the fixed
    price of the Cadre being built, and `cycle` is the city's position in its Doctrine. `homeland`
    is the seat in whose Homeland it lies. A `port` is on a sea, and so can build ships. `handicap`
    and `nation` are its owner's.

    Five fields count turns: `simmering` with Unrest high enough for a revolt, `brewing` toward a
    Partisan, `orderly` with its garrison met, `mending` since War Damage last changed, and
    `levy_wait` until the next Emergency Levy is allowed.
    """

    tile: int
    name: str
    size: CityClass
    population: int
    integration: int
    yard: int
    queue: list[str]
    repeat: bool
    hulls: list[Hull]
    drafts: list[int]
    locked: Price | None
    cycle: int
    traits: list[str]
    industry: int
    supply: SupplyState
    unrest: int
    damage: int
    levies: int
    homeland: int | None
    capital: bool
    simmering: int
    brewing: int
    orderly: int
    mending: int
    levy_wait: int
    just_taken: bool
    port: bool
    handicap: Handicap
    nation: str | None


class Worksite(TypedDict):
    """An unfinished Installation, and the turns of `work` done on it so far."""

    tile: int
    what: Installation
    work: int


class Forces(TypedDict):
    """One seat's units, cities, Manpower, claims and policies, and each city's Loyalty to it.

    `convoys` has the destination city of each Militia that is crewed and on its way. `ultimatum` is
    true while the seat's Ultimatum stands.
    """

    units: dict[str, Unit]
    cities: dict[str, City]
    manpower: int
    homeland: list[int]
    claims: list[int]
    loyalty: dict[str, int]
    next_id: int
    convoys: list[int]
    theatres: dict[str, Theatre]
    doctrines: dict[str, Doctrine]
    defaults: list[DefaultQueue]
    formations: dict[str, Formation]
    worksites: list[Worksite]
    handicap: Handicap
    ultimatum: bool
    conceded: bool
    nation: str | None


class KnownCity(TypedDict):
    """A city as it was last seen. Its `industry` is known only from fidelity 3."""

    name: str
    size: CityClass
    owner: int
    traits: list[str]
    industry: int | None


class ContactDetail(TypedDict):
    """The facts about a Contact that are known only at fidelity 3."""

    strength: int
    disorder: int
    grade: int
    stance: Stance | None
    dug_in: bool
    routed: bool
    detachment: bool
    supply: SupplyState
    cut_off: int


Domain: TypeAlias = Literal[
    "land",
    "sea",
    "air",
]
"""Where a unit moves and fights."""


class Contact(TypedDict):
    """A foreign unit as it was on the turn `seen`. It is `live` while it is still observed.

    `thirds` is its strength in thirds, rounded up.
    """

    id: int
    tile: int
    seen: int
    live: bool
    fidelity: int
    owner: int | None
    type: str | None
    thirds: int | None
    detail: ContactDetail | None
    domain: Domain


class DestroyedUnits(TypedDict):
    """A number of destroyed units of one kind. `owner` and `type` are None if they were unknown."""

    owner: int | None
    type: str | None
    count: int


class BattleLosses(TypedDict):
    """What one side is known to have lost.

    `strength` is that lost under fire. `unseen` counts the hits whose effect was not seen.
    """

    strength: int
    destroyed: list[DestroyedUnits]
    unseen: int


class BattleScore(TypedDict):
    """The losses of the seat and of its enemies, and the cities that it took less those it lost."""

    own: BattleLosses
    enemy: BattleLosses
    cities: int


class BattleTurn(TypedDict):
    """The strength that each side is known to have lost in one turn of a battle."""

    turn: int
    own: int
    enemy: int


class Battle(TypedDict):
    """The seat's fighting in one place, from the turn `began` to the turn `last_fought`.

    It is battle number `ordinal`, from 1, of those named after the city, Landmark or Region `name`.
    It began at the hex `origin`, and its latest fighting centred on `tile`. `foe` is the enemy that
    was last met most, or None if none was identified. `recent` has its last few turns of fighting.
    """

    name: str
    ordinal: int
    at_sea: bool
    origin: int
    tile: int
    began: int
    last_fought: int
    foe: int | None
    total: BattleScore
    recent: list[BattleTurn]


class Knowledge(TypedDict):
    """A seat's Terrain Record and its Contacts.

    `sight` lists the hexes in sight now. `seen` has the turn on which each other hex of `ground`
    was last observed. `ruins` has the names of the cities that are known to have been razed.

    `battles` has the seat's unfinished battles as they stood before its latest events, and
    `battles_ended` has the ordinal of the last finished one at each place. `met` has the rivals
    that it had met before those events.
    """

    ground: dict[str, int]
    seen: dict[str, int]
    sight: list[int]
    cities: dict[str, KnownCity]
    contacts: dict[str, Contact]
    ruins: dict[str, str]
    battles: dict[str, Battle]
    battles_ended: dict[str, int]
    met: list[int]


class Sighted(TypedDict):
    """A Contact was made, regained or identified. Sent to the seat that made it.

    `first` is true if the Contact is new, or had been lost for longer than the ruleset's
    `wary_turns`.
    """

    kind: Literal["sighted"]
    contact: Contact
    first: bool


class Discovered(TypedDict):
    """A city was seen for the first time, or `anew` with another owner. Sent to whoever saw it."""

    kind: Literal["discovered"]
    city: int
    anew: bool


class Moved(TypedDict):
    """A unit went along `path`. Sent to its owner, and to others for the steps that they saw.

    Cargo goes with its ship, and has no event of its own.
    """

    kind: Literal["moved"]
    unit: int
    path: list[int]
    pace: Literal["march", "advance", "retreat", "fly"]


class ObservedUnit(TypedDict):
    """A unit in an event, with the observer's own id for it and only what the observer knows."""

    id: int
    tile: int
    owner: int | None
    type: str | None


class Harm(TypedDict):
    """Strength lost and disorder gained."""

    strength: int
    disorder: int


class Fought(TypedDict):
    """A Clash or ranged fire. Sent to both sides, and to whoever sees both.

    A `Harm` is given for the observer's own unit and for one that it sees at fidelity 3.
    `result` is given if the observer can identify the defender.
    """

    kind: Literal["fought"]
    fire: Literal["attack", "bombard", "support", "hold_fire", "strike", "flak", "intercept"]
    attacker: ObservedUnit
    defender: ObservedUnit
    attacker_harm: Harm | None
    defender_harm: Harm | None
    result: Literal["held", "retreated", "trapped", "routed", "surrendered"] | None


class Lost(TypedDict):
    """A unit was destroyed. Sent to its owner, and to whoever observes it.

    `credited` means that the observer's own seat destroyed it.
    """

    kind: Literal["lost"]
    unit: ObservedUnit
    fate: Literal["surrendered", "overrun", "starved", "sunk", "drowned", "shot_down"]
    credited: bool


class Captured(TypedDict):
    """A city changed hands. Sent to both seats, and to whoever has it in sight."""

    kind: Literal["captured"]
    city: int
    owner: int
    previous: int
    revolt: bool


class Halted(TypedDict):
    """A unit finished its job or was held up in it. Sent to its owner."""

    kind: Literal["halted"]
    unit: ObservedUnit
    reason: Reason


class Built(TypedDict):
    """A new unit was raised. Sent to its owner."""

    kind: Literal["built"]
    unit: ObservedUnit


class Integrated(TypedDict):
    """A city reached Integration 100. Sent to its owner."""

    kind: Literal["integrated"]
    city: int


class SeatOut(TypedDict):
    """A seat left the game, at the end of its exile or because it `conceded`. Sent to all."""

    kind: Literal["seat_out"]
    seat: int
    conceded: bool


class Exiled(TypedDict):
    """A seat lost its last city, or has `returned` by capturing one. Sent to every seat."""

    kind: Literal["exiled"]
    seat: int
    returned: bool


class Vigil(TypedDict):
    """A seat's Vigil on a Track began, or was `broken`. Sent to every seat."""

    kind: Literal["vigil"]
    seat: int
    track: str
    broken: bool


class Ebbed(TypedDict):
    """The Ebb lowered the need of at least one Track. Sent to every seat."""

    kind: Literal["ebbed"]


class Upgraded(TypedDict):
    """A city's Industry rose. Sent to its owner."""

    kind: Literal["upgraded"]
    city: int
    industry: int


class Razed(TypedDict):
    """A city was razed. Sent to each seat that knew of it, when that seat sees the ruins."""

    kind: Literal["razed"]
    city: int


class Strained(TypedDict):
    """A unit's supply state worsened, or it lost strength to attrition. Sent to its owner.

    `unseen` means that the state is worse than the enemies known to the seat can explain.
    """

    kind: Literal["strained"]
    unit: ObservedUnit
    supply: SupplyState
    loss: int
    unseen: bool


class Boarded(TypedDict):
    """A unit went aboard a ship. Sent to its owner."""

    kind: Literal["boarded"]
    unit: ObservedUnit
    ship: int


class Installed(TypedDict):
    """An Installation was finished. Sent to the seat that built it."""

    kind: Literal["installed"]
    tile: int
    what: Installation


class Reacted(TypedDict):
    """A Reflex suspended a unit's orders. Sent to its owner."""

    kind: Literal["reacted"]
    unit: ObservedUnit
    reflex: Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"]


class Arrived(TypedDict):
    """A scenario's event brought a unit. Sent to its owner."""

    kind: Literal["arrived"]
    unit: ObservedUnit


class Evacuated(TypedDict):
    """A unit left the map for a scenario's objective. Sent to its owner."""

    kind: Literal["evacuated"]
    unit: ObservedUnit


Event: TypeAlias = (
    Sighted
    | Discovered
    | Moved
    | Fought
    | Lost
    | Captured
    | Halted
    | Built
    | Integrated
    | SeatOut
    | Exiled
    | Vigil
    | Ebbed
    | Upgraded
    | Razed
    | Strained
    | Boarded
    | Installed
    | Reacted
    | Arrived
    | Evacuated
)
"""Something that a seat observed in the last turn."""


class Outcome(TypedDict):
    """How the game ended. There is no `winner` in a draw."""

    winner: int | None
    track: str


class TrackGoal(TypedDict):
    """A Track's target as fixed at setup: its first `need`, and the `least` that the Ebb leaves.

    `places` has the hexes that the Track counts, if they are the same for the whole game.
    """

    track: str
    need: int
    least: int
    places: list[int]


class SeatObjective(TypedDict):
    """One of a seat's objectives, which has had its `status` `since` the start of that turn.

    The seat has `have` of the `need` hexes or units, and has had enough for `streak` of `turns` in
    a row. For "protect", those are the losses so far and the most allowed. `met` has those of the
    `places` that count now. If it is open and names a group or types, `units` has the seat's units
    that it is about, or for "destroy" the identified Contacts in sight. The other fields are those
    of its `ScenarioObjective`, but `last_turn` comes before any announced event that fails it.
    """

    key: str
    name: str
    do: Literal[
        "take",
        "hold",
        "govern",
        "calm",
        "supply",
        "escort",
        "evacuate",
        "destroy",
        "protect",
        "win",
        "scripted",
    ]
    role: Literal["main", "medal", "optional"]
    status: Literal["open", "done", "failed", "cancelled"]
    since: int
    last_turn: int
    have: int
    need: int
    streak: int
    turns: int
    places: list[int]
    met: list[int]
    within: int
    level: int
    group: str | None
    types: list[str]
    units: list[int]


class Speaker(TypedDict):
    """Somebody who speaks in a scenario, and the `seat` that they serve, if any."""

    name: str
    title: str
    seat: int | None


class ScriptMessage(TypedDict):
    """Something that was said to a seat as `turn` began. It may point at a `tile`."""

    turn: int
    text: str
    speaker: Speaker | None
    tile: int | None


class ScriptWarning(TypedDict):
    """Something that will happen as `turn` begins, at or near some `places`."""

    turn: int
    text: str
    places: list[int]


class Veteran(TypedDict):
    """A unit that survived a mission, with the experience of some `clashes`."""

    type: str
    clashes: int


class CampaignRecord(TypedDict):
    """The missions `won` on the way to some point of a campaign, and each group's `veterans`."""

    won: list[str]
    veterans: dict[str, list[Veteran]]


class DefeatCondition(TypedDict):
    """The trigger of an event that would fail one of a seat's main objectives.

    It has happened once the count, `have`, reaches `need`. `group` is the name of a group. The
    other fields are those of its `EventTrigger`.
    """

    on: Literal["capture", "loss", "arrival"]
    seat: int
    have: int
    need: int
    places: list[int]
    group: str | None
    types: list[str]


class SeatScript(TypedDict):
    """A seat's part in a scenario. `key` and `campaign` are those of the Setup's `mission`.

    `messages` has all that was said since the `briefing`, oldest first, and `groups` has the names
    of the seat's own groups. Once the game is over there is an `ending`. A winner also has the keys
    of its `medals`, and in a campaign the `record` for the next mission. `defeats` has
    what else would lose the mission, or has lost it.
    """

    key: str | None
    campaign: str | None
    objectives: list[SeatObjective]
    briefing: list[ScriptMessage]
    messages: list[ScriptMessage]
    warnings: list[ScriptWarning]
    groups: dict[str, str]
    ending: list[ScriptMessage]
    medals: list[str]
    record: CampaignRecord | None
    defeats: list[DefeatCondition]


class View(TypedDict):
    """What one seat knows while it gives the orders of `turn`, counted from 1.

    `forces` already shows the effect of the `staged` orders, and `events` are those of the last
    turn. A View shares nothing mutable with the game, and holds no seed. `generator` made the
    map, unless a scenario brought its own. `script` is the seat's part in a scenario that has one.
    """

    seat: int
    turn: int
    last_turn: int
    rules: Ruleset
    atlas: Atlas
    seats: list[PublicSeat]
    forces: Forces
    knowledge: Knowledge
    staged: list[Order]
    committed: bool
    events: list[Event]
    outcome: Outcome | None
    scenario: str | None
    goals: list[TrackGoal]
    generator: Literal["continents", "pangaea", "archipelago", "highlands"] | None
    script: SeatScript | None


class Hex(TypedDict):
    """What a seat knows of a hex. If it is not `explored`, it has no `terrain`.

    It is `visible` if it is in sight now. `last_seen` is the turn on which it was last in sight.
    `coast` means land beside known water, and `rivers` has the neighbours that lie across a river.
    `owner` is that of its city. `units` has the seat's units on it, with cargo, and `contacts` the
    Contacts that are there or were last seen there. `enemy_zone` means that it is in the zone of
    control of a known enemy. `region` is an index into the Atlas's Regions.
    """

    tile: int
    column: int
    row: int
    explored: bool
    visible: bool
    last_seen: int | None
    terrain: Terrain | None
    water: bool
    coast: bool
    installations: list[Installation]
    rivers: list[int]
    city: KnownCity | None
    owner: int | None
    ruins: str | None
    landmark: Landmark | None
    region: int
    units: list[int]
    contacts: list[int]
    enemy_zone: bool
    supply: SupplyState


class Route(TypedDict):
    """A way to a hex. `path` starts at the unit's hex, and `cost` is in movement points.

    `stops` has the index in `path` at which each turn ends, and `turns` is how many there are: 1
    means that it arrives this turn. `unexplored` counts the hexes that may prove impassable.
    """

    path: list[int]
    stops: list[int]
    turns: int
    cost: int
    unexplored: int


class UnitPlan(TypedDict):
    """What a unit will do if nothing else moves.

    `path` starts at its current hex. `stops` has the index in `path` at which each turn ends.
    `strike` is the hex that it then attacks, and `flight` is the hex that it flies to. `rebases`
    means that the flight is to a new base. `stop_reason` says why it gets no further.
    """

    unit: int
    path: list[int]
    stops: list[int]
    strike: int | None
    stop_reason: Reason | None
    flight: int | None
    rebases: bool


class FigurePart(TypedDict):
    """One term of a Figure.

    It is added to the terms before it, or multiplies them in thousandths.
    """

    term: Literal[
        "base",
        "attack",
        "defence",
        "strength",
        "disorder",
        "stance",
        "grade",
        "terrain",
        "city",
        "fort",
        "dug_in",
        "river",
        "landing",
        "mire",
        "close_terrain",
        "flanks",
        "integration",
        "population",
        "supply",
        "traits",
        "industry",
        "damage",
        "levies",
        "cadre",
        "academy",
        "garrisoned",
        "ungarrisoned",
        "hostile",
        "spare_garrison",
        "restless",
        "other_cadre",
        "handicap",
        "nation",
    ]
    op: Literal["add", "times"]
    value: int


class Figure(TypedDict):
    """A number, and the parts that it is made of."""

    total: int
    parts: list[FigurePart]


class NotNow(TypedDict):
    """The seat cannot give orders at present."""

    kind: Literal["not_now"]
    why: Literal["game_over", "seat_out", "committed", "wrong_turn", "nothing_staged", "disputed"]


class Unknown(TypedDict):
    """The order names something that the seat does not have or know of."""

    kind: Literal["unknown"]
    what: Literal[
        "seat",
        "unit",
        "hex",
        "own_city",
        "foreign_city",
        "contact",
        "doctrine",
        "trait",
        "formation",
        "theatre",
        "beach",
        "land",
        "base",
    ]
    number: int


class Unable(TypedDict):
    """A unit cannot do that."""

    kind: Literal["unable"]
    unit: int
    why: Literal[
        "routed",
        "immobile",
        "no_stance",
        "cannot_attack",
        "cannot_capture",
        "claims_only",
        "cannot_split",
        "cannot_join",
        "nothing_to_join",
        "cannot_govern",
        "cannot_garrison",
        "cannot_emplace",
        "not_in_city",
        "cannot_build",
        "cannot_carry",
        "cannot_board",
        "cannot_drop",
        "cannot_fly",
        "cannot_intercept",
        "cannot_follow",
        "wrong_domain",
        "aboard",
        "has_cargo",
    ]


class Impassable(TypedDict):
    """A unit is known to be unable to enter the hex."""

    kind: Literal["impassable"]
    unit: int
    tile: int


class Unbuildable(TypedDict):
    """No city can build that item."""

    kind: Literal["unbuildable"]
    type: str


class OverLimit(TypedDict):
    """The order would exceed a limit of `most`."""

    kind: Literal["over_limit"]
    limit: Literal["stack", "militia", "queue", "orders", "industry", "pool", "tasks"]
    most: int


class Lacks(TypedDict):
    """A city or a seat has too little of something. `rest` and `order` are counted in turns."""

    kind: Literal["lacks"]
    what: Literal["industry", "integration", "population", "rest", "order", "standing"]
    have: int
    need: int


class Forbidden(TypedDict):
    """A rule that has no numeric limit forbids the order."""

    kind: Literal["forbidden"]
    why: Literal[
        "too_small",
        "enemy_adjacent",
        "no_manpower",
        "capital",
        "last_city",
        "whole_realm",
        "not_repeatable",
        "not_doctrinal",
        "no_port",
        "in_use",
        "no_ultimatum",
        "declared",
    ]


Refusal: TypeAlias = (
    NotNow
    | Unknown
    | Unable
    | Impassable
    | Unbuildable
    | OverLimit
    | Lacks
    | Forbidden
)
"""Why an order is not accepted."""


class UnitReport(TypedDict):
    """What the unit panel shows about one of the seat's units.

    `join` is the order that would merge it with other units, or None. `attrition` is the strength
    that it loses this turn if it stays isolated. `area` has the hexes that its own job covers (for
    a Formation, see `Advice.formation_areas`). `can_board` lists the nearby ships with room for it.
    """

    needs_orders: bool
    initiative: Figure
    move: int
    breaks_at: int
    grade: int
    refund: int
    can_split: bool
    join: Join | None
    area: list[int]
    attrition: int
    raze_refusal: Refusal | None
    can_board: list[int]
    reflexes: list[Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"]]


class Target(TypedDict):
    """A hex that a unit can attack this turn, from any of `origins`. `contact` would defend it."""

    tile: int
    contact: int
    origins: list[int]


class Threat(TypedDict):
    """A Contact on `tile` that could attack a hex this turn, from any of `origins`."""

    contact: int
    type: str
    tile: int
    origins: list[int]


class EndingChance(TypedDict):
    """One possible ending of an attack, and its probability in thousandths."""

    ending: Literal["held", "retreated", "trapped", "routed", "surrendered"] | Literal["stopped"]
    chance: int


class LossRange(TypedDict):
    """The minimum, mean and maximum of a loss."""

    least: int
    mean: int
    most: int


class BarrageEffect(TypedDict):
    """A barrage's effect on the other `defenders` of a hex: the most `disorder` that one gains."""

    defenders: int
    disorder: LossRange


class AttackOdds(TypedDict):
    """A summary of an attack's possible outcomes. Powers and share are before reaction fire.

    `defender_disorder` is the disorder that the defender gains.
    """

    attack: Figure
    defence: Figure
    share: int
    endings: list[EndingChance]
    attacker_loss: LossRange
    defender_loss: LossRange
    reactions: list[Literal["attack", "bombard", "support", "hold_fire", "strike", "flak", "intercept"]]
    barrage: BarrageEffect | None
    defender_disorder: LossRange


class Odds(TypedDict):
    """The odds of an attack from `origin`. If `worst` is set, they range from `odds` to `worst`."""

    attacker: int
    defender: int
    fire: Literal["attack", "bombard", "support", "hold_fire", "strike", "flak", "intercept"]
    odds: AttackOdds
    worst: AttackOdds | None
    assumptions: list[Literal["nothing_moves", "no_unseen_support", "retreat_as_known", "fresh_and_green", "remembered", "no_unseen_cover", "nothing_submerged"]]
    origin: int


class AttackPreview(TypedDict):
    """An attack's odds. If `worst` is set, they are a range from `odds` (best) to `worst`."""

    attacker: int
    defender: int
    fire: Literal["attack", "bombard", "support", "hold_fire", "strike", "flak", "intercept"]
    odds: AttackOdds
    worst: AttackOdds | None
    assumptions: list[Literal["nothing_moves", "no_unseen_support", "retreat_as_known", "fresh_and_green", "remembered", "no_unseen_cover", "nothing_submerged"]]


class GroupAttackEstimate(TypedDict):
    """The estimated result of the first turn of attacks on a hex, which is in `turns` turns.

    `chance` is the probability, in thousandths, that no defender is left on the hex. Each loss is
    the mean of the total strength that all of that side's units lose.
    """

    attackers: int
    defenders: int
    turns: int
    chance: int
    attacker_loss: int
    defender_loss: int


class SupplyForecast(TypedDict):
    """The hexes of some routes that are not supplied, and the effect on the worst-hit unit.

    `arrival` is that unit's supply state at the end, and `loss` is the strength that it loses on
    the way. It is `sheltered` if it ends in a city, where there is no attrition.
    """

    hexes: dict[str, SupplyState]
    arrival: SupplyState
    loss: int
    sheltered: bool


class InvasionSummary(TypedDict):
    """The units that would take part in an invasion, including idle Transports that it takes.

    `waves` is the number of trips needed, or 0 if there is no ship. `enemies` counts the rival
    ground units last seen near the beach. `supply` is the supply state of the beach. `pickup` is
    where the troops board, or None if they are all aboard or no ship can fetch them.
    """

    troops: list[int]
    transports: list[int]
    escorts: list[int]
    waves: int
    enemies: int
    supply: SupplyState
    pickup: int | None


class Gathering(TypedDict):
    """Orders to give after a proposal's own, so that its ground units attack in the same turn.

    That is in `turns` turns, where 1 means this turn. It is `advised` if it is much more likely to
    win than the attack of the first units to arrive.
    """

    orders: list[SetPosture]
    turns: int
    advised: bool


class OrderProposal(TypedDict):
    """The orders that a click would give, and their expected results.

    Units that cannot take part are left out, and `refusal` gives the reason for the first of them.
    `preview` is for the earliest attack. `group_attack` is set if more units are involved in it.
    `area` has the hexes that the job would cover. If `posture` is a sea crossing on the way to the
    hex, `next_posture` is the job after it. `invasion` is set for a landing. If some
    units would attack the same hex later than the first, `joint_attack` is for all of them at once,
    and `gathering` makes them wait for each other. `flak` has the Contacts that would fire at a
    flight. `yet_to_board` has the troops that a ship might sail without, and `berths_short` counts
    those for which a ship has no room. `caught_ashore` has those that could be attacked before
    they board.
    """

    posture: Posture
    orders: list[Order]
    plans: list[UnitPlan]
    preview: AttackPreview | None
    group_attack: GroupAttackEstimate | None
    refusal: Refusal | None
    supply_forecast: SupplyForecast | None
    area: list[int]
    next_posture: Posture | None
    invasion: InvasionSummary | None
    joint_attack: GroupAttackEstimate | None
    gathering: Gathering | None
    flak: list[int]
    yet_to_board: list[int]
    berths_short: int
    caught_ashore: list[int]


class CityForecast(TypedDict):
    """The number of turns until each event. None means that it has happened or never will.

    `drafts` has the turns for each drafted Militia, and `schedule` for each item in the queue. Both
    assume that no waiting hull blocks the Yard. Units that are not yet built do not count toward
    the garrison.
    """

    drafts: list[int]
    schedule: list[int]
    settled: int | None
    integrated: int | None
    first_levy: int | None
    revolt: int | None
    partisan: int | None


class CityReport(TypedDict):
    """The figures for one of the seat's cities, with units at their end-of-turn positions.

    `cost` is the price of the first item in the queue. `next_works` is the Works cost of what the
    Yard finishes next, which is a draft if there is one. `hulls` says what each hull waits for.
    """

    tile: int
    theatre: int
    works: Figure
    levy: Figure
    population_cap: Figure
    walls: Figure
    reach: Figure
    working_industry: int
    most_industry: int
    supply: SupplyState
    cadre: bool
    garrison: int
    garrison_needed: int
    militia_coming: int
    integration_rate: Figure
    unrest_rate: Figure
    forecast: CityForecast
    cost: Price | None
    next_works: int | None
    hulls: list[Literal["levy", "room", "over_cap"]]
    levy_refusal: Refusal | None


class BuildChoice(TypedDict):
    """An item, with the orders that put it first (`now`) or last (`later`) in the queue.

    `nominal_turns` is its cost divided by the city's current Works, and is given even if the item
    is refused. `short` is the Manpower that the pool lacks for it. A shortage delays the item, but
    does not forbid it. `works` explains the price in Works, if that is not the type's usual one.
    """

    type: str
    price: Price
    turns: int | None
    nominal_turns: int
    short: int
    now: SetQueue
    now_refusal: Refusal | None
    later: SetQueue
    later_refusal: Refusal | None
    works: Figure | None


class ConquestCost(TypedDict):
    """The Cost of Conquest for one city, which was last observed `age` turns ago.

    `works` is a minimum, because it assumes Industry 1. `levy` is a maximum and `first_levy` is the
    earliest turn, because they assume that Population is at its cap. `turns` assumes a Cadre, a
    full garrison and `supply` from the first turn. `damage` is the War Damage that the capture
    adds. The other fields are exact.
    """

    age: int
    walls: Figure
    integration: int
    works: Figure
    unrest: Figure
    garrison: int
    supply: SupplyState
    turns: int | None
    cadre_price: Price | None
    levy: int
    first_levy: int | None
    damage: int


class EconomyTotals(TypedDict):
    """The seat's totals of Works and Manpower.

    `owed` is the Manpower that hulls Awaiting Levy need, and `promised` is the Manpower that the
    items being built will need. `cadre` is the number of its Cadre. `cadre_price` is the price of
    one more, or None if the ruleset has no Cadre.
    """

    works: int
    pool: int
    levy: int
    cap: int
    in_the_field: int
    owed: int
    promised: int
    in_yards: int
    cadre: int
    cadre_price: Price | None


class DepotPlan(TypedDict):
    """What a Depot will do if nothing else moves.

    `toward` is None if nothing lacks supply, and `site` is None if no hex is suitable. It emplaces
    in `turns`, where 1 means this turn and None means that there is no safe route. `gain` has the
    hexes that only this Depot will supply. `cities` and `units` are the seat's cities and number of
    units on those hexes now.
    """

    unit: int
    toward: int | None
    site: int | None
    turns: int | None
    gain: list[int]
    cities: list[int]
    units: int


Aim: TypeAlias = Literal[
    "go",
    "via",
    "defend",
    "line",
    "patrol",
    "escort",
    "support",
    "ferry",
    "invade",
    "drop",
    "recon",
    "strike",
    "intercept",
    "road",
    "fort",
    "watchtower",
    "airfield",
    "explore",
    "garrison",
    "refit",
]
"""What a click on a hex is meant to order."""


RouteCaution: TypeAlias = Literal[
    "bold",
    "peaceful",
    "wary",
    "escorted",
]
"""How near to the enemy a route may go."""
