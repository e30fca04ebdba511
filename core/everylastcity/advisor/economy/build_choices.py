"""Lists what a city can build, and why it cannot build the rest."""

from dataclasses import dataclass

from everylastcity.advisor.economy.city_forecast import forecast_city
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import SetDrafts, SetQueue
from everylastcity.protocol.owned_units_and_cities import City, Price
from everylastcity.rules.city_unrest_and_integration import garrison_needed
from everylastcity.rules.explained_figures import Figure
from everylastcity.rules.nations import buildable_types
from everylastcity.rules.prices import build_refusal, is_cadre, price, works_price
from everylastcity.rules.theatre_automatic_builds import doctrine_of
from everylastcity.rules.works_and_manpower_income import effective_works


@dataclass(frozen=True, slots=True)
class BuildChoice:
    """An item, with the orders that put it first (`now`) or last (`later`) in the queue.

    `nominal_turns` is its cost divided by the city's current Works, and is given even if the item
    is refused. `short` is the Manpower that the pool lacks for it. A shortage delays the item, but
    does not forbid it. `works` explains the price in Works, if that is not the type's usual one.
    """

    type: str
    price: Price
    turns: int | None
    nominal_turns: int
    short: int
    now: SetQueue
    now_refusal: Refusal | None
    later: SetQueue
    later_refusal: Refusal | None
    works: Figure | None = None


@dataclass(frozen=True, slots=True)
class DraftChoice:
    """Another city that lacks Militia, and the order that builds one for it here."""

    city: Tile
    order: SetDrafts


def build_choices(projection: TurnProjection, city: City) -> tuple[BuildChoice, ...]:
    """Return a choice for every buildable unit, by Industry and cost, and then Industry."""
    units = projection.rules.units
    names = buildable_types(projection.rules, city.nation)
    names.sort(key=lambda name: (units[name].industry, units[name].works))
    return tuple(_choice(projection, city, item) for item in (*names, INDUSTRY))


def _choice(projection: TurnProjection, city: City, item: str) -> BuildChoice:
    """Return the choice for one item.

    A ground combat unit replaces the queue and repeats. Any other item, or a Cadre, is built once,
    ahead of the queue.
    """
    rules, validator = projection.rules, projection.validator
    once = item == INDUSTRY or is_cadre(rules, item) or "combat" not in rules.units[item].abilities
    now = SetQueue(city.tile, (item,), repeat=not _follows_doctrine(projection, city))
    later = SetQueue(city.tile, (*city.queue, item), city.repeat)
    if once:
        now = SetQueue(city.tile, (item, *city.queue), city.repeat)
    if once and city.repeat:
        ahead = city.queue[:-1] or city.queue
        later = SetQueue(city.tile, (*ahead, item, city.queue[-1]), repeat=True)
    alone, others = city.copy(), projection.other_cadre(city.tile)
    alone.queue, alone.locked = (item,), city.locked if city.queue[:1] == (item,) else None
    cost = alone.locked or price(rules, city, item, others)
    schedule: tuple[int, ...] = ()
    if not build_refusal(rules, city, item):
        around = projection.city_circumstances[city.tile]
        turn = projection.view.turn
        schedule = forecast_city(
            rules, alone, around, turn, others, projection.supply_if_raw
        ).schedule
    short = max(0, cost.manpower - projection.forces.manpower)
    turns = schedule[0] if schedule else None
    nominal = ceil_div(cost.works, max(1, effective_works(rules, city).total))
    works = works_price(rules, city, item, others)
    return BuildChoice(
        item,
        cost,
        turns,
        nominal,
        short,
        now,
        validator.refusal(now),
        later,
        validator.refusal(later),
        works if works.parts[1:] and works.total == cost.works else None,
    )


def _follows_doctrine(projection: TurnProjection, city: City) -> bool:
    return doctrine_of(projection.picture.grid, projection.forces, city.tile) is not None


def draft_choices(projection: TurnProjection, city: City) -> tuple[DraftChoice, ...]:
    """Return the other cities that need a garrison and have room for Militia, nearest first."""
    grid = projection.picture.grid
    orders = {
        tile: SetDrafts(city.tile, (*city.drafts, tile))
        for tile, other in projection.forces.cities.items()
        if tile != city.tile and garrison_needed(projection.rules, other)
    }
    nearest = sorted(orders, key=lambda tile: grid.distance(city.tile, tile))
    return tuple(
        DraftChoice(t, orders[t]) for t in nearest if not projection.validator.refusal(orders[t])
    )
