"""The health and metrics routes, for whoever runs the server."""

from secrets import compare_digest
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import func, select

from everylastcity.host.server.routes.shared_parameters import Server
from everylastcity.host.server.storage.tables import NEEDS_UPGRADE, GameRow
from everylastcity.host.server.web.errors import RefusedError, database_failure
from everylastcity.host.server.web.middleware import bearer_token, json_response
from everylastcity.host.server.web.response_bodies import Phase, ServerHealth

router = APIRouter(prefix="/v1")


@router.get("/health", response_model=ServerHealth)
def health(server: Server, request: Request) -> Response:
    """Report whether the server can write to its database."""
    if not server.write_probe.succeeds():
        raise database_failure()
    return json_response(ServerHealth("everylastcity", request.app.version))


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(server: Server, request: Request) -> Response:
    """Return this process's Prometheus metrics. This needs the server's metrics token."""
    token = server.settings.metrics_token
    if not (token and compare_digest(bearer_token(request).encode(), token.encode())):
        cause = "Metrics need the token that the server has in EVERYLASTCITY_METRICS_TOKEN."
        raise RefusedError("forbidden", cause)
    with server.database.reading() as db:
        counted = db.execute(select(GameRow.phase, func.count()).group_by(GameRow.phase))
        games = dict.fromkeys(get_args(Phase), 0) | {row[0]: row[1] for row in counted}
        for gauge, condition in (
            (server.metrics.halted, GameRow.halted.is_not(None)),
            (server.metrics.old, NEEDS_UPGRADE),
        ):
            gauge.set(db.scalar(select(func.count(GameRow.id)).where(condition)) or 0)
    for phase, count in games.items():
        server.metrics.games.labels(phase).set(count)
    server.metrics.sockets.set(len(server.hub))
    return Response(generate_latest(server.metrics.registry), media_type=CONTENT_TYPE_LATEST)
