"""Which units and cities the advisor says are in danger."""

from ascii_scenes import BLUE, FIXED, one_row_scene, rules_with
from everylastcity.advisor.combat.dangers import find_dangers
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.postures import Hunt, Move, Take


def dangers(game):
    return find_dangers(TurnProjection(game.view()))


def grades(game):
    return [(each.unit, each.tile, each.grade) for each in dangers(game)]


def hunt(game, names, quarry):
    for name in names.split():
        game.post(name, Hunt(game.contact(quarry, BLUE).id))
    return game.turn()


def test_a_warning_is_what_the_engine_does_when_the_enemies_attack():
    game = one_row_scene(". . I h . .")
    (danger,) = dangers(game)
    assert (danger.unit, danger.tile, danger.grade) == (game["I"].id, 2, "hurt")
    assert danger.enemies == (game.contact("h").id,)
    assert hunt(game, "h", "I")["I"].strength == 100 - danger.loss


def test_a_unit_that_cannot_retreat_from_several_enemies_could_be_destroyed():
    game = one_row_scene("I aaa . .")
    assert grades(game) == [(game["I"].id, 0, "lost")]
    assert "I" not in hunt(game, "a a2 a3", "I")


def test_an_even_fight_and_an_unarmed_or_neutral_neighbour_are_no_danger():
    assert grades(one_row_scene(". I i .")) == []
    assert grades(one_row_scene(". C c .")) == []
    assert grades(one_row_scene(". C (*) .")) == []


def test_an_empty_city_could_be_taken_and_is_listed_before_any_unit():
    game = one_row_scene("(R) . a C S")
    assert grades(game)[0] == (None, 0, "lost")
    assert (game["C"].id, 3, "lost") in grades(game)
    assert 0 not in game.post("a", Take(0)).turn().view().forces.cities


def test_a_scout_cannot_take_a_city():
    assert grades(one_row_scene("(R) s . .")) == []


def test_terrain_and_friends_that_block_the_way_remove_the_danger():
    assert grades(one_row_scene("SC . a")) != []
    assert grades(one_row_scene("SC ^ a")) == []
    assert grades(one_row_scene("(R) . HHH i")) == []


def test_a_unit_escapes_only_an_enemy_that_acts_after_it():
    quick = one_row_scene(". . . . . . . . S . h")
    assert grades(quick) != []
    assert grades(quick.reveal(*range(9)).post("S", Move((4,)))) == []
    slow = one_row_scene(". . . . . G a").reveal(*range(6)).stance("G", "march")
    slow.post("G", Move((4,)))
    assert [tile for _, tile, _ in grades(slow)] == [5]


def test_an_order_that_walks_into_reach_is_a_danger_at_the_end_of_the_move():
    game = one_row_scene(". S . . . . h ~Y").reveal(*range(7))
    assert grades(game) == []
    game.post("S", Move((4,)))
    assert [(unit, tile) for unit, tile, _ in grades(game)] == [(game["S"].id, 4)]


def test_destroying_the_enemy_before_it_acts_removes_the_danger():
    game = one_row_scene("^ (R) i AAA")
    assert grades(game) == [(None, 1, "lost")]
    for name in ("A", "A2", "A3"):
        game.post(name, Hunt(game.contact("i").id))
    assert grades(game) == []


def test_an_aircraft_can_be_struck_at_its_base_after_its_own_sortie():
    bomber = to_plain(FIXED.units["bomber"]) | {"abilities": ["barrage"]}
    rules = rules_with(units={"bomber": bomber})
    game = one_row_scene("(RO) . S i (bo)", rules=rules, S={"strength": 5})
    game.post("O", Hunt(game.contact("o").id))
    (danger,) = [each for each in dangers(game) if each.unit == game["S"].id]
    assert danger.enemies == (game.contact("o").id,)


def test_an_enemy_out_of_sight_gives_nothing_away():
    assert grades(one_row_scene("C % . . a")) == []


def test_one_enemy_marks_only_one_of_the_hexes_that_it_could_merely_hurt():
    assert [grade for _, _, grade in grades(one_row_scene(". . I h I . ."))] == ["hurt"]
