"""Adds what a checked link says about the present turn to what this device already holds."""

from dataclasses import replace

from everylastcity.modes.by_link.disputes import mark_of
from everylastcity.modes.by_link.guest_nations import basis_of
from everylastcity.modes.by_link.own_link import items_in
from everylastcity.modes.by_link.sealing import Occasion, key_fits, own_key, unseal
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.opened_link_verdicts import LinkVerdict
from everylastcity.session.saved_by_link_state import ByLinkState, SeatTurn
from everylastcity.session.session import Session
from everylastcity.upgrades.migrations import migrate_orders


def occasion_of(session: Session, by_link: ByLinkState, seat: Seat) -> Occasion:
    """Return the occasion of a seat's orders for the present turn."""
    return Occasion(by_link.game, seat, by_link.attempt, session.turn)


async def take_rivals_turn(
    session: Session, by_link: ByLinkState, seat: Seat, said: SeatTurn
) -> LinkVerdict:
    """Keep a rival's orders, key and votes. The orders stay sealed until the turn is played."""
    if seat not in session.active_humans():
        return "not_playing"
    if any(each >= len(session.memories) for each in (*said.absent, *said.holds)):
        return "damaged"
    known = by_link.this_turn.get(seat, SeatTurn(said.turn, said.basis))
    other_orders = known.sealed and said.sealed and known.sealed.lock != said.sealed.lock
    if other_orders or known.basis != said.basis:
        return "conflicting"
    merged, occasion = _merged(known, said), occasion_of(session, by_link, seat)
    sealed, key = merged.sealed, merged.key
    if sealed and key is not None and not await key_fits(occasion, sealed, key):
        return "wrong_key"
    has_more_orders = (merged.sealed, merged.key) != (known.sealed, known.key)
    if not has_more_orders and merged.absent == known.absent:
        return "repeated"
    by_link.this_turn[seat] = merged
    if by_link.seat in merged.absent and by_link.seat not in known.absent:
        return "about_you"
    return "taken" if has_more_orders else "motion"


async def restore_own_turn(session: Session, by_link: ByLinkState, said: SeatTurn) -> LinkVerdict:
    """Repeat what the player said on a copy of the game that was further ahead."""
    own, pair = by_link.seat, by_link.pair
    if (
        pair is None
        or said.basis != basis_of(session, by_link)
        or own not in session.active_humans()
    ):
        return "own"
    before = by_link.this_turn.get(own, SeatTurn(said.turn, said.basis, said.parts))
    votes = tuple(seat for seat in said.absent if seat < len(session.memories))
    merged = _merged(before, SeatTurn(said.turn, said.basis, absent=votes))
    if (sealed := said.sealed) and _replaces_own_orders(by_link, said):
        occasion = occasion_of(session, by_link, own)
        key = await own_key(occasion, pair, sealed.salt) if sealed.lock else b""
        if not await key_fits(occasion, sealed, key):
            return "wrong_key"
        orders = migrate_orders(await unseal(sealed, key), sealed.rules_version)
        session.game.clear_pending_orders(own)
        session.stage_legal(own, orders)
        session.submit(own, ())
        merged = replace(merged, sealed=sealed, key=None if key else key, holds={})
    if merged == before:
        return "own"
    by_link.this_turn[own] = merged
    by_link.sent += tuple(item for item in items_in(said) if item not in by_link.sent)
    return "restored"


def _replaces_own_orders(by_link: ByLinkState, said: SeatTurn) -> bool:
    """Return whether this seat has no orders yet, or a rival holds the link's in place of them."""
    if (present := by_link.sealed_by(by_link.seat)) is None:
        return True
    held = {rival.holds.get(by_link.seat) for rival in by_link.this_turn.values()}
    return bool(said.sealed and mark_of(said.sealed) in held - {mark_of(present)})


def _merged(known: SeatTurn, said: SeatTurn) -> SeatTurn:
    with_key = said if known.key is None else known
    return replace(
        known,
        parts=known.parts or said.parts,
        absent=tuple(sorted(dict.fromkeys((*known.absent, *said.absent)))),
        sealed=known.sealed or said.sealed,
        key=with_key.key,
        holds=with_key.holds,
    )
