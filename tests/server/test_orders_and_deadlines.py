"""Orders, deadlines and absence, and moving a game to a server and back."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from sqlalchemy import select, update

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.server.games import rooms
from everylastcity.host.server.storage.tables import GameRow, SeatRow, TurnRow
from everylastcity.kernel.dataclass_serialization import to_plain
from server_harness import duel, local_game, play_turn, stored_game_of

ROOM_OPTIONS = {"name": "Brought along", "pace": 3600}


def logged(guest, turn):
    return list(stored_game_of(guest).history[turn].orders[guest.seat])


def test_a_game_is_played_to_its_end_and_its_save_verifies(host):
    guests, spectator = host.begin(duel(last_turn=3)), host.guest()
    spectator.join(guests[0].room())
    for _ in range(3):
        room = play_turn(guests)
    assert (room["phase"], room["left"]) == ("over", None)
    session = verify(spectator.ok("GET", f"games/{room['id']}/save"))
    assert to_plain(session.outcome) == room["outcome"]
    assert guests[0].refusal(*guests[0].orders_request([])) == "stale"


def test_a_turn_submitted_five_times_is_applied_once(host):
    first, second = host.begin()
    second.give([])
    request = first.orders_request()
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(lambda _: first.ok(*request), range(3)))
    first.await_turn(2)
    answers += first.ok(*request), first.ok(*request)
    assert answers == [{"turn": 1, "revision": 1}] * 5
    assert logged(first, 1) == request[2]["orders"] != []
    state = first.seat_state()
    assert (state["view"]["turn"], state["orders"], state["committed"]) == (2, [], False)
    with host.tables() as db:
        assert db.scalars(select(TurnRow.number).filter_by(game_id=first.game)).all() == [1]


def test_orders_that_were_held_up_never_replace_later_ones(host):
    first, second = host.begin()
    delayed = first.orders_request([], committed=False)
    first.ok(*delayed)
    first.give(committed=False)
    assert first.refusal(*delayed) == "stale"
    assert first.seat_state()["orders"] != []
    late = first.orders_request()
    play_turn([first, second], [])
    assert first.refusal(*late) == "stale"


@pytest.mark.parametrize(
    ("table", "change"),
    [
        (GameRow, {"closed": True}),
        (GameRow, {"turn": 2}),
        (GameRow, {"phase": "moved"}),
        (SeatRow, {"revision": 1}),
        (SeatRow, {"out": True}),
        (SeatRow, {"holder_id": None}),
    ],
)
def test_orders_are_refused_if_they_are_overtaken_while_being_vetted(host, table, change):
    first, _ = host.begin()
    request = first.orders_request(committed=False)
    own = GameRow.id if table is GameRow else SeatRow.game_id
    with ThreadPoolExecutor(1) as threads, host.tables() as db:
        rooms.lock_game(db, first.game)
        db.execute(update(table).where(own == first.game).values(change))
        answer = threads.submit(first.call, *request)
        # Meanwhile the server reads the game as it was, and then waits for the lock.
        assert not wait([answer], timeout=0.3).done
    assert answer.result().json()["error"] in ("stale", "forbidden")
    with host.tables() as db:
        assert db.get_one(SeatRow, (first.game, 0)).orders == []


def test_an_illegal_order_is_named_and_changes_nothing(host):
    first, second = host.begin()
    first.give(committed=False)
    before = first.seat_state()
    response = first.call(*first.orders_request(second.orders_request()[2]["orders"]))
    assert response.status_code == 422
    assert re.match(r"orders.\d+ is refused: .*kind", response.json()["detail"])
    assert first.seat_state() == before


def test_a_commit_can_be_taken_back_until_the_last_one(host):
    first, second = host.begin()
    first.give([])
    first.give([], committed=False)
    second.give([])
    assert [berth["committed"] for berth in first.room()["berths"]] == [False, True]
    first.give()
    first.await_turn(2)
    assert logged(first, 1) != []


def test_at_a_deadline_given_orders_stand_and_postures_carry_on(host):
    # The server draws a new map for each game, and on some an explorer soon has to wait.
    cities = [
        {"at": at, "name": "Town", "homeland": n, "capital": True}
        for n, at in enumerate(([1, 1], [28, 18]))
    ]
    units = [{"at": [2, 2], "type": "infantry", "seat": 0}]
    drawing = {"terrain": ["." * 30] * 20, "cities": cities, "units": units}
    sides = [{"name": "A"}, {"name": "B"}]
    plain = {"name": "Plain", "about": "", "sides": sides, "drawing": drawing}
    first, second = host.begin(duel() | {"scenario": plain})
    unit = next(iter(first.seat_state()["view"]["forces"]["units"].values()))
    orders = [{"kind": "set_posture", "units": [unit["id"]], "posture": {"kind": "explore"}}]
    first.give(orders, committed=False)
    places = [unit["tile"]]
    for turn in (2, 3):
        host.pass_deadline(first.game)
        first.await_turn(turn)
        places.append(first.seat_state()["view"]["forces"]["units"][str(unit["id"])]["tile"])
    assert len(set(places)) == 3
    assert (logged(first, 2), logged(second, 1)) == ([], [])


def test_at_a_deadline_the_staff_runs_the_theatres_that_it_was_handed(host):
    guests = host.begin()
    theatre = guests[0].seat_state()["view"]["forces"]["theatres"]["0"] | {"staffed": True}
    play_turn(guests, [{"kind": "set_theatre", "number": 0, "theatre": theatre}])
    guests[1].give([])
    host.pass_deadline(guests[0].game)
    guests[0].await_turn(3)
    assert [bool(logged(guest, 2)) for guest in guests] == [True, False]


def test_an_absent_seat_goes_to_the_computer_and_comes_back(host):
    first, second = host.begin()
    for turn in (2, 3):
        first.give([])
        host.pass_deadline(first.game)
        room = first.await_turn(turn)
    assert [berth["away"] for berth in room["berths"]] == [False, True]
    play_turn([first], [])
    assert logged(second, 3) != []
    second.update_seat(away=False)
    first.give([])
    assert first.room()["turn"] == 4
    second.give([])
    first.await_turn(5)
    assert (logged(second, 4), second.seat_state()["view"]["seats"][1]["player"]) == ([], "human")


def test_a_game_waits_while_everybody_is_away(host):
    guests = host.begin()
    assert [guest.update_seat(away=True)["left"] is None for guest in guests] == [False, True]
    assert guests[0].update_seat(away=False)["left"] > 0


def test_the_pace_changes_when_all_agree(host):
    first, second = host.begin(pace=60)
    assert first.update_seat(pace=86400)["pace"] == 60
    assert second.update_seat(pace=600)["pace"] == 60
    room = second.update_seat(pace=86400)
    assert (room["pace"], room["left"] > 60_000) == (86400, True)
    assert [berth["pace"] for berth in room["berths"]] == [None, None]


def test_a_local_game_moves_to_the_server_with_a_new_secret_and_back_by_consent(host):
    local, first, second = local_game(2), host.guest(), host.guest()
    room = first.enter(first.ok("POST", "uploads", save_file.save(local), params=ROOM_OPTIONS))
    assert (room["turn"], room["known_map"]) == (3, True)
    assert stored_game_of(first).game.secret != local.game.secret
    first.ok("PUT", f"games/{first.game}/seats/1/player", {"player": "human"})
    second.join(room, 1)
    for guest in (first, second):
        guest.update_seat(ready=True)
    play_turn([first, second])

    first.update_seat(releases=True)
    assert first.refusal("GET", f"games/{first.game}/save") == "forbidden"
    assert second.update_seat(releases=True)["phase"] == "moved"
    back = verify(first.ok("GET", f"games/{first.game}/save"))
    assert (back.turn, back.human_seats(), back.game.awaited()) == (4, [0, 1], [0, 1])
    assert back.history[1].hash == local.history[1].hash
    assert first.refusal(*first.orders_request([])) == "stale"


def test_being_away_is_not_consent(host):
    first, second = host.begin()
    second.update_seat(away=True)
    assert first.update_seat(releases=True)["phase"] == "playing"


def test_a_damaged_or_finished_upload_is_refused(host):
    guest, whole = host.guest(), save_file.save(local_game(0))
    bomb = gzip.compress(b" " * 100 * 2**20, 1)
    for data in (b"", whole[:-20], bomb, save_file.save(local_game(10))):
        assert guest.refusal("POST", "uploads", data, params=ROOM_OPTIONS) == "invalid"


def test_a_seat_recalls_its_own_past(host):
    guests = host.begin()
    before = guests[1].seat_state()["view"]
    play_turn(guests)
    moment = guests[1].ok("GET", f"{guests[1].seat_path}/turns/0")["moment"]
    assert moment["forces"]["units"].keys() == before["forces"]["units"].keys()
    assert guests[1].refusal("GET", f"{guests[1].seat_path}/turns/2") == "not_found"
