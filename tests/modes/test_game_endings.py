"""A finished game's `ending`, by which a career counts it once."""

from sample_games import setup
from simulated_devices import Device, play_round, send, start_by_link_game

CONCEDE = {"kind": "concede"}


def conceded(device):
    device.end_turn(CONCEDE)
    return device.seating["ending"]


def test_a_game_has_an_ending_only_once_it_is_over_and_keeps_it_in_every_copy():
    device = Device().start("human", "captain")
    assert device.seating["ending"] is None
    ending = conceded(device)
    assert (ending["assisted"], ending["has_packs"]) == (False, False)
    assert device.exported().seating["ending"] == device.reload().seating["ending"] == ending


def test_another_ending_of_a_copy_has_the_same_game_and_another_id():
    device = Device().start("human", "captain")
    copy = device.exported()
    copy.end_turn()
    first, second = conceded(device), conceded(copy)
    assert first["game"] == second["game"]
    assert first["id"] != second["id"]


def test_the_same_setup_with_other_luck_is_another_game():
    other = Device()
    other.call("start", setup=setup("human", "captain"), secret=8)
    assert conceded(other)["game"] != conceded(Device().start("human", "captain"))["game"]


def test_a_game_that_was_played_on_from_an_earlier_turn_is_assisted():
    device = Device().start("human", "captain")
    device.end_turn()
    conceded(device)
    device.call("fork", turn=1, alone=None)
    assert conceded(device)["assisted"]


def test_both_players_of_a_game_by_link_have_the_same_unassisted_ending():
    ann, ben = devices = start_by_link_game("human", "human")
    play_round(devices)
    ann.end_turn(CONCEDE)
    send(ann, devices)
    ben.end_turn()
    send(ben, devices)
    send(ann, devices)
    assert ann.seating["ending"] == ben.seating["ending"]
    assert ann.seating["ending"]["assisted"] is False
