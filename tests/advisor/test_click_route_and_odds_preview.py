"""The proposal for a click on a hex: the order, the route and the odds."""

import pytest

from ascii_scenes import DUG_IN, NO_SUPPLY, scene
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose, selection_options
from everylastcity.advisor.orders.unit_move_preview import plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.order_refusals import Impassable, Unable
from everylastcity.protocol.orders import SetPosture, SetStance
from everylastcity.protocol.postures import Defend, Hunt, Move, Take
from everylastcity.protocol.unit_standing_orders import Task


def point(game, names, tile, aim="go"):
    return propose(Picture.of(game.view()), OrderIntent(game.ids(names), tile, aim))


def test_a_hex_means_move_take_or_attack_by_what_is_on_it():
    game = scene("(*) . I . i")
    postures = [point(game, "I", tile).posture for tile in (0, 1, 4)]
    assert postures == [Take(0), Move((1,)), Hunt(game.contact("i").id)]
    assert point(game, "I", 1, "defend").posture == Defend(1, 2)


def test_via_adds_a_waypoint_and_the_plan_goes_through_both():
    game = scene(". . S . . .").move("S", 0)
    proposal = point(game, "S", 4, "via")
    assert proposal.posture == Move((0, 4))
    assert proposal.plans[0].path == (2, 1, 0, 1, 2, 3, 4)


def test_a_plan_that_walks_onto_its_quarry_ends_there():
    game = scene("S . d .")
    hunt = Task(Hunt(game.contact("d").id))
    game.order(SetPosture(game.ids("S"), Move((2,)), stack=(hunt,)))
    assert plan_of(Picture.of(game.view()), game["S"]).path == (0, 1, 2)


def test_units_that_cannot_take_part_are_left_out_with_a_reason():
    game = scene("SI . (*)")
    proposal = point(game, "S I", 2)
    assert proposal.orders == (SetPosture(game.ids("I"), Take(2)),)
    assert proposal.refusal == Unable(game["S"].id, "claims_only")


def test_there_is_no_order_for_a_hex_that_cannot_be_entered():
    game = scene("A . ^")
    proposal = point(game, "A", 2)
    assert (proposal.orders, proposal.refusal) == ((), Impassable(game["A"].id, 2))


def test_a_unit_on_march_is_taken_off_it_only_to_fight():
    game = scene(". I i", I={"stance": "march"})
    assert SetStance(game.ids("I"), "advance") in point(game, "I", 2).orders
    assert len(point(game, "I", 0).orders) == 1


@pytest.mark.parametrize("name", ["I", "A"])
def test_a_unit_ends_each_turn_where_its_plan_said(name):
    game = scene(f"{name} . % | . + =_ =_ . _ . .")
    proposal = point(game, name, 10)
    (plan,) = proposal.plans
    game.order(*proposal.orders)
    assert [game.turn()[name].tile for _ in plan.stops] == [plan.path[n] for n in plan.stops]
    assert game[name].tile == 10


def test_a_plan_says_when_there_is_no_way():
    (plan,) = point(scene("A . ^ ."), "A", 3).plans
    assert (plan.path, plan.stop_reason) == ((0,), "no_route")


def test_a_plan_stops_at_an_enemy_in_the_way_and_previews_that_fight():
    game = scene("I . i . (b)")
    proposal = point(game, "I", 4)
    assert (proposal.plans[0].path, proposal.plans[0].strike) == ((0, 1), 2)
    assert proposal.preview.defender == game.contact("i").id


def test_artillery_plans_to_fire_from_range_at_no_cost():
    proposal = point(scene("G S . i"), "G", 3)
    preview = proposal.preview
    assert proposal.plans[0].path == (0, 1)
    assert (preview.fire, preview.odds.attacker_loss.most) == ("bombard", 0)


def test_a_preview_explains_each_power_and_names_what_it_assumes():
    preview = point(scene("I | +i .", i=DUG_IN), "I", 1).preview
    assert [part.term for part in preview.odds.attack.parts] == ["attack", "river"]
    assert [part.term for part in preview.odds.defence.parts] == ["defence", "dug_in", "terrain"]
    assert preview.assumptions == ("nothing_moves", "no_unseen_support", "retreat_as_known")


@pytest.mark.parametrize("truth", [{}, {"strength": 67}, {"strength": 80, **DUG_IN}, DUG_IN])
def test_without_detail_a_preview_is_a_range_that_holds_the_truth(truth):
    rough = point(scene("I . i .", rules=NO_SUPPLY, i=truth), "I", 2).preview
    exact = point(scene("IS . i .", rules=NO_SUPPLY, i=truth), "I", 2).preview
    assert "fresh_and_green" in rough.assumptions
    assert exact.worst is None
    assert rough.worst.share <= exact.odds.share <= rough.odds.share
    losses = [odds.attacker_loss.mean for odds in (rough.odds, exact.odds, rough.worst)]
    assert losses == sorted(losses)


def test_a_garrison_out_of_sight_is_previewed_from_memory():
    game = scene(". . . . . I . (*)").move("I", 1).turn(2)
    assert "remembered" in point(game, "I", 7).preview.assumptions


def test_a_group_reaches_what_all_of_it_can_and_attacks_what_any_of_it_can():
    game = scene("i S . . IA . . . . . S i")
    picture = Picture.of(game.view())
    alone, both = (
        selection_options(picture, [game["I"]]),
        selection_options(picture, [game["I"], game["A"]]),
    )
    assert (alone.reach, alone.targets) == ((2, 3, 5, 6), ())
    assert (both.reach, both.targets) == ((2, 3, 5, 6), (0,))
