"""`Mode`, the interface that every way of playing implements.

Mode
RemoteMode          a server has the game, and this device has one seat's View
WholeGameMode       this device has the whole game
LocalMode         one human, or none
HotSeatMode       several humans share this device
ByLinkMode        every human has a device, and they exchange links
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from everylastcity.modes.mode_and_awaited_seats import Seating
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Order, Staged
from everylastcity.protocol.seat_view import View


class Mode(ABC):
    """One way of playing a game, as seen from the seat that the page shows."""

    @abstractmethod
    def view(self) -> View:
        """Return the seat's View, with the orders that it has given in this turn."""

    @abstractmethod
    def seating(self) -> Seating:
        """Return how the game is played, and who is awaited."""

    @abstractmethod
    def give(self, order: Order) -> Refusal | None:
        """Give one order, a Retract or a Commit, or return a refusal and change nothing."""

    async def catch_up(self) -> None:  # noqa: B027 - most modes have nothing to do
        """Do whatever opening the game or giving an order has made possible."""

    @abstractmethod
    def give_all(self, orders: Sequence[Staged]) -> Refusal | None:
        """Give all of some orders, or give none and return the first refusal."""

    @abstractmethod
    def delegate(self, *, again: bool) -> Refusal | None:
        """Have the Staff give its Theatres' orders: once in a turn, unless asked `again`."""

    @abstractmethod
    def awaited_ais(self) -> list[Seat]:
        """Return the built-in AI's seats that the page must plan for before the turn can end."""

    @abstractmethod
    def awaited_programs(self) -> list[Seat]:
        """Return the seats whose bots or plug-ins the page must run before the turn can end."""
