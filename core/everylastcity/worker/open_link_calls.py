"""The worker calls that read a link, and open the game in it."""

from base64 import b64encode
from dataclasses import dataclass

from everylastcity.content.pack_layering import Pack
from everylastcity.content.victory_schema import VERDICT
from everylastcity.engine.victory.goal_thresholds import SetupError, chosen_tracks, last_turn_of
from everylastcity.formats.links.challenge_link import Challenge, read_challenge
from everylastcity.formats.links.game_link import GameLinkLoader
from everylastcity.formats.links.mod_file_link import read_file_link
from everylastcity.formats.links.old_game_link import OldGameLinkLoader, read_old_challenge
from everylastcity.formats.links.turn_link import read_turn_link
from everylastcity.formats.links.url_fragment import Envelope, LinkError, LinkKind, decode_fragment
from everylastcity.modes.by_link.opened_link_result import OpenedLinkResult
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.session.session import ruleset_for
from everylastcity.worker.common_message_types import EmptyMessage, OpenedGame
from everylastcity.worker.worker_state import CallGroup
from everylastcity.worker.workshop_messages import WorkshopFile
from everylastcity.workshop.file_check import MAX_WORKSHOP_FILE_BYTES


@dataclass(frozen=True, slots=True)
class LinkRequest:
    """Text that contains a link, and all the `packs` that the link could refer to."""

    text: str
    packs: tuple[Pack, ...] = ()


@dataclass(frozen=True, slots=True)
class LinkSummary:
    """A link's `kind`, or else its `fault`. `game` and `seat` are set for a game by link."""

    kind: LinkKind | None
    game: bytes | None = None
    seat: Seat | None = None
    challenge: Challenge | None = None
    fault: OpenedLinkResult | None = None
    file: WorkshopFile | None = None


@dataclass(frozen=True, slots=True)
class LinkProgress:
    """How many of a link's `turns` have been replayed. `opened` is set after the last one.

    It has an error, and there is a `fault`, if an archive stopped and the link can be tried again.
    """

    played: int
    turns: int
    opened: OpenedGame | None
    fault: OpenedLinkResult | None = None


@dataclass(frozen=True, slots=True)
class ChallengeLength:
    """The turn on which a challenge's Verdict is given, or None if it is played with no Verdict."""

    last_turn: int | None


class OpenLinkCalls(CallGroup):
    """A link's game is replayed one turn for each call, so that the page can show progress."""

    async def read_link(self, link: LinkRequest) -> LinkSummary:
        """Describe a link without opening it. `advance_link` then opens the game in it."""
        self._worker.link_loader = None
        try:
            return await self._read(decode_fragment(link.text), link.packs)
        except LinkError as error:
            return LinkSummary(None, fault=OpenedLinkResult(error.flaw, cause=error.cause))

    async def advance_link(self, _: EmptyMessage) -> LinkProgress:
        """Replay one more turn of the link that was last read, and open its game after the last."""
        if (loader := self._worker.link_loader) is None:
            return LinkProgress(0, 0, OpenedGame(None, "another link has been opened"))
        fault = None
        try:
            session = await loader.advance()
            opened = await self._worker.open_session(session) if session else None
        except LinkError as error:
            opened = OpenedGame(None, error.cause)
            if error.flaw == "lacks_archive":
                fault = OpenedLinkResult(error.flaw, cause=error.cause)
        if opened:
            self._worker.link_loader = None
        return LinkProgress(loader.played, loader.turns, opened, fault)

    def challenge_length(self, setup: Setup) -> ChallengeLength:
        """Return how long a challenge can last. A Setup that cannot be played has no last turn."""
        try:
            rules = ruleset_for(setup)
        except SetupError:
            return ChallengeLength(None)
        has_map = setup.scenario or setup.tier in rules.maps.tiers
        ends = has_map and VERDICT in chosen_tracks(rules, setup)
        return ChallengeLength(last_turn_of(rules, setup) if ends else None)

    async def _read(self, link: Envelope, packs: tuple[Pack, ...]) -> LinkSummary:
        kind, is_old = link.kind, link.rules_version < RULES_VERSION
        if kind == "work":
            name, content = read_file_link(link.content, MAX_WORKSHOP_FILE_BYTES)
            return LinkSummary(kind, file=WorkshopFile(name, b64encode(content).decode()))
        if kind == "turn":
            sender = read_turn_link(link).sender
            return LinkSummary(kind, sender.game, sender.seat)
        if kind == "challenge" and is_old:
            return LinkSummary(kind, challenge=await read_old_challenge(link, packs))
        if kind == "challenge":
            return LinkSummary(kind, challenge=read_challenge(link.content, packs))
        loader = self._worker.link_loader = (
            await OldGameLinkLoader.read(link, packs)
            if is_old
            else GameLinkLoader(link.content, packs)
        )
        by_link = loader.by_link
        return LinkSummary(kind, by_link.game, by_link.seat) if by_link else LinkSummary(kind)
