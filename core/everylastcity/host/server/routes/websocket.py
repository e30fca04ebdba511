"""The WebSocket route. A client sends its token and then its visibility, and receives Rooms."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from everylastcity.host.server.notifications.socket_hub import Listener
from everylastcity.host.server.routes.games import rooms_of
from everylastcity.host.server.routes.shared_parameters import (
    Server,
    require_device,
    upgrade_own_games,
)
from everylastcity.host.server.web.errors import STATUSES, RefusedError
from everylastcity.host.server.web.response_bodies import RoomList
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import to_plain

router = APIRouter(prefix="/v1")
_SECONDS_FOR_A_TOKEN = 10
#: A socket that reports its visibility faster than this is made to wait.
_SECONDS_BETWEEN_REPORTS = 0.05


@router.websocket("/live")
async def live(socket: WebSocket, server: Server) -> None:
    """Serve one WebSocket. A refusal closes it with code 4000 plus the HTTP status."""
    await socket.accept()
    # Sending to a socket that has just closed raises `RuntimeError`.
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        try:
            await _serve(socket, server)
        except RefusedError as refusal:
            await socket.close(4000 + STATUSES[refusal.error], refusal.detail)


async def _serve(socket: WebSocket, server: Server) -> None:
    first = await asyncio.wait_for(socket.receive(), _SECONDS_FOR_A_TOKEN)
    device = await asyncio.to_thread(require_device, server, first.get("text") or "")
    server.count("requests", device.account_id)
    listener = Listener(device.account_id, device.id)
    server.hub.add(listener)
    ended = asyncio.create_task(_read_reports(socket, server, listener))
    ended.add_done_callback(lambda _: listener.notify())
    try:
        await upgrade_own_games(device.account_id, server)
        news: RoomList = await asyncio.to_thread(rooms_of, server, device.account_id)
        while not ended.done():
            if listener.signed_out:
                raise RefusedError("unknown_device", "This device has been signed out.")
            await socket.send_text(encode(to_plain(news), check=False).decode())
            news = await listener.next_message()
    finally:
        ended.cancel()
        server.hub.remove(listener)


async def _read_reports(socket: WebSocket, server: Server, listener: Listener) -> None:
    """Return once the socket closes, or sends anything but `visible` or `hidden`."""
    while (text := (await socket.receive()).get("text")) in ("visible", "hidden"):
        server.hub.report(listener, visible=text == "visible")
        await asyncio.sleep(_SECONDS_BETWEEN_REPORTS)
