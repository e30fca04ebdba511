"""Loading refuses a state that could not occur in a game, and says what is wrong with it."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from ascii_scenes import scene
from everylastcity.content.ruleset_schema import Doctrine
from everylastcity.content.terrain_bits import ROAD
from everylastcity.engine.game import Game
from everylastcity.engine.state_invariants import BrokenStateError
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.world_map import Homeland
from everylastcity.protocol.city_standing_orders import DefaultQueue, Theatre
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import Hull, Price, Worksite
from everylastcity.protocol.postures import (
    Build,
    Defend,
    Explore,
    ExtendSupply,
    Garrison,
    Govern,
    Move,
    Rally,
    Recon,
    Take,
)
from everylastcity.protocol.public_map import Landmark
from everylastcity.protocol.unit_standing_orders import Formation, ReflexResponse, Task

MILITIA, INFANTRY, ARMOUR = 1, 2, 5
ENEMY, NEUTRAL_TOWN, MOUNTAINS, PLAINS = 3, 6, 5, 4


def parts_of(drawn):
    game = drawn.game
    red = game.state.seats[0]
    return SimpleNamespace(game=game, world=game.world, red=red, units=red.forces.units)


@pytest.fixture
def parts():
    return parts_of(scene("(M) III A i . ^ (*) (b)"))


def refusal(parts):
    game = parts.game
    with pytest.raises(BrokenStateError) as raised:
        Game.load(game.setup, game.rules, game.secret, parts.world, game.state)
    return str(raised.value)


def alter(record, fields):
    for name, value in fields.items():
        setattr(record, name, value)


@pytest.mark.parametrize(
    ("number", "fields", "fault"),
    [
        (INFANTRY, {"id": 3}, "is misnumbered"),
        (INFANTRY, {"owner": 1}, "is misnumbered"),
        (INFANTRY, {"type": "dragon"}, "is of an unknown type"),
        (INFANTRY, {"tile": 8}, "is off the map, or bound there"),
        (INFANTRY, {"route": (-1,)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Move((1, 8))}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Take(8)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Defend(8, 1)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Rally(8)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Garrison(8)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": Govern(8)}, "is off the map, or bound there"),
        (INFANTRY, {"posture": ExtendSupply(8)}, "is off the map, or bound there"),
        (INFANTRY, {"emplaced": True}, "is emplaced, but no Depot"),
        (MILITIA, {"tile": PLAINS}, "cannot leave its city"),
        (MILITIA, {"posture": Explore()}, "cannot leave its city"),
        (ARMOUR, {"tile": MOUNTAINS}, "stands where it cannot"),
        (ARMOUR, {"tile": NEUTRAL_TOWN}, "shares a hex with an enemy"),
        (ARMOUR, {"tile": 1}, "is on an overfull hex"),
        (INFANTRY, {"detachment": True}, "is over strength"),
        (INFANTRY, {"stance": None}, "has the wrong kind of Stance"),
        (MILITIA, {"stance": "hold"}, "has the wrong kind of Stance"),
        (INFANTRY, {"dug_in": True}, "is dug in, but not on Hold"),
    ],
)
def test_an_impossible_unit(parts, number, fields, fault):
    alter(parts.units[number], fields)
    assert refusal(parts) == f"unit {number} of seat 0 {fault}"


FLEET = "[RL] ~TIIII :VO :YYY @ I . . (b)"


@pytest.mark.parametrize(
    ("name", "fields", "fault"),
    [
        ("I", {"aboard": 99}, "is aboard a ship that is not there"),
        ("I", {"tile": 2}, "is aboard a ship that is not there"),
        ("I", {"tile": 2, "aboard": 7}, "is aboard a ship that has no berth for it"),
        ("L", {"tile": 1, "aboard": 2}, "is aboard a ship that has no berth for it"),
        ("Y", {"tile": 1, "aboard": 2}, "is aboard a ship that has no berth for it"),
        ("I", {"aboard": None}, "stands where it cannot"),
        ("Y", {"tile": 4}, "stands where it cannot"),
        ("O", {"aboard": None}, "is at no base"),
        ("L", {"tile": 5}, "is at no base"),
        ("Y", {"surfaced": True}, "has surfaced, but cannot submerge"),
        ("Y", {"posture": Recon(1)}, "has a job that it cannot do"),
        ("Y", {"stack": (Task(Build("road", (4,))),)}, "has a job that it cannot do"),
        ("Y", {"stack": (Task(Move((9,))),)}, "is off the map, or bound there"),
        (
            "Y",
            {"response": ReflexResponse("contact", None, 1, 9)},
            "is off the map, or bound there",
        ),
        ("Y", {"anchor": 9}, "is off the map, or bound there"),
        ("Y", {"formation": 3}, "is in no known Formation"),
        ("Y", {"in_step": True}, "is in no known Formation"),
    ],
)
def test_an_impossible_ship_aircraft_or_cargo(name, fields, fault):
    game = scene(FLEET)
    (number,), parts = game.ids(name), parts_of(game)
    alter(parts.units[number], fields)
    assert refusal(parts) == f"unit {number} of seat 0 {fault}"


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ({"I5": {"tile": 1, "aboard": 2}}, "is aboard a ship that has no berth for it"),
        ({"V": {"tile": 3}, "O": {"tile": 3}}, "is on an overfull hex"),
    ],
)
def test_an_overloaded_ship_or_hex_of_water(moves, fault):
    game = scene(FLEET)
    parts = parts_of(game)
    for name, fields in moves.items():
        alter(parts.units[game.ids(name)[0]], fields)
    assert refusal(parts).endswith(fault)


@pytest.mark.parametrize(
    ("built", "fault"),
    [
        ({1: ROAD}, "an Installation at hex 1 is not on land"),
        ({9: ROAD}, "an Installation at hex 9 is not on land"),
        ({4: 1}, "hex 4 has an unknown Installation"),
    ],
)
def test_an_impossible_installation(built, fault):
    parts = parts_of(scene(FLEET))
    parts.game.state.built = built
    assert refusal(parts) == fault


def test_an_installation_that_is_known_but_was_never_built(parts):
    parts.red.knowledge.ground[PLAINS] |= ROAD
    assert refusal(parts) == "seat 0 has a false Terrain Record"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"worksites": (Worksite(8, "fort", 1),)}, "has a Formation or a worksite off the map"),
        (
            {"formations": {0: Formation("Far", (Task(Take(8)),))}},
            "has a Formation or a worksite off the map",
        ),
        ({"formations": {-1: Formation("Odd")}}, "has a misnumbered Formation"),
    ],
)
def test_an_impossible_formation_or_worksite(parts, fields, fault):
    alter(parts.red.forces, fields)
    assert refusal(parts) == f"seat 0 {fault}"


def test_two_seats_on_one_hex(parts):
    parts.units[ARMOUR].tile = ENEMY
    assert refusal(parts) == "unit 1 of seat 1 shares a hex with an enemy"


def test_a_number_that_would_be_given_out_again(parts):
    parts.red.forces.next_id = ARMOUR
    assert refusal(parts) == "unit 5 of seat 0 is misnumbered"


def test_a_neutral_field_army(parts):
    alter(parts.game.state.neutral.units[1], {"type": "infantry", "stance": "advance"})
    assert refusal(parts) == "unit 1 of seat -1 is neutral, but no garrison"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"tile": 1}, "says that it is at hex 1"),
        ({"queue": ("dragon",)}, "builds an unknown type"),
        ({"hulls": (Hull("dragon", 1),)}, "builds an unknown type"),
        ({"locked": Price(1, 1)}, "has locked a price, but builds no Cadre"),
        ({"locked": Price(1, 1), "queue": ("armour",)}, "has locked a price, but builds no Cadre"),
        ({"traits": ("volcano",)}, "has an unknown trait"),
        ({"industry": 5}, "has an unknown level of Industry"),
        ({"homeland": 2}, "is in the Homeland of no seat"),
    ],
)
def test_an_impossible_city(parts, fields, fault):
    alter(parts.red.forces.cities[0], fields)
    assert refusal(parts) == f"the city at hex 0 {fault}"


@pytest.mark.parametrize(
    ("forces", "city"),
    [
        ({"convoys": (NEUTRAL_TOWN,)}, {}),
        ({}, {"drafts": (NEUTRAL_TOWN,)}),
        ({}, {"hulls": (Hull("militia", 10, NEUTRAL_TOWN),)}),
    ],
)
def test_militia_bound_for_a_foreign_city(parts, forces, city):
    alter(parts.red.forces, forces)
    alter(parts.red.forces.cities[0], city)
    assert refusal(parts) == "seat 0 raises Militia for a city that it does not hold"


@pytest.mark.parametrize(
    "fields",
    [
        {"theatres": {1: Theatre("Far", rally=8)}},
        {"doctrines": {0: Doctrine("Myth", {"dragon": 1})}},
        {"defaults": (DefaultQueue(None, "volcano", ("scout",)),)},
    ],
)
def test_an_impossible_policy(parts, fields):
    alter(parts.red.forces, fields)
    assert refusal(parts) == "seat 0 has a Theatre, Doctrine or default that no order could set"


def test_ruins_where_a_city_stands(parts):
    parts.game.state.ruins = (NEUTRAL_TOWN,)
    assert refusal(parts) == "the cities that are held are not those on the map"


def test_a_city_with_two_owners(parts):
    parts.red.forces.cities[NEUTRAL_TOWN] = parts.game.state.neutral.cities[NEUTRAL_TOWN]
    assert refusal(parts) == "the cities that are held are not those on the map"


@pytest.mark.parametrize(
    ("world", "atlas", "fault"),
    [
        ({"rivers": bytes(7)}, {}, "the map's layers do not match its size"),
        ({"surface": bytes([7] * 8)}, {}, "the map has an unknown terrain"),
        ({}, {"region_runs": (1, 8)}, "the map has an unknown Region"),
        ({}, {"landmarks": (Landmark("Far", "peak", 8),)}, "a place is off the map"),
        ({"homelands": (Homeland(0, (7,)), Homeland(7, ()))}, {}, "a Homeland has a city that"),
        ({"homelands": (Homeland(0, ()),)}, {}, "the setup, the map and the state differ"),
    ],
)
def test_an_impossible_map(parts, world, atlas, fault):
    parts.world = replace(parts.world, atlas=replace(parts.world.atlas, **atlas), **world)
    assert refusal(parts).startswith(fault)


def test_an_unknown_tier(parts):
    parts.game.setup = replace(parts.game.setup, tier="endless")
    assert refusal(parts) == "the setup's tier is not in the ruleset"


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda red: red.knowledge.ground.update({PLAINS: 0}), "has a false Terrain Record"),
        (lambda red: red.knowledge.seen.clear(), "has not dated its Terrain Record"),
        (lambda red: red.knowledge.cities.update({8: None}), "knows of a city that cannot be"),
        (
            lambda red: red.knowledge.cities.update({0: KnownCity("", "town", 0, ("volcano",))}),
            "knows of an unknown trait",
        ),
        (lambda red: red.subjects.clear(), "has a Contact with no subject"),
    ],
)
def test_impossible_knowledge(parts, spoil, fault):
    spoil(parts.red)
    assert refusal(parts) == f"seat 0 {fault}"


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"type": "dragon"}, "has an impossible Contact 6"),
        ({"domain": "sea"}, "has an impossible Contact 6"),
        ({"owner": 2}, "has an impossible Contact 6"),
        ({"tile": 8}, "has an impossible Contact 6"),
        ({"tile": PLAINS}, "sees Contact 6 where it is not"),
    ],
)
def test_an_impossible_contact(parts, fields, fault):
    contacts = parts.red.knowledge.contacts
    contacts[6] = replace(contacts[6], **fields)
    assert refusal(parts) == f"seat 0 {fault}"


def test_one_unit_known_twice(parts):
    contacts, subjects = parts.red.knowledge.contacts, parts.red.subjects
    contacts[7], subjects[7] = replace(contacts[6], id=7), subjects[6]
    assert refusal(parts) == "seat 0 has two Contacts with one subject"


def test_a_unit_raised_and_lost_between_two_surveys_is_reported_and_leaves_no_contact():
    game = scene("(R) . (b)").game
    board = TrueBoard(game.rules, game.world, game.state)
    board.observers.update_all_sight()
    board.remove(board.create_unit(1, "infantry", 2), "surrendered", by=None)
    red = game.state.seats[0]
    assert (red.events[-1].unit.type, red.knowledge.contacts) == ("infantry", {})
