"""The worker calls that put the open game into a link or a file for somebody else."""

import gzip
from base64 import b64encode
from dataclasses import dataclass
from typing import Literal

from everylastcity.formats.links.challenge_link import challenge_from, write_challenge
from everylastcity.formats.links.game_link import needs_old_release, write_game_link
from everylastcity.formats.links.url_fragment import encode_fragment
from everylastcity.formats.save.restore_seats import SavedSeat, saved_seats
from everylastcity.formats.save.save_file import save_with
from everylastcity.modes.by_link.invitations import invitation_company
from everylastcity.modes.by_link.mode import ByLinkMode
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.saved_mode_and_challenge import Company
from everylastcity.worker.common_message_types import EmptyMessage, LinkFragment
from everylastcity.worker.worker_state import CallGroup
from everylastcity.worker.workshop_messages import WorkshopFile, WorkshopFiles
from everylastcity.workshop.file_formats import pack_text


@dataclass(frozen=True, slots=True)
class ShareRequest:
    """What to share. A position is after `played` turns, and an invitation is for a `guest`."""

    kind: Literal["challenge", "position", "replay", "invitation", "seat"]
    played: int | None
    guest: Seat | None


@dataclass(frozen=True, slots=True)
class SharedLink(LinkFragment):
    """A link to a game. A game that `needs_old_release` to be replayed has none."""

    needs_old_release: bool = False


@dataclass(frozen=True, slots=True)
class SaveFile:
    """A save's bytes."""

    base64: str


class ShareCalls(CallGroup):
    """Shares the game from the current seat. Only the kind `seat` includes the signing keys."""

    def share_link(self, request: ShareRequest) -> SharedLink:
        """Return a link to the game."""
        session = self._worker.whole_game.session
        self._require_shareable(request)
        if request.kind == "invitation" and request.guest not in self._unjoined_seats():
            # The page may ask for an invitation just after the guest's first link has arrived.
            return SharedLink(None)
        if request.kind == "challenge":
            data = write_challenge(challenge_from(session, self._worker.whole_game.seat))
            return SharedLink(encode_fragment("challenge", data) if data else None)
        seats = saved_seats(session) if request.kind == "seat" else ()
        company = self._company(request)
        text = write_game_link(request.kind, session, self._played(request), company, seats)
        return SharedLink(text, needs_old_release(session))

    def share_file(self, request: ShareRequest) -> SaveFile:
        """Return the game as a gzipped save, for when it is too long for a link."""
        self._require_shareable(request)
        session = self._worker.whole_game.session
        played, company = self._played(request), self._company(request)
        if request.kind == "replay":
            company.watched_at = played + 1
        if played < session.turn - 1:
            session = self._worker.whole_game.replay.fork(played)
        bare = tuple(SavedSeat((), False, None) for _ in session.memories)
        seats = saved_seats(session) if request.kind == "seat" else bare
        data = gzip.compress(save_with(session, company, seats), mtime=0)
        return SaveFile(b64encode(data).decode())

    def game_packs(self, _: EmptyMessage) -> WorkshopFiles:
        """Return the game's packs, as files for the workshop."""
        return WorkshopFiles(
            tuple(
                WorkshopFile(f"{pack.name}.toml", b64encode(pack_text(pack).encode()).decode())
                for pack in self._worker.whole_game.session.game.setup.packs
            )
        )

    def _require_shareable(self, request: ShareRequest) -> None:
        """Refuse to share a game whose fog must be kept.

        An invitation or a seat is allowed, since it stays a game by link. Any other kind could be
        played to its end, which would reveal the map.
        """
        if request.kind not in ("invitation", "seat"):
            self._worker.whole_game.require_shareable()

    def _unjoined_seats(self) -> tuple[Seat, ...]:
        return self._worker.mode_as(ByLinkMode).exchange.unjoined()

    def _played(self, request: ShareRequest) -> int:
        last = self._worker.whole_game.session.turn - 1
        return last if request.played is None else max(0, min(request.played, last))

    def _company(self, request: ShareRequest) -> Company:
        session = self._worker.whole_game.session
        if request.kind == "seat":
            return session.company
        if request.kind == "invitation":
            if request.guest is None:
                raise ValueError("an invitation is for a seat")
            return invitation_company(session, request.guest)
        if request.kind == "replay" and session.outcome:
            return Company(dict(session.company.stand_ins), assisted=True)
        return session.solo_company(self._worker.whole_game.seat)
