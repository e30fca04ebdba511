"""Holding a city: its garrison, its Unrest and its Integration, turn by turn."""

from collections.abc import Iterable
from dataclasses import dataclass

from everylastcity.content.ruleset import FULL, WHOLE, Ruleset, SupplyState
from everylastcity.kernel.exact import ceil_div
from everylastcity.kernel.hexes import Grid, Tile
from everylastcity.protocol.forces import City, Forces, Unit
from everylastcity.protocol.knowledge import KnownCity
from everylastcity.protocol.setup import Seat
from everylastcity.rules.cities import is_settled, population_cap, traits_of
from everylastcity.rules.figures import Figure, scaled, summed


@dataclass(frozen=True, slots=True)
class Circumstances:
    """All that a city's turn depends on beyond the city itself.

    `points` is its garrison, `schooling` the multiplier from Academies, and `occupied` whether it
    lies in the Homeland of a rival who is still in the game.
    """

    points: int
    cadre: bool
    supply: SupplyState
    schooling: int = WHOLE
    hostile: bool = False
    claimed: bool = False
    occupied: bool = False


def garrison_needed(rules: Ruleset, city: City) -> int:
    """The points that keep order in a city."""
    if city.integration >= rules.occupation.garrison_ends_at:
        return 0
    whole = rules.economy.cities[city.size].garrison
    return ceil_div(whole, 2) if is_settled(rules, city) else whole


def garrison_points(rules: Ruleset, units: Iterable[Unit]) -> int:
    """What units count for in a garrison."""
    total = 0
    for unit in units:
        kind = rules.units[unit.type]
        if kind.defends and unit.aboard is None:
            on_foot = kind.gait != "vehicle"
            points = rules.occupation.foot_points if on_foot else rules.occupation.other_points
            total += points // 2 if unit.detachment else points
    return total


def schooling(rules: Ruleset, grid: Grid, schools: Iterable[City], tile: Tile) -> int:
    """The best multiplier of Integration that one of a seat's cities gives at `tile`."""
    near = (
        trait.integration
        for city in schools
        for trait in traits_of(rules, city)
        if grid.distance(city.tile, tile) <= trait.radius
    )
    return max(near, default=WHOLE)


def integration_rate(rules: Ruleset, city: City, now: Circumstances) -> Figure:
    """The change in a city's Integration this turn, before it is kept within its scale."""
    size, terms = rules.economy.cities[city.size], rules.occupation
    supply = "supplied" if is_settled(rules, city) else now.supply
    if not now.cadre and city.unrest > terms.restless_over:
        return summed(0, ("restless", -terms.decay))
    if not now.cadre and supply == "isolated":
        return summed(0, ("supply", -terms.decay))
    extra = size.integration_with_cadre - size.integration_without if now.cadre else 0
    return scaled(
        summed(size.integration_without, ("cadre", extra)),
        ("supply", rules.supply.states[supply].integration if now.cadre else WHOLE),
        ("academy", now.schooling),
        ("ungarrisoned", WHOLE if now.points >= garrison_needed(rules, city) else 0),
    )


def unrest_rate(rules: Ruleset, city: City, now: Circumstances) -> Figure:
    """The change in a city's Unrest this turn, before it is kept within its scale."""
    terms, met = rules.occupation, now.points >= garrison_needed(rules, city)
    return summed(
        0,
        ("garrisoned", -terms.garrisoned) if met else ("ungarrisoned", terms.ungarrisoned),
        ("hostile", terms.hostile if now.hostile else 0),
    )


def govern(rules: Ruleset, city: City, now: Circumstances, *, stirred: int = 0) -> None:
    """Bring a city through one turn. Unrest also rises by `stirred`."""
    terms = rules.occupation
    met = now.points >= garrison_needed(rules, city)
    gain, rise = integration_rate(rules, city, now).total, unrest_rate(rules, city, now).total
    city.integration = on_scale(city.integration + gain)
    city.unrest = on_scale(city.unrest + rise + stirred)
    city.orderly = min(city.orderly + 1, terms.raze_after) if met else 0
    boiling = city.unrest >= terms.revolt_at and not now.claimed and city.integration < FULL
    city.simmering = city.simmering + 1 if boiling and not city.just_taken else 0
    city.just_taken = False
    seething = now.occupied and city.unrest >= terms.partisans_at and not is_settled(rules, city)
    city.brewing = city.brewing % terms.partisan_every + 1 if seething else 0


def revolts(rules: Ruleset, city: City) -> bool:
    """Whether a city that has just been governed throws its owner out."""
    return city.simmering >= rules.occupation.revolt_after


def raises_partisan(rules: Ruleset, city: City) -> bool:
    """Whether a city that has just been governed is due to raise a Partisan."""
    return city.brewing == rules.occupation.partisan_every


def age(rules: Ruleset, city: City, turn: int) -> None:
    """Grow a city's Population, mend its War Damage, and let it rest from a levy."""
    city.levy_wait = max(0, city.levy_wait - 1)
    if city.damage:
        city.mending = (city.mending + 1) % rules.occupation.damage_mends_after
        city.damage -= not city.mending
    growth = turn % rules.economy.growth_every == 0
    city.population = min(city.population + growth, population_cap(rules, city).total)


def on_scale(value: int) -> int:
    """A value kept between 0 and 100."""
    return max(0, min(FULL, value))


def integration_on_capture(forces: Forces, tile: Tile) -> int:
    """Where Integration starts: at the city's Loyalty for its claimant, else at half of it."""
    loyalty = forces.loyalty.get(tile, 0)
    return loyalty if tile in forces.claims else loyalty // 2


def unrest_on_capture(rules: Ruleset, forces: Forces, tile: Tile, city: City | KnownCity) -> Figure:
    """Where Unrest starts. A claimant meets none."""
    if tile in forces.claims:
        return summed(0)
    extra = sum(trait.unrest for trait in traits_of(rules, city))
    return summed(rules.economy.cities[city.size].unrest, ("traits", extra))


def taken(rules: Ruleset, forces: Forces, city: City, *, by_force: bool = True) -> City:
    """A city as it passes to a seat. Its Yard, queue and countdowns do not pass with it."""
    tile = city.tile
    new = City(tile, city.name, city.size, 0, integration_on_capture(forces, tile))
    new.traits, new.industry, new.levies = city.traits, city.industry, city.levies
    new.homeland, new.capital, new.levy_wait = city.homeland, city.capital, city.levy_wait
    new.damage, new.mending = (city.damage + 1, 0) if by_force else (city.damage, city.mending)
    new.just_taken, new.port, new.handicap = by_force, city.port, forces.handicap
    new.unrest = on_scale(unrest_on_capture(rules, forces, tile, city).total)
    new.population = min(city.population, population_cap(rules, new).total)
    return new


def is_occupied(city: City, owner: Seat, out: Iterable[Seat]) -> bool:
    """Whether a city lies in the Homeland of a rival who is still in the game."""
    return city.homeland not in (None, owner, *out)
