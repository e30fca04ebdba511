"""What an accepted order about cities or policies does to a seat's own forces."""

from dataclasses import replace
from typing import assert_never

from everylastcity.content.ruleset import Doctrine, Ruleset
from everylastcity.kernel.hexes import Grid
from everylastcity.protocol.forces import Forces
from everylastcity.protocol.orders import (
    EmergencyLevy,
    RealmOrder,
    SetDefault,
    SetDoctrine,
    SetDrafts,
    SetQueue,
    SetTheatre,
)
from everylastcity.rules.occupation import on_scale
from everylastcity.rules.theatres import doctrine_of, follow_doctrine


def stage_for_cities(rules: Ruleset, grid: Grid, forces: Forces, order: RealmOrder) -> None:
    """Carry out an order that `CityVetting` has passed."""
    match order:
        case SetQueue():
            city = forces.cities[order.city]
            city.locked = city.locked if order.queue[:1] == city.queue[:1] else None
            city.queue, city.repeat = order.queue, order.repeat and bool(order.queue)
            follow_doctrine(rules, grid, forces, city)
        case SetDrafts():
            forces.cities[order.city].drafts = order.drafts
        case EmergencyLevy():
            city, terms = forces.cities[order.city], rules.economy.emergency_levy
            city.population -= terms.population
            city.unrest = on_scale(city.unrest + terms.unrest)
            city.levies, city.levy_wait = city.levies + 1, terms.wait
            forces.manpower += terms.manpower
        case SetTheatre() | SetDoctrine():
            _change_policy(rules, grid, forces, order)
        case SetDefault(default):
            kind = default.size, default.trait
            others = tuple(each for each in forces.defaults if (each.size, each.trait) != kind)
            forces.defaults = (*others, default) if default.queue else others
        case _:
            assert_never(order)


def _change_policy(
    rules: Ruleset, grid: Grid, forces: Forces, order: SetTheatre | SetDoctrine
) -> None:
    """A city that is given a Doctrine stops repeating. One that loses it repeats what it has."""
    before = {tile: doctrine_of(grid, forces, tile) for tile in forces.cities}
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
            forces.doctrines[number] = Doctrine(doctrine.name, dict(sorted(doctrine.ratio.items())))
    for tile, city in forces.cities.items():
        old, new = before[tile], doctrine_of(grid, forces, tile)
        if new and not old:
            city.repeat = False
        elif old and not new and not city.repeat:
            if not city.queue or city.queue[-1] not in old.ratio:
                city.queue = (
                    *city.queue[: rules.economy.longest_queue - 1],
                    rules.economy.default_build,
                )
            city.repeat = True
        follow_doctrine(rules, grid, forces, city)
