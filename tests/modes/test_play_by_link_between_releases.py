"""Friends who update at different times are told who must update, and lose nothing."""

import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from everylastcity.formats.links.url_fragment import decode_fragment
from everylastcity.modes.by_link import link_checks, own_link
from everylastcity.protocol.versions import RELEASE
from everylastcity.staff import plan_ai_turn
from sample_games import explore
from simulated_devices import Device, new_key_pair, play_round, start_by_link_game

KEPT = Path(__file__).parents[1] / "session" / "kept" / "0.1.0"
FIRST_RELEASE = json.loads((KEPT / "facts.json").read_bytes())["links"]
OTHER_FINGERPRINT = "f" * 64


@contextmanager
def later_release(*devices):
    """Run some devices as release 9.0.0, whose AI never gives its first order."""

    def legal_orders(view, orders, usual=plan_ai_turn.legal_orders):
        return usual(view, orders[1:])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(link_checks, "RELEASE", "9.0.0")
        patch.setattr(own_link, "RELEASE", "9.0.0")
        patch.setattr(plan_ai_turn, "legal_orders", legal_orders)
        for device in devices:
            device.platform.fingerprint = OTHER_FINGERPRINT
            device.reload()
        yield


def test_a_friend_with_a_tuned_ai_is_waited_for_and_there_is_no_dispute():
    host, guest = devices = start_by_link_game("human", "human", "captain")
    own = host.end_turn(explore(host.view))
    with later_release(guest):
        assert (guest.receive(own), guest.by_link["outdated"]) == ("taken", {"0": RELEASE})
        answer = guest.end_turn()
    assert host.receive(answer) == "needs_update"
    assert (host.view["turn"], host.reload().by_link["next"]) == (1, {"do": "update", "seats": [1]})
    with later_release(host):
        assert (host.view["turn"], host.next_step) == (2, "give_orders")
        guest.receive(host.last_link())
        play_round(devices)
    assert (guest.session.hash, guest.by_link["outdated"]) == (host.session.hash, {})
    assert host.session.history[1].orders[0]


def test_a_turn_that_a_friend_played_before_an_update_is_played_as_they_did():
    host, guest = start_by_link_game("human", "human", "captain")
    guest.receive(host.end_turn())
    host.receive(guest.end_turn())
    link = host.end_turn()
    with later_release(host, guest):
        assert (guest.receive(link), guest.session.hash) == ("taken", host.session.hash)
        host.receive(guest.end_turn())
        guest.receive(host.last_link())
    assert (guest.view["turn"], guest.session.hash) == (3, host.session.hash)


def test_a_link_in_a_format_that_is_not_known_yet_is_kept():
    host, guest = start_by_link_game("human", "human")
    with later_release(guest):
        link = replace(decode_fragment(guest.end_turn()), version=200, rules_version=200)
    assert Device().call("read_link", text=link.fragment())["game"] == host.by_link["game"]
    assert host.receive(link.fragment()) == "needs_update"
    assert [each["release"] for each in host.reload().by_link["kept"]] == ["9.0.0"]


def test_two_builds_of_one_release_wait_until_they_match():
    host, guest = start_by_link_game("human", "human")
    guest.platform.fingerprint = OTHER_FINGERPRINT
    links = host.end_turn(), guest.end_turn()
    assert [host.receive(links[1]), guest.receive(links[0])] == ["other_build"] * 2
    assert host.next_step == guest.next_step == "match_builds"
    host.platform.fingerprint = OTHER_FINGERPRINT
    assert host.reload().next_step == "send"
    guest.receive(host.last_link())
    assert (guest.view["turn"], guest.by_link["kept"]) == (2, [])


def test_an_invitation_of_the_first_release_is_answered_after_both_have_updated():
    host, guest = (Device().open_link(FIRST_RELEASE[kind]) for kind in ("seat", "invitation"))
    guest.call("accept_invitation", new_key_pair())
    assert guest.receive(host.last_link()) == "taken"
    assert host.receive(guest.end_turn(explore(guest.view))) == "taken"
    assert (guest.view["turn"], guest.session.hash) == (2, host.session.hash)
