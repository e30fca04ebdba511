"""Every kind of link keeps the seats' nations, and a guest by link chooses their own."""

from dataclasses import replace

import pytest

from changed_turn_links import changed_link, contents_of
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.dataclass_serialization import to_plain
from sample_games import explore, with_nations
from simulated_devices import Device, play_round, send, start_by_link_game


def nations(device):
    return [seat["nation"] for seat in device.view["seats"]]


def by_link(*chosen, players=None):
    players = players or ["human" for _ in chosen]
    seats = [
        s | {"player": p} for s, p in zip(with_nations(*chosen)["seats"], players, strict=True)
    ]
    return start_by_link_game(*players, seats=seats)


def assert_all_agree(devices, expected):
    assert len({device.session.hash for device in devices}) == 1
    for device in devices:
        assert (nations(device), device.by_link["dispute"]) == (expected, None)
        assert device.view["rules"] == to_plain(device.session.game.rules)
        verify(device.saved())


def test_a_challenge_a_position_and_a_replay_keep_the_nations():
    seats = with_nations("steppe", None)["seats"]
    device = Device().start("human", "captain", seats=[seats[0], seats[1] | {"player": "captain"}])
    device.end_turn(explore(device.view))
    challenge = Device().call("read_link", text=device.link("challenge"))["challenge"]
    assert [seat["nation"] for seat in challenge["setup"]["seats"]] == ["steppe", None]
    for kind in ("position", "replay"):
        opened = Device().open_link(device.link(kind))
        assert (nations(opened), opened.session.hash) == (["steppe", None], device.session.hash)


@pytest.mark.parametrize("host_first", [True, False])
@pytest.mark.parametrize(("offered", "chosen"), [(None, "regency"), ("guilds", None)])
def test_a_guest_chooses_a_nation_whoever_commits_first(host_first, offered, chosen):
    host, guest = devices = by_link("steppe", offered)
    assert [device.by_link["chooses_nation"] for device in devices] == [False, True]
    if host_first:
        guest.receive(host.end_turn(explore(host.view)))
    guest.call("choose_nation", nation=chosen)
    assert nations(guest.reload()) == ["steppe", chosen]
    host.receive(guest.end_turn(explore(guest.view)))
    if not host_first:
        guest.receive(host.end_turn(explore(host.view)))
    send(host, devices)
    send(guest, devices)
    assert_all_agree(devices, ["steppe", chosen])
    assert all(host.session.history[1].orders)
    play_round(devices)


def test_two_guests_choose_beside_a_computer():
    devices = by_link(None, None, None, "league", players=["human", "human", "human", "captain"])
    devices[1].call("choose_nation", nation="commune")
    devices[2].call("choose_nation", nation="cantons")
    play_round(devices)
    assert_all_agree(devices, [None, "commune", "cantons", "league"])


def test_a_nation_cannot_be_chosen_by_the_host_or_after_a_commit_or_from_outside_the_rules():
    host, guest = devices = by_link("league", None)
    host.call("choose_nation", nation="steppe")
    guest.call("choose_nation", nation="atlantis")
    guest.end_turn()
    guest.call("choose_nation", nation="steppe")
    guest.receive(host.end_turn())
    for device in (guest, host):
        send(device, devices)
    guest.call("choose_nation", nation="steppe")
    assert_all_agree(devices, ["league", None])


def test_a_guest_who_tells_two_friends_different_nations_is_found_out_and_going_back_mends_it():
    host, liar, third = devices = by_link("league", None, None)
    liar.call("choose_nation", nation="steppe")
    link = liar.end_turn()
    other = replace(contents_of(link).turns[-1].sealed, nation="guilds")
    third.receive(changed_link(link, liar.by_link["pair"], sealed=other))
    for device in (host, third):
        device.end_turn()
    for device in (*devices, *devices):
        send(device, devices)
    assert [nations(device)[1] for device in devices] == ["steppe", "steppe", "guilds"]
    assert third.receive(host.end_turn()) == "disputed"
    third.call("roll_back")
    third.end_turn()
    send(third, devices)
    for device in (host, liar):
        device.call("roll_back")
        device.end_turn()
    for device in (*devices, *devices):
        send(device, devices)
    assert_all_agree(devices, ["league", "steppe", None])


@pytest.mark.parametrize(("nation", "turns"), [(None, 0), ("steppe", 1)])
def test_nobody_chooses_in_a_plain_game_or_one_that_went_to_links_after_its_start(nation, turns):
    first, second = with_nations(nation, None)["seats"]
    host = Device().start(seats=[first, second | {"player": "captain"}])
    for _ in range(turns):
        host.end_turn()
    host.set_players("human", "human", game="0123456789abcdef")
    assert not host.invite(1).by_link["chooses_nation"]
