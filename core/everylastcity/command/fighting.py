"""The Postures that fight: Take, Hunt and Defend."""

from everylastcity.command.actions import Action, Attack, Finish, Stand, Walk
from everylastcity.command.governing import is_short_without
from everylastcity.command.picture import Picture
from everylastcity.command.routes import Route, find_route, kept_route, turn_ends
from everylastcity.command.staging import take_stance
from everylastcity.command.travel import head_for, is_worn, refit
from everylastcity.content.ruleset import WHOLE
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Defend, Garrison, Hunt, Take
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import can_capture, can_fire, has, is_broken


def observed_defender(picture: Picture, tile: Tile) -> Unit | None:
    """The defender of a hex, if it is in sight and so can be attacked."""
    defender = picture.field.defender(tile, picture.seat)
    return defender if defender and picture.knowledge.contacts[defender.id].live else None


def prospect(picture: Picture, unit: Unit, target: Tile) -> int:
    """The share that the unit would have of an attack from where it is; 0 if it cannot make one.

    Ranged fire risks nothing, so it counts for more than any close attack.
    """
    field = picture.field
    defender = observed_defender(picture, target)
    if defender is None or not field.in_reach(unit, unit.tile, target):
        return 0
    fire = field.fire_of(unit)
    return field.exchange(unit, defender, fire).share + (WHOLE if fire == "bombard" else 0)


def take(picture: Picture, unit: Unit, posture: Take, stride: Stride) -> Action:
    """March on a city, fighting through what bars the way, and attack until it falls."""
    if posture.city in picture.forces.cities:
        near = picture.grid.distance(unit.tile, posture.city) <= 1
        needed = near and is_short_without(picture, unit, picture.forces.cities[posture.city])
        return Finish("taken", Garrison(posture.city) if needed else None)
    if posture.city not in picture.knowledge.cities:
        return Finish("target_gone")
    if is_worn(picture, unit) and picture.field.defender(posture.city, picture.seat):
        return refit(picture, unit, stride)
    return _close_with(picture, unit, posture.city, stride)


def hunt(picture: Picture, unit: Unit, posture: Hunt, stride: Stride) -> Action:
    """Follow a Contact and attack it, until it is gone or the hunter is worn down."""
    contact = picture.knowledge.contacts.get(posture.contact)
    if contact is None or (not contact.live and picture.grid.distance(unit.tile, contact.tile) < 2):
        return Finish("target_gone")
    if is_worn(picture, unit) and unit.status == "attacking":
        return Finish("worn")
    return _close_with(picture, unit, contact.tile, stride)


def defend(picture: Picture, unit: Unit, posture: Defend, stride: Stride) -> Action:
    """Strike at an intruder that can be reached this turn at good odds; else man the post."""
    field, grid = picture.field, picture.grid
    if _seeks_a_fight(picture, unit):
        radius = posture.radius
        if field.fire_of(unit) == "bombard":
            radius += picture.rules.units[unit.type].range
        intruders = sorted(
            dict.fromkeys(
                enemy.tile
                for enemy in picture.believed.values()
                if grid.distance(enemy.tile, posture.centre) <= radius
                and has(picture.rules, enemy, "combat")
            )
        )
        if (target := _best_chance(picture, unit, intruders)) is not None:
            return Attack(target, advance=False)
        if sally := _sally(picture, unit, intruders, stride):
            return Walk(sally)
    distance = grid.distance(unit.tile, posture.centre)
    if distance == 0 or (
        distance <= max(1, posture.radius) and not field.has_room(posture.centre, unit)
    ):
        return Stand("on_station")
    return head_for(picture, unit, posture.centre, stride)


def approach(picture: Picture, unit: Unit, target: Tile) -> Route | None:
    """The way to attack or enter `target`: into it, or for ranged fire to within range of it."""
    kind = picture.rules.units[unit.type]
    goal = TileSet.of(picture.grid, (target,))
    if kind.range > 1 and observed_defender(picture, target):
        held, danger = picture.threat()
        stands = goal.grown(kind.range) - held
        stands -= TileSet.of(
            picture.grid, (t for t in stands if not picture.field.has_room(t, unit))
        )
        for posts in (stands - danger, stands):
            if posts and (route := find_route(picture, unit, posts, "peaceful")):
                return route
    forceful = can_capture(picture.rules, unit, claimed=False)
    return kept_route(picture, unit, goal) or find_route(
        picture, unit, goal, "bold" if forceful else "peaceful", into_goal=True
    )


def _close_with(picture: Picture, unit: Unit, target: Tile, stride: Stride) -> Action:
    field, command = picture.field, picture.rules.command
    broken = is_broken(picture.rules, _as_attacker(picture, unit))
    if broken and field.defender(target, picture.seat):
        return Stand("recovering")
    if observed_defender(picture, target) and field.in_reach(unit, unit.tile, target):
        return _attack(picture, unit, target)
    if not stride.spent:
        route = approach(picture, unit, target)
        if route is None:
            return Finish("no_route")
        if not field.is_barred(route[0], unit, picture.forces.claims):
            return Walk(route)
        if not observed_defender(picture, route[0]):
            return Finish("blocked")
        if prospect(picture, unit, route[0]) < command.force_way_share:
            return Stand("outmatched")
        return _attack(picture, unit, route[0])
    if _seeks_a_fight(picture, unit):
        reach = picture.rules.units[unit.type].range
        nearby = [
            tile
            for tile in picture.grid.disc(unit.tile, reach)
            if tile in field.stacks and tile not in field.cities
        ]
        if (chance := _best_chance(picture, unit, nearby)) is not None:
            return Attack(chance, advance=False)
    return Stand("marching")


def _as_attacker(picture: Picture, unit: Unit) -> Unit:
    """The unit as it would attack. A Clash takes it off Hold, and so lowers its break point."""
    if unit.stance != "hold" or picture.field.fire_of(unit) != "attack":
        return unit
    released = unit.copy()
    take_stance(released, "advance")
    return released


def _seeks_a_fight(picture: Picture, unit: Unit) -> bool:
    return can_fire(picture.rules, _as_attacker(picture, unit)) and not is_worn(picture, unit)


def _attack(picture: Picture, unit: Unit, target: Tile) -> Action:
    attacker = _as_attacker(picture, unit)
    if is_broken(picture.rules, attacker):
        return Stand("recovering")
    if not can_fire(picture.rules, attacker):
        return Stand("cannot_attack")
    return Attack(target, advance=True)


def _best_chance(picture: Picture, unit: Unit, targets: list[Tile]) -> Tile | None:
    chances = {tile: prospect(picture, unit, tile) for tile in targets}
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or chances[best] < picture.rules.command.seize_chance_share:
        return None
    return best


def _sally(picture: Picture, unit: Unit, intruders: list[Tile], stride: Stride) -> Route | None:
    """A move of this turn that ends in a good attack. A city's last defender makes none."""
    field = picture.field
    if stride.moved or stride.spent or field.fire_of(unit) != "attack":
        return None
    defenders = [each for each in field.stacks[unit.tile] if field.rules.units[each.type].defends]
    if unit.tile in picture.forces.cities and len(defenders) < 2:
        return None
    for target in intruders:
        if picture.grid.distance(unit.tile, target) > stride.points + 1:
            continue
        goal = TileSet.of(picture.grid, (target,))
        route = (find_route(picture, unit, goal, "peaceful", into_goal=True) or ())[:-1]
        if len(turn_ends(picture, unit, route)) == 1 and field.has_room(route[-1], unit):
            arrived = unit.copy()
            arrived.tile = route[-1]
            if _best_chance(picture, arrived, [target]) is not None:
                return route
    return None
