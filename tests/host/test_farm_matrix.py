"""`everylastcity matrix`: its file, its kept bots and its targets."""

import json
from pathlib import Path
from typing import get_args

import pytest

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.host.ai_match_farm import kept_bots, matrix_file, series_runner
from everylastcity.host.ai_match_farm.standard_series_targets import MetricName
from everylastcity.host.parse_ai_seat_names import PERSONALITIES, PLAYERS
from made_up_farm_games import made_up_duel, made_up_seat

BUILDABLE = [name for name, kind in standard_ruleset().units.items() if kind.buildable]


def every_series():
    return [entry.series for group in matrix_file.matrix_groups() for entry in group.entries]


def unseated_bots():
    seated = {name for series in every_series() for name in series.seats}
    return [name for name in kept_bots.kept_bot_names() if name not in seated]


def test_the_matrix_covers_every_player_personality_and_generator():
    every = every_series()
    names = {part for each in every for name in each.seats for part in name.split(":")}
    assert names >= {*PLAYERS, *PERSONALITIES} - {"sentry"}
    generators = {"pangaea", "continents", "archipelago", "highlands"}
    assert {each.generator for each in every} == generators
    assert {each.tier for each in every} >= {"skirmish", "small", "standard"}
    assert all(next(each.game_specs()) for each in every)


def test_each_kept_bot_is_in_some_series():
    assert kept_bots.FOLDER.is_dir()
    assert unseated_bots() == []


@pytest.fixture
def matrix(run, monkeypatch):
    """Run the command on a matrix of the test's own, with the kept bots in `bots/`."""
    Path("bots").mkdir()
    monkeypatch.setattr(kept_bots, "FOLDER", Path("bots"))
    monkeypatch.setattr(matrix_file, "FILE", Path("matrix.toml"))

    def with_text(text, *arguments):
        Path("matrix.toml").write_text(text)
        return run("matrix", *arguments)

    return with_text


def test_it_seats_a_kept_bot_and_an_old_release(matrix, played):
    for name in ("quits.py", "spare.py"):
        Path("bots", name).write_text("def plan(v, m):\n  return [{'kind': 'concede'}], 'gone'")
    text = """[outsiders]
        games = 1
        targets = { wins = { least = 80 } }
        series = [{ seats = ["marshal", "quits.py"] }, { seats = ["marshal@0.1.0", "quits.py"] }]"""
    status, out, _ = matrix(text, "--json")
    assert (status, [each["wins"] for each in json.loads(out)]) == (0, [[1, 0], [1, 0]])
    assert [spec.releases for spec in played] == [{}, {0: "0.1.0"}]
    assert unseated_bots() == ["spare.py"]


@pytest.fixture
def results(monkeypatch, played):
    """The made-up result of each seed, which takes the place of playing it."""
    by_seed = {}
    monkeypatch.setattr(series_runner, "play_farm_game", lambda spec: by_seed[spec.setup.seed])
    return by_seed


DUELS = '[duels]\nseats = ["marshal", "cadet"]\nrotate = false\n'


def test_every_target_reads_its_own_figure(matrix, results):
    seats = made_up_seat(crossings=8, sunk=1, stranded=(0, 0, 0, 3, 3, 3)), made_up_seat()
    for seed in range(1, 6):
        results[seed] = made_up_duel(
            {1: 5 + 2 * seed},
            winner=int(seed == 5),
            early=seed > 2,
            track="crown" if seed > 3 else "keys",
            seats=seats,
            slowest=(1000 * seed, 9000),
            chances=((90, 90, 90), (10, None, None)),
        )
    targets = ", ".join(f"{name} = {{}}" for name in get_args(MetricName))
    _, out, _ = matrix(f"{DUELS}series = [{{ games = 5, targets = {{ {targets} }} }}]", "--json")
    (series,) = json.loads(out)
    assert {each["name"]: each["value"] for each in series["targets"]} == {
        "wins": 80,
        "early_wins": 40,
        "first_seat": 80,
        "ended_early": 60,
        "leader_won": 80,
        "commonest_track": 60,
        "few_captures": 20,
        "crossings_sunk": 12.5,
        "stranded": 15,
        "late_stranded": 30,
        "never_decided": 20,
        "turns_after_decided": 3,
        "brier": 17,
        "calibration_error": 10,
        "payback": None,
        "planning": 1,
        "slowest_turn": 5,
    }
    assert series["missed"] == ["payback could not be measured"]


@pytest.mark.parametrize(
    ("wins", "missed"),
    [(12, ["wins is 60, under 65"]), (13, []), (17, []), (18, ["wins is 90, over 85"])],
)
def test_a_target_has_two_bounds_and_a_miss_fails_the_matrix(matrix, results, wins, missed):
    results |= {seed: made_up_duel(winner=int(seed > wins)) for seed in range(1, 21)}
    text = DUELS + "series = [{ games = 20, targets = { wins = { least = 65, most = 85 } } }]"
    status, out, _ = matrix(text, "--out", "night")
    page = Path("night/report.html").read_text("utf-8")
    assert status == len(missed) == out.count("MISSED")
    for shown in (f"{wins} of 20: {5 * wins}.0% (", "; target 65 to 85", *missed):
        assert (shown in out, shown in page) == (True, True)


def test_only_and_games_shorten_the_matrix(matrix, results):
    results[1] = made_up_duel()
    series = "series = [{ games = 9 }]\n"
    text = DUELS + series + DUELS.replace("duels", "others") + series
    _, out, _ = matrix(text, "--only", "others", "--games", "1", "--json")
    assert [(each["group"], each["games"]) for each in json.loads(out)] == [("others", 1)]


def test_a_forfeited_turn_fails_a_series(matrix, results):
    results[1] = made_up_duel(forfeits=(0, 2))
    status, out, _ = matrix(DUELS + "series = [{ games = 1 }]", "--json")
    assert (status, json.loads(out)[0]["missed"]) == (1, ["cadet forfeited 2 of its turns"])


def test_each_type_needs_its_share_of_works_in_some_series_of_the_unchanged_player(matrix, results):
    def spending(*types):
        return made_up_seat(works=dict.fromkeys(types, 1000) | {rare: 1})

    rare, first, *others = BUILDABLE
    all_rare = made_up_seat(works={rare: 1000})
    results[1] = made_up_duel(seats=(spending(first), all_rare))
    results[2] = made_up_duel(seats=(all_rare, spending(*others)))
    text = """[mix]
        games = 1
        group_targets = { works_on_each_type = { player = "marshal", least = 1 } }
        series = [
            { seats = ["marshal", "cadet"], seed = 1 },
            { seats = ["marshal", "marshal"], seed = 2, habits = { cadre_value = 0 } },
        ]"""
    status, out, _ = matrix(text, "--json")
    early, last = json.loads(out)
    assert (status, early["missed"], len(last["group_targets"])) == (1, [], len(BUILDABLE))
    assert last["missed"] == [f"in the group, works on {rare} is 0.1, under 1"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("series = []", "there is no series"),
        ("series = [{ targets = { stranding = {} } }]", "stranding"),
        ("series = [{ seats = ['marshal', 'lost.py'] }]", "'lost.py' is not a kept bot"),
        ("series = [{ seats = ['marshal', 'empty.py'] }]", "empty.py: it is empty"),
        ("series = [{ seats = ['marshal', 'marshal@9'] }]", "'9' is not a release"),
        ("series = [{ tier = 'vast' }]", "'vast' is not a tier"),
        ("series = [{ habits = { cation = 1 } }]", "cation"),
        ("series = [{ seats = ['cadet@0.1.0', 'cadet'], habits = { a = 1 } }]", "cannot change"),
        ("group_targets.works_on_each_type.player = 'general'\nseries = [{}]", "no series seats"),
    ],
)
def test_a_fault_in_the_file_is_named_before_any_game_is_played(matrix, played, fault, cause):
    Path("bots/empty.py").write_text("")
    start = '[good]\nseries = [{ seats = ["cadet", "cadet"], games = 1 }]\n'
    status, out, err = matrix(f"{start}{DUELS}games = 1\n{fault}")
    assert (status, out, played) == (1, "", [])
    assert "matrix.toml: in [duels], " in err
    assert cause in err
