"""A whole game in a link: its Setup and every order, from which the reader replays it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from everylastcity.content.map_generation_schema import MAX_SEATS
from everylastcity.content.pack_layering import MAX_PACKS, Pack, PackName
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.game import make_world
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.links.compression import compress_value, decompress_value
from everylastcity.formats.links.find_required_packs import find_packs
from everylastcity.formats.links.url_fragment import LinkError, LinkKind, encode_fragment
from everylastcity.formats.save.restore_seats import SavedSeat, restore_seats
from everylastcity.formats.save.save_file import SaveError
from everylastcity.formats.save.verify_save import replay_turn
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.protocol.game_setup import Seat, Seed, Setup
from everylastcity.protocol.orders import Orders
from everylastcity.protocol.versions import GENERATOR_VERSION
from everylastcity.session.replay.past_positions import PastPositions
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.saved_by_link_state import GameId
from everylastcity.session.saved_mode_and_challenge import Company
from everylastcity.session.session import Session, ruleset_for
from everylastcity.upgrades.maps_by_generator_version import generator_version_of, map_for

#: A game whose link would have more characters is shared as a file.
MAX_LINK_LENGTH = 32_000
#: These bound the work of opening a link.
MAX_HEXES = 160 * 120
MAX_TURNS = 500
MAX_LOGGED_ORDERS = 10_000


@dataclass(frozen=True, slots=True)
class LinkedGame:
    """The content of a game link. Replaying `log`, each turn's orders by seat, gives `hash`.

    `resumed` has the turns at which the game was forked. The Setup's packs are removed, and only
    named in `packs`. `luck` has that of each turn that was played by link.
    """

    setup: Setup
    secret: Seed
    log: Annotated[tuple[tuple[Orders, ...], ...], Bounds(0, MAX_TURNS)]
    hash: Annotated[str, Bounds(16, 16)]
    resumed: Annotated[tuple[int, ...], Bounds(0, MAX_TURNS)] = ()
    company: Company = field(default_factory=Company)
    desks: Annotated[tuple[SavedSeat, ...], Bounds(0, MAX_SEATS)] = ()
    packs: Annotated[tuple[PackName, ...], Bounds(0, MAX_PACKS)] = ()
    luck: dict[int, Seed] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class LinkedSeat:
    """The game by link and the seat that an invitation or a seat link is for."""

    game: GameId
    seat: Seat


def needs_old_release(session: Session) -> bool:
    """Return whether an earlier release made the game's map, or began the game."""
    return bool(session.upgrades) or generator_version_of(session.game.setup) != GENERATOR_VERSION


def write_game_link(
    kind: LinkKind, session: Session, played: int, company: Company, seats: tuple[SavedSeat, ...]
) -> str | None:
    """Return the URL fragment for a game after `played` turns, or None if it must be a file."""
    game, records = session.game, session.history[: played + 1]
    if needs_old_release(session):
        return None  # A link is replayed by one release.
    if any(record.retired is not None for record in session.history):
        return None  # A link has room for one Clash secret.
    past, numbers = PastPositions(records, ()), range(len(game.setup.seats))
    linked = LinkedGame(
        setup=replace(game.setup, packs=()),
        secret=game.secret,
        log=tuple(tuple(tuple(past.orders(t, n)) for n in numbers) for t in range(1, played + 1)),
        hash=records[-1].hash,
        resumed=tuple(turn for turn, record in enumerate(records) if record.resumed),
        company=company,
        desks=seats,
        packs=tuple(pack.name_and_hash() for pack in game.setup.packs),
        luck={turn: each.luck for turn, each in enumerate(records) if each.luck is not None},
    )
    data = compress_value(linked)
    fragment = encode_fragment(kind, data)
    try:
        rules = ruleset_for(game.setup)
        if len(fragment) > MAX_LINK_LENGTH or without_wording(rules) != without_wording(game.rules):
            return None
        GameLinkLoader(data, game.setup.packs)
        world = make_world(rules, game.setup)
    except (LinkError, MapError, SetupError):
        return None
    return fragment if without_wording(world) == without_wording(game.world) else None


class GameLinkLoader:
    """Replays the game in a link, one turn at a time. Its methods raise `LinkError`."""

    def __init__(self, data: bytes, library: Sequence[Pack] = ()) -> None:
        source = decompress_value(LinkedGame, data)
        setup = replace(source.setup, packs=find_packs(library, source.packs))
        self._source = source = replace(source, setup=setup)
        try:
            excess = _limit_exceeded(source, ruleset_for(setup))
        except SetupError as error:
            excess = str(error)
        if excess:
            raise LinkError("damaged", excess)
        post = source.company.post
        self.by_link = LinkedSeat(post.game, post.seat) if post else None
        self.turns = len(source.log)
        self._session: Session | None = None

    @property
    def played(self) -> int:
        """The number of turns replayed so far."""
        return self._session.turn - 1 if self._session else 0

    async def advance(self) -> Session | None:
        """Make the map, or replay one turn. Return the game after the last turn, or else None."""
        source = self._source
        try:
            if self._session is None:
                world = await map_for(ruleset_for(source.setup), source.setup)
                self._session = Session.start(source.setup, source.secret, world=world)
            else:
                luck = source.luck.get(self._session.turn)
                replay_turn(self._session, source.log[self.played], luck)
            if self.played in source.resumed:
                self._session = Replay(self._session).fork(self.played)
            if self.played < self.turns:
                return None
            if self._session.hash != source.hash:
                raise SaveError("its orders do not lead to the game that it was made from")
            restore_seats(self._session, source.company, source.desks)
        except (MapError, SetupError, SaveError, SchemaError) as error:
            raise LinkError("damaged", error) from None
        return self._session


def _limit_exceeded(game: LinkedGame, rules: Ruleset) -> str | None:
    scenario = game.setup.scenario
    tier = scenario.tier if scenario else rules.maps.tiers.get(game.setup.tier)
    size = scenario.drawing.grid if scenario and scenario.drawing else tier
    if size and size.width * size.height > MAX_HEXES:
        return f"its map has more than {MAX_HEXES:,} hexes"
    logged = sum(len(orders) for turn in game.log for orders in turn)
    if len(game.log) > MAX_TURNS or logged > MAX_LOGGED_ORDERS:
        return f"it has more than {MAX_TURNS} turns or {MAX_LOGGED_ORDERS:,} orders"
    return None
