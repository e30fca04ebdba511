"""The steps by which any Posture weighs, approaches and makes an attack."""

from itertools import filterfalse

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import take_stance
from everylastcity.command.routing.kept_routes import plan_route
from everylastcity.command.routing.move_toward_destination import is_worn, room_in
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.command.sanctions_unit_limits import allowed_hexes, least_share
from everylastcity.command.unit_actions import Action, AttackHex, Finish, Stand, Walk
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.unit_standing_orders import AttackMotive
from everylastcity.rules.movement import BETWEEN_TURNS, MoveAllowance
from everylastcity.rules.unit_capabilities import can_capture, can_fire, is_broken


def observed_defender(picture: Picture, tile: Tile, attacker: Unit | None = None) -> Unit | None:
    """Return the unit that would defend a hex, if the seat observes it now.

    With an `attacker`, return the unit that this attacker would hit.
    """
    field = picture.field
    defender = (
        field.attack_victim(tile, attacker) if attacker else field.defender(tile, picture.seat)
    )
    return defender if defender and picture.knowledge.contacts[defender.id].live else None


def attack_score(picture: Picture, unit: Unit, target: Tile) -> int:
    """Return a score for an attack from the unit's current hex, or 0 if it cannot attack.

    The score is the unit's share. Ranged fire risks nothing, so `WHOLE` is added to rank it above
    any close attack.
    """
    in_reach = picture.field.in_reach(unit, unit.tile, target)
    defender = observed_defender(picture, target, unit) if in_reach else None
    return _score_against(picture, unit, defender) if defender else 0


def _score_against(picture: Picture, unit: Unit, defender: Unit) -> int:
    fire = picture.field.fire_of(unit)
    return picture.field.exchange(unit, defender, fire).share + (0 if fire == "attack" else WHOLE)


def attack_intruder(
    picture: Picture, unit: Unit, centre: Tile, radius: int, allowance: MoveAllowance
) -> AttackHex | Walk | None:
    """Return an attack or a charge on an enemy within `radius` of `centre`.

    Return None unless the attack can be made this turn at good odds.
    """
    if not picture.believed or allowance is BETWEEN_TURNS:
        return None
    field, grid, kinds = picture.field, picture.grid, picture.rules.units
    if field.fire_of(unit) == "bombard":
        radius += kinds[unit.type].range
    reach = max(0, allowance.points) + kinds[unit.type].range
    if grid.distance(unit.tile, centre) > radius + reach:
        return None
    area = grid.disc(centre, radius) if radius <= reach else grid.disc(unit.tile, reach)
    intruders = []
    for tile in filter(picture.held().__contains__, area):
        if grid.distance(tile, unit.tile) <= reach and grid.distance(tile, centre) <= radius:
            for enemy in field.enemies(tile, unit.owner):
                if field.defends(enemy) and kinds[enemy.type].fights:
                    intruders.append(tile)
                    break
    if not intruders or not _seeks_a_fight(picture, unit):
        return None
    # A unit that has started a charge accepts lower odds. If it turned back after a closer look, it
    # would forget what it saw and charge again.
    committed = allowance.moved and unit.status == "attacking"
    if strike := _best_attack(picture, unit, intruders, committed=committed):
        return strike
    charge = _charge_route(picture, unit, intruders, allowance)
    return Walk(charge, charge=True) if charge else None


def approach_route(picture: Picture, unit: Unit, target: Tile) -> Route | None:
    """Return a route into `target`, or for ranged fire a route to within range of it."""
    kind = picture.rules.units[unit.type]
    if kind.range > 1 and observed_defender(picture, target):
        danger = picture.danger(kind.domain)
        stands = tuple(room_in(picture, unit, picture.grid.disc(target, kind.range)))
        for posts in (tuple(filterfalse(danger.__contains__, stands)), stands):
            if route := plan_route(picture, unit, posts, "peaceful", toward=target):
                return route
    forceful = can_capture(picture.rules, unit, claimed=False)
    return plan_route(picture, unit, (target,), "bold" if forceful else "peaceful", into_goal=True)


def approach_and_attack(
    picture: Picture, unit: Unit, target: Tile, allowance: MoveAllowance
) -> Action:
    """March on a hex, fighting through whatever blocks the route, and attack it."""
    if allowance is BETWEEN_TURNS:
        return Stand("marching")
    if unit.tile == target:  # Only in a preview, where an earlier job has taken the unit there.
        return Finish("target_gone")
    field = picture.field
    broken = unit.disorder and is_broken(picture.rules, _as_attacker(picture, unit))
    if broken and field.defender(target, picture.seat):
        return Stand("recovering")
    if field.in_reach(unit, unit.tile, target) and (enemy := observed_defender(picture, target)):
        return attack(picture, unit, target, "objective", _score_against(picture, unit, enemy))
    if not allowance.spent:
        route = approach_route(picture, unit, target)
        if route is None:
            return Finish("no_route")
        if shelling := _bombard_blocker(picture, unit, route[:-1]):
            return shelling
        if not field.is_barred(route[0], unit, picture.forces.claims):
            return Walk(route)
        if not observed_defender(picture, route[0]):
            return Finish("blocked")
        return attack(picture, unit, route[0], "in_the_way")
    in_range = picture.grid.disc(unit.tile, picture.rules.units[unit.type].range)
    held = filter(picture.held().__contains__, in_range)
    nearby = list(filterfalse(field.cities.__contains__, held))
    strike = nearby and _seeks_a_fight(picture, unit) and _best_attack(picture, unit, nearby)
    return strike or Stand("marching")


def _bombard_blocker(picture: Picture, unit: Unit, route: Route) -> Action | None:
    """Make a gun fire at full range on an enemy that blocks its route."""
    field = picture.field
    if field.fire_of(unit) != "bombard":
        return None
    held = picture.held()
    for index, tile in enumerate(route):
        if tile in held and observed_defender(picture, tile):
            if field.in_reach(unit, unit.tile, tile):
                return attack(picture, unit, tile, "in_the_way")
            posts = (n for n in range(index) if field.in_reach(unit, route[n], tile))
            post = next((n for n in posts if field.has_room(route[n], unit)), None)
            return None if post is None else Walk(route[: post + 1])
    return None


def _as_attacker(picture: Picture, unit: Unit) -> Unit:
    """Return the unit as it would be when attacking.

    A Clash takes it off Hold, which lowers its break point.
    """
    if unit.stance != "hold" or picture.field.fire_of(unit) != "attack":
        return unit
    released = unit.copy()
    take_stance(released, "advance")
    return released


def _seeks_a_fight(picture: Picture, unit: Unit) -> bool:
    return can_fire(picture.rules, _as_attacker(picture, unit)) and not is_worn(picture, unit)


def attack(
    picture: Picture, unit: Unit, target: Tile, motive: AttackMotive, chance: int = 0
) -> AttackHex | Stand:
    """Attack a hex that is in reach, or stand with the reason why the unit cannot.

    `chance` is the `attack_score`, if the caller already has it.
    """
    attacker, chance = _as_attacker(picture, unit), chance or attack_score(picture, unit, target)
    if unit.sanctions.fight in ("never", "defence"):
        return Stand("forbidden")
    usual = picture.rules.command.force_way_share if motive == "in_the_way" else 0
    if chance < least_share(unit, usual):
        return Stand("outmatched")
    if is_broken(picture.rules, attacker):
        return Stand("recovering")
    if not can_fire(picture.rules, attacker):
        return Stand("cannot_attack")
    allowed = allowed_hexes(picture, unit)
    return AttackHex(target, allowed is None or target in allowed, motive, share_of_score(chance))


def share_of_score(chance: int) -> int:
    """Return the share that an `attack_score` stands for."""
    return chance - WHOLE if chance > WHOLE else chance


def _best_attack(
    picture: Picture, unit: Unit, targets: list[Tile], *, committed: bool = False
) -> AttackHex | None:
    """Return the best attack at good odds. A Formation's units attack broken enemies last."""
    command = picture.rules.command
    usual = command.force_way_share if committed else command.seize_chance_share
    least = max(1, least_share(unit, usual))
    chances = {t: chance for t in targets if (chance := attack_score(picture, unit, t)) >= least}
    if not chances:
        return None

    def merit(tile: Tile) -> tuple[bool, int]:
        enemy = picture.field.defender(tile, picture.seat)
        beaten = unit.in_step and enemy is not None and is_broken(picture.rules, enemy)
        return not beaten, chances[tile]

    best = max(chances, key=merit)
    return AttackHex(best, advance=False, motive="chance", share=share_of_score(chances[best]))


def is_last_defender(picture: Picture, unit: Unit) -> bool:
    """Return whether the unit's city would have no defender if the unit left it."""
    if unit.tile not in picture.forces.cities:
        return False
    kinds = picture.rules.units
    return [u.id for u in picture.field.stacks[unit.tile] if kinds[u.type].defends] == [unit.id]


def _charge_route(
    picture: Picture, unit: Unit, intruders: list[Tile], allowance: MoveAllowance
) -> Route | None:
    """Return a route for this turn that ends in a good attack, or None.

    A city's last defender never leaves it.
    """
    field = picture.field
    if allowance.spent or is_last_defender(picture, unit):
        return None
    kind = picture.rules.units[unit.type]
    if kind.range > 1 and kind.domain == "land":
        return None
    for target in intruders:
        if picture.grid.distance(unit.tile, target) > allowance.points + kind.range:
            continue
        if kind.range > 1:
            route = approach_route(picture, unit, target) or ()
        else:
            route = (find_route(picture, unit, (target,), "peaceful", into_goal=True) or ())[:-1]
        in_time = len(turn_ends(picture, unit, route, left=allowance)) == 1
        if in_time and field.has_room(route[-1], unit):
            arrived = unit.copy()
            arrived.tile = route[-1]
            if _best_attack(picture, arrived, [target]) and _is_good_at_worst(
                picture, arrived, target
            ):
                return route
    return None


def _is_good_at_worst(picture: Picture, unit: Unit, target: Tile) -> bool:
    """Return whether a unit would still attack if a closer look showed the worst case."""
    rules, field, enemy = picture.rules, picture.field, observed_defender(picture, target)
    if not enemy or picture.knowledge.contacts[enemy.id].detail or field.fire_of(unit) != "attack":
        return True
    worst = enemy.copy()
    worst.clashes, worst.dug_in = rules.clash.grades[-1].clashes, enemy.stance is not None
    share = field.exchange(unit, worst, "attack").share
    return share >= least_share(unit, rules.command.force_way_share)
