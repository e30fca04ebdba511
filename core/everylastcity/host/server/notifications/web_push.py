"""Web Push: notifies subscribed players of a new turn, unless they are looking at the page."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from re import fullmatch
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import requests
import webpush
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError

from everylastcity.host.server.limits import now
from everylastcity.host.server.notifications.socket_hub import PRESENCE_MS
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import AccountRow, DeviceRow, GameRow, SettingRow
from everylastcity.host.server.telemetry import log
from everylastcity.host.server.web.errors import RefusedError

#: The browsers' own push services. Allowing any address would let a player make the server send
#: requests anywhere.
_SERVICES = (
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.(push\.apple\.com|notify\.windows\.com))"
)
_KEY = "push key"
_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 60 * 60
#: Apple's service refuses a sender whose contact is not at a public domain name.
_PUBLIC_CONTACT = (
    r"(?i)(mailto:[^@\s]+@|https://)([a-z0-9-]+\.)+"
    r"(?!(localhost|local|localdomain|internal|lan|home|arpa|invalid|test|example)$)[a-z][a-z0-9-]+"
)
_NO_CONTACT = "mailto:nobody@example.com"
#: After one of these statuses the subscription is dropped, since a retry would not help.
_REFUSALS = 400, 401, 403, 404, 410
#: How long a page that seems to be open has to confirm a new turn, and how often that is checked.
_CONFIRMATION_MS, _CHECK_SECONDS = 5000, 0.25
#: The subscribed devices of those accounts that have not been seen since a turn began.
_UNCONFIRMED = (
    select(DeviceRow.id, DeviceRow.account_id, DeviceRow.subscription, AccountRow.online_until)
    .join_from(DeviceRow, AccountRow)
    .where(
        AccountRow.id.in_(bindparam("accounts")),
        AccountRow.online_until <= bindparam("until"),
        DeviceRow.subscription.is_not(None),
        select(GameRow.id).filter_by(id=bindparam("game"), turn=bindparam("turn")).exists(),
    )
)


class WebPush:
    """Sends push messages from its own threads. A message that fails is not retried."""

    def __init__(self, database: Database, contact: str, services: Sequence[str]) -> None:
        self._database, self._contact = database, contact
        self._services = [each.rstrip("/") for each in services]
        self._threads = ThreadPoolExecutor(4)
        self._waiting, self._closing = ThreadPoolExecutor(4), Event()
        self._signer = Vapid.from_pem(self._private_key().encode())
        # This library only encrypts. Its own signatures cannot give a website as the contact.
        self._encrypter = webpush.WebPush(
            self._signer.private_pem(), self._signer.public_pem(), subscriber="unused"
        )
        point = self._signer.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")

    def allows_endpoint(self, endpoint: str) -> bool:
        """Return whether an endpoint is at a push service that this server may call."""
        parts = fullmatch(r"(https?://[^/]+)/[!-~]*", endpoint)
        return bool(parts and (parts[1] in self._services or fullmatch(_SERVICES, parts[1])))

    def notify(self, game: GameRow, accounts: Sequence[str | None]) -> None:
        """Notify accounts of a game's turn, except those whose visible page already shows it."""
        if unsure := self._notify_absent(game, accounts, patient=True):
            self._waiting.submit(self._await_pages, game, unsure, now() + _CONFIRMATION_MS)

    def send_confirmation(self, subscription: dict[str, Any]) -> None:
        """Send a first message to a subscription. Raises `RefusedError` unless it is accepted."""
        status = self._post(subscription, json.dumps({"subscribed": True}), _SECONDS)
        if status is None:
            raise RefusedError(
                "unavailable", "The server cannot reach this browser's push service."
            )
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            detail = f"This browser's push service refused the server's message (status {status})."
            raise RefusedError("conflict", detail)

    def close(self) -> None:
        """Finish sending the messages in progress, and cancel those that are queued."""
        self._closing.set()
        self._waiting.shutdown(cancel_futures=True)
        self._threads.shutdown(cancel_futures=True)

    def _await_pages(self, game: GameRow, accounts: list[str], until: int) -> None:
        """Notify the accounts whose pages do not confirm the turn in time.

        A locked phone may keep its socket open and send nothing.
        """
        while accounts and not self._closing.wait(_CHECK_SECONDS if now() < until else 0):
            accounts = self._notify_absent(game, accounts, patient=now() < until)

    def _notify_absent(
        self, game: GameRow, accounts: Sequence[str | None], *, patient: bool
    ) -> list[str]:
        """Notify the absent accounts. If `patient`, return those that are online but silent."""
        news = {"game": game.id, "name": game.name, "turn": game.turn, "over": game.phase == "over"}
        if game.rematch_id:
            news["rematch"] = True
        turn = {"game": game.id, "turn": game.turn, "until": game.touched + PRESENCE_MS}
        unsure = []
        for device in self._database.rows(_UNCONFIRMED, accounts=accounts, **turn):
            if patient and device.online_until > now():
                unsure.append(device.account_id)
            else:
                self._threads.submit(self._send, device, json.dumps(news), game.pace)
        return unsure

    def _send(self, device: Any, news: str, seconds: int) -> None:
        served = self.allows_endpoint(device.subscription["endpoint"])
        if not served or self._post(device.subscription, news, seconds) in _REFUSALS:
            with self._database.writing() as db:
                latest = db.get(DeviceRow, device.id, with_for_update=True)
                if latest and latest.subscription == device.subscription:
                    latest.subscription = None

    def _post(self, subscription: dict[str, Any], message: str, seconds: int) -> int | None:
        """Send a message, and return the service's HTTP status, or None if it did not answer."""
        contacts = self._contact, subscription.get("site", ""), _NO_CONTACT
        contact = next(each for each in contacts if fullmatch(_PUBLIC_CONTACT, each))
        try:
            endpoint = urlsplit(subscription["endpoint"])
            claims = {
                "sub": contact,
                "aud": f"{endpoint.scheme}://{endpoint.netloc}",
                "exp": now() // 1000 + _SIGNATURE_SECONDS,
            }
            headers = {"Content-Encoding": "aes128gcm", "TTL": str(seconds)}
            recipient = webpush.WebPushSubscription.model_validate(subscription)
            status = requests.post(
                subscription["endpoint"],
                self._encrypter.get(message, recipient).encrypted,
                headers=headers | self._signer.sign(claims),
                timeout=_SECONDS,
                allow_redirects=False,
            ).status_code
        except (requests.RequestException, ValueError) as error:
            log.warning("push failed", cause=type(error).__name__, status=None)
            return None
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            log.warning("push failed", cause="refused", status=status)
        return status

    def _private_key(self) -> str:
        fresh = Vapid()
        fresh.generate_keys()
        with suppress(IntegrityError), self._database.writing() as db:
            if not db.get(SettingRow, _KEY):
                db.add(SettingRow(key=_KEY, value=fresh.private_pem().decode()))
        with self._database.reading() as db:
            return db.get_one(SettingRow, _KEY).value
