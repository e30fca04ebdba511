"""docs/rules/nations.md: choosing a nation, and what it starts with."""

from dataclasses import replace

import pytest

from ascii_scenes import STANDARD
from everylastcity import Match
from everylastcity.content.scenarios import standard_lessons
from everylastcity.engine.game import Game
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.session import Session, ruleset_for, scenario_setup
from sample_games import with_nations


def started(*nations, tier="border"):
    seats = tuple(SeatSetup("A", "human", nation=nation) for nation in nations)
    return Session.start(Setup(tier, "pangaea", 3, seats), 7)


def homeland_names(session, seat):
    view = session.view(seat)
    return [view.knowledge.cities[tile].name for tile in view.forces.homeland]


def lesson_with(nation):
    lesson = next(iter(standard_lessons().values()))
    return replace(lesson, sides=(replace(lesson.sides[0], nation=nation), *lesson.sides[1:]))


@pytest.mark.rule("NA-1")
def test_every_seat_sees_each_nation_and_its_card():
    for seat in (0, 1):
        view = started("steppe", None).view(seat)
        assert [each.nation for each in view.seats] == ["steppe", None]
        assert view.rules.nations == {"steppe": STANDARD.nations["steppe"]}


@pytest.mark.rule("NA-1")
def test_a_game_without_nations_has_nothing_of_them():
    assert started(None, None).game.rules == replace(STANDARD, nations={})


@pytest.mark.rule("NA-1")
def test_an_unknown_nation_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'stepe' is not a nation: choose from cantons, commune"):
        Match.new(with_nations("stepe", None))


def test_a_ruleset_that_was_not_made_for_the_seats_is_refused():
    with pytest.raises(SetupError, match="nations"):
        Game.create(started("steppe", None).game.setup, STANDARD, 0)


@pytest.mark.rule("NA-2")
def test_a_scenario_gives_a_side_its_nation_and_leaves_the_other_to_choose():
    setup = scenario_setup(lesson_with("league"), ["human", "sentry"])
    other = replace(setup, seats=(setup.seats[0], replace(setup.seats[1], nation="guilds")))
    view = Session.start(other, 0).view(0)
    assert [each.nation for each in view.seats] == ["league", "guilds"]
    assert {city.nation for city in view.forces.cities.values()} == {"league"}
    with pytest.raises(SetupError, match="play The Sea League"):
        ruleset_for(
            replace(setup, seats=(replace(setup.seats[0], nation="guilds"), setup.seats[1]))
        )


@pytest.mark.rule("NA-9", "NA-10")
def test_a_drawn_scenario_keeps_its_own_units_and_names():
    views = [
        Session.start(scenario_setup(lesson_with(nation), ["human", "sentry"]), 0).view(0)
        for nation in (None, "steppe")
    ]
    plain, national = ([unit.type for unit in view.forces.units.values()] for view in views)
    assert plain == national
    assert views[0].knowledge.cities == views[1].knowledge.cities


@pytest.mark.rule("NA-9")
@pytest.mark.parametrize("key", STANDARD.nations)
def test_a_nation_starts_with_its_units_and_its_doctrine(key):
    nation, forces = STANDARD.nations[key], started(key, None).view(0).forces
    start = nation.starting_units or STANDARD.economy.starting_units
    assert tuple(unit.type for unit in forces.units.values()) == start
    own = list(forces.doctrines.values())[len(STANDARD.economy.doctrines) :]
    assert [(each.name, each.ratio) for each in own] == [(nation.name, nation.doctrine)] * bool(
        nation.doctrine
    )


@pytest.mark.rule("NA-10")
def test_a_homeland_has_its_nations_names_until_they_run_out():
    session, plain = started(*["league"] * 4, tier="small"), started(*[None] * 4, tier="small")
    names = [name for seat in range(4) for name in homeland_names(session, seat)]
    own = STANDARD.nations["league"].cities
    assert (tuple(names[: len(own)]), names[len(own) :]) == (own, homeland_names(plain, 3))
    assert session.game.world == plain.game.world


def test_each_standard_nation_has_all_that_its_card_shows_and_an_early_unit():
    nations = STANDARD.nations.values()
    for nation in nations:
        [unit] = nation.units.values()
        assert all((nation.about, nation.rule, nation.bends, unit.purpose))
        assert unit.industry <= 2
    for values in (
        [nation.emblem for nation in nations],
        [nation.bends[0].figure for nation in nations],
        [name for nation in nations for name in nation.cities],
        [unit.icon for units in (STANDARD, *nations) for unit in units.units.values()],
    ):
        assert len(set(values)) == len(values)
