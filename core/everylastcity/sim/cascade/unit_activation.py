"""Runs one unit's activation: asks its job for actions, and carries them out."""

from itertools import groupby
from typing import assert_never

from everylastcity.command import reflex_unit_reactions
from everylastcity.command.formation_pace import steps_in_pace
from everylastcity.command.order_stack import leave_hold, record_deed, take_stance
from everylastcity.command.postures.assign_transports import note_landing
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.routing.move_toward_destination import goes_round
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import (
    AttackHex,
    BuildInstallation,
    ChangeBase,
    Emplace,
    Finish,
    GoAboard,
    GoAshore,
    Parachute,
    RazeCity,
    Sortie,
    Stand,
    Walk,
)
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import (
    Explore,
    Govern,
    Invade,
    Rally,
    Reason,
)
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.air_missions import Flight
from everylastcity.sim.cascade.end_and_start_unit_jobs import (
    end_finished_jobs,
    end_job,
    start_reflex_response,
)
from everylastcity.sim.cascade.engineer_construction import work_on
from everylastcity.sim.cascade.report_status import set_status
from everylastcity.sim.cascade.unit_movement import UnitMover
from everylastcity.sim.combat.combat_resolution import Combat


class Activation:
    """One unit's activation."""

    def __init__(self, board: Board, combat: Combat, unit: Unit) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._mover = UnitMover(board, combat, unit)
        self._picture = board.observers.pictures[unit.owner]
        # A seat sees whatever is next to its units, so it knows where there may be a zone.
        self._stride = board.field.allowance(
            unit, unit.tile, clear=unit.tile not in self._picture.danger()
        )
        self._own = self._picture.forces.units
        self._exploiting = False
        self._going_round = False
        self._queued = False

    def run(self, first_steps: Route = ()) -> bool:
        """Carry out the activation, which begins with `first_steps` of the unit's route.

        Return whether friends kept the unit from moving. Its status is then left to the caller.
        """
        unit = self._unit
        landing = unit.job if unit.aboard is not None else None
        if first_steps:
            self._mover.take_steps(first_steps, self._stride)
            unit.route = unit.route[len(first_steps) :]
            record_deed(unit, "moved", unit.tile)
        if unit.id in self._own:
            self._act()
        if landing and isinstance(landing, Invade) and unit.aboard is None:
            note_landing(self._picture, landing)
        return self._queued

    def _act(self) -> None:
        """Carry out actions until the unit stops, has used its turn, or is lost.

        The loop ends because each pass uses up movement or a job.
        """
        unit = self._unit
        if response := reflex_unit_reactions.reflex_during_move(self._picture, unit, ()):
            start_reflex_response(self._board, unit, response)
        while unit.id in self._own and (unit.posture or unit.response):
            match action := decide(self._picture, unit, self._stride):
                case Finish():
                    end_job(self._board, unit, action)
                case Walk():
                    if not self._walk(action):
                        return
                case AttackHex():
                    if self._exploiting or not self._attack(action):
                        return
                case Stand("marching"):
                    self._end_march()
                    return
                case Stand():
                    self._stay(action.reason)
                    return
                case _:
                    unit.route = unit.trail = ()
                    self._spend_turn(action)
                    if unit.id in self._own:
                        end_finished_jobs(self._board, unit)
                    return

    def _walk(self, action: Walk) -> bool:
        """Move along the route, and return whether the activation continues."""
        unit, picture, job = self._unit, self._picture, self._unit.job
        most = steps_in_pace(picture, unit, action.route) if unit.in_step else len(action.route)
        if not most:
            unit.route = action.route
            self._stay("keeping_pace")
            return False
        if unit.status == "keeping_pace":
            unit.trail = ()
        if action.charge or unit.status == "attacking":
            unit.status = "attacking" if action.charge else "marching"
        if job and job.reports_detours and goes_round(picture, unit, action.route):
            self._going_round = True
        origin, first_new = unit.tile, picture.forces.next_id
        self._mover.walk(action.route, self._stride, most)
        if unit.tile != origin and unit.id in self._own:
            record_deed(unit, "moved", unit.tile)
            met = range(first_new, picture.forces.next_id)
            if response := reflex_unit_reactions.reflex_during_move(picture, unit, met):
                start_reflex_response(self._board, unit, response)
        return True

    def _attack(self, action: AttackHex) -> bool:
        """Attack, and return whether the activation continues."""
        board, unit, target = self._board, self._unit, action.target
        close = board.field.fire_of(unit) == "attack"
        unit.status, unit.route, unit.trail = "attacking", (), ()
        record_deed(unit, "attacked", target, action.motive, action.share)
        result = self._combat.attack(unit, target)
        if unit.id not in self._own:
            return False
        emptied = not board.field.is_barred(target, unit, self._picture.forces.claims)
        if close and action.advance and emptied:
            cost, afloat = board.field.step_cost(unit, unit.tile, target) or 0, unit.aboard
            board.step(unit, target, "advance")
            if result == "routed" and has_ability(board.rules, unit, "exploit") and afloat is None:
                # The breakthrough frees the unit from the zone of control that it was in, but not
                # from a new one.
                self._stride = board.field.allowance(unit, target)
                self._stride.pay(cost, into_zone=board.field.is_stopped_by_zone(target, unit))
                self._exploiting = True
                return True
        end_finished_jobs(self._board, unit)
        return False

    def _spend_turn(
        self,
        action: Emplace
        | RazeCity
        | GoAboard
        | GoAshore
        | BuildInstallation
        | Sortie
        | ChangeBase
        | Parachute,
    ) -> None:
        board, unit = self._board, self._unit
        match action:
            case Emplace():
                unit.emplaced = True
                self._picture.invalidate_supply()
                end_job(self._board, unit, Finish("emplaced"))
            case RazeCity():
                board.raze(unit.tile)
                end_job(self._board, unit, Finish("razed"))
            case GoAboard(ship):
                leave_hold(unit)
                board.embark(unit, ship)
                unit.status = "aboard"
                record_deed(unit, "boarded", ship.tile)
            case GoAshore():
                board.step(unit, unit.tile, "march")
                unit.status = "landing"
                record_deed(unit, "moved", unit.tile)
            case BuildInstallation(what):
                unit.status = "building"
                record_deed(unit, "built", unit.tile)
                work_on(board, unit, what)
            case Sortie() | ChangeBase() | Parachute():
                self._fly(action)
            case _:
                assert_never(action)

    def _fly(self, action: Sortie | ChangeBase | Parachute) -> None:
        board, unit = self._board, self._unit
        flight = Flight(board, self._combat, unit, action.tile)
        leave_hold(unit)
        unit.status = "flying"
        if isinstance(action, Sortie):
            if action.share is None:
                record_deed(unit, "flew", action.tile)
            else:
                record_deed(unit, "attacked", action.tile, "objective", action.share)
            flight.sortie(strike=action.share is not None)
            return
        record_deed(unit, "flew", action.tile)
        if isinstance(action, Parachute):
            flight.drop()
        else:
            flight.transfer(action.ship)

    def _end_march(self) -> None:
        """End the turn partway along a route. Give up the job if the unit makes no progress."""
        unit, patience = self._unit, self._board.rules.command.patience
        moved = self._stride.moved
        if self._mover.stopped_for_escort and not moved:
            # Its Escort may have only just arrived, so allow one turn for it to move ahead.
            asked = unit.status in ("keeping_pace", "needs_escort")
            self._stay("needs_escort" if asked else "keeping_pace")
            return
        if self._mover.stopped_by_friends and not moved and unit.route:
            self._queued = True
            return
        # No job may go in circles. Turns spent in a queue count as one.
        if moved or (unit.job and unit.job.only_travels):
            if moved and unit.status in ("queuing", "no_room"):
                unit.trail = tuple(tile for tile, _ in groupby(unit.trail))
            unit.trail = (*unit.trail, unit.tile)[-patience * patience :]
            # An explorer does not give up while it is out of supply, because it would starve there.
            out = isinstance(unit.job, Explore) and unit.tile not in self._picture.supply.extended
            if unit.trail.count(unit.tile) >= patience and not out:
                self._give_up()
                return
        set_status(
            self._board,
            unit,
            "no_room" if not moved else "going_round" if self._going_round else "marching",
        )

    def _stay(self, reason: Reason) -> None:
        unit, patience = self._unit, self._board.rules.command.patience
        if reason == "keeping_pace":
            waited = unit.trail if unit.status == reason else ()
            unit.trail = (*waited, unit.tile)[-patience * patience :]
        elif reason != "danger":
            unit.trail = ()
        if (
            reason == "on_station"
            and unit.job
            and unit.job.digs_in
            and unit.stance not in (None, "hold")
        ):
            take_stance(unit, "hold")
            self._board.observers.unit_changed(unit)
        set_status(self._board, unit, reason)

    def _give_up(self) -> None:
        """End a job that makes no progress.

        An explorer returns to the nearest city, because an unseen enemy may have cut its supply.
        """
        unit, grid, cities = self._unit, self._picture.grid, self._picture.forces.cities
        if isinstance(unit.job, Govern):  # Govern never ends, so the Cadre chooses another city.
            end_job(self._board, unit, Finish("blocked", Govern()))
            return
        home = None
        if isinstance(unit.job, Explore) and cities:
            home = Rally(min(cities, key=lambda tile: (grid.distance(unit.tile, tile), tile)))
        end_job(self._board, unit, Finish("blocked", home))
