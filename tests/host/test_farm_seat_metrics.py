"""The farm's counts of Works, sea crossings and stranded troops, against drawn scenes."""

import pytest

from ascii_scenes import BLUE, NO_LUCK_OR_SUPPLY, RED, rules_with, scene
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.host.ai_match_farm.seat_metrics.seat_recorder import SeatRecorder
from everylastcity.host.ai_match_farm.seat_metrics.stranded_troops import (
    STRANDED_AFTER,
    TROOPS_PER_TARGET,
    StrandedCounter,
)
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Built, as_own_unit
from everylastcity.protocol.orders import Concede
from everylastcity.protocol.postures import Embark
from everylastcity.rules.prices import list_price, price

RULES = NO_LUCK_OR_SUPPLY


def play(game, recorder, turns):
    for _ in range(turns):
        game.turn()
        recorder.record_turn()
    return recorder.metrics


def recorded(game, turns):
    return play(game, SeatRecorder(game.game), turns)


def test_works_are_counted_at_the_prices_paid_and_for_their_own_seat():
    game = scene("{R} . . ~ (b)", manpower=500, last_turn=400)
    industry = price(RULES, game.city(0), INDUSTRY, 0).works
    recorder = SeatRecorder(game.game)
    game.build(0, INDUSTRY, "infantry", "cadre", "cadre")
    while game.city(0).queue or game.city(0).hulls:
        red, blue = play(game, recorder, 1)
    first, second = (list_price(RULES, "cadre", others).works for others in (0, 1))
    assert first < second
    assert red.built == {"industry 2": 1, "infantry": 1, "cadre": 2}
    infantry = RULES.units["infantry"].works
    assert red.works == {INDUSTRY: industry, "infantry": infantry, "cadre": first + second}
    assert (blue.built, blue.works) == ({}, {})


def test_a_partisan_is_built_for_no_works():
    game = scene("(R) P ~ (b)")
    recorder = SeatRecorder(game.game)
    game.game.state.seats[RED].events.append(Built(as_own_unit(game["P"])))
    recorder.record_turn()
    assert (recorder.metrics[RED].built, recorder.metrics[RED].works) == ({"partisan": 1}, {})


def crossings(metrics):
    return [(seat.crossings, seat.sunk) for seat in metrics]


def test_a_crossing_is_counted_once_when_the_last_unit_has_landed():
    game = scene("(R) ~TII ~ ~ . . ~ ~ ~ (b)")
    recorder = SeatRecorder(game.game)
    assert crossings(play(game.move("T", 3), recorder, 2))[RED] == (0, 0)
    assert crossings(play(game.move("I", 4), recorder, 2))[RED] == (0, 0)
    assert crossings(play(game.move("I2", 4), recorder, 2)) == [(1, 0), (0, 0)]
    assert crossings(play(game.move("T", 1), recorder, 2))[RED] == (1, 0)


def test_a_ship_that_unloads_without_sailing_makes_no_crossing():
    game = scene("(R) . ~TI ~ ~ (b)").move("I", 1)
    assert crossings(recorded(game, 2))[RED] == (0, 0)
    assert game["I"].tile == 1


def test_a_ship_that_loads_and_sails_in_one_turn_is_on_a_crossing():
    game = scene("(R) I ~T ~ ~ . ~ ~ ~ (b)").move("T", 4)
    game.post("I", Embark(game["T"].id))
    recorder = SeatRecorder(game.game)
    play(game, recorder, 1)
    assert (game["I"].tile, game["I"].aboard) == (4, game["T"].id)
    assert crossings(play(game.move("I", 5), recorder, 2))[RED] == (1, 0)


@pytest.mark.parametrize(("ship", "counts"), [("TII", (1, 1)), ("T", (0, 0)), ("VL", (0, 0))])
def test_only_a_ship_with_ground_units_aboard_is_a_sunk_crossing(ship, counts):
    game = scene(f"(R) ~ ~{ship} ~z ~ (b)", **{ship[0]: {"strength": 1}}).hunt("z", ship[0])
    assert crossings(recorded(game, 2)) == [counts, (0, 0)]
    assert ship[0] not in game


def test_a_ship_that_surrenders_with_its_seat_is_not_sunk():
    game = scene("(R) ~TI ~ ~ ~ ~ ~ (b)", seats=3)
    recorder = SeatRecorder(game.game)
    play(game.move("T", 3), recorder, 1)
    assert crossings(play(game.order(Concede()), recorder, 1))[RED] == (0, 0)
    assert "T" not in game


def stranded(game, turns=STRANDED_AFTER, counter=None):
    """Return Red's count after the position has stood still for some turns."""
    counter = counter or StrandedCounter(game.game)
    return [counter.count_turn()[RED] for _ in range(turns)][-1]


def test_troops_are_stranded_from_their_fifteenth_turn_and_rear_units_never():
    red, blue = recorded(scene("(M) IS CD ~Y (b)"), 16)
    assert (red.stranded, blue.stranded) == ((0,) * 14 + (2, 2), (0,) * 16)


@pytest.mark.parametrize(
    ("drawing", "count"),
    [
        ("(R) III III . ^ . (b)", 0),
        ("(R) III III . ~ . (b)", 6),
        ("(R) III III . (*) ~ (b)", 6 - TROOPS_PER_TARGET),
        ("(R) III III . p ~ (b)", 6 - TROOPS_PER_TARGET),
        ("(R) III III . p (*) ~ (b)", 6 - 2 * TROOPS_PER_TARGET),
        ("(R) III III ~ i (*) ~ (b)", 6),
        ("(R) III III ~ti ~ (b)", 6),
        ("(R) III ~TII ~ (b)", 3),
        ("III ~ (R) . (b)", 3),
    ],
)
def test_a_rival_city_excuses_every_unit_on_its_land_and_other_targets_a_few(drawing, count):
    assert stranded(scene(drawing)) == count


@pytest.mark.parametrize(
    ("drawing", "integration", "count"),
    [
        ("(R) [III] ~ (b)", 0, 1),
        ("(R) [MIII] ~ (b)", 0, 2),
        ("(R) [MMIII] ~ (b)", 0, 3),
        ("(R) [R] III ~ (b)", 0, 3),
        ("(R) [III] ~ (b)", 100, 3),
    ],
)
def test_only_the_garrison_that_a_city_requires_is_needed(drawing, integration, count):
    cities = to_plain(RULES)["economy"]["cities"]
    cities["city"]["garrison"] = 2 * RULES.occupation.foot_points
    rules = rules_with(RULES, economy={"cities": cities})
    assert stranded(scene(drawing, rules=rules, cities={1: {"integration": integration}})) == count


def test_new_troops_meet_the_need_before_those_that_have_waited():
    game = scene("(R) III . . (*) ~ III ~ (b)")
    counter = StrandedCounter(game.game)
    assert stranded(game, counter=counter) == 3
    for unit in game.game.state.seats[RED].forces.units.values():
        unit.tile = min(unit.tile, 2)
    assert stranded(game, 1, counter) == 6 - TROOPS_PER_TARGET


@pytest.mark.parametrize("away", [2, 3, 5], ids=["at sea", "on other land", "near a rival city"])
def test_the_turns_are_counted_anew_after_a_turn_elsewhere(away):
    game = scene("(R) I ~ . ~ . (b)")
    counter, (unit,) = StrandedCounter(game.game), game.game.state.seats[RED].forces.units.values()
    assert stranded(game, counter=counter) == 1
    unit.tile = away
    assert stranded(game, 1, counter) == 0
    unit.tile = 1
    assert stranded(game, STRANDED_AFTER - 1, counter) == 0
    assert stranded(game, 1, counter) == 1


def test_each_seat_has_its_own_count():
    counter = StrandedCounter(scene("(R) I ~ ii (b)").game)
    last = [counter.count_turn() for _ in range(STRANDED_AFTER)][-1]
    assert (last[RED], last[BLUE]) == (1, 2)
