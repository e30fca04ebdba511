"""The Order Board, the growth brakes, the coach and a city's build choices."""

from dataclasses import asdict

import pytest

from ascii_scenes import EMPLACED, NO_LUCK, scene
from everylastcity.advisor.economy.build_choices import build_choices, draft_choices
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.protocol.city_standing_orders import Theatre
from everylastcity.protocol.order_refusals import Forbidden, Lacks, OverLimit
from everylastcity.protocol.orders import SetDrafts, SetTheatre
from everylastcity.protocol.owned_units_and_cities import Hull, Price
from everylastcity.protocol.postures import Garrison, Govern

BUILDING = {"queue": ("armour",), "repeat": True}
RAW = {"integration": 0, **BUILDING}


def realm(drawing, **details):
    return scene(drawing + " ~ ~ ~ ~ (b)", rules=NO_LUCK, **details)


def advice(game):
    return advise(TurnProjection(game.view()))


def board(game):
    return [(entry.problem, entry.tile, entry.amount) for entry in advice(game).order_board]


def choices(game, tile=0):
    return {each.type: each for each in build_choices(TurnProjection(game.view()), game.city(tile))}


@pytest.mark.parametrize(
    ("there", "city", "listed"),
    [
        ("(R)", BUILDING, []),
        ("(M)", RAW | {"unrest": 80}, []),
        ("(R)", {}, [("idle", 2, 0)]),
        ("[M]", RAW, [("under_garrisoned", 2, 2)]),
        ("(R)", RAW | {"unrest": 80}, [("revolt", 2, 3)]),
        ("(M) i", RAW, [("unrest_rising", 2, 1)]),
        ("(M) i", BUILDING, []),
        ("(R)", BUILDING | {"hulls": (Hull("infantry", 24),)}, [("awaiting_levy", 2, 1)]),
        ("(III)", BUILDING | {"hulls": (Hull("infantry", 24),)}, [("no_room", 2, 0)]),
        ("(R)", BUILDING | {"hulls": (Hull("cadre", 200),)}, [("over_cap", 2, 0)]),
    ],
)
def test_the_board_lists_only_what_is_wrong(there, city, listed):
    assert board(realm("(R) . " + there, cities={0: BUILDING, 2: city})) == listed


def test_a_short_garrison_leaves_the_board_once_help_is_on_its_way():
    def short():
        return realm("(I) . . . . (R)", cities={0: BUILDING, 5: RAW})

    assert board(short()) == [("under_garrisoned", 5, 2)]
    assert board(short().post("I", Garrison(5))) == []
    assert board(short().order(SetDrafts(0, (5,)))) == []


def test_a_cadre_that_cannot_reach_the_city_that_wants_it_is_listed():
    game = realm("(C)" + " ." * 50 + " (M)", cities={0: BUILDING, 51: RAW}).post("C", Govern())
    assert ("cadre_unassigned", 0, 0) in board(game.turn())


def test_a_cadre_is_listed_only_while_it_has_no_job_and_there_is_one():
    game = realm("(C) . (M)", cities={0: BUILDING, 2: RAW})
    assert [(e.problem, e.unit) for e in advice(game).order_board] == [
        ("cadre_unassigned", game["C"].id)
    ]
    assert board(game.post("C", Govern())) == []
    assert board(realm("(C) .", cities={0: BUILDING})) == []


def test_the_best_city_to_build_a_cadre_is_listed_until_one_is_ordered():
    game = realm("[R] {R} (M)", cities={0: BUILDING, 1: BUILDING, 2: RAW}, manpower=50)
    assert board(game) == [("no_cadre", 1, 0)]
    assert board(game.build(0, "scout", "cadre", "armour")) == []


@pytest.mark.parametrize(
    ("drawing", "conquest"), [("[R] . (M)", BUILDING), ("[R] . (MC)", RAW), ("(R) . (M)", RAW)]
)
def test_no_cadre_is_asked_for_unless_one_is_needed_and_can_be_built(drawing, conquest):
    assert board(realm(drawing, cities={0: BUILDING, 2: conquest})) == []


def test_the_board_goes_by_theatre_and_then_by_urgency():
    game = realm("(R) . (R) . (R)", cities={4: RAW})
    game.order(SetTheatre(1, Theatre("West", centre=0, militia=False)))
    listed = [(entry.theatre, entry.problem) for entry in advice(game).order_board]
    assert listed == [(0, "under_garrisoned"), (0, "idle"), (1, "idle")]


def test_a_rally_point_is_listed_from_when_its_city_is_lost_until_it_is_moved():
    game = realm("(R) . . . (R) i", cities={0: BUILDING, 4: BUILDING})
    game.order(SetTheatre(1, Theatre("West", centre=0, rally=4)))
    assert board(game) == []
    game.take("i", 4).turn()
    assert [(e.problem, e.theatre, e.tile) for e in advice(game).order_board] == [
        ("rally_lost", 1, 4)
    ]
    assert board(game.order(SetTheatre(1, Theatre("West", centre=0, rally=1)))) == []


def test_a_rally_point_at_a_city_that_was_never_held_is_not_listed():
    game = realm("(R) . . . (*)", cities={0: BUILDING})
    assert board(game.order(SetTheatre(1, Theatre("West", centre=0, rally=4)))) == []


def brakes(game, *names):
    figures = asdict(advice(game).brakes)
    return [figures[name] for name in names]


def test_a_realm_at_peace_feels_no_brake():
    assert not any(asdict(advice(realm("{I} . [R]")).brakes).values())


def test_the_brakes_on_raw_cities():
    game = realm("{R} . [IIC] . (R)", cities={2: {"integration": 20}, 4: RAW | {"unrest": 80}})
    assert brakes(game, "raw_cities", "works_withheld", "levy_withheld") == [2, 8 + 5, 4 + 2]
    assert brakes(game, "governed", "next_integrated") == [1, 10]
    assert brakes(game, "points_needed", "points_short", "next_revolt") == [6, 2, 3]


def test_the_brake_of_manpower_says_when_the_hulls_are_crewed():
    game = realm("[R] .", cities={0: {"hulls": (Hull("infantry", 24),) * 2}}, manpower=9)
    assert brakes(game, "hulls_waiting", "turns_to_crew") == [2, 8]
    assert [len(game.turn(turns).city(0).hulls) for turns in (7, 1)] == [1, 0]


def test_the_brake_of_reach():
    game = realm("(R) D" + " ." * 11 + " I . . . . A", D=EMPLACED, A={"cut_off": 2})
    assert brakes(game, "depots", "extended", "isolated", "attrition") == [1, 1, 1, 10]
    assert game.turn()["A"].strength == 90


def test_a_unit_in_a_beset_city_counts_as_starving():
    game = realm("(R)" + " ." * 14 + " (I) i", cities={15: RAW}, I={"cut_off": 1})
    assert brakes(game, "attrition") == [100 - game.turn()["I"].strength] == [5]


def test_the_brakes_of_loyalty_and_war_damage():
    scarred = {"damage": 3, "industry": 2, "mending": 4}
    game = realm("{R} . []", claims=(2,), cities={0: scarred})
    assert brakes(game, "claims_lost", "works_reclaimable") == [1, 12]
    assert brakes(game, "damaged", "works_idled", "population_lost", "next_mended") == [1, 5, 12, 6]


def test_the_coach_follows_a_first_conquest_step_by_step():
    game = realm("{I} . . ()", manpower=50)
    acts = (
        lambda: game,
        lambda: game.build(0, "scout").turn(2),
        lambda: game.take("I", 3).turn(2),
        lambda: game.build(0, "cadre"),
        lambda: game.turn(10),
        lambda: game.turn(4),
    )
    steps = [advice(act()).coach for act in acts]
    assert steps == [("produce", "take", "cadre", "govern", "supply")[:n] for n in range(6)]


def test_build_choices_come_by_industry_and_then_cheapest_first():
    turns = [(name, choice.turns) for name, choice in choices(realm("[R] .")).items()]
    assert turns[:10] == [
        *[("militia", 2), ("scout", 3), ("infantry", 4), ("artillery", 5), ("depot", 5)],
        *[("transport", None), ("armour", 10), ("cadre", 13), ("engineer", None), ("flak", None)],
    ]
    assert turns[-3:] == [("carrier", None), ("battleship", None), ("industry", 4)]


@pytest.mark.parametrize(
    ("drawing", "city", "item", "refusal"),
    [
        ("(M)", {}, "militia", OverLimit("militia", 1)),
        ("(R)", {}, "cadre", Forbidden("too_small")),
        ("[R]", {"integration": 49}, "cadre", Lacks("integration", 49, 50)),
        ("[R]", {}, "mechanised", Lacks("industry", 1, 3)),
        ("[R]", {"industry": 2, "damage": 3}, "marines", Lacks("industry", 1, 2)),
        ("(R)", {"industry": 2}, "industry", OverLimit("industry", 2)),
        ("(R)", {"queue": ("scout",) * 8}, "depot", OverLimit("queue", 8)),
    ],
)
def test_a_choice_that_would_be_refused_says_why(drawing, city, item, refusal):
    choice = choices(realm(drawing, cities={0: city}))[item]
    assert choice.now_refusal == choice.later_refusal == refusal


def test_a_lack_of_manpower_is_no_refusal():
    choice = choices(realm("[R] .", manpower=10))["infantry"]
    assert (choice.short, choice.now_refusal) == (14, None)


def test_building_now_repeats_a_fighting_unit_but_slips_anything_else_in_once():
    offered = choices(realm("[R] .", cities={0: BUILDING}))
    assert (offered["scout"].now.queue, offered["scout"].now.repeat) == (("scout",), True)
    assert offered["scout"].later.queue == ("armour", "scout")
    for item in ("militia", "cadre", "industry"):
        assert offered[item].now.queue == (item, "armour")
        assert offered[item].later.queue == ("armour", item, "armour")


def test_a_second_cadre_is_offered_at_the_price_that_it_then_locks():
    game = realm("[R] . [R]").build(0, "cadre")
    offer = choices(game, 2)["cadre"]
    assert offer.price == game.order(offer.now).turn().city(2).locked == Price(225, 30)


def test_a_city_is_offered_drafts_for_the_raw_cities_with_room_nearest_first():
    game = realm("(R) . (M) . {R} (R) [R]", cities={0: RAW, 2: RAW, 6: RAW})
    assert [each.city for each in draft_choices(TurnProjection(game.view()), game.city(4))] == [
        6,
        0,
    ]
