"""The Reckoning's step for losing: exile and concession."""

from everylastcity.protocol.events import Exiled, SeatOut
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.rules import victory
from everylastcity.sim.board import Board
from everylastcity.sim.script_state import ScriptState


def update_exile_and_elimination(board: Board) -> None:
    """Exile each seat that has no city. Eliminate seats that concede or whose exile has ended.

    In a scenario, a seat is out if it has failed a main objective. While one is open, a seat with
    units needs no city.
    """
    state, leaving = board.state, []
    script = state.script or ScriptState()
    for seat, side in enumerate(state.seats):
        if side.out:
            continue
        before = side.exile
        stays = side.forces.cities or (seat in script.on_mission and side.forces.units)
        side.exile = victory.vigil_left(before, board.rules.victory.exile, met=not stays)
        if side.forces.conceded or side.exile == 0 or seat in script.failed:
            side.out, side.exile = True, None
            leaving.append(seat)
        elif (before is None) != (side.exile is None):
            state.tell_all(Exiled(seat, returned=side.exile is None))
    goes_on = sum(not side.out for side in state.seats) > 1
    for seat in leaving:
        forces = state.seats[seat].forces
        # A concession that ends the game leaves the map unchanged, so that the final position can
        # be viewed.
        if goes_on or not (forces.cities or seat in script.failed):
            _remove_seat_from_map(board, seat)
        state.tell_all(SeatOut(seat, forces.conceded))


def _remove_seat_from_map(board: Board, seat: Seat) -> None:
    units = board.state.seats[seat].forces.units.values()
    board.remove_all([unit for unit in units if unit.aboard is None], "surrendered", by=None)
    for city in board.cities_of(seat):
        board.transfer_city(city.tile, NEUTRAL, revolt=True)
        board.create_unit(NEUTRAL, board.rules.economy.neutral_garrison, city.tile)
