"""Moving units on from job to job, and telling their seat of it."""

from dataclasses import replace

from everylastcity.command import formations, reflexes
from everylastcity.command.actions import Finish
from everylastcity.command.decide import decide
from everylastcity.command.jobs import conclude, restart
from everylastcity.engine.board import Board
from everylastcity.engine.building import clear_abandoned_sites
from everylastcity.engine.observer import Observer
from everylastcity.protocol.conduct import Response
from everylastcity.protocol.events import Halted, Reacted
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Defend, ExtendSupply, HoldLine
from everylastcity.rules.movement import Stride


def end_job(observer: Observer, unit: Unit, end: Finish) -> None:
    """End a unit's job, and start it on whatever comes next."""
    if conclude(observer.picture.forces, unit, end):
        observer.tell(Halted(observer.party(unit), end.reason))


def respond(observer: Observer, unit: Unit, response: Response | None) -> None:
    """Suspend a unit's orders for a Reflex's response, if there is one."""
    if response:
        unit.response = response
        restart(unit)
        observer.tell(Reacted(observer.party(unit), response.reflex))


def settle(observer: Observer, unit: Unit) -> None:
    """End each job of a unit that is done already."""
    while unit.job and not isinstance(unit.job, Defend | HoldLine):  # Those are never done.
        end = decide(observer.picture, unit, Stride(0, engaged=False))
        if not isinstance(end, Finish):
            return
        end_job(observer, unit, end)


def settle_jobs(board: Board) -> None:
    """Give every unit the job that it will have in the next turn, so that none loses one."""
    for observer in board.observers:
        picture = observer.picture
        picture.retrace()
        for unit in picture.forces.units.values():
            if unit.response and reflexes.is_over(picture, unit, unit.response):
                unit.response = None
                restart(unit)
            if unit.until and reflexes.is_due(picture, unit.until, [unit], picture.turn + 1):
                _time_up(observer, unit)
            if not isinstance(unit.job, ExtendSupply):
                settle(observer, unit)
        formations.review(picture)
        for unit in picture.forces.units.values():
            firer = board.bombarded.get(unit)
            turn = reflexes.Experience(
                hurt=unit in board.clashed or unit in board.shelled,
                stayed=unit not in board.moved,
                firer=observer.contact_for(firer) if firer else None,
            )
            respond(observer, unit, reflexes.after_the_turn(picture, unit, turn))
        clear_abandoned_sites(picture.forces)


def _time_up(observer: Observer, unit: Unit) -> None:
    """End a unit's own job, even while a Reflex has suspended it."""
    response, unit.response = unit.response, None
    end_job(observer, unit, Finish("time_up"))
    if response:
        unit.response = replace(response, place=None)
        restart(unit)
