"""What a nation changes: the figures that it bends, and who may build its own units."""

from collections.abc import Callable

from everylastcity.content.nation_schema import (
    MULTIPLIED,
    BendCase,
    BentFigure,
    CityFigure,
    UnitFigure,
)
from everylastcity.content.ruleset_schema import INDUSTRY, WHOLE, Doctrine, Ruleset
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import City, Unit


def nation_of(rules: Ruleset, owner: Seat) -> str | None:
    """Return the key of the nation that an owner plays, or None."""
    return rules.seat_nations[owner] if 0 <= owner < len(rules.seat_nations) else None


def unit_bend(rules: Ruleset, unit: Unit, figure: UnitFigure) -> int:
    """Return the factor or the addend that a unit's nation gives to one of its figures."""
    cases = {
        rules.units[unit.type].domain: True,
        "dug_in": unit.dug_in,
        "unsupplied": unit.supply != "supplied",
    }
    return _bend(rules, nation_of(rules, unit.owner), figure, cases.get)


def city_bend(rules: Ruleset, city: City, figure: CityFigure) -> int:
    """Return the factor or the addend that its owner's nation gives to one of a city's figures."""
    return _bend(rules, city.nation, figure, {"port": city.port, "capital": city.capital}.get)


def price_bend(rules: Ruleset, nation: str | None, item: str) -> int:
    """Return the factor that a nation gives to the Works of a queue item."""
    # Militia are also drafted at one price for the whole realm, so no nation changes it.
    if item != INDUSTRY and "garrison" in rules.units[item].abilities:
        return WHOLE
    case = "industry" if item == INDUSTRY else rules.units[item].domain
    return _bend(rules, nation, "price", lambda when: when == case)


def cadre_price_step(rules: Ruleset, nation: str | None) -> int:
    """Return how much each of a nation's Cadre raises the next one's price, in thousandths."""
    return rules.economy.cadre_price_step * _bend(rules, nation, "cadre_step", bool) // WHOLE


def _bend(
    rules: Ruleset, nation: str | None, figure: BentFigure, holds: Callable[[BendCase], bool | None]
) -> int:
    added, factor = 0, WHOLE
    for bend in rules.nations[nation].bends if nation else ():
        if bend.figure == figure and (bend.when == "always" or holds(bend.when)):
            added, factor = added + bend.add, factor * bend.times // WHOLE
    return factor if figure in MULTIPLIED else added


def is_buildable(rules: Ruleset, nation: str | None, item: str) -> bool:
    """Return whether an item is a unit type that a seat of some nation, or of none, can build."""
    if item not in rules.units or not rules.units[item].buildable:
        return False
    for key, each in rules.nations.items():
        if item in each.units:
            return key == nation
    return True


def buildable_types(rules: Ruleset, nation: str | None) -> list[str]:
    """Return the unit types that a seat of some nation, or of none, can build."""
    return [item for item in rules.units if is_buildable(rules, nation, item)]


def starting_units(rules: Ruleset, nation: str | None) -> tuple[str, ...]:
    """Return the types of the units that start in a seat's capital."""
    return (rules.nations[nation].starting_units if nation else ()) or rules.economy.starting_units


def starting_doctrines(rules: Ruleset, nation: str | None) -> tuple[Doctrine, ...]:
    """Return the Doctrines that a seat starts with: the usual ones, and then its nation's."""
    own = rules.nations[nation] if nation else None
    if not (own and own.doctrine):
        return rules.economy.doctrines
    industry = min(
        max(rules.units[key].industry for key in own.doctrine), len(rules.economy.industry)
    )
    return (*rules.economy.doctrines, Doctrine(own.name, dict(own.doctrine), industry))
