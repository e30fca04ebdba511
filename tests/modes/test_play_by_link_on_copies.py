"""A copy of a game by link can carry the game on, but cannot try a turn out in private."""

import os
from random import Random

import pytest

from changed_turn_links import changed_link
from sample_games import explore
from simulated_devices import Device, play_round, start_by_link_game

COPIES = {
    "export": Device.exported,
    "seat link": lambda device: Device().open_link(device.link("seat")),
}


@pytest.fixture
def duel():
    devices = start_by_link_game("human", "human")
    play_round(devices)
    return devices


@pytest.mark.parametrize("copy_of", COPIES.values(), ids=COPIES)
def test_a_copy_plays_a_rivals_orders_only_once_the_rival_has_its_own(duel, copy_of):
    host, guest = duel
    host.receive(guest.end_turn(explore(guest.view)))
    copy = copy_of(host)
    own = copy.end_turn(explore(copy.view))
    assert (copy.view["turn"], copy.reload().view["turn"]) == (2, 2)
    assert [guest.receive(own), copy.receive(guest.last_link())] == ["taken", "taken"]
    assert (copy.view["turn"], copy.session.hash) == (3, guest.session.hash)


def test_orders_cannot_be_changed_once_a_rival_has_them(duel):
    host, guest = duel
    copy = host.exported()
    guest.receive(host.end_turn())
    assert guest.receive(copy.end_turn(explore(copy.view))) == "conflicting"


@pytest.mark.parametrize("seed", range(3))
def test_an_old_export_catches_up_from_the_links_that_were_sent_since(duel, seed):
    host, guest = duel
    backup, chat = host.saved(), []
    for writer, reader in [duel, duel[::-1]] * 4:
        writer.take_advice()
        chat.append(writer.end_turn())
        reader.receive(chat[-1])
    if seed:
        Random(seed).shuffle(chat)
    restored = Device().open_save(backup)
    restored.call("order", orders=[explore(restored.view)])
    for link in chat:
        restored.receive(link)
    assert (restored.session.hash, restored.by_link["kept"]) == (host.session.hash, [])
    guest.receive(restored.end_turn())
    assert (guest.view["turn"], guest.session.hash) == (6, restored.session.hash)


@pytest.mark.parametrize("committed", [False, True])
def test_a_copy_that_lacks_the_orders_that_were_sent_asks_for_the_players_own_link(duel, committed):
    host, guest = duel
    copy, own = host.exported(), host.end_turn(explore(host.view))
    guest.receive(own)
    if committed:
        copy.end_turn()
    answer = guest.end_turn()
    assert copy.receive(answer) == "disputed"
    assert (copy.view["turn"], copy.by_link["next"]) == (2, {"do": "restore", "seats": [1]})
    assert copy.receive(own) == "restored"
    host.receive(answer)
    assert (copy.view["turn"], copy.session.hash) == (3, host.session.hash)


def test_a_player_who_has_lost_their_own_link_too_rejoins_by_going_back(duel):
    host, guest = duel
    copy = host.exported()
    guest.receive(host.end_turn(explore(host.view)))
    copy.receive(guest.end_turn())
    copy.call("roll_back")
    assert guest.receive(copy.end_turn()) == "gone_back"
    guest.call("roll_back")
    copy.receive(guest.end_turn())
    guest.receive(copy.last_link())
    assert (copy.view["turn"], copy.session.hash) == (3, guest.session.hash)


def test_an_invitation_that_was_opened_twice_is_named_and_cannot_rehearse():
    host, guest = start_by_link_game("human", "human")
    second = host.invite(1)
    first_turn, _ = play_round([host, guest])
    assert host.receive(second.end_turn()) == "seat_taken"
    second.receive(first_turn)
    assert second.receive(host.last_link()) == "disputed"
    assert second.view["turn"] == 1


def test_only_so_many_early_links_are_kept_and_the_next_is_told_so():
    host, guest = start_by_link_game("human", "human")
    link, pair = guest.end_turn(), guest.by_link["pair"]
    verdicts = [host.receive(changed_link(link, pair, turn=turn)) for turn in range(2, 103)]
    assert verdicts == ["early"] * 100 + ["too_early"]


@pytest.mark.parametrize("seed", range(60 if os.environ.get("ELC_SOAK") == "1" else 2))
def test_doing_the_next_step_never_sticks_however_links_are_shuffled_and_devices_changed(seed):
    chance = Random(seed)
    devices = start_by_link_game(*["human"] * (2 + seed % 2))
    in_transit = []
    while min(device.view["turn"] for device in devices) < 5:
        busy = [n for n, device in enumerate(devices) if device.next_step != "wait"]
        assert busy or in_transit
        seat, link = chance.choice([*((n, None) for n in busy), *in_transit])
        if chance.random() < 0.3:
            devices[seat] = devices[seat].exported()
        device = devices[seat]
        if link:
            in_transit.remove((seat, link))
            assert device.receive(link) in ("taken", "early", "repeated", "stale")
            continue
        assert device.next_step in ("invite", "send", "give_orders")
        if link := device.end_turn() if device.next_step == "give_orders" else device.last_link():
            in_transit += [(reader, link) for reader in range(len(devices)) if reader != seat]
    assert len({device.session.history[4].hash for device in devices}) == 1
