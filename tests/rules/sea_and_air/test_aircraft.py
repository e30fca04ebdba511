"""docs/rules/air.md: bases, sorties, interception, Carriers and Paratroops."""

import pytest

from ascii_scenes import (
    BLUE,
    HOLD,
    NO_LUCK,
    NO_LUCK_OR_SUPPLY,
    NO_SUPPLY,
    RED,
    one_row_scene,
    rules_with,
    scene,
)
from everylastcity.protocol.events import Fought, Halted, Harm, Lost, Moved
from everylastcity.protocol.order_refusals import Impassable, Unable, Unknown
from everylastcity.protocol.orders import Disband, Join, SetSanctions
from everylastcity.protocol.postures import (
    Drop,
    Embark,
    Hunt,
    Intercept,
    Move,
    Rally,
    Recon,
    Refit,
    Strike,
    Support,
)
from everylastcity.protocol.unit_standing_orders import Sanctions

DEADLY = rules_with(NO_LUCK_OR_SUPPLY, clash={"strength_loss": 100})


def plains(count):
    return ". " * count


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


def losses(game, seat=RED):
    return [(each.unit.type, each.fate) for each in game.events(Lost, seat)]


def flown(game, seat=RED):
    """Return every hex that a seat saw something fly over, in order."""
    paths = [move.path for move in game.events(Moved, seat) if move.pace == "fly"]
    return [tile for path in paths for tile in path[1:]]


@pytest.mark.rule("AR-1", "AR-5")
def test_recon_flies_straight_out_and_back_every_turn_and_sees_along_the_way():
    game = one_row_scene(f"[L] ~ ^ {plains(7)} i . .", fog=True).post("L", Recon(8))
    for _ in range(2):
        assert flown(game.turn()) == [*range(1, 9), *range(7, -1, -1)]
    assert (game["L"].tile, game["L"].status, game["L"].posture) == (0, "flying", Recon(8))
    assert (game.contact("i").type, game.contact("i").live) == ("infantry", False)
    assert (11 in game.view().knowledge.ground, 12 in game.view().knowledge.ground) == (True, False)


@pytest.mark.rule("AR-1", "KN-10")
def test_an_aircraft_is_seen_while_it_is_overhead():
    game = one_row_scene(f"[L] {plains(7)} i").post("L", Recon(8)).turn()
    assert flown(game, BLUE) == [6, 7, 8, 7, 6, 5]
    assert (game.contact("L", BLUE).domain, game.contact("L", BLUE).live) == ("air", False)


@pytest.mark.rule("AR-1")
@pytest.mark.parametrize("state", [{"disorder": 50}, {"strength": 39}])
def test_a_broken_or_worn_aircraft_rests_and_then_flies_again(state):
    game = one_row_scene("[L] . . .", L=state).post("L", Recon(3)).turn()
    assert (flown(game), game["L"].status) == ([], "recovering")
    assert flown(game.turn(2)) != []


@pytest.mark.rule("AR-2")
@pytest.mark.parametrize("base", ["[O]", "@O"])
def test_aircraft_do_not_defend_their_base_and_are_lost_with_it(base):
    game = one_row_scene(f"{base} i")
    game.take("i", 0) if "[" in base else game.move("i", 0)
    assert losses(game.turn()) == [("bomber", "overrun")]


@pytest.mark.rule("AR-3")
@pytest.mark.parametrize(("gap", "status"), [(15, "arrived"), (16, "out_of_range")])
def test_an_aircraft_changes_base_within_twice_its_radius(gap, status):
    game = scene(f"[L] {plains(gap)} @ (b)").move("L", gap + 1).turn()
    assert (game["L"].tile, game["L"].status) == (gap + 1 if gap == 15 else 0, status)


@pytest.mark.rule("AR-3")
def test_an_aircraft_hops_from_base_to_base_and_moves_only_to_one():
    game = one_row_scene(f"[L] {plains(14)} (R) {plains(14)} @")
    assert game.refusal(game.posting("L", Move((1,)))) == Unknown("base", 1)
    game.move("L", 30)
    assert [game.turn()["L"].tile for _ in range(2)] == [15, 30]
    assert game.post("L", Rally(13)).turn()["L"].tile == 15


@pytest.mark.rule("AR-3")
def test_an_aircraft_that_finds_an_enemy_on_the_airfield_flies_home_and_gives_up():
    game = scene(f"[L] {plains(9)} @i {plains(5)} (b)").move("L", 10).turn()
    assert (game["L"].tile, max(flown(game))) == (0, 10)
    assert (game["L"].posture, halts(game)) == (None, ["blocked"])


@pytest.mark.rule("AR-4")
def test_an_aircraft_changes_base_to_bring_its_job_into_range_or_says_that_it_cannot():
    game = scene(f"[L] {plains(9)} (R) {plains(12)} (b)").post("L", Recon(17))
    assert game.turn()["L"].tile == 10
    assert max(flown(game.turn())) == 17
    assert halts(game.post("L", Recon(19)).turn()) == ["out_of_range"]


@pytest.mark.rule("AR-5")
def test_an_exploring_aircraft_uncovers_all_that_is_in_range():
    game = scene(f"{plains(12)} [L] {plains(14)} (b)", fog=True).explore("L").turn(2)
    assert (sorted(game.view().knowledge.ground), halts(game)) == ([*range(1, 24)], ["explored"])


@pytest.mark.rule("AR-6")
def test_a_strike_is_ranged_fire_that_drives_the_target_away_from_the_base():
    game = one_row_scene("[O] . . i . .", i={"disorder": 30}).post("O", Strike(3)).turn()
    (fight,) = game.events(Fought)
    assert (fight.fire, fight.defender_harm, fight.result) == ("strike", Harm(12, 28), "retreated")
    assert (game["i"].tile, game["O"].tile, game["O"].strength, game["O"].clashes) == (4, 0, 100, 0)


@pytest.mark.rule("AR-6")
@pytest.mark.parametrize(
    ("word", "victim"),
    [
        ("d", "depot"),
        ("di", "infantry"),
        ("@l", "fighter"),
        ("[t]", "transport"),
        ("~z", "battleship"),
    ],
)
def test_a_strike_falls_on_a_defender_or_else_on_whatever_is_there(word, victim):
    game = one_row_scene(f"[O] . {word} ~").post("O", Strike(2)).turn()
    assert [fight.defender.type for fight in game.events(Fought)] == [victim]


@pytest.mark.rule("AR-7")
def test_strike_picks_the_dearest_easy_target_near_its_place():
    game = one_row_scene("[O] . i g . . S . h").post("O", Strike(2)).turn()
    assert [fight.defender.type for fight in game.events(Fought)] == ["artillery"]


@pytest.mark.rule("AR-7")
@pytest.mark.parametrize(("place", "fires"), [(3, ["strike"]), (2, [])])
def test_strike_searches_two_hexes_round_its_place(place, fires):
    assert one_row_scene("[O] . . . . i S").post("O", Strike(place)).turn().fires() == fires


@pytest.mark.rule("AR-7")
def test_strike_attacks_what_it_finds_when_it_goes_to_look():
    game = one_row_scene(f"[O] {plains(7)} i .").post("O", Strike(8))
    assert game.contact("i") is None
    assert (game.turn().fires(), game.turn().fires()) == (["strike"], ["strike"])


@pytest.mark.rule("AR-7")
@pytest.mark.parametrize("seen", [True, False])
def test_an_aircraft_keeps_to_its_sanctions(seen):
    game = one_row_scene(f"[O] {plains(1 if seen else 7)} i .").post("O", Strike(2 if seen else 8))
    game.order(SetSanctions(game.ids("O"), Sanctions(fight="never"))).turn()
    assert game.fires() == []
    assert game["O"].status == ("forbidden" if seen else "flying")


@pytest.mark.rule("AR-7")
def test_an_aircraft_hunts_a_contact_until_it_is_gone():
    game = one_row_scene("[O] . d", d={"strength": 10}).hunt("O", "d").turn()
    assert (losses(game), halts(game)) == ([("depot", "surrendered")], ["target_gone"])


@pytest.mark.rule("AR-7")
def test_a_strike_does_not_go_on_past_its_radius_for_what_it_finds():
    game = one_row_scene(f"[O] {plains(10)} i").post("O", Strike(10)).turn()
    assert (game.contact("i").type, game.fires()) == ("infantry", [])


@pytest.mark.rule("AR-7")
def test_an_aircraft_hunts_a_contact_that_only_it_can_see_until_it_loses_the_trail():
    game = one_row_scene(f"[O] {plains(4)} s {plains(12)}").post("O", Recon(5)).turn()
    assert game.hunt("O", "s").turn().fires() == ["strike"]
    game.order(Disband(game.ids("s")), BLUE).turn(2)
    assert (game["O"].posture, game["O"].status) == (None, "target_gone")


@pytest.mark.rule("AR-7")
def test_an_aircraft_supports_a_unit_by_striking_near_it():
    game = one_row_scene(f"[O] a {plains(4)} I i .")
    game.post("O", Support(*game.ids("I"))).turn()
    assert [fight.defender.type for fight in game.events(Fought)] == ["infantry"]


@pytest.mark.rule("AR-8")
@pytest.mark.parametrize(("gun", "harm"), [("f", Harm(12, 28)), ("~q", Harm(11, 26))])
def test_flak_fires_on_an_aircraft_within_two_hexes(gun, harm):
    game = one_row_scene(f"[OO] . . . . . {gun}").post("O O2", Recon(3)).turn()
    assert game.fires() == []
    (shot,) = game.post("O O2", Recon(5)).turn().events(Fought)
    assert (shot.fire, shot.defender.tile, shot.defender_harm) == ("flak", 4, harm)


@pytest.mark.rule("AR-8", "TN-22")
@pytest.mark.parametrize("shots", [1, 2, 4])
def test_flak_fires_on_only_so_many_aircraft_in_a_turn_and_on_each_once(shots):
    game = one_row_scene("[OOO] . . . . . f", rules=rules_with(NO_SUPPLY, air={"shots": shots}))
    hit = [shot.defender.id for shot in game.post("O O2 O3", Recon(5)).turn().events(Fought)]
    assert len(hit) == len(set(hit)) == min(shots, 3)


@pytest.mark.rule("AR-8")
@pytest.mark.parametrize(
    ("word", "state"), [("f", {"stance": "march"}), ("f", {"disorder": 50}), ("~tf", {})]
)
def test_flak_that_is_on_the_march_broken_or_aboard_is_silent(word, state):
    assert one_row_scene(f"[O] . {word}", f=state).post("O", Recon(2)).turn().fires() == []


@pytest.mark.rule("AR-8")
def test_flak_cannot_attack_on_the_ground():
    game = one_row_scene("F i ()")
    order = game.posting("F", Hunt(game.contact("i").id))
    assert game.refusal(order) == Unable(1, "cannot_attack")


@pytest.mark.rule("AR-9")
@pytest.mark.parametrize(("target", "fires"), [(4, []), (5, ["intercept"])])
def test_a_fighter_on_intercept_covers_three_hexes_round_its_place(target, fires):
    game = (
        one_row_scene(f"[O] {plains(11)} [l]")
        .post("l", Intercept(8))
        .post("O", Recon(target))
        .turn()
    )
    assert (game.fires(), game["l"].status) == (fires, "on_station")


@pytest.mark.rule("AR-9")
def test_an_interception_is_ranged_fire_at_the_fighters_attack_on_aircraft():
    game = one_row_scene(f"[O] {plains(11)} [l]").post("l", Intercept(8)).post("O", Recon(5))
    (shot,) = game.turn().events(Fought)
    # 16 against 7 is a share of 695: half of 36 x 695 and of 80 x 695.
    assert shot.defender_harm == Harm(12, 27)


@pytest.mark.rule("AR-9")
def test_only_a_fighter_on_intercept_and_in_range_intercepts():
    game = one_row_scene(f"[O] {plains(9)} [l]").post("O", Recon(9))
    assert game.refusal(game.posting("O", Intercept(1))) == Unable(1, "cannot_intercept")
    assert game.turn().fires() == game.post("l", Intercept(1)).turn().fires() == []


@pytest.mark.rule("AR-10")
def test_an_aircraft_that_is_broken_on_the_way_turns_back():
    game = one_row_scene("[O] . . . f f S . . i S").post("O", Strike(9)).turn()
    assert (game.fires(), flown(game)) == (["flak", "flak"], [1, 2, 3, 2, 1, 0])


@pytest.mark.rule("AR-10")
def test_an_aircraft_is_shot_down_and_frees_its_place():
    game = one_row_scene("~VL ~ ~ . f", L={"strength": 5}).move("L", 10).turn()
    assert (losses(game), game.fires()) == ([("fighter", "shot_down")], ["flak"])


@pytest.mark.rule("AR-10")
def test_a_kill_out_of_sight_is_reported_and_leaves_no_contact():
    game = one_row_scene(f"[L] {plains(13)} [o]", o={"strength": 40}, rules=DEADLY)
    game.post("L", Intercept(8)).post("o", Recon(9)).turn()
    (kill,) = game.events(Lost)
    assert (kill.fate, kill.credited, kill.unit.type) == ("shot_down", True, None)
    assert game.contact("o") is None


@pytest.mark.rule("AR-10", "AR-3")
def test_a_change_of_base_that_is_beaten_back_is_tried_again():
    game = one_row_scene("[L] . . f . . @", L={"disorder": 45}).move("L", 6).turn()
    assert (game["L"].tile, game["L"].status) == (0, "recovering")
    assert [game.turn()["L"].tile for _ in range(3)] == [0, 0, 6]


@pytest.mark.rule("AR-11")
def test_a_carrier_takes_four_aircraft_and_they_fly_from_wherever_it_is():
    game = one_row_scene(f"[LLLLO] ~ ~V {': ' * 14}")
    game.post("L L2 L3 L4 O", Embark(*game.ids("V"))).turn()
    assert halts(game) == ["embarked"] * 4 + ["blocked"]
    game.move("V", 7).turn().post("L", Recon(15)).turn()
    assert (max(flown(game)), game["L"].tile, game["L"].aboard) == (15, 7, game["V"].id)


@pytest.mark.rule("AR-11")
def test_an_aircraft_keeps_to_its_carrier_unless_it_is_told_to_move():
    game = one_row_scene(f"~VL {': ' * 10} (R) . .").post("L", Recon(13)).turn()
    assert (game["L"].tile, halts(game)) == (0, ["out_of_range"])
    assert (game.move("L", 11).turn()["L"].tile, game["L"].aboard) == (11, None)


@pytest.mark.rule("AR-11", "AR-3")
def test_an_aircraft_reaches_a_far_carrier_by_way_of_a_base():
    game = scene(f"[L] {plains(12)} (R) {': ' * 10} :V . (b)")
    game.post("L", Embark(*game.ids("V")))
    assert [game.turn()["L"].tile for _ in range(2)] == [13, 24]


@pytest.mark.rule("AR-11", "AR-9", "SE-13")
def test_a_carrier_s_fighters_intercept_and_go_down_with_it():
    game = (
        one_row_scene("[o] ~ :VL", V={"strength": 5}).post("L", Intercept(2)).hunt("o", "V").turn()
    )
    assert game.fires() == ["intercept", "strike"]
    assert losses(game) == [("carrier", "sunk"), ("fighter", "drowned")]


@pytest.mark.rule("AR-12")
def test_an_aircraft_out_of_supply_flies_to_a_supplied_base_to_refit():
    game = scene(f"(R) {plains(13)} @L . (b)", rules=NO_LUCK, L={"strength": 60})
    assert game.post("L", Refit()).turn()["L"].tile == 0
    assert (game.turn()["L"].strength, halts(game)) == (100, ["refitted"])


@pytest.mark.rule("AR-12", "UN-7")
def test_aircraft_join():
    game = one_row_scene("[LL]", L={"strength": 30}, L2={"strength": 40})
    assert (game.order(Join(game.ids("L L2")))["L2"].strength, "L" in game) == (70, False)


@pytest.mark.rule("AR-13")
@pytest.mark.parametrize("base", ["[J]", "@J"])
def test_paratroops_drop_six_hexes_from_a_base_over_anything(base):
    game = one_row_scene(f"{base} i ~ ^ . . .").post("J", Drop(6)).turn()
    assert (game["J"].tile, halts(game)) == (6, ["landed"])


@pytest.mark.rule("AR-13")
def test_paratroops_march_to_a_base_in_range_and_jump_in_the_next_turn():
    game = scene(f"J . @ ~ {plains(6)} (b)")
    assert halts(game.post("J", Drop(9)).turn()) == ["out_of_range"]
    assert game.post("J", Drop(8)).turn()["J"].tile == 2
    assert game.turn()["J"].tile == 8


@pytest.mark.rule("AR-13")
def test_only_paratroops_drop_and_only_on_land():
    game = one_row_scene("[JI] ~ .")
    assert game.refusal(game.posting("I", Drop(2))) == Unable(2, "cannot_drop")
    assert game.refusal(game.posting("J", Drop(1))) == Impassable(1, 1)


@pytest.mark.rule("AR-14")
def test_a_drop_takes_an_empty_city_overruns_a_depot_and_draws_hold_fire():
    assert 4 in one_row_scene("[J] ~ . . ()").post("J", Drop(4)).turn().view().forces.cities
    game = one_row_scene("[J] ~ . . . d i", i=HOLD).post("J", Drop(5)).turn()
    assert (losses(game), game.fires()) == ([("depot", "overrun")], ["hold_fire"])


@pytest.mark.rule("AR-14")
@pytest.mark.parametrize("zone", ["i", "(III)", "III", "~", "(*)"])
def test_a_drop_that_cannot_come_down_returns_and_ends(zone):
    game = one_row_scene(f"[J] ~ . . . . {zone}", fog=True).post("J", Drop(6)).turn()
    assert (game["J"].tile, halts(game)) == (0, ["blocked"])


@pytest.mark.rule("AR-14")
def test_flak_can_turn_a_drop_back():
    game = one_row_scene("[J] ~ . . f . .", J={"disorder": 45}).post("J", Drop(6)).turn()
    assert (game["J"].tile, game["J"].status, game.fires()) == (0, "recovering", ["flak"])
    assert [game.turn()["J"].tile for _ in range(3)] == [0, 0, 6]
