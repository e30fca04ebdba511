"""The calls of `archive_entry.py`, written for the core of 0.1.0, which had no such file."""

import json
from dataclasses import is_dataclass, replace
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from everylastcity.content.layering import Pack
from everylastcity.content.ruleset import Ruleset
from everylastcity.engine.goals import SetupError
from everylastcity.engine.invariants import BrokenStateError
from everylastcity.engine.world import World
from everylastcity.kernel.schema import SchemaError, from_plain, to_plain
from everylastcity.protocol.setup import Setup
from everylastcity.protocol.view import View
from everylastcity.session.company import Company
from everylastcity.session.history import TurnRecord, secret_during
from everylastcity.session.links.abridged import Unrolling
from everylastcity.session.links.challenge import read_challenge
from everylastcity.session.links.envelope import LinkError
from everylastcity.session.packing import unpack
from everylastcity.session.reading import UnreadableError
from known_fields import known_fields, known_view

from everylastcity.engine.game import Game, make_world
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.state import State
from everylastcity.kernel import schema
from everylastcity.protocol.orders import Staged
from everylastcity.session import saves
from everylastcity.session.replay import Replay
from everylastcity.session.session import Session, ruleset_for
from everylastcity.staff import officer

_LOADERS: list[Unrolling] = []


def describe() -> Any:
    """Return the release's versions, and what its hashes leave out: only defaults."""
    versions = "rules_version", "format_version", "link_version", "generator_version"
    shapes = {"setup": Setup, "ruleset": Ruleset, "world": World}
    masks = {name: _defaults_mask(shape) for name, shape in shapes.items()} | {"state": {}}
    return {"release": "0.1.0", **dict.fromkeys(versions, 1), "hash_masks": masks}


def read_link(kind: str, content: str, packs: Any) -> Any:
    """Return the challenge in a link, or prepare to replay its game."""
    data, library = bytes.fromhex(content), _read(tuple[Pack, ...], packs)
    if kind == "challenge":
        return {"challenge": to_plain(read_challenge(data, library))}
    _LOADERS[:] = [loader := Unrolling(data, library)]
    post = loader.source.company.post
    by_link = post and {"game": post.game.hex(), "seat": post.seat}
    return {"turns": len(loader.source.log), "by_link": by_link}


def advance_link() -> Any:
    """Replay one more turn of the last link. After the last turn, return its save."""
    session = _LOADERS[0].advance()
    return {"played": _LOADERS[0].played, "save": session and saves.save(session).decode()}


def make_map(setup: Any) -> Any:
    """Return the map for a Setup."""
    terms = _read(Setup, setup)
    return {"world": to_plain(make_world(ruleset_for(terms), terms))}


def verify(head: Any, history: Any, start: None) -> Any:
    """Check every turn from the opening, and return the last state."""
    records, (setup, rules, secret, world) = _read(list[TurnRecord], history), _terms(head)
    game = Game.create(setup, rules, secret_during(records, 0, secret), world)
    replay = Session(game, [], [None for _ in setup.seats])
    for turn, record in enumerate(records):
        if turn:
            saves.play_again(replay, record.orders)
        if record.retired is not None:
            replay.change_secret(secret_during(records, turn + 1, secret))
        if record.resumed:
            replay = Replay(replay, None).resumed(turn)
        _compare(turn, record, replay.history[turn])
    return {"state": replay.snapshot}


def play_turn(
    head: Any, last_record: Any, state: Any, desks: Any, stand_ins: Any, luck: None
) -> Any:
    """Play one turn with the legal orders in `desks`, planning for any AI seat that has none."""
    game = Game.load(*_terms(head), from_plain(State, state))
    # This Session counts its records to know when a keyframe is due.
    history = [_read(TurnRecord, last_record)] * game.state.turn
    session = Session(game, history, [desk["memory"] for desk in desks])
    session.company = from_plain(Company, {"stand_ins": stand_ins})
    for seat in game.awaited():
        if desks[seat]["committed"] or session.player(seat) == "human":
            _give_legal_orders(session, seat, desks[seat]["orders"])
            session.submit(seat, ())
        else:
            session.play_ai(seat)
    seats = [to_plain(seat) for seat in saves.desks_of(session)]
    return {"record": to_plain(session.history[-1]), "state": session.snapshot, "desks": seats}


def plan(view: Any, memory: Any) -> Any:
    """Return the orders and the new memory of the AI that the View names as its seat's player."""
    orders, memory = officer.plan(from_plain(View, known_view(View, view)), memory)
    return {"orders": [to_plain(order) for order in orders], "memory": memory}


_CALLS = {
    each.__name__: each
    for each in (describe, read_link, advance_link, make_map, verify, play_turn, plan)
}


def call(name: str, request: str) -> str:
    """Answer one call. The request and the answer are JSON."""
    try:
        answer = _CALLS[name](**json.loads(request))
    except LinkError as error:
        answer = {"flaw": error.flaw, "cause": error.cause}
    except (
        BrokenStateError,
        MapError,
        SetupError,
        SchemaError,
        UnreadableError,
        saves.SaveError,
    ) as error:
        answer = {"error": str(error)}
    return json.dumps(answer)


def _read(shape: Any, data: Any) -> Any:
    return from_plain(shape, known_fields(shape, data))


def _terms(head: Any) -> tuple[Setup, Ruleset, int, World]:
    world = from_plain(World, unpack(head["world"]))
    return _read(Setup, head["setup"]), _read(Ruleset, head["ruleset"]), head["secret"], world


def _give_legal_orders(session: Session, seat: int, orders: Any) -> None:
    for order in orders:
        try:
            session.apply(seat, schema.reader(Staged)(order))
        except SchemaError:
            continue


def _compare(turn: int, record: TurnRecord, replayed: TurnRecord) -> None:
    if replayed.hash != record.hash:
        raise saves.SaveError(f"turn {turn} replays to hash {replayed.hash}, not {record.hash!r}")
    try:
        same = unpack(record.change) == unpack(replayed.change)
    except UnreadableError as error:
        raise saves.SaveError(f"the recorded history of turn {turn} is damaged: {error}") from None
    if not same or replace(record, change=replayed.change, reports=None) != replayed:
        raise saves.SaveError(f"the recorded history of turn {turn} is not what its orders lead to")


def _defaults_mask(shape: Any) -> Any:
    """Return a mask, as today's `kernel/hash_masks.py` describes them, that leaves out defaults."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated or schema.is_union(shape):
        return _defaults_mask(next(each for each in arguments if each is not NoneType))
    if origin in (tuple, list, dict):
        item = _defaults_mask(arguments[1 if origin is dict else 0])
        return {"items": item} if item else {}
    if not is_dataclass(shape):
        return {}
    masks = {name: _defaults_mask(each) for name, each in schema.field_types(shape).items()}
    parts = {
        "fields": {name: mask for name, mask in masks.items() if mask},
        "defaults": json.loads(json.dumps(schema.defaults_of(shape), default=schema.to_terse)),
    }
    return {key: part for key, part in parts.items() if part}
