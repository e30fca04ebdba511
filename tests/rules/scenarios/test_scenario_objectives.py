import pytest

from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.protocol.events import Evacuated, Fought, Lost
from everylastcity.protocol.orders import Disband, SetPosture, Split
from everylastcity.protocol.postures import Embark, Move
from everylastcity.protocol.unit_standing_orders import NO_REFLEXES
from everylastcity.session.session import Session, scenario_setup
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

GROUP = 'groups = { carts = { name = "The carts" } }\n'


def objectives(*entries):
    """Return TOML for some objectives. The first has the key "it", and the second "other"."""
    keyed = zip(("it", "other", "third"), entries, strict=False)
    rows = ", ".join(f'{{ key = "{key}", name = "{key}", {fields} }}' for key, fields in keyed)
    return f"{GROUP}objectives = [{rows}]"


def game_with(script, *units, **terms):
    return ScriptedGame(scripted(script, *units, **terms))


@pytest.mark.rule("SC-1")
def test_without_luck_a_clash_is_the_same_under_every_secret():
    scenario, harms = scripted("", unit(12, 1), unit(13, 1, "militia", 1)), set()
    for secret in range(8):
        game = ScriptedGame(scenario)
        game.session = Session.start(scenario_setup(scenario, ["human", "human"]), secret)
        events = game.send(13, 1).turns().view().events
        harms |= {each.defender_harm for each in events if isinstance(each, Fought)}
    assert len(harms) == 1


@pytest.mark.rule("SC-2", "SC-3", "SC-15")
def test_taking_the_city_of_the_one_main_objective_wins():
    game = game_with(objectives('do = "take", at = [[4, 1]]'), unit(2, 1))
    assert game.view(1).script.objectives == ()
    assert (game.turns().objective().status, game.result) == ("open", None)
    assert game.send(4, 1).turns().result == (0, 2)
    assert game.session.outcome.track == "objectives"


@pytest.mark.rule("SC-2")
def test_a_done_objective_stays_done():
    script = objectives('do = "take", at = [[2, 0]]', 'do = "take", at = [[9, 0]]')
    game = game_with(script, unit(2, 0)).turns().send(0, 0).turns()
    assert (game.objective().status, game.objective().since, game.result) == ("done", 2, None)


@pytest.mark.rule("SC-3")
@pytest.mark.parametrize(
    ("standing", "within", "status"),
    [
        (unit(2, 0), 0, "done"),
        (unit(3, 0), 0, "open"),
        (unit(3, 0), 1, "done"),
        (unit(2, 0, "depot"), 0, "open"),
    ],
)
def test_a_hex_is_taken_by_a_combat_unit_that_is_near_enough(standing, within, status):
    game = game_with(objectives(f'do = "take", at = [[2, 0]], within = {within}'), standing)
    assert game.give(SetPosture((1,), None)).turns().objective().status == status


@pytest.mark.rule("SC-13")
def test_the_turns_in_a_row_start_again_when_the_hex_is_left():
    game = game_with(objectives('do = "take", at = [[2, 0]], turns = 3'), unit(2, 0))
    assert game.turns(2).objective().streak == 2
    assert game.send(1, 0).turns().objective().streak == 0
    assert game.send(2, 0).turns(5).result == (0, 6)


@pytest.mark.rule("SC-13", "SC-16")
@pytest.mark.parametrize(("deadline", "turn"), [(", last_turn = 3", 3), ("", 12)])
def test_a_missed_deadline_loses_whoever_has_the_higher_standing(deadline, turn):
    game = game_with(objectives(f'do = "take", at = [[13, 1]]{deadline}'), mid={"seat": 0})
    assert game.turns(12).result == (1, turn)
    assert (game.objective().status, game.session.outcome.track) == ("failed", "objectives")


@pytest.mark.rule("SC-4", "SC-13")
def test_a_city_that_is_held_until_the_last_turn_wins_and_one_that_falls_loses():
    terms = objectives('do = "hold", at = [[4, 1]], last_turn = 3'), unit(6, 1, seat=1)
    assert game_with(*terms, mid={"seat": 0}).turns(5).result == (0, 3)
    assert game_with(*terms, mid={"seat": 0}).send(4, 1, seat=1).turns(5).result == (1, 1)


@pytest.mark.rule("SC-4", "SC-22")
def test_a_hex_is_held_until_an_enemy_stands_on_it_even_unseen():
    script = objectives('do = "hold", at = [[9, 0], [10, 0]], count = 1, role = "optional"')
    game = game_with(script, unit(11, 0, seat=1), unit(11, 1, seat=1))
    game.send(10, 0, seat=1, which=slice(1)).turns()
    assert (game.objective().met, game.view().knowledge.contacts) == ((hex_at(9, 0),), {})
    assert game.send(9, 0, seat=1, which=slice(1, 2)).turns(2).objective().status == "failed"


@pytest.mark.rule("SC-5")
def test_governing_is_done_at_the_turn_when_the_level_is_reached():
    town = {"seat": 0, "integration": 20}
    script = objectives('do = "govern", at = [[4, 1]], level = 50')
    game = game_with(script, unit(4, 1, "cadre"), unit(4, 1, "militia"), mid=town)
    assert game.turns(12).result == (0, 3)
    assert game.view().forces.cities[hex_at(4, 1)].integration == 56


@pytest.mark.rule("SC-6")
def test_calm_fails_when_unrest_passes_the_level():
    town = {"seat": 0, "integration": 0, "unrest": 30}
    script = objectives('do = "calm", at = [[4, 1]], level = 40, last_turn = 4')
    assert game_with(script, mid=town).turns(4).result == (1, 3)
    assert game_with(script, unit(4, 1, "militia"), mid=town).turns(4).result == (0, 4)


@pytest.mark.rule("SC-7")
@pytest.mark.parametrize(("column", "status"), [(7, "done"), (11, "open")])
def test_supply_needs_a_supplied_unit_on_the_hex(column, status):
    game = game_with(objectives(f'do = "supply", at = [[{column}, 0]]'), unit(column, 0))
    assert game.objective().met == ()
    assert game.turns().objective().status == status


@pytest.mark.rule("SC-8", "SC-14")
def test_an_escort_counts_only_its_group():
    script = objectives('do = "escort", at = [[2, 0]], group = "carts", count = 2')
    game = game_with(script, unit(1, 0, count=2, group="carts"), unit(2, 0))
    assert game.send(2, 0, which=slice(1)).turns().objective().have == 1
    assert game.send(2, 0, which=slice(1, 2)).turns().result == (0, 2)


@pytest.mark.rule("SC-13")
def test_an_escort_fails_when_too_few_are_left_unless_more_are_coming():
    script = objectives('do = "escort", at = [[9, 0]], group = "carts", count = 2')
    carts, late = unit(1, 0, count=2, group="carts"), 'at = [1, 0], type = "infantry", seat = 0'
    late += ', group = "carts"'
    more = f'\nevents = [{{ key = "e", turn = 5, warning = "w", units = [{{ {late} }}] }}]'
    assert game_with(script, carts).give(Disband((1,))).turns().result == (1, 1)
    assert game_with(script + more, carts).give(Disband((1,))).turns().result is None


@pytest.mark.rule("SC-9", "SC-17")
def test_the_win_waits_for_a_medal_that_asks_for_more_to_be_evacuated():
    leave = 'do = "evacuate", at = [[2, 0]], count = '
    script = objectives(leave + "1", leave + '2, role = "medal"', 'do = "protect", role = "medal"')
    game = game_with(script, unit(1, 0, count=2), unit(0, 1, "militia"))
    game.send(2, 0, which=slice(1)).turns()
    assert (game.objective().status, game.result, len(game.units())) == ("done", None, 2)
    assert [type(e) for e in game.view().events if isinstance(e, Evacuated | Lost)] == [Evacuated]
    assert game.send(2, 0, which=slice(1)).turns().result == (0, 2)
    assert game.view().script.medals == ("other", "third")


@pytest.mark.rule("SC-9")
def test_cargo_leaves_at_a_hex_at_sea_and_its_ship_stays():
    script = objectives('do = "evacuate", at = [[4, 3]]')
    game = game_with(script, unit(2, 2), unit(2, 3, "transport"))
    game.give(SetPosture((1,), Embark(2))).turns()
    assert game.give(SetPosture((2,), Move((hex_at(4, 3),)))).turns().result == (0, 2)
    assert [each.type for each in game.units()] == ["transport"]


@pytest.mark.rule("SC-9")
def test_a_rival_that_watches_a_unit_leave_keeps_no_contact():
    script = objectives('do = "evacuate", at = [[11, 0]], role = "optional"')
    game = game_with(script, unit(11, 0), unit(12, 0, seat=1))
    assert game.view(1).knowledge.contacts
    assert game.turns().view(1).knowledge.contacts == {}


@pytest.mark.rule("SC-14")
def test_splitting_a_unit_neither_doubles_nor_loses_it():
    script = objectives('do = "evacuate", at = [[2, 0]], count = 2', 'do = "protect"')
    game = game_with(script, unit(1, 0)).give(Split(1)).send(2, 0).turns()
    assert (game.objective().have, game.objective("other").have, game.units()) == (1, 0, [])


@pytest.mark.rule("SC-10", "SC-11", "SC-14")
def test_one_loss_counts_for_both_sides():
    script = objectives(
        'do = "destroy", types = ["depot"], role = "optional"',
        'do = "protect", types = ["depot"], seat = 1, count = 1, role = "optional"',
    )
    game = game_with(script, unit(12, 0, "depot", 1, count=2), unit(12, 2, seat=1))
    assert game.give(Disband((3,)), seat=1).turns().objective().have == 0
    game.give(Disband((1,)), seat=1).turns()
    assert (game.objective().status, game.objective("other", 1).status) == ("done", "open")
    assert game.give(Disband((2,)), seat=1).turns().objective("other", 1).status == "failed"


@pytest.mark.rule("SC-12", "SC-17")
@pytest.mark.parametrize(("waits", "medals"), [(1, ("other",)), (2, ())])
def test_a_medal_for_speed_is_earned_up_to_its_last_turn(waits, medals):
    script = objectives('do = "take", at = [[4, 1]]', 'do = "win", role = "medal", last_turn = 2')
    game = game_with(script, unit(2, 1)).turns(waits).send(4, 1).turns()
    assert (game.result[0], game.view().script.medals) == (0, medals)


@pytest.mark.rule("SC-17")
def test_a_loser_has_no_medals():
    script = objectives(
        'do = "scripted", last_turn = 2', 'do = "take", at = [[2, 0]], role = "medal"'
    )
    game = game_with(script, unit(2, 0)).turns(2)
    assert (game.objective("other").status, game.view().script.medals) == ("done", ())


@pytest.mark.rule("SC-15")
@pytest.mark.parametrize(("until", "turn"), [("", 1), (", last_turn = 4", 4)])
def test_a_win_waits_only_for_a_hold_that_has_its_own_last_turn(until, turn):
    script = objectives('do = "take", at = [[2, 0]]', f'do = "hold", at = [[0, 1]]{until}')
    game = game_with(script, unit(2, 0)).turns(5)
    assert (game.result, game.objective("other").status) == ((0, turn), "done")


@pytest.mark.rule("SC-15")
def test_two_seats_that_win_together_draw():
    script = objectives('do = "take", at = [[2, 0]]', 'do = "take", at = [[12, 0]], seat = 1')
    assert game_with(script, unit(2, 0), unit(12, 0, seat=1)).turns().result == (None, 1)


@pytest.mark.rule("SC-16")
def test_a_seat_with_a_main_objective_needs_no_city():
    def result(role):
        script = "exile = false\n" + objectives(f'do = "scripted", role = "{role}"')
        return game_with(script, unit(8, 0), unit(1, 1, seat=1)).send(0, 1, seat=1).turns().result

    assert (result("main"), result("optional")) == (None, (1, 1))


@pytest.mark.rule("SC-9", "SC-17")
def test_with_no_medal_to_wait_for_an_evacuation_wins_as_its_count_is_met():
    game = game_with(objectives('do = "evacuate", at = [[2, 0]]'), unit(2, 0), unit(0, 0))
    assert game.turns().result == (0, 1)


@pytest.mark.rule("SC-1")
def test_a_scenario_has_its_own_unit_type_and_a_group_that_is_a_formation():
    script = """
        groups.carts = { name = "The carts", formation = true }
        [unit_types.cart]
        name = "Cart"
        icon = "depot"
        purpose = ""
        works = 1
        manpower = 0
        gait = "foot"
        move = 3
        initiative = 1
        sight = 1
        attack = 0
        defence = 0
        abilities = []
    """
    game = game_with(script, unit(0, 0, "cart", group="carts")).send(3, 0).turns()
    assert [(each.tile, each.formation) for each in game.units()] == [(hex_at(3, 0), 0)]
    with pytest.raises(SetupError, match="already have a type with the key 'scout'"):
        game_with(script.replace("unit_types.cart", "unit_types.scout"))


@pytest.mark.rule("SC-13")
def test_an_objective_fails_once_too_few_turns_are_left_for_its_turns_in_a_row():
    game = game_with(objectives('do = "take", at = [[9, 0]], turns = 4, last_turn = 6'))
    assert game.turns(6).result == (1, 3)


@pytest.mark.rule("SC-13")
def test_an_optional_objective_stays_open_to_its_last_turn():
    fields = 'do = "take", role = "optional", at = [[9, 0]], turns = 6, last_turn = 6'
    game = game_with(objectives(fields))
    assert game.turns(5).objective().status == "open"
    assert game.turns().objective().status == "failed"


def test_a_formation_that_starts_spread_out_has_no_orders_to_gather():
    script = 'groups = { carts = { name = "The carts", formation = true } }'
    game = game_with(script, unit(2, 1, group="carts"), unit(7, 1, group="carts"))
    assert [each.posture for each in game.units()] == [None, None]


@pytest.mark.rule("SC-1")
def test_a_side_may_start_with_its_reflexes_switched_off():
    script = """
        sides = [{ name = "Told", reflexes = false }, { name = "Usual" }]
        groups.carts = { name = "The carts", formation = true }
    """
    game = game_with(script, unit(2, 1, "depot"), unit(3, 1, group="carts"), unit(12, 1, seat=1))
    (formation,) = game.view().forces.formations.values()
    assert [each.sanctions for each in (*game.units(), formation)] == [NO_REFLEXES] * 3
    assert [each.posture for each in game.units()] == [None, None]
    assert [each.sanctions.muted for each in game.units(1)] == [()]


def test_a_side_may_start_without_raising_militia():
    game = game_with('sides = [{ name = "Short", militia = false }, { name = "Usual" }]')
    assert [game.view(seat).forces.theatres[0].militia for seat in (0, 1)] == [False, True]
