"""Holding a city: how its garrison, Unrest and Integration change each turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.kernel.integer_math import ceil_div, clamp
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import City, Forces, Unit
from everylastcity.rules.city_stats import is_settled, population_cap, traits_of
from everylastcity.rules.explained_figures import Figure, scaled, summed
from everylastcity.rules.nations import city_bend


@dataclass(frozen=True, slots=True)
class CityCircumstances:
    """Everything outside a city that its turn depends on.

    `garrison` is in garrison points, and `academy_bonus` multiplies Integration. `hostile` means
    that a rival's unit is near. `occupied` means that the city lies in the Homeland of a rival who
    is still in the game.
    """

    garrison: int
    cadre: bool
    supply: SupplyState
    academy_bonus: int = WHOLE
    hostile: bool = False
    claimed: bool = False
    occupied: bool = False


def garrison_needed(rules: Ruleset, city: City) -> int:
    """Return the garrison points needed to keep order in a city."""
    if city.integration >= rules.occupation.garrison_ends_at:
        return 0
    whole = rules.economy.cities[city.size].garrison
    return ceil_div(whole, 2) if is_settled(rules, city) else whole


def garrison_points(rules: Ruleset, units: Iterable[Unit]) -> int:
    """Return the garrison points that some units give."""
    total = 0
    for unit in units:
        kind = rules.units[unit.type]
        if kind.defends and unit.aboard is None:
            on_foot = kind.gait != "vehicle"
            points = rules.occupation.foot_points if on_foot else rules.occupation.other_points
            total += points // 2 if unit.detachment else points
    return total


def academy_bonuses(rules: Ruleset, grid: Grid, cities: Mapping[Tile, City]) -> dict[Tile, int]:
    """Return the best multiplier of Integration that one of a seat's cities gives to each."""
    best: dict[Tile, int] = {}
    for city in cities.values():
        for trait in traits_of(rules, city):
            disc = grid.disc(city.tile, trait.radius)
            for tile in filter(cities.__contains__, disc):
                best[tile] = max(trait.integration, best.get(tile, 0))
    return dict.fromkeys(cities, WHOLE) | best


def integration_rate(rules: Ruleset, city: City, now: CityCircumstances) -> Figure:
    """Return this turn's change in a city's Integration, before it is clamped to 0-100."""
    size, terms = rules.economy.cities[city.size], rules.occupation
    supply = "supplied" if is_settled(rules, city) else now.supply
    if not now.cadre and city.unrest > terms.restless_over:
        return summed(0, ("restless", -terms.decay))
    if not now.cadre and supply == "isolated":
        return summed(0, ("supply", -terms.decay))
    extra = size.integration_with_cadre - size.integration_without if now.cadre else 0
    bend = city_bend(rules, city, "integration") if city.nation else 0
    return scaled(
        summed(size.integration_without, ("cadre", extra), ("nation", bend)),
        ("supply", rules.supply.states[supply].integration if now.cadre else WHOLE),
        ("academy", now.academy_bonus),
        ("ungarrisoned", WHOLE if now.garrison >= garrison_needed(rules, city) else 0),
    )


def unrest_rate(rules: Ruleset, city: City, now: CityCircumstances) -> Figure:
    """Return this turn's change in a city's Unrest, before it is clamped to 0-100."""
    terms, spare = rules.occupation, now.garrison - garrison_needed(rules, city)
    hostile = terms.hostile if now.hostile else 0
    return summed(
        0,
        ("garrisoned", -terms.garrisoned) if spare >= 0 else ("ungarrisoned", terms.ungarrisoned),
        ("hostile", hostile),
        ("spare_garrison", -clamp(spare * terms.spare_point, 0, hostile)),
        ("nation", city_bend(rules, city, "unrest") if city.nation else 0),
    )


def update_occupation(
    rules: Ruleset, city: City, now: CityCircumstances, *, stirred: int = 0
) -> None:
    """Advance a city's Integration, Unrest and turn counters by one turn.

    `stirred` is extra Unrest to add.
    """
    terms = rules.occupation
    met = now.garrison >= garrison_needed(rules, city)
    gain, rise = integration_rate(rules, city, now).total, unrest_rate(rules, city, now).total
    city.integration = clamp_percent(city.integration + gain)
    city.unrest = clamp_percent(city.unrest + rise + stirred)
    city.orderly = min(city.orderly + 1, terms.raze_after) if met else 0
    boiling = city.unrest >= terms.revolt_at and not now.claimed and city.integration < FULL
    city.simmering = city.simmering + 1 if boiling and not city.just_taken else 0
    city.just_taken = False
    seething = now.occupied and city.unrest >= terms.partisans_at and not is_settled(rules, city)
    city.brewing = city.brewing % terms.partisan_every + 1 if seething else 0


def revolts(rules: Ruleset, city: City) -> bool:
    """Return whether a city revolts. Call this after `update_occupation`."""
    return city.simmering >= rules.occupation.revolt_after


def raises_partisan(rules: Ruleset, city: City) -> bool:
    """Return whether a city raises a Partisan. Call this after `update_occupation`."""
    return city.brewing == rules.occupation.partisan_every


def update_growth_and_repair(rules: Ruleset, city: City, turn: int) -> None:
    """Grow a city's Population, repair its War Damage, and count down its wait for a levy."""
    city.levy_wait = max(0, city.levy_wait - 1)
    if city.damage:
        city.mending = (city.mending + 1) % rules.occupation.damage_mends_after
        city.damage -= not city.mending
    growth = turn % rules.economy.growth_every == 0
    city.population = min(city.population + growth, population_cap(rules, city).total)


def clamp_percent(value: int) -> int:
    """Return a value limited to the range 0 to 100."""
    return max(0, min(FULL, value))


def integration_on_capture(forces: Forces, tile: Tile) -> int:
    """Return a captured city's Integration: its Loyalty for a claimant, or else half of that."""
    loyalty = forces.loyalty.get(tile, 0)
    return loyalty if tile in forces.claims else loyalty // 2


def unrest_on_capture(rules: Ruleset, forces: Forces, tile: Tile, city: City | KnownCity) -> Figure:
    """Return a captured city's Unrest. It is 0 for a seat that claims the city."""
    if tile in forces.claims:
        return summed(0)
    extra = sum(trait.unrest for trait in traits_of(rules, city))
    return summed(rules.economy.cities[city.size].unrest, ("traits", extra))


def city_after_capture(
    rules: Ruleset, forces: Forces, city: City, *, by_force: bool = True
) -> City:
    """Return a city as its new owner receives it, without its Yard, queue or countdowns."""
    tile = city.tile
    new = City(tile, city.name, city.size, 0, integration_on_capture(forces, tile))
    new.traits, new.industry, new.levies = city.traits, city.industry, city.levies
    new.homeland, new.capital, new.levy_wait = city.homeland, city.capital, city.levy_wait
    new.damage, new.mending = (city.damage + 1, 0) if by_force else (city.damage, city.mending)
    new.just_taken, new.port, new.handicap = by_force, city.port, forces.handicap
    new.nation = forces.nation
    new.unrest = clamp_percent(unrest_on_capture(rules, forces, tile, city).total)
    new.population = min(city.population, population_cap(rules, new).total)
    return new


def is_occupied(city: City, owner: Seat, out: Iterable[Seat]) -> bool:
    """Return whether a city lies in the Homeland of a rival who is still in the game."""
    return city.homeland not in (None, owner, *out)
