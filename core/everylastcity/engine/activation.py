"""One unit's part in the Cascade: what its Posture asks, as far as the world allows."""

from typing import assert_never

from everylastcity.command.actions import Attack, Burn, Emplace, Finish, Stand, Walk
from everylastcity.command.decide import decide
from everylastcity.command.routes import Route
from everylastcity.command.staging import assign, take_stance
from everylastcity.engine.board import Board
from everylastcity.engine.combat import Combat
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.events import Halted
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import (
    HELD_UP,
    Defend,
    Explore,
    Garrison,
    Govern,
    Move,
    Rally,
    Reason,
)
from everylastcity.rules.troops import has


class Activation:
    """Runs one unit's activation. `waiting` holds the units whose own has not yet come."""

    def __init__(self, board: Board, combat: Combat, unit: Unit, waiting: dict[Unit, None]) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._waiting = waiting
        self._observer = board.observers[unit.owner]
        self._picture = self._observer.picture
        self._stride = board.field.stride(unit, unit.tile)
        self._exploiting = False

    def run(self) -> None:
        """Act until the unit stands, attacks or is lost. Every pass uses up something."""
        board, unit = self._board, self._unit
        while board.is_alive(unit):
            match action := decide(self._picture, unit, self._stride):
                case Walk():
                    self._walk(action.route)
                case Attack():
                    if self._exploiting or not self._attack(action):
                        return
                case Finish(then=None):
                    self._finish(action.reason)
                    return
                case Finish():
                    assign(unit, action.then)
                case Stand():
                    self._stand(action.reason)
                    return
                case Emplace():
                    unit.emplaced = True
                    self._picture.retrace()
                    self._finish("emplaced")
                    return
                case Burn():
                    board.raze(unit.tile)
                    self._finish("razed")
                    return
                case _:
                    assert_never(action)

    def _walk(self, route: Route) -> None:
        """Take at least one step, or else use up the unit's movement."""
        unit, stride, known = self._unit, self._stride, self._picture.knowledge.ground
        unexplored = [tile for tile in route if tile not in known]
        charted = len(known)
        while route and not stride.spent and self._board.is_alive(unit):
            steps = self._next_steps(route)
            if not steps:
                stride.halt()
                break
            news = False
            for tile in steps:
                news |= self._step(tile)
            route = route[len(steps) :]
            if news or any(tile in known for tile in unexplored):
                break
        # A route through unexplored ground was a guess, and is made again each time.
        unit.route = () if unexplored else route
        # But an explorer sees its guess through, until it uncovers something. That is progress.
        if isinstance(unit.posture, Explore):
            unit.route, unit.trail = ((), ()) if len(known) > charted else (route, unit.trail)

    def _next_steps(self, route: Route) -> Route:
        """The steps to the next hex where the unit can stop, passing through full ones."""
        field, unit = self._board.field, self._unit
        stride, here = self._stride.copy(), unit.tile
        for index, tile in enumerate(route):
            cost = field.step_cost(unit, here, tile)
            if cost is None or not stride.affords(cost):
                break
            if field.is_barred(tile, unit, self._picture.forces.claims):
                break
            if self._shies_from(tile):
                break
            if field.has_room(tile, unit):
                return route[: index + 1]
            stride.pay(cost, into_zone=field.in_zone(tile, unit.owner))
            here = tile
        # A swap is for getting past. Nobody is turned out of the hex where a route ends.
        must_pass = here != unit.tile and len(route) > 1
        return route[:1] if must_pass and self._make_room(route[0]) else ()

    def _shies_from(self, tile: Tile) -> bool:
        """Whether an unarmed unit would be stepping next to a known enemy with no escort."""
        board, unit = self._board, self._unit
        if has(board.rules, unit, "combat") or board.field.combatants(tile, unit.owner):
            return False
        return tile in self._picture.threat()[1]

    def _make_room(self, tile: Tile) -> bool:
        """Swap with a friend in a full hex that is coming the other way or has nothing to do."""
        board, unit, field = self._board, self._unit, self._board.field
        if field.in_zone(tile, unit.owner) or field.in_zone(unit.tile, unit.owner):
            return False
        for friend in sorted(field.combatants(tile, unit.owner), key=lambda each: each.id):
            if friend in board.moved or friend.routed:
                continue
            if field.step_cost(friend, tile, unit.tile) is None:
                continue
            wish = decide(self._picture, friend, field.stride(friend, tile))
            oncoming = isinstance(wish, Walk) and wish.route[0] == unit.tile
            idle = friend.posture is None and friend.stance != "hold" and tile not in field.cities
            if oncoming or idle:
                self._waiting.pop(friend, None)
                _leave_hold(friend)
                board.step(friend, unit.tile, "march")
                friend.route, friend.trail = friend.route[1:], ()
                friend.status = "marching" if oncoming else friend.status
                return True
        return False

    def _step(self, tile: Tile) -> bool:
        board, unit = self._board, self._unit
        cost = board.field.step_cost(unit, unit.tile, tile) or 0
        _leave_hold(unit)
        news = board.step(unit, tile, "march")
        self._stride.pay(cost, into_zone=board.field.in_zone(tile, unit.owner))
        self._combat.fire_on_mover(unit)
        return news

    def _attack(self, action: Attack) -> bool:
        """Attack, and say whether the activation goes on."""
        board, unit, target = self._board, self._unit, action.target
        close = board.field.fire_of(unit) == "attack"
        if close:
            _leave_hold(unit)
        unit.status, unit.route, unit.trail = "attacking", (), ()
        result = self._combat.attack(unit, target)
        if not board.is_alive(unit):
            return False
        emptied = not board.field.is_barred(target, unit, self._picture.forces.claims)
        if close and action.advance and emptied:
            cost = board.field.step_cost(unit, unit.tile, target) or 0
            board.step(unit, target, "advance")
            if result == "routed" and has(board.rules, unit, "exploit"):
                # The breach frees it from the zone that held it, but not from any new one.
                self._stride = board.field.stride(unit, target)
                self._stride.pay(cost, into_zone=board.field.in_zone(target, unit.owner))
                self._exploiting = True
                return True
        self._stride.halt()
        match decide(self._picture, unit, self._stride):
            case Finish(reason, None):
                self._finish(reason)
            case Finish(then=then):
                assign(unit, then)
        return False

    def _stand(self, reason: Reason) -> None:
        unit, patience = self._unit, self._board.rules.command.patience
        if reason == "marching":
            unit.trail = (*unit.trail, unit.tile)[-patience * patience :]
            if not self._stride.moved:
                reason = "no_room"
            # Waiting one's turn at the front is part of a fighting job. Going in circles is not.
            gives_up = self._stride.moved or isinstance(unit.posture, Move | Rally)
            # An explorer that gave up out of supply would be left there to starve.
            out = (
                isinstance(unit.posture, Explore) and unit.tile not in self._picture.supply.extended
            )
            if unit.trail.count(unit.tile) >= patience and gives_up and not out:
                self._give_up()
                return
            if not gives_up:
                unit.trail = unit.trail[:-1]
        elif reason != "danger":
            unit.trail = ()
        if reason == "on_station" and isinstance(unit.posture, Defend | Garrison):
            take_stance(unit, "hold")
            self._board.show(unit)
        if reason in HELD_UP and reason != unit.status:
            self._observer.tell(Halted(self._observer.party(unit), reason))
        unit.status = reason

    def _give_up(self) -> None:
        """End a job that is going nowhere. An explorer may be at an unseen cut, so it goes home."""
        unit, grid = self._unit, self._picture.grid
        if isinstance(unit.posture, Govern):  # That job never ends, so the Cadre chooses afresh.
            assign(unit, Govern())
            return
        explored, cities = isinstance(unit.posture, Explore), self._picture.forces.cities
        self._finish("blocked")
        if explored and cities:
            assign(
                unit, Rally(min(cities, key=lambda tile: (grid.distance(unit.tile, tile), tile)))
            )

    def _finish(self, reason: Reason) -> None:
        assign(self._unit, None)
        self._unit.status = reason
        self._observer.tell(Halted(self._observer.party(self._unit), reason))


def _leave_hold(unit: Unit) -> None:
    if unit.stance == "hold":
        take_stance(unit, "advance")
