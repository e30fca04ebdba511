"""The one link that a device has to send: what is in it, what is new, and its text."""

from dataclasses import replace

from everylastcity.formats.links.turn_link import (
    FINGERPRINT_BYTES,
    KEY_MARK_BYTES,
    Sender,
    message_to_sign,
    signed_content,
)
from everylastcity.formats.links.url_fragment import encode_fragment
from everylastcity.modes.by_link.signatures import sign
from everylastcity.protocol.platform_requests import CodeFingerprint, ask
from everylastcity.protocol.versions import RELEASE
from everylastcity.session.saved_by_link_state import ByLinkState, LinkItem, SeatTurn


def own_turns(by_link: ByLinkState) -> list[SeatTurn]:
    """Return what this seat has said about the last turn and about this one."""
    return [said for said in (by_link.last_turn, by_link.this_turn.get(by_link.seat)) if said]


def items_in(said: SeatTurn) -> list[LinkItem]:
    """Return each thing that a seat has said about a turn."""
    items = [LinkItem("vote", said.turn, seat) for seat in said.absent]
    items += [LinkItem("orders", said.turn)] if said.sealed else []
    return items + ([LinkItem("key", said.turn)] if said.key else [])


def link_items(by_link: ByLinkState) -> list[LinkItem]:
    """Return all that this device's link holds. With nothing, there is no link."""
    items = [item for said in own_turns(by_link) for item in items_in(said)]
    return items + ([LinkItem("fog")] if by_link.seat in by_link.waived_fog else [])


def carried_over(by_link: ByLinkState) -> SeatTurn | None:
    """Return what the next turn's link must repeat of this turn, which has just been played.

    The sealed orders are left out if every rival has said that it holds them.
    """
    rivals = [said for seat, said in by_link.this_turn.items() if seat != by_link.seat]
    if (own := by_link.this_turn.get(by_link.seat)) is None:
        return None
    all_hold = bool(rivals) and all(by_link.seat in said.holds for said in rivals)
    return replace(own, parts=b"", sealed=None if all_hold and own.key else own.sealed)


async def own_fingerprint() -> bytes:
    """Return the fingerprint of this device's rules and AI."""
    return bytes.fromhex(await ask(CodeFingerprint()))[:FINGERPRINT_BYTES]


async def write_own_link(by_link: ByLinkState) -> str | None:
    """Return the link's URL fragment, or None if there is none. Raises `PlatformError`."""
    pair, turns = by_link.pair, own_turns(by_link)
    if pair is None or not link_items(by_link):
        return None
    # A rival cannot play the first turn without a link that has the whole key.
    is_known = bool(turns) and turns[0].turn > by_link.began
    key = pair.public[:KEY_MARK_BYTES] if is_known else pair.public
    sender = Sender(
        by_link.game, by_link.seat, by_link.attempt, RELEASE, await own_fingerprint(), key
    )
    message = message_to_sign(sender, turns, waives_fog=by_link.seat in by_link.waived_fog)
    return encode_fragment("turn", signed_content(message, await sign(pair, message)))
