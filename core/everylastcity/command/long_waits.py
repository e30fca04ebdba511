"""Tells a wait that will end by itself from one that the player should hear about."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.embark_ferry import ferry_cargo, passengers
from everylastcity.command.postures.govern_garrison_supply import ungoverned
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import (
    HELD_UP,
    WAITING,
    Embark,
    ExtendSupply,
    Ferry,
    Govern,
    Invade,
    Reason,
)
from everylastcity.rules.unit_capabilities import full_strength

#: The statuses of a unit that moved in its last activation.
_MOVING: tuple[Reason, ...] = ("marching", "going_round", "attacking")


def turns_waited(unit: Unit, turn: int) -> int:
    """Return for how many turns before `turn` a unit has waited in vain."""
    if unit.waiting_since is None or not (unit.status in WAITING or unit.status in HELD_UP):
        return 0
    return turn - unit.waiting_since


def is_held_up(rules: Ruleset, unit: Unit, turn: int) -> bool:
    """Return whether a unit begins `turn` with a job that it is not getting on with."""
    if unit.job is None:
        return False
    return unit.status in HELD_UP or turns_waited(unit, turn) >= rules.command.long_wait


def is_wait_in_vain(picture: Picture, unit: Unit, reason: Reason) -> bool:
    """Return whether nothing is under way that will end a unit's wait."""
    job = unit.job
    match reason:
        case "recovering":
            repairs = unit.supply == "supplied" and unit.strength < full_strength(unit)
            return not (unit.disorder or repairs)
        case "no_work" if isinstance(job, Govern):
            return bool(ungoverned(picture, unit))
        case "no_work" if isinstance(job, ExtendSupply):
            return job.toward is not None
        case "no_work" if isinstance(job, Ferry):
            return False
        case "resupplying" | "queuing":
            return True
        case "aboard" if picture.forces.units[unit.aboard or 0].status in HELD_UP:
            return False  # Its ship has said why.
    return not any(each.deeds or each.status in _MOVING for each in _awaited(picture, unit))


def _awaited(picture: Picture, unit: Unit) -> list[Unit]:
    """Return the units whose moves may end a unit's wait."""
    units, job = picture.forces.units, unit.job
    if unit.aboard is not None:
        ship = units[unit.aboard]
        route = ship.job
        if isinstance(route, Ferry) and unit not in ferry_cargo(picture, ship, route):
            return []
        return [ship, *_awaited(picture, ship)] if route else []
    if isinstance(job, Invade):
        # A ship's escorts may fight for turns while the landing itself makes no progress.
        kinds = picture.rules.units
        party = picture.roster().crossing(job)
        if unit.status == "keeping_pace":
            return party
        return [u for u in party if kinds[u.type].carries or kinds[u.type].domain == "land"]
    if isinstance(job, Embark) and job.ship in units:
        return [units[job.ship], *passengers(picture, units[job.ship])]
    if isinstance(job, Ferry):
        return [*passengers(picture, unit), *picture.field.cargo(unit)]
    return []
