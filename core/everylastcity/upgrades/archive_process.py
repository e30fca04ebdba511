"""Runs the archives of old releases outside a browser, each in a process of its own."""

import hashlib
import json
import sys
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from importlib.resources import as_file
from typing import IO, Any, Self, TypeVar, cast

from everylastcity.protocol.platform_requests import ArchiveCall, PlatformReply, run_to_end
from everylastcity.upgrades.releases import released_folder, releases

T = TypeVar("T")


class ArchiveProcesses:
    """Starts each archive when it is first called, and stops them all on leaving a `with`."""

    def __init__(self) -> None:
        self._pipes: dict[str, tuple[IO[bytes], IO[bytes]]] = {}
        self._running = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pipes.clear()
        with suppress(BrokenPipeError):
            self._running.close()

    def run(self, task: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine whose only platform requests are calls to archives."""
        return run_to_end(task, self.serve)

    def serve(self, request: ArchiveCall) -> PlatformReply:
        """Answer one call. Each way, a message is one line of JSON."""
        try:
            if request.archive not in self._pipes:
                self._pipes[request.archive] = self._start(request.archive)
            to_archive, from_archive = self._pipes[request.archive]
            to_archive.write(json.dumps([request.call, request.request]).encode() + b"\n")
            to_archive.flush()
            if not (line := from_archive.readline()):
                raise OSError("it stopped")
        except OSError as error:
            return PlatformReply("", f"the archive of {request.archive} cannot be run: {error}")
        return PlatformReply(*json.loads(line))

    def _start(self, archive: str) -> tuple[IO[bytes], IO[bytes]]:
        # A browser imports this module, and has no `subprocess`.
        from subprocess import PIPE, Popen  # noqa: PLC0415

        file = released_folder().joinpath(f"{archive}.zip")
        expected = {each.sha256 for each in releases() if each.archive == archive}
        if hashlib.sha256(file.read_bytes()).hexdigest() not in expected:
            raise OSError("it does not match its hash")
        path = self._running.enter_context(as_file(file))
        # The two options keep the installed game, which has the same name, off the path.
        command = [sys.executable, "-I", "-S", str(path)]
        process = self._running.enter_context(Popen(command, stdin=PIPE, stdout=PIPE))
        return cast("tuple[IO[bytes], IO[bytes]]", (process.stdin, process.stdout))


def run_with_archives(task: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that may call archives, and then stop any that it started."""
    with ArchiveProcesses() as archives:
        return archives.run(task)
