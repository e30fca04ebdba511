"""Sends a seat's events while a long turn is resolved, so that the page can start playback."""

import json
from collections.abc import Callable
from time import monotonic
from typing import TypeAlias

from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.sim.state import SeatState

#: Receives a JSON list of the seat's events since the last call.
EventListener: TypeAlias = Callable[[str], None]

#: The delay before the first batch of events, and between batches. A quicker turn sends none.
FIRST_DELAY_SECONDS, INTERVAL_SECONDS = 0.1, 0.3


class EventStream:
    """Streams one seat's events during one turn. The clock affects only when they are sent."""

    def __init__(self, side: SeatState, listener: EventListener) -> None:
        self._side = side
        self._listener = listener
        self._sent_count = 0
        self._due = monotonic() + FIRST_DELAY_SECONDS

    def send_if_due(self) -> None:
        """Send the seat's new events, if there are any and enough time has passed."""
        events = self._side.events
        if len(events) > self._sent_count and monotonic() >= self._due:
            self._listener(json.dumps([to_plain(event) for event in events[self._sent_count :]]))
            self._sent_count, self._due = len(events), monotonic() + INTERVAL_SECONDS
