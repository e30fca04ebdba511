"""The way that a clicked march keeps to, and the risks that a proposal names."""

import pytest

from ascii_scenes import scene
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose, selection_options
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.orders import Enlist, SetFormation
from everylastcity.protocol.postures import Embark, Hunt, Move
from everylastcity.protocol.unit_standing_orders import Formation

WIDTH = 13
#: Two roads round a lake. The enemy's Scout closes the northern one, which is the shorter.
LAKE = """
    ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ (b)
     {0} . . . . . . . . . . . ~
    {1} ~ ~ ~ ~ ~ ~ ~ {2} ~ ~ (R) ~
     . ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . ~
    {3} ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . ~
     . ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ . ~
    {4} . . . . . . . . . . . ~
"""
GOAL = 2 * WIDTH + 11


def point(game, names, tile, **terms):
    return propose(Picture.of(game.view()), OrderIntent(game.ids(names), tile, **terms))


def give(game, proposal):
    for order in proposal.orders:
        game.order(order)
    return game


def rows_of(tiles):
    return {tile // WIDTH for tile in tiles}


@pytest.mark.rule("PO-48")
@pytest.mark.parametrize("as_shown", [True, False])
def test_a_march_whose_road_is_closed_waits_on_it_only_if_that_road_was_shown(as_shown):
    game = scene(LAKE.format(".", "I", "~", ".", "."))
    proposal = point(game, "I", GOAL, as_shown=as_shown)
    game = scene(LAKE.format(".", "I", "~", ".", ".").replace(". . . . ~", "i S . . ~", 1))
    game.post("I", proposal.posture).turn(5)
    if as_shown:
        assert (rows_of([game["I"].tile]), game["I"].status) == ({1}, "danger")
    else:
        assert game["I"].tile // WIDTH == 6


@pytest.mark.rule("PO-48")
def test_units_sent_together_take_one_road():
    game = scene(LAKE.format(".", "I", "~", ".", "I"))
    apart = point(game, "I I2", GOAL)
    assert [1 in rows_of(plan.path) for plan in apart.plans].count(True) == 1
    together = point(game, "I I2", GOAL, as_shown=True)
    assert len({1 in rows_of(plan.path) for plan in together.plans}) == 1
    give(game, together).turn(12)
    assert (game["I"].tile, game["I2"].tile) == (GOAL, GOAL)


@pytest.mark.rule("PO-48")
def test_a_few_steps_have_no_way_and_a_way_off_the_map_is_harmless():
    game = scene("(R) I . . . . . . (b)")
    assert point(game, "I", 3, as_shown=True).posture == Move((3,))
    assert game.post("I", Move((5,), (10_000,))).turn(4)["I"].tile == 5


def test_a_flight_names_the_known_flak_on_its_line_and_no_other():
    game = scene(
        """
        .   . . . . . . . .
         (O) . . S f . . . .
        .   . . . . . . . .
         .   . . . . . . . .
        .   . . . . . . . .
         .   . . . . . . . (b)
        """
    )
    assert point(game, "O", 16).flak == (game.contact("f").id,)
    assert point(game, "O", 45).flak == ()
    picture = Picture.of(game.view())
    covered = selection_options(picture, [game["O"]]).under_flak
    radius = picture.rules.units["flak"].radius
    assert sorted(covered) == sorted(picture.grid.disc(game["f"].tile, radius))
    assert selection_options(picture, [game["S"]]).under_flak == ()


def test_boarding_counts_those_with_no_berth_and_a_sailing_names_those_not_yet_aboard():
    game = scene("(R) III III ~T ~ ~ ~ ~ . (b)")
    berths = game.view().rules.units["transport"].carries
    assert point(game, "I I2 I3 I4 I5 I6", 3).berths_short == 6 - berths
    assert (point(game, "I", 3).berths_short, point(game, "T", 6).yet_to_board) == (0, ())
    game.post("I", Embark(game["T"].id))
    assert point(game, "T", 6).yet_to_board == game.ids("I")


@pytest.mark.parametrize(
    ("troops", "enemy", "caught"), [("I", "a", True), ("I", "i", True), ("A", "i", False)]
)
@pytest.mark.parametrize("tile", [3, 6])
def test_a_crossing_names_the_troops_that_an_enemy_can_attack_first(troops, enemy, caught, tile):
    game = scene(f"(R) {enemy} {troops} ~T ~ ~ . (b)")
    assert point(game, troops, tile).caught_ashore == (game.ids(troops) if caught else ())


def test_an_invasion_says_where_the_troops_board():
    game = scene("(R) I . . . . ~T ~ ~ ~ . (b)")
    assert point(game, "I", 10).invasion.pickup == 5
    assert point(scene("(R) . ~TI ~ ~ . (b)"), "T", 5).invasion.pickup is None


def test_a_move_with_no_way_is_written_without_one():
    assert to_plain(Move((3,))) == {"kind": "move", "waypoints": [3]}
    assert from_plain(Move, to_plain(Move((3,), (1, 2)))) == Move((3,), (1, 2))


@pytest.mark.rule("CO-6")
@pytest.mark.parametrize("formation", [None, 0])
@pytest.mark.parametrize("as_shown", [True, False])
def test_an_attack_by_hand_ends_for_all_when_the_enemy_gives_way(formation, as_shown):
    game = scene("(R) I . . . I i . . . .", i={"disorder": 35})
    if formation is not None:
        game.order(SetFormation(0, Formation("First"))).order(Enlist(game.ids("I I2"), 0))
    for order in point(game, "I I2", 6, as_shown=as_shown, formation=formation).orders:
        game.order(order)
    game.turn()
    assert game["i"].tile > 6
    assert [isinstance(game[name].posture, Hunt) for name in ("I", "I2")] == [not as_shown] * 2


@pytest.mark.rule("CO-6")
def test_an_attack_by_hand_goes_on_while_the_enemy_holds():
    game = scene("(R) I +i . .")
    game.order(*point(game, "I", 2, as_shown=True).orders).turn()
    assert (game["i"].tile, type(game["I"].posture)) == (2, Hunt)
