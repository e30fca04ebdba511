"""Plays a turn by link once every human's orders and key have arrived.

Every device plans the computer's seats itself. If the devices' plans differed when they committed,
as they may when one has updated, each plans again with no memory, so that all agree.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from everylastcity.formats.save.restore_seats import SavedSeat, saved_seats
from everylastcity.formats.save.save_file import FORMAT, SaveError, parse_fields, session_from
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.modes.by_link.disputes import short_hash
from everylastcity.modes.by_link.guest_nations import with_guests_nations
from everylastcity.modes.by_link.sealing import luck_from, unseal
from everylastcity.protocol.game_setup import Seat
from everylastcity.safe_json.packed_json import pack, unpack
from everylastcity.session.saved_by_link_state import ByLinkState, SealedOrders
from everylastcity.session.session import Session
from everylastcity.session.turn_history import TurnRecord
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.migrations import DAMAGE, migrate_orders
from everylastcity.upgrades.releases import release_with_rules


def ai_mark(session: Session) -> bytes:
    """Return a short hash of the orders and the memory of every AI seat."""
    seats = enumerate(saved_seats(session))
    return short_hash([[n, to_plain(each)] for n, each in seats if session.player(n) != "human"])


async def play_if_ready(session: Session, by_link: ByLinkState) -> Session | None:
    """Play the turn and return the game, or return None if a seat's orders or key are lacking.

    Raises `PlatformError`, and then changes nothing.
    """
    locked: dict[Seat, tuple[SealedOrders, bytes]] = {}
    for seat in session.active_humans():
        sealed, key = by_link.sealed_by(seat), by_link.key_of(seat)
        if sealed is None or key is None:
            return None
        locked[seat] = sealed, key
    if not locked:
        return None
    orders = {seat: await unseal(*each) for seat, each in locked.items()}
    luck = await luck_from([key for _, key in locked.values()])
    versions = {seat: sealed.rules_version for seat, (sealed, _) in locked.items()}
    plans_differ = len({(each.rules_version, each.ai_mark) for each, _ in locked.values()}) > 1
    old = min(versions.values())
    if old == max(versions.values()) and old in by_link.before_upgrade:
        # A friend may already have played this turn, before any of them updated. If what was kept
        # for the archive is damaged, today's rules play it, and going back mends any difference.
        with suppress(*DAMAGE):
            desks = _desks_for_archive(session, by_link, old, orders, plan_again=plans_differ)
            return await _play_under_old_rules(session, by_link, old, desks, luck)
    migrated = {seat: migrate_orders(given, versions[seat]) for seat, given in orders.items()}
    session = with_guests_nations(session, by_link)
    _play(session, migrated, luck, plan_again=plans_differ)
    return session


def _play(
    session: Session, orders: dict[Seat, list[Plain]], luck: int | None, *, plan_again: bool
) -> None:
    for seat in range(len(session.memories)):
        if seat in orders:
            session.game.clear_pending_orders(seat)
        elif plan_again and session.player(seat) != "human":
            session.clear_seat(seat)
    session.play_ais()
    session.game.luck = luck
    for seat, given in orders.items():
        session.stage_legal(seat, given)
        session.submit(seat, ())


def _desks_for_archive(
    session: Session,
    by_link: ByLinkState,
    old: int,
    orders: dict[Seat, list[Plain]],
    *,
    plan_again: bool,
) -> list[SavedSeat]:
    """Return each seat's orders and memory as the old rules had them."""
    desks = from_plain(list[SavedSeat], unpack(by_link.before_upgrade[old])["desks"])
    for seat, desk in enumerate(desks):
        if seat in orders:
            desks[seat] = SavedSeat(tuple(orders[seat]), True, desk.memory)
        elif plan_again or by_link.relieved.get(seat) == session.turn:
            desks[seat] = SavedSeat((), False, None)
    return desks


async def _play_under_old_rules(
    session: Session, by_link: ByLinkState, old: int, desks: Sequence[SavedSeat], luck: int | None
) -> Session:
    """Undo the game's upgrade, have the archive play the turn, and upgrade the result."""
    earlier = [each for each in session.upgrades if each.rules_version < old]
    upgrade = session.upgrades[len(earlier)]
    history = [*session.history[:-1], session.history[-1].with_ending(upgrade.ending)]
    head = upgrade.old_head() | {"upgrades": [to_plain(each) for each in earlier]}
    request = {
        "head": head,
        "last_record": to_plain(history[-1]),
        "state": unpack(by_link.before_upgrade[old])["state"],
        "desks": [to_plain(desk) for desk in desks],
        "stand_ins": to_plain(session.company)["stand_ins"],
        "luck": luck,
    }
    answer = await ask_archive(release_with_rules(old), "play_turn", request)
    if "error" in answer:
        raise SaveError(answer["error"])
    record = from_plain(TurnRecord, answer["record"])
    turn = {"state": answer["state"], "desks": answer["desks"]}
    fields = head | turn | {"format": FORMAT, "history": []}
    played = session_from(parse_fields(fields, [*history, record]))
    played.company = replace(session.company, dropped=())
    # The next turn may have been committed to under the old rules too.
    by_link.before_upgrade = {old: pack(turn)}
    return played
