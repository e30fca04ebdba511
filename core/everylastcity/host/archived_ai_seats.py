"""Plays seats such as `marshal@0.1.0` with the AI in an old release's archive."""

from collections import Counter
from collections.abc import Mapping

from everylastcity.engine.game import Game
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, reader, to_plain
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import Session
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.archive_process import ArchiveProcesses
from everylastcity.upgrades.migrations import migrate_orders
from everylastcity.upgrades.releases import releases


class UnplayableSeatError(ValueError):
    """An old release lacks a seat's player, or cannot read its View. The message is one line."""


class ArchivedAiSeats:
    """The seats of one game that old releases play, given as each seat's release.

    Their memories stay here and not in the Session, since only their own releases can read them.
    `dropped` counts each seat's orders that today's rules have not allowed.
    """

    def __init__(self, seats: Mapping[Seat, str], archives: ArchiveProcesses) -> None:
        by_name = {each.release: each for each in releases()}
        self._releases = {seat: by_name[name] for seat, name in seats.items()}
        self._archives = archives
        self._memories: dict[Seat, Plain] = {}
        self.dropped = Counter[Seat]()

    def __contains__(self, seat: Seat) -> bool:
        return seat in self._releases

    def stage(self, game: Game | Session, view: View) -> None:
        """Give a seat's legal orders. Raises `UnplayableSeatError` or `PlatformError`."""
        seat, release = view.seat, self._releases[view.seat]
        request = {"view": to_plain(view), "memory": self._memories.get(seat)}
        answer = self._archives.run(ask_archive(release, "plan", request))
        if "error" in answer:
            who = f"release {release.release} cannot play {view.seats[seat].player} in this game"
            raise UnplayableSeatError(f"{who}: {answer['error']}")
        self._memories[seat] = answer["memory"]
        orders = migrate_orders(answer["orders"], release.rules_version)
        given = sum(_give(game, seat, order) for order in orders)
        self.dropped[seat] += len(answer["orders"]) - given


def _give(game: Game | Session, seat: Seat, order: Plain) -> bool:
    try:
        return game.apply(seat, reader(Staged)(order)) is None
    except SchemaError:
        return False
