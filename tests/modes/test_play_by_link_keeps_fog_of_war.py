"""While a game by link may be going on, no call shows more of it than the player's own View."""

from contextlib import suppress

import pytest

from everylastcity.host.game_transcript import transcript_lines
from everylastcity.host.server.processes.game_engine_jobs import RefusedError, import_save
from everylastcity.modes.whole_game_mode_base import FogError
from sample_games import explore
from simulated_devices import Device, lift_fog, new_key_pair, play_round, start_by_link_game

CONCEDE = {"kind": "concede"}


def ways_out(device):
    """Return the names of the calls that reveal a rival's View or the whole map."""
    own, seats = device.view["seat"], range(len(device.view["seats"]))
    rival, everyone = next(seat for seat in seats if seat != own), ["human" for _ in seats]
    alone = ["human" if seat == own else "captain" for seat in seats]
    by_link = {"game": "e" * 16, "pair": new_key_pair()}
    requests = {
        "hot seat": ("set_players", {"players": everyone, "by_link": None}),
        "new invitations": ("set_players", {"players": everyone, "by_link": by_link}),
        "sit": ("switch_seat", {"seat": rival}),
        "fork": ("fork", {"turn": 0}),
        "battle report": ("battle_report", {}),
        "review": ("advance_review", {}),
        "swings": ("review_swings", {"seat": own}),
        "reviewed turn": ("review_turn", {"seat": own, "turn": 1}),
        "rival's eyes": ("recall", {"turn": 0, "viewer": rival}),
        "all eyes": ("recall", {"turn": 0, "viewer": None}),
    }
    for kind in ("challenge", "position", "replay", "invitation"):
        share_request = {"kind": kind, "played": None, "guest": rival}
        requests |= {
            f"{kind} link": ("share_link", share_request),
            f"{kind} file": ("share_file", share_request),
        }
    found = []
    for name, request in requests.items():
        with suppress(PermissionError, ValueError):
            told = Device().open_save(device.saved(), own=True).call(*request)
            if not told.get("error") and any(told.values()):
                found.append(name)
    copy = device.exported()
    with suppress(PermissionError):
        copy.call("set_players", players=alone, by_link=None)
    if copy.session.company.post is None or copy.seating["open"]:
        found.append("alone")
    return found


@pytest.fixture
def duel():
    devices = start_by_link_game("human", "human")
    play_round(devices)
    return devices


def test_a_live_game_has_no_way_out_nor_has_its_export_or_its_seat_link(duel):
    for device in duel:
        assert ways_out(device) == []
    assert ways_out(duel[0].exported()) == []
    assert ways_out(Device().open_link(duel[0].link("seat"))) == []


def test_only_the_host_can_invite_and_only_to_a_seat_that_has_not_answered():
    host, second, _ = start_by_link_game("human", "human", "human")
    assert ways_out(second) == []
    assert ways_out(host) == ["invitation link", "invitation file"]
    host.receive(second.end_turn())
    assert ways_out(host) == []
    assert host.link("invitation", guest=2)


def test_a_concession_opens_the_map_only_once_the_rival_has_had_it(duel):
    host, guest = duel
    host.receive(guest.end_turn())
    concession = host.end_turn(CONCEDE)
    assert ways_out(host) == []

    assert guest.receive(concession) == "taken"
    assert guest.seating["open"]
    assert host.reload().receive(guest.last_link()) == "taken"
    assert {"battle report", "all eyes", "replay link", "fork", "review"} <= set(ways_out(host))


def test_an_answer_to_the_original_does_not_play_a_copys_concession(duel):
    host, guest = duel
    copy = host.exported()
    guest.receive(host.end_turn())
    copy.end_turn(CONCEDE)
    assert copy.receive(guest.end_turn()) == "disputed"
    assert ways_out(copy) == []


def test_whoever_is_out_sees_no_more_until_the_others_have_finished():
    first, second, third = devices = start_by_link_game("human", "human", "human")
    third.call("order", orders=[CONCEDE])
    play_round(devices)
    assert ways_out(third) == []
    second.call("order", orders=[CONCEDE])
    for link in (*play_round([first, second]), first.last_link()):
        assert third.receive(link) == "taken"
    assert third.seating["open"]


def test_voting_a_rival_out_lets_the_game_go_on_but_opens_nothing(duel):
    host, guest = duel
    host.receive(guest.end_turn(explore(guest.view)))
    host.call("vote_absent", seat=1)
    assert ways_out(host) == []
    host.set_players("human", "sentry")
    host.end_turn()
    assert (host.view["turn"], host.view["seats"][1]["player"]) == (3, "sentry")
    assert host.session.history[-1].orders[1] == ()
    host.end_turn(CONCEDE)
    assert ways_out(host) == []


def test_a_vote_that_another_person_joined_does_not_keep_the_finished_game_shut():
    first, second, _ = devices = start_by_link_game("human", "human", "human")
    play_round(devices)
    for voter, other in ((first, second), (second, first)):
        voter.call("vote_absent", seat=2)
        other.receive(voter.last_link())
    second.call("order", orders=[CONCEDE])
    play_round([first, second])
    assert "position link" in ways_out(first)


def test_the_fog_lifts_once_everybody_has_agreed_whatever_the_turn(tmp_path):
    first, second, third = devices = start_by_link_game("human", "human", "human")
    first.call("waive_fog")
    for _ in range(3):
        play_round(devices)
    lift_fog([second])
    assert ways_out(second) == []
    lift_fog([third, first])
    assert second.receive(third.last_link()) == "fog_waived"
    assert {"hot seat", "fork", "position link"} <= set(ways_out(second))
    (tmp_path / "save").write_bytes(second.saved())
    assert import_save(tmp_path / "save")


def test_neither_the_command_line_nor_a_server_opens_an_export(duel, tmp_path):
    host, guest = duel
    with pytest.raises(FogError):
        list(transcript_lines(host.session, 1))
    assert list(transcript_lines(guest.session, None)) == list(transcript_lines(guest.session, 1))
    (tmp_path / "save").write_bytes(host.saved())
    with pytest.raises(RefusedError, match="by link"):
        import_save(tmp_path / "save")
