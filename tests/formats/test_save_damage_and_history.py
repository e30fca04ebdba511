"""What a save holds: damage is named, and its history plays back without the rules."""

import json
import os
from dataclasses import replace

import pytest

from everylastcity import Match, SaveError
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.column_encoding import to_columns
from everylastcity.kernel.dataclass_serialization import from_plain, to_terse
from everylastcity.kernel.rng import stream
from everylastcity.protocol.game_setup import Setup
from everylastcity.safe_json.packed_json import pack, unpack
from everylastcity.session.replay.past_positions import PastPositions
from everylastcity.session.session import Session
from everylastcity.session.turn_history import KEYFRAME_EVERY
from sample_games import edited, played, saved, setup

SOAK = os.environ.get("ELC_SOAK") == "1"
DISBAND_NOBODY = {"kind": "disband", "units": [999]}


def with_no_surface(world):
    return pack({**unpack(world), "surface": ""})


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 0, "its version is 0, which no release has written"),
        ("version", "1", "version: expected a whole number, found text"),
        ("setup.seats.1.player", "emperor", "setup.seats.1.player: expected one of"),
        ("setup.tier", "vast", "the setup's tier is not in the ruleset"),
        ("secret", 8, "do not match the hash of turn 4"),
        ("secret", 2**60, r"beyond 2\^53"),
        ("ruleset.units.armour.attack", 99, "do not match the hash of turn 4"),
        ("world", "not base64!", "its map is damaged: it is not base64"),
        ("world", lambda text: text[:400], "its map is damaged: it is cut short"),
        ("world", with_no_surface, "impossible: the map's layers do not match its size"),
        ("state.seats.0.forces.manpower", lambda n: n + 1, "do not match the hash of turn 4"),
        ("state.seats.0.forces.next_id", 1, "its state is impossible: unit .* is misnumbered"),
        ("state.colour", "red", "state: unknown field 'colour'"),
        ("history", lambda records: records[:-1], "its history does not lead to its turn"),
        ("desks", lambda desks: desks[:1], "it does not have one desk for each seat"),
        (
            "desks",
            lambda desks: [{**desk, "committed": True} for desk in desks],
            "every seat has committed, but the turn is not resolved",
        ),
    ],
)
def test_opening_a_damaged_save_names_the_cause(path, value, cause):
    with pytest.raises(SaveError, match=cause):
        Match.load(edited(path, value))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("history.0.hash", "0" * 16, "turn 0 replays to hash"),
        ("history.2.hash", "0" * 16, "turn 2 replays to hash"),
        ("history.1.orders.0", [], "turn 1 replays to hash"),
        ("history.3.orders.1", [DISBAND_NOBODY], "turn 3 has an illegal order"),
        ("history.3.orders", [[]], "the orders of turn 3 do not fit the seats"),
        ("history.2.figures.0.army", 1, "history of turn 2 is not what its orders lead to"),
        ("history.2.change", pack({}), "history of turn 2 is not what its orders lead to"),
        ("history.2.change", "?", "history of turn 2 is damaged: it is not base64"),
    ],
)
def test_damage_to_the_past_spares_the_game_but_fails_a_replay(path, value, cause):
    data = edited(path, value)
    assert Match.load(data).hash == Match.load(saved()).hash
    with pytest.raises(SaveError, match=cause):
        Match.load(data, verify=True)


def places(value, path):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], f"{path}.{key}")


@pytest.mark.parametrize("part", ["setup", "ruleset", "history", "state", "desks"])
def test_a_wrong_value_anywhere_is_refused_in_one_line_or_leaves_the_same_game(part):
    dice, whole = stream(1, part), Match.load(saved()).hash
    paths = [p for p in places(json.loads(saved())[part], part) if p.count(".ground.") == 0]
    wrong = [None, True, -1, 0, 1, 7, 10**6, "", "militia", "two\nlines", [], [0], {}, {"0": 0}]
    causes = []
    for _ in range(2000 if SOAK else 50):
        try:
            match = Match.load(edited(dice.choice(paths), dice.choice(wrong)), verify=True)
        except SaveError as error:
            causes.append(str(error))
        else:
            assert match.hash == whole
            match.play_ais()
    assert causes
    assert all(len(cause.splitlines()) == 1 for cause in causes)


def test_history_that_another_platform_compressed_differently_still_verifies(monkeypatch):
    usual = saved()
    monkeypatch.setattr("everylastcity.safe_json.packed_json._LEVEL", 1)
    other = played(4).save()
    monkeypatch.undo()
    assert other != usual
    assert Match.load(other, verify=True).hash == Match.load(usual).hash


def test_a_game_keeps_its_own_numbers_when_the_standard_pack_has_others():
    rules = standard_ruleset()
    rules = replace(rules, economy=replace(rules.economy, starting_manpower=61))
    session = Session.start(from_plain(Setup, setup("captain", "captain")), 7, rules)
    session.play_ais()
    assert verify(save_file.save(session)).game.rules == rules


def test_every_past_position_is_rebuilt_from_the_file_alone():
    session = Session.start(from_plain(Setup, setup("captain", "captain")), 7)
    states = [to_terse(session.game.state)]
    for _ in range(KEYFRAME_EVERY + 2):
        session.play_ais()
        states.append(to_terse(session.game.state))
    history = save_file.load(save_file.save(session)).history
    assert [turn for turn, record in enumerate(history) if record.keyframe] == [0, KEYFRAME_EVERY]
    for turn, state in enumerate(states):
        for side in state["seats"]:
            known = side["knowledge"]
            in_sight = known["ground"].keys() - known.get("seen", {}).keys()
            assert set(map(int, in_sight)) == set(known.pop("sight"))
            for unit in side["forces"]["units"].values():
                for name in ("route", "trail", "deeds", "anchor"):
                    unit.pop(name, None)
            side["events"] = to_columns(side.get("events", []))
        assert PastPositions(history, ()).position(turn) == state


def test_a_finished_game_opens_finished():
    match = Match.load(played(2, last_turn=2).save(), verify=True)
    assert match.over
    assert match.view(0)["outcome"]["track"] == "verdict"
