"""Parses and validates a seat's orders against its View, with the core's own code."""

import json
import math
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import thread_time
from typing import TypeVar

from everylastcity.command.orders.draft import OrderDraft
from everylastcity.host.server.limits import QUOTA_FREE_ORDERS, QUOTA_FREE_ORDERS_COMPRESSED
from everylastcity.host.server.processes.game_faults import as_game_fault
from everylastcity.host.server.processes.worker_process import OvertimeError
from everylastcity.host.server.storage import seat_view_encoding
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.kernel.canonical_json import Plain, digest, encode
from everylastcity.kernel.dataclass_serialization import SchemaError, reader, to_plain
from everylastcity.protocol.orders import Orders, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.session.saved_mode_and_challenge import DroppedOrder
from everylastcity.upgrades.migrations import migrate_orders

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ValidatedOrders:
    """Orders as they are stored, a hash to recognise a repeat, and their size as JSON."""

    orders: list[Plain]
    receipt: str
    size: int
    #: Whether the orders are small enough to be accepted when a quota is full.
    is_quota_free: bool
    committed: bool
    #: A `DroppedOrder`, as JSON, for each order under earlier rules that today's do not allow.
    dropped: list[Plain]


def validate_orders(
    given: Plain,
    turn: int,
    revision: int,
    committed: bool,
    view: bytes | None,
    cpu_seconds: float = math.inf,
) -> ValidatedOrders:
    """Return the orders ready to store. Raises `RefusedError` for an illegal order.

    With no `view`, only their syntax is checked. Once `cpu_seconds` are used up, this raises
    `OvertimeError` instead of starting on another order.
    """
    try:
        orders = reader(Orders)(given)
    except SchemaError as error:
        raise RefusedError("invalid", f"orders.{error}.") from None
    if view is not None:
        draft = OrderDraft.from_view(_parsed(view))
        for number, order in enumerate(_within(cpu_seconds, orders)):
            if refusal := draft.give(order):
                cause = json.dumps(to_plain(refusal))
                raise RefusedError("invalid", f"orders.{number} is refused: {cause}.")
    plain = [to_plain(order) for order in orders]
    return _to_store(plain, digest([turn, revision, plain, committed], check=False), committed, [])


def validate_earlier_orders(
    written_under: int,
    given: Plain,
    turn: int,
    revision: int,
    committed: bool,
    view: bytes | None,
    cpu_seconds: float = math.inf,
) -> ValidatedOrders:
    """As `validate_orders`, for orders that a device drafted before the server was upgraded.

    They are migrated. An illegal one is dropped, and then the seat is not committed.
    """
    receipt = digest([turn, revision, given, committed], check=False)
    if view is None:
        return _to_store([], receipt, committed, [])
    start, migrated = _parsed(view), migrate_orders(given, written_under)
    draft, unreadable = OrderDraft.from_view(start), DroppedOrder(start.seat, turn, None)
    dropped = [unreadable] * (len(given) - len(migrated))
    for order in _within(cpu_seconds, migrated):
        try:
            if refusal := draft.give(reader(Staged)(order)):
                dropped.append(DroppedOrder(start.seat, turn, refusal))
        except SchemaError:
            dropped.append(unreadable)
    legal = [to_plain(order) for order in draft.orders]
    return _to_store(legal, receipt, committed and not dropped, list(map(to_plain, dropped)))


@as_game_fault("unreadable")
def _parsed(view: bytes) -> View:
    return seat_view_encoding.for_validation(view)


def _within(cpu_seconds: float, orders: Iterable[T]) -> Iterator[T]:
    deadline = thread_time() + cpu_seconds
    for order in orders:
        if thread_time() > deadline:
            raise OvertimeError
        yield order


def _to_store(
    orders: list[Plain], receipt: str, committed: bool, dropped: list[Plain]
) -> ValidatedOrders:
    text = encode(orders + dropped, check=False)
    small = (
        len(text) <= QUOTA_FREE_ORDERS
        and len(zlib.compress(text, 1)) <= QUOTA_FREE_ORDERS_COMPRESSED
    )
    return ValidatedOrders(orders, receipt, len(text), small, committed, dropped)
