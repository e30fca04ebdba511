"""A seat has the same battles after a reload, an export, in a hot seat, by link and on a server."""

from ascii_scenes import HOLD, scene
from everylastcity.formats.save.save_file import save
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.orders import Commit
from everylastcity.session.session import Session
from simulated_devices import Device, play_round, start_by_link_game


def test_a_battles_totals_reach_every_way_of_showing_a_game():
    drawn = scene("(M) . . . . . H h (m)", h=HOLD).hunt("H", "h")
    session = Session(drawn.game, [], [None, None])
    for turn in (1, 2, 3):
        for seat in (0, 1):
            assert session.apply(seat, Commit(turn)) is None
    on_server, hot_seat, alone = Device(), Device(), Device()
    view = to_plain(session.view(0))
    on_server.call("open_remote", view=view, orders=[], committed=False, open=False)
    battles = on_server.call("advice")["battles"]
    assert [each["turn"] for each in battles[0]["battle"]["recent"]][:2] == [1, 2]

    hot_seat.open_save(save(session), own=True)
    imported = hot_seat.exported()
    session.set_player(1, "captain")
    alone.open_save(save(session), own=True)
    for device in (hot_seat, imported, alone, alone.reload()):
        assert device.call("advice")["battles"] == battles


def test_friends_by_link_keep_a_battles_totals_from_turn_to_turn():
    devices = start_by_link_game("human", "human", tier="border")
    for _ in range(20):
        for device in devices:
            device.take_advice()
        play_round(devices)
        battles = devices[1].call("advice")["battles"]
        if lasting := [each for each in battles if len(each["battle"]["recent"]) > 1]:
            break
    battle = lasting[0]["battle"]
    assert battle["total"]["enemy"]["strength"] == sum(each["enemy"] for each in battle["recent"])
    assert devices[1].reload().call("advice")["battles"] == battles
