"""Runs a Python bot in its own process, which holds no game and can be killed.

This is not a sandbox: the bot has all of the user's rights.
"""

import _thread
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Timer
from typing import TextIO

from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.programs import python_bots
from everylastcity.programs.requests_and_replies import BOT_SECONDS, ProgramReply

#: A bot that is out of time is interrupted, and killed if it has not stopped after this long.
_SECONDS_TO_STOP = 1


class BotProcess:
    """A bot's process. It starts at the first call, and restarts after a crash or timeout."""

    def __init__(self, source: str, seconds: float = BOT_SECONDS) -> None:
        self._source, self._seconds = source, seconds
        self._process: subprocess.Popen[str] | None = None

    def __call__(self, request: str) -> ProgramReply:
        """Return the bot's reply, or its failure. What the bot prints goes to standard error."""
        process = self._process = self._process or _start_process()
        with ThreadPoolExecutor(1) as waiter:
            line = json.dumps([self._source, request, self._seconds])
            exchange = waiter.submit(_exchange, process, line)
            try:
                answer = exchange.result(self._seconds + _SECONDS_TO_STOP)
                reply = from_plain(ProgramReply, json.loads(answer))
            except BaseException as error:
                process.kill()
                waiter.shutdown()
                self.close()
                if isinstance(error, TimeoutError):
                    return ProgramReply(mishap="time")
                if isinstance(error, OSError | ValueError):
                    return ProgramReply(mishap="trapped")
                raise
        print(reply.printed, end="", file=sys.stderr)
        if reply.mishap == "time":
            self.close()
        return reply

    def close(self) -> None:
        """Stop the process, if there is one."""
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:
                pass


def _start_process() -> subprocess.Popen[str]:
    # -P stops a file in the current folder from shadowing one of the game's modules.
    command = [sys.executable, "-P", "-m", __name__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout
    process.stdout.readline()  # Wait until it is ready, so start-up time is not counted.
    return process


def _exchange(process: subprocess.Popen[str], line: str) -> str:
    assert process.stdin
    assert process.stdout
    print(line, file=process.stdin, flush=True)
    return str(process.stdout.readline())


def _run_in_time(source: str, request: str, seconds: float) -> ProgramReply:
    late = Event()

    def interrupt() -> None:
        late.set()
        _thread.interrupt_main()

    timer = Timer(seconds, interrupt)
    timer.start()
    try:
        return python_bots.run(source, request, late.is_set)
    finally:
        timer.cancel()


def _serve(requests: TextIO, replies: TextIO) -> None:
    print(file=replies, flush=True)
    for line in requests:
        print(json.dumps(to_plain(_run_in_time(*json.loads(line)))), file=replies, flush=True)


if __name__ == "__main__":
    _requests, _replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    # Give the bot an empty stdin, and send its stdout to stderr, away from the replies.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # A process that was started in the background ignores interrupts unless it asks for them.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _serve(_requests, _replies)
