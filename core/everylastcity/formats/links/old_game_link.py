"""Opens a challenge or a game link that was made under earlier rules, with their archive."""

from collections.abc import Sequence

from everylastcity.content.pack_layering import Pack
from everylastcity.formats.links.challenge_link import Challenge
from everylastcity.formats.links.game_link import LinkedSeat
from everylastcity.formats.links.url_fragment import Envelope, LinkError
from everylastcity.formats.save.save_file import SaveError, load
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_plain
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.session.session import Session
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.migrations import migrate
from everylastcity.upgrades.releases import release_with_rules
from everylastcity.upgrades.upgrade_save import upgrade_challenge_goal


async def read_old_challenge(link: Envelope, library: Sequence[Pack]) -> Challenge:
    """Decode a challenge, to be played under today's rules on its own map. Raises `LinkError`."""
    found, old = (await _read(link, library))["challenge"], link.rules_version
    setup = migrate("setup", found["setup"], old)
    goal = upgrade_challenge_goal(found["gauntlet"], old)
    try:
        return from_plain(Challenge, {"setup": setup, "gauntlet": goal})
    except SchemaError as error:
        raise LinkError("damaged", error) from None


class OldGameLinkLoader:
    """Has an archive replay the game in a link, one turn at a time. It raises `LinkError`."""

    def __init__(self, link: Envelope, turns: int, by_link: LinkedSeat | None) -> None:
        self._link, self.turns, self.by_link = link, turns, by_link
        self.played = 0

    @staticmethod
    async def read(link: Envelope, library: Sequence[Pack]) -> "OldGameLinkLoader":
        """Have the archive read a link, and return the loader for its game."""
        found = await _read(link, library)
        by_link = found["by_link"] and from_plain(LinkedSeat, found["by_link"])
        return OldGameLinkLoader(link, found["turns"], by_link)

    async def advance(self) -> Session | None:
        """Make the map, or replay one turn. Return the game after the last turn, or else None."""
        step = await _ask(self._link, "advance_link", {})
        self.played = step["played"]
        try:
            return load(step["save"].encode(), trusted=True) if step["save"] else None
        except SaveError as error:
            raise LinkError("damaged", error) from None


async def _read(link: Envelope, library: Sequence[Pack]) -> Plain:
    packs = [to_plain(pack) for pack in library]
    request = {"kind": link.kind, "content": link.content.hex(), "packs": packs}
    return await _ask(link, "read_link", request)


async def _ask(link: Envelope, call: str, request: Plain) -> Plain:
    release = release_with_rules(link.rules_version)
    try:
        answer = await ask_archive(release, call, request)
    except PlatformError:
        raise LinkError("lacks_archive", release.release) from None
    if "flaw" in answer:
        raise LinkError(answer["flaw"], answer["cause"])
    return answer
