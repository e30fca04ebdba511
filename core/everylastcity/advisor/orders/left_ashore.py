"""Finds the units that an order could leave on the shore."""

from collections.abc import Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.embark_ferry import passengers
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Embark, Ferry, Invade, Posture
from everylastcity.rules.unit_capabilities import domain_of, initiative, is_armed, is_broken


def yet_to_board(picture: Picture, ordered: Sequence[Unit]) -> tuple[UnitId, ...]:
    """Return the troops that are still to board any ship that is being sent away.

    A ferry comes back for them.
    """
    leaving = (u for u in ordered if picture.rules.units[u.type].carries)
    ships = (ship for ship in leaving if not isinstance(ship.job, Ferry))
    return tuple(unit.id for ship in ships for unit in passengers(picture, ship))


def berths_short(picture: Picture, posture: Posture) -> int:
    """Return how many of the troops that are to board a ship will find it full."""
    ship = picture.forces.units.get(posture.ship) if isinstance(posture, Embark) else None
    if ship is None or isinstance(ship.job, Ferry) or not (troops := passengers(picture, ship)):
        return 0
    return max(0, len(troops) - picture.field.free_berths(ship, troops[0]))


def caught_ashore(picture: Picture, ordered: Sequence[Unit]) -> tuple[UnitId, ...]:
    """Return the troops that are to board, and that an enemy beside them could attack first."""
    rules = picture.rules

    def is_caught(unit: Unit) -> bool:
        level = initiative(rules, unit).total
        return any(
            is_armed(rules, enemy)
            and not is_broken(rules, enemy)
            and initiative(rules, enemy).total >= level
            for tile in picture.grid.neighbours(unit.tile)
            for enemy in picture.field.enemies(tile, unit.owner)
        )

    boarding = (u for u in ordered if isinstance(u.job, Embark | Invade) and u.aboard is None)
    return tuple(u.id for u in boarding if domain_of(rules, u) == "land" and is_caught(u))
