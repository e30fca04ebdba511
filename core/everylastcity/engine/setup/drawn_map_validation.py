"""Validates a drawn map: errors that prevent play, and warnings about likely mistakes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from everylastcity.content.drawn_map_schema import Drawing, DrawnCity, DrawnUnit, HexPosition
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.content.terrain_bits import AIRFIELD, Ground, is_water
from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.spelling_suggestions import suggestion
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.rules.movement import entry_cost


@dataclass(frozen=True, slots=True)
class DrawingProblem:
    """A problem in a Drawing. `place` is the path of the field, and `tile` is the hex, if any."""

    place: tuple[str, ...]
    cause: str
    tile: Tile | None = None


def drawing_errors(
    rules: Ruleset, scenario: Scenario, drawing: Drawing
) -> Iterator[DrawingProblem]:
    """Yield every problem that would make the initial state invalid."""
    return _DrawingValidator(rules, scenario, drawing).errors()


class _DrawingValidator:
    def __init__(self, rules: Ruleset, scenario: Scenario, drawing: Drawing) -> None:
        self._rules, self._scenario, self._drawing = rules, scenario, drawing
        self._seats = len(scenario.sides)
        self._ground = drawing.ground()
        self._cities: dict[HexPosition, DrawnCity] = {}
        self._holders: dict[HexPosition, int | None] = {}
        self._crowds = Counter[HexPosition]()

    def errors(self) -> Iterator[DrawingProblem]:
        drawing = self._drawing
        for number, city in enumerate(drawing.cities):
            yield from self._errors_at(
                "cities", number, city.at, city.name, self._city_errors(city)
            )
        for seat, side in enumerate(self._scenario.sides):
            count = sum(city.capital and city.homeland == seat for city in drawing.cities)
            if count != 1:
                yield DrawingProblem(
                    ("cities",), f"{side.name} needs one capital, and has {count or 'none'}"
                )
        for number, unit in enumerate(drawing.units):
            name = self._rules.units[unit.type].name if unit.type in self._rules.units else "a unit"
            yield from self._errors_at("units", number, unit.at, name, self._unit_errors(unit))
        for number, region in enumerate(drawing.regions):
            taken = any(other.at == region.at for other in drawing.regions[:number])
            if taken or region.at not in self._cities:
                causes = iter(["needs a city of its own for a capital"])
                yield from self._errors_at("regions", number, region.at, region.name, causes)
        for number, mark in enumerate(drawing.landmarks):
            yield from self._errors_at(
                "landmarks", number, mark.at, mark.name, self._water_errors(mark.at)
            )
        for what, places in drawing.installations.items():
            name = f"the {self._rules.land.installations[what].name}"
            for number, at in enumerate(places):
                yield from self._errors_at(
                    f"installations.{what}", number, at, name, self._water_errors(at)
                )

    def _errors_at(
        self, part: str, number: int, at: HexPosition, name: str, causes: Iterator[str]
    ) -> Iterator[DrawingProblem]:
        for cause in causes:
            place = (*part.split("."), str(number))
            yield DrawingProblem(
                place, f"{name} at {at[0]}, {at[1]} {cause}", self._drawing.tile(at)
            )

    def _ground_at(self, at: HexPosition) -> Ground:
        return self._ground[self._drawing.tile(at)]

    def _water_errors(self, at: HexPosition) -> Iterator[str]:
        if is_water(self._ground_at(at)):
            yield "is in the water"

    def _seat_errors(self, *seats: int | None) -> Iterator[str]:
        if any(seat is not None and seat >= self._seats for seat in seats):
            yield f"is for a seat beyond the {self._seats} that there are"

    def _unknown(self, key: str) -> str:
        return f"{key!r}, which no pack in use has{suggestion(key, self._rules.units)}"

    def _city_errors(self, city: DrawnCity) -> Iterator[str]:
        rules = self._rules
        if self._cities.setdefault(city.at, city) is not city:
            yield "shares its hex with another city"
        self._holders[city.at] = city.holder
        yield from self._water_errors(city.at)
        yield from self._seat_errors(city.seat, city.homeland)
        if city.capital and city.homeland is None:
            yield "is a capital, but in no Homeland"
        for trait in (trait for trait in city.traits if trait not in rules.traits):
            yield f"has an unknown trait, {trait!r}{suggestion(trait, rules.traits)}"
        if len(dict.fromkeys(city.traits)) < len(city.traits):
            yield "has a trait twice"
        if city.industry > len(rules.economy.industry):
            yield f"has Industry {city.industry}, and the most is {len(rules.economy.industry)}"
        if city.builds and city.builds not in rules.units:
            yield f"builds {self._unknown(city.builds)}"
        elif city.builds:
            kind = rules.units[city.builds]
            if not kind.buildable or kind.domain != "land" or not kind.fights:
                yield "can open only by building a ground combat unit"
            elif kind.industry > city.industry:
                yield f"builds {kind.name}, which needs Industry {kind.industry}"
        if self._scenario.muster and city.capital:
            if city.holder != city.homeland:
                yield "must be its own seat's, or the usual units could not open there"
            starting = (rules.units[name] for name in rules.economy.starting_units)
            self._crowds[city.at] += sum("combat" in kind.abilities for kind in starting)

    def _unit_errors(self, unit: DrawnUnit) -> Iterator[str]:
        rules, ground, in_city = self._rules, self._ground_at(unit.at), unit.at in self._cities
        yield from self._seat_errors(unit.seat)
        if (kind := rules.units.get(unit.type)) is None:
            yield f"is of the type {self._unknown(unit.type)}"
            return
        if self._holders.setdefault(unit.at, unit.seat) != unit.seat:
            yield "shares its hex with another side"
        if unit.seat is None and not (in_city and "garrison" in kind.abilities):
            yield "is neutral, which only a city's garrison can be"
        if kind.gait == "fixed" and not in_city:
            yield "cannot be outside a city"
        elif kind.gait == "air" and not (in_city or ground & AIRFIELD):
            yield "needs a city or an Airfield"
        elif not (in_city or kind.gait == "air" or entry_cost(rules, kind.gait, ground)):
            yield "cannot stand on that terrain"
        if "combat" in kind.abilities or (kind.gait == "ship" and not in_city):
            self._crowds[unit.at] += unit.count
            if self._crowds[unit.at] > rules.land.stack:
                yield f"is one too many: a hex holds {rules.land.stack}"


def reachable_hexes(rules: Ruleset, world: World, starts: Iterable[Tile]) -> TileSet:
    """Return the land and the sea that can be reached from some hexes, on foot or from a port."""
    grid, least_sea = world.grid, rules.sea.least_sea
    walkable = [code for code in dict.fromkeys(world.surface) if entry_cost(rules, "foot", code)]
    land = TileSet.where(grid, world.surface, walkable)
    sea = TileSet.where(grid, world.surface, filter(is_water, dict.fromkeys(world.surface)))
    ports = TileSet.of(grid, (s.tile for s in world.sites if world.is_port(s.tile, least_sea)))
    reached, wider = TileSet(grid), TileSet.of(grid, starts)
    while wider != reached:
        reached = wider
        sailed = (((ports & reached).grown() | reached) & sea).connected(sea)
        wider = reached | sailed | ((sailed.grown() | reached) & land).connected(land)
    return reached


def drawing_warnings(rules: Ruleset, scenario: Scenario, world: World) -> Iterator[DrawingProblem]:
    """Yield the problems that allow play, but are probably unintended."""
    grid = world.grid
    for seat, (side, home) in enumerate(zip(scenario.sides, world.homelands, strict=True)):
        drawn = [unit.at for unit in scenario.all_units if unit.seat == seat]
        starts = [home.capital, *(row * grid.width + column for column, row in drawn)]
        reached = reachable_hexes(rules, world, starts)
        if lost := [(n, site) for n, site in enumerate(world.sites) if site.tile not in reached]:
            (number, site), more = lost[0], f" or {len(lost) - 1} more" if lost[1:] else ""
            cause = f"{side.name} cannot reach {site.name}{more}, by land or from a port"
            yield DrawingProblem(("cities", str(number)), cause, site.tile)
        if scenario.muster and seat and len(home.claims) != len(world.homelands[0].claims):
            cause = f"{side.name} has a Homeland of another size than {scenario.sides[0].name}"
            yield DrawingProblem(("cities",), cause, home.capital)
    for number, site in enumerate(world.sites):
        for other in world.sites[:number]:
            if grid.distance(site.tile, other.tile) == 1:
                cause = f"{site.name} is right beside {other.name}"
                yield DrawingProblem(("cities", str(number)), cause, site.tile)
