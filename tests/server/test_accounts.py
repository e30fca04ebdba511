"""Guests, their devices and saves, and their data."""

import base64
from secrets import token_hex

import pytest
from sqlalchemy import select, update
from websockets import ConnectionClosedError

from everylastcity.host.server.limits import MOST_SAVES
from everylastcity.host.server.models import Account, Base
from serving import Guest, duel

PASSPHRASE = "five ravens on a wall"
LABEL = {"name": "My war", "turn": 3, "saved_at": 2000}


def admitted(host, proof):
    return Guest(host, Guest(host, "").ok("POST", "devices", proof)["token"])


def everything_in(host):
    with host.tables() as db:
        return repr([db.execute(select(table)).all() for table in Base.metadata.sorted_tables])


def test_a_name_is_enough_and_stays_text(host):
    assert host.guest("  <b>Zoe\u0301</b>\n the Bold ").ok("GET", "me")["name"] == (
        "<b>Zoé</b> the Bold"
    )


@pytest.mark.parametrize("name", ["", "   ", "a\0b", "x" * 41, 7])
def test_a_bad_name_is_refused_with_its_place(host, name):
    response = Guest(host, "").call("POST", "guests", {"name": name})
    assert (response.status_code, response.json()["detail"][:5]) == (422, "name:")


def test_a_passphrase_finds_the_games_and_saves_from_another_device(host):
    guest, name = host.guest(), f"Ada {token_hex(4)}"
    room = guest.found()
    guest.ok("PUT", "saves/one", b"a save", params=LABEL)
    guest.ok("PUT", "me/passphrase", {"name": name, "passphrase": PASSPHRASE})
    other = admitted(host, {"name": f" {name.upper()} ", "passphrase": PASSPHRASE})
    assert [each["id"] for each in other.ok("GET", "games")["rooms"]] == [room["id"]]
    assert other.ok("GET", "saves")["saves"] == [{"id": "one", **LABEL}]
    assert other.ok("GET", "saves/one") == b"a save"
    wrong = {"name": name, "passphrase": PASSPHRASE + "!"}
    assert Guest(host, "").refusal("POST", "devices", wrong) == "forbidden"
    assert host.guest().refusal("PUT", "me/passphrase", wrong) == "conflict"
    stored = everything_in(host)
    assert name in stored
    assert [secret for secret in (PASSPHRASE, guest.token, other.token) if secret in stored] == []


def test_a_code_admits_one_device_however_it_is_typed(host):
    guest = host.guest("Bo")
    proof = {"code": guest.ok("POST", "me/code")["code"].lower().replace("-", " ")}
    assert admitted(host, proof).ok("GET", "me") == guest.ok("GET", "me")
    assert guest.ok("GET", "me")["devices"] == 2
    assert Guest(host, "").refusal("POST", "devices", proof) == "forbidden"


def test_a_code_lapses(host):
    name = token_hex(8)
    code = host.guest(name).ok("POST", "me/code")["code"]
    with host.tables() as db:
        db.execute(update(Account).filter_by(name=name).values(pairing_until=1))
    assert Guest(host, "").refusal("POST", "devices", {"code": code}) == "forbidden"


def test_devices_can_be_signed_out(host):
    guest = host.guest()
    other = admitted(host, {"code": guest.ok("POST", "me/code")["code"]})
    guest.ok("DELETE", "me/other-devices")
    assert other.refusal("GET", "me") == "unknown_device"
    with other.listening() as hear, pytest.raises(ConnectionClosedError, match="4401"):
        hear()
    guest.ok("DELETE", "me/device")
    assert guest.refusal("GET", "me") == "unknown_device"


def test_an_older_save_never_replaces_a_later_one(host):
    guest = host.guest()
    guest.ok("PUT", "saves/one", b"later", params=LABEL)
    assert guest.refusal("PUT", "saves/one", b"older", params=LABEL | {"saved_at": 1}) == "stale"
    assert guest.ok("GET", "saves/one") == b"later"


def test_an_account_has_room_for_so_many_saves(host):
    guest = host.guest()
    for number in range(MOST_SAVES):
        guest.ok("PUT", f"saves/{number}", b"a save", params=LABEL)
    assert guest.refusal("PUT", "saves/more", b"a save", params=LABEL) == "conflict"
    guest.ok("PUT", "saves/0", b"its next turn", params=LABEL)
    guest.ok("DELETE", "saves/1")
    guest.ok("PUT", "saves/more", b"a save", params=LABEL)


def test_data_is_exported_and_then_deleted_and_the_game_goes_on(host):
    name = token_hex(8)
    first, second = host.begin(duel())
    second.ok("PUT", "me/passphrase", {"name": name, "passphrase": PASSPHRASE})
    second.ok("PUT", "saves/one", name.encode(), params=LABEL)
    second.give(committed=False)
    exported = second.ok("GET", "me/export")
    assert exported["account"]["name"] == name
    assert exported["games"][0]["orders"] == second.desk()["orders"] != []
    assert base64.b64decode(exported["saves"][0]["base64"]) == name.encode()

    second.ok("DELETE", "me")
    assert second.refusal("GET", "me") == "unknown_device"
    assert name not in everything_in(host)
    first.give([])
    assert first.await_turn(2)["berths"][1]["player"] == "captain"
    first.ok("DELETE", "me")
    assert first.game not in everything_in(host)
