"""The Reckoning's steps for production: Works, hulls, the levy, and Militia for garrisons."""

from heapq import heappop, heappush, heapreplace
from typing import TypeAlias

from everylastcity.command.new_unit_orders import give_first_orders
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.events import Built, Upgraded, as_own_unit
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import City, Hull
from everylastcity.rules import production
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points
from everylastcity.rules.prices import bought_cadre, list_price
from everylastcity.rules.theatre_automatic_builds import follow_doctrine, theatre_number, theatre_of
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.rules.works_and_manpower_income import (
    effective_works,
    pool_cap,
    pool_cap_for,
    total_levy,
)
from everylastcity.sim.board import Board

#: Whether a city has a hull Awaiting Levy, the turns that it needs for a Militia, and its hex.
_Builder: TypeAlias = tuple[bool, int, Tile]


def accrue_works(board: Board, seat: Seat) -> dict[Tile, int]:
    """Start work on each city's queue, and return the Works that each adds to its Yard."""
    rules, cities = board.rules, board.cities_of(seat)
    cadre = bought_cadre(rules, board.state.seats[seat].forces)
    for city in cities:
        cadre += production.start_work(rules, city, cadre)
    return {city.tile: production.add_works_to_yard(rules, city) for city in cities}


def complete_units(board: Board, seat: Seat, works: dict[Tile, int]) -> None:
    """Finish each item whose Works are paid."""
    cities = board.cities_of(seat)
    waiting = [city for city in cities if city.hulls]
    cap = pool_cap(board.rules, board.state.seats[seat].forces) if waiting else 0
    # A new hull gets its Manpower at once only if no older hull is waiting for Manpower.
    queue_for_levy = any(_next_hull(board, city, cap) for city in waiting)
    for city in cities:
        finished = production.complete_next_item(board.rules, city, works.get(city.tile, 0))
        if finished and finished.type == INDUSTRY:
            board.upgrade(city)
            board.tell(seat, Upgraded(city.tile, city.industry))
        elif finished:
            city.hulls += (finished,)
    if not queue_for_levy:
        pay_hulls(board, seat)


def collect_levy(board: Board, seat: Seat) -> None:
    """Add the turn's Manpower to the pool, up to its cap."""
    forces = board.state.seats[seat].forces
    levied = total_levy(board.rules, forces)
    forces.manpower = min(forces.manpower + levied, pool_cap_for(board.rules, levied))


def pay_hulls(board: Board, seat: Seat) -> None:
    """Give Manpower to hulls, by Theatre priority and then by city, until the pool runs out."""
    side, grid = board.state.seats[seat], board.field.grid
    cities = [city for city in board.cities_of(seat) if city.hulls]
    cap = pool_cap(board.rules, side.forces) if cities else 0
    for city in sorted(cities, key=lambda city: theatre_of(grid, side.forces, city.tile).priority):
        while hull := _next_hull(board, city, cap):
            if hull.manpower > side.forces.manpower:
                return
            side.forces.manpower -= hull.manpower
            side.tally.recruited += board.rules.units[hull.type].manpower
            index = city.hulls.index(hull)
            city.hulls = city.hulls[:index] + city.hulls[index + 1 :]
            if hull.bound_for in (None, city.tile):
                _deliver_unit(board, seat, hull.type, city)
            elif hull.bound_for is not None:
                side.forces.convoys += (hull.bound_for,)


def _next_hull(board: Board, city: City, cap: int) -> Hull | None:
    """Return a city's first hull that lacks only Manpower.

    A hull that costs more than the pool's `cap` could never be paid, so it is skipped.
    """
    present = board.field.stacks.get(city.tile, [])
    for hull in city.hulls:
        leaves = hull.bound_for not in (None, city.tile)
        if hull.manpower <= cap and (
            leaves or production.has_room(board.rules, city, hull.type, present)
        ):
            return hull
    return None


def _deliver_unit(board: Board, seat: Seat, kind: str, city: City) -> None:
    unit = board.create_unit(seat, kind, city.tile)
    give_first_orders(board.rules, board.field.grid, board.state.forces_of(seat), unit)
    board.tell(seat, Built(as_own_unit(unit)))


def deliver_militia(board: Board, seat: Seat) -> None:
    """Deliver the Militia that were built in other cities, wherever they can get through."""
    rules, forces = board.rules, board.state.seats[seat].forces
    militia, waiting = rules.economy.neutral_garrison, []
    for tile in forces.convoys:
        city, present = forces.cities[tile], board.field.stacks.get(tile, [])
        cut_off = city.supply == "isolated" or board.field.has_adjacent_enemy(tile, seat)
        if cut_off or not production.has_room(rules, city, militia, present):
            waiting.append(tile)
        else:
            _deliver_unit(board, seat, militia, city)
    forces.convoys = tuple(waiting)


def follow_policies(board: Board, seat: Seat) -> None:
    """Fill empty queues from Doctrines, and draft Militia for the garrisons that lack them."""
    rules, grid, forces = board.rules, board.field.grid, board.state.seats[seat].forces
    short: list[tuple[City, int]] = []
    for city in board.cities_of(seat):
        follow_doctrine(rules, grid, forces, city)
        needed = garrison_needed(rules, city)
        if needed and theatre_of(grid, forces, city.tile).militia:
            present = board.field.stacks.get(city.tile, ())
            held = [unit for unit in present if has_ability(rules, unit, "garrison")]
            lack = needed - garrison_points(rules, held)
            room = rules.economy.cities[city.size].militia - len(held)
            if (count := min(ceil_div(lack, max(1, rules.occupation.foot_points)), room)) > 0:
                short.append((city, count))
    if short:
        coming, builders = production.militia_coming(rules, forces), None
        for city, count in short:
            for _ in range(count - coming[city.tile]):
                builders = builders or _MilitiaBuilders(board, seat)
                if builder := builders.best_for(city):
                    builder.drafts += (city.tile,)


class _MilitiaBuilders:
    """A seat's cities, in heaps by how soon each would build one more Militia."""

    def __init__(self, board: Board, seat: Seat) -> None:
        rules, self._grid = board.rules, board.field.grid
        self._forces = forces = board.state.seats[seat].forces
        self._most_drafts = rules.economy.longest_queue
        cost, cap = list_price(rules, rules.economy.neutral_garrison).works, pool_cap(rules, forces)
        self._turns_each: dict[Tile, int] = {}
        self._all: list[_Builder] = []
        self._settled: dict[int, list[_Builder]] = {}
        for tile, city in forces.cities.items():
            self._turns_each[tile] = ceil_div(cost, max(1, effective_works(rules, city).total))
            entry = _next_hull(board, city, cap) is not None, 0, tile
            heappush(self._all, entry)
            if is_settled(rules, city):
                theatre = theatre_number(self._grid, forces, tile)
                heappush(self._settled.setdefault(theatre, []), entry)

    def best_for(self, city: City) -> City | None:
        """Return the city that would build a Militia for `city` soonest, or None.

        It prefers cities with no hull Awaiting Levy, and then settled cities in the same Theatre.
        """
        if city.supply == "isolated":
            return city if len(city.drafts) < self._most_drafts else None
        theatre = theatre_number(self._grid, self._forces, city.tile)
        apt, best = self._soonest(self._settled.get(theatre, [])), self._soonest(self._all)
        if best is None:
            return None
        return self._forces.cities[apt[2] if apt and apt[0] == best[0] else best[2]]

    def _soonest(self, heap: list[_Builder]) -> _Builder | None:
        """Return a heap's best entry. An entry's turns are corrected when it reaches the top."""
        while heap:
            awaits_levy, turns, tile = heap[0]
            drafts = len(self._forces.cities[tile].drafts)
            if drafts >= self._most_drafts:
                heappop(heap)
            elif turns < (true_turns := (drafts + 1) * self._turns_each[tile]):
                heapreplace(heap, (awaits_levy, true_turns, tile))
            else:
                return heap[0]
        return None
