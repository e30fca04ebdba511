"""Web Push, against a stand-in for a browser's push service."""

import json
import os
from base64 import urlsafe_b64encode
from contextlib import ExitStack

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from websockets.sync.client import connect

from fake_push_service import contact_in, push_service
from server_harness import TIMEOUT_SECONDS, ServerProcess, duel, eventually, play_turn


@pytest.fixture(scope="module")
def service():
    with push_service() as running:
        yield running


@pytest.fixture(scope="module")
def host(new_database, service):
    with ServerProcess(new_database(), "--push-service", service.origin) as running:
        yield running


class PushSubscriber:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": urlsafe_b64encode(self.point), "auth": urlsafe_b64encode(self.auth)}
        self.subscription = {"endpoint": endpoint, "keys": {k: v.decode() for k, v in keys.items()}}

    def read(self, body):
        """Decrypt a message of one record, as RFC 8291 tells a browser to."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        sender_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        shared = self.key.exchange(ec.ECDH(), sender_key)
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).removesuffix(b"\2"))


def test_a_player_who_asked_and_is_not_connected_is_told_of_a_turn(host, service):
    guests, browser = host.begin(), PushSubscriber(f"{service.origin}/inbox")
    first = guests[0]
    first.ok("PUT", "me/push", browser.subscription)
    play_turn(guests, [])

    path, headers, body = service.messages.get(timeout=TIMEOUT_SECONDS)
    assert browser.read(body) == {"game": first.game, "name": "A war", "turn": 2, "over": False}
    assert (path, headers["TTL"], service.messages.empty()) == ("/inbox", "3600", True)
    assert headers["Content-Encoding"] == "aes128gcm"
    assert Vapid.verify(headers["Authorization"])
    token = headers["Authorization"].removeprefix("vapid t=").split(",")[0]
    assert jwt.decode(token, options={"verify_signature": False})["aud"] == service.origin
    assert headers["Authorization"].endswith(first.ok("GET", "me")["push_key"])
    first.ok("DELETE", "me/push")
    assert not first.ok("GET", "me")["notified"]


def test_a_player_who_is_not_connected_is_told_of_a_rematch(host, service):
    (first, second), browser = host.begin(), PushSubscriber(f"{service.origin}/inbox")
    first.ok("PUT", "me/push", browser.subscription)
    first.give([{"kind": "concede"}])
    second.give([])
    ended = browser.read(service.messages.get(timeout=TIMEOUT_SECONDS)[2])
    second.ok("POST", f"games/{second.game}/rematch")
    offered = browser.read(service.messages.get(timeout=TIMEOUT_SECONDS)[2])
    assert (ended["over"], offered) == (True, ended | {"rematch": True})


@pytest.mark.parametrize("path", ["/gone", "/refusing"])
def test_a_subscription_that_has_lapsed_or_is_refused_is_dropped(host, service, path):
    guests = host.begin()
    guests[0].ok("PUT", "me/push", PushSubscriber(f"{service.origin}{path}").subscription)
    assert guests[0].ok("GET", "me")["notified"]
    play_turn(guests, [])
    assert service.messages.get(timeout=TIMEOUT_SECONDS)[0] == path
    eventually(lambda: not guests[0].ok("GET", "me")["notified"])


@pytest.mark.parametrize(
    ("origin", "contact"),
    [
        ("https://war.example.org:8443", "https://war.example.org"),
        ("https://attic.local", "mailto:nobody@example.com"),
        ("https://192.168.0.7", "mailto:nobody@example.com"),
    ],
)
def test_a_server_with_no_contact_gives_one_that_apple_takes(host, service, origin, contact):
    guests, browser = host.begin(), PushSubscriber(f"{service.origin}/apple")
    headers = {"Authorization": f"Bearer {guests[0].token}", "Origin": origin}
    host.http.put(f"{host.url}v1/me/push", json=browser.subscription, headers=headers)
    play_turn(guests, [])
    assert contact_in(service.messages.get(timeout=TIMEOUT_SECONDS)[1]) == contact
    assert service.statuses[-1] == 201


def test_a_subscription_that_is_to_be_confirmed_is_kept_only_if_the_service_takes_it(host, service):
    guest, confirm = host.guest(), {"confirm": True}
    refused, taken = (PushSubscriber(f"{service.origin}/{path}") for path in ("refusing", "apple"))
    assert guest.refusal("PUT", "me/push", refused.subscription, params=confirm) == "conflict"
    assert not guest.ok("GET", "me")["notified"]
    guest.ok("PUT", "me/push", taken.subscription, params=confirm)
    assert guest.ok("GET", "me")["notified"]
    _, (_, _, body) = service.messages.get_nowait(), service.messages.get_nowait()
    assert taken.read(body) == {"subscribed": True}


def test_hidden_and_silent_pages_get_a_push_but_not_a_visible_one_or_a_program(host, service):
    kinds = "hidden", "locked", "visible", "program"
    guests = host.begin(duel(*["human"] * len(kinds)))
    with ExitStack() as stack:
        sockets = {}
        for kind, guest in zip(kinds, guests, strict=True):
            guest.ok("PUT", "me/push", PushSubscriber(f"{service.origin}/{kind}").subscription)
            address = f"ws://127.0.0.1:{host.port}/v1/live"
            sockets[kind] = stack.enter_context(connect(address, proxy=None, max_queue=None))
            sockets[kind].send(guest.token)
        # A phone that is locked keeps its socket open, and says no more.
        sockets["locked"].send("visible")
        sockets["visible"].send("visible")
        sockets["hidden"].send("hidden")
        present = [False, True, True, True]
        eventually(lambda: [each["online"] for each in guests[0].room()["berths"]] == present)
        for guest in guests:
            guest.give([])
        page = sockets["visible"]
        while [room["turn"] for room in json.loads(page.recv(TIMEOUT_SECONDS))["rooms"]] != [2]:
            pass
        page.send("visible")
        pushed = [service.messages.get(timeout=TIMEOUT_SECONDS)[0] for _ in range(2)]
        # Any other push would have been sent with the last, and so before this one.
        last = PushSubscriber(f"{service.origin}/last").subscription
        guests[0].ok("PUT", "me/push", last, params={"confirm": True})
    assert [*pushed, service.messages.get_nowait()[0]] == ["/hidden", "/locked", "/last"]
    assert service.messages.empty()


def test_a_subscription_at_any_other_address_is_refused(host, service):
    guest = host.guest()
    for endpoint in (f"{host.url}v1/health", f"{service.origin}@127.0.0.1:{host.port}/", "inbox"):
        assert guest.refusal("PUT", "me/push", PushSubscriber(endpoint).subscription) == "invalid"
