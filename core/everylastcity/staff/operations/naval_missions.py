"""Assigns missions to the AI's ships that are not carrying troops."""

from everylastcity.command.knowledge.intelligence_picture import assumed_unit
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Explore, Hunt, Invade, Move, Posture, Refit
from everylastcity.rules.unit_capabilities import domain_of, is_armed
from everylastcity.staff.operations.command_of_the_sea import (
    danger_to_crossing,
    free_warships,
    has_command_of_sea,
    is_stronger_at,
)
from everylastcity.staff.operations.overseas_destinations import is_contested
from everylastcity.staff.operations.rivals_overseas import disputed_capitals, unexplored_capitals
from everylastcity.staff.shared_ai_planning_state import Situation


def refit_ships(situation: Situation) -> None:
    """Refit each empty ship that is damaged, or out of supply for half its endurance."""
    habits = situation.habits
    for ship in list(situation.ships.values()):
        least = habits.rested_at if ship.posture == Refit() else habits.rest_below
        hungry = 2 * ship.cut_off > situation.rules.units[ship.type].endurance
        laden = any(unit.aboard == ship.id for unit in situation.cargo.values())
        if (ship.strength < least or hungry) and not laden:
            situation.assign(ship, Refit())


def assign_ships(situation: Situation) -> None:
    """Give each ship the first job needed: hunt, escort, bombard, explore or wait."""
    for step in (_hunt, _escort, _move_carriers, _bombard_shore, _assign_idle_ships):
        if situation.ships:
            step(situation)


def _hunt(situation: Situation) -> None:
    """Send ships after each enemy ship seen last turn, if those in range are strong enough."""
    rules, view, habits = situation.rules, situation.view, situation.habits
    for contact in view.knowledge.contacts.values():
        fresh = contact.domain == "sea" and contact.seen >= view.turn - 1
        enemy = assumed_unit(rules, contact) if fresh else None
        if enemy is None or enemy.tile in view.knowledge.cities:
            continue
        sea, defence = situation.geography.sea(enemy.tile), situation.defence_of(enemy, enemy.tile)
        squadron, might = [], 0
        for ship in free_warships(situation, enemy.tile):
            # An escort leaves its convoy only for a target that it can reach this turn.
            turns = 1 if isinstance(ship.posture, Invade) else habits.chase_turns
            kind = rules.units[ship.type]
            near = situation.distance(ship.tile, enemy.tile) <= turns * kind.move + kind.range
            enough = 100 * might >= defence * habits.overkill_ratio
            if near and not enough and sea & situation.geography.sea(ship.tile):
                squadron.append(ship)
                might += situation.attack_of(ship)
        if might >= defence and is_stronger_at(situation, enemy.tile):
            for ship in squadron:
                situation.assign_in_formation(ship, Hunt(contact.id))


def _escort(situation: Situation) -> None:
    """Give each invasion the nearest warships as escorts, those to a rival's land first.

    It gets enough for the enemy that it could meet, and keeps those that it has.
    """
    units, habits, geography = situation.view.forces.units, situation.habits, situation.geography
    convoys = {
        job.task: units[number]
        for number, job in situation.jobs.items()
        if isinstance(job.task, Invade) and domain_of(situation.rules, units[number]) == "sea"
    }
    opposed = {task: is_contested(situation, geography.known_area(task.beach)) for task in convoys}
    for task, transport in sorted(convoys.items(), key=lambda each: not opposed[each[0]]):
        danger = danger_to_crossing(situation, transport.tile, task.beach)
        if opposed[task]:
            danger = max(danger, situation.memory.enemy_fleet, habits.least_fleet)
        need, sea = danger * habits.overkill_ratio // 100, geography.sea(transport.tile)
        ships = free_warships(situation, transport.tile)
        for ship in sorted(ships, key=lambda ship: ship.posture != task):
            if need > 0 and sea & geography.sea(ship.tile):
                situation.assign_in_formation(ship, task)
                need -= situation.might_of(ship)


def _move_carriers(situation: Situation) -> None:
    """Move each Carrier that has aircraft near an invasion's beach, or a rival's city."""
    units = situation.view.forces.units.values()
    tasks = [job.task for job in situation.jobs.values() if isinstance(job.task, Invade)]
    places = [*(task.beach for task in tasks), *(o.tile for o in situation.objectives if o.rival)]
    for ship in list(situation.ships.values()):
        kind = situation.rules.units[ship.type]
        if kind.hangar and places and any(unit.aboard == ship.id for unit in units):
            near = TileSet.of(situation.picture.grid, places[:1]).grown(
                situation.habits.threat_range
            )
            offing = (
                near & situation.geography.sea(ship.tile)
            ) - situation.picture.known_terrain.cities
            if (post := situation.nearest(ship.tile, offing)) is not None:
                situation.assign(ship, None if post == ship.tile else Move((post,)))


def _bombard_shore(situation: Situation) -> None:
    """Have ships that can bombard fire on enemies ashore, at the main objectives first."""
    if not has_command_of_sea(situation):
        return
    picture, distance = situation.picture, situation.distance
    ashore = [
        enemy
        for enemy in picture.believed.values()
        if domain_of(situation.rules, enemy) == "land"
        and picture.field.defends(enemy)
        and picture.knowledge.contacts[enemy.id].live
    ]
    for ship in list(situation.ships.values()):
        if picture.field.fire_of(ship) != "bombard":
            continue
        swept = situation.geography.sea(ship.tile).grown(situation.rules.units[ship.type].range)
        targets = [
            (
                enemy.tile not in situation.memory.main,
                distance(ship.tile, enemy.tile),
                enemy.id,
            )
            for enemy in ashore
            if enemy.tile in swept
        ]
        if targets:
            situation.assign_in_formation(ship, Hunt(min(targets)[-1]))


def _assign_idle_ships(situation: Situation) -> None:
    """Have some ships search for land, the fleet watch the rival's coast, and the rest wait."""
    rules, port = situation.rules, situation.home_port
    ports = [tile for tile, city in situation.view.forces.cities.items() if city.port]
    ships = sorted(situation.ships.values(), key=lambda ship: -rules.units[ship.type].move)
    fleet = sum(situation.might_of(ship) for ship in ships if is_armed(rules, ship))
    superior = 100 * fleet >= situation.memory.enemy_fleet * situation.habits.patrol_ratio
    unsought = unexplored_capitals(situation)
    # A ship that explores alone would be sunk by an enemy fleet.
    searchers = 0 if situation.memory.enemy_fleet else situation.habits.searchers
    for ship in ships:
        sea, armed = situation.geography.sea(ship.tile), is_armed(rules, ship)
        shore = sea.grown()
        home = port if port is not None and port in shore else None
        free = searchers and not rules.units[ship.type].hangar and (armed or home is None)
        if free and (search := _search(situation, ship, unsought)):
            searchers -= 1
            situation.assign(ship, search[0], then=search[1:])
        elif armed and superior and (post := _patrol_hex(situation, sea)) is not None:
            situation.assign_in_formation(ship, Defend(post, situation.habits.patrol_radius))
        else:
            home = (
                situation.nearest(ship.tile, filter(shore.__contains__, ports))
                if home is None
                else home
            )
            situation.assign(ship, None if home in (None, ship.tile) else Move((home,)))


def _patrol_hex(situation: Situation, sea: TileSet) -> Tile | None:
    """Return the hex from which the fleet watches the way between a rival's coast and its own.

    It is in supply, and out of sight of the rival's cities.
    """
    picture, distance, shore = situation.picture, situation.distance, sea.grown(2)
    rivals = [each.tile for each in situation.objectives if each.rival and each.tile in shore]
    own = [tile for tile in situation.view.forces.cities if tile in shore]
    if not (rivals and own):
        return None
    theirs, ours = min(((a, b) for a in rivals for b in own), key=lambda pair: distance(*pair))
    watched = TileSet.of(picture.grid, rivals).grown(situation.rules.sight.city)
    water = (sea & picture.supply.extended) - watched - picture.known_terrain.cities
    water &= TileSet.of(picture.grid, (theirs,)).grown(
        distance(theirs, ours) + situation.rules.sight.city
    )
    return min(water, key=lambda t: 2 * distance(t, theirs) + distance(t, ours), default=None)


def _search(situation: Situation, ship: Unit, unsought: list[Tile]) -> tuple[Posture, ...]:
    """Return a ship's jobs for exploring, or none if its sea is known as far as supply allows."""
    if not situation.geography.frontier(ship.tile, "ship") & situation.operating_area:
        return ()
    if (lookout := _search_hex(situation, ship, unsought)) is not None:
        return Move((lookout,)), Explore()
    return () if ship.status == "explored" else (Explore(),)


def _search_hex(situation: Situation, ship: Unit, unsought: list[Tile]) -> Tile | None:
    """Return the unexplored hex of a ship's sea that best leads to a capital that is `unsought`.

    A disputed capital comes first, and then the nearest. The one chosen is removed from the list.
    """
    if not unsought:
        return None
    distance, disputed = situation.distance, disputed_capitals(situation)
    goal = min(unsought, key=lambda tile: (tile not in disputed, distance(ship.tile, tile)))
    edge = situation.geography.frontier(ship.tile, "ship") & situation.operating_area
    known_terrain = situation.picture.known_terrain
    edge &= (situation.geography.sea(ship.tile) - known_terrain.cities).grown()
    best = min(edge, key=lambda t: distance(ship.tile, t) + 2 * distance(t, goal), default=None)
    if best is not None:
        unsought.remove(goal)
    return best
