"""What is done with the ground units that no Operation wants: exploring, and keeping watch."""

from everylastcity.content.ruleset import Stance
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Defend, Explore, Move, Rally
from everylastcity.rules.troops import has, is_armed
from everylastcity.staff.situation import Situation


def scout(situation: Situation) -> None:
    """Explore with whatever is left. With nothing to find, Scouts look again at what is stale."""
    rules, stale = situation.rules, list(situation.intel.stale)
    room = dict.fromkeys(situation.cities, rules.land.stack - 1)
    pace: Stance = "march" if situation.habits.marches else "advance"
    for unit in list(situation.free.values()):
        frontier = situation.geography.frontier(unit.tile, rules.units[unit.type].gait)
        recon = has(rules, unit, "recon")
        unseen = frontier if recon else frontier & situation.tether
        lookout = _lookout(situation, unit, stale) if recon and situation.habits.guesses else None
        if unseen and is_armed(rules, unit) and not (lookout and unit.status == "explored"):
            situation.assign(unit, Explore(), pace if recon else "advance")
        elif lookout is not None:
            situation.assign(unit, Move((lookout,)), "screen")
        else:
            _stand_watch(situation, unit, room)


def _lookout(situation: Situation, unit: Unit, stale: list[Tile]) -> Tile | None:
    """A hex in sight of the nearest quiet place that is `stale`, which is struck off the list."""
    habits, sight = situation.habits, situation.rules.units[unit.type].sight
    quiet = (
        t
        for t in stale
        if situation.may_walk(unit, t) and not situation.threat_to(t, habits.threat_range)
    )
    if (place := situation.nearest(unit.tile, quiet)) is None:
        return None
    stale.remove(place)
    return situation.footing(unit, TileSet.of(situation.picture.grid, (place,)).grown(sight))


def _stand_watch(situation: Situation, unit: Unit, room: dict[Tile, int]) -> None:
    """The watch leaves room in a city for what it builds, and the others gather round it."""
    command = situation.rules.command
    kept = unit.posture.centre if isinstance(unit.posture, Defend) else None
    homes = [tile for tile in room if situation.may_walk(unit, tile)]
    post = kept if kept in homes else situation.nearest(unit.tile, homes)
    if post is None:
        situation.assign(unit, None)
    elif room[post]:
        room[post] -= 1
        situation.assign(
            unit, Defend(post, command.defend_radius), None if post == kept else "advance"
        )
    elif 0 < situation.distance(unit.tile, post) <= command.rally_radius:
        situation.assign(unit, Defend(unit.tile, 1))
    else:
        situation.assign(unit, Rally(post), "advance")
