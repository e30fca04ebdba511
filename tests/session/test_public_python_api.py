"""The public Python API: the names in `everylastcity.__all__`."""

import re

import pytest

import everylastcity
from everylastcity import Match
from everylastcity.session.turn_history import KEYFRAME_EVERY
from sample_games import explore, played, setup, unit_of
from tools.paths_and_subprocesses import ROOT

GUIDE = ROOT / "docs" / "api.md"


@pytest.fixture
def match():
    return Match.new(setup("human", "captain"), secret=7)


def test_the_example_in_the_guide_prints_what_the_guide_says(capsys):
    text = GUIDE.read_text("utf-8")
    code, output = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", text, re.DOTALL).groups()
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out == output


def test_the_guide_has_every_public_name():
    members = [name for name in vars(Match) if not name.startswith("_")]
    text = GUIDE.read_text("utf-8")
    assert [n for n in everylastcity.__all__ + members if not re.search(rf"[`.]{n}\b", text)] == []


def test_the_last_commit_resolves_the_turn(match):
    opening, start = match.hash, unit_of(match.view(0), "scout")["tile"]
    assert match.order(0, explore(match.view(0))) is None
    assert match.order(0, {"kind": "commit", "turn": 1}) is None
    assert (match.turn, match.hash) == (1, opening)
    match.play_ais()
    assert match.turn == 2
    assert match.hash != opening
    assert unit_of(match.view(0), "scout")["tile"] != start


def test_the_ais_wait_for_a_human(match):
    match.play_ais()
    match.play_ais()
    assert (match.turn, match.view(0)["committed"], match.view(1)["committed"]) == (1, False, True)


def test_a_commit_that_is_sent_again_is_applied_once(match):
    match.play_ais()
    answers = [match.order(0, {"kind": "commit", "turn": 1}) for _ in range(3)]
    assert answers == [None, *[{"kind": "not_now", "why": "wrong_turn"}] * 2]
    assert match.turn == 2


def test_an_illegal_order_is_answered_and_a_malformed_one_is_raised(match):
    disband = {"kind": "disband", "units": [999]}
    assert match.order(0, disband) == {"kind": "unknown", "what": "unit", "number": 999}
    assert match.order(2, disband) == {"kind": "unknown", "what": "seat", "number": 2}
    with pytest.raises(ValueError, match=r"units\.0: expected a whole number, found text"):
        match.order(0, {"kind": "disband", "units": ["1"]})
    with pytest.raises(ValueError, match="kind: expected one of"):
        match.order(0, {"kind": "surrender"})


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_for_a_seat_that_is_not_there(match, seat):
    with pytest.raises(ValueError, match=f"there is no seat {seat}"):
        match.view(seat)


def as_recorded(view):
    """Return a View without the fields of its units that a history does not keep."""
    unkept = {"route": [], "trail": [], "deeds": [], "anchor": None}
    units = {key: unit | unkept for key, unit in view["forces"]["units"].items()}
    return view | {"forces": view["forces"] | {"units": units}}


def test_a_past_view_is_what_the_seat_saw_as_that_turn_began():
    match, seen = played(0, last_turn=KEYFRAME_EVERY + 3), {}
    while not match.over:
        seen |= {(seat, match.turn): match.view(seat) for seat in (0, 1)}
        assert match.view(0, 1) == seen[0, 1]
        match.play_ais()
    assert any(view["knowledge"]["contacts"] for view in seen.values())
    hashed = match.hash
    for game in (match, Match.load(match.save())):
        for (seat, turn), view in seen.items():
            assert as_recorded(game.view(seat, turn)) == as_recorded(view), (seat, turn)
        assert game.view(0, game.turn) == game.view(0)
        assert game.hash == hashed


def test_only_the_present_view_has_staged_orders(match):
    match.play_ais()
    match.order(0, {"kind": "commit", "turn": 1})
    match.order(0, explore(match.view(0)))
    assert (len(match.view(0, 2)["staged"]), match.view(0, 1)["staged"]) == (1, [])


@pytest.mark.parametrize("turn", [0, -1, 2, "1", True])
def test_there_is_no_view_of_a_turn_that_has_not_begun(match, turn):
    with pytest.raises(ValueError, match=f"no turn {turn!r}: the game has turns 1 to 1"):
        match.view(0, turn)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (setup("human"), "seats: expected a length of 2 to"),
        (setup("human", "human", "human"), "skirmish.*2"),
        (setup("human", "human", tier="vast"), "vast"),
        (setup("human", "human", generator="moon"), "generator: expected one of"),
        (setup("human", "human", seed=-1), "seed: expected 0 to"),
        (setup("human", "human", sead=1), "unknown field 'sead'"),
    ],
)
def test_a_setup_that_cannot_be_played_names_the_cause(terms, cause):
    with pytest.raises(ValueError, match=cause):
        Match.new(terms)


def test_the_secret_is_fresh_unless_it_is_given():
    terms = setup("human", "human")
    assert Match.new(terms).hash != Match.new(terms).hash
    assert Match.new(terms, secret=0).hash == Match.new(terms, secret=0).hash


def test_changing_a_view_changes_nothing_in_the_game(match):
    def empty(value):
        if isinstance(value, dict | list):
            for inner in value.values() if isinstance(value, dict) else value:
                empty(inner)
            value.clear()

    before = match.save()
    empty(match.view(0))
    assert match.save() == before
    assert match.view(0) == Match.load(before).view(0)


def test_a_game_that_is_over_takes_no_more_orders():
    match = played(3, last_turn=2)
    assert (match.over, match.turn) == (True, 3)
    assert match.order(0, {"kind": "commit", "turn": 3}) == {"kind": "not_now", "why": "game_over"}
