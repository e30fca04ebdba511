"""Checks and runs bots: Python files with a function `plan(view, memory)`.

Nothing here sandboxes a bot. The host that runs it must do that.
"""

import ast
import json
import random
import sys
import traceback
import warnings
from base64 import b64decode
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from io import StringIO
from types import ModuleType

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.hex_grid import Grid, grid_of
from everylastcity.programs.requests_and_replies import ProgramReply
from everylastcity.safe_json.json_reader import read_text

_MODULE, _FILE = "everylastcity_bot", "<bot>"
_MAX_PRINTED = 10_000


def distance(view: Plain, a: int, b: int) -> int:
    """Return the number of steps between two hexes of a View's map."""
    return _grid(view).distance(int(a), int(b))


def neighbours(view: Plain, tile: int) -> list[int]:
    """Return the hexes next to `tile` on a View's map, in ascending order."""
    return list(_grid(view).neighbours(int(tile)))


def _grid(view: Plain) -> Grid:
    return grid_of(view["atlas"]["width"], view["atlas"]["height"])


def check_source(source: str) -> tuple[str, tuple[str, int | None] | None]:
    """Check a bot's source without running it.

    Return the first line of its docstring, and the cause and line of its error or None.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except SyntaxError as error:
        return "", (f"it is not valid Python: {error.msg}", error.lineno)
    except (ValueError, RecursionError, MemoryError):
        return "", ("it is not valid Python", None)
    about = (ast.get_docstring(tree) or "").partition("\n")[0]
    bound = (
        getattr(node, "asname", None) or getattr(node, "name", None) or getattr(node, "id", None)
        for node in ast.walk(tree)
    )
    return about, None if "plan" in bound else ("it has no function named plan", None)


def run_encoded(base64: str, request: str, is_late: Callable[[], bool]) -> str:
    """Run a base64-encoded bot and return its ProgramReply as JSON, for the browser's sandbox."""
    return json.dumps(to_plain(run(read_text(b64decode(base64)), request, is_late)))


def run(source: str, request: str, is_late: Callable[[], bool]) -> ProgramReply:
    """Run a bot for one turn and return its ProgramReply.

    The bot's module is created again on each call, so only its memory lasts between turns.
    When its time is up, the host makes `is_late` return True and raises `KeyboardInterrupt` in it.
    """
    asked, printed = json.loads(request), StringIO()
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    random.seed(f"{asked['view']['seat']} {asked['view']['turn']}")
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(source, _FILE, "exec", dont_inherit=True), vars(module))  # noqa: S102
            planned = module.plan(asked["view"], asked["memory"])
            if not isinstance(planned, tuple) or len(planned) != 2:
                raise TypeError("plan should return its orders and its memory")
            text = json.dumps({"orders": planned[0], "memory": planned[1]})
    except BaseException as error:  # noqa: BLE001  Even an exit only costs the bot its turn.
        lines = [
            at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == _FILE
        ]
        if is_late():
            reply = ProgramReply(
                mishap="time", detail=f"it was at line {lines[-1]}" if lines else ""
            )
        else:
            detail = f"{f'line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {error}"
            reply = ProgramReply(mishap="raised", detail=detail)
    else:
        reply = ProgramReply(mishap="time") if is_late() else ProgramReply(text)
    return replace(reply, printed=printed.getvalue()[:_MAX_PRINTED])
