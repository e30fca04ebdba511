"""Builds the FastAPI application: the API routes, the static site and the error handlers."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from everylastcity.host.local_site_server import media_type_of
from everylastcity.host.server.routes import (
    account_career,
    account_saves,
    accounts,
    games,
    health_and_metrics,
    nations,
    orders,
    rematches,
    seats,
    websocket,
)
from everylastcity.host.server.services import Services
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import (
    RequestMiddleware,
    error_response,
    json_response,
)
from everylastcity.host.server.web.response_bodies import ErrorBody

#: Files in these folders have a content hash in their paths, so browsers may cache them forever.
_HASHED_FOLDERS = "archives/", "assets/", "python/", "editor/"


class _StaticSite(StaticFiles):
    async def get_response(self, path: str, scope: Any) -> Response:
        response = await super().get_response(path, scope)
        file = path if Path(path).suffix else "index.html"
        response.headers["Content-Type"] = media_type_of(file)
        lasting = Path(path).as_posix().startswith(_HASHED_FOLDERS)
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasting else "no-cache"
        return response


def create_app(services: Services) -> FastAPI:
    """Return the application for uvicorn to run."""
    app = FastAPI(
        title="Every Last City",
        version=version("everylastcity"),
        lifespan=services.running,
        openapi_url="/v1/openapi.json",
        # FastAPI's documentation pages are off, because they load scripts from other sites.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": ErrorBody, "description": "Refused"}},
    )
    app.state.services = services
    of_games = orders, seats, nations, games, rematches
    of_accounts = accounts, account_saves, account_career
    for module in (*of_games, *of_accounts, health_and_metrics, websocket):
        app.include_router(module.router)
    if services.settings.site:
        app.mount("/", _StaticSite(directory=services.settings.site, html=True))
    for exception in (RefusedError, RequestValidationError, HTTPException, IntegrityError):
        app.add_exception_handler(exception, _handle_error)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=3)
    app.add_middleware(RequestMiddleware, services=services)
    return app


async def _handle_error(_: Request, exception: Exception) -> Response:
    match exception:
        case RefusedError():
            return error_response(exception)
        case RequestValidationError():
            first = exception.errors()[0]
            place = ".".join(str(step)[:40] for step in first["loc"][1:]) or first["loc"][0]
            return error_response(RefusedError("invalid", f"{place}: {first['msg']}."))
        case HTTPException():
            error = "not_found" if exception.status_code in (404, 405) else "invalid"
            return json_response(ErrorBody(error, f"{exception.detail}."), exception.status_code)
    return error_response(RefusedError("conflict", "Something changed meanwhile. Try again."))
