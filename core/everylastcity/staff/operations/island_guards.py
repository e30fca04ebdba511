"""Decides how many troops the AI keeps on the disputed islands that it has taken."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.staff.operations.rivals_overseas import disputed_capitals
from everylastcity.staff.shared_ai_planning_state import Situation


def island_posts(situation: Situation) -> list[Tile]:
    """Return the disputed capitals that the seat holds across the sea from its Homeland."""
    homeland, geography = situation.view.forces.homeland, situation.geography
    held = (tile for tile in disputed_capitals(situation) if tile in situation.cities)
    return [t for t in held if not any(home in geography.known_area(t) for home in homeland)]


def guard_wanted(situation: Situation) -> int:
    """Return the might that each such island should have."""
    return max(situation.intel.armies.values(), default=0) * situation.habits.island_guard // 100


def island_guard(situation: Situation, post: Tile, troops: list[Unit]) -> list[Unit]:
    """Return those of an island's spare troops that stay to guard its capital."""
    guard, need = [], guard_wanted(situation)
    for unit in sorted(troops, key=lambda unit: situation.distance(unit.tile, post)):
        if need > 0:
            guard.append(unit)
            need -= situation.might_of(unit)
    return guard
