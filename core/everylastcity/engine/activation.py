"""One unit's part in the Cascade: what its job asks, as far as the world allows."""

from typing import assert_never

from everylastcity.command import reflexes
from everylastcity.command.actions import (
    Alight,
    Attack,
    Burn,
    Emplace,
    Finish,
    GoAboard,
    Jump,
    Sortie,
    Stand,
    Transfer,
    Walk,
    Work,
)
from everylastcity.command.decide import decide
from everylastcity.command.jobs import leave_hold, note_deed, take_stance
from everylastcity.command.pace import steps_in_pace
from everylastcity.command.travel import goes_round
from everylastcity.engine.board import Board
from everylastcity.engine.building import work_on
from everylastcity.engine.combat import Combat
from everylastcity.engine.conduct import end_job, respond, settle
from everylastcity.engine.flights import Flight
from everylastcity.engine.marching import March
from everylastcity.protocol.events import Halted
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import (
    HELD_UP,
    Explore,
    Govern,
    Move,
    Posted,
    Rally,
    Reason,
    Refit,
)
from everylastcity.rules.troops import has


class Activation:
    """Runs one unit's activation. `waiting` holds the units whose own has not yet come."""

    def __init__(self, board: Board, combat: Combat, unit: Unit, waiting: dict[Unit, None]) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._march = March(board, combat, unit, waiting)
        self._observer = board.observers[unit.owner]
        self._picture = self._observer.picture
        self._stride = board.field.stride(unit, unit.tile)
        self._exploiting = False
        self._going_round = False

    def run(self) -> None:
        """Act until the unit stands, has used its turn or is lost. Every pass uses up something."""
        board, unit = self._board, self._unit
        respond(self._observer, unit, reflexes.on_the_march(self._picture, unit, ()))
        while board.is_alive(unit) and (unit.posture or unit.response):
            match action := decide(self._picture, unit, self._stride):
                case Finish():
                    end_job(self._observer, unit, action)
                case Walk():
                    if not self._walk(action):
                        return
                case Attack():
                    if self._exploiting or not self._attack(action):
                        return
                case Stand("marching"):
                    self._end_march()
                    return
                case Stand():
                    self._stand(action.reason)
                    return
                case _:
                    unit.route = unit.trail = ()
                    self._spend_turn(action)
                    if board.is_alive(unit):
                        settle(self._observer, unit)
                    return

    def _walk(self, action: Walk) -> bool:
        """Walk, and say whether the activation goes on."""
        unit, picture = self._unit, self._picture
        most = steps_in_pace(picture, unit, action.route)
        if not most:
            # A way through unexplored ground is a guess, and may prove impassable.
            charted = all(tile in self._picture.knowledge.ground for tile in action.route)
            unit.route = action.route if charted else ()
            self._stand("keeping_pace")
            return False
        if unit.status == "keeping_pace":
            unit.trail = ()
        if action.charge or unit.status == "attacking":
            unit.status = "attacking" if action.charge else "marching"
        if not isinstance(unit.job, Explore | Refit) and goes_round(picture, unit, action.route):
            self._going_round = True
        origin, first_new = unit.tile, picture.forces.next_id
        self._march.walk(action.route, self._stride, most)
        if unit.tile != origin and self._board.is_alive(unit):
            note_deed(unit, "moved", unit.tile)
            met = range(first_new, picture.forces.next_id)
            respond(self._observer, unit, reflexes.on_the_march(picture, unit, met))
        return True

    def _attack(self, action: Attack) -> bool:
        """Attack, and say whether the activation goes on."""
        board, unit, target = self._board, self._unit, action.target
        close = board.field.fire_of(unit) == "attack"
        if close:
            leave_hold(unit)
        unit.status, unit.route, unit.trail = "attacking", (), ()
        note_deed(unit, "attacked", target, action.motive, action.share)
        result = self._combat.attack(unit, target)
        if not board.is_alive(unit):
            return False
        emptied = not board.field.is_barred(target, unit, self._picture.forces.claims)
        if close and action.advance and emptied:
            cost, afloat = board.field.step_cost(unit, unit.tile, target) or 0, unit.aboard
            board.step(unit, target, "advance")
            if result == "routed" and has(board.rules, unit, "exploit") and afloat is None:
                # The breach frees it from the zone that held it, but not from any new one.
                self._stride = board.field.stride(unit, target)
                self._stride.pay(cost, into_zone=board.field.is_checked(target, unit))
                self._exploiting = True
                return True
        settle(self._observer, unit)
        return False

    def _spend_turn(
        self, action: Emplace | Burn | GoAboard | Alight | Work | Sortie | Transfer | Jump
    ) -> None:
        board, unit = self._board, self._unit
        match action:
            case Emplace():
                unit.emplaced = True
                self._picture.retrace()
                end_job(self._observer, unit, Finish("emplaced"))
            case Burn():
                board.raze(unit.tile)
                end_job(self._observer, unit, Finish("razed"))
            case GoAboard(ship):
                leave_hold(unit)
                board.embark(unit, ship)
                unit.status = "aboard"
                note_deed(unit, "boarded", ship.tile)
            case Alight():
                board.step(unit, unit.tile, "march")
                unit.status = "landing"
                note_deed(unit, "moved", unit.tile)
            case Work(what):
                unit.status = "building"
                note_deed(unit, "built", unit.tile)
                work_on(board, unit, what)
            case Sortie() | Transfer() | Jump():
                self._fly(action)
            case _:
                assert_never(action)

    def _fly(self, action: Sortie | Transfer | Jump) -> None:
        board, unit = self._board, self._unit
        flight = Flight(board, self._combat, unit, action.tile)
        leave_hold(unit)
        unit.status = "flying"
        if isinstance(action, Sortie):
            if action.share is None:
                note_deed(unit, "flew", action.tile)
            else:
                note_deed(unit, "attacked", action.tile, "objective", action.share)
            flight.sortie(strike=action.share is not None)
            return
        note_deed(unit, "flew", action.tile)
        if isinstance(action, Jump):
            flight.drop()
        else:
            flight.transfer(action.ship)

    def _end_march(self) -> None:
        """End the turn on the way somewhere, unless the unit is getting nowhere."""
        unit, patience = self._unit, self._board.rules.command.patience
        moved = self._stride.moved
        if self._march.shied and not moved:
            # Its Escort may only just have come up, and is given a turn to go ahead.
            asked = unit.status in ("keeping_pace", "needs_escort")
            self._stand("needs_escort" if asked else "keeping_pace")
            return
        # Waiting one's turn at the front is part of a fighting job. Going in circles is not.
        if moved or isinstance(unit.job, Move | Rally):
            unit.trail = (*unit.trail, unit.tile)[-patience * patience :]
            # An explorer that gave up out of supply would be left there to starve.
            out = isinstance(unit.job, Explore) and unit.tile not in self._picture.supply.extended
            if unit.trail.count(unit.tile) >= patience and not out:
                self._give_up()
                return
        self._say("no_room" if not moved else "going_round" if self._going_round else "marching")

    def _stand(self, reason: Reason) -> None:
        unit, patience = self._unit, self._board.rules.command.patience
        if reason == "keeping_pace":
            waited = unit.trail if unit.status == reason else ()
            unit.trail = (*waited, unit.tile)[-patience * patience :]
        elif reason != "danger":
            unit.trail = ()
        if reason == "on_station" and isinstance(unit.job, Posted) and unit.stance:
            take_stance(unit, "hold")
            self._board.show(unit)
        self._say(reason)

    def _say(self, reason: Reason) -> None:
        unit = self._unit
        if reason in (*HELD_UP, "going_round") and reason != unit.status:
            self._observer.tell(Halted(self._observer.party(unit), reason))
        unit.status = reason

    def _give_up(self) -> None:
        """End a job that is going nowhere. An explorer may be at an unseen cut, so it goes home."""
        unit, grid, cities = self._unit, self._picture.grid, self._picture.forces.cities
        if isinstance(unit.job, Govern):  # That job never ends, so the Cadre chooses afresh.
            end_job(self._observer, unit, Finish("blocked", Govern()))
            return
        home = None
        if isinstance(unit.job, Explore) and cities:
            home = Rally(min(cities, key=lambda tile: (grid.distance(unit.tile, tile), tile)))
        end_job(self._observer, unit, Finish("blocked", home))
