"""The actions that a Posture can ask the engine to carry out for a unit."""

from typing import TypeAlias

from everylastcity.command.routing.route_search import Route
from everylastcity.content.terrain_bits import Installation
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Posture, Reason
from everylastcity.protocol.unit_standing_orders import AttackMotive


@record
class Walk:
    """Follow a route until movement runs out or the seat learns something new.

    `charge` means that the unit moves in order to attack at the end of the route.
    """

    route: Route
    charge: bool = False


@record
class AttackHex:
    """Attack a hex.

    `share` is the share that the unit expects. With `advance`, it enters the hex if that is
    emptied.
    """

    target: Tile
    advance: bool
    motive: AttackMotive
    share: int


@record
class Stand:
    """Do no more this turn, and keep the Posture."""

    reason: Reason


@record
class Finish:
    """End the current Posture.

    If `then` is of the same kind, it is the rest of this job. Any other `then` is a follow-up job.
    """

    reason: Reason
    then: Posture | None = None


@record
class Emplace:
    """Spend the turn becoming a source of supply."""


@record
class RazeCity:
    """Spend the turn razing the city that the unit is in."""


@record
class GoAboard:
    """Board a ship that is on the unit's hex or next to it."""

    ship: Unit


@record
class GoAshore:
    """Leave a ship that is in port, and stand in the city."""


@record
class BuildInstallation:
    """Spend the rest of the turn working on an Installation on the unit's hex."""

    what: Installation


@record
class Sortie:
    """Fly to a hex and back. If an expected `share` is given, attack there."""

    tile: Tile
    share: int | None = None


@record
class ChangeBase:
    """Fly to another base, which may be a `ship`."""

    tile: Tile
    ship: Unit | None = None


@record
class Parachute:
    """Fly a ground unit to a hex, and drop it there."""

    tile: Tile


Action: TypeAlias = (
    Walk
    | AttackHex
    | Stand
    | Finish
    | Emplace
    | RazeCity
    | GoAboard
    | GoAshore
    | BuildInstallation
    | Sortie
    | ChangeBase
    | Parachute
)
