"""Releases today's code in a copy, and then makes later releases that must open its files."""

import json

import observations
import pytest
from code_copy import CORE, CodeCopy
from test_kept_files import KEPT

from everylastcity.protocol import versions
from everylastcity.upgrades.releases import release_number, releases
from tools.release.make_archive import RELEASED, archive_files
from tools.site.reproducible_zip import unpack

_MAJOR = release_number(versions.RELEASE)[0]
#: The numbers that today's code and the next release get in the copy. No real release has them.
TODAY, LATER = f"{_MAJOR + 1}.0.0", f"{_MAJOR + 2}.0.0"
RULES = versions.RULES_VERSION

MIGRATION = """
from everylastcity.upgrades.migration_steps import Migration


def _renamed(record, old, new):
    return {new if key == old else key: value for key, value in record.items()}


def _state(state):
    return state | {"seats": [_renamed(side, "tally", "totals") for side in state["seats"]]}


def _order(order):
    return _renamed(order, "units", "who") if order["kind"] == "set_posture" else order


MIGRATION = Migration(state=_state, order=_order)
"""


def row_of(copy, release):
    return json.loads((copy.root / CORE / f"upgrades/released/{release}.json").read_bytes())


def make_release(copy, name):
    copy.set_version("RELEASE", name)
    copy.commit()
    status, told = copy.build("release")
    assert status == 0, told
    assert row_of(copy, name)["commit"] == copy.git("rev-parse", "HEAD").strip()
    copy.commit()


def refusal_to_release(copy):
    before = copy.git("status", "--porcelain")
    status, told = copy.build("release")
    assert (status, copy.git("status", "--porcelain")) == (1, before)
    return told


def change_a_rule(copy):
    copy.edit(f"{CORE}rules/clash_combat_formula.py", r"attack \+ defence", "attack + 2 * defence")


def rename_stored_fields(copy):
    """Rename a field of the state and one of an order, and add their migration."""
    copy.edit(f"{CORE}sim/**/*.py", r"\btally\b", "totals")
    copy.edit(f"{CORE}session/*.py", r"\.tally\b", ".totals")
    # The code that reads the units of any kind of order goes on using the old name.
    field = r"    who: UnitIds\n    units = property(lambda self: self.who)\n\1"
    copy.edit(f"{CORE}protocol/orders.py", r"    units: UnitIds\n(    posture: )", field)
    (copy.root / CORE / "upgrades/renamed_fields.py").write_text(MIGRATION)
    table = f"{CORE}upgrades/migrations.py"
    copy.edit(table, "^from everylastcity.upgrades import ", r"\g<0>renamed_fields, ")
    copy.edit(table, r"^MIGRATIONS: .* = \{", rf"\g<0>{RULES}: renamed_fields.MIGRATION, ")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    copy = CodeCopy(tmp_path_factory.mktemp("released"))
    make_release(copy, TODAY)
    return copy


@pytest.fixture
def copy(released):
    """The copy in which today's code has been released, as it was straight afterwards."""
    commit = released.git("rev-parse", "HEAD").strip()
    yield released
    released.git("reset", "--quiet", "--hard", commit)
    released.git("clean", "--quiet", "-dfx", "--exclude=.*")


@pytest.mark.parametrize(
    "release", [r for r in releases() if r.archive == r.release], ids=lambda r: r.release
)
def test_an_archive_can_be_made_again_from_its_commit(release):
    kept = unpack((RELEASED / f"{release.archive}.zip").read_bytes())
    assert archive_files(release.commit) == kept
    assert not [name for name in kept if "/host/" in name or "/workshop/" in name]


def test_no_release_is_made_twice_or_from_a_dirty_tree_or_with_a_failing_gate(copy):
    assert f"{TODAY} is already released" in refusal_to_release(copy)
    copy.set_version("RELEASE", LATER)
    assert "are not in it:\n M core/everylastcity/protocol/versions.py" in refusal_to_release(copy)
    change_a_rule(copy)
    copy.commit()
    assert "no longer gives its hashes" in refusal_to_release(copy)
    copy.set_version("LINK_VERSION", versions.LINK_VERSION + 1)
    copy.commit()
    assert "LINK_VERSION has moved" in refusal_to_release(copy)


def test_a_release_with_the_same_rules_uses_the_earlier_archive(copy):
    make_release(copy, LATER)
    earlier, later = row_of(copy, TODAY), row_of(copy, LATER)
    assert later == earlier | {"release": LATER, "commit": later["commit"]}
    assert not list(copy.root.rglob(f"{LATER}.zip"))
    assert copy.gate()[0] == 0
    copy.run_kept_tests("-k", f"{LATER} or table")


def test_new_rules_open_the_files_of_every_release_and_games_that_span_them(copy, tmp_path):
    first, games = KEPT / "0.1.0", json.loads((KEPT / "0.1.0/games.json").read_bytes())
    middle, last, idle, busy = (str(tmp_path / n) for n in ("middle", "last", "idle", "busy"))
    before = copy.call(observations.play_on, str(first / "staged-orders.json.gz"), 3, middle)
    old_link = games["links on their way"]["one-played"]
    copy.call(observations.only_open_game_by_link, str(first), idle)
    sealed_link = copy.call(observations.play_one_turn_by_link, str(first), old_link, busy)
    assert copy.gate()[0] == 0

    change_a_rule(copy)
    copy.ok("-m", "tools.write_determinism_corpus")
    status, told = copy.gate()
    assert status == 1
    assert f"have changed or gone since release {TODAY}" in told
    copy.set_version("RELEASE", LATER)
    for name in ("RULES_VERSION", "FORMAT_VERSION", "LINK_VERSION", "GENERATOR_VERSION"):
        copy.set_version(name, getattr(versions, name) + 1)
    rename_stored_fields(copy)
    assert copy.gate()[0] == 0

    after = copy.call(observations.play_on, middle, 3, last)
    assert after["history"][:18] == before["history"]
    saved = json.loads((tmp_path / "last").read_bytes())
    assert "totals" in saved["state"]["seats"][0]
    logged = (order for record in saved["history"][1:] for order in record["orders"][0])
    postures = [order for order in logged if order["kind"] == "set_posture"]
    assert ("units" in postures[0], "who" in postures[-1]) == (True, True)
    assert copy.ok("-m", "everylastcity", "verify", last).splitlines()[1:] == [
        "  turns 1 to 14: checked by release 0.1.0",
        f"  turns 15 to 17: checked by release {row_of(copy, TODAY)['archive']}",
        f"  turns 18 to 20: checked by release {LATER}",
    ]
    assert copy.ok("-m", "everylastcity", "replay", last).count("Here the game moved") == 2
    forks = copy.call(observations.fork_and_verify, last, [6, 14, 16, 17, 19])
    assert forks == [[1], [1], [1, RULES], [1, RULES], [1, RULES]]

    for folder, link in ((idle, old_link), (busy, sealed_link)):
        hosts, guests = copy.call(observations.go_on_by_link, folder, link)
        assert hosts == guests
        assert guests["history"][:5] == games["saves"]["one-played-host.json.gz"]["history"]

    seats = f"marshal@0.1.0,marshal@{TODAY}"
    terms = "--tier", "skirmish", "--seed", "1", "--turns", "8", "--seats", seats
    told = copy.ok("-m", "everylastcity", "sim", *terms, "--out", last)
    assert "refused" not in told
    assert (tmp_path / "last").read_text().count('"who"') > 1

    ran = copy.run_kept_tests()
    assert f"saves_in_mid_turn[{TODAY}-one-played] PASSED" in ran
