"""Which Posture a click gives: explicit aims, ships, aircraft, Formations and queued jobs."""

import pytest

from ascii_scenes import scene
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose, selection_options
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol import postures
from everylastcity.protocol.order_refusals import OverLimit, Unable, Unknown
from everylastcity.protocol.orders import Enlist, SetFormation, SetPosture
from everylastcity.protocol.postures import Embark, HoldLine, Invade, Move
from everylastcity.protocol.unit_standing_orders import MAX_TASKS, Formation, Task, Until


def point(game, names, tile, aim="go", **more):
    return propose(Picture.of(game.view()), OrderIntent(game.ids(names), tile, aim, **more))


def offered(game, names):
    return selection_options(Picture.of(game.view()), [game[name] for name in names.split()])


def formed(game, names):
    return game.order(SetFormation(1, Formation("First"))).order(Enlist(game.ids(names), 1))


def test_a_ship_at_sea_means_board_and_a_ship_in_port_means_the_city():
    game = scene("(T) . I ~T ~")
    assert point(game, "I", 3).posture == Embark(game["T2"].id)
    assert point(game, "I", 0).posture == Move((0,))


def test_a_far_shore_means_invade_and_the_plan_says_if_there_are_no_ships():
    proposal = point(scene("I . ~ ~ ."), "I", 4)
    assert (proposal.posture, proposal.plans[0].stop_reason) == (Invade(4), "no_ships")
    assert point(scene("I . ~T ~ ."), "I", 4).plans[0].stop_reason is None


def test_a_ship_and_all_its_cargo_go_to_a_shore_that_is_pointed_out_to_any_of_them():
    game = scene("~TIA ~ ~ ~ . .")
    assert point(game, "T", 4).orders == (SetPosture(game.ids("T I A"), Invade(4)),)
    assert point(game, "I", 4).orders == (SetPosture(game.ids("I T A"), Invade(4)),)
    assert point(game, "T", 2).posture == Move((2,))


def test_cargo_steps_on_to_the_land_beside_it_with_a_plain_move():
    game = scene("~TI . .")
    assert point(game, "I", 1).posture == Move((1,))


def test_an_aircraft_strikes_an_enemy_moves_to_a_base_and_looks_at_anything_else():
    game = scene("(O) . . @ . S i")
    strike, transfer, look = (point(game, "O", tile) for tile in (6, 3, 4))
    assert (strike.posture, strike.plans[0].strike) == (postures.Hunt(game.contact("i").id), 6)
    assert (strike.preview.fire, strike.plans[0].flight) == ("strike", 6)
    assert "no_unseen_cover" in strike.preview.assumptions
    assert (transfer.posture, transfer.plans[0].flight) == (Move((3,)), 3)
    assert (look.posture, look.plans[0].strike) == (postures.Recon(4), None)


def test_a_strike_is_previewed_with_the_flak_that_is_known():
    assert point(scene("(O) . . S f i"), "O", 5).preview.odds.reactions == ("flak",)


def test_a_warship_shells_a_city_that_troops_would_take():
    game = scene("~Q ~ (m) I")
    assert point(game, "Q", 2).posture == postures.Hunt(game.contact("m").id)
    assert point(game, "Q I", 2).posture == postures.Take(2)


@pytest.mark.parametrize(
    ("drawing", "name", "has", "lacks"),
    [
        ("I .", "I", {"line", "patrol", "escort", "invade"}, {"road", "drop", "ferry", "recon"}),
        ("W .", "W", {"road", "fort", "watchtower", "airfield"}, {"drop"}),
        ("J .", "J", {"drop"}, {"road"}),
        ("~T ~", "T", {"ferry", "invade", "patrol"}, {"support", "garrison"}),
        ("(L) .", "L", {"recon", "strike", "intercept"}, {"line", "defend", "escort"}),
        ("(O) .", "O", {"recon", "strike", "support"}, {"intercept"}),
        ("C .", "C", {"go", "invade"}, {"line", "defend"}),
    ],
)
def test_a_unit_is_offered_the_aims_that_it_is_fit_for(drawing, name, has, lacks):
    aims = set(offered(scene(drawing), name).aims)
    assert aims >= has
    assert not aims & lacks


def test_aircraft_show_their_radius_and_the_bases_within_twice_that():
    game = scene("(L)" + " ." * 15 + " @ @")
    assert offered(game, "L").range[:10] != tuple(range(10))
    assert offered(game, "L").range[:9] == tuple(range(9))
    assert offered(game, "L").bases == (0, 16)


def test_paratroops_show_their_range_only_at_a_base():
    game = scene("(J) J . . . . . .")
    assert [tile for tile in offered(game, "J").range if tile < 8] == list(range(7))
    assert offered(game, "J2").range == ()


def test_drawn_hexes_make_lines_patrols_roads_and_routes():
    game = scene("W . ~ . . ~T")
    line = point(game, "W", 4, "line", drawn=(1,))
    assert (line.posture, line.area) == (HoldLine((1, 4)), (1, 2, 3, 4))
    assert point(game, "W", 1, "patrol").posture == postures.Patrol((0, 1))
    assert point(game, "W", 3, "road").posture == postures.Build("road", (0, 1, 3))
    assert point(game, "W", 1, "fort").posture == postures.Build("fort", (1,))
    assert point(game, "T", 1, "ferry").posture == postures.Ferry(4, 1)
    assert point(game, "W", 2, "fort").refusal == Unknown("land", 2)
    assert point(game, "W", 1, "line", drawn=(-3,)).refusal == Unknown("hex", -3)


def test_an_escort_is_for_the_weakest_other_unit_on_the_hex():
    game = scene("I . AC .")
    assert point(game, "I", 2, "escort").posture == postures.Escort(game["C"].id)
    assert point(game, "I", 3, "escort").refusal == Unknown("unit", 0)


def test_a_formation_gets_one_order_and_its_plans_share_out_the_line():
    game = formed(scene("III . . . . ."), "I I2 I3")
    proposal = point(game, "I I2 I3", 5, "line", drawn=(3,), formation=1)
    assert proposal.orders == (SetFormation(1, Formation("First", (Task(HoldLine((3, 5))),))),)
    assert sorted(plan.path[-1] for plan in proposal.plans) == [3, 4, 5]
    assert advise(TurnProjection(game.order(*proposal.orders).view())).formation_areas == {
        1: (3, 4, 5)
    }


def test_a_formation_is_refused_a_job_that_none_of_it_can_do():
    game = formed(scene("II . ."), "I I2")
    proposal = point(game, "I I2", 2, "road", formation=1)
    assert (proposal.orders, proposal.refusal) == ((), Unable(game["I"].id, "cannot_build"))
    assert point(game, "I", 2, formation=2).refusal == Unknown("formation", 2)


def test_a_job_can_follow_each_units_own_up_to_the_limit():
    game = scene(". I I . .").move("I", 0)
    later = Task(Move((4,)), Until(turn=9))
    assert point(game, "I I2", 4, after=True, until=later.until).orders == (
        SetPosture(game.ids("I"), Move((0,)), None, (later,)),
        SetPosture(game.ids("I2"), later.posture, later.until),
    )
    game.order(SetPosture(game.ids("I"), Move((0,)), None, (later,) * MAX_TASKS))
    assert point(game, "I", 4, after=True).refusal == OverLimit("tasks", MAX_TASKS)


def test_a_job_can_follow_a_formations_own():
    game = formed(scene(". I . ."), "I")
    game.order(*point(game, "I", 0, formation=1).orders)
    game.order(*point(game, "I", 3, formation=1, after=True).orders)
    assert game.view().forces.formations[1].tasks == (Task(Move((0,))), Task(Move((3,))))


def test_a_unit_can_board_the_ships_with_room_within_two_hexes():
    game = scene("(IT) ~TIIII ~T ~T")
    reports = advise(TurnProjection(game.view())).units
    assert reports[game["I"].id].can_board == game.ids("T T3")
    assert not reports[game["I2"].id].needs_orders
