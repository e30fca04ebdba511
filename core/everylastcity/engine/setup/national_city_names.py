"""Names each Homeland's cities after its seat's nation."""

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Setup


def city_names(rules: Ruleset, setup: Setup, world: World) -> dict[Tile, str]:
    """Return the name of every city. A nation names its Homeland's, the capital first.

    No name is given twice. A city keeps the map's name if the map is drawn, or if its nation has no
    name left.
    """
    names = {site.tile: site.name for site in world.sites}
    if setup.scenario and setup.scenario.drawing:
        return names
    for key, home in zip(rules.seat_nations, world.homelands, strict=False):
        unused = (
            [name for name in rules.nations[key].cities if name not in names.values()]
            if key
            else []
        )
        names |= zip((home.capital, *home.claims), dict.fromkeys(unused), strict=False)
    return names
