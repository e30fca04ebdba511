"""Runs a bot in a process of its own, which holds no game and can be stopped. It is no sandbox."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TextIO

from everylastcity.kernel.schema import from_plain, to_plain
from everylastcity.session.programs import bots
from everylastcity.session.programs.replies import BOT_SECONDS, Reply


class BotProcess:
    """It starts at the first call, and again after one that it did not survive."""

    def __init__(self, source: str, seconds: float = BOT_SECONDS) -> None:
        self._source, self._seconds = source, seconds
        self._process: subprocess.Popen[str] | None = None

    def __call__(self, request: str) -> Reply:
        """The bot's reply, or what went wrong. What it prints goes to standard error."""
        process = self._process = self._process or _started()
        with ThreadPoolExecutor(1) as waiter:
            exchange = waiter.submit(_exchange, process, json.dumps([self._source, request]))
            try:
                reply = from_plain(Reply, json.loads(exchange.result(self._seconds)))
            except BaseException as error:
                process.kill()
                waiter.shutdown()
                self.close()
                if isinstance(error, TimeoutError):
                    return Reply(mishap="time")
                if isinstance(error, OSError | ValueError):
                    return Reply(mishap="trapped")
                raise
        print(reply.printed, end="", file=sys.stderr)
        return reply

    def close(self) -> None:
        """Stop the process, if there is one."""
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:
                pass


def _started() -> subprocess.Popen[str]:
    # With -P, a file in the current folder cannot stand in for a module of the game's.
    command = [sys.executable, "-P", "-m", __name__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout
    process.stdout.readline()  # Starting up does not come out of the bot's time.
    return process


def _exchange(process: subprocess.Popen[str], line: str) -> str:
    assert process.stdin
    assert process.stdout
    print(line, file=process.stdin, flush=True)
    return str(process.stdout.readline())


def _serve(requests: TextIO, replies: TextIO) -> None:
    print(file=replies, flush=True)
    for line in requests:
        print(json.dumps(to_plain(bots.run(*json.loads(line)))), file=replies, flush=True)


if __name__ == "__main__":
    _requests, _replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    # The bot gets nothing to read, and whatever it writes cannot be taken for a reply.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(KeyboardInterrupt):
        _serve(_requests, _replies)
