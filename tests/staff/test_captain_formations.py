"""The Captain's armies are Formations, which it leaves alone while their task stands."""

from captaincy import BUSY, Captain, planned

from everylastcity.protocol.orders import Enlist, SetFormation, SetPosture
from everylastcity.protocol.policy import MOST_POLICIES
from everylastcity.protocol.postures import Defend, Move, Take
from scenes import scene

MARCH = "(R) III . . . . . . . . . . (m)"


def tasks(game):
    formations = game.view().forces.formations
    return {number: each.tasks[0].posture for number, each in formations.items() if each.tasks}


def test_an_army_is_one_formation_and_needs_no_more_orders_on_the_march():
    player = Captain(scene(MARCH, cities={0: BUSY}))
    game = player.plan()
    assert [type(order) for order in player.orders] == [SetFormation, Enlist]
    assert tasks(game) == {0: Take(12)}
    assert all(game[name].in_step for name in ("I", "I2", "I3"))
    game.turn()
    player.play(2)
    assert (player.orders, game["I"].tile) == ([], 7)


def test_a_formation_is_broken_up_when_its_work_is_done():
    game = Captain(scene(MARCH + " ~ ~ (b)", cities={0: BUSY})).play(10)
    assert 12 in game.view().forces.cities
    assert game.view().forces.formations == {}


def test_one_that_waits_before_a_city_stays_in_its_army():
    game = planned("(R) III . . . . . I . . [mm]", cities={0: BUSY})
    assert (game["I4"].posture, game["I4"].formation) == (Defend(7, 1), game["I"].formation)
    assert tasks(game)[game["I"].formation] == Take(10)


def test_a_worn_unit_leaves_its_army():
    game = scene(MARCH, cities={0: BUSY}, I={"strength": 30})
    player = Captain(game)
    player.plan()
    assert (game["I"].formation, game["I2"].formation) == (None, 0)


def test_parties_beyond_the_most_formations_have_orders_of_their_own():
    count = MOST_POLICIES + 1
    player = Captain(scene("(R)" + " I () ." * count, claims=range(2, 3 * count, 3)))
    game = player.plan()
    assert len(tasks(game)) == MOST_POLICIES
    assert [type(o.posture) for o in player.orders if isinstance(o, SetPosture)] == [Take]


def test_a_new_contact_does_not_halt_its_units():
    game = planned(". . . . (R) . . . . . I S . . g . . . . (b)", fog=True, reflexes=True)
    assert isinstance(game["I"].posture, Move)
    assert all("contact" in game[name].sanctions.muted for name in ("I", "S"))
