"""Applies an accepted order about cities or policies to a seat's own forces."""

from dataclasses import replace
from typing import assert_never

from everylastcity.command.orders.city_index import CityIndex, CitySet
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.orders import (
    EmergencyLevy,
    RealmOrder,
    SetDefault,
    SetDoctrine,
    SetDrafts,
    SetQueue,
    SetTheatre,
)
from everylastcity.protocol.owned_units_and_cities import Forces
from everylastcity.rules.city_unrest_and_integration import clamp_percent
from everylastcity.rules.theatre_automatic_builds import queue_by_doctrine


def apply_city_order(rules: Ruleset, forces: Forces, index: CityIndex, order: RealmOrder) -> None:
    """Apply an order that `CityOrderValidator` has accepted."""
    match order:
        case SetQueue():
            city = forces.cities[order.city]
            city.locked = city.locked if order.queue[:1] == city.queue[:1] else None
            city.queue, city.repeat = order.queue, order.repeat and bool(order.queue)
            index.update(city)
            if not city.queue:
                _follow_doctrines(rules, forces, index, index.set_of_one(city.tile))
        case SetDrafts():
            forces.cities[order.city].drafts = order.drafts
            index.update(forces.cities[order.city])
        case EmergencyLevy():
            city, terms = forces.cities[order.city], rules.economy.emergency_levy
            city.population -= terms.population
            city.unrest = clamp_percent(city.unrest + terms.unrest)
            city.levies, city.levy_wait = city.levies + 1, terms.wait
            forces.manpower += terms.manpower
            index.update(city)
        case SetTheatre() | SetDoctrine():
            _change_policy(rules, forces, index, order)
        case SetDefault(default):
            kind = default.size, default.trait
            others = tuple(each for each in forces.defaults if (each.size, each.trait) != kind)
            forces.defaults = (*others, default) if default.queue else others
        case _:
            assert_never(order)


def _change_policy(
    rules: Ruleset, forces: Forces, index: CityIndex, order: SetTheatre | SetDoctrine
) -> None:
    """Change a Theatre or a Doctrine, and update the queues of the cities affected.

    A city that gains a Doctrine stops repeating its queue. A city that loses one starts repeating.
    """
    before, doctrines = index.by_doctrine(), dict(forces.doctrines)
    _set_policy(forces, order)
    governed = sum(index.by_doctrine().values())
    for city in index.cities_in(governed & ~sum(before.values())):
        city.repeat = False
    for number, cities in before.items():
        for city in index.cities_in(cities & ~governed):
            if not city.repeat and not (city.queue and city.queue[-1] in doctrines[number].ratio):
                kept = city.queue[: rules.economy.longest_queue - 1]
                city.queue = (*kept, rules.economy.default_build)
                index.update(city)
            city.repeat = True
    _follow_doctrines(rules, forces, index, index.idle())


def _follow_doctrines(rules: Ruleset, forces: Forces, index: CityIndex, idle: CitySet) -> None:
    """Fill the empty queues of some cities from their Doctrines."""
    for number, cities in index.by_doctrine().items():
        if cities & idle:
            for city in index.cities_in(cities & idle & index.builders(number)):
                queue_by_doctrine(rules, city, forces.doctrines[number])
                index.update(city)


def _set_policy(forces: Forces, order: SetTheatre | SetDoctrine) -> None:
    match order:
        case SetTheatre(number, None):
            forces.theatres.pop(number, None)
            for key, formation in forces.formations.items():
                if formation.theatre == number:
                    forces.formations[key] = replace(formation, theatre=None)
        case SetTheatre(number, theatre) if theatre:
            forces.theatres[number] = theatre
        case SetDoctrine(number, None):
            forces.doctrines.pop(number, None)
            for key, each in forces.theatres.items():
                forces.theatres[key] = (
                    replace(each, doctrine=None) if each.doctrine == number else each
                )
        case SetDoctrine(number, doctrine) if doctrine:
            forces.doctrines[number] = replace(doctrine, ratio=dict(sorted(doctrine.ratio.items())))
