"""Uncertainty areas: where a Contact that is lost from sight could be by now."""

from everylastcity.command.picture import Picture
from everylastcity.content.ground import Ground, terrain_of
from everylastcity.content.units import UnitType
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.knowledge import Contact
from everylastcity.protocol.setup import NEUTRAL
from everylastcity.rules.sight import can_hide


def whereabouts(picture: Picture, contact: Contact) -> TileSet:
    """The hexes that a lost Contact could have moved to, less those where it would be seen.

    Only its own movement is counted. An aircraft has none: it is back at a base.
    """
    grid, known = picture.grid, picture.knowledge
    city = known.cities.get(contact.tile)
    if contact.live or contact.domain == "air" or (city and city.owner == NEUTRAL):
        return TileSet(grid)
    kinds = [
        kind
        for name, kind in picture.rules.units.items()
        if kind.domain == contact.domain and contact.type in (None, name) and kind.move
    ]
    fastest = {kind.gait: kind for kind in sorted(kinds, key=lambda kind: kind.move)}
    area = TileSet.union(grid, (_range_of(picture, contact, kind) for kind in fastest.values()))
    watched = (tile for tile in known.sight if not _could_lurk(picture, kinds, known.ground[tile]))
    return (
        area
        - TileSet.of(grid, watched)
        - TileSet.of(grid, (u.tile for u in picture.forces.units.values()))
    )


def _range_of(picture: Picture, contact: Contact, kind: UnitType) -> TileSet:
    """Unexplored ground is taken to be as easy as any, and the unit to be on its fastest Stance."""
    chart, stances = picture.chart, picture.rules.clash.stances.values()
    points = kind.move + (max(each.move for each in stances) if "combat" in kind.abilities else 0)
    tolls = [(cost, tiles & chart.explored) for cost, tiles in chart.costs(kind.gait).items()]
    tolls.append((1, TileSet.everything(picture.grid) - chart.explored))
    area = TileSet.of(picture.grid, (contact.tile,))
    for _ in range(picture.turn - contact.seen):
        one_step = area.grown() & chart.footing(kind.gait)
        area = one_step | area.flood(tolls, points).covered()
    return area


def _could_lurk(picture: Picture, kinds: list[UnitType], ground: Ground) -> bool:
    rules = picture.rules
    if rules.land.terrain[terrain_of(ground)].conceals:
        return True
    return any(can_hide(rules, kind, ground) for kind in kinds)
