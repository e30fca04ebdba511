"""The Reckoning: what follows each Cascade, one function to a step."""

from dataclasses import replace

from everylastcity.command.actions import Finish
from everylastcity.command.decide import decide
from everylastcity.command.staging import assign
from everylastcity.engine import logistics, risings, yards
from everylastcity.engine.board import Board
from everylastcity.protocol.events import Halted, SeatOut
from everylastcity.protocol.knowledge import DETAILED, GLIMPSED, IDENTIFIED
from everylastcity.protocol.postures import Govern
from everylastcity.rules import occupation
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import has
from everylastcity.rules.victory import tenure_gained


def run_reckoning(board: Board) -> None:
    """Bring the state to the start of the next turn's orders, but for the verdict."""
    seats = range(len(board.state.seats))
    logistics.trace_supply_states(board)
    works = [yards.accrue_works(board, seat) for seat in seats]
    for seat in seats:
        risings.govern_cities(board, seat)
    risings.revolts_and_partisans(board)
    for seat in seats:
        yards.land_convoys(board, seat)
        yards.complete_units(board, seat, works[seat])
        yards.levy(board, seat)
        yards.pay_hulls(board, seat)
        yards.follow_policies(board, seat)
    _age_cities(board)
    logistics.repair_and_recover(board)
    logistics.wear_down_the_isolated(board)
    _put_out_landless_seats(board)
    board.survey()
    _age_contacts(board)
    settle_jobs(board)
    _add_tenure(board)


def _age_cities(board: Board) -> None:
    for owner in board.state.owners():
        for city in board.cities_of(owner):
            occupation.age(board.rules, city, board.state.turn)


def _put_out_landless_seats(board: Board) -> None:
    for seat, side in enumerate(board.state.seats):
        if not side.out and not side.forces.cities:
            side.out = True
            board.remove_all(list(side.forces.units.values()), "surrendered", by=None)
            for observer in board.observers:
                observer.tell(SeatOut(seat))


def _age_contacts(board: Board) -> None:
    sight = board.rules.sight
    for observer in board.observers:
        for contact in list(observer.picture.knowledge.contacts.values()):
            age = board.state.turn - contact.seen
            if age >= sight.forget_after:
                observer.forget(contact.id)
            elif age and age % sight.fade_every == 0 and contact.fidelity == DETAILED:
                observer.picture.note(replace(contact, fidelity=IDENTIFIED, detail=None))
            elif age and age % sight.fade_every == 0:
                faded = replace(contact, fidelity=GLIMPSED, owner=None, type=None, thirds=None)
                observer.picture.note(faded)


def settle_jobs(board: Board) -> None:
    """Free each unit whose job is done, and find each Cadre its next, so that none loses a turn."""
    for observer in board.observers:
        picture = observer.picture
        picture.retrace()
        for unit in picture.forces.units.values():
            if not isinstance(unit.posture, Govern) and not (
                unit.posture and has(board.rules, unit, "combat")
            ):
                continue
            while isinstance(end := decide(picture, unit, Stride(0, engaged=False)), Finish):
                assign(unit, end.then)
                if end.then is None:
                    unit.status = end.reason
                    observer.tell(Halted(observer.party(unit), end.reason))


def _add_tenure(board: Board) -> None:
    for side in board.state.seats:
        side.tenure += tenure_gained(board.rules, side.forces)
