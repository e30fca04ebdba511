"""docs/rules/turn.md: what happens when friends fill the way."""

import pytest

from ascii_scenes import HOLD, ROUTED, scene
from everylastcity.protocol.events import Fought, Halted
from everylastcity.protocol.postures import Build, Defend, HoldLine, Move, Take
from everylastcity.protocol.unit_standing_orders import Sanctions

FRONT = "I", "I2", "I3"


def halts(game):
    return [event.reason for event in game.events(Halted)]


def names(letter, count):
    return " ".join(letter + (str(n) if n > 1 else "") for n in range(1, count + 1))


@pytest.mark.rule("TN-12")
def test_a_unit_behind_slower_friends_moves_up_in_the_same_turn():
    game = scene("A _III _ _ _").move("A I I2 I3", 4).turn()
    assert game.map() == ". _A _III _ _"


@pytest.mark.rule("TN-12")
def test_a_long_queue_in_a_defile_never_gives_up_and_reports_nothing():
    game = scene("III III III III + + + + + + . . . . . .").move(names("I", 12), 15)
    reports = {reason for _ in range(16) for reason in halts(game.turn())}
    assert reports == {"arrived"}
    assert game.map().endswith("III III III III")


@pytest.mark.rule("TN-24")
def test_two_full_columns_pass_each_other_on_a_narrow_way():
    game = scene(". . %III %GGG . .").move("I I2 I3", 5).move("G G2 G3", 0)
    assert game.turn().map() == ". . %GGG %III . ."
    assert game.turn(2).map() == "GGG . % % . III"


@pytest.mark.rule("TN-24", "TN-25")
@pytest.mark.parametrize("ground", ".+_")
def test_two_deep_columns_pass_each_other_whatever_the_ground(ground):
    way = [
        f"{ground}{stack}".replace(".I", "I").replace(".N", "N")
        for stack in ["III"] * 4 + ["NNN"] * 4
    ]
    game = scene(" ".join([*"." * 5, *way, *"." * 5]))
    game.move(names("I", 12), 17).move(names("N", 12), 0)
    reports = {reason for _ in range(22) for reason in halts(game.turn())}
    assert reports == {"arrived"}
    assert game.map().startswith("NNN NNN NNN NNN")
    assert game.map().endswith("III III III III")


@pytest.mark.rule("TN-24")
def test_an_idle_friend_makes_room_and_says_so():
    game = scene("G %III .").move("G", 2).turn()
    assert (game.map(), halts(game)) == ("I %GII .", ["made_room"])


@pytest.mark.rule("TN-24")
@pytest.mark.parametrize(
    "front",
    [
        {},
        ROUTED,
        {"posture": Take(2), "disorder": 90},
        {"posture": Take(2), "strength": 20},
        {"posture": Take(2), "sanctions": Sanctions(fight="odds", odds=900)},
        {"posture": Take(2), "sanctions": Sanctions(fight="never")},
    ],
    ids=["idle", "routed", "broken", "worn", "outmatched", "forbidden"],
)
def test_a_unit_that_will_attack_replaces_one_that_will_not_and_attacks_at_once(front):
    game = scene("A III {***}", **dict.fromkeys(FRONT, front)).take("A", 2).turn()
    assert game.map().startswith("I AII")
    assert [fight.attacker.type for fight in game.events(Fought)] == ["armour"]


@pytest.mark.rule("TN-24")
def test_a_willing_unit_gets_through_two_ranks_of_unwilling_ones():
    timid = {"posture": Take(3), "sanctions": Sanctions(fight="never")}
    game = scene("H _III _III {***}", **dict.fromkeys(names("I", 6).split(), timid)).take("H", 3)
    assert [fight.attacker.type for fight in game.turn(2).events(Fought)] == ["heavy_armour"]


@pytest.mark.rule("TN-24")
def test_units_that_will_not_attack_do_not_take_turns_at_the_front():
    timid = {"posture": Take(2), "sanctions": Sanctions(fight="never")}
    game = scene("A III {***}", **dict.fromkeys((*FRONT, "A"), timid))
    assert {game.turn().map() for _ in range(4)} == {"A III {***}"}
    assert game["A"].status == "no_room"


@pytest.mark.rule("TN-24")
@pytest.mark.parametrize(
    ("drawing", "job"),
    [
        ("W III", Build("fort", (1,))),
        ("W III", Defend(1, 2)),
        ("W III", HoldLine((1,))),
    ],
)
def test_idle_friends_give_up_the_hex_that_a_job_is_for(drawing, job):
    assert scene(drawing).post("W", job).turn().map() == "I WII"


@pytest.mark.rule("TN-24")
@pytest.mark.parametrize(
    ("drawing", "fields"),
    [("I %III _", HOLD), ("I (III) _", {}), ("^I %AAA _", {}), ("i I %III _", {})],
    ids=["on Hold", "in a city", "cannot enter the other hex", "would be put next to the enemy"],
)
def test_some_friends_do_not_make_room(drawing, fields):
    friends = dict.fromkeys(("I2", "I3", "I4"), fields) if fields else {}
    game = scene(drawing, **friends).post("I", Move((len(drawing.split()) - 1,)))
    assert game.turn().map() == drawing


@pytest.mark.rule("TN-24")
def test_a_friend_that_has_moved_is_not_moved_again():
    game = scene("I %II S .", I2=HOLD, I3=HOLD).move("S", 1).move("I", 3).turn()
    assert game.map() == "I %IIS . ."


@pytest.mark.rule("TN-25")
def test_a_unit_passes_friends_that_stand_firm_after_waiting_as_long_as_the_way_takes():
    firm = dict.fromkeys(names("I", 6).split(), HOLD)
    game = scene("G %III %III %", **firm).move("G", 3)
    assert [game.turn()["G"].status for _ in range(3)] == ["queuing", "queuing", "arrived"]
