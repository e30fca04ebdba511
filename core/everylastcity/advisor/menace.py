"""Where the enemy could strike next turn, as far as a seat knows."""

from everylastcity.command.picture import Picture
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import Unit
from everylastcity.rules import troops


def menace(picture: Picture) -> dict[Tile, int]:
    """How many of the enemies in sight have each explored hex within their reach.

    Reach is measured as the crow flies, so it errs on the safe side.
    """
    attackers: dict[Tile, int] = {}
    for enemy in picture.believed.values():
        for tile in picture.grid.disc(enemy.tile, _reach(picture, enemy)):
            if tile != enemy.tile and tile in picture.knowledge.ground:
                attackers[tile] = attackers.get(tile, 0) + 1
    return dict(sorted(attackers.items()))


def _reach(picture: Picture, enemy: Unit) -> int:
    rules, kind = picture.rules, picture.rules.units[enemy.type]
    if not troops.is_armed(rules, enemy):
        return 0
    if kind.gait == "air":
        return kind.radius
    return troops.move_points(rules, enemy) + kind.range
