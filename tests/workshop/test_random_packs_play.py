"""Any pack or script that passes the check plays with every Rank, gets advice, and saves."""

import os
import random
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest
from random_packs_and_maps import dealt_scenario, drawn_scenario, generated_map_pack, generated_pack
from random_scripts import random_mission, with_random_script

from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.content.map_generation_schema import Generator
from everylastcity.content.pack_layering import apply_packs
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.save.save_file import load, save
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.canonical_json import require_plain
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.rng import stream
from everylastcity.modes.remote_server_play import RemoteMode, RemoteTurn
from everylastcity.protocol.city_standing_orders import REALM, Theatre
from everylastcity.protocol.game_setup import (
    Handicap,
    Personality,
    Rank,
    SeatSetup,
    Setup,
    SparringPlayer,
)
from everylastcity.protocol.orders import Commit, Retract, SetTheatre
from everylastcity.protocol.postures import Aim
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import Session
from everylastcity.worker.advice_calls import (
    AdviceCalls,
    CityRequest,
    ContactRequest,
    SelectedUnits,
)
from everylastcity.worker.common_message_types import EmptyMessage
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import pack_text, scenario_data
from everylastcity.workshop.toml_editing import write_toml
from tools.random_orders import random_order

SOAK = os.environ.get("ELC_SOAK") == "1"
SEEDS = range(400 if SOAK else 7)
SCRIPT_SEEDS = range(150 if SOAK else 6)
TURNS = 8 if SOAK else 4
#: Seeds use these in rotation, so that even the short run covers them all.
COMPUTERS = (*get_args(Rank), "baseline")


def advice_calls(view):
    worker = Worker()
    worker.open(RemoteMode(RemoteTurn(view, (), committed=False, open=False)))
    return AdviceCalls(worker)


def accepted_game(seed):
    """Return a game whose random pack and scenario, if any, both pass the check."""
    rng = random.Random(seed)
    for _ in range(50):
        pack = examine("pack.toml", pack_text(generated_pack(rng)).encode())
        assert not [fault for fault in pack.faults if fault.fatal]
        packs, scenario = (pack.pack,), None
        make = rng.choice([*[drawn_scenario] * 8, dealt_scenario, None])
        players = ["human", COMPUTERS[seed % len(COMPUTERS)]]
        if make is drawn_scenario:
            players += rng.choices([*COMPUTERS, *get_args(SparringPlayer)], k=rng.randint(0, 2))
        if make:
            text = write_toml(scenario_data(make(rng, apply_packs(packs), len(players))))
            work = examine("scenario.toml", text.encode(), packs)
            if work.error:
                continue
            scenario = work.scenario
        seats = tuple(seat_for(rng, player) for player in players)
        setup = Setup("skirmish", rng.choice(get_args(Generator)), seed, seats, packs=packs)
        ruleset = rng.choice(["standard", "standard", "standard", "simplified"])
        try:
            return Session.start(replace(setup, scenario=scenario, ruleset=ruleset), seed)
        except (MapError, SetupError):
            # In the product, the setup screen shows the cause and the player changes the settings.
            continue
    raise AssertionError("no generated game could start")


def accepted_scripted_game(seed):
    """Return a game whose random script passes the check. Half have a random pack too."""
    rng = random.Random(seed)
    for _ in range(50):
        packs = (generated_pack(rng),) if seed % 2 else ()
        rules, players = apply_packs(packs), ["human", COMPUTERS[seed // 2 % len(COMPUTERS)]]
        players += rng.choices([*COMPUTERS, *get_args(SparringPlayer)], k=rng.randint(0, 2))
        scenario = with_random_script(rng, rules, drawn_scenario(rng, rules, len(players)))
        work = examine("scenario.toml", write_toml(scenario_data(scenario)).encode(), packs)
        if not work.error:
            seats = tuple(seat_for(rng, player) for player in players)
            setup = Setup("scenario", "pangaea", seed, seats, packs=packs, scenario=work.scenario)
            mission = rng.choice([None, random_mission(rng, rules)])
            ruleset = rng.choice(["standard", "standard", "standard", "simplified"])
            with suppress(SetupError):
                return Session.start(replace(setup, mission=mission, ruleset=ruleset), seed)
    raise AssertionError("no generated game could start")


def seat_for(rng, player):
    handicap = rng.choice([Handicap(), Handicap(), Handicap(25, 25), Handicap(400, 400, True)])
    personality = rng.choice([None, *get_args(Personality)]) if player in COMPUTERS[:-1] else None
    return SeatSetup(player, player, handicap, personality)


def one_of(rng, table):
    return rng.sample(sorted(table), min(1, len(table)))


def ask_the_advisor(session, rng):
    """Make each advice call, and check that answers are plain data and orders are accepted."""
    view = session.view(0)
    adviser, units = advice_calls(view), list(view.forces.units)
    calls = adviser.advice, adviser.supply_overlay, adviser.threat_map, adviser.theatre_areas
    answers = [
        view,
        adviser.uncertainty(ContactRequest()),
        *(call(EmptyMessage()) for call in calls),
    ]
    answers += [
        adviser.build_choices(CityRequest(tile)) for tile in one_of(rng, view.forces.cities)
    ]
    answers += [
        adviser.cost_of_conquest(CityRequest(tile)) for tile in one_of(rng, view.knowledge.cities)
    ]
    offers = [adviser.suggest_orders(EmptyMessage())]
    places = [*view.knowledge.cities, *(each.tile for each in view.knowledge.contacts.values())]
    for _ in range(min(len(units), 3)):
        chosen = tuple(rng.sample(units, min(len(units), rng.choice([1, 1, 4]))))
        answers.append(options := adviser.options(SelectedUnits(chosen)))
        tile = rng.choice([rng.randrange(session.game.world.grid.size), *places])
        aim = rng.choice(["go", rng.choice(options.aims or get_args(Aim))])
        offers.append(adviser.propose(OrderIntent(chosen, tile, aim, after=rng.random() < 0.2)))
    for answer in (*answers, *offers):
        require_plain(to_plain(answer))
    for offer in offers:
        if offer.orders:
            refusal = session.stage(0, offer.orders)
            assert refusal is None, (refusal, offer.orders)
            session.apply(0, Retract(len(offer.orders)))
    return rng.choice(offers).orders


def play_human_turn(session, rng):
    assert session.stage(0, ask_the_advisor(session, rng)) is None
    view, luck = session.view(0), stream(rng.randrange(10**6), "orders")
    for _ in range(12):
        session.apply(0, random_order(view, luck))
    if rng.random() < 0.3:
        session.apply(0, SetTheatre(REALM, Theatre("All", staffed=rng.random() < 0.7)))
    assert session.delegate(0) is None


@pytest.mark.parametrize(
    ("start", "seed"),
    [
        *((accepted_game, seed) for seed in SEEDS),
        *((accepted_scripted_game, seed) for seed in SCRIPT_SEEDS),
    ],
)
def test_what_passes_the_check_plays_and_reopens_on_every_turn(start, seed):
    session, rng = start(seed), random.Random(seed)
    require_plain(to_plain(advice_calls(session.view(0)).rule_tables(EmptyMessage())))
    while session.turn <= TURNS and not session.outcome:
        playing = 0 in session.game.awaited()
        if playing:
            play_human_turn(session, rng)
        session.play_ais()
        assert load(save(session)).hash == session.hash
        if playing:
            assert session.apply(0, Commit(session.turn)) is None
    assert verify(save(session)).hash == session.hash
    for seat in range(len(session.game.setup.seats)):
        assert from_plain(View, to_plain(view := session.view(seat))).script == view.script


@pytest.mark.parametrize("seed", range(600 if SOAK else 6))
def test_a_map_is_generated_and_reopens_or_else_the_cause_is_given(seed):
    rng = random.Random(seed)
    work = examine("pack.toml", pack_text(generated_map_pack(rng)).encode())
    assert not work.faults
    seats = (SeatSetup("Seat", "cadet"),) * rng.choice([2, 2, 2, 3, 12])
    generator, mirrored = rng.choice(get_args(Generator)), rng.random() < 0.3
    setup = Setup("odd", generator, seed, seats, mirrored, packs=(work.pack,))
    try:
        session = Session.start(setup, seed)
    except (MapError, SetupError) as error:
        cause = str(error)
    else:
        session.play_ais()
        assert load(save(session)).hash == session.hash
        return
    assert cause
