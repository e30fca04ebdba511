"""docs/rules/victory.md: needs on generated maps, the setups that are refused, and handicaps."""

import os
from dataclasses import replace
from typing import get_args

import pytest

from ascii_scenes import STANDARD
from everylastcity.advisor.economy.conquest_cost import cost_of_conquest
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.content.map_generation_schema import Generator
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.game import Game, make_world
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.engine.victory.goal_thresholds import SetupError, goal_candidates
from everylastcity.protocol.game_setup import Handicap, SeatSetup, Setup
from everylastcity.protocol.orders import Commit, SetPosture, SetQueue
from everylastcity.protocol.postures import Take
from everylastcity.rules.victory import need_at
from everylastcity.rules.works_and_manpower_income import total_levy, total_works
from everylastcity.session.session import Session, scenario_setup

SOAK = os.environ.get("ELC_SOAK") == "1"
TIERS = tuple(STANDARD.maps.tiers) if SOAK else ("skirmish",)
KEYS = tuple(track.key for track in STANDARD.victory.tracks)


def setup(tier="skirmish", generator="pangaea", seats=2, handicap=None, **terms):
    chosen = [SeatSetup(f"Seat {n}", "human") for n in range(seats)]
    chosen[0] = replace(chosen[0], handicap=handicap or Handicap())
    return Setup(tier, generator, 3, tuple(chosen), **terms)


def sit_at_home(game):
    """Play a turn in which each seat only takes its Homeland and raises its Industry."""
    turn = game.state.turn
    for seat in game.awaited():
        forces = game.state.seats[seat].forces
        wanted = [tile for tile in forces.homeland if tile not in forces.cities]
        for unit in (unit for unit in forces.units.values() if unit.stance and not unit.posture):
            for tile in wanted[unit.id % 2 :][:1] or wanted[:1]:
                game.apply(seat, SetPosture((unit.id,), Take(tile)))
        for city in forces.cities.values():
            game.apply(seat, SetQueue(city.tile, (INDUSTRY,)))
        game.apply(seat, Commit(turn))


@pytest.mark.rule("VC-23", "VC-25")
@pytest.mark.parametrize("generator", get_args(Generator))
@pytest.mark.parametrize("tier", TIERS)
def test_no_track_is_met_at_the_start_or_by_sitting_in_the_homeland(tier, generator):
    terms = setup(tier, generator, min(4, STANDARD.maps.tiers[tier].most_seats), last_turn=60)
    world = make_world(STANDARD, terms)
    playable = tuple(c.goal.track for c in goal_candidates(STANDARD, terms, world) if not c.fault)
    assert set(KEYS) - set(playable) <= {"admiralty"}
    game = Game.create(replace(terms, tracks=playable), STANDARD, 0, world)
    lowest = [need_at(STANDARD, goal, 60, 10_000) for goal in game.state.goals]
    while not game.state.outcome:
        for side in game.state.seats:
            assert all(t.have < need for t, need in zip(side.tracks, lowest, strict=False))
        sit_at_home(game)
    assert (game.state.outcome.track, game.state.turn) == ("verdict", 61)
    assert [(side.standing, side.tenure) for side in game.state.seats] == [(20, 0)] * len(
        terms.seats
    )


@pytest.mark.rule("VC-23", "VC-11", "VC-16", "VC-18")
def test_the_needs_are_the_written_shares_of_the_map():
    game = Game.create(setup(tracks=KEYS), STANDARD, 0)
    cities = [c for o in game.state.owners() for c in game.state.forces_of(o).cities.values()]

    def whole(town, city, metropolis, trait):
        sizes = {"town": town, "city": city, "metropolis": metropolis}
        extras = (getattr(STANDARD.traits[name], trait, 0) for c in cities for name in c.traits)
        return sum(sizes[each.size] for each in cities) + sum(extras)

    standing, works = whole(2, 4, 8, "standing"), whole(6, 12, 20, "works")
    assert {goal.track: goal.need for goal in game.state.goals} == {
        "conquest": 1,
        "capitals": 2,
        "hegemony": 4,
        "keys": 4,
        "crown": 1,
        "concord": 6,
        "dominion": -(-standing * 3 // 5),
        "arsenal": -(-works * 4 // 5),
        "muster": 6 * sum(city.population // 10 for city in cities),
        "admiralty": -(-2 * sum(city.port for city in cities) // 3),
        "attrition": 6 * works,
        "tenure": 20 * standing,
        "liberation": 6,
        "verdict": 120,
    }


@pytest.mark.rule("VC-15")
@pytest.mark.parametrize("generator", get_args(Generator))
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_crown_is_a_neutral_metropolis_or_two_on_a_mirrored_map(generator, mirrored):
    game = Game.create(
        setup(generator=generator, mirrored=mirrored, tracks=("crown",)), STANDARD, 0
    )
    (goal,) = game.state.goals
    sizes = [game.state.neutral.cities[tile].size for tile in goal.places]
    assert sizes == ["metropolis"] * goal.need == ["metropolis"] * (1 + mirrored)


FORTY = scenario_setup(standard_scenarios()["five-against-forty"], ["human"] * 2)


@pytest.mark.rule("VC-23", "VC-24")
@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (setup(tracks=("muster",), ruleset="simplified"), "Muster .* nothing for it to count"),
        (setup(tracks=("arsenal",), handicap=Handicap(works=400)), "Arsenal .* a Homeland alone"),
        (setup(tracks=("glory",)), "'glory' is not a Track: choose from conquest, dominion"),
        (replace(FORTY, tracks=("admiralty",)), "Admiralty .* at the start"),
        pytest.param(
            setup("huge", handicap=Handicap(full_vision=True)),
            "full vision needs a map of at most",
            marks=pytest.mark.untraced,
        ),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause(terms, cause):
    with pytest.raises(SetupError, match=cause):
        Session.start(terms, 0)


@pytest.mark.rule("VC-23", "VC-26")
def test_a_game_has_the_usual_tracks_and_a_scenario_its_own():
    def tracks(terms):
        return [track.name for track in Session.start(terms, 0).view(0).seats[0].tracks]

    assert tracks(setup()) == ["conquest", "dominion", "capitals", "verdict", "ultimatum"]
    assert tracks(FORTY) == ["conquest", "attrition", "verdict"]
    assert tracks(setup(tracks=("verdict", "crown", "crown"))) == ["crown", "verdict", "ultimatum"]


@pytest.mark.rule("VC-24")
def test_a_handicap_scales_one_seats_cities_and_forecasts_and_is_public():
    handicap = Handicap(works=150, levy=50)
    game = Game.create(setup(handicap=handicap), STANDARD, 0)
    town = min(
        game.view(0).forces.claims, key=lambda t: game.view(0).knowledge.cities[t].size != "town"
    )
    promised = cost_of_conquest(TurnProjection(game.view(0)), town)
    assert (promised.works.total, promised.levy) == (9, 1)
    assert [part.term for part in promised.works.parts] == ["base", "handicap"]
    assert [total_works(STANDARD, side.forces) for side in game.state.seats] == [30, 20]
    for _ in range(8):
        sit_at_home(game)
    assert [total_levy(STANDARD, side.forces) for side in game.state.seats] == [12, 26]
    assert [seat.handicap for seat in game.view(1).seats] == [handicap, Handicap()]


@pytest.mark.rule("VC-24")
def test_full_vision_shows_one_seat_everything_and_the_other_nothing_more():
    cheating = Game.create(setup(handicap=Handicap(full_vision=True)), STANDARD, 0)
    honest = Game.create(setup(), STANDARD, 0)
    for game in (cheating, honest):
        sit_at_home(game)
        check_invariants(STANDARD, game.world, game.state)
    known = cheating.view(0).knowledge
    assert len(known.sight) == cheating.world.grid.size
    foreign = [unit.tile for unit in cheating.state.units() if unit.owner != 0]
    assert sorted(each.tile for each in known.contacts.values() if each.detail) == sorted(foreign)
    assert cheating.view(1).knowledge == honest.view(1).knowledge
