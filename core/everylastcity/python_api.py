"""The public Python API (`docs/api.md`). Setups, orders, refusals and Views are plain JSON data."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from everylastcity.content.campaigns import Campaign
from everylastcity.formats.save import save_file, verify_save
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain, reader, to_plain
from everylastcity.protocol.game_setup import Seed, Setup
from everylastcity.protocol.orders import Order
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.session import Session
from everylastcity.workshop.file_check import require_usable

_SECRET_BYTES = 6


class Match:
    """One game. Get one from `Match.new` or `Match.load`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @staticmethod
    def new(
        setup: Plain,
        *,
        secret: int | None = None,
        packs: Sequence[bytes] = (),
        scenario: bytes | None = None,
    ) -> "Match":
        """Start a game. `secret` fixes the Clash draws, which are otherwise unpredictable.

        `packs` are the contents of pack files, and `scenario` those of a map, a scenario or a
        campaign. Of a campaign, it plays the setup's `mission`, or else the first.
        Raises `ValueError`, naming the place and the cause, for a setup that cannot be played.
        """
        if secret is None:
            secret = int.from_bytes(os.urandom(_SECRET_BYTES), "big")
        terms = from_plain(Setup, setup)
        for number, data in enumerate(packs):
            work = require_usable(f"packs[{number}]", data, terms.packs, "pack")
            terms = replace(terms, packs=(*terms.packs, *filter(None, [work.pack])))
        if scenario is not None:
            work = require_usable("scenario", scenario, terms.packs, "map", "scenario", "campaign")
            terms = replace(terms, scenario=work.scenario)
            terms = _with_mission(terms, work.campaign) if work.campaign else terms
        return Match(Session.start(terms, reader(Seed)(secret)))

    @staticmethod
    def load(data: bytes, *, verify: bool = False) -> "Match":
        """Open a save, after replaying all of it if asked to `verify`. Raises `SaveError`."""
        return Match(verify_save.verify(data) if verify else save_file.load(data))

    @property
    def turn(self) -> int:
        """The turn whose orders are being given, counted from 1."""
        return self._session.turn

    @property
    def over(self) -> bool:
        """Whether the game has ended. Every View then has an `outcome`."""
        return self._session.outcome is not None

    @property
    def hash(self) -> str:
        """The 64-bit hash of the game after the last turn, as hex."""
        return self._session.hash

    def view(self, seat: int, turn: int | None = None) -> Plain:
        """Return all that a seat may know now, or all that it knew as an earlier `turn` began.

        Raises `ValueError` if there is no such seat or turn.
        """
        if not 0 <= seat < len(self._session.game.setup.seats):
            raise ValueError(f"there is no seat {seat}")
        if turn is not None and (type(turn) is not int or not 1 <= turn <= self.turn):
            raise ValueError(f"there is no turn {turn!r}: the game has turns 1 to {self.turn}")
        if turn is None or turn == self.turn:
            return to_plain(self._session.view(seat))
        return to_plain(self._replay.view(seat, turn))

    def order(self, seat: int, order: Plain) -> Plain:
        """Give an order. Returns None, or the refusal of an illegal one, which changes nothing.

        Raises `ValueError` for something that is not an order at all.
        """
        refusal = self._session.apply(seat, reader(Order)(order))
        return to_plain(refusal) if refusal else None

    def dropped_orders(self, seat: int) -> list[Plain]:
        """Return the refusal of each of a seat's saved orders that loading left out this turn.

        An order that could not be read at all has None.
        """
        dropped = self._session.company.dropped_from(seat, self.turn)
        return [each.refusal and to_plain(each.refusal) for each in dropped]

    def play_ais(self) -> None:
        """Have each AI seat give this turn's orders and commit."""
        self._session.play_ais()

    def save(self, *, compress: bool = False) -> bytes:
        """Return the whole game as JSON, gzipped if asked."""
        return save_file.save(self._session, compress=compress)

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self._session)


def _with_mission(setup: Setup, campaign: Campaign) -> Setup:
    start = campaign.start(setup.mission.key if setup.mission else None)
    start = replace(start, record=setup.mission.record) if setup.mission else start
    return replace(setup, scenario=campaign.scenario(start.key), mission=start)
