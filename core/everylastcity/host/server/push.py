"""Web Push: tells a player who has asked for it, and is not connected, that a turn has begun."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from re import fullmatch

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPushException, webpush
from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from everylastcity.host.server.database import Database
from everylastcity.host.server.limits import now
from everylastcity.host.server.models import Account, Device, Game, Setting
from everylastcity.host.server.watching import log

#: The browsers' own services. Were any address taken, a player could aim the server at anything.
_SERVICES = (
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.(push\.apple\.com|notify\.windows\.com))"
)
_KEY = "push key"
_SECONDS = 10


class Pusher:
    """It sends from threads of its own, and gives up on a message that fails."""

    def __init__(self, database: Database, contact: str, services: Sequence[str]) -> None:
        self._database, self._contact = database, contact
        self._services = [each.rstrip("/") for each in services]
        self._threads = ThreadPoolExecutor(4)
        self._signer = Vapid.from_pem(self._private_key().encode())
        point = self._signer.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")

    def serves(self, endpoint: str) -> bool:
        """Whether an address is at a push service that this server may call."""
        parts = fullmatch(r"(https?://[^/]+)/[!-~]*", endpoint)
        return bool(parts and (parts[1] in self._services or fullmatch(_SERVICES, parts[1])))

    def tell(self, game: Game, accounts: Sequence[str | None]) -> None:
        """Tell some accounts how a game stands."""
        news = {"game": game.id, "name": game.name, "turn": game.turn, "over": game.phase == "over"}
        absent = select(Device).join(Account).where(Account.online_until <= now())
        with self._database.reading() as db:
            theirs = absent.where(Account.id.in_(accounts), Device.subscription.is_not(None))
            for device in db.scalars(theirs):
                self._threads.submit(self._send, device, json.dumps(news), game.pace)

    def close(self) -> None:
        """Finish the messages that are on their way."""
        self._threads.shutdown(cancel_futures=True)

    def _send(self, device: Device, news: str, seconds: int) -> None:
        if not self.serves(device.subscription["endpoint"]):
            return
        try:
            with requests.Session() as session:
                session.max_redirects = 0
                webpush(
                    device.subscription,
                    news,
                    vapid_private_key=self._signer,
                    vapid_claims={"sub": self._contact},
                    ttl=seconds,
                    timeout=_SECONDS,
                    requests_session=session,
                )
        except (WebPushException, requests.RequestException, ValueError) as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            log.warning("push failed", cause=type(error).__name__, status=status)
            if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                with self._database.writing() as db:
                    lapsed = update(Device).where(Device.id == device.id)
                    db.execute(lapsed.values(subscription=None))

    def _private_key(self) -> str:
        fresh = Vapid()
        fresh.generate_keys()
        with suppress(IntegrityError), self._database.writing() as db:
            if not db.get(Setting, _KEY):
                db.add(Setting(key=_KEY, value=fresh.private_pem().decode()))
        with self._database.reading() as db:
            return db.get_one(Setting, _KEY).value
