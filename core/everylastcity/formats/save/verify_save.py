"""Replays a save from its opening. Turns played under earlier rules are replayed by an archive."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

from everylastcity.engine.game import Game
from everylastcity.engine.state_invariants import BrokenStateError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.save.save_file import SaveError, SaveHead, head_of, load, world_in
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, reader, to_plain
from everylastcity.kernel.hash_masks import mask_of, masked
from everylastcity.protocol.orders import Orders
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.session.replay.past_positions import HistoryError, PastPositions
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.session import IllegalOrderError, Session
from everylastcity.session.turn_history import TurnRecord, secret_during
from everylastcity.sim.state import State
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.upgrades.migrations import migrate
from everylastcity.upgrades.releases import release_with_rules


def verify(data: bytes | BinaryIO) -> Session:
    """Replay a save from its opening, and return it if every turn agrees. Raises `SaveError`."""
    saved = load(data)
    start = run_with_archives(_replay_under_earlier_rules(saved))
    replay_under_these_rules(head_of(saved), saved.history, start)
    return saved


def replay_under_these_rules(head: SaveHead, history: Sequence[TurnRecord], start: Plain) -> Plain:
    """Check the turns since the last upgrade, and return the last state. Raises `SaveError`.

    `start` is the state at that upgrade, or None if the game has had none.
    """
    try:
        replay = _at_upgrade(head, history, start) if head.upgrades else _at_opening(head, history)
        past = PastPositions(history, head.upgrades)
        first = replay.turn if head.upgrades else 0
        for turn, record in enumerate(history[first:], first):
            if turn:
                replay_turn(replay, _orders_in(record, turn), record.luck)
            replay = _end_as_recorded(replay, history, head.secret)
            _compare(replay, record, past.position(turn))
    except HistoryError as error:
        raise SaveError(str(error)) from None
    return replay.snapshot


def replay_turn(replay: Session, orders: tuple[Orders, ...], luck: int | None) -> None:
    """Play a turn from each seat's logged orders. Raises `SaveError`."""
    turn, seats = replay.turn, replay.game.awaited()
    if not seats or len(orders) != len(replay.memories):
        raise SaveError(f"the orders of turn {turn} do not fit the seats that were playing")
    replay.game.luck = luck
    try:
        for seat in seats:
            replay.submit(seat, orders[seat])
    except IllegalOrderError as error:
        raise SaveError(f"turn {turn} has an illegal order: {error}") from None


async def _replay_under_earlier_rules(saved: Session) -> Plain:
    """Have each archive check its own turns. Return the state that they lead to, if any."""
    state, upgrades = None, saved.upgrades
    for number, upgrade in enumerate(upgrades):
        *records, last = saved.history[: upgrade.played + 1]
        history = [to_plain(record) for record in (*records, last.with_ending(upgrade.ending))]
        try:
            head = upgrade.old_head() | {"upgrades": [to_plain(each) for each in upgrades[:number]]}
            request = {"head": head, "history": history, "start": state}
            answer = await ask_archive(release_with_rules(upgrade.rules_version), "verify", request)
        except (UnreadableError, PlatformError) as error:
            raise SaveError(f"turns 0 to {upgrade.played} cannot be checked: {error}") from None
        if "error" in answer:
            raise SaveError(answer["error"])
        target = next((each.rules_version for each in upgrades[number + 1 :]), RULES_VERSION)
        state = migrate("state", answer["state"], upgrade.rules_version, target)
    return state


def _at_opening(head: SaveHead, history: Sequence[TurnRecord]) -> Session:
    secret = secret_during(history, 0, head.secret)
    try:
        game = Game.create(head.setup, head.ruleset, secret, world_in(head))
    except SetupError as error:
        raise SaveError(f"its setup is impossible: {error}") from None
    return Session(game, [], [None for _ in head.setup.seats])


def _at_upgrade(head: SaveHead, history: Sequence[TurnRecord], start: Plain) -> Session:
    upgrade = head.upgrades[-1]
    mismatch = SaveError(f"the upgrade after turn {upgrade.played} changed its position or terms")
    try:
        state = from_plain(State, start)
        game = Game.load(head.setup, head.ruleset, upgrade.secret, world_in(head), state)
    except (SchemaError, BrokenStateError):
        raise mismatch from None
    last = history[upgrade.played]
    before = [*history[: upgrade.played], last.with_ending(upgrade.ending)]
    replay = Session(game, before, [None for _ in head.setup.seats], head.upgrades)
    if last.ending() != upgrade.ending:
        replay = _end_as_recorded(replay, history, head.secret)
    if replay.hash != last.hash or not replay.matches_its_hash():
        raise mismatch
    return replay


def _end_as_recorded(replay: Session, history: Sequence[TurnRecord], secret: int) -> Session:
    """Repeat any change of secret and any fork that followed the last turn."""
    turn = replay.turn - 1
    if history[turn].retired is not None:
        replay.change_secret(secret_during(history, turn + 1, secret))
    return Replay(replay).fork(turn) if history[turn].resumed else replay


def _orders_in(record: TurnRecord, turn: int) -> tuple[Orders, ...]:
    try:
        return tuple(reader(Orders)(list(given)) for given in record.orders)
    except SchemaError as error:
        raise HistoryError(turn, error) from None


def _compare(replay: Session, record: TurnRecord, position: Plain) -> None:
    turn, replayed, mask = replay.turn - 1, replay.history[-1], mask_of(State)
    if replayed.hash != record.hash:
        raise SaveError(f"turn {turn} replays to hash {replayed.hash}, not {record.hash!r}")
    unchecked = replace(record, orders=replayed.orders, change=replayed.change, reports=None)
    same = (
        unchecked == replayed
        and list(map(len, record.orders)) == list(map(len, replayed.orders))
        and masked(mask, position) == masked(mask, replay.position)
    )
    if not same:
        raise SaveError(f"the recorded history of turn {turn} is not what its orders lead to")
