"""Decides where an army goes when there is no city within supply to attack."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Move
from everylastcity.staff.city_values import rival_capitals
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.shared_ai_planning_state import OperationTask, Situation


def advance_without_target(
    situation: Situation, land: TileSet, ground: TileSet, units: list[Unit], beyond: list[Tile]
) -> None:
    """Advance to the edge of supply, toward the best city `beyond` it or a search goal."""
    if situation.habits.farthest or situation.is_delegated:
        return
    frontier = ground.grown() - situation.picture.known_terrain.explored
    leads = beyond[:1] or _search_goals(situation, land, frontier)
    fed, edge = situation.picture.supply.extended & ground, frontier & situation.operating_area
    if units and leads and seems_island(situation, units[0].tile):
        units = sorted(units, key=lambda u: min(situation.distance(u.tile, t) for t in leads))
        units = units[: situation.habits.landing_party]
    parties: dict[Tile, list[Unit]] = {}
    for unit in units:
        lead = situation.nearest(unit.tile, leads)
        if lead is not None and unit.status not in ("no_route", "unreachable"):
            parties.setdefault(lead, []).append(unit)
    for lead, party in parties.items():
        within = lead in situation.operating_area
        situation.supply_targets += [lead] * (lead in beyond or not (within or edge))
        post = lead if within else situation.nearest(lead, edge | fed)
        if post is not None:
            task = Defend(post, 2) if post in situation.view.knowledge.ground else Move((post,))
            operation = situation.record_operation("offensive", post, "gathering", 0, party)
            situation.operation_tasks.update(
                {unit.id: OperationTask(operation, task) for unit in party}
            )


def unexplored_goals(situation: Situation) -> list[Tile]:
    """Return the unexplored places that the AI wants most.

    They are the places of its Track, and rivals' capitals if its habits value those.
    """
    view = situation.view
    places = [
        t for goal in view.goals if goal.track == situation.strategy.track for t in goal.places
    ]
    places += rival_capitals(view) * (situation.habits.capital_value > 100)
    return [tile for tile in places if tile not in view.knowledge.ground]


def _search_goals(situation: Situation, land: TileSet, frontier: TileSet) -> list[Tile]:
    """Return places to search for cities.

    Regional capitals come first, since their places are public. After those, it looks at the
    unexplored hexes behind enemy Contacts.
    """
    view = situation.view
    capitals = unexplored_goals(situation) or [region.capital for region in view.atlas.regions]
    if unseen := [tile for tile in capitals if tile not in view.knowledge.ground and tile in land]:
        return unseen
    enemies = (each for each in view.knowledge.contacts.values() if each.owner != NEUTRAL)
    behind = (situation.nearest(each.tile, frontier) for each in enemies if each.tile in land)
    return [tile for tile in behind if tile is not None]
