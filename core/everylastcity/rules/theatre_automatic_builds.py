"""Which Theatre a city is in, and what Doctrines and default queues make it build."""

from functools import lru_cache

from everylastcity.content.ruleset_schema import INDUSTRY, WHOLE, Doctrine, Ruleset
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.city_standing_orders import REALM, DefaultQueue, Theatre
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.rules.prices import build_refusal
from everylastcity.rules.production import is_militia

#: Used for a seat that has no Theatre.
_NO_THEATRE = Theatre("", militia=False)


def covers(grid: Grid, theatre: Theatre, tile: Tile) -> bool:
    """Return whether a hex is inside a Theatre's blocks or radius."""
    if theatre.centre is not None and grid.distance(theatre.centre, tile) <= theatre.radius:
        return True
    row, column = divmod(tile, grid.width)
    for block in theatre.blocks:
        (top, left), (bottom, right) = (
            divmod(t, grid.width) for t in (block.corner, block.opposite)
        )
        if (row - top) * (row - bottom) <= 0 and (column - left) * (column - right) <= 0:
            return True
    return False


def theatre_number(grid: Grid, forces: Forces, tile: Tile) -> int:
    """Return the number of a hex's Theatre: the highest among those that cover it."""
    covering = (n for n, theatre in forces.theatres.items() if covers(grid, theatre, tile))
    return max(covering, default=REALM)


def theatre_of(grid: Grid, forces: Forces, tile: Tile) -> Theatre:
    """Return the Theatre of a hex."""
    return forces.theatres.get(theatre_number(grid, forces, tile), _NO_THEATRE)


def doctrine_of(grid: Grid, forces: Forces, tile: Tile) -> Doctrine | None:
    """Return the Doctrine that a city follows when its queue is empty, or None."""
    number = theatre_of(grid, forces, tile).doctrine
    return None if number is None else forces.doctrines[number]


def next_by_doctrine(rules: Ruleset, city: City, doctrine: Doctrine) -> str | None:
    """Return the next type for a city to build, cycling evenly through the Doctrine's ratio.

    Types that the city cannot build are skipped. Each city starts at a different place in the
    cycle, so that a Theatre's first units are mixed too.
    """
    able = tuple(each for each in doctrine.ratio.items() if not build_refusal(rules, city, each[0]))
    build_cycle = _build_cycle(able)
    return build_cycle[(city.tile + city.cycle) % len(build_cycle)] if build_cycle else None


@lru_cache(maxsize=64)
def _build_cycle(ratio: tuple[tuple[str, int], ...]) -> tuple[str, ...]:
    places = (
        ((2 * index + 1) * WHOLE // share, item) for item, share in ratio for index in range(share)
    )
    return tuple(item for _, item in sorted(places))


def follow_doctrine(rules: Ruleset, grid: Grid, forces: Forces, city: City) -> None:
    """Fill a city's queue from its Doctrine, if the queue is empty."""
    if doctrine := None if city.queue else doctrine_of(grid, forces, city.tile):
        queue_by_doctrine(rules, city, doctrine)


def raises_industry(rules: Ruleset, city: City, level: int) -> bool:
    """Return whether a city builds Industry next, under a Doctrine that asks for `level`."""
    return city.industry < level and not build_refusal(rules, city, INDUSTRY)


def queue_by_doctrine(rules: Ruleset, city: City, doctrine: Doctrine) -> None:
    """Give a city the next item of a Doctrine as its queue, if it can build any."""
    if raises_industry(rules, city, doctrine.industry):
        city.queue, city.repeat = (INDUSTRY,), False
    elif item := next_by_doctrine(rules, city, doctrine):
        city.queue, city.repeat, city.cycle = (item,), False, city.cycle + 1


def default_for(rules: Ruleset, forces: Forces, city: City) -> DefaultQueue:
    """Return the default queue that best fits a city. A matching trait outranks a class."""
    fitting = [
        default
        for default in forces.defaults
        if default.size in (None, city.size) and default.trait in (None, *city.traits)
    ]
    usual = DefaultQueue(None, None, (rules.economy.default_build,), repeat=True)
    return max(fitting, key=lambda d: (d.trait is not None, d.size is not None), default=usual)


def adopt_default(rules: Ruleset, grid: Grid, forces: Forces, city: City) -> None:
    """Give a newly captured city as much of its default queue as it can build."""
    default, planned = default_for(rules, forces, city), city.copy()
    queue: list[str] = []
    room = rules.economy.cities[city.size].militia
    for item in default.queue:
        if not build_refusal(rules, planned, item) and room >= is_militia(rules, item):
            room -= is_militia(rules, item)
            planned.industry += item == INDUSTRY
            queue.append(item)
    repeats = default.repeat and queue[-1:] == list(default.queue[-1:])
    if doctrine_of(grid, forces, city.tile):
        queue, repeats = queue[:-1] if repeats else queue, False
    elif default.repeat and not repeats:
        queue, repeats = [*queue, rules.economy.default_build], True
    city.queue, city.repeat = tuple(queue), repeats
    follow_doctrine(rules, grid, forces, city)
