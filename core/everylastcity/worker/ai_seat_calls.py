"""The worker calls with which the page plays the built-in AI's seats.

The page takes a request from the game's worker, has a second worker plan it while the player
thinks, and gives the orders back to the first. On a small map, it has the first worker plan.
"""

from dataclasses import dataclass
from typing import Any

from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.orders import Orders
from everylastcity.protocol.seat_view import View
from everylastcity.staff import plan_ai_turn
from everylastcity.worker.common_message_types import EmptyMessage
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class AiRequest:
    """The input from which the AI plans one seat's turn."""

    view: View
    memory: Any


@dataclass(frozen=True, slots=True)
class NextAiRequest:
    """The request for the next AI seat that has not committed, or None."""

    request: AiRequest | None


@dataclass(frozen=True, slots=True)
class AiOrders:
    """The AI's orders for one seat and turn, and its new memory."""

    seat: Seat
    turn: int
    orders: Orders
    memory: Any


class AiSeatCalls(CallGroup):
    """`plan_ai_turn` runs in the AI's worker, which has no game open."""

    def next_ai_request(self, _: EmptyMessage) -> NextAiRequest:
        """Return the next AI seat's request, for the page to pass unread to the AI's worker."""
        for seat in self._worker.mode.awaited_ais():
            session = self._worker.whole_game.session
            return NextAiRequest(AiRequest(session.view(seat), session.memories[seat]))
        return NextAiRequest(None)

    def plan_ai_seats_here(self, _: EmptyMessage) -> EmptyMessage:
        """Have the AI plan and commit its seats in this worker, which answers nothing meanwhile."""
        for seat in self._worker.mode.awaited_ais():
            self._worker.whole_game.session.play_ai(seat)
        return EmptyMessage()

    def plan_ai_turn(self, request: AiRequest) -> AiOrders:
        """Have the AI plan a seat's turn."""
        orders, memory = plan_ai_turn.plan(request.view, request.memory)
        return AiOrders(request.view.seat, request.view.turn, tuple(orders), memory)

    def submit_ai_orders(self, planned: AiOrders) -> EmptyMessage:
        """Commit an AI seat's orders. Orders that are late or repeated are ignored."""
        session = self._worker.whole_game.session
        if planned.turn == session.turn and planned.seat in session.awaited_ais():
            session.submit(planned.seat, planned.orders, commit=False)
            session.memories[planned.seat] = planned.memory
            session.submit(planned.seat, ())
        return EmptyMessage()
