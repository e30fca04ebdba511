"""Replaying a game's past turns, forking from them, and what a save keeps of them."""

import json
from base64 import b64encode
from collections import Counter
from functools import cache
from gzip import compress
from pathlib import Path

import pytest

from ascii_scenes import scene
from everylastcity import Match
from everylastcity.content import load_standard_pack
from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.game_transcript import transcript_lines
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import to_plain, to_terse
from everylastcity.modes.local_single_player import LocalMode
from everylastcity.modes.whole_game_mode_base import FogError
from everylastcity.protocol.events import Built, Captured, Fought, Lost, Moved
from everylastcity.protocol.game_setup import NEUTRAL, SeatSetup, Setup
from everylastcity.protocol.orders import Concede, SetPosture, SetSanctions
from everylastcity.protocol.postures import Move
from everylastcity.protocol.unit_standing_orders import Sanctions
from everylastcity.safe_json.packed_json import pack as packed
from everylastcity.session.replay.past_positions import HistoryError
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.session import Session

TURNS = 34
KEPT = Path(__file__).with_name("kept")


def start(*players):
    seats = tuple(SeatSetup(f"Seat {n}", player) for n, player in enumerate(players))
    return Session.start(Setup("skirmish", "pangaea", 3, seats), 7)


def play(session, turns):
    for _ in range(turns):
        session.play_ais()
    return session


@cache
def played():
    """Return a game's save, with each seat's View and the true units after every turn."""
    session, views, units = start("captain", "captain"), [], []
    for _ in range(TURNS + 1):
        views.append([session.view(seat) for seat in range(2)])
        units.append(sorted((u.owner, u.type, u.tile) for u in session.game.state.units()))
        last = save_file.save(session)
        session.play_ais()
    return last, views, units


def test_a_seats_eyes_show_each_turn_as_its_view_did():
    data, views, _ = played()
    replay = Replay(save_file.load(data))
    for turn in (*range(TURNS, -1, -3), 9, 10, 11):
        for seat, view in enumerate(views[turn]):
            moment, forces = replay.moment(turn, seat), view.forces.copy()
            for unit in forces.units.values():
                unit.route = unit.trail = unit.deeds = ()
                unit.anchor = unit.posture and unit.tile
            assert to_plain(moment.forces) == to_plain(forces)
            assert (moment.knowledge, moment.events) == (view.knowledge, view.events)
            assert (moment.played, moment.seats) == (turn, view.seats)


def test_all_eyes_show_every_unit_and_events_that_lead_from_each_turn_to_the_next():
    data, views, units = played()
    replay, kinds = Replay(save_file.load(data)), Counter()
    for turn in range(1, TURNS + 1):
        before, after = replay.moment(turn - 1, None), replay.moment(turn, None)
        assert sorted((u.owner, u.type, u.tile) for u in after.forces.units.values()) == units[turn]
        places = {n: u.tile for n, u in before.forces.units.items() if u.owner != NEUTRAL}
        for event in after.events:
            kinds[type(event)] += 1
            if isinstance(event, Moved):
                assert places[event.unit] == event.path[0]
                places[event.unit] = event.path[-1]
            elif isinstance(event, Fought):
                sides = (p for p in (event.attacker, event.defender) if p.id in places)
                assert all(places[party.id] == party.tile for party in sides)
            elif isinstance(event, Built):
                places[event.unit.id] = event.unit.tile
            elif isinstance(event, Lost):
                places.pop(event.unit.id, None)
        assert places == {n: u.tile for n, u in after.forces.units.items() if u.owner != NEUTRAL}
        told = [e for e in after.events if isinstance(e, Fought)]
        own = [
            e
            for v in views[turn]
            for e in v.events
            if isinstance(e, Fought) and e.attacker.owner == v.seat
        ]
        assert len(told) == len(own)
    assert min(kinds[kind] for kind in (Moved, Fought, Lost, Built, Captured)) >= 5


def test_a_running_game_is_seen_only_through_its_players_eyes_until_they_are_out():
    session = start("human", "captain")
    session.play_ais()
    session.submit(0, ())
    mode = LocalMode(session, 0)
    assert mode.recall(1, 0).knowledge == session.view(0).knowledge
    for eyes in (1, None):
        with pytest.raises(FogError, match="not over"):
            mode.recall(1, eyes)
    session.play_ais()
    session.submit(0, (Concede(),))
    assert mode.recall(2, None).outcome == mode.recall(2, 1).outcome == session.outcome


@pytest.mark.parametrize(("turn", "eyes"), [(-1, 0), (TURNS + 1, 0), (1, 2), (1, -1)])
def test_there_is_no_moment_of_a_turn_or_a_seat_that_there_was_not(turn, eyes):
    with pytest.raises(ValueError, match=r"has not been played|no seat"):
        Replay(save_file.load(played()[0])).moment(turn, eyes)


def test_a_game_plays_on_from_any_turn_and_still_verifies_from_its_opening():
    data, _, units = played()
    original = save_file.load(data)
    fork = Replay(original).fork(23)
    assert sorted((u.owner, u.type, u.tile) for u in fork.game.state.units()) == units[23]
    again = play(Replay(play(fork, 3)).fork(25), 2)
    assert [turn for turn, record in enumerate(again.history) if record.resumed] == [23, 25]
    assert verify(save_file.save(again)).turn == 28
    assert save_file.save(original) == data


def test_a_game_can_be_played_again_from_its_opening():
    fork = play(Replay(save_file.load(played()[0])).fork(0), 2)
    assert verify(save_file.save(fork)).hash == save_file.load(played()[0]).history[2].hash


DEEP = b64encode(compress(b"[" * 200_000)).decode()


@pytest.mark.parametrize(
    "change",
    [
        *("!", DEEP, packed([1]), packed({"drop": ["nothing"]}), packed({"set": {"seats": 3}})),
        *(packed({"set": {"turn": 2}}), packed({"edit": {"seats": {"set": {"0": {"out": 2}}}}})),
    ],
    ids=range(7),
)
def test_a_damaged_turn_is_named_and_spares_those_before_it_and_after_the_next_keyframe(change):
    data = json.loads(played()[0])
    data["history"][15]["change"] = change
    replay = Replay(save_file.load(json.dumps(data).encode()))
    for look in (
        lambda: replay.moment(15, None),
        lambda: replay.moment(15, 0),
        lambda: replay.fork(15),
    ):
        with pytest.raises(HistoryError, match="history of turn 15 is damaged"):
            look()
    assert [replay.moment(turn, None).played for turn in (14, 21)] == [14, 21]


def playback(session):
    """Return a hash of all that the replay shows, for each seat and for all seats at once."""
    replay = Replay(session)
    eyes = (None, *range(len(session.memories)))
    return digest([to_terse(replay.moment(t, e)) for t in range(session.turn) for e in eyes])


def test_a_save_plays_on_and_plays_back_unchanged_after_the_standard_pack_is_tuned(monkeypatch):
    data = save_file.save(play(start("captain", "captain"), 12))
    expected = playback(save_file.load(data)), play(save_file.load(data), 8).hash
    files = {
        name: load_standard_pack.standard_file(name) for name in ("units", "economy", "victory")
    }
    files["units"]["infantry"] |= {"attack": 1, "works": 7, "move": 5}
    files["economy"]["cities"]["town"] |= {"works": 30, "standing": 9}
    files["victory"]["tracks"][1] |= {"times": 70, "vigil": 1}
    read = load_standard_pack.standard_file
    monkeypatch.setattr(
        load_standard_pack, "standard_file", lambda name: files.get(name) or read(name)
    )
    load_standard_pack.standard_ruleset.cache_clear()
    try:
        assert play(start("captain", "captain"), 12).game.state.seats[0].standing > 30
        assert (playback(save_file.load(data)), play(save_file.load(data), 8).hash) == expected
        assert verify(data).turn == 13
    finally:
        load_standard_pack.standard_ruleset.cache_clear()


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.json.gz")), ids=lambda path: path.name)
def test_a_kept_save_is_whole_when_saved_again_and_plays_on_and_back(path):
    """Neither the save nor its transcript is ever rewritten."""
    first = Match.load(path.read_bytes())
    again = save_file.load(first.save())
    assert (again.hash, again.turn) == (first.hash, first.turn)
    assert again.history == save_file.load(path.read_bytes()).history
    told = path.with_name(path.name.replace(".json.gz", ".txt")).read_text("utf-8").splitlines()
    assert list(transcript_lines(again, None)) == told
    assert save_file.load(save_file.save(play(again, 3))).turn == first.turn + 3


def test_a_unit_on_a_leash_keeps_its_anchor_in_the_past():
    game = scene("(R) I . . . . . ~ (b)")
    session = Session(game.game, [], [None, None])
    (unit,) = game.ids("I")
    leash = SetSanctions((unit,), Sanctions(stray=1)), SetPosture((unit,), Move((6,)))
    session.submit(0, leash)
    session.submit(1, ())
    moved = Replay(session).moment(1, 0).forces.units[unit]
    assert (moved.anchor, moved.tile) == (1, 3)
