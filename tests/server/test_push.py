"""Web Push, against a stand-in for a browser's push service."""

import json
import os
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from serving import PATIENCE_SECONDS, Host, eventually, play_turn


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.messages.put((self.path, self.headers, body))
        self.send_response(410 if self.path == "/gone" else 201)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as running:
        running.messages, running.origin = Queue(), f"http://127.0.0.1:{running.server_port}"
        Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def host(new_database, service):
    with Host(new_database(), "--push-service", service.origin) as running:
        yield running


class Browser:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_b64encode(point), "auth": urlsafe_b64encode(self.auth)}
        self.subscription = {"endpoint": endpoint, "keys": {k: v.decode() for k, v in keys.items()}}

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth))


def test_a_player_who_asked_and_is_not_connected_is_told_of_a_turn(host, service):
    guests, browser = host.begin(), Browser(f"{service.origin}/inbox")
    first = guests[0]
    play_turn(guests, [])
    with first.listening():
        eventually(lambda: first.room()["berths"][0]["online"])
        first.ok("PUT", "me/push", browser.subscription)
        play_turn(guests, [])
        eventually(lambda: host.log().count('"turn resolved"') == 2)
    eventually(lambda: not first.room()["berths"][0]["online"])
    play_turn(guests, [])

    path, headers, body = service.messages.get(timeout=PATIENCE_SECONDS)
    assert browser.read(body) == {"game": first.game, "name": "A war", "turn": 4, "over": False}
    assert (path, headers["TTL"], service.messages.empty()) == ("/inbox", "3600", True)
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(first.ok("GET", "me")["push_key"])
    first.ok("DELETE", "me/push")
    assert not first.ok("GET", "me")["notified"]


def test_a_subscription_that_has_lapsed_is_dropped(host, service):
    guests = host.begin()
    guests[0].ok("PUT", "me/push", Browser(f"{service.origin}/gone").subscription)
    assert guests[0].ok("GET", "me")["notified"]
    play_turn(guests, [])
    assert service.messages.get(timeout=PATIENCE_SECONDS)[0] == "/gone"
    eventually(lambda: not guests[0].ok("GET", "me")["notified"])


def test_a_subscription_at_any_other_address_is_refused(host, service):
    guest = host.guest()
    for endpoint in (f"{host.url}v1/health", f"{service.origin}@127.0.0.1:{host.port}/", "inbox"):
        assert guest.refusal("PUT", "me/push", Browser(endpoint).subscription) == "invalid"
