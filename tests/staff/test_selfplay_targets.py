"""The verdict that `python -m tools.selfplay` gives on a set of games."""

from dataclasses import replace

import pytest

from everylastcity.protocol.view import Outcome
from tools import selfplay

GOOD = selfplay.Result(seed=1, turns=80, outcome=Outcome(0, "conquest"), captures=9, seconds=5)
QUIET = replace(GOOD, captures=0)


@pytest.mark.parametrize(
    ("others", "complaint"),
    [
        ([QUIET] * 4, ""),
        ([QUIET] * 5, "error: cities changed hands in fewer than 80% of the games\n"),
        ([replace(GOOD, outcome=None)], "error: seed 1 did not finish\n"),
        ([replace(GOOD, seconds=6)], "error: a game averaged more than 5 s of CPU\n"),
    ],
)
def test_each_missed_target_fails_the_run(others, complaint, monkeypatch, capsys):
    results = [*others, *[GOOD] * 20]
    monkeypatch.setattr(selfplay, "play", lambda seed: results[seed - 1])
    monkeypatch.setattr("sys.argv", ["selfplay"])
    assert selfplay.main() == bool(complaint)
    printed = capsys.readouterr()
    assert printed.err == complaint
    assert f"Cities changed hands in: {20 - others.count(QUIET)}\n" in printed.out
