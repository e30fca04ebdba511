"""A generated scenario names the version of the generators that makes its map."""

import json
import tomllib
from pathlib import Path

import pytest

from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.versions import GENERATOR_VERSION
from everylastcity.upgrades import maps_by_generator_version
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import scenario_data
from sample_packs_and_plugins import examples

DUEL = json.loads((Path(__file__).parent / "made_by_0_1_0.json").read_text())["files"]["duel.toml"]


def ask(name, request):
    return json.loads(run_with_archives(answer(Worker(), name, json.dumps(request))))


def test_a_scenario_that_names_no_version_has_the_first_and_is_written_with_it():
    silent, named = (
        examine("a.toml", t.encode()) for t in (DUEL, f"generator_version = 1\n{DUEL}")
    )
    assert (named.error, named.hash) == (None, silent.hash)
    assert scenario_data(silent.scenario)["generator_version"] == 1


def test_a_version_that_no_release_has_is_refused_with_its_line():
    newer = GENERATOR_VERSION + 1
    told = examine("a.toml", f"{DUEL}generator_version = {newer}".encode()).error.describe("a.toml")
    assert told.startswith("a.toml:9: generator_version: release ")
    assert told.endswith(f"and not {newer}. Correct the number, or update the game")
    zero = examine("a.toml", f"{DUEL}generator_version = 0".encode()).error
    assert (zero.line, zero.place) == (9, "generator_version")


def test_a_scenario_is_checked_on_the_map_of_its_own_generators(monkeypatch):
    monkeypatch.setattr(maps_by_generator_version, "GENERATOR_VERSION", GENERATOR_VERSION + 1)
    monkeypatch.setattr("everylastcity.engine.setup.scenario_setup.generate", None)
    assert examine("a.toml", DUEL.encode()).faults == ()


@pytest.mark.parametrize("version", [1, 7])
def test_the_map_editor_keeps_the_version(version):
    text = f"generator_version = {version}\n{examples()['two-fords.toml'].decode()}"
    editable = ask("open_map", to_plain(examine("a.toml", text.encode()).scenario))
    editable["scenario"]["name"] = "Renamed"
    data = tomllib.loads(ask("change_map", {"editable": editable, "text": text})["text"])
    assert (data["name"], data["generator_version"]) == ("Renamed", version)
