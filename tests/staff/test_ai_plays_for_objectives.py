"""The AI does each kind of objective, which it would not do by chance."""

import pytest

from everylastcity.protocol.postures import Escort
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

ARMY = unit(1, 1, count=3)
CARTS = unit(1, 0, "depot", group="carts")
UNRULY = {"seat": 0, "integration": 10}
TASKS = {
    "take a hex": ('do = "take", at = [[7, 2]], turns = 3', [ARMY], None),
    "take two hexes": ('do = "take", at = [[7, 2], [2, 0]]', [ARMY], None),
    "take a far city": ('do = "take", at = [[13, 1]]', [unit(4, 0, "armour", count=2)], None),
    "supply": ('do = "supply", at = [[11, 0]]', [ARMY, unit(1, 0, "depot")], None),
    "govern": ('do = "govern", at = [[4, 1]], level = 60', [ARMY, unit(0, 0, "cadre")], UNRULY),
    "escort": ('do = "escort", at = [[8, 2]], group = "carts"', [ARMY, CARTS], None),
    "evacuate": ('do = "evacuate", at = [[7, 0]], count = 3, last_turn = 5', [ARMY], None),
    "evacuate by sea": (
        'do = "evacuate", at = [[9, 3]], count = 3, last_turn = 7',
        [ARMY, unit(1, 3, "transport")],
        None,
    ),
    "destroy": ('do = "destroy", types = ["depot"]', [ARMY, unit(3, 2, "depot", 1)], None),
}


def play(fields, units, mid=None, players=("captain", "sentry"), turns=12):
    script = f'objectives = [{{ key = "it", name = "It", {fields} }}]\n'
    scenario = scripted(script + 'groups = { carts = { name = "Carts" } }', *units, mid=mid)
    return ScriptedGame(scenario, players).turns(turns)


@pytest.mark.parametrize("rank", ["cadet", "captain", "marshal"])
@pytest.mark.parametrize("task", TASKS)
def test_it_does_its_main_objective(task, rank):
    game = play(*TASKS[task], players=(rank, "sentry"))
    assert (game.objective().status, game.result[0]) == ("done", 0)


def test_it_stays_on_a_hex_that_it_must_hold_against_the_odds():
    units = [unit(7, 0, count=2), unit(10, 1, "armour", 1, count=3)]
    game = play('do = "hold", at = [[7, 0]]', units, turns=3)
    assert [each.tile for each in game.units()[:2]] == [hex_at(7, 0)] * 2


def test_a_group_keeps_to_its_objective_while_the_rest_of_the_army_fights():
    units = [unit(1, 0, group="carts"), ARMY]
    game = play('do = "hold", at = [[0, 0]], group = "carts", role = "optional"', units, turns=5)
    guard = game.units()[0]
    assert hex_at(4, 1) in game.view().forces.cities
    assert game.session.game.world.grid.distance(guard.tile, hex_at(0, 0)) <= 1


def test_a_convoys_warship_stays_with_its_transport():
    ships = [unit(0, 3, kind, group="carts") for kind in ("transport", "destroyer")]
    game = play('do = "escort", at = [[13, 3]], group = "carts", count = 2', ships, turns=1)
    transport, destroyer = game.units()[:2]
    assert transport.tile != hex_at(0, 3)
    assert destroyer.posture == Escort(transport.id)


def test_a_unit_that_cannot_fight_is_escorted_by_the_nearest_that_can():
    pieces = [unit(1, 1, "depot", group="carts"), unit(2, 1)]
    game = play('do = "escort", at = [[9, 1]], group = "carts"', pieces, turns=1)
    cart, guard = game.units()[:2]
    assert cart.tile != hex_at(1, 1)
    assert guard.posture == Escort(cart.id)


def test_a_group_stays_by_a_hex_that_it_has_taken_and_must_keep():
    fields = 'do = "take", at = [[1, 0]], group = "carts", role = "optional", turns = 9'
    game = play(fields, [unit(1, 0, count=3, group="carts")], turns=4)
    assert hex_at(4, 1) not in game.view().forces.cities
