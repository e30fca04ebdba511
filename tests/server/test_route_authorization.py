"""Every route refuses the wrong caller, and survives input generated from its schema."""

import os
import re
import subprocess
import sys

import pytest

from server_harness import ApiClient, duel, play_turn

PUBLIC = {
    ("GET", "health"),
    ("GET", "metrics"),
    ("POST", "guests"),
    ("POST", "devices"),
    ("POST", "devices/cookie"),
    ("GET", "invitations/{invitation}"),
}
BODIES = {
    ("PUT", "games/{game}/seats/{seat}/nation"): {"nation": None},
    ("PUT", "games/{game}/seats/{seat}/player"): {"player": "captain"},
    ("PATCH", "games/{game}/seats/{seat}"): {"away": True},
    ("PUT", "games/{game}/seats/{seat}/turns/{turn}"): {
        "revision": 1,
        "orders": [],
        "committed": True,
    },
}
LABEL = {"name": "Mine", "turn": 1, "saved_at": 1}


@pytest.fixture
def routes(host):
    """Read the routes from the server, so that a new one is tested without being listed here."""
    paths = ApiClient(host, "").ok("GET", "openapi.json")["paths"]
    return [(verb.upper(), path.removeprefix("/v1/")) for path in paths for verb in paths[path]]


def refusals(guest, routes, owner):
    names = {"game": owner.game, "seat": owner.seat, "turn": 2, "save": "own", "invitation": "a"}
    return {
        (verb, path): guest.refusal(verb, path.format(**names), BODIES.get((verb, path), {}))
        for verb, path in routes
    }


@pytest.fixture
def owner(host):
    guests = host.begin()
    play_turn(guests, [])
    guests[0].rival = guests[1]
    before = guests[0].seat_state(), guests[0].room()["berths"]
    yield guests[0]
    assert (guests[0].seat_state(), guests[0].room()["berths"]) == before


@pytest.mark.parametrize("token", ["", "made-up"])
def test_every_route_but_the_public_ones_needs_a_device(host, routes, owner, token):
    private = [route for route in routes if route not in PUBLIC]
    assert len(private) > 20
    assert set(refusals(ApiClient(host, token), private, owner).values()) == {"unknown_device"}


def test_no_route_names_an_account(routes):
    named = {name for _, path in routes for name in re.findall(r"{(\w+)}", path)}
    assert named == {"game", "seat", "turn", "save", "invitation"}


def test_a_game_does_not_exist_for_a_stranger(host, routes, owner):
    of_a_game = [route for route in routes if "{game}" in route[1]]
    assert set(refusals(host.guest(), of_a_game, owner).values()) == {"not_found"}


def test_a_seat_is_closed_to_its_rival_and_to_a_spectator(host, routes, owner):
    spectator = host.guest()
    spectator.join(owner.room())
    of_a_seat = [route for route in routes if re.search(r"{seat}|{game}/save", route[1])]
    for guest in (owner.rival, spectator):
        found = refusals(guest, of_a_seat, owner)
        assert found.pop(("PUT", "games/{game}/seats/{seat}/holder")) == "conflict"
        assert found.pop(("PUT", "games/{game}/seats/{seat}/nation")) == "conflict"
        assert (len(found), set(found.values())) == (6, {"forbidden"})


def test_a_seat_that_was_left_or_is_the_computers_cannot_be_taken_to_see_its_view(host):
    first, second = host.begin(duel("human", "human", "captain"))
    second.ok("DELETE", f"games/{second.game}/membership")
    second.join(first.room())
    for seat in (1, 2):
        assert second.refusal("PUT", f"games/{first.game}/seats/{seat}/holder") == "conflict"
        assert second.refusal("GET", f"games/{first.game}/seats/{seat}") == "forbidden"


def test_saves_are_their_accounts_alone(host):
    first, second = host.guest(), host.guest()
    first.ok("PUT", "saves/own", b"first", params=LABEL)
    assert {second.refusal(verb, "saves/own") for verb in ("GET", "DELETE")} == {"not_found"}
    second.ok("PUT", "saves/own", b"second", params=LABEL)
    assert first.ok("GET", "saves/own") == b"first"


def test_schemathesis_finds_no_server_error(host, tmp_path):
    guest, _ = host.begin()
    examples = 100 if os.environ.get("ELC_SOAK") == "1" else 4
    # Schemathesis is given a real game, or it would seldom get past "not found".
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.game" = "{guest.game}"\n"path.seat" = 0\n"path.turn" = 1\n'
    )
    leaving = r"^/v1/me(/device)?$|membership$"
    phases = "coverage,fuzzing" if examples > 4 else "fuzzing"
    done = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{host.url}v1/openapi.json"),
            *("--header", f"Authorization: Bearer {guest.token}", "--seed", "1"),
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--max-examples", str(examples), "--phases", phases),
            *("--exclude-path-regex", leaving, "--generation-database", "none"),
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 20
    assert guest.ok("GET", "me")["devices"] >= 1
