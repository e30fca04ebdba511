"""Computes the threat overlay: the hexes that known enemies could attack next turn."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules import unit_capabilities


def threat_counts(picture: Picture) -> dict[Tile, int]:
    """Return, for each explored hex, how many visible enemies could attack it.

    Range is a straight-line distance that ignores terrain, so the threat is overestimated.
    """
    attackers: dict[Tile, int] = {}
    for enemy in picture.believed.values():
        for tile in picture.grid.disc(enemy.tile, attack_range(picture, enemy)):
            if tile != enemy.tile and tile in picture.knowledge.ground:
                attackers[tile] = attackers.get(tile, 0) + 1
    return dict(sorted(attackers.items()))


def attack_range(picture: Picture, enemy: Unit) -> int:
    """Return the farthest that a unit could attack this turn, if nothing were in its way."""
    rules, kind = picture.rules, picture.rules.units[enemy.type]
    if not unit_capabilities.is_armed(rules, enemy):
        return 0
    if kind.gait == "air":
        return kind.radius
    return unit_capabilities.move_points(rules, enemy) + kind.range
