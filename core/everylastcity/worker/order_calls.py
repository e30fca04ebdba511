"""The worker calls that give the player's orders. They work in every mode."""

from dataclasses import dataclass
from typing import Annotated

from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.protocol.orders import MAX_ORDERS, Commit, Order, Retract, Staged
from everylastcity.worker.common_message_types import ViewUpdate
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class OrderBatch:
    """Orders that are accepted all together or not at all."""

    orders: Annotated[tuple[Order, ...], Bounds(1, MAX_ORDERS)]

    def staged(self) -> list[Staged]:
        """Return the orders. Raises `ValueError` if one is a Commit or a Retract."""
        staged = [order for order in self.orders if not isinstance(order, Commit | Retract)]
        if len(staged) < len(self.orders):
            raise ValueError("a commit or a retraction cannot be undone, so it must come alone")
        return staged


@dataclass(frozen=True, slots=True)
class DelegateRequest:
    """Asks the Staff for its orders. With `again`, even if it has given some this turn."""

    again: bool = False


class OrderCalls(CallGroup):
    """Each call answers with the change to the View, and any refusal."""

    async def order(self, batch: OrderBatch) -> ViewUpdate:
        """Give the player's orders. Raises `ValueError` unless a Commit or Retract comes alone."""
        mode = self._worker.mode
        if len(batch.orders) > 1:
            return self._worker.update(mode.give_all(batch.staged()))
        refusal = mode.give(batch.orders[0])
        if isinstance(batch.orders[0], Commit):
            await mode.catch_up()
        return self._worker.update(refusal)

    def delegate(self, request: DelegateRequest) -> ViewUpdate:
        """Have the Staff give this turn's orders in its Theatres, unless it has done so already."""
        return self._worker.update(self._worker.mode.delegate(again=request.again))
