"""Unusual mixes of abilities and very large numbers play, and their saves reopen."""

import json
from dataclasses import replace
from typing import get_args

import pytest

from ascii_scenes import FIXED, NO_LUCK_OR_SUPPLY, rules_with, scene
from everylastcity import Match
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.events import Fought, Harm
from everylastcity.protocol.game_setup import Rank
from everylastcity.protocol.orders import MAX_ORDERS, SetPosture, SetQueue, SetStance
from everylastcity.protocol.owned_units_and_cities import Forces
from everylastcity.protocol.postures import Explore
from everylastcity.protocol.unit_standing_orders import ReflexResponse, Until
from everylastcity.rules import clash_combat_formula, retreat_paths
from everylastcity.rules.unit_positions import UnitPositions
from everylastcity.staff.legal_order_filter import legal_orders
from sample_packs_and_plugins import HEADING

PLAINS = "..........", ".........."
CAPITALS = (
    '{at=[0,0], name="West", size="city", homeland=0, capital=true},'
    '{at=[9,0], name="East", size="city", homeland=1, capital=true},'
)


def match(pack, units, *, cities="", players=("human", "human"), kind="scenario", rows=PLAINS):
    """Return a game on two rows of ten hexes. Each unit is (column, type, seat, count)."""
    drawn = ",".join(f'{{at=[{x},0], type="{t}", seat={s}, count={n}}}' for x, t, s, n in units)
    text = f"""format = "everylastcity-{kind}"
        name = "Test"
        [drawing]
        charted = true
        terrain = {json.dumps(rows)}
        cities = [{CAPITALS}{cities}]
        units = [{drawn}]"""
    seats = [{"name": "Seat", "player": player} for player in players]
    setup = {"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats}
    return Match.new(setup, secret=1, packs=[(HEADING + pack).encode()], scenario=text.encode())


def play(game, turns):
    """Play some turns, reopening and replaying the game after each."""
    for _ in range(turns):
        turn = game.turn
        game.play_ais()
        for seat in (0, 1):
            game.order(seat, {"kind": "commit", "turn": turn})
        assert game.turn == turn + 1
        assert Match.load(game.save(), verify=True).hash == game.hash


def units_of(game, seat):
    return list(game.view(seat)["forces"]["units"].values())


def post(game, units, **posture):
    order = {"kind": "set_posture", "units": [unit["id"] for unit in units], "posture": posture}
    assert game.order(0, order) is None


@pytest.mark.parametrize("player", [*get_args(Rank), "baseline"])
def test_the_computer_commands_a_type_that_has_an_attack_but_no_stance(player):
    pack = '[units.raider]\nlike = "infantry"\nname = "Raider"\nabilities = []'
    pack += '\n[units.scout]\nabilities = ["recon"]'
    army = [(0, "raider", 0, 2), (0, "infantry", 0, 1), (2, "scout", 0, 1), (5, "infantry", 1, 1)]
    play(match(pack, army, players=(player, "human")), 3)


@pytest.mark.parametrize("player", ["marshal", "baseline"])
def test_the_computer_ships_a_cadre_that_is_also_a_combat_unit_only_once(player):
    pack = '[units.infantry]\nabilities = ["combat", "govern"]\n[sea]\nleast_sea = 1'
    cities = '{at=[4,0], name="Raw", seat=0, integration=0}, {at=[7,0], name="Free"}'
    army = [(0, "infantry", 0, 1), (1, "transport", 0, 2)]
    islands = ".~~~.~~.~.", "~~~~~~~~~~"
    game = match(pack, army, cities=cities, players=(player, "human"), rows=islands)
    play(game, 1)
    assert units_of(game, 0)[0]["posture"]["kind"] == "invade"


def test_a_queue_of_one_gives_up_its_cadre_when_the_city_loses_its_doctrine():
    game = match("[economy]\nlongest_queue = 1\n[units.cadre]\nworks = 10000", [])
    realm = {"kind": "set_theatre", "number": 0, "theatre": {"name": "Realm"}}
    assert game.order(0, realm | {"theatre": {"name": "Realm", "doctrine": 0}}) is None
    assert game.order(0, {"kind": "set_queue", "city": 0, "queue": ["cadre"]}) is None
    play(game, 1)
    assert game.order(0, realm) is None
    play(game, 1)
    assert game.view(0)["forces"]["cities"]["0"]["queue"] == ["infantry"]


def test_militia_that_is_a_combat_unit_is_raised_in_a_full_city():
    pack = '[units.militia]\nabilities = ["garrison", "combat"]\nworks = 1\nmanpower = 0'
    game = match(pack, [(0, "infantry", 0, 3)])
    assert game.order(0, {"kind": "set_queue", "city": 0, "queue": ["militia"]}) is None
    play(game, 2)
    assert [unit["tile"] for unit in units_of(game, 0)] == [0] * 4


@pytest.mark.parametrize("ability", ["govern", "depot"])
def test_a_garrison_that_is_raised_with_a_job_keeps_to_its_city(ability):
    pack = f'[units.militia]\nabilities = ["garrison", "{ability}"]'
    game = match(pack, [(0, "militia", 0, 1)], cities='{at=[5,0], name="Free"}', kind="map")
    Match.load(game.save())
    play(game, 2)
    events = (event for seat in (0, 1) for event in game.view(seat)["events"])
    assert all(event["unit"]["owner"] != -1 for event in events if event["kind"] == "halted")


def test_a_fixed_unit_outlasts_the_razing_of_its_city():
    pack = '[units.depot]\ngait = "fixed"\nabilities = []\n[occupation]\nraze_after = 0'
    town = '{at=[3,0], name="Town", seat=0}'
    game = match(pack, [(3, "infantry", 0, 1), (3, "depot", 0, 1)], cities=town)
    post(game, units_of(game, 0)[:1], kind="raze")
    play(game, 2)
    assert game.view(0)["knowledge"]["ruins"] == {"3": "Town"}
    assert len(units_of(game, 0)) == 2


@pytest.mark.parametrize(("strength", "survives"), [(100, True), (5, False)])
def test_a_barrage_in_close_combat_costs_the_attacker_one_clash(strength, survives):
    scout = to_plain(FIXED.units["scout"]) | {"abilities": ["combat", "barrage"]}
    rules = rules_with(NO_LUCK_OR_SUPPLY, units={"scout": scout})
    game = scene("S iii", rules=rules, S={"strength": strength}).hunt("S", "i").turn()
    clash, *shocks = game.events(Fought)
    assert [each.defender_harm for each in shocks] == [Harm(0, clash.defender_harm.disorder)] * 2
    assert [each.attacker_harm for each in shocks] == [Harm(0, 0)] * 2
    assert ("S" in game) == survives


def test_disorder_past_200_leaves_no_power_and_never_a_negative_one():
    unit = scene("I i")["I"]
    powers = [
        clash_combat_formula.power(10, replace(unit, disorder=each)) for each in (199, 200, 300)
    ]
    assert powers[0] > 0
    assert powers[1:] == [0, 0]


def test_one_order_to_thousands_of_units_is_saved_and_reopened():
    game = match("[units.depot]\nabilities = []", [(0, "depot", 0, 8)] * 251)
    army = tuple(unit["id"] for unit in units_of(game, 0))
    assert game.order(0, to_plain(SetPosture(army, None))) is None
    assert len(Match.load(game.save()).view(0)["staged"][0]["units"]) == 2008


@pytest.mark.parametrize(
    "value", [ReflexResponse("contact", None, 10_001), Until(turn=10_001), Forces(manpower=10**13)]
)
def test_what_a_very_long_game_reaches_can_be_read(value):
    assert from_plain(type(value), to_plain(value)) == value


def test_the_computer_gives_no_more_orders_than_a_turn_takes_and_its_cities_get_theirs():
    game = scene("(I) . (i)")
    queue = SetQueue(0, ("scout",))
    orders = legal_orders(game.view(), [game.posting("I", Explore())] * MAX_ORDERS + [queue])
    assert (len(orders), orders[-1]) == (MAX_ORDERS, queue)


def test_the_computer_keeps_an_order_for_the_units_that_can_take_it():
    game = scene("(IC) . (i)")
    order = SetStance(game.ids("I C"), "hold")
    assert legal_orders(game.view(), [order]) == [replace(order, units=game.ids("I"))]


def test_a_ship_that_breaks_off_far_looks_at_each_hex_only_a_few_times(monkeypatch):
    rows = [["~"] * 25 for _ in range(25)]
    rows[12][12] = "~Y"
    game = scene("\n".join(map(" ".join, rows)), rules=rules_with(sea={"break_off": 12}))
    world, ship, looks = game.game.world, game["Y"], []
    field = UnitPositions(game.game.rules, world.grid, world.ground, {}, [ship])
    monkeypatch.setattr(field, "has_room", lambda tile, _: looks.append(tile) or True)
    assert len(retreat_paths.ship_retreat_path(field, ship, ship.tile - 1)) == 12
    assert len(looks) <= 3 * len(set(looks))


def test_a_fixed_unit_that_governs_does_not_set_out_for_an_empty_city():
    pack = '[units.warden]\nlike = "militia"\nname = "Warden"\nattack = 5'
    pack += '\nabilities = ["garrison", "combat", "govern"]'
    army = [(0, "warden", 0, 1), (0, "militia", 0, 3), (0, "infantry", 0, 1)]
    cities = '{at=[1,0], name="Free"}, {at=[4,0], name="Raw", seat=0, integration=0}'
    game = match(pack, army, cities=cities)
    assert game.order(0, {"kind": "set_stance", "units": [5], "stance": "hold"}) is None
    assert game.order(0, {"kind": "set_stance", "units": [1], "stance": "advance"}) is None
    play(game, 1)
    assert units_of(game, 0)[0]["response"] is None
