"""The one function that a web worker calls. Requests and answers are JSON text."""

import json
from base64 import b64decode
from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from everylastcity.content.pack import standard_ruleset
from everylastcity.content.ruleset import Ruleset
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.game import make_world
from everylastcity.engine.world import World
from everylastcity.kernel.schema import from_plain, to_plain
from everylastcity.protocol.setup import Setup
from everylastcity.protocol.view import View
from everylastcity.session import messages
from everylastcity.session.rehearsal import Script, Signature, rehearse
from everylastcity.session.saves import SaveError, load
from everylastcity.session.session import Session, scenario_setup
from everylastcity.session.table import Table
from everylastcity.staff import captain


class Lobby:
    """The calls that need no game, and those that begin one."""

    def __init__(self) -> None:
        self.table: Table | None = None

    def ruleset(self, _: messages.Nothing) -> Ruleset:
        """The standard ruleset."""
        return standard_ruleset()

    def scenarios(self, _: messages.Nothing) -> messages.Scenarios:
        """The scenarios that ship with the game."""
        return messages.Scenarios(
            {
                name: scenario_setup(scenario, ["captain" for _ in scenario.sides])
                for name, scenario in standard_scenarios().items()
            }
        )

    def preview_map(self, setup: Setup) -> World:
        """The map that a Setup would give."""
        return make_world(standard_ruleset(), setup)

    def start(self, new: messages.NewGame) -> View:
        """Begin a game."""
        self.table = Table(Session.start(new.setup, new.secret))
        return self.table.view

    def open(self, file: messages.SaveFile) -> messages.Opened:
        """Carry on from a save. If it is damaged, the game in play is left as it was."""
        try:
            session = load(b64decode(file.base64))
        except SaveError as error:
            return messages.Opened(None, str(error))
        self.table = Table(session)
        return messages.Opened(self.table.view, None)

    def plan(self, brief: messages.Brief) -> messages.Decision:
        """Have the AI plan a seat's turn."""
        orders, memory = captain.plan(brief.view, brief.memory)
        return messages.Decision(brief.view.seat, brief.view.turn, tuple(orders), memory)

    def rehearse(self, script: Script) -> Signature:
        """Play a game of the corpus."""
        return rehearse(script)


@cache
def calls() -> dict[str, tuple[type, Any, Any]]:
    """Each call's name, with the class that answers it and the types of its request and answer."""
    found: dict[str, tuple[type, Any, Any]] = {}
    for owner in (Lobby, Table):
        for name, method in vars(owner).items():
            if not name.startswith("_") and callable(method):
                request, answer = get_type_hints(method).values()
                found[name] = owner, request, answer
    return found


_LOBBY = Lobby()


def call(name: str, request: str) -> str:
    """Answer one request. Raises if it is malformed, or needs a game when there is none."""
    if name not in calls():
        raise ValueError(f"there is no call named {name!r}")
    owner, shape, _ = calls()[name]
    target = _LOBBY if owner is Lobby else _LOBBY.table
    if target is None:
        raise RuntimeError("no game is open")
    handler: Callable[[Any], object] = getattr(target, name)
    answer = handler(from_plain(shape, json.loads(request)))
    return json.dumps(to_plain(answer), separators=(",", ":"))
