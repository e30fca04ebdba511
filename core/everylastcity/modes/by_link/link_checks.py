"""Checks a turn link's sender, signature, release and attempt, before its contents are used."""

from everylastcity.formats.links.turn_link import TurnLink
from everylastcity.formats.links.url_fragment import Envelope
from everylastcity.modes.by_link.disputes import earliest_turn_to_go_back_to
from everylastcity.modes.by_link.own_link import own_fingerprint
from everylastcity.modes.by_link.signatures import is_signed
from everylastcity.protocol.versions import RELEASE
from everylastcity.session.opened_link_verdicts import LinkVerdict
from everylastcity.session.saved_by_link_state import PUBLIC_KEY_BYTES, ByLinkState
from everylastcity.session.session import Session
from everylastcity.upgrades.releases import release_number


async def check_link(
    session: Session, by_link: ByLinkState, envelope: Envelope, link: TurnLink
) -> LinkVerdict | None:
    """Return why a link cannot be used now, or None if it can. Raises `PlatformError`."""
    return (
        await _check_sender(session, by_link, link)
        or await _check_release(envelope, link)
        or _check_attempt(session, by_link, link)
    )


async def is_outdated(link: TurnLink) -> bool:
    """Return whether the sender's release must be updated before it can read this device's link."""
    is_earlier = release_number(link.sender.release) < release_number(RELEASE)
    return is_earlier and link.sender.fingerprint != await own_fingerprint()


async def _check_sender(
    session: Session, by_link: ByLinkState, link: TurnLink
) -> LinkVerdict | None:
    sender = link.sender
    if sender.game != by_link.game:
        return "other_game"
    if sender.seat >= len(session.memories):
        return "forged"
    if sender.seat not in by_link.keys and session.player(sender.seat) != "human":
        return "not_playing" if sender.seat in by_link.relieved else "forged"
    key = by_link.keys.get(sender.seat, sender.key)
    if len(key) < PUBLIC_KEY_BYTES:
        # The whole key comes with the seat's first turn, so this link cannot be checked yet.
        return "early" if any(said.turn > session.turn for said in link.turns) else "forged"
    if not key.startswith(sender.key):
        return "seat_taken"
    return None if await is_signed(key, link.message, link.signature) else "tampered"


async def _check_release(envelope: Envelope, link: TurnLink) -> LinkVerdict | None:
    """Only the later of two releases can read the other's links, and so decide how to go on."""
    theirs, own = release_number(link.sender.release), release_number(RELEASE)
    if not envelope.is_newer and (
        theirs < own or link.sender.fingerprint == await own_fingerprint()
    ):
        return None
    return "needs_update" if theirs > own or envelope.is_newer else "other_build"


def _check_attempt(session: Session, by_link: ByLinkState, link: TurnLink) -> LinkVerdict | None:
    if link.sender.attempt == by_link.attempt:
        return None
    if link.sender.attempt < by_link.attempt or not link.turns:
        return "stale"
    if (first := link.turns[0].turn) > session.turn:
        return "early"
    return "gone_back" if first >= earliest_turn_to_go_back_to(session, by_link) else "stale"
