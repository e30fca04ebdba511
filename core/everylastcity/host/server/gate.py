"""What every request passes through: the limits of rate and size, the log and the metrics."""

from time import perf_counter

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from everylastcity.host.server.forms import Complaint
from everylastcity.host.server.limits import LARGEST_BODY, LARGEST_SAVE
from everylastcity.host.server.refusals import STATUSES, RefusedError
from everylastcity.host.server.services import Services
from everylastcity.host.server.watching import log
from everylastcity.kernel.canonical import encode
from everylastcity.kernel.schema import to_plain
from everylastcity.session.reading import UnreadableError, check_depth, read_text

_TAKE_SAVES = "/v1/saves/", "/v1/uploads"
_METHODS = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"


def reply(form: object, status: int = 200) -> Response:
    """One of the `forms` as a response."""
    return Response(encode(to_plain(form), check=False), status, media_type="application/json")


def complaint(refusal: RefusedError) -> Response:
    """A refusal as a response."""
    return reply(Complaint(refusal.error, refusal.detail), STATUSES[refusal.error])


def address_of(connection: HTTPConnection) -> str:
    """Where a request comes from. It is counted in memory, and never kept."""
    return connection.client.host if connection.client else ""


class Gate:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request."""
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = perf_counter(), 500

        async def watched(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-store")
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Content-Security-Policy"] = "frame-ancestors 'self'"
            await send(message)

        try:
            self._services.count("requests", address_of(HTTPConnection(scope)))
            await self._app(scope, await _within_limit(scope, receive), watched)
        except RefusedError as refusal:
            await complaint(refusal)(scope, receive, watched)
        finally:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route, seconds = getattr(scope.get("route"), "path", "") or "/", perf_counter() - began
            self._services.metrics.requests.labels(method, route, status).observe(seconds)
            log.info("request", method=method, route=route, status=status, ms=round(seconds * 1000))


async def _within_limit(scope: Scope, receive: Receive) -> Receive:
    """Read the body, unless it is too large or deep, and give something that will read it again."""
    is_save = scope["path"].startswith(_TAKE_SAVES)
    most = LARGEST_SAVE if is_save else LARGEST_BODY
    too_large = RefusedError("too_large", f"That is larger than the limit of {most >> 20} MiB.")
    if int(Headers(scope=scope).get("content-length", 0)) > most:
        raise too_large
    body, message = bytearray(), await receive()
    while message["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > most:
            raise too_large
        if not message.get("more_body"):
            message = {"type": "http.request", "body": bytes(body)}
            break
        message = await receive()
    if body and not is_save:
        try:
            check_depth(read_text(bytes(body)))
        except UnreadableError as error:
            raise RefusedError("invalid", f"The request cannot be read: {error}.") from None
    unread = [message]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
