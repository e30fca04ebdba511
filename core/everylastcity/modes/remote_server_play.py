"""Play on a server. This device has only one seat's View, and drafts orders against it.

The page sends the orders to the server, which plays the other seats and resolves the turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from everylastcity.command.orders.draft import OrderDraft
from everylastcity.kernel.canonical_json import Plain
from everylastcity.modes.mode_and_awaited_seats import Seating
from everylastcity.modes.mode_interface import Mode
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Order, Orders, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.session.saved_mode_and_challenge import DroppedOrder
from everylastcity.staff.plan_ai_turn import report_in
from everylastcity.staff.player_advice_and_delegation import plan_staffed_theatres


@dataclass(frozen=True, slots=True)
class RemoteTurn:
    """A seat on a server: its `view` at the start of the turn, and its orders so far.

    `open` means that the game is over and nothing is hidden any more. `upgraded_from` and
    `dropped` are as in a `Seating`.
    """

    view: View
    orders: Orders
    committed: bool
    open: bool
    upgraded_from: str | None = None
    dropped: tuple[DroppedOrder, ...] = ()


class RemoteMode(Mode):
    """A seat in a game that a server holds. A Commit resolves nothing here."""

    def __init__(self, turn: RemoteTurn) -> None:
        #: The server does not store the Staff's memory, so it lasts only as long as the page.
        self._staff_memory: Plain = None
        self.follow(turn)

    def follow(self, turn: RemoteTurn) -> None:
        """Replace the View and the orders with those that the server has."""
        self._turn = turn
        self._draft = OrderDraft.from_view(turn.view)
        self._draft.give_all(turn.orders)
        self._draft.committed = turn.committed

    def withdraw_commit(self) -> None:
        """Take back the seat's Commit, so that it can give more orders."""
        self._draft.committed = False

    def view(self) -> View:
        """Return the server's View with the drafted orders applied."""
        draft = self._draft
        forces, staged = draft.forces.copy(), tuple(draft.orders)
        return replace(self._turn.view, forces=forces, staged=staged, committed=draft.committed)

    def seating(self) -> Seating:
        """Return a Seating that awaits nobody. The page learns that from the server's Room."""
        turn = self._turn
        return Seating(
            "server", (), turn.open, upgraded_from=turn.upgraded_from, dropped=turn.dropped
        )

    def give(self, order: Order) -> Refusal | None:
        """Add an order to the draft."""
        return self._draft.give(order)

    def give_all(self, orders: Sequence[Staged]) -> Refusal | None:
        """Add all of some orders to the draft, or none."""
        return self._draft.give_all(orders)

    def delegate(self, *, again: bool) -> Refusal | None:
        """Draft the Staff's orders. A turn that has any orders is taken to have them already."""
        view = self.view()
        due = again or not (view.staged or report_in(self._staff_memory, view.turn))
        if not due or view.committed or view.outcome or view.seats[view.seat].out:
            return None
        orders, self._staff_memory = plan_staffed_theatres(view, self._staff_memory)
        return self.give_all(orders)

    def awaited_ais(self) -> list[Seat]:
        """Return no seats, since the server runs the AI."""
        return []

    def awaited_programs(self) -> list[Seat]:
        """Return no seats, since a game on a server has no programs."""
        return []
