"""The reference games keep their hashes, which `tools.write_determinism_corpus` writes."""

import json
from typing import get_args

import pytest

from everylastcity.content.map_generation_schema import Generator
from everylastcity.kernel.dataclass_serialization import from_plain, kind_of
from everylastcity.protocol.orders import Staged
from everylastcity.session.scripted_determinism_game import GameScript
from everylastcity.worker import dispatch
from tools.write_determinism_corpus import ENTRIES, FOLDER, count_occurrences

CASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}


@pytest.mark.parametrize("name", ENTRIES)
def test_a_game_gives_its_committed_hashes_and_decisions(name):
    case = CASES[name]
    assert (
        json.loads(dispatch.call_here("play_script", json.dumps(case["request"])))
        == case["expected"]
    )


def test_the_corpus_has_every_generator_every_order_and_more_than_two_seats():
    scripts = [case["request"] for case in CASES.values()]
    logged = [order for s in scripts for turn in s["log"] for seat in turn for order in seat]
    assert set(CASES) == set(ENTRIES)
    assert {script["setup"]["generator"] for script in scripts} == set(get_args(Generator))
    assert {order["kind"] for order in logged} == set(map(kind_of, get_args(Staged)))
    assert max(len(script["setup"]["seats"]) for script in scripts) > 2
    assert any(not script["log"] for script in scripts)


def test_the_corpus_covers_sea_and_air():
    shown = count_occurrences(from_plain(GameScript, CASES["sea-and-air"]["request"]))
    at_sea = {"boardings", "landings", "sea fights", "submarine attacks", "shore fire"}
    aloft = {"sorties", "strike", "intercept", "flak", "drops"}
    assert set(+shown) >= at_sea | aloft | {"installations"}
