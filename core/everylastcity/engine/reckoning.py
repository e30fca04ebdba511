"""The Reckoning: what follows each Cascade, one function to a step."""

from dataclasses import replace

from everylastcity.engine import logistics, risings, yards
from everylastcity.engine.board import Board
from everylastcity.engine.conduct import settle_jobs
from everylastcity.engine.scoring import Scorer, reveal_vigils, settle_seats
from everylastcity.protocol.knowledge import DETAILED, GLIMPSED, IDENTIFIED
from everylastcity.rules import occupation


def run_reckoning(board: Board, scorer: Scorer) -> None:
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
    settle_seats(board)
    _dive(board)
    board.survey()
    _age_contacts(board)
    scorer.score(board.state)
    reveal_vigils(board)
    settle_jobs(board)


def _age_cities(board: Board) -> None:
    for owner in board.state.owners():
        for city in board.cities_of(owner):
            occupation.age(board.rules, city, board.state.turn)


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


def _dive(board: Board) -> None:
    for unit in board.state.units():
        if unit.surfaced and unit not in board.surfaced:
            unit.surfaced = False
            board.show(unit)
