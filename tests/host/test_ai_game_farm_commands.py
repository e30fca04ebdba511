"""`everylastcity farm`, on games cut short to keep them quick."""

import json
import os
import re
import socket
from dataclasses import replace
from pathlib import Path

import pytest
from distributed import LocalCluster

from everylastcity.formats.save.verify_save import verify
from everylastcity.host.ai_match_farm import (
    play_game,
    result_journal,
    series_runner,
    series_spec,
)
from everylastcity.host.ai_match_farm.play_game import play_farm_game
from everylastcity.staff import plan_ai_turn


def farm(seats="marshal,cadet", games=4, *more):
    return [
        "farm",
        "--seats",
        seats,
        "--games",
        str(games),
        "--tier",
        "skirmish",
        "--seed",
        "1",
        *more,
    ]


def results(out):
    return {key: value for key, value in json.loads(out).items() if not key.endswith("_ms")}


def test_a_game_of_the_farm_is_the_game_that_sim_plays(run):
    status, out, _ = run(*farm("colonel,cadet", 1, "--json"))
    sim = "sim", "--tier", "skirmish", "--seats", "colonel,cadet", "--seed", "1", "--json"
    game, figures = json.loads(run(*sim)[1]), json.loads(out)
    assert (status, figures["games"], figures["draws"]) == (0, 1, 0)
    assert figures["wins"][game["winner"]] == 1
    assert figures["by_track"] == {game["track"]: 1}
    assert figures["pace"]["median_turns"] == game["turns"]


def test_each_seed_is_played_from_both_seats_and_wins_go_by_the_order_given(run, played):
    figures = json.loads(run(*farm("marshal,turtle", 5, "--json"))[1])
    seatings = [(b.setup.seed, b.setup.seats[0].player) for b in played]
    assert seatings == [
        (1, "marshal"),
        (1, "turtle"),
        (2, "marshal"),
        (2, "turtle"),
        (3, "marshal"),
    ]
    winners = [(spec.setup.seats, play_farm_game(spec).winner) for spec in played]
    names = [seats[winner].player for seats, winner in winners if winner is not None]
    assert figures["wins"] == [names.count("marshal"), names.count("turtle")]
    assert sum(figures["wins"]) + figures["draws"] == figures["games"] == 5


def test_equals_play_each_seed_once_and_it_is_evidence_only_once(run, played):
    figures = json.loads(run(*farm("cadet,cadet", 4, "--json"))[1])
    assert (len(played), figures["games"], figures["pace"]["distinct_games"]) == (2, 4, 2)
    assert figures["wins"][0] == figures["wins"][1]


def test_its_journal_says_who_sat_where_on_each_seed(run, played):
    run(*farm("marshal,cadet", 3, "--out", "farm", "--seed", "7"))
    games = [json.loads(line) for line in Path("farm/journal.jsonl").read_text().split()]
    assert sorted((game["seed"], game["seats"]) for game in games) == [
        (7, ["cadet", "marshal"]),
        (7, ["marshal", "cadet"]),
        (8, ["marshal", "cadet"]),
    ]


def test_it_resumes_from_its_journal_even_if_the_last_line_was_cut_short(run, played):
    whole = results(run(*farm(), "--json")[1])
    run(*farm("marshal,cadet", 3, "--out", "farm"))
    kept = Path("farm/journal.jsonl")
    kept.write_bytes(kept.read_bytes()[:-50])
    played.clear()
    assert results(run(*farm(), "--out", "farm", "--json")[1]) == whole
    assert len(played) == 2
    run(*farm(), "--out", "farm")
    assert len(played) == 2


def test_results_of_other_code_are_not_resumed(run, played, monkeypatch):
    run(*farm("marshal,cadet", 1, "--out", "farm"))
    monkeypatch.setattr(result_journal, "fingerprint", lambda: "another")
    run(*farm("marshal,cadet", 1, "--out", "farm"))
    assert len(played) == 2


def test_the_sequential_test_stops_after_a_whole_seed(run, monkeypatch, played):
    won = replace(
        play_farm_game(next(series_spec.Series(("cadet", "cadet"), 1).game_specs())[1]), winner=0
    )
    monkeypatch.setattr(
        series_runner,
        "play_farm_game",
        lambda b: replace(won, winner=int(b.setup.seats[1].player == "marshal")),
    )
    figures = json.loads(run(*farm("marshal,cadet", 200, "--sprt", "50,70", "--json"))[1])
    assert (figures["games"], figures["test"]) == (10, "high")
    figures = json.loads(run(*farm("cadet,marshal", 200, "--sprt", "50,70", "--json"))[1])
    assert (figures["games"], figures["test"]) == (6, "low")


def test_a_crashed_game_is_kept_as_a_save_and_the_rest_go_on(run, played, monkeypatch):
    plan = plan_ai_turn.plan

    def faulty(view, memory, habits):
        if view.turn == 5 and view.seats[0].player == "cadet":
            raise ZeroDivisionError("on purpose")
        return plan(view, memory, habits)

    monkeypatch.setattr(plan_ai_turn, "plan", faulty)
    status, out, err = run(*farm("marshal,cadet", 2, "--json"))
    (crash,) = json.loads(out)["crashes"]
    assert (status, json.loads(out)["games"]) == (1, 1)
    assert f"a game crashed, and is kept as {crash}" in err
    assert verify(Path(crash).read_bytes()).turn == 5
    assert "ZeroDivisionError: on purpose" in Path(crash.replace(".json.gz", ".txt")).read_text()


@pytest.mark.parametrize("check", ["check_invariants", "verify"])
def test_a_checked_game_is_the_same_game_and_crashes_if_a_check_fails(
    run, played, monkeypatch, check
):
    def faulty(*_):
        raise ValueError("on purpose")

    arguments = farm("marshal,cadet", 1, "--json")
    assert results(run(*arguments, "--check")[1]) == results(run(*arguments)[1])
    monkeypatch.setattr(play_game, check, faulty)
    assert run(*arguments)[0] == 0
    status, out, _ = run(*arguments, "--check")
    assert (status, len(json.loads(out)["crashes"])) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_changed_habits_are_the_first_entrants_alone(run, played, encoding):
    Path("idle.toml").write_text("breadth = 0\r\nfarthest = 1\r\n", encoding=encoding)
    out = run(*farm("captain,captain", 2, "--habits", "idle.toml", "--json"))[1]
    assert json.loads(out)["wins"] == [0, 2]


def test_each_ai_seats_chance_and_slowest_turn_are_recorded(short, monkeypatch):
    plan, clock = plan_ai_turn.plan, [0]

    def hopeful(view, memory, habits):
        orders, memory = plan(view, memory, habits)
        if memory:
            memory["report"]["estimate"]["chance"] = view.turn
            clock[0] += 3 if view.turn == 2 else 1
        return orders, memory

    monkeypatch.setattr(plan_ai_turn, "plan", hopeful)
    monkeypatch.setattr(play_game, "process_time", lambda: clock[0])
    result = play_farm_game(next(series_spec.Series(("sentry", "cadet"), 1).game_specs())[1])
    turns = len(result.accounts.turns)
    assert result.chances == ((None,) * turns, tuple(range(1, turns + 1)))
    assert (result.slowest, result.thought) == ((0, 3_000_000), (0, (turns + 2) * 1_000_000))


def test_the_report_is_one_page_with_plots_and_nothing_from_outside(run, played):
    status, out, _ = run(*farm("marshal:lancer,cadet", 2, "--out", "farm"))
    page = Path("farm/report.html").read_text("utf-8")
    assert (status, page.count("<svg")) == (0, 6 + ("Brier score" in out))
    assert "Score of marshal:lancer" in out
    assert "City payback" in page
    assert not re.search(r"(src|href)=.https?:", page)


def test_a_real_cluster_gives_what_local_processes_do(run, short):
    local = results(run(*farm(), "--json")[1])
    options = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(**options, dashboard_address=None, scheduler_port=0) as cluster:
        status, out, _ = run(*farm(), "--scheduler", cluster.scheduler_address, "--json")
        assert len(cluster.scheduler.transition_log) > 0
    assert (status, results(out)) == (0, local)


def test_a_scheduler_that_does_not_answer_is_named(run, monkeypatch):
    monkeypatch.setattr(series_runner, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, _, err = run(*farm(), "--scheduler", address)
    assert (status, err.count("\n")) == (1, 1)
    assert f"cannot reach a scheduler at {address}" in err


def die(_):
    os._exit(1)


def test_a_worker_that_dies_ends_the_farm_with_one_line(run, monkeypatch):
    monkeypatch.setattr(series_runner, "play_farm_game", die)
    status, _, err = run(*farm())
    assert status == 1
    assert "a worker died" in err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (farm("captain"), 2, "at least two"),
        (farm("captain,human"), 2, "'human' is not an AI"),
        (farm("captain:rash,cadet"), 2, "'rash' is not a personality"),
        (farm("rush:lancer,cadet"), 2, "only a Rank has a personality"),
        (farm("cadet,cadet", 0), 2, "from 1 to"),
        (farm("cadet,cadet,cadet"), 1, "seats"),
        (farm("cadet,cadet", 2, "--sprt", "60,50"), 2, "the lower first"),
        (farm("cadet,cadet", 2, "--habits", "none.toml"), 1, "cannot read none.toml"),
        (farm("cadet,cadet", 2, "--habits", "typo.toml"), 1, "cation"),
        (farm("sentry,cadet", 2, "--habits", "typo.toml"), 1, "cannot be changed"),
        (farm("cadet,cadet", 2, "--out", "typo.toml"), 1, "cannot use typo.toml"),
    ],
)
def test_what_cannot_be_played_is_refused(run, arguments, status, cause):
    Path("typo.toml").write_text("cation = 3")
    found, out, err = run(*arguments)
    assert (found, out) == (status, "")
    assert cause in err
