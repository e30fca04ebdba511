"""Tracks the View that the page was last sent, so that later Views can be sent as deltas."""

from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain, to_plain_without
from everylastcity.kernel.json_delta import diff
from everylastcity.protocol.seat_view import View

#: The fields of a View that do not change once the first turn has been played.
_FIXED = "rules", "atlas"


class ViewSync:
    """Holds the last View sent. The page gets the first one whole, and later ones as deltas."""

    def __init__(self, view: View) -> None:
        self._see(view)

    def advance(self, view: View) -> Plain:
        """Replace the View, and return the delta from the previous one."""
        before, rules = self._sent, self.view.rules
        self._see(view)
        if view.rules.seat_nations == rules.seat_nations:
            return diff(before, self._sent)
        return diff(
            before | {"rules": to_plain(rules)}, self._sent | {"rules": to_plain(view.rules)}
        )

    def _see(self, view: View) -> None:
        self.view = view
        self.projection = TurnProjection(view)
        self._sent: Plain = to_plain_without(view, _FIXED)
