"""The Staff explores, invades and fights by sea."""

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer, planned, played

from ascii_scenes import BLUE, DUG_IN, NO_LUCK, RED, scene
from everylastcity.protocol.postures import Hunt, Invade, Refit

STRAIT = """
    .   III  ~ ~ ~ ~ ~ ~ . .   .
     {home}  ~ ~ ~ ~ ~ ~ . {away} .
    .   III  ~ ~ ~ ~ ~ ~ . .   .
"""
HOME, AWAY = 12, 20


def strait(home="{R}", away="[mm]", **details):
    return ScenePlayer(scene(STRAIT.format(home=". " + home, away=away), **details))


def invading(drawing):
    """Plan for a seat that lands with less than the army that it supposes its rival to have."""
    return ScenePlayer(scene(drawing, cities={0: BUSY}), landing_ratio=70, home_guard=0).plan()


def play_until(player, done, most):
    while not done(player.game.view()):
        assert player.game.view().turn <= most, player.game.map()
        player.play(1)
    return player.game


def test_an_overwhelming_seat_builds_ships_invades_the_last_island_and_wins():
    player = strait(away="[mmi]", rules=NO_LUCK, fog=True, reflexes=True, manpower=100, i=DUG_IN)
    play_until(player, lambda view: view.seats[BLUE].exile, 40)
    assert player.play(10).view().outcome.winner == RED


def test_it_takes_a_neutral_island_with_no_more_than_a_landing_party():
    game = scene("{R} III III ~T ~T ~ ~ ~ . (*) . ~ ~ ^", cities={0: BUSY})
    player = ScenePlayer(game, home_guard=0, landing_party=4)
    player.plan()
    sent = [u.type for u in game.view().forces.units.values() if isinstance(u.posture, Invade)]
    assert sorted(sent) == ["infantry"] * 4 + ["transport"]
    game.turn()
    play_until(player, lambda view: 9 in view.forces.cities, 12)


@pytest.mark.parametrize(("ships", "sails"), [("~T ~", False), ("~T ~T", True)])
def test_it_does_not_land_among_a_rivals_cities_in_driblets(ships, sails):
    game = invading(f"(R) III III {ships} ~ ~ . . (m)")
    assert isinstance(game["I6"].posture, Invade) == sails


def test_a_warship_sails_in_the_expeditions_formation():
    game = invading("(R) III ~T ~Y ~ ~ . (b)")
    assert {game[name].posture for name in "ITY"} == {Invade(6)}
    assert {game[name].formation for name in "ITY"} == {0}


@pytest.mark.parametrize(
    ("drawing", "builds"),
    [("III {R} ~ ~ . (m)", True), ("(m) . . . III {R} ~ ~ . ()", False)],
    ids=["the war is overseas", "the war is at home"],
)
def test_it_builds_a_transport_when_it_has_somewhere_to_go(drawing, builds):
    (city,) = planned(drawing, manpower=60).view().forces.cities.values()
    assert (city.queue == ("transport",)) == builds


def test_it_explores_by_ship():
    game = played(6, "(R) ~T" + " ~" * 16 + " (b)", fog=True, cities={0: BUSY})
    assert 18 in game.view().knowledge.cities


def test_it_brings_a_cadre_over_to_a_raw_city():
    cities = {0: BUSY, 6: {"integration": 0, **BUSY}}
    game = played(8, "(C) ~T ~ ~ ~ . [MM] ~ ^ ~ (b)", rules=NO_LUCK, cities=cities)
    assert (game["C"].tile, game["C"].aboard) == (6, None)


def test_cargo_is_not_called_to_fight_or_to_garrison_and_is_put_ashore():
    player = ScenePlayer(scene("(R) ~ ~TI ~ . i . (mi)", cities={0: BUSY}))
    assert isinstance(player.plan()["I"].posture, Invade)
    player.game.turn()
    assert player.play(3)["I"].aboard is None


def test_it_calls_no_guard_from_across_the_water():
    game = planned("(I) ~ [R] . i", cities={0: BUSY, 2: BUSY})
    assert game["I"].posture.centre == 0


def test_it_gives_up_a_beach_that_it_cannot_get_to_and_lands_its_troops_at_home():
    player = ScenePlayer(scene("(R) . ~TII ~ ~ ~ ~v ~ . () ~ ^ (m)", cities={0: BUSY}))
    assert player.plan()["T"].posture == Invade(8)
    player.game.turn()
    game = player.play(10)
    assert "8" in player.memory["shunned"]
    assert (game["I"].aboard, game["I"].tile <= 1) == (None, True)


@pytest.mark.parametrize(("quarry", "hunts"), [("t", True), ("z", False)])
def test_a_warship_hunts_what_it_can_beat(quarry, hunts):
    game = planned(f"(R) ~Y ~ ~{quarry} ~ (b)", cities={0: BUSY})
    assert isinstance(game["Y"].posture, Hunt) == hunts


def test_it_shells_the_shore():
    assert played(1, "(R) ~ ~Q ~ ~ i . (b)", cities={0: BUSY}).fires() == ["bombard"]


def test_a_worn_ship_refits():
    assert planned("(R) ~ ~Y ~t", Y={"strength": 30})["Y"].posture == Refit()


@pytest.mark.parametrize(
    ("industry", "enemy", "item"),
    [(2, "y", "destroyer"), (1, "y", "industry"), (4, "", "cruiser")],
)
def test_it_builds_a_warship_once_it_has_gone_to_sea(industry, enemy, item):
    game = planned(f"{{M}} ~T ~ ~{enemy} ~", cities={0: {"industry": industry}})
    assert game.city(0).queue == (item,)


@pytest.mark.parametrize(("fleet", "sails"), [("~", False), ("~YY", True)])
def test_troops_wait_until_its_fleet_is_a_match_for_the_enemys(fleet, sails):
    game = planned(f"(R) III ~T {fleet} ~y ~ ~ . () ~ ^ (b)", cities={0: BUSY})
    assert isinstance(game["I"].posture, Invade) == sails


@pytest.mark.parametrize(("between", "queue"), [("~ ~", ()), (". .", ("infantry",))])
def test_it_builds_no_troops_that_it_could_not_ship(between, queue):
    game = scene("(M) " + "III " * 5 + between + " (b)", manpower=99, cities={0: {"port": False}})
    player = ScenePlayer(game, industry_value=0, home_guard=0, likes={"artillery": 0})
    assert player.plan().city(0).queue == queue


@pytest.mark.parametrize(("troop_share", "troops"), [(0, False), (45, True)])
def test_an_island_keeps_some_cities_building_troops(troop_share, troops):
    game = scene("{R} [R] [R] ~T ~ . () ~ ^ (b)", manpower=99)
    cities = ScenePlayer(game, troop_share=troop_share).plan().view().forces.cities
    assert any(city.queue == ("infantry",) for city in cities.values()) == troops


@pytest.mark.parametrize(("overseas", "first"), [("[*]", True), ("(*)", False)])
def test_it_races_to_a_neutral_island_that_is_worth_more_than_its_own_cities(overseas, first):
    drawing = f"[**] . {{R}} III ~T ~ {overseas} ~ ~ ~ (b)"
    game = ScenePlayer(scene(drawing, cities={2: BUSY}), home_guard=0).plan()
    assert isinstance(game["I"].posture, Invade) == first


@pytest.mark.parametrize(("enemy", "shells"), [("~", True), ("~yyy", False)])
def test_it_shells_the_shore_only_while_it_has_the_stronger_fleet(enemy, shells):
    game = scene(f"(R) ~Q ~ i . (b) {enemy} ~ S", cities={0: BUSY})
    job = ScenePlayer(game).plan()["Q"].posture
    assert (job == Hunt(game.contact("i").id)) == shells


@pytest.mark.parametrize(("generator", "ship"), [("pangaea", False), ("archipelago", True)])
def test_it_builds_a_ship_at_once_on_a_kind_of_map_that_gives_it_an_island(generator, ship):
    rows = ". . . . . . . . . . . .\n" * 5
    game = scene(rows + "{R} . . . . . . . . . . .\n" + "~ " * 12 + "\n" + rows, fog=True)
    (city,) = ScenePlayer(game, generator=generator).plan().view().forces.cities.values()
    assert (city.queue == ("transport",)) == ship


@pytest.mark.parametrize(("escort", "hunts"), [("~", True), ("~yyy", False)])
def test_a_warship_leaves_a_transport_that_a_stronger_fleet_is_near(escort, hunts):
    game = planned(f"(R) ~Y ~t {escort} ~ (b)", cities={0: BUSY})
    assert isinstance(game["Y"].posture, Hunt) == hunts


@pytest.mark.parametrize(("limit", "builds"), [(220, False), (2000, True)])
def test_it_stops_building_warships_once_they_far_outweigh_the_enemys(limit, builds):
    drawing = "III " * 6 + "{M} ~TTT ~TTT ~YYY ~YYY ~YYY ~y ~ (b)"
    game = scene(drawing, manpower=99, cities={6: {"industry": 4}})
    queue = ScenePlayer(game, fleet_limit=limit, home_guard=0).plan().city(6).queue
    assert (queue == ("cruiser",)) == builds


@pytest.mark.parametrize(("neutral_capital", "sails"), [(3, True), (None, False)])
def test_it_takes_a_half_seen_land_in_the_middle_for_a_neutral_one(neutral_capital, sails):
    game = scene("{R} III ~T [*] . . . ~ (b)", fog=True, cities={0: BUSY})
    player = ScenePlayer(game, rival_capital=8, neutral_capital=neutral_capital, home_guard=0)
    assert isinstance(player.plan()["I"].posture, Invade) == sails


def test_it_lands_by_the_nearer_city_although_the_farther_is_richer():
    drawing = "{R} III III ~T ~T ~ . (b) . . . . . . [b]\n" + "~ " * 15
    game = scene(drawing, cities={0: BUSY})
    job = ScenePlayer(game, home_guard=0, landing_ratio=0).plan()["I"].posture
    assert job.beach <= 8


@pytest.mark.parametrize(("share", "stay"), [(0, 0), (100, 3)])
def test_it_keeps_a_guard_on_a_disputed_island(share, stay):
    cities = {0: BUSY, 4: {"integration": 100, **BUSY}}
    game = scene("(R) ~ ~ III [M] ~T ~ . (m) iii", cities=cities, militia=True)
    habits = {"island_guard": share, "landing_ratio": 0, "storm_ratio": 0, "field_ratio": 0}
    ScenePlayer(game, rival_capital=8, neutral_capital=4, **habits).plan()
    assert sum(not isinstance(game[name].posture, Invade) for name in ("I", "I2", "I3")) == stay


@pytest.mark.parametrize(("island_value", "beach"), [(350, range(3)), (10, range(9, 13))])
def test_it_invades_a_rivals_island_before_its_homeland(island_value, beach):
    drawing = ". (b) . ~ ~T III {R} ~ ~ . [b] [b] .\n" + "~ " * 13
    game = scene(drawing, cities={6: BUSY})
    habits = {"home_guard": 0, "landing_ratio": 0, "island_value": island_value}
    assert ScenePlayer(game, rival_capital=11, **habits).plan()["I"].posture.beach in beach
