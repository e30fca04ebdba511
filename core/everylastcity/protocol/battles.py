"""What a seat remembers of the battles that it has fought. No rule depends on any of it."""

from typing import TypeAlias

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Stock

#: What a battle is named after: the hex of a city or Landmark, or a negative number. For those,
#: `-1 - place` is the index of a Region, modulo the number of Regions.
BattlePlace: TypeAlias = int


@record
class DestroyedUnits:
    """A number of destroyed units of one kind. `owner` and `type` are None if they were unknown."""

    owner: Seat | None
    type: str | None
    count: Stock


@record
class BattleLosses:
    """What one side is known to have lost.

    `strength` is that lost under fire. `unseen` counts the hits whose effect was not seen.
    """

    strength: Stock = 0
    destroyed: tuple[DestroyedUnits, ...] = ()
    unseen: Stock = 0


@record
class BattleScore:
    """The losses of the seat and of its enemies, and the cities that it took less those it lost."""

    own: BattleLosses
    enemy: BattleLosses
    cities: int = 0


@record
class BattleTurn:
    """The strength that each side is known to have lost in one turn of a battle."""

    turn: int
    own: Stock
    enemy: Stock


@record
class Battle:
    """The seat's fighting in one place, from the turn `began` to the turn `last_fought`.

    It is battle number `ordinal`, from 1, of those named after the city, Landmark or Region `name`.
    It began at the hex `origin`, and its latest fighting centred on `tile`. `foe` is the enemy that
    was last met most, or None if none was identified. `recent` has its last few turns of fighting.
    """

    name: str
    ordinal: Stock
    at_sea: bool
    origin: Tile
    tile: Tile
    began: int
    last_fought: int
    foe: Seat | None
    total: BattleScore
    recent: tuple[BattleTurn, ...]
