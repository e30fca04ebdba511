"""A save from earlier rules moves to today's between two turns, and keeps its history."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from everylastcity import Match, SaveError
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.formats.save.save_file import load, save
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.platform_requests import ArchiveCall
from everylastcity.session.replay.viewer import Replay
from everylastcity.upgrades.new_ruleset_fields import with_new_fields
from sample_games import edited, explore
from simulated_devices import Device

KEPT = Path(__file__).parents[1] / "session" / "kept" / "0.1.0"
OLD = gzip.decompress((KEPT / "save.json.gz").read_bytes())
LINKS = json.loads((KEPT / "facts.json").read_bytes())["links"]
PLAYED = 12
DISBAND_NOBODY = {"kind": "disband", "units": [999]}


def played_on(session, turns=1):
    for _ in range(turns):
        session.play_ais()
    return session


def test_its_old_turns_are_saved_again_as_they_were_with_the_rules_that_played_them():
    old, new = json.loads(OLD), json.loads(save(played_on(load(OLD))))
    assert [record | {"luck": None} for record in old["history"]] == new["history"][: PLAYED + 1]
    assert [(each["played"], each["rules_version"]) for each in new["upgrades"]] == [(PLAYED, 1)]
    assert new["ruleset"]["units"] == old["ruleset"]["units"]
    assert new["history"][-1]["keyframe"]


@pytest.mark.parametrize("turn", [3, PLAYED, PLAYED + 1])
def test_a_fork_from_before_at_or_after_the_upgrade_verifies(turn):
    session = played_on(load(OLD), 2)
    session.change_secret(99)
    fork = played_on(load(save(Replay(session).fork(turn))))
    assert [each.played for each in fork.upgrades] == [min(turn, PLAYED)]
    assert verify(save(fork)).turn == turn + 2


def test_a_new_secret_on_the_turn_of_the_upgrade_verifies():
    session = load(OLD)
    session.change_secret(99)
    assert verify(save(played_on(load(save(session))))).turn == PLAYED + 2


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("ruleset.units.armour.attack", 99, "do not match the hash of turn 12"),
        ("state.seats.0.forces.manpower", 7777, "do not match the hash of turn 12"),
        ("world", "?", "it is from an earlier release, and is damaged: it is not base64"),
        ("desks.0", {}, "the field 'orders' is missing"),
        ("history", [], "its history does not lead to its turn"),
    ],
)
def test_damage_to_an_old_save_is_not_hashed_afresh(path, value, cause):
    with pytest.raises(SaveError, match=cause):
        load(edited(path, value, OLD))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("history.2.hash", "0" * 16, "turn 2 replays to hash"),
        ("history.1.orders.0", [DISBAND_NOBODY], "turn 1 has an illegal order"),
        ("upgrades.0.hash", "1" * 16, "the upgrade after turn 12 changed its position"),
        ("upgrades.0.setup", "?", "turns 0 to 12 cannot be checked"),
        ("upgrades.0.played", 40, "its upgrades are out of order"),
        ("upgrades.0.rules_version", 0, "its upgrades are out of order"),
    ],
)
def test_verify_checks_the_old_turns_and_the_upgrade(path, value, cause):
    with pytest.raises(SaveError, match=cause):
        verify(edited(path, value, save(played_on(load(OLD)))))


def test_a_wrong_value_in_any_field_of_an_old_save_is_refused_in_one_line_or_harmless():
    dice, whole = stream(1, "old"), load(OLD).state_hash()
    for field in json.loads(OLD):
        for wrong in (
            dice.choice([None, True, -1, "", "a\nb"]),
            dice.choice([[], [0], {}, {"0": 0}]),
        ):
            try:
                assert load(edited(field, wrong, OLD)).state_hash() == whole
            except SaveError as error:
                assert len(str(error).splitlines()) == 1  # noqa: PT017


def test_a_game_from_0_1_0_keeps_its_rules_of_unrest_sea_supply_and_capitals():
    session = load(OLD)
    for rules in (session.game.rules, load(save(played_on(session))).game.rules):
        assert (rules.occupation.spare_point, rules.supply.sea_hexes, rules.air.shots) == (0, 2, 1)
        assert {track.settled for track in rules.victory.tracks} == {True}


def test_a_ruleset_gains_what_it_lacks_and_keeps_its_own_numbers():
    standard = to_plain(standard_ruleset())
    old = json.loads(json.dumps(standard))
    old["units"]["own"] = dict(old["units"]["artillery"], attack=77)
    del old["air"], old["clash"]["flank"], old["victory"]["tracks"][0]
    del old["victory"]["tracks"][0]["vigil"], old["units"]["artillery"]["range"]
    del old["units"]["own"]["range"], old["units"]["own"]["sight"]
    new = with_new_fields(old)
    own, first = new["units"].pop("own"), next(iter(standard["units"].values()))
    assert (own["attack"], own["sight"], "range" in own) == (77, first["sight"], False)
    del standard["victory"]["tracks"][0]
    assert new == standard


def test_an_order_that_is_no_longer_legal_is_dropped_and_its_player_is_told():
    device = Device().start("human", "human")
    device.end_turn(legal := explore(device.view))
    orders = [DISBAND_NOBODY, legal, {"kind": "gone"}]
    device.open_save(edited("desks.0.orders", orders, device.saved())).reload()
    assert (device.view["seat"], len(device.view["staged"])) == (0, 1)
    assert not device.view["committed"]
    reasons = [each["refusal"] and each["refusal"]["kind"] for each in device.seating["dropped"]]
    assert reasons == ["unknown", None]
    match = Match.load(device.saved())
    assert match.dropped_orders(0) == [each["refusal"] for each in device.seating["dropped"]]
    device.end_turn()
    device.call("switch_seat", seat=1)
    assert device.seating["dropped"] == []


def test_an_ai_whose_memory_or_orders_no_longer_fit_starts_afresh():
    desk = {"orders": [DISBAND_NOBODY], "committed": True, "memory": {"renamed": 3}}
    session = load(edited("desks.0", desk, OLD))
    assert (session.memories[0], session.awaited_ais()) == (None, [0, 1])
    assert played_on(session).history[-1].orders[0]


def test_the_autosave_is_rewritten_once_after_an_upgrade():
    device = Device().open_save(OLD, own=True)
    held = {"records": PLAYED + 1, "hash": json.loads(OLD)["history"][-1]["hash"]}
    head = device.call("save_parts", held)["head"]
    assert device.seating["upgraded_from"] == "0.1.0"
    assert device.call("save_parts", **held, upgrade=head["upgrades"][0]["hash"])["head"] is None


def test_a_save_opens_without_its_archive_and_a_link_says_that_it_needs_it():
    device = Device()
    device.platform.broken = ArchiveCall
    assert device.open_save(OLD).call("recall", turn=3, viewer=0)["moment"]
    fault = device.call("read_link", text=LINKS["position"])["fault"]
    assert (fault["verdict"], fault["cause"]) == ("lacks_archive", "0.1.0")


def test_an_upgraded_game_is_shared_as_a_file_and_its_result_names_its_first_rules():
    device = Device().open_link(LINKS["position"])
    assert device.link("position") is None
    device.session.company = replace(device.session.company, assisted=False)
    device.end_turn({"kind": "concede"})
    challenge = Device().call("read_link", text=device.link("challenge"))["challenge"]
    assert challenge["gauntlet"]["to_beat"]["rules_version"] == 1


def test_a_map_from_generators_that_are_not_known_yet_asks_for_a_newer_release():
    setup = json.loads(Device().start("human", "captain").saved())["setup"]
    with pytest.raises(ValueError, match="needs a newer release"):
        Match.new(setup | {"generator_version": 99})
