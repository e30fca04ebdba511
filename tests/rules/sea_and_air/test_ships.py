"""docs/rules/sea.md: ships, ports, cargo, landings, sea fights and Submarines."""

import pytest

from ascii_scenes import BLUE, FIXED, HOLD, NO_LUCK, RED, one_row_scene, scene
from everylastcity.engine.game import Game
from everylastcity.protocol.events import Fought, Halted, Harm, Lost, Moved, Strained
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.order_refusals import Forbidden, Impassable, Unable
from everylastcity.protocol.orders import Disband, Join, SetQueue, SetStance, Split
from everylastcity.protocol.postures import Move, Raze


def losses(game, seat=RED):
    return [(each.unit.type, each.fate) for each in game.events(Lost, seat)]


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


@pytest.mark.rule("SE-1")
@pytest.mark.parametrize(
    ("ship", "move"), [("T", 5), ("Y", 6), ("U", 4), ("Q", 5), ("Z", 5), ("V", 5)]
)
def test_a_ship_sails_its_move_over_any_water(ship, move):
    game = one_row_scene(f"~{ship} ~ : : ~ : : : :").move(ship, 8).turn()
    assert game[ship].tile == move


@pytest.mark.rule("SE-1", "TN-9")
def test_ships_keep_to_the_water_and_ground_units_to_the_land():
    game = one_row_scene("(R) =I ~Y ()")
    for name, tile in (("Y", 0), ("Y", 1), ("Y", 3), ("I", 2)):
        assert game.refusal(game.posting(name, Move((tile,)))) == Impassable(*game.ids(name), tile)


@pytest.mark.rule("SE-1")
def test_a_ship_has_no_stance_and_neither_makes_nor_feels_a_zone_of_control():
    game = scene("""
        ~Y ~ ~ ~ ~ ~ ~
         . i . . ~y . .
    """)
    assert game.refusal(SetStance(game.ids("Y"), "hold")) == Unable(*game.ids("Y"), "no_stance")
    assert game.move("Y", 6).turn()["Y"].tile == 6
    game = scene("""
        A . . . .
         ~ ~y ~ ~ ~
    """)
    assert game.move("A", 4).turn()["A"].tile == 4


@pytest.mark.rule("SE-2")
def test_a_hex_of_water_holds_three_ships_and_a_port_any_number():
    game = one_row_scene("~Y ~YYY [III] ~T")
    assert game.move("Y", 1).turn()["Y"].tile == 0
    game.move("Y Y2 Y3 Y4 T", 2).turn()
    assert {game[name].tile for name in ("Y", "Y2", "Y3", "Y4", "T")} == {2}


@pytest.mark.rule("SE-3")
@pytest.mark.parametrize(("city", "end"), [("(R)", 3), ("()", 0)])
def test_a_ship_passes_through_its_own_city_from_sea_to_sea(city, end):
    assert one_row_scene(f"~Y {city} ~ ~").move("Y", 3).turn()["Y"].tile == end


@pytest.mark.rule("SE-3")
def test_only_a_port_builds_ships_and_it_stays_one_when_captured():
    game = one_row_scene("(R) . I () ~", cities={3: {"yard": 0}}).take("I", 3).turn()
    assert game.refusal(SetQueue(0, ("transport",))) == Forbidden("no_port")
    assert game.build(3, "transport").city(3).queue == ("transport",)


@pytest.mark.rule("SE-3")
@pytest.mark.parametrize(("hexes", "port"), [(23, False), (24, True)])
def test_a_pond_makes_no_port(hexes, port):
    world = scene(f"(R) {'~ ' * hexes} (b)").game.world
    setup = Setup("skirmish", "pangaea", 0, (SeatSetup("Red", "human"),) * 2)
    assert Game.create(setup, FIXED, 0, world).view(RED).forces.cities[0].port == port


@pytest.mark.rule("SE-4")
def test_ships_in_port_do_not_defend_it_and_are_lost_with_it_cargo_and_all():
    game = one_row_scene("~ [ZTI] i").take("i", 1).turn()
    assert sorted(losses(game)) == [(k, "overrun") for k in ("battleship", "infantry", "transport")]
    assert game.fires() == []


@pytest.mark.rule("SE-4")
def test_a_ship_in_port_is_safe_from_other_ships_and_can_fire_out():
    game = one_row_scene("[Q] ~y ~").hunt("y", "Q").hunt("Q", "y").turn()
    assert (game.fires(), game["Q"].strength) == (["bombard"], 100)


@pytest.mark.rule("SE-4", "AR-2", "OC-13")
@pytest.mark.parametrize(("beside", "lost"), [("~", []), ("~y", ["infantry", "transport"])])
def test_ships_put_out_of_a_port_that_revolts_if_they_can_and_aircraft_are_lost(beside, lost):
    unruly = {1: {"integration": 0, "unrest": 100, "simmering": 1}}
    game = one_row_scene(f". [OTI] {beside}", rules=NO_LUCK, cities=unruly).turn()
    assert 1 not in game.view().forces.cities
    assert sorted(kind for kind, _ in losses(game)) == ["bomber", *lost]
    assert lost or game["I"].tile == 2


@pytest.mark.rule("SE-5")
@pytest.mark.parametrize("based", ["T", "L"])
def test_a_city_with_ships_or_aircraft_in_it_cannot_be_razed(based):
    game = one_row_scene(f"[I{based}] ~", cities={0: {"orderly": 9}})
    assert game.refusal(game.posting("I", Raze())) == Forbidden("in_use")


@pytest.mark.rule("SE-5")
def test_a_ship_that_docks_first_stops_a_razing():
    game = one_row_scene("[I] ~Y", cities={0: {"orderly": 9}}).post("I", Raze()).move("Y", 0).turn()
    assert (0 in game.view().forces.cities, game["I"].posture) == (True, None)


@pytest.mark.rule("SE-6")
def test_cargo_goes_with_its_ship_unseen_and_has_no_zone():
    game = (
        scene("""
        ~TIA ~ ~ ~ ~ ~
         a   . . . . .
    """)
        .move("T", 2)
        .move("a", 10)
        .turn()
    )
    assert (game["I"].tile, game["A"].tile, len(game.events(Moved))) == (2, 2, 2)
    assert (game.contact("I", BLUE), game["a"].tile) == (None, 10)


@pytest.mark.rule("SE-6")
def test_cargo_sees_nothing_and_keeps_no_garrison():
    assert one_row_scene("~TS ~ ~ ~ ~y", fog=True).contact("y") is None
    raw = {0: {"integration": 0, "unrest": 20}}
    assert one_row_scene("(TI) ~", rules=NO_LUCK, cities=raw).turn().city(0).unrest == 26


@pytest.mark.rule("SE-7")
def test_cargo_and_laden_ships_cannot_regroup():
    game = one_row_scene("~TIIT", I={"strength": 50}, T={"strength": 40}, T2={"strength": 60})
    (first,), (ship,) = game.ids("I"), game.ids("T")
    assert game.refusal(Join(game.ids("I I2"))) == Unable(first, "aboard")
    assert game.refusal(Split(first)) == Unable(first, "aboard")
    assert game.refusal(Join(game.ids("T T2"))) == Unable(ship, "has_cargo")
    assert game.refusal(Disband((ship,))) == Unable(ship, "has_cargo")
    game.order(Disband(game.ids("I I2"))).order(Join(game.ids("T T2")))
    assert ("T" in game, game["T2"].strength) == (False, 100)


@pytest.mark.rule("SE-8")
def test_a_landing_is_a_whole_move():
    game = one_row_scene("~TA . . .").move("A", 3).turn()
    assert (game["A"].tile, game["A"].aboard) == (1, None)


@pytest.mark.rule("SE-8")
def test_cargo_keeps_a_job_on_land_until_its_ship_brings_it_there():
    game = one_row_scene(":TI : : : : : : ~ . ()").take("I", 9).move("T", 7).turn()
    assert game["I"].status == "aboard"
    assert 9 in game.turn(3).view().forces.cities


@pytest.mark.rule("SE-8")
def test_cargo_alights_in_a_port():
    game = one_row_scene("~TI (R)").move("T", 1).turn().defend("I", 1).turn(2)
    assert (game["I"].aboard, game["I"].stance) == (None, "hold")


@pytest.mark.rule("SE-9", "UN-12")
@pytest.mark.parametrize(("unit", "halved"), [("I", True), ("N", False)])
def test_an_attack_from_a_ship_is_at_half_power_but_for_marines(unit, halved):
    afloat = one_row_scene(f"~T{unit} i .").attack(unit, "i").defender_harm.strength
    ashore = one_row_scene(f"{unit} i .").attack(unit, "i").defender_harm.strength
    assert (afloat, ashore) == ((10, 16) if halved else (18, 18))


@pytest.mark.rule("SE-9")
def test_a_landing_that_wins_takes_the_hex_and_one_that_fails_stays_aboard():
    won = one_row_scene("~TN s .").hunt("N", "s").turn()
    assert (won["N"].tile, won["N"].aboard) == (1, None)
    assert one_row_scene("~TI i .").hunt("I", "i").turn()["I"].aboard is not None


@pytest.mark.rule("SE-9", "TN-19")
def test_a_landing_draws_hold_fire_but_a_passing_ship_does_not():
    assert one_row_scene("~TI . i", i=HOLD).move("I", 1).turn().fires() == ["hold_fire"]
    assert one_row_scene("~TI ~ i", i=HOLD).move("T", 1).turn().fires() == []


@pytest.mark.rule("SE-9")
def test_guns_do_not_fire_from_a_ship():
    assert one_row_scene("~TG i .").hunt("G", "i").turn().fires() == []


@pytest.mark.rule("SE-10", "CL-19")
def test_ships_clash_as_ground_units_do_and_earn_grades():
    game = one_row_scene("~Y ~y ~ ~")
    fight = game.attack("Y", "y")
    assert (fight.attacker_harm, fight.defender_harm) == (Harm(16, 23), Harm(19, 43))
    assert (game["Y"].clashes, game["y"].clashes) == (1, 1)


@pytest.mark.rule("SE-10")
def test_the_strongest_ship_defends_and_ships_give_no_flanks():
    game = one_row_scene("~Y ~ty ~Y")
    fight = game.attack("Y", "t")
    assert (fight.defender.type, fight.defender_harm) == ("destroyer", Harm(19, 43))


@pytest.mark.rule("SE-10")
@pytest.mark.parametrize(("row", "attacker", "target"), [("~Y i", "Y", "i"), ("A ~t", "A", "t")])
def test_there_is_no_clash_across_the_shore(row, attacker, target):
    game = one_row_scene(row).hunt(attacker, target).turn()
    assert (game.fires(), game[attacker].tile) == ([], 0)
    assert halts(game) != []


@pytest.mark.rule("SE-11")
@pytest.mark.parametrize(
    ("row", "firer", "target"),
    [("~Q ~ i", "Q", "i"), ("~Z ~ . i", "Z", "i"), ("~Z : : :q", "Z", "q"), ("G ~ ~y", "G", "y")],
)
def test_big_guns_fire_on_the_shore_and_the_sea_and_so_does_artillery(row, firer, target):
    game = one_row_scene(row)
    assert game.attack(firer, target).fire == "bombard"
    assert (game[firer].tile, game[firer].strength) == (0, 100)
    assert game[target].strength < 100


@pytest.mark.rule("SE-11")
def test_a_cruiser_closes_the_range_and_then_fires():
    game = one_row_scene("~Q ~ ~ ~ i S")
    assert (game.attack("Q", "i").fire, game["Q"].tile) == ("bombard", 2)


@pytest.mark.rule("SE-12")
@pytest.mark.parametrize(
    ("row", "result", "end"),
    [("~Y ~ti ~ ~ ~", "retreated", 3), ("~Y ~ti ~ .", "retreated", 2), ("~Y ~ti .", "trapped", 1)],
)
def test_a_beaten_ship_breaks_off_two_hexes_with_its_cargo_if_it_can(row, result, end):
    game = one_row_scene(row)
    assert game.attack("Y", "t").result == result
    assert (game["t"].tile, game["i"].tile) == (end, end)


@pytest.mark.rule("SE-12")
@pytest.mark.parametrize("row", [0, 4])
def test_a_ship_breaks_off_toward_its_seat_s_cities_and_never_routs(row):
    rows = ["~ ~ ~ ~ ~ ~"] * 5
    rows[2], rows[row] = "~Y ~t ~ ~ ~ ~", "~ ~ ~ (b) ~ ~"
    game = scene("\n".join(rows), t={"disorder": 49})
    assert game.attack("Y", "t").result == "retreated"
    assert game.game.world.grid.distance(game["t"].tile, game.at(3, row)) == 1
    assert not game["t"].routed


@pytest.mark.rule("SE-13")
def test_cargo_goes_down_with_its_ship_and_only_its_owner_knows():
    game = one_row_scene("~Y ~tia", t={"strength": 10}).hunt("Y", "t").turn()
    drowned = [("infantry", "drowned"), ("armour", "drowned")]
    assert losses(game, BLUE) == [("transport", "sunk"), *drowned]
    assert losses(game) == [("transport", "sunk")]


@pytest.mark.rule("SE-14")
def test_a_ship_repairs_in_supply_and_is_slowed_out_of_it():
    sea = ": " * 34
    near = scene(f"(R) ~Y {sea} . (b)", rules=NO_LUCK, Y={"strength": 50}).turn()
    assert near["Y"].strength == 70
    far = scene(f"(R) {sea} ~Y . (b)", rules=NO_LUCK).move("Y", 1).turn()
    assert far["Y"].tile == 32


@pytest.mark.rule("SE-14")
def test_cargo_suffers_attrition_only_when_its_ship_does():
    game = one_row_scene(
        ". :TI .", rules=NO_LUCK, T={"cut_off": 18}, I={"cut_off": 5}, fog=True
    ).turn(2)
    assert (game["T"].strength, game["I"].strength, game.events(Strained)) == (100, 100, [])
    assert (game.turn(2)["T"].strength, game["I"].strength) == (85, 85)
    assert sorted(losses(game.turn(4))) == [("infantry", "starved"), ("transport", "starved")]


@pytest.mark.rule("SE-14", "SU-5")
def test_an_enemy_ship_cuts_supply_through_a_channel():
    states = [
        one_row_scene(f"(R) ~ {s} ~ I . ^ ^ ^ ^", rules=NO_LUCK)["I"].supply for s in ("~", "~y")
    ]
    assert states == ["supplied", "isolated"]


@pytest.mark.rule("SE-15")
@pytest.mark.parametrize(
    ("row", "seen"),
    [(":Z :u", False), (":Z ~u", True), (":Y : :u", True), (":Y : : :u", False), ("S :u", False)],
)
def test_a_submarine_in_ocean_is_seen_only_by_sonar(row, seen):
    assert (one_row_scene(row).contact("u") is not None) == seen


@pytest.mark.rule("SE-15")
def test_a_destroyer_finds_a_submarine_on_its_way_and_loses_it_again():
    game = scene("""
        :Y : : : : : : : : : : : :
         : : : : :u : : : : : : : :
    """).move("Y", 12)
    assert game.turn().contact("u").live
    assert not game.turn().contact("u").live


@pytest.mark.rule("SE-16")
def test_a_submarine_that_attacks_is_in_view_until_the_end_of_the_next_turn():
    game = one_row_scene(":Z :u : :").hunt("u", "Z").turn()
    assert game.events(Fought)[0].attacker.type == "submarine"
    assert game.post("u", None).hunt("Z", "u").turn().fires() == ["bombard"]
    assert game.post("Z", None).contact("u").live
    assert not game.turn().contact("u").live


@pytest.mark.rule("SE-16")
def test_a_ship_that_runs_into_a_submarine_stops_and_sees_it():
    game = one_row_scene(":Q : :u : :").move("Q", 4).turn()
    assert (game["Q"].tile, game.contact("u").live, game.fires()) == (1, True, [])


@pytest.mark.rule("SE-16")
def test_an_attack_on_a_hex_brings_up_a_submarine_in_it():
    game = one_row_scene(":Z : :tu : :")
    assert game.attack("Z", "t").defender.type == "submarine"


@pytest.mark.rule("SE-16", "SE-12")
def test_a_ship_does_not_break_off_into_a_hidden_submarine():
    game = one_row_scene(":y :T : :u")
    assert (game.hunt("y", "T").turn()["T"].tile, game.contact("u")) == (2, None)


@pytest.mark.rule("SE-17")
def test_ships_explore_and_defend():
    game = one_row_scene(f":Y {': ' * 9} .", fog=True).explore("Y").turn(3)
    assert (10 in game.view().knowledge.ground, game["Y"].status) == (True, "explored")
    game = one_row_scene(":Y : : :t : :").defend("Y", 1).turn()
    assert (game.fires(), game["Y"].tile) == (["attack"], 2)
