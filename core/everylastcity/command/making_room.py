"""Which units give up their place on a full hex to a friend that has a use for it."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import HELD_UP, Reason

#: The statuses of a unit that will not or cannot do its job where it is.
UNWILLING: tuple[Reason, ...] = (*HELD_UP, "recovering", "routed", "no_work")


def was_told_to_stay(unit: Unit) -> bool:
    """Return whether a unit's duty is to stand where it is."""
    return unit.stance == "hold" and (unit.job is None or unit.job.digs_in)


def has_idle_friend(picture: Picture, tile: Tile) -> bool:
    """Return whether a unit that has no duty takes up room on a hex."""
    field = picture.field
    return any(
        unit.owner == picture.seat
        and unit.job is None
        and not was_told_to_stay(unit)
        and field.takes_room(unit, tile)
        for unit in field.stacks.get(tile, ())
    )
