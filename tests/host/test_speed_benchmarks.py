"""The benchmarks measure what they say. How long anything takes is not tested."""

import json
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from everylastcity.engine.game import Game
from everylastcity.host.parse_ai_seat_names import seats_named
from everylastcity.host.speed_benchmark import game_positions, measurements_and_targets
from everylastcity.host.speed_benchmark.measurements_and_targets import Benchmarks, SampleCounts
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import to_terse
from everylastcity.protocol.game_setup import Setup
from everylastcity.safe_json.packed_json import pack
from everylastcity.session.session import Session, secret_from
from everylastcity.worker import benchmark_calls
from everylastcity.worker.benchmark_calls import BenchmarkCalls, BenchPosition, TimingRequest

DUEL = Setup("skirmish", "pangaea", 4, seats_named(["captain"] * 2), tracks=("verdict",))


def duel(turns):
    session = Session.start(DUEL, secret_from(DUEL.seed))
    for _ in range(turns):
        session.play_ais()
    game = session.game
    return session, BenchPosition(DUEL, game.rules, game.world, game.state, tuple(session.memories))


def armies(position):
    return Counter((unit.owner, unit.type, unit.strength) for unit in position.state.units())


def test_the_kept_position_is_a_standard_game_with_600_units():
    game = game_positions.reference_position().game()
    assert (game.setup.tier, len(game.awaited())) == ("standard", 6)
    assert sum(len(side.forces.units) for side in game.state.seats) >= 600


def test_timed_turns_are_the_turns_that_the_game_would_play():
    session, position = duel(12)
    times = BenchmarkCalls().time_turns(TimingRequest(pack(to_terse(position)), 3))
    for _ in range(3):
        session.play_ais()
    assert len(times.planning) == len(times.resolving) == 3
    assert times.hash == digest(session.snapshot)


def test_copies_have_the_same_armies_and_cities_on_a_map_that_can_be_played():
    _, position = duel(25)
    many = game_positions.tiled_position(position, 3, 2, 400, 300)
    assert armies(many) == Counter({key: 6 * n for key, n in armies(position).items()})
    assert [len(side.forces.cities) for side in many.state.seats] == [
        6 * len(side.forces.cities) for side in position.state.seats
    ]
    timing = TimingRequest(pack(to_terse(many)), 1)
    assert BenchmarkCalls().measure_memory(timing).amounts["peak"] > len(many.world.surface)
    assert list(BenchmarkCalls().time_saving(timing).amounts) == ["saving", "loading"]


def test_a_populated_map_has_the_units_asked_for_and_no_neutral_city():
    game = game_positions.populated_position(duel(25)[1], replace(DUEL, tier="small"), 150).game()
    assert len(list(game.state.units())) == 150
    assert sum(len(side.forces.cities) for side in game.state.seats) == len(game.world.sites)


def test_a_figure_is_the_median_of_the_turns_after_the_first():
    def core(name, request):
        assert (name, json.loads(request)["turns"]) == ("time_turns", 5)
        resolving = [900_000, 900_000, 30_000, 10_000, 80_000]
        return json.dumps({"planning": [5_000] * 5, "resolving": resolving, "hash": ""})

    for in_browser, targets in ((False, [80, 350]), (True, [250, None])):
        figures = Benchmarks(core, SampleCounts(warm_up=2, turns=3), in_browser=in_browser).turn()
        assert [(f.value, f.most) for f in figures] == list(zip([30, 35], targets, strict=True))


@pytest.fixture
def charge(monkeypatch):
    """Stops the benchmarks' clock. `charge` makes each call of a function advance it instead."""
    clock = SimpleNamespace(nanoseconds=0)
    monkeypatch.setattr(benchmark_calls, "process_time_ns", lambda: clock.nanoseconds)

    def charge_for(owner, name, milliseconds):
        function = getattr(owner, name)

        def charged(*arguments):
            clock.nanoseconds += milliseconds * 10**6
            return function(*arguments)

        monkeypatch.setattr(owner, name, charged)

    return charge_for


def test_a_skirmish_is_the_mean_seconds_of_making_and_playing_a_whole_game(
    run, charge, monkeypatch
):
    def short(tier, generator, seed, seats):
        return Setup(tier, generator, seed, seats, last_turn={1: 4, 2: 5, 3: 9}[seed])

    monkeypatch.setattr(measurements_and_targets, "Setup", short)
    charge(Session, "start", 250)
    charge(Session, "play_ais", 1000)
    status, out, _ = run("bench", "skirmish", "--games", "3", "--json")
    mean_turns = (4 + 5 + 9) / 3
    figure = {"what": "A whole game", "value": 0.25 + mean_turns, "unit": "s", "most": 3}
    assert (status, json.loads(out)["benchmarks"]) == (0, {"skirmish": [figure]})


def test_planning_is_timed_apart_from_resolving_and_one_view(charge):
    request = TimingRequest(pack(to_terse(duel(1)[1])), 2)
    charge(benchmark_calls, "plan", 100)
    charge(Game, "view", 1)
    times = BenchmarkCalls().time_turns(request)
    assert (times.planning, times.resolving) == ((202_000, 202_000), (1_000, 1_000))


def test_an_unknown_benchmark_is_refused_with_the_names_of_the_others(run):
    status, _, err = run("bench", "fastest")
    choices = err.splitlines()[-1].partition("choose from")[2]
    assert status == 2
    assert re.findall(r"\w+", choices) == [
        "turn",
        "skirmish",
        "tenfold",
        "area",
        "colossal",
        "battle",
    ]
