"""The Reckoning's steps for Integration, Unrest, revolts and Partisans."""

from collections import Counter

from everylastcity.command.knowledge.city_garrisons_and_threats import city_circumstances
from everylastcity.content.ruleset_schema import FULL
from everylastcity.protocol.events import Built, Integrated, Moved, as_own_unit
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.owned_units_and_cities import City, Unit
from everylastcity.rules import city_unrest_and_integration
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.retreat_paths import retreat_path
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.board import Board


def govern_cities(board: Board, seat: Seat) -> None:
    """Update each city's Integration and Unrest, and the seat's Loyalty and claims."""
    rules, forces = board.rules, board.state.seats[seat].forces
    out = [number for number, side in enumerate(board.state.seats) if side.out]
    supply = {tile: city.supply for tile, city in forces.cities.items()}
    around = city_circumstances(board.observers.pictures[seat], supply, out)
    wins = Counter(unit.origin for unit in board.partisan_wins if unit.owner != seat)
    for city in board.cities_of(seat):
        before = city.integration
        stirred = wins.get(city.tile, 0) * rules.occupation.partisan_win
        city_unrest_and_integration.update_occupation(
            rules, city, around[city.tile], stirred=stirred
        )
        forces.loyalty[city.tile] = max(city.integration, forces.loyalty.get(city.tile, 0))
        if before < city.integration == FULL:
            board.tell(seat, Integrated(city.tile))
            if _claimant(board, city) is None:
                forces.claims += (city.tile,)


def revolts_and_partisans(board: Board) -> None:
    """Transfer each city that revolts, and create each Partisan that is due."""
    seats = board.state.seats
    for city in _held_cities(board):
        if city_unrest_and_integration.revolts(board.rules, city):
            _revolt(board, city)
    for city in _held_cities(board):
        due = city_unrest_and_integration.raises_partisan(board.rules, city)
        if due and city.homeland is not None and not seats[city.homeland].out:
            _raise_partisan(board, city.homeland, city)


def _held_cities(board: Board) -> list[City]:
    return [city for seat in range(len(board.state.seats)) for city in board.cities_of(seat)]


def _claimant(board: Board, city: City) -> Seat | None:
    sides = enumerate(board.state.seats)
    return next((seat for seat, side in sides if city.tile in side.forces.claims), None)


def _revolt(board: Board, city: City) -> None:
    rules, field, claimant = board.rules, board.field, _claimant(board, city)
    units = () if claimant is None else board.state.seats[claimant].forces.units.values()
    near = rules.occupation.claimant_within
    rescued = any(field.grid.distance(unit.tile, city.tile) <= near for unit in units)
    _evacuate(board, city)
    owner = claimant if claimant is not None and rescued else NEUTRAL
    board.transfer_city(city.tile, owner, revolt=True)
    if owner == NEUTRAL:
        board.create_unit(NEUTRAL, rules.economy.neutral_garrison, city.tile)


def _evacuate(board: Board, city: City) -> None:
    """Move all units out of a revolting city. Those that cannot leave surrender.

    The strongest leave first, and each seat's events are sorted by its own ids for the units, so
    that neither order reveals a rival's ids.
    """
    field, told = board.field, [(side.events, len(side.events)) for side in board.state.seats]
    for unit in sorted(field.stacks.get(city.tile, ()), key=lambda u: (-u.strength, u.type)):
        way_out = (
            None
            if has_ability(board.rules, unit, "garrison")
            else retreat_path(field, unit, city.tile, 1)
        )
        if way_out:
            board.step(unit, way_out[0], "retreat")
    for events, start in told:
        events[start:] = sorted(
            events[start:], key=lambda each: (0, each.unit) if isinstance(each, Moved) else (1, 0)
        )
    board.remove_all(list(field.stacks.get(city.tile, ())), "surrendered", by=None)


def _raise_partisan(board: Board, seat: Seat, city: City) -> None:
    rules, field, kind = board.rules, board.field, board.rules.occupation.partisan
    units = board.state.seats[seat].forces.units.values()
    if any(unit.type == kind and unit.origin == city.tile for unit in units):
        return
    recruit = Unit(0, seat, kind, city.tile, city.tile, board.state.turn)
    places = [
        tile
        for tile in field.grid.disc(city.tile, 2)
        if tile not in field.cities
        and entry_cost(rules, rules.units[kind].gait, field.ground(tile) or 0) is not None
        and not field.enemies(tile, seat)
        and field.has_room(tile, recruit)
    ]
    if places:
        place = min(
            places, key=lambda t: (field.in_zone(t, seat), field.grid.distance(t, city.tile))
        )
        partisan = board.create_unit(seat, kind, place)
        partisan.origin = city.tile
        board.tell(seat, Built(as_own_unit(partisan)))
