"""Play by link: every device plays the same game, and a bad link changes nothing."""

import os
from dataclasses import replace
from itertools import permutations
from statistics import median, quantiles

import pytest

from changed_turn_links import changed_link, contents_of
from everylastcity.formats.links.url_fragment import decode_fragment, encode_fragment
from everylastcity.formats.save.verify_save import verify
from everylastcity.protocol.platform_requests import Hmac, Verify
from sample_games import explore
from simulated_devices import Device, lift_fog, new_key_pair, play_round, send, start_by_link_game

CONCEDE = {"kind": "concede"}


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
    host, guest = start_by_link_game("human", "human", "captain")
    link, written = None, []
    # The host ends turn 1, the guest 1, the host 2, the guest 2, and so on.
    for writer in [host, guest] * 6:
        assert link is None or writer.receive(link) == "taken"
        assert writer.reload().next_step == ("give_orders" if link else "invite")
        writer.take_advice()
        written.append(writer.view["turn"])
        link = writer.end_turn()
        assert writer.next_step == "wait"
    assert written == [turn for turn in range(1, 7) for _ in range(2)]
    assert hashes(host) == hashes(guest)
    assert all(host.session.history[1].orders)
    assert verify(guest.saved()).hash == host.session.hash


def test_links_that_cross_need_one_more_link_with_a_key():
    host, guest = start_by_link_game("human", "human")
    links = host.end_turn(), guest.end_turn()
    assert [host.receive(links[1]), guest.receive(links[0])] == ["taken", "taken"]
    assert host.next_step == guest.next_step == "send"
    assert host.by_link["unsent"] == [{"what": "key", "turn": 1, "seat": None}]
    guest.receive(host.last_link())
    assert (guest.view["turn"], guest.next_step) == (2, "give_orders")
    assert host.by_link["next"] == {"do": "wait", "seats": [1]}
    host.receive(guest.end_turn())
    assert (host.view["turn"], host.by_link["next"]) == (2, {"do": "give_orders", "seats": [1]})


def test_links_may_come_in_any_order_and_only_the_latest_of_each_seat_is_needed():
    first, *others = devices = start_by_link_game("human", "human", "human")
    links = [first.end_turn()]
    opening = first.saved()
    for other in others:
        other.receive(links[0])
        links.append(other.end_turn(explore(other.view)))
    for other, link in zip(others, links[:0:-1], strict=True):
        other.receive(link)
    with_keys = [send(other, devices) for other in others]
    for order in (*permutations([links[1], *with_keys]), with_keys):
        device = Device().open_save(opening)
        for link in order:
            device.receive(link)
        assert (device.view["turn"], device.session.hash) == (2, first.session.hash)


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
    host.receive(guest.last_link())
    assert refused(host, link) == "repeated"
    assert agree(host, guest)


def test_an_old_link_does_not_roll_the_game_back():
    host, _ = devices = start_by_link_game("human", "human")
    _, old = play_round(devices)
    play_round(devices)
    assert refused(host, old) == "stale"


def test_each_kind_of_bad_link_has_its_own_verdict():
    host, guest = devices = start_by_link_game("human", "human", "captain")
    play_round(devices)
    link, pair, forger = guest.end_turn(explore(guest.view)), guest.by_link["pair"], new_key_pair()
    content, sealed = decode_fragment(link).content, contents_of(link).turns[-1].sealed
    bad = {
        "forged": changed_link(link, pair, {"seat": 2}),
        "seat_taken": changed_link(link, forger, {"key": bytes.fromhex(forger["public"])}),
        "tampered": changed_link(link, forger),
        "wrong_key": changed_link(link, pair, key=bytes(16)),
        "altered": link[:-20] + link[-20:].swapcase(),
        "cut_short": link[:-9],
        "other_game": start_by_link_game("human", "human", game="f" * 16)[1].end_turn(),
        "damaged": encode_fragment("turn", content[:30] + content[-64:]),
        "not_a_turn": host.link("seat"),
        "no_link": "see you on Tuesday",
    }
    assert {name: refused(host, text) for name, text in bad.items()} == {n: n for n in bad}
    in_clear = replace(sealed, lock=b"")
    assert refused(host, changed_link(link, pair, sealed=in_clear, key=b"")) == "wrong_key"
    assert refused(guest, link) == "own"
    assert host.receive(link) == "taken"
    other_orders = replace(sealed, lock=bytes(24))
    assert refused(host, changed_link(link, pair, sealed=other_orders)) == "conflicting"


def test_a_browser_without_cryptography_loses_nothing_and_can_try_again():
    host, guest = start_by_link_game("human", "human")
    link = host.end_turn()
    guest.platform.broken = Hmac, Verify
    assert refused(guest, link) == "unchecked"
    assert guest.end_turn(explore(guest.view)) is None
    assert (guest.reload().next_step, guest.by_link["obstacle"]) == ("retry", "cryptography")
    guest.platform.broken = ()
    guest.call("retry_turn")
    assert (guest.next_step, guest.receive(link)) == ("send", "taken")
    host.receive(guest.last_link())
    assert host.session.history[1].orders[1]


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
    host.receive(phone.last_link())
    assert agree(host, phone)


def test_peers_that_differ_stop_name_what_differs_and_go_back_to_the_last_agreed_turn():
    host, guest = devices = start_by_link_game("human", "human")
    play_round(devices)
    twin, own = guest.exported(), host.end_turn()
    twin.receive(own)
    assert host.receive(twin.end_turn(explore(twin.view))) == "taken"
    guest.receive(own)
    guest.end_turn()
    # The host's key says which orders it was given for, so the guest's other copy cannot use it.
    key = changed_link(host.last_link(), host.by_link["pair"], holds={})
    guest.receive(key)
    assert not agree(host, guest)

    assert host.receive(guest.end_turn()) == "disputed"
    dispute = host.by_link["dispute"]
    assert (dispute["seat"], dispute["orders"], dispute["agreed"]) == (1, [1], 2)
    assert "units" in dispute["parts"]
    assert "terms" not in dispute["parts"]
    assert host.reload().next_step == "go_back"
    refusal = host.call("order", orders=[{"kind": "commit", "turn": 3}])["refusal"]
    assert refusal == {"kind": "not_now", "why": "disputed"}

    held = {"records": 3, "hash": host.session.hash}
    host.call("roll_back")
    assert host.view["turn"] == 2
    assert len(host.call("save_parts", held)["history"]) == 2
    again = host.end_turn()
    assert (guest.receive(again), guest.reload().next_step) == ("gone_back", "follow_back")
    guest.call("roll_back")
    assert refused(guest, own) == "stale"
    assert host.receive(guest.end_turn()) == "taken"
    guest.receive(host.last_link())
    play_round(devices)
    assert agree(host, guest)
    assert verify(host.saved()).turn == 4


def test_resigning_ends_a_duel_and_leaves_the_last_link_to_send():
    host, guest = start_by_link_game("human", "human")
    guest.receive(host.end_turn())
    assert host.receive(guest.end_turn(CONCEDE)) == "taken"
    assert (host.view["outcome"]["winner"], host.next_step) == (0, "send")
    guest.receive(host.last_link())
    assert (guest.view["outcome"]["winner"], guest.next_step, host.next_step) == (0, "done", "done")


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
    assert guest.next_step == "send"
    host.receive(guest.last_link())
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
    assert absent.receive(vote) == "about_you"
    assert second.view["turn"] == 2
    second.call("vote_absent", seat=2)
    assert first.receive(second.last_link()) == "taken"
    second.receive(first.last_link())
    assert first.view["seats"][2]["player"] == "captain"
    assert refused(first, absent.end_turn()) == "repeated"
    play_round([first, second])
    assert first.view["turn"] == 4
    assert agree(first, second)


def test_a_player_who_is_out_follows_the_others_through_a_handover():
    first, second, absent, out = devices = start_by_link_game(*["human"] * 4)
    out.call("order", orders=[CONCEDE])
    play_round(devices)
    for voter in (first, second):
        voter.call("vote_absent", seat=absent.view["seat"])
        send(voter, [first, second, out])
    for link in (*play_round([first, second]), first.last_link()):
        out.receive(link)
    assert (out.view["turn"], out.session.hash, out.next_step) == (3, first.session.hash, "wait")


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


def test_nine_skirmish_turns_in_ten_fit_in_a_thousand_characters_and_all_in_a_chat_message():
    devices, lengths = start_by_link_game("human", "human"), []
    for _ in range(100 if os.environ.get("ELC_SOAK") == "1" else 10):
        for writer, reader in (devices, devices[::-1]):
            if not (writer.view["outcome"] or reader.view["outcome"]):
                writer.take_advice()
                reader.receive(link := writer.end_turn())
                lengths.append(len(link))
    assert median(lengths) > 200
    assert quantiles(lengths, n=10)[-1] <= 1000
    assert max(lengths) <= 2000
