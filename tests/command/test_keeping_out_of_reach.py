"""docs/rules/postures.md: loaded and unarmed units keep out of the enemy's reach."""

import pytest
from unit_order_helpers import all_halts, held_up, reactions, sanction, trace

from ascii_scenes import EMPLACED, scene
from everylastcity.advisor.orders.unit_move_preview import plan_of
from everylastcity.command.knowledge.enemy_reach import EnemyReach, contacts_near
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.protocol.postures import Escort, Govern, Intercept, Invade, Move

WIDTH = 30


def strait(enemy, convoy="TI", home="M", rows=3):
    """Return a channel with an enemy in the middle of its north side, and a Red lookout by it."""
    water = ["~"] * WIDTH
    north = [*["^"] * 13, "(M)", ".", enemy, *["^"] * 14]
    lanes = [[f"({home})", f"~{convoy}", *water[3:], "."], *[["^", *water[2:], "."]] * (rows - 1)]
    floor = [["^"] * WIDTH] * 9
    return scene("\n".join(map(" ".join, [north, *lanes, *floor])), reflexes=True)


def invade(game, names="I T"):
    return game.post(names, Invade(game.at(WIDTH - 1, 1)))


def reach(game, name):
    picture = Picture.of(game.view())
    return EnemyReach(picture, picture.forces.units[game[name].id], wary=False)


@pytest.mark.rule("PO-42")
@pytest.mark.parametrize(
    ("enemy", "hexes"), [("~y", 7), ("~z", 8), ("(o)", 10), ("g", 2), ("~t", None), ("a", None)]
)
def test_the_reach_against_a_ship_is_move_and_range_or_radius(enemy, hexes):
    game = strait(enemy).move("T", WIDTH + 6).turn()
    covered = [tile for tile in range(WIDTH + 1, WIDTH + 16) if reach(game, "T").covers(tile)]
    far = max((game.game.world.grid.distance(15, tile) for tile in covered), default=None)
    assert far == (hexes + 1 if enemy == "g" else hexes)  # The gun has one hex to move to.


@pytest.mark.rule("PO-42", "PO-45")
@pytest.mark.parametrize(
    ("row", "covered"),
    [
        ("C . . (R) . . a", [2, 3, 4, 5]),
        ("C . . (R) % % a", [4, 5]),
        ("C . . (M) . . a", [4, 5]),
        ("C . . S . . a", [4, 5]),
        ("C . . (R) . . (m)", []),
    ],
)
def test_terrain_and_defenders_limit_the_reach_on_land(row, covered):
    game = scene(row, reflexes=True)
    assert [tile for tile in range(6) if reach(game, "C").covers(tile)] == covered


@pytest.mark.rule("PO-43", "PO-41")
@pytest.mark.parametrize(("enemy", "why"), [("~y", "enemy_reach"), ("(o)", "aircraft_reach")])
def test_a_loaded_transport_waits_outside_the_reach_and_says_why_once(enemy, why):
    game = invade(strait(enemy))
    assert all_halts(game, 8) == [why]
    assert not reach(game, "T").covers(game["T"].tile)
    assert held_up(game) == [(why, 1)]


@pytest.mark.rule("PO-43")
@pytest.mark.parametrize("job", [Move((2 * WIDTH - 2,)), Move((WIDTH + 2, WIDTH + 15))])
def test_any_job_stops_short_of_the_reach(job):
    game = strait("~y", "V").post("V", job).turn(4)
    assert (game["V"].status, game["V"].posture.waypoints[-1]) == ("enemy_reach", job.waypoints[-1])
    picture = Picture.of(game.view())
    assert plan_of(picture, game["V"]).stop_reason == "enemy_reach"


@pytest.mark.rule("PO-43", "PO-46")
@pytest.mark.parametrize("muted", [(), ("contact",)])
def test_it_goes_round_where_there_is_room(muted):
    game = sanction(invade(strait("~y", rows=9)), "T", muted=muted)
    grid = game.game.world.grid
    assert min(grid.distance(15, tile) for tile in trace(game, "T", 9)) > 7
    assert game["I"].aboard is None


@pytest.mark.rule("PO-43")
def test_it_does_not_sail_to_and_fro_when_it_loses_sight_of_the_enemy():
    game = scene(f"(R) ~TI {'~ ' * 11} ~y {'~ ' * 6} .", reflexes=True).post("I T", Invade(20))
    tiles = trace(game, "T", 11)
    assert (game.contact("y").live, game["T"].status) == (False, "enemy_reach")
    assert len(set(tiles[4:])) == 1


@pytest.mark.rule("PO-45")
@pytest.mark.parametrize(
    ("enemy", "escort", "lands"), [("~y", "Y", True), ("~z", "Y", False), ("~z", "Z", True)]
)
def test_an_escort_must_be_a_match_for_the_enemy(enemy, escort, lands):
    game = strait(enemy, f"{escort}TI")
    invade(sanction(game, escort, fight="defence"), f"I T {escort}").turn(9)
    assert (game["I"].aboard is None) == lands


@pytest.mark.rule("PO-45")
def test_a_warship_that_has_another_job_is_no_escort():
    assert invade(strait("~y", "YTI")).turn(4)["T"].status == "enemy_reach"


@pytest.mark.rule("PO-45")
def test_an_intercept_covers_the_hexes_round_it_and_one_fighter_is_no_threat():
    game = strait("(o)", home="ML").move("T", WIDTH + 4).turn()
    assert reach(game, "T").covers(WIDTH + 8)
    assert not reach(game.post("L", Intercept(WIDTH + 7)), "T").covers(WIDTH + 8)
    assert invade(strait("(l)")).turn(9)["I"].aboard is None


@pytest.mark.rule("PO-46", "CO-14")
@pytest.mark.parametrize("muted", ["contact", "in_reach"])
def test_the_player_can_send_it_through(muted):
    game = invade(strait("~y")).turn(3)
    assert sanction(game, "T", muted=(muted,)).turn(7)["I"].aboard is None


@pytest.mark.rule("PO-44")
def test_a_unit_in_reach_gets_out_and_keeps_its_job():
    game = scene(". . . . C . . a . .\n^ ^ ^ ^ ^ (R) ^ ^ ^ ^", reflexes=True).move("C", 5)
    assert (trace(game, "C", 3), game["C"].posture) == ([3, 2, 2], Move((5,)))


@pytest.mark.rule("PO-44", "CO-31")
@pytest.mark.parametrize(
    ("fields", "muted", "end"), [({}, (), 2), (EMPLACED, (), 4), ({}, ("in_reach",), 4)]
)
def test_an_idle_unit_gets_out_by_reflex(fields, muted, end):
    game = scene(". . . . D . . a\n^ ^ ^ ^ ^ (R) ^ ^", reflexes=True, D=fields)
    assert reactions(sanction(game, "D", muted=muted).turn()) == ["in_reach"] * (end != 4)
    assert game.turn(3)["D"].tile == end


@pytest.mark.rule("PO-44")
def test_a_transport_at_the_beach_lands_its_troops_before_it_runs():
    game = scene(f"(R) {'~ ' * 9} ~TC . (M) (o)", reflexes=True).post("C T", Invade(11)).turn()
    assert game["C"].tile == 11


@pytest.mark.rule("PO-45", "PO-19")
@pytest.mark.parametrize(("escorted", "end"), [(True, 5), (False, 0)])
def test_a_cadre_reaches_a_frontline_city_under_guard(escorted, end):
    drawing = """
        (CI) . . . . (M)
         ~   ~ ~ ~ . ~
        ~    ~ ~ ~ a ~
    """
    game = scene(drawing, reflexes=True, cities={5: {"integration": 10}}).post("C", Govern())
    sanction(game, "I", fight="defence").post("I", Escort(game["C"].id) if escorted else None)
    assert game.turn(7)["C"].tile == end
    assert game["C"].status == ("on_station" if escorted else "needs_escort")


@pytest.mark.rule("PO-20")
def test_a_cadre_does_not_set_out_each_time_that_a_patrol_turns_its_back():
    drawing = """
        (CM) . . . . . (M)
         ~   ~ ~ . ~ ~ ~
        ~    ~ ~ . ~ ~ ~
         ~   ~ ~ s ~ (M) ~
    """
    game = scene(drawing, cities={6: {"integration": 0}})
    game.move("s", game.at(3, 1)).turn().post("C", Govern()).turn()
    ways = []
    for row in (3, 1) * 3:
        ways += trace(game.move("s", game.at(3, row)), "C", 1)
    assert (set(ways), game["C"].status) == ({0}, "needs_escort")


def test_contacts_near_finds_exactly_those_within_the_radius():
    game = scene("\n".join(["i S i S i S i", "S i S i S i S"] * 3))
    picture = Picture.of(game.view())
    contacts, distance = picture.knowledge.contacts.values(), picture.grid.distance
    assert len(contacts) == 21
    for tile in range(42):
        for radius in range(5):
            wanted = [each for each in contacts if distance(each.tile, tile) <= radius]
            assert contacts_near(picture, tile, radius) == wanted
