"""`everylastcity sim`, `everylastcity verify` and `everylastcity replay`."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from everylastcity import Match
from everylastcity.host.simulate_ai_game import format_summary
from tools.paths_and_subprocesses import EXAMPLES

DUEL = ["sim", "--tier", "skirmish", "--seats", "captain,captain", "--seed", "1"]
SHORT = [*DUEL, "--turns", "3"]
SCENARIO = ["sim", "--scenario", "five-against-forty"]


def launch(*arguments):
    command = [sys.executable, "-m", "everylastcity", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, done.stdout, done.stderr


def test_progress_is_shown_in_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/3" in run(*SHORT)[2]


def test_a_whole_game_is_played_saved_and_verified():
    status, out, progress = launch(*DUEL, "--json", "--out", "game.json.gz")
    result = json.loads(out)
    assert (status, progress) == (0, "")
    assert list(result) == ["turns", "winner", "track", "hash", "seats"]
    assert [list(seat) for seat in result["seats"]] == [["cities", "units", "works", "levy"]] * 2

    match = Match.load(gzip.decompress(Path("game.json.gz").read_bytes()))
    assert match.view(0)["outcome"] == {"winner": result["winner"], "track": result["track"]}
    assert (match.turn - 1, match.hash) == (result["turns"], result["hash"])
    for seat, row in enumerate(result["seats"]):
        forces = match.view(seat)["forces"]
        assert (row["cities"], row["units"]) == (len(forces["cities"]), len(forces["units"]))

    said = f"game.json.gz: all {result['turns']} turns replay to their hashes ({match.hash})\n"
    assert launch("verify", "game.json.gz") == (0, said, "")


def test_another_process_plays_the_same_game(run, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    arguments = *DUEL, "--turns", "12", "--json"
    assert launch(*arguments)[1] == run(*arguments)[1]


def test_a_damaged_file_fails_with_one_line(run):
    run(*SHORT, "--out", "game.json")
    Path("cut.json").write_bytes(Path("game.json").read_bytes()[:5000])
    assert launch("verify", "cut.json") == (1, "", "everylastcity: cut.json: it is cut short\n")


def test_verify_names_the_first_turn_that_differs(run):
    run(*SHORT, "--out", "game.json")
    save = json.loads(Path("game.json").read_bytes())
    save["history"][1]["hash"] = save["history"][2]["hash"] = "0" * 16
    Path("game.json").write_text(json.dumps(save))
    status, out, error = run("verify", "game.json")
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert error.startswith("everylastcity: game.json: turn 1 replays to hash")


@pytest.mark.parametrize("path", ["missing.json", "."])
def test_verify_says_when_it_cannot_read_a_file(run, path):
    status, _, error = run("verify", path)
    assert (status, error.count("\n")) == (1, 1)
    assert error.startswith(f"everylastcity: cannot read {path}: ")


def test_the_opening_is_one_metropolis_and_three_units(run):
    result = json.loads(run(*DUEL, "--turns", "0", "--json")[1])
    assert (result["turns"], result["winner"], result["track"]) == (0, None, None)
    assert result["seats"] == [{"cities": 1, "units": 3, "works": 20, "levy": 12}] * 2


def test_the_scenario_opens_with_the_figures_of_the_worked_example(run):
    seats = json.loads(run(*SCENARIO, "--turns", "0", "--json")[1])["seats"]
    figures = [(seat["cities"], seat["works"], seat["levy"]) for seat in seats]
    assert figures == [(5, 56, 26), (40, 240, 80)]


@pytest.mark.parametrize("ruleset", ["standard", "simplified"])
def test_the_captain_plays_the_scenario_and_its_save_verifies(run, ruleset):
    status, out, _ = run(*SCENARIO, "--ruleset", ruleset, "--turns", "12", "--json", "--out", "s")
    said = f"s: all 12 turns replay to their hashes ({json.loads(out)['hash']})\n"
    assert (status, run("verify", "s")) == (0, (0, said, ""))


def test_the_simplified_ruleset_has_armies_but_no_levy(run):
    seats = json.loads(run(*DUEL, "--ruleset", "simplified", "--turns", "12", "--json")[1])["seats"]
    assert [seat["levy"] for seat in seats] == [0, 0]
    assert all(seat["units"] > 3 for seat in seats)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["sim", "--seed", "1"], 2, "required: --tier, --seats"),
        ([*SCENARIO, "--tier", "small"], 2, "it takes no --tier"),
        ([*SCENARIO, "--seats", "captain,captain,captain"], 1, "seats"),
        (["sim", "--scenario", "armada"], 2, "invalid choice: 'armada'"),
        ([*SHORT, "--ruleset", "house"], 2, "invalid choice: 'house'"),
    ],
)
def test_a_game_needs_either_a_scenario_or_a_tier_seats_and_a_seed(run, arguments, status, cause):
    result = run(*arguments)
    assert result[:2] == (status, "")
    assert cause in result[2].splitlines()[-1]


def test_each_seed_and_generator_gives_its_own_game_and_pangaea_is_the_default(run):
    def result(*more):
        return run(*DUEL, "--turns", "1", "--json", *more)[1]

    names = "pangaea", "continents", "archipelago", "highlands"
    results = [result("--generator", name) for name in names]
    assert len({*results, result("--seed", "2")}) == 5
    assert result() == result("--seats", "Captain, CAPTAIN", "--tier", "Skirmish") == results[0]


def test_without_json_it_prints_a_table(run):
    heading, columns, *rows = run(*SHORT)[1].splitlines()
    assert heading.startswith("No winner yet after 3 turns.")
    assert columns.split() == ["seat", "cities", "units", "works", "levy"]
    assert [row.split()[0] for row in rows] == ["0", "1"]


@pytest.mark.parametrize(("winner", "words"), [(0, "Seat 0 wins by"), (None, "A draw by")])
def test_the_ending_is_put_in_words(winner, words):
    result = {"turns": 9, "winner": winner, "track": "verdict", "hash": "ab", "seats": []}
    assert format_summary(result).startswith(f"{words} Verdict after 9 turns.")


@pytest.mark.parametrize(
    ("option", "value", "status", "cause"),
    [
        ("--tier", "vast", 2, "invalid choice: 'vast'"),
        ("--generator", "moon", 2, "invalid choice: 'moon'"),
        ("--seats", "captain,human", 2, "'human' is not an AI; choose from cadet, lieutenant"),
        ("--seats", "captain", 1, "seats"),
        ("--seats", "captain,captain,captain", 1, "seats"),
        ("--seed", "-1", 2, "expected a whole number from 0 to"),
        ("--seed", str(2**53), 2, "expected a whole number from 0 to"),
        ("--turns", "many", 2, "found 'many'"),
        ("--out", ".", 1, "cannot write .: it is a folder"),
        ("--out", "nowhere/game.json", 1, "its folder does not exist"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(run, option, value, status, cause):
    result = run(*SHORT, option, value)
    assert result[:2] == (status, "")
    assert cause in result[2].splitlines()[-1]


def test_a_failed_write_spares_the_file_that_was_there(run, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("game.json").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    status, _, error = run(*SHORT, "--out", "game.json")
    assert status == 1
    assert error.endswith("cannot write game.json: No space left on device\n")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"game.json": "earlier"}


def test_sim_plays_for_the_tracks_that_it_is_given_and_names_the_one_that_won(run):
    # The AI might win by an Ultimatum first, and the Marcher never issues one.
    seats = ",".join([str(EXAMPLES / "marcher.py")] * 2)
    status, out, _ = run(*DUEL, "--seats", seats, "--tracks", "Tenure, liberation,", "--json")
    assert (status, json.loads(out)["track"]) == (0, "tenure")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("--tracks", "glory"), 2, "'glory' is not a Track; choose from conquest, dominion"),
        (("--tracks", ""), 2, "'' is not a Track"),
        (("--tracks", "muster", "--ruleset", "simplified"), 1, "Muster cannot be played"),
    ],
)
def test_sim_refuses_tracks_that_cannot_be_played(run, arguments, status, cause):
    found, out, error = run(*SHORT, *arguments)
    assert (found, out, cause in error.splitlines()[-1]) == (status, "", True)


def test_replay_tells_a_game_with_its_terms_through_all_eyes_or_one_seats(run):
    run(*SHORT, "--out", "game.json")
    status, whole, _ = run("replay", "game.json")
    assert status == 0
    assert whole.startswith("Every Last City: skirmish pangaea, standard rules\nSeat 0: Captain 1")
    assert whole.endswith("\nThe game is not over. Turn 4 is next.\n")
    assert whole.count("\nTurn ") == 3
    assert "Captain 1 took" in whole
    _, own, _ = run("replay", "game.json", "--seat", "1")
    assert ("Captain 2 took" in own, "Captain 1 took" in own) == (True, False)
    assert run("replay", "game.json", "--seat", "2")[::2] == (
        1,
        "everylastcity: game.json: there is no seat 2\n",
    )


def test_replay_keeps_a_running_games_fog_discloses_handicaps_and_prints_names_as_text(run):
    seats = [
        {"name": "سلمى\x1b[2J\n\u202e", "player": "human"},
        {"name": "Foe", "player": "captain", "handicap": {"works": 150, "full_vision": True}},
    ]
    match = Match.new({"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats})
    for turn in (1, 2, 3):
        match.play_ais()
        match.order(0, {"kind": "commit", "turn": turn})
    Path("game.json").write_bytes(match.save())
    status, out, _ = run("replay", "game.json")
    assert (status, "Foe took" in out) == (0, False)
    assert "Seen by: سلمى\\x1b[2J\\n\\u202e\n" in out
    assert "Foe (captain). Handicap: Works 150%, full vision (a cheat)\n" in out
    status, out, error = run("replay", "game.json", "--seat", "1")
    assert (status, out, "not over" in error) == (1, "", True)


def test_replay_names_what_is_wrong_with_a_file(run):
    Path("game.json").write_text('{"format": "everylastcity-save"', "utf-8")
    assert run("replay", "game.json") == (1, "", "everylastcity: game.json: it is cut short\n")
