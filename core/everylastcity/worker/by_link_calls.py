"""The worker calls that only a game by link has: its turn links, votes and rollbacks."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from everylastcity.content.pack_layering import apply_packs
from everylastcity.content.seat_nations import NationChoices, nation_choices
from everylastcity.content.unit_schema import Name
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.modes.by_link.mode import ByLinkMode
from everylastcity.modes.by_link.own_link import write_own_link
from everylastcity.modes.by_link.rematch import RematchByLink, rematch_by_link
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.session.saved_by_link_state import KeyPair, LinkItem
from everylastcity.worker.common_message_types import (
    EmptyMessage,
    LinkFragment,
    SeatRequest,
    ViewUpdate,
)
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class IncomingTurnLink:
    """Text that contains a turn link."""

    text: str


@dataclass(frozen=True, slots=True)
class SentItems:
    """What was in a link or an invitation that the player has sent."""

    items: Annotated[tuple[LinkItem, ...], Bounds(0, 100)]


@dataclass(frozen=True, slots=True)
class NationRequest:
    """The key of a nation, or None for the plain start."""

    nation: Name | None


class ByLinkCalls(CallGroup):
    """The page does the cryptography for these calls, through their platform requests."""

    @property
    def _mode(self) -> ByLinkMode:
        return self._worker.mode_as(ByLinkMode)

    async def accept_invitation(self, pair: KeyPair) -> ViewUpdate:
        """Accept an invitation, with keys that the page has made."""
        self._mode.exchange.accept_invitation(pair)
        return await self.retry_turn(EmptyMessage())

    def guest_nations(self, _: EmptyMessage) -> NationChoices:
        """Return the nations that the open game's packs offer."""
        return nation_choices(apply_packs(self._mode.session.game.setup.packs))

    def choose_nation(self, request: NationRequest) -> ViewUpdate:
        """Choose a guest's nation. The View is unchanged if the game cannot be played with it."""
        with suppress(SetupError):
            self._mode.choose_nation(request.nation)
        return self._worker.update()

    async def turn_link(self, _: EmptyMessage) -> LinkFragment:
        """Return the link that this device has to send, or None if it has none or cannot sign."""
        try:
            return LinkFragment(await write_own_link(self._mode.exchange.state))
        except PlatformError:
            return LinkFragment(None)

    def mark_sent(self, sent: SentItems) -> ViewUpdate:
        """Note that a link has been sent."""
        self._mode.exchange.mark_sent(sent.items)
        return self._worker.update()

    async def receive_turn_link(self, link: IncomingTurnLink) -> ViewUpdate:
        """Use a turn link. The answer's receipt says what happened to it."""
        return self._worker.update(receipt=await self._mode.receive(link.text))

    async def retry_turn(self, _: EmptyMessage) -> ViewUpdate:
        """Try again whatever an obstacle has stopped."""
        await self._mode.catch_up()
        return self._worker.update()

    async def roll_back(self, _: EmptyMessage) -> ViewUpdate:
        """Follow a friend who has gone back a turn, or else go back to end a dispute."""
        return self._worker.update(receipt=await self._mode.roll_back())

    async def vote_absent(self, absent: SeatRequest) -> ViewUpdate:
        """Vote to hand a seat to the AI."""
        self._mode.exchange.vote_absent(absent.seat)
        return await self.retry_turn(EmptyMessage())

    def waive_fog(self, _: EmptyMessage) -> ViewUpdate:
        """Agree that everybody may see the whole game."""
        self._mode.exchange.waive_fog()
        return self._worker.update()

    def rematch_by_link(self, _: EmptyMessage) -> RematchByLink:
        """Return the terms of the finished game's rematch, which are the same on every device."""
        return rematch_by_link(self._mode.session, self._mode.exchange.state)
