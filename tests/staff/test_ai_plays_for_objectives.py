"""The AI does each kind of objective, which it would not do by chance."""

import pytest

from everylastcity.protocol.postures import Escort, Hunt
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


def game_with(objectives, units, rank="captain", **more):
    listed = ", ".join(f'{{ key = "k{n}", name = "It", {o} }}' for n, o in enumerate(objectives))
    script = f'objectives = [{listed}]\ngroups = {{ carts = {{ name = "Carts" }} }}'
    return ScriptedGame(scripted(script, *units, **more), (rank, "sentry"))


@pytest.mark.parametrize(("rank", "passes"), [("cadet", False), ("marshal", True)])
def test_a_group_goes_round_a_rearguard_that_it_cannot_shift(rank, passes):
    rearguard = [unit(7, row, "armour", 1, count=2) for row in (0, 1)]
    units = [unit(5, 0, "marines", group="carts"), *rearguard]
    order = 'do = "take", at = [[10, 1]], group = "carts", role = "optional"'
    game = game_with([order], units, rank, mid={"seat": 0}).turns(11)
    assert (game.objective("k0").status == "done") == passes


@pytest.mark.parametrize("rank", ["cadet", "captain", "marshal"])
def test_a_group_storms_a_city_rather_than_stand_before_it(rank):
    units = [unit(3, 1, count=3, group="carts"), unit(4, 1, seat=1, count=2, dug_in=True)]
    order = 'do = "take", at = [[4, 1]], group = "carts", role = "optional"'
    game = game_with([order], units, rank, mid={"seat": 1}).turns(2)
    assert any(each.clashes for each in game.units(1))


@pytest.mark.parametrize(("rank", "hunts"), [("cadet", False), ("lieutenant", True)])
def test_a_patrol_leaves_its_post_for_a_ship_that_it_must_sink(rank, hunts):
    keep = 'do = "hold", at = [[5, 3]], within = 5, group = "carts", role = "optional"'
    units = [unit(5, 3, "destroyer", group="carts"), unit(8, 3, "transport", 1)]
    game = game_with([keep, 'do = "destroy", types = ["transport"]'], units, rank).turns()
    assert isinstance(game.units()[0].posture, Hunt) == hunts


def test_a_free_warship_guards_an_armed_ship_that_an_objective_names():
    units = [unit(1, 3, "submarine"), unit(0, 3, "destroyer")]
    game = game_with(['do = "escort", at = [[13, 3]], types = ["submarine"]'], units).turns()
    ward, guard = game.units()[:2]
    assert guard.posture == Escort(ward.id)


def test_a_city_that_nothing_threatens_is_left_to_its_militia():
    units = [unit(0, 1, count=2), unit(0, 1, "militia")]
    objectives = ['do = "hold", at = [[0, 1]]', 'do = "take", at = [[9, 0]]']
    game = game_with(objectives, units, mid={"seat": 0}).turns(2)
    assert [each.type for each in game.units() if each.tile == hex_at(0, 1)][:1] == ["militia"]


@pytest.mark.parametrize(("last_turn", "builds"), [(3, False), (30, True)])
def test_a_town_begins_nothing_that_would_be_ready_too_late(last_turn, builds):
    game = game_with(['do = "hold", at = [[0, 1]]'], [], mid={"seat": 0}, last_turn=last_turn)
    assert bool(game.turns().view().forces.cities[hex_at(4, 1)].queue) == builds
