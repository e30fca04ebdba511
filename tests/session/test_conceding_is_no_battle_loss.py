"""What a realm gives up by conceding is not reported as lost in battle."""

from dataclasses import replace

import pytest

from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.sim.reckoning import exile_and_elimination
from simulated_devices import Device


@pytest.mark.parametrize("turns", [0, 14])
def test_the_report_has_the_conceding_realm_as_it_stood_before_it_was_removed(turns, monkeypatch):
    device = Device().start("human", "captain", "sentry", tier="small")
    for _ in range(turns):
        device.take_advice()
        device.end_turn()
    dissolve, stood = exile_and_elimination._remove_seat_from_map, []

    def watched(board, seat):
        side = board.state.seats[seat]
        stood.extend((to_plain(replace(side.tally)), sorted(side.forces.cities)))
        dissolve(board, seat)

    monkeypatch.setattr(exile_and_elimination, "_remove_seat_from_map", watched)
    device.take_advice()
    device.end_turn({"kind": "concede"})
    report = device.reload().call("battle_report")
    held = sorted(int(tile) for tile, city in report["cities"].items() if city["owner"] == 0)
    assert [report["tallies"][0], held] == stood
    assert report["tallies"][1] == to_plain(device.session.game.state.seats[1].tally)


def test_a_realm_that_conceded_long_ago_lost_nothing_and_holds_nothing():
    device = Device().start("human", "human", "human", tier="small")
    for seat, conceding in ((0, True), (1, False), (2, False), (1, True), (2, False)):
        device.call("switch_seat", seat=seat)
        device.end_turn(*[{"kind": "concede"}] * conceding)
    report = device.call("battle_report")
    assert [(each["lost"], each["cities_lost"]) for each in report["tallies"]] == [(0, 0)] * 3
    assert {city["owner"] for city in report["cities"].values()} == {-1, 1, 2}
