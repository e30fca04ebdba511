"""docs/rules/crossings.md and command.md: second waves, and ships that are out of supply."""

import pytest

from ascii_scenes import NO_LUCK, scene
from everylastcity.protocol.events import Halted, Strained
from everylastcity.protocol.orders import Disband, Enlist, SetFormation, SetSanctions
from everylastcity.protocol.postures import Defend, Ferry, Invade
from everylastcity.protocol.unit_standing_orders import Formation, Sanctions, Task

BEACH = 15
PARTY = "I I2 I3 I4 I5 T"
FORCE = Formation("Landing force", (Task(Invade(BEACH)),))


def first_wave_ashore(order):
    """Land four of five units. A lookout sees the beach, and an enemy waits inland."""
    row = f"II III ~T {': ' * 11} ~ . . . . . . . i"
    game = scene(f"{row}\n{'~ ' * 17} ~Y {'~ ' * 5}", reflexes=True)
    order(game)
    while game["I5"].tile < BEACH or game["I5"].aboard:
        game.turn()
    return game.turn()


def lose_the_beach(game):
    ashore = [u.id for u in game.view().forces.units.values() if u.stance and u.tile >= BEACH]
    assert len(ashore) == 4
    return game.order(Disband(tuple(ashore))).move("i", BEACH + 3)


def last_unit(game):
    return next(unit for unit in game.view().forces.units.values() if unit.stance)


def directly(game):
    return game.post(" ".join(name for name in PARTY.split() if name in game), Invade(BEACH))


def in_formation(game):
    new = not game.view().forces.formations
    game.order(SetFormation(0, FORCE))
    return game.order(Enlist(game.ids(PARTY), 0)) if new else game


@pytest.mark.rule("CR-15")
@pytest.mark.parametrize("order", [directly, in_formation])
def test_a_second_wave_waits_off_a_lost_beach_until_it_is_ordered_again(order):
    game = lose_the_beach(first_wave_ashore(order))
    reports = [h.reason for _ in range(8) for h in game.turn().events(Halted)]
    assert (reports, last_unit(game).status) == (["beach_lost"] * 2, "beach_lost")
    assert game.move("i", 22).turn(12)["T"].status == "beach_lost"
    unit = last_unit(order(game).turn(8))
    assert (unit.aboard, unit.tile >= BEACH) == (None, True)


@pytest.mark.rule("CR-15")
def test_a_first_wave_that_is_destroyed_as_it_lands_loses_the_beach():
    row = f"I {'~ ' * 13} ~TI . i"
    game = scene(row, reflexes=True, I2={"strength": 1}, i={"stance": "hold"})
    assert "I2" not in game.post("I I2 T", Invade(BEACH)).turn()
    assert game.turn(6)["I"].status == "beach_lost"
    assert game["I"].tile == 0


@pytest.mark.rule("CR-15", "CO-14")
def test_a_landing_that_does_not_halt_for_the_enemy_goes_on():
    game = lose_the_beach(first_wave_ashore(directly))
    bold = SetSanctions((last_unit(game).id, game["T"].id), Sanctions(muted=("contact",)))
    assert last_unit(game.order(bold).turn(8)).aboard is None
    assert last_unit(game).tile >= BEACH


@pytest.mark.rule("CR-15")
def test_a_ferry_stops_when_its_end_is_lost():
    row = f"I . . . . ~T {': ' * 8} ~ . (R) . . . . . i"
    game = scene(f"{row}\n{'~ ' * 17} ~Y {'~ ' * 5}", reflexes=True).post("T", Ferry(4, BEACH))
    game.take("i", 16).turn(5).move("I", 4).turn(6)
    assert (game["T"].status, game["I"].tile) == ("beach_lost", 4)


@pytest.mark.rule("CO-30")
@pytest.mark.parametrize("job", [None, Defend(32, 0), Ferry(33, 81)], ids=str)
def test_a_ship_goes_back_to_supply_before_it_starves(job):
    rows = f"(R) {'~ ' * 31} ~T . {'~ ' * 11}\n{'~ ' * 36} . {'~ ' * 8}"
    game = scene(rows, rules=NO_LUCK, reflexes=True).post("T", job)
    supply = []
    for _ in range(32):
        assert not any(event.loss for event in game.turn().events(Strained))
        supply.append(game["T"].supply)
    assert (supply[0], "extended" in supply, game["T"].posture) == ("isolated", True, job)
    assert (supply[-1] == "isolated") == (job is not None)
