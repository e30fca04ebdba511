"""The rematch of a finished game."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from everylastcity.content.scenarios import standard_scenarios
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.session.session import scenario_setup
from old_server import kept_database, kept_players
from server_harness import ServerProcess, duel, eventually, play_turn, stored_game_of


def finish(guests):
    """End a game: every person but the last concedes."""
    for guest in guests:
        guest.give([] if guest is guests[-1] else [{"kind": "concede"}])
    eventually(lambda: guests[0].room()["phase"] == "over")
    return guests


def rematch(guest):
    return guest.ok("POST", f"games/{guest.game}/rematch")


def games_of(guest):
    return {room["id"] for room in guest.ok("GET", "games")["rooms"]}


def test_one_request_each_starts_the_same_terms_on_a_new_map(host):
    first, second = guests = finish(host.begin(duel(last_turn=15), pace=600))
    before = stored_game_of(first).game
    with first.listening() as hear:
        hear()
        lobby = rematch(second)
        offer = {"game": lobby["id"], "seat": 1}
        eventually(lambda: offer in [room["rematch"] for room in hear()["rooms"]])
    assert (lobby["phase"], lobby["seat"], lobby["pace"]) == ("lobby", 1, 600)
    assert [seat["ready"] for seat in lobby["berths"]] == [False, True]
    assert rematch(second)["id"] == lobby["id"]
    begun = rematch(first)
    assert (begun["id"], begun["phase"], begun["seat"]) == (lobby["id"], "playing", 0)
    second.enter(rematch(second))
    first.enter(begun)
    after = stored_game_of(first).game
    assert replace(after.setup, seed=before.setup.seed) == before.setup
    assert (after.world != before.world, after.secret != before.secret) == (True, True)
    assert play_turn(guests, [])["turn"] == 2


def test_requests_at_the_same_moment_make_one_game(host):
    guests = finish(host.begin())
    with ThreadPoolExecutor(4) as pool:
        rooms = list(pool.map(rematch, guests * 2))
    (made,) = {room["id"] for room in rooms}
    assert games_of(guests[0]) == games_of(guests[1]) == {guests[0].game, made}
    assert guests[0].ok("GET", f"games/{made}")["phase"] == "playing"


def test_two_people_change_sides_in_a_scenario(host):
    setup = scenario_setup(standard_scenarios()["five-against-forty"], ["human", "human"])
    guests = finish(host.begin(to_plain(setup)))
    rooms = [rematch(guest) for guest in guests]
    assert [room["seat"] for room in rooms] == [1, 0]
    assert [each["name"] for each in rooms[1]["scores"]] == [each.name for each in setup.seats]


def test_only_a_player_of_a_finished_game_has_a_rematch(host):
    guests, spectator = host.begin(), host.guest()
    spectator.join(guests[0].room())
    path = f"games/{guests[0].game}/rematch"
    assert guests[0].refusal("POST", path) == "conflict"
    finish(guests)
    assert spectator.refusal("POST", path) == "forbidden"
    assert guests[0].room()["rematch"] is None


def test_a_rematch_that_its_only_player_leaves_is_withdrawn_and_can_be_offered_again(host):
    first, second = finish(host.begin())
    abandoned = rematch(first)["id"]
    first.ok("DELETE", f"games/{abandoned}/membership")
    assert second.room()["rematch"] is None
    lobby = rematch(second)
    assert first.room()["rematch"] == {"game": lobby["id"], "seat": 1}


def test_a_rematch_that_began_without_a_player_refuses_them(host):
    first, second = finish(host.begin())
    lobby = rematch(first)
    first.ok("PUT", f"games/{lobby['id']}/seats/1/player", {"player": "captain"})
    assert rematch(first)["phase"] == "playing"
    assert second.refusal("POST", f"games/{second.game}/rematch") == "conflict"
    assert games_of(second) == {second.game}


def test_the_computer_keeps_the_seat_of_a_player_who_left(host):
    first, second, third = host.begin(duel("human", "human", "human"))
    third.ok("DELETE", f"games/{third.game}/membership")
    for guest in (first, second):
        guest.give([{"kind": "concede"}])
    eventually(lambda: first.room()["phase"] == "over")
    assert [seat["player"] for seat in rematch(first)["berths"]] == ["human", "human", "captain"]


def test_a_game_that_0_1_0_began_has_a_rematch(new_database, tmp_path):
    with ServerProcess(kept_database(new_database(), tmp_path)) as host:
        guests = kept_players(host)
        guests[1].give([])
        turn = guests[0].await_turn(5)["turn"]
        for guest in guests:
            guest.give([{"kind": "concede"}])
        assert guests[0].await_turn(turn + 1)["phase"] == "over"
        assert [rematch(guest)["phase"] for guest in guests] == ["lobby", "playing"]
