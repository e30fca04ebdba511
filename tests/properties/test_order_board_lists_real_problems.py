"""The Order Board lists every real problem and no false one, judged by the true game.

Each position is copied, and the engine's own steps are run on the copy.
"""

from collections import Counter
from dataclasses import replace

from sample_game_states import SOAK, captains_setup, give_orders

from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.command.formations import advance_formations
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.unit_actions import Finish, Stand, Walk
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.true_board import TrueBoard
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.city_standing_orders import REALM
from everylastcity.protocol.orders import Commit, SetFormation, SetTheatre
from everylastcity.protocol.owned_units_and_cities import Forces
from everylastcity.protocol.postures import Defend, HoldLine, Move, Patrol, Rally, Take
from everylastcity.protocol.unit_standing_orders import Formation, Sanctions, Task
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.city_unrest_and_integration import (
    garrison_needed,
    garrison_points,
    revolts,
)
from everylastcity.rules.production import has_room
from everylastcity.rules.theatre_automatic_builds import theatre_number
from everylastcity.session.session import Session, scenario_setup
from everylastcity.sim.reckoning import city_production, supply_and_repair, unrest_and_revolts
from everylastcity.sim.state import State

FORTY = scenario_setup(standard_scenarios()["five-against-forty"], ["captain", "captain"])
GAMES = [
    (FORTY, 30 if SOAK else 6),
    (captains_setup("skirmish", "continents", 3), 60 if SOAK else 24),
]
if SOAK:
    GAMES += [
        (captains_setup("small", name, 5, seats=3), 60) for name in ("pangaea", "archipelago")
    ]


def redirect_recruits(session, seat, dice):
    """Move the realm's rally point to a random hex, and perhaps send recruits to a Formation."""
    view = session.view(seat)
    place = dice.choice(
        [dice.choice(list(view.knowledge.cities)), dice.choice(list(view.knowledge.ground))]
    )
    lost = [tile for tile in view.forces.loyalty if tile not in view.forces.cities]
    point = dice.choice([place, place, None, *lost[:3]])
    session.apply(seat, SetTheatre(REALM, replace(view.forces.theatres[REALM], rally=point)))
    jobs = Defend(place, 2), Move((place,)), Take(place), HoldLine((place, place)), Patrol((place,))
    tasks = dice.choice([(), *((Task(job),) for job in jobs)])
    sanctions = Sanctions(
        supply=dice.choice(["isolated", "supplied"]), stray=dice.choice([None, 1])
    )
    theatre = dice.choice([REALM, None])
    session.apply(seat, SetFormation(30, Formation("Reserve", tasks, sanctions, theatre)))


class TrueGame:
    """A copy of the true state, with the orders that one seat has staged."""

    def __init__(self, game, seat):
        self.rules, self.seat = game.rules, seat
        state = from_plain(State, to_plain(game.state))
        state.seats[seat].forces = from_plain(Forces, to_plain(game.view(seat).forces))
        self.board = TrueBoard(game.rules, game.world, state)
        self.picture = self.board.observers[seat].picture
        self.forces = self.picture.forces

    def recruit(self, city, kind):
        """Build a unit as the Reckoning does, remove it, and return it with its first action."""
        city_production._deliver_unit(self.board, self.seat, kind, city)
        unit = self.forces.units[max(self.forces.units)]
        if unit.formation is not None and not self.forces.formations[unit.formation].tasks:
            own = {unit.formation: self.forces.formations[unit.formation]}
            advance_formations(self.picture.with_forces(replace(self.forces, formations=own)))
        self.picture.posts.clear()
        vars(self.picture).pop("_rosters", None)
        action = decide(self.picture, unit, self.picture.field.allowance(unit, unit.tile))
        self.board.remove_all([unit], "disbanded", by=None)
        return unit, action


def check_recruits(game, seat, listed, seen):
    true = TrueGame(game, seat)
    gathering = set()
    for tile, city in true.forces.cities.items():
        kinds = {*city.queue, *(hull.type for hull in city.hulls)} & true.rules.units.keys()
        theatre = theatre_number(true.picture.grid, true.forces, tile)
        point = true.forces.theatres[theatre].rally
        raised = [
            true.recruit(city, kind) for kind in sorted(kinds) if true.rules.units[kind].fights
        ]
        rallying = [
            isinstance(action, Walk) or action in (Finish("arrived"), Stand("last_defender"))
            for unit, action in raised
            if unit.posture == Rally(point)
        ]
        assert all(rallying) == (("no_way_to_rally", tile) not in listed), tile
        if any(rallying):
            gathering.add(point)
        joining = [
            (unit, action)
            for unit, action in raised
            if unit.formation is not None and unit.posture not in (None, Rally(point))
        ]
        if ("no_way_to_formation", tile) in listed:
            assert any(not isinstance(action, Walk) for _, action in joining), tile
        else:
            stuck = [
                unit
                for unit, action in joining
                if isinstance(unit.posture, Rally | Move | Take | Defend | HoldLine | Patrol)
                and getattr(action, "reason", None) in ("no_route", "unreachable")
            ]
            assert stuck == [], tile
        seen["sent"] += any(isinstance(action, Walk) for _, action in raised)
    lost = {t for t in gathering if t in true.forces.loyalty and t not in true.forces.cities}
    assert {tile for matter, tile in listed if matter == "rally_lost"} == lost


def check_cities(game, seat, listed, places, seen):
    """Check the cities' entries against a Reckoning with units where they plan to end the turn."""
    true = TrueGame(game, seat)
    rules, cities = true.rules, true.forces.cities
    before = {tile: city.copy() for tile, city in cities.items()}
    supply_and_repair.trace_supply_states(true.board)
    for unit in true.forces.units.values():
        unit.tile = places[unit.id]
    unrest_and_revolts.govern_cities(true.board, seat)
    for tile, city in cities.items():
        old, lines = before[tile], {m: n for (m, at), n in listed.items() if at == tile}
        present = [unit for unit in true.forces.units.values() if unit.tile == tile]
        loss = max(0, old.integration - city.integration)
        if city.supply == "isolated":
            assert lines.keys() & {"isolated", "was_isolated"}, tile
        if loss:
            assert lines.keys() & {"isolated", "was_isolated", "restless"}, tile
        if not all(has_room(rules, old, h.type, present) or h.bound_for for h in old.hulls):
            assert lines.keys() & {"no_room", "over_cap"}, tile
        for matter, figure in lines.items():
            truths = {
                "isolated": city.supply == "isolated" and figure == loss,
                "was_isolated": old.supply == "isolated" and not is_settled(rules, old),
                "restless": old.unrest > rules.occupation.restless_over and figure == loss > 0,
                "unrest_rising": figure == city.unrest - old.unrest > 0,
                "under_garrisoned": figure
                == garrison_needed(rules, old) - garrison_points(rules, present),
                "idle": not old.queue and not old.drafts,
                "no_room": not all(has_room(rules, old, h.type, present) for h in old.hulls),
                "awaiting_levy": len(old.hulls) >= figure > 0,
            }
            assert truths.get(matter, True), (matter, tile)
        seen["losing"] += loss > 0
    countdowns = {}
    for turn in range(1, 6):
        countdowns = {t: turn for t, city in cities.items() if revolts(rules, city)} | countdowns
        unrest_and_revolts.govern_cities(true.board, seat)
    assert {tile: n for (matter, tile), n in listed.items() if matter == "revolt"} == countdowns


def test_the_board_lists_all_that_is_wrong_and_only_that():
    seen = Counter()
    for setup, turns in GAMES:
        session, dice = Session.start(setup, secret=1), stream(setup.seed, "order board")
        while session.turn <= turns and not session.outcome:
            for seat in session.game.awaited():
                give_orders(session, seat, dice)
                redirect_recruits(session, seat, dice)
                prospects = TurnProjection(session.view(seat))
                listed = {(e.problem, e.tile): e.amount for e in advise(prospects).order_board}
                places = {unit.id: tile for unit, tile in prospects.end_tiles.items()}
                check_cities(session.game, seat, listed, places, seen)
                check_recruits(session.game, seat, listed, seen)
                seen.update(matter for matter, _ in listed)
                session.apply(seat, Commit(session.turn))
    assert (+seen).keys() >= {
        "isolated",
        "losing",
        "no_way_to_rally",
        "no_way_to_formation",
        "sent",
    }
