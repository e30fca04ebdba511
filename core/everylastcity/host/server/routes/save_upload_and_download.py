"""Receives and sends saves through temporary files, so that a slow connection takes no memory."""

import errno
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from everylastcity.host.server.limits import MAX_TRANSFERS, MIB
from everylastcity.host.server.routes.shared_parameters import CallerId, Server
from everylastcity.host.server.services import Services
from everylastcity.host.server.telemetry import log
from everylastcity.host.server.web.errors import RefusedError


async def _transfer(caller: CallerId, server: Server) -> AsyncIterator[None]:
    server.count("work", caller)
    server.count("save bytes", caller, 0)
    with server.throttle.in_progress("uploads and downloads", caller, MAX_TRANSFERS):
        yield


#: The dependency of every route that transfers a save. It lasts until the response is sent.
TRANSFER = Depends(_transfer)


async def _receive(
    request: Request, caller: CallerId, server: Server, _: Annotated[None, TRANSFER]
) -> AsyncIterator[Path]:
    with _temporary_space():
        folder = TemporaryDirectory(prefix="everylastcity-")
    with folder:
        path = Path(folder.name, "upload")
        with _temporary_space(), path.open("wb") as file:
            try:
                async for chunk in request.stream():
                    server.count("save bytes", caller, len(chunk))
                    await run_in_threadpool(file.write, chunk)
            except ClientDisconnect:
                raise RefusedError("invalid", "The upload was cut short.") from None
        yield path


#: The request's body, in a file that lasts as long as the request.
Upload = Annotated[Path, Depends(_receive)]


def download(
    server: Services,
    account: str,
    pieces: Iterable[bytes],
    media_type: str = "application/octet-stream",
) -> StreamingResponse:
    """Return a response that streams `pieces`. This blocks while it writes them to a file."""
    return download_written(server, account, lambda file: file.writelines(pieces), media_type)


def download_written(
    server: Services,
    account: str,
    write: Callable[[IO[bytes]], None],
    media_type: str = "application/octet-stream",
) -> StreamingResponse:
    """Return a response that streams what `write` puts in a temporary file."""
    with _temporary_space():
        file = TemporaryFile()  # noqa: SIM115 - `_chunks` closes it
        write(file)
        size = file.tell()
        file.seek(0)
    server.throttle.record("save bytes", account, size)
    # Saves are compressed already, and this header stops the middleware compressing them again.
    headers = {"Content-Length": str(size), "Content-Encoding": "identity"}
    return StreamingResponse(_chunks(file), headers=headers, media_type=media_type)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(MIB // 4):
            yield chunk


@contextmanager
def _temporary_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        log.error("temporary file failed", cause=errno.errorcode.get(error.errno or 0))
        raise RefusedError("unavailable", "The server has no disk space for that now.") from None
