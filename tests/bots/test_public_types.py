"""`everylastcity.types` is up to date, and real Views, orders and answers fit it."""

import copy
import inspect
import json
from pathlib import Path
from typing import get_args, get_type_hints

from bot_helpers import misfit

from ascii_scenes import STANDARD, scene
from everylastcity import Advisor, types
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.orders import Commit, Retract
from everylastcity.protocol.postures import Reason
from sample_games import played
from tools import write_python_types
from tools.random_orders import random_order

EVERY_TYPE = """
    {MICO} .D .W  .S  .s  .a  [mil]
     ~TI   .G .AK .EF .ig .kf ~ti
    ~VL    ~Q ~U  :Z  :y  ~q  (*)
"""


def test_the_committed_file_is_what_the_generator_writes():
    committed = write_python_types.TARGET.read_text("utf-8")
    assert committed == write_python_types.source(), "run `python build.py types`"


def test_real_views_fit_and_damaged_ones_do_not():
    match = played(25, last_turn=25)
    for turn in (1, 12, 26):
        view = match.view(1, turn)
        assert misfit(view, types.View) is None
    assert view["outcome"]
    assert view["events"]
    key, unit = next(iter(view["forces"]["units"].items()))
    unit["supply"] = "plenty"
    assert misfit(view, types.View) == f"data.forces.units.{key}.supply"
    del unit["supply"]
    assert misfit(view, types.View) == f"data.forces.units.{key}"


def test_only_what_an_order_may_leave_out_is_optional():
    assert types.SetQueue.__optional_keys__ == {"repeat"}
    assert types.Unit.__optional_keys__ == types.View.__optional_keys__ == set()


def questions(view):
    """Yield a method's name and its arguments, for everything in a View."""
    forces, known = view["forces"], view["knowledge"]
    enemies = sorted({contact["tile"] for contact in known["contacts"].values()})
    yield from [("economy",), ("refusals", view["staged"]), ("matchup", "armour", "scout")]
    yield "refusal", {"kind": "disband", "units": [999]}
    for tile in known["sight"]:
        yield from (
            (name, tile) for name in ("hex", "neighbours", "connected", "supply", "threats")
        )
        yield from [("within", tile, 2), ("distance", tile, 0)]
    for key, unit in forces["units"].items():
        yield from ((name, key) for name in ("reach", "plan", "unit", "targets"))
        yield from ((name, key, tile) for name in ("route", "odds") for tile in enemies)
        yield from [("propose", [key], enemies[-1]), ("move_cost", key, 0, 1)]
        yield from (("enemy_odds", contact, unit["tile"]) for contact in known["contacts"])
        yield from [("depot_plan", key)] * (unit["type"] == "depot")
    yield from (("whereabouts", contact) for contact in known["contacts"])
    for tile in known["cities"]:
        names = (
            ("city", "buildable", "build_choices") if tile in forces["cities"] else ("conquest",)
        )
        yield from ((name, tile) for name in names)


def test_every_answer_fits_its_type_and_does_not_depend_on_earlier_questions():
    game, dice, answered = scene(EVERY_TYPE, rules=STANDARD, fog=True), stream(3, "types"), set()
    for _ in range(2):
        for _ in range(40):
            if not isinstance(order := random_order(game.view(), dice), Commit | Retract):
                assert misfit(to_plain(order), types.Order) is None
                game.refusal(order)
        view = to_plain(game.view())
        assert misfit(view, types.View) is None
        before, asked = copy.deepcopy(view), list(questions(view))
        forward, backward = Advisor(view), Advisor(view)
        answers = [getattr(forward, name)(*arguments) for name, *arguments in asked]
        for (name, *arguments), answer in reversed(list(zip(asked, answers, strict=True))):
            shape = get_type_hints(getattr(Advisor, name), localns={"types": types})
            assert misfit(answer, shape["return"], name) is None
            assert json.loads(json.dumps(answer)) == getattr(backward, name)(*arguments)
            answered |= {name} if answer else set()
        assert view == before
        game.turn()
    methods = {name for name, _ in inspect.getmembers(Advisor) if not name.startswith("_")}
    assert methods - answered == {"after"}


def test_the_manual_says_what_every_status_asks_of_a_bot():
    page = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    table = page.split("## What a status asks of you")[1].split("\n## ")[0]
    assert [status for status in get_args(Reason) if f"`{status}`" not in table] == []
