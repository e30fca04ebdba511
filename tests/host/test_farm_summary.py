"""The farm's summary of a series, from made-up results."""

import random

import pytest

from everylastcity.host.ai_match_farm.chance_statistics import GameChances, summarise_chances
from everylastcity.host.ai_match_farm.html_report import render_report
from everylastcity.host.ai_match_farm.series_report import SeriesReport
from everylastcity.host.ai_match_farm.series_runner import PlayedGame, SeriesResults
from everylastcity.host.ai_match_farm.series_spec import Series
from everylastcity.host.ai_match_farm.series_summary import summarise_series
from everylastcity.host.ai_match_farm.shares import share_of_games, share_within_games
from everylastcity.host.ai_match_farm.summary_table import summary_rows
from made_up_farm_games import TROOPS, TURNS, made_up_duel, made_up_seat


def series_of(*results, seats=("marshal", "cadet"), **options):
    series = Series(seats, max(1, len(results)), **options)
    games = zip(series.game_specs(), results, strict=False)
    return SeriesResults(series, [PlayedGame(spec, first, each) for (first, spec), each in games])


def counts(share):
    return share["count"], share["of"]


BUSY = made_up_seat(
    built={"infantry": 3, "industry 2": 1},
    works={"infantry": 150, "industry": 50},
    crossings=5,
    sunk=1,
    stranded=(0, 0, 1, 2, 3, 4),
)
QUIET = made_up_seat(built={"scout": 1}, works={"scout": 30})


def test_a_players_figures_follow_it_from_seat_to_seat():
    figures = summarise_series(
        series_of(
            made_up_duel(seats=(BUSY, QUIET), slowest=(7000, 2000)),
            made_up_duel(seats=(QUIET, BUSY), slowest=(3000, 9000)),
        )
    )
    marshal, cadet = figures["players"]
    assert (marshal["built"], cadet["built"]) == ({"infantry": 6, "industry 2": 2}, {"scout": 2})
    assert figures["built"] == marshal["built"] | cadet["built"]
    shares = {item: each["share"] for item, each in marshal["works"].items()}
    assert (shares["infantry"], shares["industry"], shares["scout"]) == (0.75, 0.25, 0)
    assert "partisan" not in shares
    assert (counts(marshal["crossings_sunk"]), cadet["crossings_sunk"]["share"]) == ((2, 10), None)
    assert counts(marshal["stranded"]) == (20, 2 * TURNS * TROOPS)
    assert counts(marshal["late_stranded"]) == (14, 2 * 2 * TROOPS)
    assert cadet["stranded"]["count"] == 0
    assert figures["slowest_turn_ms"] == [9, 3]


def test_identical_players_each_have_both_seats_of_a_game_that_counts_once():
    game = made_up_duel(seats=(BUSY, QUIET))
    figures = summarise_series(series_of(game, game, seats=("cadet", "cadet")))
    assert figures["players"][0] == figures["players"][1]
    assert figures["players"][0]["built"] == figures["built"] == BUSY.built | QUIET.built
    assert counts(figures["captures"]["few"]) == (1, 1)


def test_a_game_has_few_captures_up_to_eight_of_one_city():
    games = (made_up_duel(each) for each in ({1: 8, 2: 8}, {1: 2, 2: 9}, {}))
    captures = summarise_series(series_of(*games))["captures"]
    assert (captures["most_by_game"], counts(captures["few"])) == ([8, 9, 0], (2, 3))


def test_the_commonest_track_is_a_share_of_all_games_including_draws():
    games = [made_up_duel(track=track) for track in ("crown", "dominion", "dominion")]
    pace = summarise_series(series_of(*games, made_up_duel(track=None, winner=None)))["pace"]
    assert pace["commonest_track"] == {"track": "dominion"} | share_of_games(2, 4)


def test_a_series_with_no_games_has_a_summary_and_a_report():
    figures = summarise_series(results := series_of())
    assert figures["players"][0]["stranded"] == share_of_games(0, 0)
    assert "0: marshal 0" in render_report([SeriesReport(results, figures)])


def test_the_table_and_the_report_show_counts_and_intervals():
    game = made_up_duel({1: 9}, seats=(BUSY, QUIET), chances=((50, 95, 95), (50, 5, 5)))
    figures = summarise_series(results := series_of(game))
    page = render_report([SeriesReport(results, figures)])
    for heading, text in [
        ("Commonest Track", "dominion, 1 of 1: 100.0% (20.6% to 100.0%)"),
        ("No city captured over 8 times", "0 of 1: 0.0% (0.0% to 79.3%)"),
        ("Median turns after 90% for good", "2"),
        ("  Share of Works", "infantry 75.0%, industry 25.0%"),
    ]:
        assert (heading, text) in summary_rows(figures)
        assert f"<th>{heading}<td>{text}</tr>" in page
    assert "Share won by estimated chance" in page


def won_with(*chances):
    return GameChances(1, [[None] * len(chances), chances])


@pytest.mark.parametrize(
    ("chances", "turns"),
    [((50, 90, 99), 2), ((95, 95, 89, 92), 1), ((95, None, 95, 95), 2), ((95, 95, 60), None)],
)
def test_a_game_is_decided_from_when_its_winners_chance_stays_high(chances, turns):
    assert summarise_chances([won_with(*chances)])["turns_after_decided"] == turns


def test_games_never_decided_are_counted_apart_and_those_without_estimates_not_at_all():
    decided = [won_with(*[95] * turns) for turns in (2, 15, 16)]
    draw, lost_to_a_bot = GameChances(None, [[95], [5]]), GameChances(1, [[95], [None]])
    figures = summarise_chances([*decided, won_with(60), draw, lost_to_a_bot])
    assert figures["turns_after_decided"] == 15
    assert (counts(figures["ended_soon"]), counts(figures["never_decided"])) == ((2, 3), (1, 4))


def test_the_brier_score_and_the_calibration_error_of_a_worked_example():
    games = [GameChances(0, [[80, 100], [20, 0]]), GameChances(1, [[80, 0], [None, None]])]
    figures = summarise_chances(games)
    table = [(each["from"], each["mean"], *counts(each["won"])) for each in figures["tenths"]]
    assert table == [(0, 0, 0, 2), (20, 0.2, 0, 1), (80, 0.8, 1, 2), (90, 1, 1, 1)]
    assert figures["estimates"] == 6
    assert figures["brier"] == pytest.approx((0.2**2 + 0.2**2 + 0.8**2) / 6, abs=1e-4)
    assert figures["calibration_error"] == pytest.approx((0.2 + 2 * 0.3) / 6, abs=1e-4)


def test_without_estimates_nothing_is_claimed():
    figures = summarise_chances([won_with(None, None)])
    assert (figures["brier"], figures["calibration_error"], figures["tenths"]) == (None, None, [])
    assert figures["never_decided"]["share"] is None


def test_games_that_are_all_or_nothing_count_as_one_trial_each():
    share = share_within_games([(500, 500)] * 4 + [(0, 500)] * 16)
    assert share["interval"] == share_of_games(4, 20)["interval"]


@pytest.mark.parametrize("games", [3, 10, 40])
def test_the_interval_of_a_share_within_games_holds_the_true_share(games):
    dice = random.Random(games)

    def interval():
        sizes = (dice.randint(200, 2000) for _ in range(games))
        return share_within_games((round(n * dice.betavariate(2, 8)), n) for n in sizes)["interval"]

    intervals = [interval() for _ in range(2000)]
    assert sum(low <= 0.2 <= high for low, high in intervals) >= 0.9 * len(intervals)
    low, high = share_of_games(0.2 * games, games)["interval"]
    assert sum(b - a for a, b in intervals) / len(intervals) < high - low
