"""Builds the State that a seat supposes, from its Picture alone."""

from collections.abc import Container, Sequence
from dataclasses import replace

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.protocol.victory_progress import PublicSeat
from everylastcity.sim.state import SeatState, State

#: Each other owner numbers its new units from a block of this size, so that no two share an id.
_IDS_PER_OWNER = 1_000_000


def supposed_state(
    picture: Picture, seats: Sequence[PublicSeat], area: Container[Tile] | TileSet | None = None
) -> State:
    """Return a State with all known cities, and copies of the units in `area` or everywhere.

    A foreign unit is one of `picture.believed`: it has its Contact's id, and no job. A rival's city
    is taken to be integrated, at full Population, and building nothing.
    """
    state = State(picture.turn, [], Forces())
    for public in seats:
        forces = Forces(handicap=public.handicap, conceded=public.conceded, nation=public.nation)
        state.seats.append(SeatState(forces, out=public.out, exile=public.exile))
    for block, owner in enumerate(state.owners(), 1):
        state.forces_of(owner).next_id = picture.forces.next_id + block * _IDS_PER_OWNER
    own = picture.forces
    if area is not None:
        own = replace(own, units={n: unit for n, unit in own.units.items() if unit.tile in area})
    state.seats[picture.seat].forces = own.copy()
    for number, unit in picture.believed.items():
        if area is None or unit.tile in area:
            state.forces_of(unit.owner).units[number] = unit.copy()
    for tile, known in picture.knowledge.cities.items():
        if known.owner != picture.seat:
            forces = state.forces_of(known.owner)
            forces.cities[tile] = _supposed_city(picture.rules, tile, known, forces)
    for side in state.seats:
        if side is not state.seats[picture.seat]:
            side.forces.claims = tuple(side.forces.cities)
    return state


def _supposed_city(rules: Ruleset, tile: Tile, known: KnownCity, forces: Forces) -> City:
    population = rules.economy.cities[known.size].population
    city = City(tile, known.name, known.size, population, 0 if known.owner == NEUTRAL else FULL)
    city.traits, city.industry, city.handicap = known.traits, known.industry or 1, forces.handicap
    city.nation = forces.nation
    return city
