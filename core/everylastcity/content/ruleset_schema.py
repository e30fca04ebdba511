"""The schema of a ruleset: every number that the rules use. Multipliers are in thousandths."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Annotated, Literal, TypeAlias, get_args

from everylastcity.content.icons_and_wording import Icons, Replacements, icon_and_wording_errors
from everylastcity.content.map_generation_schema import MAX_SEATS, CityClass, MapRules
from everylastcity.content.nation_schema import PLAIN, RANDOM, Nation, starting_unit_errors
from everylastcity.content.terrain_bits import INSTALLATIONS, TERRAINS, Installation, Terrain
from everylastcity.content.unit_schema import Amount, Gait, Hexes, Name, Positive, UnitType
from everylastcity.content.victory_schema import VictoryRules
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.spelling_suggestions import suggestion

Stance: TypeAlias = Literal["advance", "assault", "hold", "screen", "march"]
SupplyState: TypeAlias = Literal["supplied", "extended", "isolated"]
Percent: TypeAlias = Annotated[int, Bounds(0, 100)]
Permille: TypeAlias = Annotated[int, Bounds(0, 10_000)]
Shift: TypeAlias = Annotated[int, Bounds(-10, 10)]
Cost: TypeAlias = Annotated[int, Bounds(1, 20)]

#: The multiplier 1, in thousandths.
WHOLE = 1000
#: The top of the strength, disorder, Integration and Loyalty scales.
FULL = 100
#: The queue item that raises a city's Industry. No unit type may have this name.
INDUSTRY = "industry"
#: The pattern of a key for a unit type, a trait or a Track.
KEY_PATTERN = "[a-z][a-z0-9_]{0,39}"


@dataclass(frozen=True, slots=True)
class TerrainRules:
    """The rules of one terrain.

    `gaits` lists who may enter it without a Road. Submarines can hide in it if it is `deep`.
    """

    name: Wording[Name]
    cost: Cost
    gaits: tuple[Gait, ...]
    defence: Permille = WHOLE
    sight: Hexes = 0
    blocks_sight: bool = False
    conceals: bool = False
    vehicle_attack: Permille = WHOLE
    deep: bool = False


@dataclass(frozen=True, slots=True)
class InstallationRules:
    """The rules of one Installation. `work` is the turns that one Engineer needs for it."""

    name: Wording[Name]
    work: Cost


@dataclass(frozen=True, slots=True)
class LandRules:
    """The rules of terrain, rivers and Installations. `stack` is the combat units a hex holds."""

    terrain: dict[Terrain, TerrainRules]
    river_cost: Hexes
    river_attack: Permille
    road_cost: Cost
    fort_defence: Permille
    watchtower_sight: Hexes
    stack: Cost
    installations: dict[Installation, InstallationRules]


@dataclass(frozen=True, slots=True)
class SeaRules:
    """The rules of ships and landings. Water of fewer than `least_sea` hexes is a pond."""

    least_sea: Positive
    landing_attack: Permille
    break_off: Cost
    sonar: Hexes
    beach_radius: Hexes
    muster_radius: Hexes
    ferry_radius: Hexes
    escort_within: Hexes


@dataclass(frozen=True, slots=True)
class AirRules:
    """The rules of sorties.

    An aircraft can change base within `transfer` times its radius. A unit fires on at most `shots`
    aircraft in a turn.
    """

    transfer: Permille
    cover_radius: Hexes
    strike_radius: Hexes
    shots: Annotated[int, Bounds(1, 10)] = 1


@dataclass(frozen=True, slots=True)
class SightRules:
    """How far a seat sees, and how fast it forgets Contacts."""

    city: Hexes
    recon_detail: Hexes
    fade_every: Positive
    forget_after: Positive


@dataclass(frozen=True, slots=True)
class StanceRules:
    """The rules of one Stance. An `attack` of 0 forbids attacking."""

    name: Wording[Name]
    breaks_at: Annotated[int, Bounds(1, 100)]
    initiative: Shift = 0
    move: Shift = 0
    attack: Permille = WHOLE
    defence: Permille = WHOLE
    losses: Permille = WHOLE


@dataclass(frozen=True, slots=True)
class Grade:
    """A level of experience, which a unit reaches after `clashes` Clashes."""

    name: Wording[Name]
    clashes: Amount
    power: Permille
    initiative: Shift = 0


@dataclass(frozen=True, slots=True)
class ClashRules:
    """The rules of a Clash, its aftermath and recovery.

    `luck` has the weight of each luck draw, worst first.
    """

    luck: Annotated[tuple[Positive, ...], Bounds(5, 5)]
    luck_step: Annotated[int, Bounds(0, 50)]
    strength_loss: Percent
    defender_disorder: Amount
    attacker_disorder: Amount
    ranged_effect: Permille
    reaction_effect: Permille
    flank: Permille
    most_flanks: Hexes
    dug_in: Permille
    close_attack: Permille
    garrison_breaks_at: Annotated[int, Bounds(1, 100)]
    disorder_per_initiative: Positive
    rout_loss: Percent
    blocked_loss: Percent
    rally_below: Percent
    recovery: Percent
    recovery_after_clash: Percent
    stances: dict[Stance, StanceRules]
    grades: Annotated[tuple[Grade, ...], Bounds(1, 10)]


@dataclass(frozen=True, slots=True)
class CityRules:
    """The rules of one class of city.

    `militia` is both the most Militia that it holds and the size of a neutral city's garrison.
    """

    name: Wording[Name]
    works: Positive
    population: Positive
    defence: Permille
    militia: Hexes
    standing: Positive
    integration_with_cadre: Percent
    integration_without: Percent
    reach: Amount
    unrest: Percent
    garrison: Amount
    most_industry: Cost
    builds_cadre: bool


@dataclass(frozen=True, slots=True)
class IndustryLevel:
    """One level of Industry.

    `works` multiplies the city's Works. `cost` is in turns of the class's base Works.
    """

    works: Permille
    cost: Amount


@dataclass(frozen=True, slots=True)
class LevyRules:
    """The rules of the Emergency Levy."""

    population: Positive
    manpower: Positive
    unrest: Percent
    wait: Amount
    least_population: Positive


@dataclass(frozen=True, slots=True)
class Trait:
    """The bonuses of a city trait. `integration` applies to cities within `radius`."""

    name: Wording[Name]
    weight: Amount
    coastal: bool = False
    works: Amount = 0
    population: Amount = 0
    defence: Permille = 0
    unrest: Percent = 0
    reach: Hexes = 0
    sight: Hexes = 0
    integration: Permille = WHOLE
    radius: Hexes = 0
    ship_cost: Permille = WHOLE
    industry_cost: Permille = WHOLE
    most_industry: Hexes = 0


@dataclass(frozen=True, slots=True)
class Doctrine:
    """A named ratio of unit types for cities to build, once they have raised their `industry`."""

    name: Wording[Name]
    ratio: Annotated[dict[str, Cost], Bounds(1, 200)]
    industry: Positive = 1


@dataclass(frozen=True, slots=True)
class EconomyRules:
    """The rules of cities, Works and Manpower, and what each seat starts with."""

    cities: dict[CityClass, CityRules]
    works_floor: Percent
    levy_divisor: Positive
    pool_turns: Positive
    least_pool_cap: Amount
    refund: Percent
    most_hulls: Cost
    longest_queue: Cost
    growth_every: Positive
    settled_at: Percent
    starting_manpower: Amount
    starting_units: Annotated[tuple[str, ...], Bounds(0, 20)]
    neutral_garrison: str
    default_build: str
    uses_manpower: bool
    cadre_price_step: Permille
    industry: Annotated[tuple[IndustryLevel, ...], Bounds(1, 10)]
    emergency_levy: LevyRules
    trait_odds: Annotated[tuple[Amount, ...], Bounds(1, 4)]
    doctrines: Annotated[tuple[Doctrine, ...], Bounds(0, 20)]


@dataclass(frozen=True, slots=True)
class OccupationRules:
    """The rules of garrisons, Unrest, revolt, Partisans, War Damage and razing.

    Each spare garrison point cancels `spare_point` of the Unrest from a hostile unit.
    """

    garrison_ends_at: Percent
    foot_points: Hexes
    other_points: Hexes
    garrisoned: Percent
    ungarrisoned: Percent
    hostile: Percent
    hostile_within: Hexes
    restless_over: Percent
    decay: Percent
    revolt_at: Percent
    revolt_after: Cost
    claimant_within: Hexes
    partisan: str
    partisans_at: Percent
    partisan_every: Positive
    partisan_win: Percent
    partisan_range: Hexes
    harmless_damage: Amount
    damage_population: Percent
    damage_mends_after: Positive
    raze_after: Amount
    raze_unrest: Percent
    raze_within: Hexes
    spare_point: Percent = 0


@dataclass(frozen=True, slots=True)
class SupplyStateRules:
    """The effects of one supply state. Move is multiplied by `pace`, and then `move` is added."""

    name: Wording[Name]
    combat: Permille = WHOLE
    pace: Permille = WHOLE
    move: Shift = 0
    initiative: Shift = 0
    repair: Percent = 0
    integration: Permille = WHOLE


@dataclass(frozen=True, slots=True)
class SupplyRules:
    """The rules of Reach and attrition.

    Supply is extended up to `extension` times a source's Reach. It crosses `sea_hexes` of water for
    each point of Reach.
    """

    extension: Annotated[int, Bounds(WHOLE, 3 * WHOLE)]
    depot_reach: Hexes
    attrition: Percent
    states: dict[SupplyState, SupplyStateRules]
    sea_hexes: Annotated[int, Bounds(1, 4)] = 2


@dataclass(frozen=True, slots=True)
class CommandRules:
    """The numbers by which units carry out their Postures.

    A toll is an extra cost that is counted only when a route is chosen.
    """

    unknown_cost: Cost
    danger_toll: Hexes
    crowd_toll: Hexes
    enemy_toll: Hexes
    wary_turns: Hexes
    worn_below: Percent
    force_way_share: Permille
    seize_chance_share: Permille
    defend_radius: Hexes
    explorer_spacing: Hexes
    patience: Cost
    venture: Hexes
    rally_radius: Hexes
    guard_radius: Hexes
    alarm_radius: Hexes
    reflex_turns: Cost
    fit_at: Percent
    lead: Hexes
    column: Hexes
    line_depth: Cost
    long_wait: Cost
    detour: Hexes


@dataclass(frozen=True, slots=True)
class Ruleset:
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
    traits: Annotated[dict[str, Trait], Bounds(0, 50)]
    command: CommandRules
    victory: VictoryRules
    units: Annotated[dict[str, UnitType], Bounds(1, 240)]
    icons: Wording[Icons] = field(default_factory=dict)
    wording: Wording[Replacements] = field(default_factory=dict)
    nations: Annotated[dict[str, Nation], Bounds(0, 40)] = field(default_factory=dict)
    seat_nations: Annotated[tuple[str | None, ...], Bounds(0, MAX_SEATS)] = ()

    def __post_init__(self) -> None:
        economy = self.economy
        for place, table, needed in (
            ("land.terrain", self.land.terrain, TERRAINS),
            ("land.installations", self.land.installations, tuple(INSTALLATIONS)),
            ("clash.stances", self.clash.stances, get_args(Stance)),
            ("economy.cities", economy.cities, get_args(CityClass)),
            ("supply.states", self.supply.states, get_args(SupplyState)),
        ):
            for key in needed:
                if key not in table:
                    raise SchemaError(f"{key!r} is missing", tuple(place.split(".")))
        errors = self._name_errors(), self._consistency_errors(), self._nation_errors()
        for place, cause in chain(*errors):
            raise SchemaError(cause, tuple(place.split(".")))

    def _name_errors(self) -> Iterator[tuple[str, str]]:
        economy = self.economy
        for place, names in (
            ("economy.starting_units", economy.starting_units),
            ("economy.neutral_garrison", [economy.neutral_garrison]),
            ("economy.default_build", [economy.default_build]),
            ("economy.doctrines", [name for each in economy.doctrines for name in each.ratio]),
            ("occupation.partisan", [self.occupation.partisan]),
        ):
            for name in (name for name in names if name not in self.units):
                yield place, f"the unit type {name!r} is missing{suggestion(name, self.units)}"
        tracks = [track.key for track in self.victory.tracks]
        tables: list[tuple[str, Iterable[str]]] = [
            ("units", self.units),
            ("traits", self.traits),
            ("victory.tracks", tracks),
            ("nations", self.nations),
            *((f"nations.{key}.units", nation.units) for key, nation in self.nations.items()),
        ]
        for place, keys in tables:
            for key in (key for key in keys if not re.fullmatch(KEY_PATTERN, key)):
                yield place, f"the key {key[:40]!r} should be small letters, digits and underscores"

    def _consistency_errors(self) -> Iterator[tuple[str, str]]:
        economy, grades = self.economy, self.clash.grades
        yield from (("victory.tracks", cause) for cause in self.victory.errors())
        yield from icon_and_wording_errors(self.icons, self.wording)
        if INDUSTRY in self.units:
            yield "units", f"{INDUSTRY!r} is not a name that a type can have"
        if "combat" not in self.units[self.occupation.partisan].abilities:
            yield "occupation.partisan", f"{self.occupation.partisan!r} is not a combat unit"
        if not any(economy.trait_odds):
            yield "economy.trait_odds", "some number of traits should be possible"
        if grades[0].clashes:
            yield "clash.grades", "the first grade should need 0 Clashes"
        if any(lower.clashes >= higher.clashes for lower, higher in pairwise(grades)):
            yield "clash.grades", "each grade should need more Clashes than the one before"
        if "garrison" not in self.units[economy.neutral_garrison].abilities:
            yield "economy.neutral_garrison", f"{economy.neutral_garrison!r} is not a garrison"
        usual = self.units[economy.default_build]
        if not usual.buildable or usual.industry > 1 or "combat" not in usual.abilities:
            cause = "is not a combat unit that every city builds"
            yield "economy.default_build", f"{economy.default_build!r} {cause}"
        for name in (name for doctrine in economy.doctrines for name in doctrine.ratio):
            if not self.units[name].buildable or not self.units[name].fights:
                yield "economy.doctrines", f"{name!r} is not a combat unit that can be built"
        for doctrine in economy.doctrines:
            if doctrine.industry > len(economy.industry):
                yield "economy.doctrines", f"there is no Industry {doctrine.industry}"
        for name, kind in self.units.items():
            yield from ((f"units.{name}", cause) for cause in kind.errors())
        starting = [self.units[name] for name in economy.starting_units]
        for cause in starting_unit_errors(starting, self.land.stack):
            yield "economy.starting_units", cause

    def _nation_errors(self) -> Iterator[tuple[str, str]]:
        for key in (key for key in self.seat_nations if key and key not in self.nations):
            yield "seat_nations", f"there is no nation {key[:40]!r}"
        owners = {INDUSTRY: ""}
        own = [name for nation in self.nations.values() for name in nation.units]
        common = {k: kind for k, kind in self.units.items() if not (self.seat_nations and k in own)}
        for key, nation in self.nations.items():
            if key in (PLAIN, RANDOM):
                yield f"nations.{key}", f"{key!r} is not a key that a nation can have"
            for place, cause in nation.errors(common, self.land.stack):
                yield f"nations.{key}.{place}", cause
            for name in nation.units:
                if owners.setdefault(name, key) != key:
                    yield f"nations.{key}.units.{name}", f"the key {name!r} is already in use"
                if self.seat_nations and name not in self.units:
                    yield "units", f"the unit type {name!r} is missing"
