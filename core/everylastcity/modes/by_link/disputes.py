"""Finds out from the rivals' links whether their games differ from this one, and how."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from everylastcity.kernel.canonical_json import Plain, digest
from everylastcity.kernel.hash_masks import mask_of, masked
from everylastcity.modes.by_link.guest_nations import basis_of
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.saved_by_link_state import ByLinkState, SealedOrders, SeatTurn
from everylastcity.session.session import Session
from everylastcity.sim.state import State

GamePart: TypeAlias = Literal["terms", "units", "cities", "knowledge", "rest"]

_MARK_BYTES = 2


@dataclass(frozen=True, slots=True)
class Dispute:
    """How another `seat`'s game differs from this one: in whose `orders`, and in which `parts`.

    `agreed` is the last turn that began the same in both.
    """

    seat: Seat
    agreed: int
    orders: tuple[Seat, ...]
    parts: tuple[GamePart, ...] = ()


def find_dispute(session: Session, by_link: ByLinkState) -> Dispute | None:
    """Return how a rival's game differs, if one's link for this turn shows that it does."""
    rivals = session.other_active_humans(by_link.seat)
    heard = [(seat, by_link.this_turn[seat]) for seat in rivals if seat in by_link.this_turn]
    for seat, said in heard:
        if said.basis != basis_of(session, by_link):
            return _different_basis(session, by_link, seat, said)
    for seat, said in heard:
        if different := _different_orders(by_link, said, rivals):
            return Dispute(seat, session.turn, different)
    return None


def earliest_turn_to_go_back_to(session: Session, by_link: ByLinkState) -> int:
    """Return the turn before this one, unless play by link began with this one."""
    return max(by_link.began, session.turn - 1)


def mark_of(sealed: SealedOrders) -> bytes:
    """Return the short mark by which a seat says that it holds some sealed orders."""
    return sealed.lock[:_MARK_BYTES]


def short_hash(data: Plain) -> bytes:
    """Return a hash that is long enough to show an accidental difference."""
    return bytes.fromhex(digest(data, check=False))[:_MARK_BYTES]


def part_hashes(session: Session) -> list[bytes]:
    """Return a short hash of each `GamePart`, and then of each seat's last orders."""
    state = masked(mask_of(State), session.snapshot)
    forces = [state["neutral"], *(side.get("forces", {}) for side in state["seats"])]
    parts: dict[GamePart, Plain] = {
        "terms": session.terms,
        "units": [each.get("units") for each in forces],
        "cities": [each.get("cities") for each in forces],
        "knowledge": [side.get("knowledge") for side in state["seats"]],
        "rest": [
            _without(state, "neutral", "seats"),
            *(_without(side, "forces", "knowledge") for side in state["seats"]),
            *(_without(each, "units", "cities") for each in forces),
        ],
    }
    hashed = (*(parts[part] for part in get_args(GamePart)), *session.history[-1].orders)
    return [short_hash(each) for each in hashed]


def _different_basis(session: Session, by_link: ByLinkState, seat: Seat, said: SeatTurn) -> Dispute:
    theirs = (said.parts[n : n + _MARK_BYTES] for n in range(0, len(said.parts), _MARK_BYTES))
    differs = [own != other for own, other in zip(part_hashes(session), theirs, strict=False)]
    parts = get_args(GamePart)
    return Dispute(
        seat,
        earliest_turn_to_go_back_to(session, by_link),
        tuple(number for number, differ in enumerate(differs[len(parts) :]) if differ),
        tuple(part for part, differ in zip(parts, differs, strict=False) if differ),
    )


def _different_orders(by_link: ByLinkState, said: SeatTurn, rivals: list[Seat]) -> tuple[Seat, ...]:
    """Return the seats for which a rival holds other orders than this device does.

    A third player's orders may just be late, but this seat's own can only be on another device.
    """
    different = []
    for seat, mark in said.holds.items():
        sealed = by_link.sealed_by(seat)
        is_compared = seat == by_link.seat or (seat in rivals and sealed is not None)
        if is_compared and (sealed is None or mark_of(sealed) != mark):
            different.append(seat)
    return tuple(different)


def _without(table: dict[str, Plain], *keys: str) -> Plain:
    return {key: value for key, value in table.items() if key not in keys}
