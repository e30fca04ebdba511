"""Each player in a lobby chooses a nation, and the host chooses for the other seats."""

from everylastcity import Match
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.scenarios import standard_lessons
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.session.session import scenario_setup
from server_harness import duel, play_turn


def choice(guest, seat, nation):
    return "PUT", f"games/{guest.game}/seats/{seat}/nation", {"nation": nation}


def nations(room):
    return [score["nation"] for score in room["scores"]]


def test_players_choose_their_own_and_the_game_is_played_and_verified_with_them(host):
    first, second = host.guest(), host.guest()
    second.join(first.create_game(duel("human", "human", "captain", last_turn=2)), 1)
    offered = second.ok("GET", f"games/{second.game}/nations")
    assert (list(offered["choices"]["nations"]), offered["at_start"]) == (
        list(standard_ruleset().nations),
        True,
    )
    first.update_seat(ready=True)
    room = second.ok(*choice(second, 1, "steppe"))
    assert (nations(room), room["berths"][0]["ready"]) == ([None, "steppe", None], False)
    assert nations(first.ok(*choice(first, 2, "guilds"))) == [None, "steppe", "guilds"]
    assert [second.refusal(*choice(second, seat, None)) for seat in (0, 2)] == ["forbidden"] * 2
    assert first.refusal(*choice(first, 1, None)) == "forbidden"
    assert first.refusal(*choice(first, 0, "atlantis")) == "invalid"
    assert first.refusal(*choice(first, 7, None)) == "not_found"
    for guest in (first, second):
        guest.update_seat(ready=True)
    assert second.refusal(*choice(second, 1, None)) == "conflict"
    units = second.seat_state()["view"]["forces"]["units"].values()
    assert "riders" in [unit["type"] for unit in units]
    for _ in range(2):
        play_turn([first, second], [])
    saved = Match.load(first.call("GET", f"games/{first.game}/save").content, verify=True)
    assert saved.view(2)["forces"]["nation"] == "guilds"


def test_a_scenario_keeps_its_nations(host):
    guest, lesson = host.guest(), next(iter(standard_lessons().values()))
    guest.create_game(to_plain(scenario_setup(lesson, ["human", "captain"])))
    assert not guest.ok("GET", f"games/{guest.game}/nations")["at_start"]
    assert guest.refusal(*choice(guest, 0, "steppe")) == "conflict"
