"""Counts the troops that have long stood on a land mass with no rival city and no need of them."""

from collections import Counter, defaultdict
from typing import TypeAlias

from everylastcity.content.terrain_bits import is_water
from everylastcity.engine.game import Game
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points

#: A unit can be stranded from this many turns in a row on a land mass with no rival city.
STRANDED_AFTER = 15
#: The troops that are needed for each neutral city, and for each rival ground unit, on that land.
TROOPS_PER_TARGET = 3

#: A land mass, identified by the first of its hexes that was looked up.
Land: TypeAlias = Tile


class _LandMasses(dict[Tile, Land | None]):
    """The land mass of each hex, or None for water. Each mass is found once, when first needed."""

    def __init__(self, game: Game) -> None:
        dry = (ground for ground in range(256) if not is_water(ground))
        self._dry = TileSet.where(game.world.grid, game.world.surface, dry)

    def __missing__(self, tile: Tile) -> Land | None:
        if tile in self._dry:
            mass = TileSet.of(self._dry.grid, (tile,)).connected(self._dry)
            self.update(dict.fromkeys(mass, tile))
        return self.setdefault(tile, None)


class StrandedCounter:
    """Counts every seat's stranded troops. `docs/farm.md` has the definition."""

    def __init__(self, game: Game) -> None:
        self._game, self._land_of = game, _LandMasses(game)
        types = game.rules.units.items()
        self._troop_types = {name for name, kind in types if "combat" in kind.abilities}
        self._ground_types = {name for name, kind in types if kind.domain == "land"}
        #: For each seat, the troops on land with no rival city: that land, and their turns on it.
        self._stays: list[dict[UnitId, tuple[Land, int]]] = [{} for _ in game.state.seats]

    def count_turn(self) -> list[int]:
        """Return each seat's stranded troops. Call it once after every turn."""
        sides, land_of = self._game.state.seats, self._land_of
        held = [{land_of[tile] for tile in side.forces.cities} for side in sides]
        return [
            self._count(seat, set().union(*held[:seat], *held[seat + 1 :]))
            for seat in range(len(sides))
        ]

    def _count(self, seat: Seat, rival_lands: set[Land | None]) -> int:
        before, stays = self._stays[seat], {}
        troops: dict[Land, list[Unit]] = defaultdict(list)
        for unit in self._game.state.seats[seat].forces.units.values():
            land = self._land_of[unit.tile]
            if land is not None and land not in rival_lands and unit.type in self._troop_types:
                last_land, turns = before.get(unit.id, (land, 0))
                stays[unit.id] = land, turns + 1 if land == last_land else 1
                troops[land].append(unit)
        self._stays[seat] = stays
        overdue = {unit for unit, (_, turns) in stays.items() if turns >= STRANDED_AFTER}
        if not overdue:
            return 0
        garrisons, targets, stranded = self._garrisons(seat), self._targets(seat), 0
        for land, units in troops.items():
            free = {unit.id for unit in units} - garrisons
            spare = max(0, len(free) - TROOPS_PER_TARGET * targets[land])
            stranded += min(spare, len(free & overdue))
        return stranded

    def _garrisons(self, seat: Seat) -> set[UnitId]:
        """Return the units that stand in a city and make up the garrison that it requires."""
        rules, forces = self._game.rules, self._game.state.seats[seat].forces
        lacking = {
            tile: points
            for tile, city in forces.cities.items()
            if (points := garrison_needed(rules, city))
        }
        present = [unit for unit in forces.units.values() if unit.tile in lacking]
        needed = set()
        # Militia come first, because troops are needed only for what the Militia do not cover.
        for unit in sorted(present, key=lambda unit: unit.type in self._troop_types):
            if lacking[unit.tile] > 0 and (points := garrison_points(rules, (unit,))):
                lacking[unit.tile] -= points
                needed.add(unit.id)
        return needed

    def _targets(self, seat: Seat) -> Counter[Land | None]:
        """Count the neutral cities and the rivals' ground units on each land mass."""
        state = self._game.state
        rival_units = (
            unit.tile
            for rival, side in enumerate(state.seats)
            if rival != seat
            for unit in side.forces.units.values()
            if unit.type in self._ground_types
        )
        return Counter(self._land_of[tile] for tile in (*state.neutral.cities, *rival_units))
