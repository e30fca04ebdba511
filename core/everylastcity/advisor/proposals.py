"""What pointing at a hex means for the selected units."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.advisor.assault import Assault, assault
from everylastcity.advisor.plans import Plan, plan_of
from everylastcity.advisor.preview import Preview, preview
from everylastcity.advisor.siting import Siting, siting
from everylastcity.advisor.strain import Strain, strain
from everylastcity.command.fighting import observed_defender
from everylastcity.command.picture import Picture
from everylastcity.command.routes import reach
from everylastcity.command.staging import assign, take_stance
from everylastcity.command.vetting import Vetting
from everylastcity.content.ruleset import FULL
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.orders import SetPosture, SetStance, Staged, UnitIds
from everylastcity.protocol.postures import (
    MOST_WAYPOINTS,
    Defend,
    ExtendSupply,
    Govern,
    Hunt,
    Move,
    Posture,
    Take,
)
from everylastcity.protocol.refusals import Refusal
from everylastcity.rules.troops import can_fire, has, is_armed, stance_of

#: "go" moves, takes or attacks, as the hex suggests. "via" adds a waypoint to a Move.
Aim: TypeAlias = Literal["go", "via", "defend"]

_MOST_PLANS = 24


@dataclass(frozen=True, slots=True)
class Pointing:
    """Some of the seat's units, and the hex that is pointed out to them."""

    units: UnitIds
    tile: Tile
    aim: Aim = "go"


@dataclass(frozen=True, slots=True)
class Proposal:
    """The orders that a click would give, and what would come of them.

    Units that cannot take part are left out, and `refusal` says why for the first of them.
    `preview` is of the earliest attack. There is an `assault` if that is not the whole story.
    """

    posture: Posture
    orders: tuple[Staged, ...]
    plans: tuple[Plan, ...]
    preview: Preview | None
    assault: Assault | None
    refusal: Refusal | None
    strain: Strain | None


@dataclass(frozen=True, slots=True)
class Options:
    """Where a selection can go this turn, what it can attack, and where its Depots are bound."""

    reach: tuple[Tile, ...]
    targets: tuple[Tile, ...]
    sitings: tuple[Siting, ...] = ()


def propose(picture: Picture, pointing: Pointing) -> Proposal:
    """Work out the orders for a click, without giving them."""
    vetting = Vetting(picture.rules, picture.grid, picture.forces, picture.knowledge)
    posture = _posture_for(picture, pointing)
    refusals = {n: vetting.refusal(SetPosture((n,), posture)) for n in pointing.units}
    able = [picture.forces.units[n].copy() for n, refusal in refusals.items() if refusal is None]
    orders: list[Staged] = [SetPosture(tuple(unit.id for unit in able), posture)] if able else []
    if isinstance(posture, Take | Hunt | Defend):
        peaceable = [unit for unit in able if not stance_of(picture.rules, unit).attack]
        if peaceable:
            orders.append(SetStance(tuple(unit.id for unit in peaceable), "advance"))
        for unit in peaceable:
            take_stance(unit, "advance")
    nearest = sorted(able, key=lambda unit: picture.grid.distance(unit.tile, pointing.tile))
    for unit in nearest:
        assign(unit, posture)
    planned = [(unit, plan_of(picture, unit)) for unit in nearest[:_MOST_PLANS]]
    plans = tuple(plan for _, plan in planned)
    refusal = next(filter(None, refusals.values()), None)
    odds, estimate = _first_blow(picture, planned)
    return Proposal(
        posture, tuple(orders), plans, odds, estimate, refusal, strain(picture, planned)
    )


def _first_blow(
    picture: Picture, planned: list[tuple[Unit, Plan]]
) -> tuple[Preview | None, Assault | None]:
    """The odds of the earliest attack, and the estimate for all made on its hex in its turn."""
    strikes = [(unit, plan) for unit, plan in planned if plan.strike is not None]
    leader, first = min(strikes, key=lambda each: each[1].turns, default=(None, None))
    if leader is None or first is None or first.strike is None:
        return None, None
    odds = preview(picture, leader, first.path[-1], first.strike)
    wave = [(u, p) for u, p in strikes if (p.strike, p.turns) == (first.strike, first.turns)]
    alone = len(wave) == 1 and len(picture.field.enemies(first.strike, picture.seat)) == 1
    return odds, assault(picture, wave, first.strike) if odds and not alone else None


def options(picture: Picture, units: list[Unit]) -> Options:
    """The hexes that every one of `units` can reach, and those that any of them can attack."""
    mobile = [unit for unit in units[:_MOST_PLANS] if not unit.routed]
    reaches = [reach(picture, unit) for unit in mobile]
    shared = [tile for tile in reaches[0] if all(tile in r for r in reaches)] if reaches else []
    enemies = dict.fromkeys(enemy.tile for enemy in picture.believed.values())
    targets = [
        target
        for target in enemies
        if observed_defender(picture, target)
        and any(
            can_fire(picture.rules, unit) and picture.field.in_reach(unit, tile, target)
            for unit, tiles in zip(mobile, reaches, strict=True)
            for tile in (unit.tile, *tiles)
        )
    ]
    sitings = (siting(picture, u, u.posture) for u in mobile if isinstance(u.posture, ExtendSupply))
    return Options(tuple(sorted(shared)), tuple(sorted(targets)), tuple(sitings))


def _posture_for(picture: Picture, pointing: Pointing) -> Posture:
    tile = pointing.tile
    units = [picture.forces.units[n] for n in pointing.units if n in picture.forces.units]
    if pointing.aim == "defend":
        return Defend(tile, picture.rules.command.defend_radius)
    if pointing.aim == "via" and units and isinstance(earlier := units[0].posture, Move):
        return Move((*earlier.waypoints[: MOST_WAYPOINTS - 1], tile))
    rules, city = picture.rules, picture.forces.cities.get(tile)
    if units and all(has(rules, unit, "depot") for unit in units):
        return ExtendSupply(tile)
    if units and city and city.integration < FULL and all(has(rules, u, "govern") for u in units):
        return Govern(tile)
    if picture.field.is_foreign_city(tile, picture.seat):
        return Take(tile)
    if any(is_armed(picture.rules, unit) for unit in units):
        if defender := observed_defender(picture, tile):
            return Hunt(defender.id)
        for contact in picture.knowledge.contacts.values():
            if contact.live and contact.tile == tile:
                return Hunt(contact.id)
    return Move((tile,))
