"""The bots and the examples in the manual do what it says."""

import inspect
import re
import runpy
import shutil
from typing import get_args, get_type_hints

import pytest
from bot_helpers import play_bot

from ascii_scenes import NO_LUCK, scene
from everylastcity import Advisor, Match, types
from everylastcity.protocol.events import Fought
from manual_pages import blocks, page_text
from sample_games import setup
from tools.paths_and_subprocesses import EXAMPLES

governor = runpy.run_path(str(EXAMPLES / "governor.py"))["plan"]


def example(name):
    """Run the example in the guide to bots whose first line names a file."""
    (code,) = (body for body in blocks("bots.md", "python") if body.startswith(f"# {name}\n"))
    exec(code, scope := {})  # noqa: S102
    return scope


def govern(match):
    """Have the Governor play seat 0 to the end. Every order must be accepted."""
    while not match.over:
        for order in governor(match.view(0), None)[0]:
            assert match.order(0, order) is None, order
        match.order(0, {"kind": "commit", "turn": match.turn})
        match.play_ais()
    return match.view(0)


def test_the_governor_gives_legal_orders_and_beats_a_cadet():
    view = govern(Match.new(setup("human", "cadet", seed=1, last_turn=60), secret=1))
    assert view["outcome"]["winner"] == 0


def test_the_governor_builds_a_cadre_and_integrates_a_conquest_with_it():
    view = govern(Match.new(setup("human", "sentry", seed=1, last_turn=50), secret=1))
    assert any(unit["type"] == "cadre" for unit in view["forces"]["units"].values())
    cities = view["forces"]["cities"].values()
    assert any(city["homeland"] != 0 and city["integration"] == 100 for city in cities)


def test_the_governor_plays_a_pack_whose_types_it_has_never_heard_of():
    pack = (EXAMPLES / "banners.toml").read_bytes()
    view = govern(Match.new(setup("human", "cadet", last_turn=15), secret=1, packs=[pack]))
    assert "infantry" not in view["rules"]["units"]
    assert len(view["forces"]["cities"]) >= len(view["forces"]["homeland"])


def test_the_governor_builds_a_ship_to_take_a_city_overseas():
    game = scene("II [II] ~ ~ ~ . ()", rules=NO_LUCK, manpower=50)
    for _ in range(30):
        if 6 not in game.view().forces.cities:
            play_bot(game, governor)
    assert 6 in game.view().forces.cities


def test_the_tactician_goes_round_a_river_and_attacks_in_the_same_turn():
    game = scene(". . . .\n A | i . .\n. . . .")
    start = game["A"].tile
    (fight,) = play_bot(game, example("tactician.py")["plan"]).events(Fought)
    assert fight.attacker.id == game["A"].id
    assert fight.attacker.tile != start


def test_the_invader_lands_under_escort_and_takes_the_city():
    game, plan = scene("II (T) ~Y ~ ~ ~ . . ()"), example("invader.py")["plan"]
    assert play_bot(game, plan)["Y"].posture == game["T"].posture is not None
    assert 8 in play_bot(game, plan, turns=8).view().forces.cities


def test_the_study_prints_every_turn(tmp_path, monkeypatch, capsys):
    shutil.copy(EXAMPLES / "governor.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    example("study.py")
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0]) == (9, "Turn 1: cities [1, 1]")


def test_the_advisor_example_prints_what_the_page_says(capsys):
    code, output = blocks("advisor.md", "python", "text")
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out == output


def test_the_page_has_every_method_with_its_parameters():
    documented = re.findall(r"^\| `(\w+)\((.*)\)` \| \D", page_text("advisor.md"), re.MULTILINE)
    assert {name: re.findall(r"(?:^|, )(\w+)", listed) for name, listed in documented} == {
        name: list(inspect.signature(method).parameters)[1:]
        for name, method in vars(Advisor).items()
        if not name.startswith("_")
    }


@pytest.mark.parametrize(
    "name", ["Hex", "Route", "UnitPlan", "Odds", "AttackOdds", "CityReport", "OrderProposal"]
)
def test_the_page_has_exactly_the_fields_of_an_answer(name):
    table = re.search(rf"\| `{name}` \| Holds \|\n((?:\|.*\n)+)", page_text("advisor.md"))[1]
    first_cells = " ".join(row.split("|")[1] for row in table.splitlines())
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(get_type_hints(getattr(types, name)))


def test_the_guide_has_every_ability_and_only_real_statuses():
    text = page_text("bots.md")
    assert [ability for ability in get_args(types.Ability) if f"`{ability}`" not in text] == []
    rows = text.partition("| `status` |")[2].partition("\n\n")[0].splitlines()[2:]
    statuses = {word for row in rows for word in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert set() < statuses <= set(get_args(types.Reason))
