"""A map needs the packs that define its units, and names them when it is shared."""

import json
from base64 import b64decode, b64encode

from everylastcity.content.pack_layering import Pack
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from sample_packs_and_plugins import examples

FORDS = examples()["two-fords.toml"].decode()
MAP = FORDS.replace("[drawing]\n", '[drawing]\nunits = [{ at = [5, 7], type = "grenadiers" }]\n')


def ask(name, /, **request):
    return json.loads(
        run_with_archives(answer(Worker(), name, json.dumps(request, default=to_plain)))
    )


def scenario_in(text):
    return examine("map.toml", text.encode()).scenario


def named(text, *names):
    file = {"name": "map.toml", "base64": b64encode(text.encode()).decode()}
    return b64decode(ask("name_packs", file=file, names=names)["base64"]).decode()


def test_a_map_needs_the_enabled_packs_that_have_its_units_or_else_the_first_other():
    has = {"units": {"grenadiers": {}}}
    one, two, idle, broken = (
        Pack(name, changes)
        for name, changes in (("One", has), ("Two", has), ("Idle", {}), ("Broken", {"units": 3}))
    )

    def needs(text, enabled, others):
        found = ask("map_needs", scenarios=[scenario_in(text)], enabled=enabled, others=others)
        return [[*enabled, *others][index].name for index in found["packs"]]

    assert needs(MAP, [idle, two], [one]) == ["Two"]
    assert needs(MAP, [idle], [broken, one, two]) == ["One"]
    assert needs(FORDS, [one], [two]) == []


def test_a_shared_map_names_its_packs_to_whoever_lacks_them_and_is_the_same_map():
    shared = named(named(MAP, "Old"), "Heavies", "Line\nbreak")
    before, after = (examine("map.toml", text.encode()) for text in (MAP, shared))
    assert after.error.cause.endswith("It needs the packs Heavies and Linebreak")
    assert (after.hash, after.scenario) == (before.hash, before.scenario)
    assert examine("map.toml", named(FORDS, "Heavies").encode()).error is None
