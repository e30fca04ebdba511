"""Turns a click on a hex into orders for the selected units, with their expected results."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from everylastcity.advisor.combat.attack_preview import AttackPreview, preview_attack
from everylastcity.advisor.combat.group_attack_estimate import (
    GroupAttackEstimate,
    estimate_group_attack,
    estimate_joint_attack,
)
from everylastcity.advisor.combat.known_flak import flak_on_the_way, hexes_under_flak
from everylastcity.advisor.combat.sustained_attack import is_sent_at
from everylastcity.advisor.orders.click_to_posture import (
    OrderIntent,
    aims_of,
    area_of,
    jobs_for,
)
from everylastcity.advisor.orders.gather_then_attack import Gathering, propose_gathering
from everylastcity.advisor.orders.left_ashore import berths_short, caught_ashore, yet_to_board
from everylastcity.advisor.orders.sea_crossings import InvasionSummary, summarise_invasion
from everylastcity.advisor.orders.shared_way import shared_way
from everylastcity.advisor.orders.unit_move_preview import UnitPlan, plan_of
from everylastcity.advisor.supply.depot_placement import DepotPlan, plan_depot
from everylastcity.advisor.supply.route_supply_forecast import SupplyForecast, forecast_supply
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.orders.apply import apply_order
from everylastcity.command.orders.validate import OrderValidator
from everylastcity.command.postures.air_missions import bases, transfer_range
from everylastcity.command.postures.assign_transports import assign_transports
from everylastcity.command.postures.choose_attack import observed_defender
from everylastcity.command.postures.definitions import inability
from everylastcity.command.routing.movement_by_turn import reachable_this_turn
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.order_refusals import OverLimit, Refusal, Unknown
from everylastcity.protocol.orders import SetFormation, SetPosture, SetStance, Staged
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import (
    Aim,
    ExtendSupply,
    Hunt,
    Invade,
    Move,
    Posture,
)
from everylastcity.protocol.unit_standing_orders import MAX_TASKS, Task, Until
from everylastcity.rules.unit_capabilities import can_fire, domain_of, has_ability, stance_of

_MAX_PLANS = 24


@dataclass(frozen=True, slots=True)
class OrderProposal:
    """The orders that a click would give, and their expected results.

    Units that cannot take part are left out, and `refusal` gives the reason for the first of them.
    `preview` is for the earliest attack. `group_attack` is set if more units are involved in it.
    `area` has the hexes that the job would cover. If `posture` is a sea crossing on the way to the
    hex, `next_posture` is the job after it. `invasion` is set for a landing. If some
    units would attack the same hex later than the first, `joint_attack` is for all of them at once,
    and `gathering` makes them wait for each other. `flak` has the Contacts that would fire at a
    flight. `yet_to_board` has the troops that a ship might sail without, and `berths_short` counts
    those for which a ship has no room. `caught_ashore` has those that could be attacked before
    they board.
    """

    posture: Posture
    orders: tuple[Staged, ...]
    plans: tuple[UnitPlan, ...]
    preview: AttackPreview | None
    group_attack: GroupAttackEstimate | None
    refusal: Refusal | None
    supply_forecast: SupplyForecast | None
    area: tuple[Tile, ...] = ()
    next_posture: Posture | None = None
    invasion: InvasionSummary | None = None
    joint_attack: GroupAttackEstimate | None = None
    gathering: Gathering | None = None
    flak: tuple[UnitId, ...] = ()
    yet_to_board: tuple[UnitId, ...] = ()
    berths_short: int = 0
    caught_ashore: tuple[UnitId, ...] = ()


@dataclass(frozen=True, slots=True)
class SelectionOptions:
    """What the selected units can do: where they can move this turn and what they can attack.

    `depot_plans` says where their Depots will emplace. `aims` are the kinds of order that they
    accept. `range` has the hexes that they can fly or drop to, and `bases` has the bases that their
    aircraft can reach in one flight. If they fly, `under_flak` has the hexes that known enemy guns
    cover.
    """

    reach: tuple[Tile, ...]
    targets: tuple[Tile, ...]
    depot_plans: tuple[DepotPlan, ...] = ()
    aims: tuple[Aim, ...] = ()
    range: tuple[Tile, ...] = ()
    bases: tuple[Tile, ...] = ()
    under_flak: tuple[Tile, ...] = ()


def propose(picture: Picture, intent: OrderIntent) -> OrderProposal:
    """Return the orders for a click and their expected results, without giving the orders."""
    grid, forces = picture.grid, picture.forces
    if off := [tile for tile in (*intent.drawn, intent.tile) if not grid.contains(tile)]:
        return OrderProposal(Move((off[0],)), (), (), None, None, Unknown("hex", off[0]), None)
    units = [forces.units[n] for n in dict.fromkeys(intent.units) if n in forces.units]
    jobs = jobs_for(picture, units, intent)
    on_land = all(domain_of(picture.rules, unit) == "land" for unit in units)
    if intent.as_shown and on_land and isinstance(jobs[-1], Hunt) and not intent.until:
        intent = replace(intent, until=Until(condition="gave_way"))
    proposal = _propose_jobs(picture, intent, jobs)
    job = proposal.posture
    if intent.as_shown and not intent.after and isinstance(job, Move) and not job.waypoints[1:]:
        planned = [(forces.units[plan.unit], plan) for plan in proposal.plans]
        if way := shared_way(picture, planned):
            return _propose_jobs(picture, intent, (replace(job, way=way),))
    return proposal


def _propose_jobs(
    picture: Picture, intent: OrderIntent, jobs: tuple[Posture, ...]
) -> OrderProposal:
    rules, grid, forces = picture.rules, picture.grid, picture.forces
    *crossing, job = jobs
    posture, next_posture = (crossing[0], job) if crossing else (job, None)
    orders, refusal = _orders(picture, intent, (*map(Task, crossing), Task(job, intent.until)))
    draft = forces.copy()
    for order in orders:
        apply_order(rules, grid, draft, order)
    told = [number for order in orders if isinstance(order, SetPosture) for number in order.units]
    if any(isinstance(order, SetFormation) for order in orders):
        told = [unit.id for unit in draft.units.values() if unit.formation == intent.formation]
    able = [draft.units[number] for number in told if draft.units[number].job]
    if posture.seeks_combat and not intent.after:
        ready = (unit for unit in able if unit.stance and not unit.routed)
        peaceable = tuple(unit.id for unit in ready if not stance_of(rules, unit).attack)
        if peaceable:
            orders.append(SetStance(peaceable, "advance"))
            apply_order(rules, grid, draft, orders[-1])
    after = picture.with_forces(draft)
    assign_transports(after)
    nearest = sorted(able, key=lambda unit: grid.distance(unit.tile, intent.tile))
    planned = [(unit, plan_of(after, unit)) for unit in nearest[:_MAX_PLANS]]
    plans = tuple(plan for _, plan in planned)
    odds, estimate, joint = _first_attack_odds(after, planned)
    gathering = None
    if intent.aim == "go" and posture.seeks_combat and not intent.after:
        attack = Task(job, intent.until)
        gathering = propose_gathering(after, planned, intent.tile, attack, (estimate, joint))
    marching = [(unit, plan) for unit, plan in planned if plan.stops or plan.strike is None]
    supply, area = forecast_supply(after, marching), area_of(picture, posture)
    invasion = (
        summarise_invasion(after, posture) if isinstance(posture, Invade) and orders else None
    )
    return OrderProposal(
        posture,
        tuple(orders),
        plans,
        odds,
        estimate,
        refusal,
        supply,
        area,
        next_posture,
        invasion,
        joint,
        gathering,
        flak_on_the_way(after, plans),
        yet_to_board(after, able),
        berths_short(after, posture),
        caught_ashore(after, able),
    )


def _orders(
    picture: Picture, intent: OrderIntent, new: tuple[Task, ...]
) -> tuple[list[Staged], Refusal | None]:
    """Return the orders that would be accepted, and the first refusal among the rest."""
    forces, task = picture.forces, new[0]
    validator = OrderValidator(picture.rules, picture.grid, forces, picture.knowledge)
    if intent.formation is not None:
        formation = forces.formations.get(intent.formation)
        if formation is None:
            return [], Unknown("formation", intent.formation)
        tasks = (*(formation.tasks if intent.after else ()), *new)
        if len(tasks) > MAX_TASKS:
            return [], OverLimit("tasks", MAX_TASKS)
        whole = SetFormation(intent.formation, replace(formation, tasks=tasks))
        singly = [validator.refusal(SetPosture((n,), task.posture)) for n in intent.units]
        refusal = validator.refusal(whole) or (singly[0] if all(singly) else None)
        return ([] if refusal else [whole]), refusal
    numbers = dict.fromkeys(intent.units)
    if isinstance(task.posture, Invade):
        numbers |= dict.fromkeys(_ships_and_cargo(picture, intent.units))
    alike: dict[SetPosture, list[UnitId]] = {}
    refusals = []
    for number in numbers:
        order, unit = SetPosture((number,), task.posture, task.until), forces.units.get(number)
        if intent.after and unit and unit.posture:
            order = SetPosture((number,), unit.posture, unit.until, (*unit.stack, task))
        elif unit and domain_of(picture.rules, unit) == "land":
            able = (
                each for each in new[1:] if not inability(picture.rules, forces, unit, each.posture)
            )
            order = replace(order, stack=tuple(able))
        too_many = OverLimit("tasks", MAX_TASKS) if len(order.stack) > MAX_TASKS else None
        if refusal := too_many or validator.refusal(order):
            refusals.append(refusal)
        else:
            alike.setdefault(replace(order, units=(0,)), []).append(number)
    orders: list[Staged] = [replace(order, units=tuple(each)) for order, each in alike.items()]
    return orders, next(iter(refusals), None)


def _ships_and_cargo(picture: Picture, numbers: tuple[UnitId, ...]) -> list[UnitId]:
    """Return the ships that the units are or are aboard, with all of their cargo.

    A ship and its cargo always invade together.
    """
    units = picture.forces.units
    chosen = (units[number] for number in numbers if number in units)
    ships = (unit if unit.aboard is None else units[unit.aboard] for unit in chosen)
    carriers = (ship for ship in ships if picture.rules.units[ship.type].carries)
    return [unit.id for ship in carriers for unit in (ship, *picture.field.cargo(ship))]


def _first_attack_odds(
    picture: Picture, planned: list[tuple[Unit, UnitPlan]]
) -> tuple[AttackPreview | None, GroupAttackEstimate | None, GroupAttackEstimate | None]:
    """Return the odds of the earliest attack, and estimates for its group and for a joint attack.

    The group is every attack on the same hex in the same turn, earlier orders included. The joint
    attack adds the planned units that would come later, and is None if there are none.
    """
    strikes = [(unit, plan) for unit, plan in planned if plan.strike is not None]
    leader, first = min(strikes, key=lambda each: each[1].turns, default=(None, None))
    if leader is None or first is None or first.strike is None:
        return None, None, None
    odds = preview_attack(picture, leader, first.path[-1], first.strike)
    everyone = [(unit, plan) for unit, plan in strikes if plan.strike == first.strike]
    everyone += _already_sent(picture, [unit for unit, _ in planned], first.strike, first.turns)
    wave = [(unit, plan) for unit, plan in everyone if plan.turns == first.turns]
    on_land = [each for each in everyone if domain_of(picture.rules, each[0]) != "air"]
    alone = len(on_land) == 1 and len(picture.field.enemies(first.strike, picture.seat)) == 1
    contested = picture.field.defender(first.strike, picture.seat)
    if alone or not (odds and contested and all(each in on_land for each in wave)):
        return odds, None, None
    scattered = len(on_land) > len(wave)
    joint = estimate_joint_attack(picture, on_land, first.strike) if scattered else None
    return odds, estimate_group_attack(picture, wave, first.strike), joint


def _already_sent(
    picture: Picture, ordered: list[Unit], target: Tile, turns: int
) -> list[tuple[Unit, UnitPlan]]:
    """Return the other ground units and ships whose jobs have them attack a hex in that turn."""
    defenders = [enemy.id for enemy in picture.field.enemies(target, picture.seat)]
    sent = [
        unit
        for unit in picture.forces.units.values()
        if is_sent_at(unit, target, defenders)
        and unit not in ordered
        and domain_of(picture.rules, unit) != "air"
    ]
    sent.sort(key=lambda unit: picture.grid.distance(unit.tile, target))
    plans = ((unit, plan_of(picture, unit)) for unit in sent[:_MAX_PLANS])
    return [(unit, plan) for unit, plan in plans if (plan.strike, plan.turns) == (target, turns)]


def attack_origins(
    picture: Picture, unit: Unit, stands: Iterable[Tile], target: Tile
) -> list[Tile]:
    """Return those of `stands` from which a unit can attack a defender that is now observed."""
    if not (can_fire(picture.rules, unit) and observed_defender(picture, target, unit)):
        return []
    return [tile for tile in stands if picture.field.in_reach(unit, tile, target)]


def selection_options(picture: Picture, units: list[Unit]) -> SelectionOptions:
    """Return the hexes that all of `units` can reach, and those that any of them can attack."""
    mobile = [unit for unit in units[:_MAX_PLANS] if not unit.routed]
    reaches = [reachable_this_turn(picture, unit) for unit in mobile]
    shared = [tile for tile in reaches[0] if all(tile in r for r in reaches)] if reaches else []
    enemies = dict.fromkeys(enemy.tile for enemy in picture.believed.values())
    targets = [
        target
        for target in enemies
        if any(
            attack_origins(picture, unit, (unit.tile, *tiles), target)
            for unit, tiles in zip(mobile, reaches, strict=True)
        )
    ]
    depot_plans = (
        plan_depot(picture, u, u.posture) for u in mobile if isinstance(u.posture, ExtendSupply)
    )
    flyers = [u for u in mobile if domain_of(picture.rules, u) == "air"]
    jumpers = [
        u for u in mobile if has_ability(picture.rules, u, "airborne") and u.tile in bases(picture)
    ]
    grid, kinds = picture.grid, picture.rules.units
    ranges = (TileSet.of(grid, (u.tile,)).grown(kinds[u.type].radius) for u in (*flyers, *jumpers))
    hops = (TileSet.of(grid, (u.tile,)).grown(transfer_range(picture, u)) for u in flyers)
    return SelectionOptions(
        tuple(sorted(shared)),
        tuple(sorted(targets)),
        tuple(depot_plans),
        aims_of(picture, [unit for unit in units if not unit.routed]),
        tuple(TileSet.union(grid, ranges)),
        tuple(TileSet.union(grid, hops) & bases(picture)),
        hexes_under_flak(picture) if flyers or jumpers else (),
    )
