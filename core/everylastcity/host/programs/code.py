"""The code of the programs in a game's seats, and the runners for it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from everylastcity.host.programs.bot_process import BotProcess
from everylastcity.host.programs.sandbox import Sandbox
from everylastcity.protocol.setup import Program
from everylastcity.session.programs.plugins import MAGIC
from everylastcity.session.programs.replies import Remark, Runner
from everylastcity.session.reading import read_text


@dataclass(frozen=True, slots=True)
class Code:
    """A bot or an AI plug-in that `examine` has passed."""

    program: Program
    data: bytes


@contextmanager
def running(codes: Iterable[Code]) -> Iterator[dict[str, Runner]]:
    """A runner for each program, by its hash."""
    with ExitStack() as stack:
        yield {
            code.program.hash: Sandbox(code.data)
            if code.data.startswith(MAGIC)
            else stack.enter_context(closing(BotProcess(read_text(code.data))))
            for code in codes
        }


def in_words(remark: Remark, name: str) -> str:
    """One line about the seat of that name."""
    what = "forfeits" if remark.forfeit else "has an order refused on"
    return f"{name} {what} turn {remark.turn}: {remark.cause}"
