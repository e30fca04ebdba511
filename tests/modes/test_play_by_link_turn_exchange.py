"""Play by link: every device plays the same game, and a bad link changes nothing."""

import os
from dataclasses import replace
from itertools import permutations
from statistics import median

import pytest
from everylastcity.modes.by_link.turn_bundle import BundleContents, read_bundle

from everylastcity.formats.links import url_fragment
from everylastcity.formats.links.compression import compress_value
from everylastcity.formats.links.url_fragment import decode_fragment, encode_fragment
from everylastcity.formats.save.verify_save import verify
from everylastcity.protocol.orders import Disband
from sample_games import explore, unit_of
from simulated_devices import (
    Device,
    lift_fog,
    new_key_pair,
    play_round,
    signed_link,
    start_by_link_game,
)

CONCEDE = {"kind": "concede"}


def bundle_in(link):
    return read_bundle(decode_fragment(link)[1])[0]


def hashes(device):
    return [record.hash for record in device.session.history]


def agree(*devices):
    return all(hashes(device) == hashes(devices[0]) for device in devices)


def refused(device, link):
    """Return the verdict on a link, and assert that the device's save is unchanged."""
    before = device.saved()
    verdict = device.receive(link)
    assert device.saved() == before
    return verdict


def test_two_people_and_the_computer_agree_on_every_hash_with_one_link_each_a_turn():
    host, guest = devices = start_by_link_game("human", "human", "captain")
    for _ in range(6):
        for device in devices:
            device.take_advice()
        play_round(devices)
        # Each turn is played on a device that has just been reloaded.
        guest.reload()
    assert host.view["turn"] == 7
    assert agree(host, guest)
    assert all(host.session.history[1].orders)
    assert verify(guest.saved()).hash == host.session.hash


def test_links_may_come_in_any_order_before_or_after_ones_own_commit():
    first, *others = start_by_link_game("human", "human", "human")
    opening, links = first.saved(), [other.end_turn(explore(other.view)) for other in others]
    ends = set()
    for steps in permutations([*links, None]):
        device = Device().open_save(opening, own=True)
        for link in steps:
            assert device.view["turn"] == 1
            assert device.receive(link) == "taken" if link else device.end_turn()
        ends.add((device.view["turn"], device.session.hash))
    assert len(ends) == 1
    assert ends.pop()[0] == 2


def test_a_rivals_orders_show_nothing_until_the_player_has_committed():
    host, guest = start_by_link_game("human", "human")
    before = host.view
    assert host.receive(guest.end_turn(explore(guest.view))) == "taken"
    assert host.view == before
    assert host.seating["awaited"] == [0]


def test_a_turn_that_comes_five_times_is_applied_once():
    host, guest = start_by_link_game("human", "human")
    link = guest.end_turn(explore(guest.view))
    assert host.receive(link) == "taken"
    assert [refused(host, link) for _ in range(4)] == ["repeated"] * 4
    guest.receive(host.end_turn())
    assert refused(host, link) == "repeated"
    assert agree(host, guest)


def test_an_old_link_does_not_roll_the_game_back_and_a_later_one_waits():
    host, guest = devices = start_by_link_game("human", "human")
    _, old = play_round(devices)
    play_round(devices)
    assert refused(host, old) == "stale"
    guest.receive(host.end_turn())
    third, fourth = guest.end_turn(), guest.end_turn()
    assert [host.receive(link) for link in (fourth, third)] == ["early", "taken"]
    assert refused(host, fourth) == "repeated"


def test_each_kind_of_bad_bundle_has_its_own_verdict(monkeypatch):
    host, guest = devices = start_by_link_game("human", "human", "captain")
    play_round(devices)
    link, pair = guest.end_turn(explore(guest.view)), guest.by_link["pair"]
    bundle, forger = bundle_in(link), new_key_pair()
    signed = read_bundle(decode_fragment(link)[1])[1]
    other_orders = compress_value(BundleContents((Disband((unit_of(guest.view, "scout")["id"],)),)))
    with monkeypatch.context() as later:
        later.setattr(url_fragment, "RULES_VERSION", 2)
        newer = signed_link(bundle, pair)
    bad = {
        "forged": signed_link(replace(bundle, key=bytes.fromhex(forger["public"])), forger),
        "tampered": encode_fragment("turn", replace(bundle, squeezed=other_orders).body() + signed),
        "altered": link[:-20] + link[-20:].swapcase(),
        "cut_short": link[:-9],
        "other_game": start_by_link_game("human", "human", game="f" * 16)[1].end_turn(),
        "newer": newer,
        "illegal": signed_link(
            replace(bundle, squeezed=compress_value(BundleContents((Disband((999,)),)))), pair
        ),
        "damaged": signed_link(replace(bundle, squeezed=b"\xff"), pair),
        "not_a_turn": host.link("seat"),
        "no_link": "see you on Tuesday",
    }
    assert {name: refused(host, text) for name, text in bad.items()} == {n: n for n in bad}
    assert refused(host, signed_link(replace(bundle, seat=2), pair)) == "forged"
    assert refused(host, signed_link(bundle, forger)) == "tampered"
    assert refused(guest, link) == "own"
    assert host.receive(link) == "taken"
    assert refused(host, signed_link(replace(bundle, squeezed=other_orders), pair)) == "conflicting"


def test_the_first_to_answer_an_invitation_keeps_the_seat():
    host, guest = start_by_link_game("human", "human")
    late = host.invite(1)
    assert host.by_link["unjoined"] == [1]
    assert host.receive(guest.end_turn()) == "taken"
    assert host.by_link["unjoined"] == []
    assert refused(host, late.end_turn()) == "seat_taken"


def test_an_invitation_and_a_position_hold_no_private_key():
    host, guest = start_by_link_game("human", "human")
    assert Device().open_link(host.link("invitation", guest=1)).by_link["pair"] is None
    lift_fog([host, guest])
    for kind in ("position", "replay"):
        assert Device().open_link(host.link(kind)).by_link is None


def test_a_seat_moves_to_another_device_with_its_key_and_its_staged_orders():
    host, guest = devices = start_by_link_game("human", "human")
    play_round(devices)
    guest.call("order", orders=[explore(guest.view)])
    phone = Device().open_link(guest.link("seat"))
    assert phone.view == guest.view
    host.receive(phone.end_turn())
    phone.receive(host.end_turn())
    assert agree(host, phone)


def test_peers_that_differ_stop_name_what_differs_and_go_back_to_the_last_agreed_turn():
    host, guest = devices = start_by_link_game("human", "human")
    play_round(devices)
    twin, own = Device().open_save(guest.saved(), own=True), host.end_turn()
    assert host.receive(twin.end_turn(explore(twin.view))) == "taken"
    guest.end_turn()
    guest.receive(own)
    assert not agree(host, guest)

    assert host.receive(guest.end_turn()) == "disputed"
    dispute = host.by_link["dispute"]
    assert (dispute["seat"], dispute["orders"], host.by_link["agreed"]) == (1, [1], 2)
    assert "units" in dispute["parts"]
    assert "terms" not in dispute["parts"]
    refusal = host.call("order", orders=[{"kind": "commit", "turn": 3}])["refusal"]
    assert refusal == {"kind": "not_now", "why": "disputed"}

    held = {"records": 3, "hash": host.session.hash}
    host.call("roll_back")
    assert host.view["turn"] == 2
    assert len(host.call("save_parts", held)["history"]) == 2
    again = host.end_turn()
    assert refused(guest, again) == "gone_back"
    assert guest.receive(again, go_back=True) == "taken"
    assert refused(guest, own) == "stale"
    assert host.receive(guest.end_turn()) == "taken"
    play_round(devices)
    assert agree(host, guest)
    assert verify(host.saved()).turn == 4


def test_resigning_ends_a_duel_and_leaves_the_last_link_to_send():
    host, guest = start_by_link_game("human", "human")
    guest.receive(host.end_turn())
    assert host.receive(guest.end_turn(CONCEDE)) == "taken"
    assert host.view["outcome"]["winner"] == guest.view["outcome"]["winner"] == 0


def test_the_others_play_on_after_one_resigns():
    first, second, third = devices = start_by_link_game("human", "human", "human")
    third.call("order", orders=[CONCEDE])
    play_round(devices)
    assert first.seating["awaited"] == [0, 1]
    play_round([first, second])
    assert first.view["turn"] == 3
    assert agree(first, second)


def test_the_last_person_left_has_nothing_more_to_send():
    host, guest = start_by_link_game("human", "human", "captain")
    host.receive(guest.end_turn(CONCEDE))
    assert guest.receive(host.end_turn()) == "taken"
    host.end_turn()
    assert (host.seating["mode"], host.by_link, host.view["turn"]) == ("local", None, 3)


def test_an_absent_seat_goes_to_the_computer_once_all_the_others_have_voted():
    first, second, absent = devices = start_by_link_game("human", "human", "human")
    play_round(devices)
    second.receive(first.end_turn())
    first.receive(second.end_turn())
    first.call("vote_absent", seat=2)
    vote = first.last_link()
    assert second.receive(vote) == "motion"
    assert refused(absent, vote) == "about_you"
    assert second.view["turn"] == 2
    second.call("vote_absent", seat=2)
    assert first.receive(second.last_link()) == "motion"
    assert first.view["seats"][2]["player"] == "captain"
    assert refused(first, absent.end_turn()) == "not_playing"
    play_round([first, second])
    assert first.view["turn"] == 4
    assert agree(first, second)


def test_a_game_moves_between_solo_hot_seat_and_post():
    host = Device().start("human", "captain")
    host.end_turn()
    host.set_players("human", "human")
    host.end_turn()
    assert (host.seating["mode"], host.seating["awaited"]) == ("hot_seat", [1])
    host.call("switch_seat", seat=1)
    host.end_turn()
    host.set_players("human", "human", game="a" * 16)
    guest = host.invite(0)
    play_round([host, guest])
    assert agree(host, guest)
    guest.receive(host.end_turn())
    lift_fog([host, guest])
    guest.set_players("human", "colonel")
    guest.end_turn()
    assert (guest.seating["mode"], guest.view["turn"]) == ("local", 5)
    assert verify(guest.saved()).turn == 5


def test_on_a_shared_device_a_seat_looks_back_only_through_its_own_eyes():
    device = Device().start("human", "human", "human", tier="small")
    for seat, orders in enumerate(([CONCEDE], [], [])):
        device.call("switch_seat", seat=seat)
        device.end_turn(*orders)
    for seat in (0, 1):
        device.call("switch_seat", seat=seat)
        assert device.view["seat"] == seat
        assert not device.seating["open"]
        assert device.call("recall", turn=1, viewer=seat)["moment"]
        assert [device.call("recall", turn=1, viewer=e)["moment"] for e in (2, None)] == [None] * 2
        with pytest.raises(PermissionError):
            device.call("battle_report")


def test_a_skirmish_turn_fits_in_a_thousand_characters():
    devices, lengths = start_by_link_game("human", "human"), []
    for _ in range(100 if os.environ.get("ELC_SOAK") == "1" else 10):
        if devices[0].view["outcome"]:
            break
        for device in devices:
            device.take_advice()
        lengths += map(len, play_round(devices))
    assert 200 < median(lengths) <= 1000
