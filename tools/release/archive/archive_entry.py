"""The calls that today's core will answer once it is an archive. See `docs/releases.md`.

A call's request and answer never change their shape, since every later release makes them.
"""

import json
from collections.abc import Callable
from typing import Any

from known_fields import known_fields, known_view

from everylastcity.content.pack_layering import Pack
from everylastcity.engine.game import make_world
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.links.challenge_link import read_challenge
from everylastcity.formats.links.game_link import GameLinkLoader
from everylastcity.formats.links.url_fragment import LinkError
from everylastcity.formats.save import save_file
from everylastcity.formats.save.restore_seats import saved_seats
from everylastcity.formats.save.verify_save import replay_under_these_rules
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_plain
from everylastcity.protocol import versions
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.platform_requests import PlatformReply, run_to_end
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import ruleset_for
from everylastcity.session.turn_history import TurnRecord
from everylastcity.staff import plan_ai_turn
from everylastcity.upgrades.game_hash import hash_masks

_LOADERS: list[GameLinkLoader] = []


def describe() -> Plain:
    """Return the release's versions, and what its hashes leave out."""
    return {
        "release": versions.RELEASE,
        "rules_version": versions.RULES_VERSION,
        "format_version": versions.FORMAT_VERSION,
        "link_version": versions.LINK_VERSION,
        "generator_version": versions.GENERATOR_VERSION,
        "hash_masks": hash_masks(),
    }


def read_link(kind: str, content: str, packs: Plain) -> Plain:
    """Return the challenge in a link, or prepare to replay its game."""
    data, library = bytes.fromhex(content), _read(tuple[Pack, ...], packs)
    if kind == "challenge":
        return {"challenge": to_plain(read_challenge(data, library))}
    _LOADERS[:] = [loader := GameLinkLoader(data, library)]
    return {"turns": loader.turns, "by_link": loader.by_link and to_plain(loader.by_link)}


def advance_link() -> Plain:
    """Replay one more turn of the last link. After the last turn, return its save."""
    refusal = PlatformReply("", "one archive cannot call another")
    session = run_to_end(_LOADERS[0].advance(), lambda _: refusal)
    return {"played": _LOADERS[0].played, "save": session and save_file.save(session).decode()}


def make_map(setup: Plain) -> Plain:
    """Return the map for a Setup."""
    terms = _read(Setup, setup)
    return {"world": to_plain(make_world(ruleset_for(terms), terms))}


def verify(head: Plain, history: Plain, start: Plain) -> Plain:
    """Check the turns that these rules played from `start`, and return the last state."""
    parsed = _read(save_file.SaveHead, head | {"format": save_file.FORMAT})
    return {"state": replay_under_these_rules(parsed, _read(list[TurnRecord], history), start)}


def play_turn(
    head: Plain, last_record: Plain, state: Plain, desks: Plain, stand_ins: Plain, luck: int | None
) -> Plain:
    """Play one turn with the legal orders in `desks`, planning for any AI seat that has none."""
    drafts = [desk | {"committed": False} for desk in desks]
    turn = {"state": state, "desks": drafts, "company": {"stand_ins": stand_ins}}
    fields = head | turn | {"format": save_file.FORMAT, "history": [last_record]}
    session = save_file.session_from(_read(save_file.SaveContents, fields))
    session.game.luck = luck
    for seat in session.game.awaited():
        if desks[seat]["committed"] or session.player(seat) == "human":
            session.submit(seat, ())
        else:
            session.play_ai(seat)
    seats = [to_plain(seat) for seat in saved_seats(session)]
    return {"record": to_plain(session.history[-1]), "state": session.snapshot, "desks": seats}


def plan(view: Plain, memory: Plain) -> Plain:
    """Return the orders and the new memory of the AI that the View names as its seat's player."""
    orders, memory = plan_ai_turn.plan(from_plain(View, known_view(View, view)), memory)
    return {"orders": [to_plain(order) for order in orders], "memory": memory}


_CALLS: dict[str, Callable[..., Plain]] = {
    each.__name__: each
    for each in (describe, read_link, advance_link, make_map, verify, play_turn, plan)
}


def call(name: str, request: str) -> str:
    """Answer one call. The request and the answer are JSON."""
    try:
        answer = _CALLS[name](**json.loads(request))
    except LinkError as error:
        answer = {"flaw": error.flaw, "cause": error.cause}
    except (MapError, SetupError, SchemaError, save_file.SaveError) as error:
        answer = {"error": str(error)}
    return json.dumps(answer)


def _read(shape: Any, data: Plain) -> Any:
    return from_plain(shape, known_fields(shape, data))
