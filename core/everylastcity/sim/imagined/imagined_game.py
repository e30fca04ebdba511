"""`ImaginedGame`: a game as one seat supposes it, on which whole turns can be played."""

from collections.abc import Container, Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Knowledge, KnownCity
from everylastcity.protocol.victory_progress import PublicSeat
from everylastcity.rules.supply import Supply
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.activation_order import run_cascade
from everylastcity.sim.combat.dice import Dice
from everylastcity.sim.imagined.all_seeing import AllSeeing
from everylastcity.sim.imagined.state_from_picture import supposed_state
from everylastcity.sim.reckoning.end_of_turn_steps import run_reckoning, run_unit_reckoning
from everylastcity.sim.state import SeatState, State


class _PictureWithFixedSupply(Picture):
    fixed_supply: Supply

    def trace_supply(self) -> Supply:
        return self.fixed_supply


class ImaginedGame:
    """A state imagined from a Picture, which is never changed. Get one from `imagine`.

    Between turns, change the units in `state` freely: give the rivals jobs, or add units that are
    only suspected. There is no fog, so every seat decides from the same facts. No hex is ever
    explored, and no Track is scored.
    """

    def __init__(
        self, source: Picture, state: State, cities: dict[Tile, KnownCity], *, whole: bool
    ) -> None:
        self.state = state
        self._source = source
        self._cities = cities
        self._whole = whole

    def copy(self) -> "ImaginedGame":
        """Return an independent copy, whose tallies start from 0."""
        old = self.state
        seats = [
            SeatState(each.forces.copy(), out=each.out, exile=each.exile) for each in old.seats
        ]
        state = State(old.turn, seats, old.neutral.copy(), ruins=old.ruins, built=dict(old.built))
        return ImaginedGame(self._source, state, dict(self._cities), whole=self._whole)

    def play_turn(self, dice: Dice) -> None:
        """Play a Cascade and a Reckoning."""
        board = self.board()
        run_cascade(board, dice)
        if self._whole:
            run_reckoning(board)
        else:
            run_unit_reckoning(board)
        self.state.turn += 1
        self.state.sort_tables()

    def board(self) -> Board:
        """Return a Board on `state` for one turn, to play a part of that turn on."""
        source, state = self._source, self.state
        rules, grid, ground = source.rules, source.grid, source.knowledge.ground
        board = Board(rules, grid, ground.get, state, self._cities)
        if state.built or any(has_ability(rules, unit, "engineer") for unit in state.units()):
            ground = ground | {tile: board.ground(tile) for tile in state.built}
        terrain = source.known_terrain
        if state.built or state.ruins:
            terrain = KnownTerrain(rules, grid, ground)
            terrain.cities = TileSet.of(grid, self._cities)
        pictures, watching = [], []
        for seat, side in enumerate(state.seats):
            side.events, side.knowledge = [], Knowledge(ground, cities=dict(self._cities))
            pictures.append(self._picture(seat))
            pictures[seat].known_terrain = terrain
            if self._whole or side.forces.units:
                watching.append(seat)
        board.observers = AllSeeing(board, pictures, watching)
        return board

    def _picture(self, seat: Seat) -> Picture:
        source, side = self._source, self.state.seats[seat]
        parts = source.rules, source.grid, seat, self.state.turn, side.forces, side.knowledge
        if self._whole:
            return Picture(*parts)
        picture, explored = _PictureWithFixedSupply(*parts), source.known_terrain.explored
        picture.fixed_supply = source.supply if seat == source.seat else Supply(explored, explored)
        return picture


def imagine(
    picture: Picture, seats: Sequence[PublicSeat], area: Container[Tile] | TileSet | None = None
) -> ImaginedGame:
    """Imagine the game from a seat's Picture and its View's `seats`. See `supposed_state`.

    Without `area`, a turn is played in full. A rival is then supplied only from its known cities.

    With `area` it is a battle, which has only the units that start on those hexes. Its Reckoning
    leaves cities alone, and each unit keeps its supply state. Jobs are planned on the seat's supply
    as it is now, and as if rivals were supplied everywhere.
    """
    state = supposed_state(picture, seats, area)
    return ImaginedGame(picture, state, dict(picture.knowledge.cities), whole=area is None)
