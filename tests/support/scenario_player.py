"""Plays a built-in scenario by legal orders, from one seat's View, against the game's own AI.

A solution is a function that takes a `ScenarioPlayer` and gives one turn's orders.
"""

from dataclasses import replace

from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.campaigns import CampaignRecord, MissionStart
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.protocol.orders import SetPosture, SetQueue, SetStance
from everylastcity.session.session import Session, scenario_setup, secret_from
from everylastcity.staff.ai_tuning_parameters import habits_of
from everylastcity.staff.plan_ai_turn import plan
from everylastcity.workshop.built_in_scenarios import built_in_scenarios


class ScenarioPlayer:
    def __init__(self, key, luck=0, rival="captain", seat=0, won=()):
        """`won` has the missions of the campaign that came before. No veterans come from them."""
        entry = built_in_scenarios()[key]
        self.seat, self.drawing, self._memory = seat, entry.scenario.drawing, None
        players = ["human" if n == seat else rival for n in range(len(entry.scenario.sides))]
        campaign = entry.campaign.key if entry.campaign else None
        mission = MissionStart(key, campaign, CampaignRecord(tuple(won)))
        setup = replace(scenario_setup(entry.scenario, players), mission=mission)
        self.session = Session.start(setup, secret_from(luck))

    @property
    def view(self):
        return self.session.view(self.seat)

    @property
    def turn(self):
        return self.session.turn

    @property
    def has_won(self):
        return self.session.outcome is not None and self.session.outcome.winner == self.seat

    def at(self, place):
        """Return the hex of a city's name, of a column and row, or of a hex."""
        if isinstance(place, str):
            place = next(city.at for city in self.drawing.cities if city.name == place)
        return place if isinstance(place, int) else self.drawing.tile(place)

    def owns(self, place):
        return self.at(place) in self.view.forces.cities

    def status(self, key):
        """Return the status of one of the seat's objectives, or None if it has not been set."""
        return next((o.status for o in self.view.script.objectives if o.key == key), None)

    def units(self, *types, group=None, at=None):
        """Return the seat's units of any of some types, in a group and on a hex, if given.

        Routed units take no orders, and are left out.
        """
        return [
            unit
            for unit in self.view.forces.units.values()
            if unit.type in (types or (unit.type,)) and group in (None, unit.group)
            if not unit.routed and (at is None or unit.tile == self.at(at))
        ]

    def enemies(self, *types):
        """Return the identified Contacts in sight, of any of some types if given."""
        seen = (each for each in self.view.knowledge.contacts.values() if each.live and each.type)
        return [each for each in seen if each.type in (types or (each.type,))]

    def give(self, *orders):
        self.session.submit(self.seat, orders, commit=False)

    def click(self, units, place):
        """Give the orders that a player would get by selecting units and clicking on a hex."""
        if units:
            intent = OrderIntent(tuple(unit.id for unit in units), self.at(place))
            self.give(*propose(Picture.of(self.view), intent).orders)

    def post(self, units, posture, stance=None):
        """Give units a Posture, or none, and perhaps a Stance."""
        if steady := tuple(unit.id for unit in units if unit.stance and stance):
            self.give(SetStance(steady, stance))
        if units:
            self.give(SetPosture(tuple(unit.id for unit in units), posture))

    def build(self, city, *queue, repeat=False):
        self.give(SetQueue(self.at(city), queue, repeat))

    def staff(self, rank="captain"):
        """Give the orders that the AI would. Any that are given afterwards replace them."""
        orders, self._memory = plan(self.view, self._memory, habits_of(rank))
        self.give(*orders)

    def play(self, solution):
        """Play to the end, and return this player."""
        session, game = self.session, self.session.game
        while not session.outcome and self.turn <= game.last_turn:
            solution(self)
            session.play_ais()
            session.submit(self.seat, ())
            check_invariants(game.rules, game.world, game.state)
        return self


def solves(key, **terms):
    """Mark a function as a solution of a scenario. `terms` may be `seat`, `won` and `rival`."""

    def mark(solution):
        solution.key, solution.terms = key, terms
        return solution

    return mark
