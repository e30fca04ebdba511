"""`--nations` in `sim` and `farm`, and the matrix's figures for each nation."""

import json
from collections import Counter
from pathlib import Path

import pytest

from everylastcity import Match
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.host.ai_match_farm import matrix_file

TERMS = "--tier", "border", "--seed", "1", "--seats", "captain,captain"
SMALL_GROUP = """
[nations]
seats = ["cadet", "cadet"]
tier = "border"
games = 2
group_targets = { wins_of_each_nation = { least = 101 }, works_on_own_units = { least = 0 } }
series = [{ nations = ["commune", "steppe"] }, { nations = ["commune", "plain"], seed = 5 }]
"""


def test_sim_seats_the_nations_in_order(run):
    status, _, _ = run(
        "sim", *TERMS, "--nations", "Steppe, plain", "--turns", "2", "--out", "a.json"
    )
    seats = Match.load(Path("a.json").read_bytes(), verify=True).view(0)["seats"]
    assert (status, [seat["nation"] for seat in seats]) == (0, ["steppe", None])
    assert "(captain, The Steppe)" in run("replay", "a.json")[1]


@pytest.mark.parametrize("command", [("sim",), ("farm", "--games", "2")])
@pytest.mark.parametrize(
    ("nations", "message"),
    [("steppe,stepe", "'stepe' is not a nation; choose from"), ("steppe", "each of the 2 seats")],
)
def test_wrong_nations_are_a_usage_error(run, command, nations, message):
    status, _, error = run(*command, *TERMS, "--nations", nations)
    assert status == 2
    assert message in error


def test_a_nation_follows_its_player_from_seat_to_seat(run, played):
    figures = json.loads(
        run("farm", *TERMS, "--games", "2", "--nations", "commune,plain", "--json")[1]
    )
    assert [spec.setup.nations for spec in played] == [("commune", None), (None, "commune")]
    assert figures["seats"] == ["captain as commune", "captain as plain"]
    commune, plain = (player["works"] for player in figures["players"])
    assert commune["volunteers"]["count"] > 0
    assert "volunteers" not in plain


def test_the_matrix_has_every_pair_of_nations_on_seeds_of_its_own():
    [group] = (group for group in matrix_file.matrix_groups() if group.name == "nations")
    setups = [spec.setup for entry in group.entries for _, spec in entry.series.game_specs()]
    pairs, count = Counter(setup.nations for setup in setups), len(standard_ruleset().nations)
    assert (len(pairs), len(set(pairs.values()))) == (count * (count - 1), 1)
    assert set(Counter(setup.seed for setup in setups).values()) == {2}


@pytest.mark.usefixtures("played")
def test_a_group_reports_each_nations_wins_and_army_over_all_its_series(run, monkeypatch):
    Path("matrix.toml").write_text(SMALL_GROUP)
    monkeypatch.setattr(matrix_file, "FILE", Path("matrix.toml"))
    status, out, _ = run("matrix", "--json")
    first, last = json.loads(out)
    commune = last["nations"]["commune"]
    assert (commune["wins"]["count"], commune["wins"]["of"]) == (
        first["wins"][0] + last["wins"][0],
        4,
    )
    assert commune["own_units"] == commune["works"]["volunteers"]
    assert (status, len(last["missed"])) == (1, 3)
    assert "Army of steppe" in run("matrix")[1]


@pytest.mark.usefixtures("played")
def test_the_report_plots_the_own_units_of_both_nations(run):
    status, _, _ = run("farm", *TERMS, "--games", "2", "--nations", "steppe,commune", "--out", "o")
    plots = Path("o/report.html").read_text("utf-8").partition("Share of each player")[2]
    assert status == 0
    assert ">riders<" in plots
    assert ">volunteers<" in plots
