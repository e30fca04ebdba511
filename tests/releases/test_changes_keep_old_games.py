"""Each test makes one kind of change to a copy of the code. Every kept file must still open."""

import gzip
import json
from io import BytesIO
from zipfile import ZipFile

import observations
import pytest
from code_copy import CORE, KEPT_TESTS, CodeCopy
from test_kept_files import KEPT

from everylastcity.formats.save.save_file import save
from everylastcity.formats.save.verify_save import verify
from everylastcity.protocol.versions import GENERATOR_VERSION
from server_harness import ApiClient, ServerProcess, eventually, play_turn, stored_game_of
from simulated_devices import Device

OPEN_LINKS = """
import sys
from simulated_devices import Device
for link in sys.argv[1:]:
    session = Device().open_link(link).session
    print(session.hash, session.game.rules.units["bomber"].purpose)
"""


@pytest.fixture
def copy(tmp_path):
    return CodeCopy(tmp_path)


def assert_changed(copy, observe):
    assert copy.call(observe) != observe()


def add_a_full_stop(copy):
    copy.edit(f"{CORE}content/standard/units.toml", r'(icon = "bomber"\npurpose = ".*)"', r'\1."')


def test_a_full_stop_breaks_no_link_of_today_or_of_the_first_release(copy):
    add_a_full_stop(copy)
    facts, today = json.loads((KEPT / "0.1.0/facts.json").read_bytes()), Device()
    today.start("human", "captain").end_turn()
    told = copy.ok("-c", OPEN_LINKS, facts["links"]["position"], today.link("position"))
    old, new = told.splitlines()
    assert old.split()[0] == facts["shared hash"]
    assert new == f"{today.session.hash} {observations.bombers_description()}."


def test_a_full_stop_in_the_bombers_description(copy):
    add_a_full_stop(copy)
    assert copy.call(observations.bombers_description) == observations.bombers_description() + "."
    copy.run_kept_tests()


def test_a_change_to_a_rules_code(copy):
    copy.edit(f"{CORE}rules/clash_combat_formula.py", r"attack \+ defence", "attack + 2 * defence")
    assert_changed(copy, observations.position_after_one_more_turn)
    copy.run_kept_tests()


def test_new_required_fields_in_the_ruleset(copy):
    copy.edit(f"{CORE}content/ruleset_schema.py", "^    luck_step:", r"    morale: int\n\g<0>")
    copy.edit(f"{CORE}content/standard/clash.toml", "^luck_step =", r"morale = 7\n\g<0>")
    copy.edit(f"{CORE}content/unit_schema.py", "^    works: Positive", r"    upkeep: int\n\g<0>")
    copy.edit(f"{CORE}content/standard/units.toml", "^works =", r"upkeep = 2\n\g<0>")
    then, now = observations.old_games_ruleset(), copy.call(observations.old_games_ruleset)
    assert now["clash"] == then["clash"] | {"morale": 7}
    assert now["units"]["rangers"] == then["units"]["rangers"] | {"upkeep": 2}
    copy.run_kept_tests()


def test_a_renamed_field_of_the_ais_memory(copy):
    copy.edit(f"{CORE}staff/**/*.py", r"\bdossier\b", "contact_types")
    assert "dossier" in observations.old_games_ai_memory()
    assert copy.call(observations.old_games_ai_memory) is None
    copy.run_kept_tests("-k", "not test_its_ai_memory_is_kept")


def test_stricter_vetting_of_orders_that_are_staged(copy):
    """The save has a Screen staged. The game by link and the server's game have a March."""
    stricter = r'\1 or order.stance in ("screen", "march")'
    copy.edit(f"{CORE}command/orders/validate.py", r"(if u\.stance is None)", stricter)
    refused = [{"kind": "set_stance", "stance": stance} for stance in ("screen", "march")]
    copy.edit(KEPT_TESTS, "^NO_LONGER_LEGAL = ", rf"\g<0>{refused} + ")
    (dropped,) = copy.call(observations.old_games_dropped_orders)
    assert dropped["refusal"]["kind"] == "unable"
    copy.run_kept_tests()


def test_a_tuned_ai(copy):
    tuned = r"\g<0>industry_value = 0\n"
    copy.edit(f"{CORE}content/standard/staff.toml", r"\[players.captain\]\n", tuned)
    assert_changed(copy, observations.ais_orders_in_the_game_by_link)
    copy.run_kept_tests()


def test_a_changed_generator_with_its_version_raised(copy):
    copy.edit(f"{CORE}engine/mapgen/pipeline.py", r'stream\(seed, "map"', 'stream(seed, "land"')
    status, told = copy.gate()
    assert status == 1
    assert "mirrored pangaea, five-against-forty) differ" in told
    copy.set_version("GENERATOR_VERSION", GENERATOR_VERSION + 1)
    assert "raise GENERATOR_VERSION" not in copy.gate()[1]
    assert_changed(copy, observations.new_games_map)
    copy.run_kept_tests()


def test_a_servers_game_that_cannot_be_loaded(copy, tmp_path):
    """Only the server's game lasts 50 turns. It is halted until a release can load it again."""
    copy.edit(
        f"{CORE}protocol/game_setup.py",
        "last_turn: Positive",
        "last_turn: Annotated[int, Bounds(1, 40)]",
    )
    facts, database = json.loads((KEPT / "0.1.0/facts.json").read_bytes()), tmp_path / "games.db"
    database.write_bytes(gzip.decompress((KEPT / "0.1.0/database.db.gz").read_bytes()))
    with ServerProcess(database, env={"PYTHONPATH": str(copy.root / "core")}) as host:
        host.expected_errors.append("game halted")
        player = ApiClient(host, facts["token"])
        eventually(lambda: "game halted" in host.log())
        room = player.enter(player.ok("GET", "games")["rooms"][0])
        assert (room["halted"], room["left"], room["turn"]) == ("upgrade_failed", None, 4)
        assert "setup.last_turn" in host.log()
        with ZipFile(BytesIO(player.ok("GET", f"games/{player.game}/stored"))) as exported:
            assert "seats/1/orders.json" in exported.namelist()
    with ServerProcess(database) as host:
        player = player.at(host)
        eventually(lambda: player.room()["halted"] is None)
        assert play_turn([player])["turn"] == 5
        assert verify(save(stored_game_of(player))).history[3].hash == facts["server's hash"]
    copy.run_kept_tests("-k", "not test_its_database_is_served")
