import pytest

from tools.gates import determinism_lint as gate


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 0.5", gate.FLOAT),
        ("x = 1e3", gate.FLOAT),
        ("x = 2j", gate.FLOAT),
        ("x = float(y)", gate.FLOAT),
        ("def f(x: float): ...", gate.FLOAT),
        ("import math", gate.FLOAT),
        ("from math import floor", gate.FLOAT),
        ("import statistics as s", gate.FLOAT),
        ("x = a / b", gate.DIVISION),
        ("x /= 2", gate.DIVISION),
        ("x = a / b  # noqa", gate.DIVISION),
        ("from operator import truediv", gate.DIVISION),
        ("x = 2 ** -1", gate.POWER),
        ("x **= -n", gate.POWER),
        ("x = pow(2, -1)", gate.POWER),
        ("import time", gate.CLOCK),
        ("from datetime import date", gate.CLOCK),
        ("import random", gate.CHANCE),
        ("def f(): import secrets", gate.CHANCE),
        ("import uuid", gate.CHANCE),
        ("import os; os.urandom(8)", gate.CHANCE),
        ("import os.path; os.urandom(8)", gate.CHANCE),
        ("import os as system; system.urandom(8)", gate.CHANCE),
        ("from os import urandom as noise", gate.CHANCE),
        ("x = hash(y)", gate.IDENTITY),
        ("x = id(y)", gate.IDENTITY),
        ("x = sorted(y, key=id)", gate.IDENTITY),
        ("import builtins; builtins.hash(y)", gate.IDENTITY),
        ("x = set()", gate.SET),
        ("x = frozenset(y)", gate.SET),
        ("x: set[int]", gate.SET),
        ("x = y in {1, 2}", gate.SET),
        ("x = {y for y in z}", gate.SET),
        ("from collections.abc import Set", gate.SET),
        ("import collections.abc; x: collections.abc.Set", gate.SET),
        ("x = a.keys() & b", gate.VIEW),
        ("x = a | b.keys()", gate.VIEW),
        ("x = a.items() ^ b.items()", gate.VIEW),
        ("x -= a.keys()", gate.VIEW),
        ("def f(a, b): seen = a.keys(); return seen - b", gate.VIEW),
    ],
)
def test_each_fault_is_found_on_its_line(source, cause):
    assert gate.check_source(f"pass\n{source}") == [(2, cause)]


@pytest.mark.parametrize(
    "source",
    [
        "x = a // b + a % b + 2 ** n - pow(a, -1, 7)",
        "x = 'a / b, 0.5, set()'  # float(x)",
        "x = unit.id + game.hash + clock.time + options.set(1)",
        "class Unit:\n    id: int\n    __hash__ = None",
        "x = Unit(id=1, hash='')",
        "x = tiles & other | more - fewer",
        "x = a | {k: v for k, v in b.items()}",
        "x = len(a.keys()) - 1",
        "def f(a): seen = a.keys()\ndef g(seen): return seen - 1",
        "from everylastcity.kernel.rng import stream\nfrom hashlib import blake2b",
    ],
)
def test_exact_code_passes(source):
    assert gate.check_source(source) == []


def test_every_layer_below_session_is_covered_to_any_depth(tmp_path):
    covered = [
        "advisor",
        "command",
        "content",
        "engine",
        "kernel",
        "protocol",
        "rules",
        "sim",
        "staff",
    ]
    for layer in [*covered, "session", "host"]:
        (tmp_path / layer / "inner").mkdir(parents=True)
        (tmp_path / layer / "inner" / "clock.py").write_text("import time")
    assert sorted(found.path.parts[-3] for found in gate.check_package(tmp_path)) == covered
