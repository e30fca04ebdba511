"""The limits within which a unit does its job: when it fights, and where it may go."""

from itertools import pairwise

from everylastcity.command.picture import Picture
from everylastcity.content.ruleset import WHOLE
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.conduct import Sanctions
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Escort, Support, places_of
from everylastcity.rules.troops import domain_of


def sanction(unit: Unit, sanctions: Sanctions) -> None:
    """Give a unit new Sanctions. A response to a Reflex that is now muted ends."""
    unit.sanctions, unit.route = sanctions, ()
    if unit.response and unit.response.reflex in sanctions.muted:
        unit.response = None


def least_share(unit: Unit, usual: int) -> int:
    """The prospect that a unit needs to attack, where without Sanctions it needs `usual`."""
    match unit.sanctions.fight:
        case "always":
            return usual
        case "odds":
            return unit.sanctions.odds
        case _:
            return 2 * WHOLE + 1


def has_bounds(unit: Unit) -> bool:
    """Whether Sanctions limit where a unit goes. They do not hold back a Reflex."""
    limited = unit.sanctions.stray is not None or unit.sanctions.supply != "isolated"
    return limited and unit.response is None


def bounds(picture: Picture, unit: Unit) -> TileSet | None:
    """The hexes that a unit's Sanctions let it enter, or None for all."""
    if not has_bounds(unit):
        return None
    near, fed = leash(picture, unit), _fed(picture, unit)
    return fed if near is None else near if fed is None else near & fed


def leash(picture: Picture, unit: Unit) -> TileSet | None:
    """The hexes near the straight way from where a unit's job began through each place in it."""
    grid, job, stray = picture.grid, unit.job, unit.sanctions.stray
    if stray is None:
        return None
    places = [unit.tile if unit.anchor is None else unit.anchor, *places_of(job)]
    if isinstance(job, Escort | Support) and job.ward in picture.forces.units:
        places = [unit.tile, picture.forces.units[job.ward].tile]
    spine = [places[0], *(tile for leg in pairwise(places) for tile in grid.flight(*leg))]
    near = TileSet.of(grid, spine).grown(stray)
    if unit.tile in near:
        return near
    # One that was driven off has a way back.
    return near | TileSet.of(grid, (unit.tile, *grid.flight(unit.tile, places[0]))).grown()


def _fed(picture: Picture, unit: Unit) -> TileSet | None:
    """Where supply is good enough, or would be once the unit stood there or had taken the hex."""
    if unit.sanctions.supply == "isolated":
        return None
    supply = picture.supply
    fed = supply.supplied if unit.sanctions.supply == "supplied" else supply.extended
    held, danger = picture.threat(domain_of(picture.rules, unit))
    fed |= fed.grown() & danger
    fed |= fed.grown() & held
    return fed if unit.tile in fed else None
