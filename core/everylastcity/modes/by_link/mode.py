"""The `Mode` for play by link. `turn_exchange.py` has the protocol between the devices."""

from collections.abc import Sequence
from dataclasses import replace

from everylastcity.formats.links.url_fragment import LinkError
from everylastcity.modes.by_link.opened_link_result import OpenedLinkResult
from everylastcity.modes.by_link.own_link import own_turns
from everylastcity.modes.by_link.status import by_link_status
from everylastcity.modes.by_link.turn_exchange import TurnExchange
from everylastcity.modes.by_link.when_fog_may_lift import fog_reason
from everylastcity.modes.mode_and_awaited_seats import ModeName, Seating
from everylastcity.modes.turn_event_stream import EventListener
from everylastcity.modes.whole_game_mode_base import WholeGameMode
from everylastcity.protocol.game_setup import Player, Seat
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Commit, Order
from everylastcity.session.replay.past_positions import HistoryError
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.session import Session

_STILL_LIVE = "a game by link shows only its player's own view while a friend may still be playing"


class ByLinkMode(WholeGameMode):
    """One human's seat in a game whose other humans play on their own devices."""

    def __init__(self, session: Session, listener: EventListener | None = None) -> None:
        self.exchange = TurnExchange(session)
        super().__init__(session, self.exchange.state.seat, listener)

    @property
    def name(self) -> ModeName:
        """The name "by_link" while there are links to exchange, and then "local"."""
        return "by_link" if self._needs_links() else "local"

    def hides_nothing(self) -> bool:
        """Return whether the game is over for the seat, and no rival may still be playing."""
        session = self.session
        is_over = bool(session.outcome) or session.game.state.seats[self.seat].out
        return is_over and not fog_reason(session)

    def can_switch_to(self, seat: Seat) -> bool:
        """Return False, since a device keeps its one seat."""
        return False

    def seating(self) -> Seating:
        """Add the status of the links. A rival whose orders have arrived is not awaited."""
        seating, by_link = super().seating(), self.exchange.state
        return replace(
            seating,
            awaited=tuple(seat for seat in seating.awaited if not by_link.sealed_by(seat)),
            by_link=by_link_status(self.exchange) if self._needs_links() else None,
            fog=fog_reason(self.session),
        )

    def give(self, order: Order) -> Refusal | None:
        """Give an order. After a Commit, `catch_up` seals the seat's orders."""
        return self.exchange.commit(order) if isinstance(order, Commit) else super().give(order)

    async def catch_up(self) -> None:
        """Seal the seat's orders, use the links that were kept, and play every complete turn."""
        await self.exchange.advance()
        self._follow_exchange()

    def fork(self, turn: int) -> Session:
        """Return a fork in which the AI plays the other humans' seats."""
        session = super().fork(turn)
        session.company = session.solo_company(self.seat)
        return session

    def require_shareable(self) -> None:
        """Raise `PermissionError` while a rival may still be playing."""
        if fog_reason(self.session):
            raise PermissionError(_STILL_LIVE)

    async def receive(self, link: str) -> OpenedLinkResult:
        """Use a turn link, or keep it until it can be used."""
        receipt = await self.exchange.receive(link)
        self._follow_exchange()
        return receipt

    def choose_nation(self, nation: str | None) -> None:
        """Change a guest's nation before its first commit. Raises `SetupError`."""
        self.exchange.choose_nation(nation)
        self._follow_exchange()

    async def roll_back(self) -> OpenedLinkResult | None:
        """Go back to the turn that was last agreed. Return a receipt only if that fails."""
        try:
            self.exchange.roll_back()
        except (HistoryError, LinkError) as error:
            return OpenedLinkResult("damaged", cause=str(error))
        await self.catch_up()
        return None

    def _follow_exchange(self) -> None:
        if self.session is not self.exchange.session:
            self.session = self.exchange.session
            self.replay = Replay(self.session)

    def _needs_links(self) -> bool:
        session, by_link = self.session, self.exchange.state
        # A rival who has just left the game still needs the last turn's link, to see that.
        owes_link = own_turns(by_link) and len(session.human_seats()) > 1
        return bool(owes_link or session.other_active_humans(self.seat))

    def _before_players_change(self, players: Sequence[Player]) -> None:
        """End play by link, unless the fog stays. Then only Ranks can change, after a handover."""
        session, fog = self.session, fog_reason(self.session)
        changed = [new for seat, new in enumerate(players) if new != session.player(seat)]
        if fog != "handover" or "human" in changed or "program" in changed:
            self.require_shareable()
        for seat in session.human_seats():
            if seat != self.seat or session.game.pending_orders[seat].committed:
                session.clear_seat(seat)
        if not fog:
            session.company.post = None
