"""Routes for accounts: creating one, signing devices in and out, export and deletion."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import BoundedSemaphore
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from everylastcity.host.server.games import erase_player_name, guest_account_merge, rooms
from everylastcity.host.server.games.public_rooms import room_of
from everylastcity.host.server.limits import (
    MAX_DEVICES,
    MIN_PASSPHRASE_LENGTH,
    PAIRING_SECONDS,
    now,
)
from everylastcity.host.server.routes.account_saves import with_saves
from everylastcity.host.server.routes.save_upload_and_download import TRANSFER
from everylastcity.host.server.routes.shared_parameters import (
    AuthenticatedDevice,
    CallerId,
    CallingDevice,
    Name,
    RequestBody,
    Server,
    hash_secret,
    require_device,
    upgrade_own_games,
)
from everylastcity.host.server.storage import career_store
from everylastcity.host.server.storage.tables import AccountRow, DeviceRow, GameRow, MemberRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import address_of, json_response
from everylastcity.host.server.web.response_bodies import DeviceToken, PairingCode, Profile
from everylastcity.kernel.dataclass_serialization import to_plain

router = APIRouter(prefix="/v1")

#: No two of these characters look alike.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_HASHING = BoundedSemaphore(2)
#: The longest that browsers keep a cookie.
_COOKIE_SECONDS = 400 * 24 * 3600


class NewGuestBody(RequestBody):
    """The name for a new guest account."""

    name: Name


class Credentials(RequestBody):
    """The name and the passphrase to sign in with."""

    name: Name
    passphrase: Annotated[str, Field(min_length=MIN_PASSPHRASE_LENGTH, max_length=200)]

    def handle(self) -> str:
        """Return the name in a normal form that ignores case."""
        return unicodedata.normalize("NFKC", self.name).casefold()

    def secret(self) -> bytes:
        """Return the passphrase in a normal form, so that the keyboard does not matter."""
        return unicodedata.normalize("NFKC", self.passphrase).encode(errors="replace")


class PairingCodeBody(RequestBody):
    """A pairing code, shown by a device that is signed in."""

    code: Annotated[str, Field(max_length=40)]


class PushKeys(RequestBody):
    """The encryption keys of a browser's push subscription."""

    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class PushSubscriptionBody(RequestBody):
    """A browser's Web Push subscription."""

    endpoint: Annotated[str, Field(max_length=2000)]
    keys: PushKeys


@router.post("/guests", response_model=DeviceToken, status_code=201)
def create_guest(guest: NewGuestBody, server: Server, request: Request) -> Response:
    """Create an account from a name alone."""
    server.throttle.count_guest(address_of(request))
    with server.database.writing() as db:
        db.add(account := AccountRow(id=secrets.token_urlsafe(12), name=guest.name))
        db.flush()
        device_token = _add_device(db, account.id)
    return json_response(device_token, 201)


@router.post("/devices", response_model=DeviceToken, status_code=201)
def sign_in(proof: Credentials | PairingCodeBody, server: Server, request: Request) -> Response:
    """Sign in a device, with a passphrase or a pairing code."""
    with _signing_in(server, proof, request) as (db, owner):
        device_token = _add_device(db, owner)
    return json_response(device_token, 201)


@router.post("/me/merge", response_model=DeviceToken, status_code=201)
def merge(
    proof: Credentials | PairingCodeBody, device: CallingDevice, server: Server, request: Request
) -> Response:
    """Sign a guest's only device in to another account, which takes over the guest's games."""
    with _signing_in(server, proof, request) as (db, owner):
        subscription = db.scalar(select(DeviceRow.subscription).where(DeviceRow.id == device.id))
        guest_account_merge.merge(db, device.account_id, owner)
        server.quota.reserve(db, owner, 0, stored=True)
        device_token = _add_device(db, owner, subscription)
    server.game_changed()
    return json_response(device_token, 201)


@router.put("/devices/cookie", status_code=204)
def set_cookie(_: CallingDevice, request: Request) -> Response:
    """Copy the token to a cookie, which outlasts the storage that scripts can write."""
    name = _cookie_name(request)
    if name is None:
        raise RefusedError("invalid", "Only a page with an origin can have a cookie.")
    response = Response(status_code=204)
    response.set_cookie(
        name,
        request.headers["Authorization"].split()[-1],
        max_age=_COOKIE_SECONDS,
        # With no path, a browser uses this route's folder, wherever a proxy has put it.
        path=None,
        secure=request.headers["Origin"].startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response


@router.post("/devices/cookie", response_model=DeviceToken, responses={204: {}})
def redeem_cookie(server: Server, request: Request) -> Response:
    """Return the token in this origin's cookie, or 204 if there is no valid one."""
    token = request.cookies.get(_cookie_name(request) or "", "")
    try:
        require_device(server, token)
    except RefusedError:
        return Response(status_code=204)
    return json_response(DeviceToken(token))


@router.get("/me", response_model=Profile)
def profile(device: CallingDevice, server: Server) -> Response:
    """Return the caller's account."""
    with server.database.reading() as db:
        return json_response(_profile(db, server, device))


@router.put("/me/passphrase", status_code=204)
def set_passphrase(wanted: Credentials, caller: CallerId, server: Server) -> None:
    """Set the account's name and passphrase. No two accounts with passphrases share a name."""
    server.count("sign-ins", caller)
    with _HASHING:
        passphrase = _HASHER.hash(wanted.secret())
    with server.database.writing() as db:
        namesake = db.scalar(select(AccountRow.id).where(AccountRow.handle == wanted.handle()))
        if namesake not in (None, caller):
            raise RefusedError("conflict", "Somebody signs in by that name. Choose another.")
        erase_player_name.replace_name(db, caller, wanted.name)
        own = update(AccountRow).where(AccountRow.id == caller)
        db.execute(own.values(name=wanted.name, handle=wanted.handle(), passphrase=passphrase))


@router.post("/me/code", response_model=PairingCode, status_code=201)
def create_pairing_code(caller: CallerId, server: Server) -> Response:
    """Create a pairing code for another device, replacing any earlier code."""
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))
    with server.database.writing() as db:
        own = update(AccountRow).where(AccountRow.id == caller)
        db.execute(
            own.values(pairing=hash_secret(code), pairing_until=now() + 1000 * PAIRING_SECONDS)
        )
    return json_response(PairingCode(f"{code[:5]}-{code[5:]}", PAIRING_SECONDS), 201)


@router.put("/me/push", status_code=204)
def subscribe(
    subscription: PushSubscriptionBody,
    device: CallingDevice,
    server: Server,
    request: Request,
    *,
    confirm: bool = False,
) -> None:
    """Subscribe this device to Web Push. With `confirm`, a first message must be accepted."""
    if not server.pusher.allows_endpoint(subscription.endpoint):
        raise RefusedError("invalid", "This server does not use that browser's push service.")
    # Unless the server has a contact of its own, the push service is given the site's address.
    site = re.sub(r":\d+$", "", request.headers.get("Origin", "")[:300])
    kept = subscription.model_dump() | {"site": site}
    if confirm:
        server.count("sign-ins", device.account_id)
        server.pusher.send_confirmation(kept)
    _set_subscription(server, device, kept)


@router.delete("/me/push", status_code=204)
def unsubscribe(device: CallingDevice, server: Server) -> None:
    """Unsubscribe this device from Web Push."""
    _set_subscription(server, device, None)


@router.delete("/me/device", status_code=204)
def sign_out(device: CallingDevice, server: Server) -> None:
    """Revoke this device's token."""
    with server.database.writing() as db:
        db.execute(delete(DeviceRow).where(DeviceRow.id == device.id))
    server.hub.check_devices(device.account_id)


@router.delete("/me/other-devices", status_code=204)
def sign_others_out(device: CallingDevice, server: Server) -> None:
    """Revoke every token of the account except this device's."""
    with server.database.writing() as db:
        others = DeviceRow.account_id == device.account_id, DeviceRow.id != device.id
        db.execute(delete(DeviceRow).where(*others))
    server.hub.check_devices(device.account_id)


@router.get("/me/export", dependencies=[TRANSFER, Depends(upgrade_own_games)])
def export_account(device: CallingDevice, server: Server) -> Response:
    """Return all the caller's stored data, except hashed secrets and what the fog hides."""
    caller = device.account_id
    with server.database.reading() as db:
        devices = db.scalars(select(DeviceRow).where(DeviceRow.account_id == caller))
        games = [(game, rooms.seat_of(game, caller)) for game in db.scalars(rooms.games_of(caller))]
        # With this `format`, a page opens the export as it opens its own backup.
        data = {
            "format": "everylastcity-backup",
            "version": 1,
            "account": to_plain(_profile(db, server, device)),
            "devices": [{"admitted": d.admitted, "subscription": d.subscription} for d in devices],
            "games": [
                {
                    "room": to_plain(room_of(game, caller)),
                    "orders": seat_row and seat_row.orders,
                }
                for game, seat_row in games
            ],
            "career": career_store.read(db, caller, career_store.sizes_by_id(db, caller)),
        }
    return with_saves(server, caller, data)


@router.delete("/me", status_code=204)
def delete_account(caller: CallerId, server: Server) -> None:
    """Delete the account, its saves, career and name. The computer takes over its seats."""
    with server.database.writing() as db:
        erase_player_name.replace_name(db, caller, None)
        own = (
            select(MemberRow.game_id)
            .where(MemberRow.account_id == caller)
            .order_by(MemberRow.game_id)
        )
        for game_id in db.scalars(own).all():
            if isinstance(game := rooms.lock_game(db, game_id), GameRow):
                rooms.leave(db, game, caller)
        db.flush()
        db.execute(delete(AccountRow).where(AccountRow.id == caller))
    server.hub.check_devices(caller)
    server.game_changed()


@contextmanager
def _signing_in(
    server: Server, proof: Credentials | PairingCodeBody, request: Request
) -> Iterator[tuple[Session, str]]:
    """Yield a transaction and the id of the account that `proof` signs in to.

    If the request is refused, a pairing code stays valid.
    """
    name = proof.handle() if isinstance(proof, Credentials) else ""
    server.throttle.count_sign_in(address_of(request), name)
    owner = _owner(server, proof) if isinstance(proof, Credentials) else None
    with server.database.writing() as db:
        if isinstance(proof, PairingCodeBody):
            code = hash_secret(re.sub(r"[\s-]", "", proof.code).upper())
            spent = update(AccountRow).where(
                AccountRow.pairing == code, AccountRow.pairing_until > now()
            )
            owner = db.scalar(spent.values(pairing=None).returning(AccountRow.id))
        if owner is None:
            what = (
                "code is wrong or too old"
                if isinstance(proof, PairingCodeBody)
                else "passphrase is wrong"
            )
            raise RefusedError("forbidden", f"That {what}.")
        yield db, owner


def _cookie_name(request: Request) -> str | None:
    """Return the cookie's name for the request's origin, or None if it has no origin.

    Each origin has its own name, so a page on another port or subdomain cannot redeem this one's
    cookie.
    """
    origin = request.headers.get("Origin", "null")
    return None if origin == "null" else f"device-{hash_secret(origin)[:16]}"


def _add_device(db: Session, account: str, subscription: object = None) -> DeviceToken:
    """Add a device and return its token. At the limit, the oldest device is signed out."""
    own = (
        select(DeviceRow.id)
        .where(DeviceRow.account_id == account)
        .order_by(DeviceRow.admitted.desc())
    )
    db.execute(delete(DeviceRow).where(DeviceRow.id.in_(db.scalars(own).all()[MAX_DEVICES - 1 :])))
    token = secrets.token_urlsafe(32)
    db.add(
        DeviceRow(
            id=hash_secret(token), account_id=account, admitted=now(), subscription=subscription
        )
    )
    return DeviceToken(token)


def _owner(server: Server, proof: Credentials) -> str | None:
    with server.database.reading() as db:
        account = db.scalar(select(AccountRow).where(AccountRow.handle == proof.handle()))
    try:
        with _HASHING:
            _HASHER.verify((account and account.passphrase) or _dummy_hash(), proof.secret())
    except VerificationError:
        return None
    return account.id if account else None


@cache
def _dummy_hash() -> str:
    """Return a hash to check against, so an unknown name is as slow as a wrong passphrase."""
    return _HASHER.hash(secrets.token_bytes())


def _profile(db: Session, server: Server, device: AuthenticatedDevice) -> Profile:
    account = db.get(AccountRow, device.account_id)
    if account is None:
        raise RefusedError("unknown_device", "This account has been deleted.")
    devices = db.scalar(select(func.count()).where(DeviceRow.account_id == account.id)) or 0
    subscription = db.scalar(select(DeviceRow.subscription).where(DeviceRow.id == device.id))
    protected, notified = account.passphrase is not None, subscription is not None
    return Profile(account.id, account.name, protected, devices, notified, server.pusher.public_key)


def _set_subscription(server: Server, device: AuthenticatedDevice, subscription: object) -> None:
    with server.database.writing() as db:
        db.execute(
            update(DeviceRow).where(DeviceRow.id == device.id).values(subscription=subscription)
        )
