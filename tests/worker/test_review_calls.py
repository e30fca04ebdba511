"""The review's calls: refused while anybody plays, and answered after every kind of game."""

import json
from pathlib import Path

import pytest

from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.modes.whole_game_mode_base import FogError
from everylastcity.session.review import game_review
from simulated_devices import Device, lift_fog, play_round, send, start_by_link_game

CONCEDE = {"kind": "concede"}
KEPT = Path(__file__).parents[1] / "session" / "kept" / "0.1.0"
CALLS = {"advance_review": {}, "review_swings": {"seat": 0}, "review_turn": {"seat": 0, "turn": 1}}


def assert_refused(device, error=FogError):
    for name, request in CALLS.items():
        with pytest.raises(error):
            device.call(name, request)


def review_of(device, seat=0):
    """Read the game, check its chances, and return them with the seat's swings."""
    while not (progress := device.call("advance_review"))["complete"]:
        assert progress["error"] is None
    chances = progress["chances"]
    assert [sum(each) for each in chances] == [100] * device.view["turn"]
    assert device.call("battle_report")["reviewable"]
    return chances, device.call("review_swings", seat=seat)["swings"]


def conceded_after(turns, *players, **changes):
    device = Device().start(*players, **changes)
    for _ in range(turns):
        device.end_turn()
    device.end_turn(CONCEDE)
    return device


def test_a_running_game_is_refused_in_every_way_of_playing():
    local = Device().start("human", "captain")
    local.end_turn()
    assert_refused(local)
    assert_refused(Device().start("human", "human"))
    assert_refused(Device().start("captain", "captain"))
    assert_refused(start_by_link_game("human", "human")[0])
    remote, view = Device(), to_plain(local.session.view(0))
    remote.call("open_remote", view=view, orders=[], committed=False, open=False)
    assert_refused(remote, RuntimeError)


def test_a_hot_seat_that_is_out_waits_for_the_other_person():
    device = Device().start("human", "human", "captain", tier="small")
    device.end_turn(CONCEDE)
    device.call("switch_seat", seat=1)
    device.end_turn()
    device.call("switch_seat", seat=0)
    assert device.view["seats"][0]["out"]
    assert_refused(device)

    device.call("switch_seat", seat=1)
    device.end_turn(CONCEDE)
    assert [review_of(device, seat)[1][-1]["turn"] for seat in (0, 1)] == [1, 2]
    assert device.call("review_turn", seat=0, turn=2)["orders"] is None


def test_a_seat_by_link_that_is_out_waits_although_its_fog_has_lifted():
    devices = host, guest = start_by_link_game("human", "human", "captain")
    guest.receive(host.end_turn(CONCEDE))
    host.receive(guest.end_turn())
    send(host, devices)
    assert (host.view["seats"][0]["out"], host.view["outcome"]) == (True, None)
    assert host.seating["open"]
    assert not host.call("battle_report")["reviewable"]
    assert_refused(host)


def test_lifting_the_fog_by_agreement_does_not_open_the_review():
    devices = start_by_link_game("human", "human")
    play_round(devices)
    lift_fog(devices)
    assert_refused(devices[0])


def test_a_game_that_the_computers_play_on_is_reviewed_up_to_the_players_last_turn():
    chances, swings = review_of(conceded_after(0, "human", "cadet", "cadet", tier="small"))
    assert chances[-1][0] == 0
    assert min(chances[-1][1:]) > 0
    assert swings[-1]["causes"][0]["kind"] == "seat_left"


def test_a_game_is_read_in_steps(monkeypatch):
    monkeypatch.setattr(game_review, "_PIECES_PER_STEP", 1)
    device = conceded_after(2, "human", "captain")
    steps = [device.call("advance_review") for _ in range(4)]
    assert [len(each["chances"]) for each in steps] == [1, 2, 3, 4]
    assert [each["complete"] for each in steps] == [False, False, False, True]


@pytest.mark.parametrize("name", ["save", "challenge"])
def test_every_turn_of_a_game_begun_under_the_first_release_is_reviewed(name):
    device = Device().open_save((KEPT / f"{name}.json.gz").read_bytes())
    if not device.view["outcome"]:
        device.end_turn(CONCEDE)
    chances, swings = review_of(device)
    assert swings
    for turn in range(1, len(chances)):
        told = device.call("review_turn", seat=0, turn=turn)
        assert (told["error"], told["swing"]["after"]) == (None, chances[turn][0])
        assert told["orders"]["given"]["units"]
    assert device.call("fork", turn=swings[0]["turn"] - 1)["view"]["turn"] == swings[0]["turn"]


def test_every_lesson_and_scenario_is_reviewed():
    listed = Device().call("scenarios")
    for each in listed["setups"].values():
        each["seats"][0]["player"] = "human"
    for each in (*listed["lessons"].values(), *listed["setups"].values()):
        device = Device()
        device.call("start", setup=each, secret=7)
        device.end_turn(CONCEDE)
        seat = device.view["seat"]
        assert review_of(device, seat)[0][-1][seat] == 0
        told = device.call("review_turn", seat=seat, turn=1)
        assert [cause["kind"] for cause in told["swing"]["causes"]] == ["seat_left"]
        assert told["orders"]["given"]["concedes"]


def test_a_damaged_history_is_an_answer_and_no_crash():
    saved = json.loads(conceded_after(3, "human", "captain").saved())
    saved["history"][2]["change"] = saved["history"][1]["change"]
    progress = Device().open_save(json.dumps(saved).encode()).call("advance_review")
    assert (len(progress["chances"]), progress["complete"]) == (2, False)
    assert "turn 2 is damaged" in progress["error"]


@pytest.mark.parametrize(("seat", "turn"), [(2, 1), (-1, 1), (0, 0), (0, 2)])
def test_a_seat_or_a_turn_that_the_game_lacks_is_refused(seat, turn):
    with pytest.raises(ValueError, match=r"no seat|not been played"):
        conceded_after(0, "human", "captain").call("review_turn", seat=seat, turn=turn)


def test_a_fork_can_leave_the_player_alone_in_any_seat():
    device = Device().start("human", "human")
    device.call("fork", turn=0, alone=1)
    assert (device.seating["mode"], device.view["seat"]) == ("local", 1)
    assert [each["player"] for each in device.view["seats"]] == ["captain", "human"]
