"""Each check of the gate on released versions can fail."""

import hashlib
from dataclasses import replace

import pytest

from everylastcity.protocol import versions
from everylastcity.session.session import ruleset_for
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.upgrades.game_hash import hash_masks
from everylastcity.upgrades.maps_by_generator_version import map_for
from everylastcity.upgrades.releases import releases
from tools import run_lint_and_tests
from tools.gates import released_versions as gate

#: Today's code, as it would be in the table once released.
TODAY = replace(
    releases()[-1],
    release=versions.RELEASE,
    rules_version=versions.RULES_VERSION,
    format_version=versions.FORMAT_VERSION,
    link_version=versions.LINK_VERSION,
    generator_version=versions.GENERATOR_VERSION,
    corpus=gate.corpus_digests(),
    hash_masks=hash_masks(),
)


def causes(check, **changes):
    return [finding.cause for finding in check([replace(TODAY, **changes)])]


def test_it_is_a_lint_and_passes_what_has_not_changed():
    assert "released versions" in dict(run_lint_and_tests.LINTS)
    assert causes(gate.check_rules) == causes(gate.check_order) == []
    assert causes(gate.check_rules, corpus=dict(list(TODAY.corpus.items())[1:])) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"corpus": TODAY.corpus | {"endgame": "0" * 16}}, "reference games (endgame)"),
        ({"corpus": TODAY.corpus | {"deleted": "0" * 16}}, "reference games (deleted)"),
        ({"format_version": 0}, "FORMAT_VERSION has moved"),
        ({"link_version": 0}, "LINK_VERSION has moved"),
        ({"generator_version": 0}, "GENERATOR_VERSION has moved"),
        ({"hash_masks": TODAY.hash_masks | {"setup": {}}}, "a stored field's default"),
    ],
)
def test_a_change_fails_only_while_the_rules_are_released(changes, cause):
    (found,) = causes(gate.check_rules, **changes)
    assert found.startswith(cause)
    assert "raise RULES_VERSION" in found
    assert causes(gate.check_rules, **changes, rules_version=versions.RULES_VERSION - 1) == []


@pytest.mark.parametrize(
    ("old", "new"), [('"hashes": [', '"hashes": ["0",'), ('ions": "', 'ions": "0')]
)
def test_a_digest_covers_the_hashes_and_the_decisions(tmp_path, monkeypatch, old, new):
    text = gate.corpus_games()["pangaea-live"].read_text("utf-8")
    (tmp_path / "pangaea-live.json").write_text(text.replace(old, new), "utf-8")
    monkeypatch.setattr(gate, "_CORPUS", tmp_path)
    assert gate.corpus_digests()["pangaea-live"] != TODAY.corpus["pangaea-live"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"link_version": 99}, "LINK_VERSION is lower"),
        ({"release": "99.0.0"}, "Raise RELEASE"),
        ({"rules_version": versions.RULES_VERSION - 1}, "Raise RELEASE"),
    ],
)
def test_no_version_falls_and_new_rules_need_a_new_release(changes, cause):
    (found,) = causes(gate.check_order, **changes)
    assert cause in found


def test_an_archive_must_be_there_and_match_its_hash(tmp_path):
    table = [replace(TODAY, archive="1.0.0", sha256=hashlib.sha256(b"as released").hexdigest())]
    assert len(list(gate.check_archives(table, tmp_path))) == 1
    for content, faults in ((b"as released", 0), (b"changed", 1)):
        (tmp_path / "1.0.0.zip").write_bytes(content)
        assert len(list(gate.check_archives(table, tmp_path))) == faults


def test_a_map_may_differ_from_a_releases_only_in_its_wording(monkeypatch):
    table, setup = releases()[-1:], gate.sample_setups()["pangaea"]
    setup = replace(setup, generator_version=table[0].generator_version)
    world = run_with_archives(map_for(ruleset_for(setup), setup))
    renamed = replace(world, sites=tuple(replace(site, name="Ur") for site in world.sites))
    made = iter((renamed, replace(world, sites=world.sites[1:])))
    monkeypatch.setattr(gate, "make_world", lambda *_: next(made))
    monkeypatch.setattr(versions, "GENERATOR_VERSION", setup.generator_version)
    setups = {"renamed": setup, "a city short": setup}
    (found,) = gate.check_maps(table, setups)
    assert found.cause.startswith("maps (a city short) differ")
    assert "raise GENERATOR_VERSION" in found.cause
    monkeypatch.setattr(versions, "GENERATOR_VERSION", setup.generator_version + 1)
    assert list(gate.check_maps(table, setups)) == []
