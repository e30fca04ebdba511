"""A seat's View, and what a page has been told of it."""

from everylastcity.advisor.prospects import Prospects
from everylastcity.kernel.canonical import Plain
from everylastcity.kernel.delta import diff
from everylastcity.kernel.schema import to_plain_but
from everylastcity.protocol.view import View

#: The fields of a View that never change.
_FIXED = "rules", "atlas"


class Lookout:
    """The page is sent the first View whole, and each later one as a delta."""

    def __init__(self, view: View) -> None:
        self._see(view)

    def look(self, view: View) -> Plain:
        """Go on to another View, and give the delta that leads to it."""
        before = self._sent
        self._see(view)
        return diff(before, self._sent)

    def _see(self, view: View) -> None:
        self.view = view
        self.prospects = Prospects(view)
        self._sent: Plain = to_plain_but(view, _FIXED)
