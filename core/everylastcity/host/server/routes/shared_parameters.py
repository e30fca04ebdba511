"""The parameter types that routes share, including the dependencies that identify the caller."""

import unicodedata
from hashlib import sha256
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Path
from fastapi.security import HTTPBearer
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from sqlalchemy import bindparam, select
from starlette.requests import HTTPConnection

from everylastcity.content.map_generation_schema import MAX_SEATS
from everylastcity.host.server.limits import MAX_PACE, MIN_PACE
from everylastcity.host.server.services import Services
from everylastcity.host.server.storage.tables import DeviceRow, GameRow
from everylastcity.host.server.web.errors import RefusedError


def _normalize_name(text: str) -> str:
    """Return the text on one line and in Unicode NFC. Raises `ValueError` if unprintable."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise ValueError("it must be some printable text")
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(_normalize_name)]
Title = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_normalize_name)]
Pace = Annotated[int, Field(ge=MIN_PACE, le=MAX_PACE)]
NonNegativeInt = Annotated[int, Field(ge=0, lt=2**31)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
PathId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,64}$")]

#: The OpenAPI description of a request or response whose body is a save.
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
TAKES_A_FILE = {"requestBody": {"required": True, "content": _FILE}}
GIVES_A_FILE = {"responses": {"200": {"content": _FILE}}}


class RequestBody(BaseModel):
    """The base class of JSON request bodies. Unknown fields and wrong types are refused."""

    model_config = ConfigDict(extra="forbid", strict=True)


def hash_secret(secret: str) -> str:
    """Return the stored hash of a token or code. These are too random to need a salt."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class AuthenticatedDevice(NamedTuple):
    """The signed-in device that made a request."""

    id: str
    account_id: str


_DEVICE = select(DeviceRow.id, DeviceRow.account_id).where(DeviceRow.id == bindparam("id"))


def find_device(services: Services, token: str) -> AuthenticatedDevice | None:
    """Return the device that has this token, or None."""
    found = services.database.row(_DEVICE, id=hash_secret(token))
    return AuthenticatedDevice(*found) if found else None


def require_device(services: Services, token: str) -> AuthenticatedDevice:
    """Return the device that has this token. Raises `RefusedError` if there is none."""
    return _required(find_device(services, token))


def _required(device: AuthenticatedDevice | None) -> AuthenticatedDevice:
    if device is None:
        raise RefusedError("unknown_device", "This device is not signed in.")
    return device


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


Server = Annotated[Services, Depends(_services)]


class _Device(HTTPBearer):
    """Gives the device that the middleware found. Its base adds the token to the OpenAPI schema."""

    async def __call__(self, request: HTTPConnection) -> Any:
        return _required(request.state.device)


class _Account(HTTPBearer):
    """As `_Device`, for its account. FastAPI takes twice as long over a nested dependency."""

    async def __call__(self, request: HTTPConnection) -> Any:
        return _required(request.state.device).account_id


CallingDevice = Annotated[AuthenticatedDevice, Depends(_Device(scheme_name="HTTPBearer"))]
#: The id of the caller's account. No route accepts an account id as a parameter.
CallerId = Annotated[str, Depends(_Account(scheme_name="HTTPBearer"))]


async def _upgraded_game(game: PathId, _: CallerId, server: Server) -> str:
    await server.upgrader.wait_for(GameRow.id == game)
    return game


#: The id of the game in the path, once any upgrade that the game needs has been tried.
GameId = Annotated[str, Depends(_upgraded_game)]


async def upgrade_own_games(caller: CallerId, server: Server) -> None:
    """Try any upgrade that the caller's games need, before they are listed."""
    await server.upgrader.wait_for(GameRow.members.any(account_id=caller))
