"""What the page shows about a game by link, and above all the one thing to do next."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.modes.by_link.disputes import Dispute
from everylastcity.modes.by_link.guest_nations import may_choose_nation
from everylastcity.modes.by_link.own_link import link_items
from everylastcity.modes.by_link.turn_exchange import Obstacle, TurnExchange
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.saved_by_link_state import KeptLink, KeyPair, LinkItem


@dataclass(frozen=True, slots=True)
class NextStep:
    """The one thing for the player to do next, and the `seats` that it concerns.

    update        a friend's link is from a later release, so this device must update
    retry         an obstacle stopped the game
    follow_back   a friend has gone back a turn, and asks this device to do the same
    restore       a friend holds orders that this seat sent from another copy of the game
    go_back       the games differ
    invite        these seats have not been sent their invitations
    send          the link has something that the others are waiting for
    give_orders   these seats have already committed
    match_builds  these seats run another build of this release
    wait          for these seats' links
    done          there is nothing more to send or to receive
    """

    do: Literal[
        "update",
        "retry",
        "follow_back",
        "restore",
        "go_back",
        "invite",
        "send",
        "give_orders",
        "match_builds",
        "wait",
        "done",
    ]
    seats: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class ByLinkStatus:
    """The status of a game by link."""

    game: bytes
    pair: KeyPair | None
    attempt: int
    next: NextStep
    #: All that this device's link holds, and the part of that which has not been sent.
    link: tuple[LinkItem, ...]
    unsent: tuple[LinkItem, ...]
    #: The seats that this device has invited and has not heard from yet.
    unjoined: tuple[Seat, ...]
    #: The seats whose keys this device has. In an invitation, its sender is among them.
    joined: tuple[Seat, ...]
    #: The seats that each seat has voted to hand to the computer.
    motions: dict[Seat, tuple[Seat, ...]]
    dispute: Dispute | None
    obstacle: Obstacle | None
    kept: tuple[KeptLink, ...]
    #: The release of each rival who must update before they can open this device's link.
    outdated: dict[Seat, str]
    waived_fog: tuple[Seat, ...]
    #: Whether this seat may still choose another nation.
    chooses_nation: bool


def by_link_status(exchange: TurnExchange) -> ByLinkStatus:
    """Return the status of the game on this device."""
    by_link, dispute = exchange.state, exchange.dispute
    rivals, link = exchange.session.other_active_humans(by_link.seat), link_items(by_link)
    unsent = [item for item in link if item not in by_link.sent]
    return ByLinkStatus(
        game=by_link.game,
        pair=by_link.pair,
        attempt=by_link.attempt,
        next=_problem(exchange, dispute) or _usual_step(exchange, unsent),
        link=tuple(link),
        unsent=tuple(unsent),
        unjoined=exchange.unjoined(),
        joined=tuple(by_link.keys),
        motions={seat: said.absent for seat, said in by_link.this_turn.items() if said.absent},
        dispute=dispute,
        obstacle=exchange.obstacle,
        kept=tuple(by_link.kept),
        outdated={seat: name for seat, name in by_link.outdated.items() if seat in rivals},
        waived_fog=by_link.waived_fog,
        chooses_nation=may_choose_nation(exchange.session, by_link),
    )


def _problem(exchange: TurnExchange, dispute: Dispute | None) -> NextStep | None:
    if later := _senders_of_kept(exchange, "needs_update"):
        return NextStep("update", later)
    if exchange.obstacle:
        return NextStep("retry")
    if gone_back := _senders_of_kept(exchange, "gone_back"):
        return NextStep("follow_back", gone_back)
    if dispute is None:
        return None
    is_this_turn = dispute.agreed == exchange.session.turn and not dispute.parts
    is_own = is_this_turn and dispute.orders == (exchange.state.seat,)
    return NextStep("restore" if is_own else "go_back", (dispute.seat,))


def _usual_step(exchange: TurnExchange, unsent: list[LinkItem]) -> NextStep:
    session, by_link = exchange.session, exchange.state
    rivals = session.other_active_humans(by_link.seat)
    invitations = ((seat, LinkItem("invitation", seat=seat)) for seat in exchange.unjoined())
    if uninvited := tuple(seat for seat, item in invitations if item not in by_link.sent):
        return NextStep("invite", uninvited)
    has_orders_to_give = by_link.seat in session.game.awaited()
    # What is left of the last turn can ride on the link for this one, if there is to be one.
    can_ride = session.turn - 1 if has_orders_to_give and rivals else None
    if any(item.what == "fog" or item.turn != can_ride for item in unsent):
        return NextStep("send")
    if has_orders_to_give:
        return NextStep("give_orders", tuple(seat for seat in rivals if by_link.sealed_by(seat)))
    if other_builds := _senders_of_kept(exchange, "other_build"):
        return NextStep("match_builds", other_builds)
    without_orders = tuple(seat for seat in rivals if not by_link.sealed_by(seat))
    without_key = tuple(seat for seat in rivals if by_link.key_of(seat) is None)
    # The last human in a game has nobody to play against by link, and so sends no more.
    if len(session.active_humans()) > 1:
        return NextStep("wait", without_orders or without_key)
    return NextStep("done")


def _senders_of_kept(exchange: TurnExchange, verdict: str) -> tuple[Seat, ...]:
    return tuple(
        dict.fromkeys(each.seat for each in exchange.state.kept if each.verdict == verdict)
    )
