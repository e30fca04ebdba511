"""The rematch of a game by link, and the terms of any rematch."""

from dataclasses import replace

import pytest

from everylastcity.content.scenarios import standard_scenarios
from everylastcity.protocol.game_setup import Handicap, ProgramName, SeatSetup, Setup
from everylastcity.session.rematch import rematch_of
from everylastcity.session.session import scenario_setup
from simulated_devices import Device, play_round, send, start_by_link_game


def finished(*players, **changes):
    """Return the devices of a game that every person but the last has conceded."""
    devices = start_by_link_game(*players, **changes)
    for device in devices:
        device.end_turn(*[] if device is devices[-1] else [{"kind": "concede"}])
        send(device, devices)
    for device in devices:
        send(device, devices)
    return devices


def press_rematch(old):
    """Start the rematch as the page does."""
    terms, device = old.call("rematch_by_link"), Device()
    device.call("start", setup=terms["setup"], secret=terms["secret"])
    device.call("switch_seat", seat=terms["seat"])
    device.set_players(*(seat["player"] for seat in terms["setup"]["seats"]), game=terms["game"])
    return device


def test_the_guest_invites_the_old_host_to_the_same_terms_on_a_new_map():
    old = finished("human", "human", last_turn=20)
    ben = press_rematch(old[1])
    assert (ben.view["seat"], ben.by_link["next"]) == (1, {"do": "invite", "seats": [0]})
    ann = ben.invite(0)
    before, after = old[0].session.game, ann.session.game
    assert replace(after.setup, seed=before.setup.seed) == before.setup
    assert (after.world != before.world, after.secret != before.secret) == (True, True)
    assert ann.by_link["game"] != old[0].by_link["game"]
    play_round([ann, ben])
    assert ann.session.hash == ben.session.hash
    assert not ann.session.company.assisted


def test_players_who_all_press_it_are_in_one_game_without_any_invitation():
    devices = [press_rematch(old) for old in finished("human", "human")]
    play_round(devices)
    assert devices[0].session.hash == devices[1].session.hash
    assert [device.by_link["unjoined"] for device in devices] == [[], []]


def test_a_third_player_joins_two_who_both_pressed_it_from_either_invitation():
    ann, ben = map(press_rematch, finished("human", "human", "human")[:2])
    cy = ben.invite(2)
    assert cy.by_link["joined"] == [1, 2]
    play_round([ann, ben, cy])
    assert ann.session.hash == ben.session.hash == cy.session.hash


def test_there_is_no_rematch_while_a_person_plays():
    with pytest.raises(PermissionError):
        start_by_link_game("human", "human")[0].call("rematch_by_link")


def test_two_people_change_sides_in_a_scenario_and_keep_their_own_names_and_handicaps():
    setup = scenario_setup(standard_scenarios()["five-against-forty"], ["human", "human"])
    first, second = setup.seats
    helped = Handicap(works=150)
    seats = replace(first, name="Ann", handicap=helped, nation="a"), replace(second, nation="b")
    rematch = rematch_of(replace(setup, seats=seats), ["human", "human"], 5)
    assert rematch.seats == (1, 0)
    assert rematch.setup.seats == (
        replace(first, nation="a"),
        replace(second, name="Ann", handicap=helped, nation="b"),
    )


def test_each_seat_goes_to_its_last_player_and_a_programs_to_a_rank():
    seats = (
        SeatSetup("A", "human", nation="a"),
        SeatSetup("B", "general", personality="lancer"),
        SeatSetup("C", "program", program=ProgramName("bot", "0" * 16)),
        SeatSetup("D", "cadet", personality="admiral"),
    )
    setup = Setup("small", "pangaea", 1, seats)
    rematch = rematch_of(setup, ["human", "human", "program", "cadet"], 5)
    again = seats[0], SeatSetup("B", "human"), SeatSetup("C", "captain"), seats[3]
    assert (rematch.setup, rematch.seats) == (replace(setup, seed=5, seats=again), (0, 1, 2, 3))
