"""Where a ship can go, and how one that cannot fight gets there."""

from collections.abc import Iterable

from everylastcity.command.actions import Stand, Walk
from everylastcity.command.picture import Picture
from everylastcity.command.travel import make_for
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, is_armed


def waters(picture: Picture, ship: Unit) -> TileSet:
    """The hexes that a ship may hope to reach, with the seat's ports and the seas beyond them."""
    chart = picture.chart
    found, docks = chart.expanse("ship", ship.tile), picture.docks()
    while reached := docks & found.grown():
        docks -= reached
        found |= reached | TileSet.union(picture.grid, (chart.expanse("ship", t) for t in reached))
    return found


def sail(
    picture: Picture, ship: Unit, goals: Iterable[TileSet], stride: Stride
) -> Walk | Stand | None:
    """Take a ship to the first of some sets of hexes that has room. None if it is there.

    It passes close to an enemy only under escort.
    """
    sea = waters(picture, ship)
    afloat = [goal & sea for goal in goals]
    going = make_for(picture, ship, afloat, stride)
    if going == Stand("danger") and _is_escorted(picture, ship):
        return make_for(picture, ship, afloat, stride, "peaceful")
    return going


def _is_escorted(picture: Picture, ship: Unit) -> bool:
    rules = picture.rules
    return any(
        other.owner == ship.owner and domain_of(rules, other) == "sea" and is_armed(rules, other)
        for tile in picture.grid.disc(ship.tile, rules.command.guard_radius)
        for other in picture.field.stacks.get(tile, ())
    )
