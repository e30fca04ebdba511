"""Routes for whoever runs the server."""

from ipaddress import ip_address
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import func, select

from everylastcity.host.server.forms import Health, Phase
from everylastcity.host.server.gate import address_of, reply
from everylastcity.host.server.models import Game, Setting
from everylastcity.host.server.refusals import RefusedError
from everylastcity.host.server.routes.calling import Server

router = APIRouter(prefix="/v1")


@router.get("/health", response_model=Health)
def health(server: Server, request: Request) -> Response:
    """Whether the server can reach its database."""
    with server.database.reading() as db:
        db.scalar(select(Setting.key).limit(1))
    return reply(Health("everylastcity", request.app.version))


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(server: Server, request: Request) -> Response:
    """This process's figures, for a Prometheus on the same computer."""
    if not _is_loopback(address_of(request)):
        raise RefusedError("forbidden", "Metrics are served only to the server's own computer.")
    with server.database.reading() as db:
        counted = db.execute(select(Game.phase, func.count()).group_by(Game.phase))
        games = dict.fromkeys(get_args(Phase), 0) | {row[0]: row[1] for row in counted}
    for phase, count in games.items():
        server.metrics.games.labels(phase).set(count)
    server.metrics.sockets.set(len(server.hub))
    return Response(generate_latest(server.metrics.registry), media_type=CONTENT_TYPE_LATEST)


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
