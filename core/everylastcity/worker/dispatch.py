"""The entry point of the Python worker: finds a call by name. Requests and answers are JSON.

A call is a public method of a class in `_GROUPS`. It takes one dataclass and returns another, and
`python build.py types` generates the client's types from those annotations. A call that needs the
page's help is `async`: see `protocol/platform_requests.py`.
"""

import json
from collections.abc import Coroutine
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.engine.mapgen.pipeline import Progress
from everylastcity.engine.world_map import World
from everylastcity.formats.save.save_file import SaveContents
from everylastcity.kernel.dataclass_serialization import from_plain, reader, to_plain
from everylastcity.modes.turn_event_stream import EventListener
from everylastcity.protocol.platform_requests import PlatformReply, PlatformRequest
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.worker.advice_calls import AdviceCalls
from everylastcity.worker.ai_seat_calls import AiSeatCalls
from everylastcity.worker.benchmark_calls import BenchmarkCalls
from everylastcity.worker.by_link_calls import ByLinkCalls
from everylastcity.worker.custom_bot_seat_calls import CustomBotSeatCalls
from everylastcity.worker.determinism_test_calls import DeterminismTestCalls
from everylastcity.worker.new_game_calls import NewGameCalls
from everylastcity.worker.open_link_calls import OpenLinkCalls
from everylastcity.worker.order_calls import OrderCalls
from everylastcity.worker.replay_calls import ReplayCalls
from everylastcity.worker.review_calls import ReviewCalls
from everylastcity.worker.save_calls import SaveCalls
from everylastcity.worker.scenario_calls import ScenarioCalls
from everylastcity.worker.server_game_calls import ServerGameCalls
from everylastcity.worker.share_calls import ShareCalls
from everylastcity.worker.switch_seat_calls import SwitchSeatCalls
from everylastcity.worker.worker_state import CallGroup, Worker
from everylastcity.worker.workshop_calls import WorkshopCalls

#: A group that needs the open game or other state is a `CallGroup`, and is given the worker.
_GROUPS: tuple[type, ...] = (
    NewGameCalls,
    ScenarioCalls,
    SaveCalls,
    OpenLinkCalls,
    OrderCalls,
    AdviceCalls,
    AiSeatCalls,
    CustomBotSeatCalls,
    SwitchSeatCalls,
    ByLinkCalls,
    ServerGameCalls,
    ReplayCalls,
    ReviewCalls,
    ShareCalls,
    WorkshopCalls,
    BenchmarkCalls,
    DeterminismTestCalls,
)


@dataclass(slots=True)
class _WaitingCall:
    task: Coroutine[Any, Any, str] | None = None
    request: PlatformRequest | None = None


_WORKER = Worker()
_WAITING = _WaitingCall()


@cache
def calls() -> dict[str, tuple[type, Any, Any]]:
    """Return each call's group and the types of its request and answer, by the call's name."""
    found: dict[str, tuple[type, Any, Any]] = {}
    for group in _GROUPS:
        for name, method in vars(group).items():
            if name in found:
                raise TypeError(f"two calls are named {name!r}")
            if not name.startswith("_") and callable(method):
                request, response = get_type_hints(method).values()
                found[name] = group, request, response
    return found


def warm_up() -> None:
    """Fill the caches that the first calls need, so that a memory snapshot includes them."""
    for shape in (SaveContents, World, *(request for _, request, _ in calls().values())):
        reader(shape)
    standard_ruleset()


def set_listeners(progress: Progress, event_listener: EventListener) -> None:
    """Set the callbacks for a long call's progress and for a long turn's events."""
    _WORKER.progress, _WORKER.event_listener = progress, event_listener


def call(name: str, request: str) -> str | None:
    """Begin a call to this process's worker. Return its answer, or None while it waits.

    A call that waits has a `platform_request`, and goes on when `resume` is given the reply.
    """
    _WAITING.task = answer(_WORKER, name, request)
    return _continue(None)


def call_here(name: str, request: str) -> str:
    """Answer one call outside a browser, where only archives can be asked for."""
    return run_with_archives(answer(_WORKER, name, request))


def platform_request() -> str:
    """Return the PlatformRequest that the call is waiting on."""
    return json.dumps(to_plain(_WAITING.request))


def resume(reply: str) -> str | None:
    """Give the waiting call its PlatformReply. Return its answer, or None if it waits again."""
    return _continue(from_plain(PlatformReply, json.loads(reply)))


def _continue(reply: PlatformReply | None) -> str | None:
    if _WAITING.task is None:
        raise RuntimeError("no call is waiting")
    try:
        _WAITING.request = _WAITING.task.send(reply)
    except StopIteration as end:
        return str(end.value)
    return None


async def answer(worker: Worker, name: str, request: str) -> str:
    """Answer one request. Raises if it is malformed, or needs a game that is not open."""
    if name not in calls():
        raise ValueError(f"there is no call named {name!r}")
    group, shape, _ = calls()[name]
    handler = getattr(group(worker) if issubclass(group, CallGroup) else group(), name)
    response = handler(from_plain(shape, json.loads(request)))
    if isinstance(response, Coroutine):
        response = await response
    return json.dumps(to_plain(response), separators=(",", ":"))
