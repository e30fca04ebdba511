"""An account's own saves, which are kept so that its other devices can go on from them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from everylastcity.host.server.forms import StoredSave, StoredSaves
from everylastcity.host.server.gate import reply
from everylastcity.host.server.limits import MOST_SAVED_BYTES, MOST_SAVES
from everylastcity.host.server.models import Account, Save
from everylastcity.host.server.refusals import RefusedError
from everylastcity.host.server.routes.calling import (
    GIVES_A_FILE,
    TAKES_A_FILE,
    Caller,
    Count,
    Key,
    Server,
    Title,
)
from everylastcity.kernel.canonical import LARGEST_INT

router = APIRouter(prefix="/v1/saves")


async def _content(request: Request) -> bytes:
    return await request.body()


Content = Annotated[bytes, Depends(_content)]


class Label(BaseModel):
    """What a list shows of a save."""

    name: Title
    turn: Count
    saved_at: Annotated[int, Field(ge=0, le=LARGEST_INT)]


@router.get("", response_model=StoredSaves)
def list_saves(caller: Caller, server: Server) -> Response:
    """The caller's saves."""
    with server.database.reading() as db:
        own = db.scalars(select(Save).filter_by(account_id=caller).order_by(Save.saved_at.desc()))
        saves = tuple(StoredSave(save.id, save.name, save.turn, save.saved_at) for save in own)
    return reply(StoredSaves(saves))


@router.put("/{save}", status_code=204, openapi_extra=TAKES_A_FILE)
def keep_save(
    save: Key, label: Annotated[Label, Query()], data: Content, caller: Caller, server: Server
) -> None:
    """Keep a save, unless a later one of the same game is kept."""
    server.count("work", caller)
    with server.database.writing() as db:
        db.get(Account, caller, with_for_update={"key_share": True})
        own = {each.id: each for each in db.scalars(select(Save).filter_by(account_id=caller))}
        if (kept := own.pop(save, None)) and kept.saved_at > label.saved_at:
            raise RefusedError("stale", "The server has a later save of that game.")
        size = len(data) + sum(each.size for each in own.values())
        if len(own) >= MOST_SAVES or size > MOST_SAVED_BYTES:
            room = f"{MOST_SAVES} saves and {MOST_SAVED_BYTES >> 20} MiB"
            raise RefusedError("conflict", f"An account has room for {room}. Delete one.")
        db.merge(Save(account_id=caller, id=save, size=len(data), data=data, **label.model_dump()))


@router.get("/{save}", response_class=Response, openapi_extra=GIVES_A_FILE)
def fetch_save(save: Key, caller: Caller, server: Server) -> Response:
    """A save, as it was sent."""
    with server.database.reading() as db:
        data = db.scalar(select(Save.data).where(Save.account_id == caller, Save.id == save))
    if data is None:
        raise RefusedError("not_found", "You have no such save.")
    return Response(data, media_type="application/octet-stream")


@router.delete("/{save}", status_code=204)
def drop_save(save: Key, caller: Caller, server: Server) -> None:
    """Delete a save."""
    with server.database.writing() as db:
        own = delete(Save).where(Save.account_id == caller, Save.id == save)
        if db.scalar(own.returning(Save.id)) is None:
            raise RefusedError("not_found", "You have no such save.")
