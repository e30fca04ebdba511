"""The rulebook's tables about cities, their traits, and occupation."""

from everylastcity.advisor.rulebook_rows.cell_formats import Row, percent, value_table
from everylastcity.content.ruleset_schema import WHOLE, Ruleset, Trait


def _unlocked(rules: Ruleset, level: int) -> str:
    kinds = rules.units.values()
    return ", ".join(sorted(k.name for k in kinds if k.buildable and k.industry == level))


def _ratio(rules: Ruleset, ratio: dict[str, int]) -> str:
    shares = sorted(ratio.items(), key=lambda item: (-item[1], item[0]))
    return " : ".join(f"{share} {rules.units[name].name}" for name, share in shares)


def city_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of city classes, Industry, Doctrines and the economy."""
    economy, levy = rules.economy, rules.economy.emergency_levy
    sizes = sorted(economy.cities.values(), key=lambda size: size.works)
    return {
        "cities": [
            ("Class", *(size.name for size in sizes)),
            ("Base Works", *(size.works for size in sizes)),
            ("Population cap", *(size.population for size in sizes)),
            ("Defence", *(percent(size.defence) for size in sizes)),
            ("Room for Militia", *(size.militia for size in sizes)),
            ("Standing", *(size.standing for size in sizes)),
            ("Reach", *(size.reach for size in sizes)),
            ("Highest Industry", *(size.most_industry for size in sizes)),
            ("Builds Cadre", *("yes" if size.builds_cadre else "no" for size in sizes)),
        ],
        "holding": [
            ("Class", *(size.name for size in sizes)),
            ("Unrest on capture", *(size.unrest for size in sizes)),
            ("Garrison points", *(size.garrison for size in sizes)),
            ("Integration a turn with a Cadre", *(size.integration_with_cadre for size in sizes)),
            ("Integration a turn without", *(size.integration_without for size in sizes)),
        ],
        "industry": [
            ("Industry", "Works", "Cost in base Works", "Unlocks"),
            *(
                (n, percent(level.works), f"× {level.cost}" if n > 1 else "", _unlocked(rules, n))
                for n, level in enumerate(economy.industry, 1)
            ),
        ],
        "levy": value_table(
            ("Population taken", levy.population),
            ("Manpower given", levy.manpower),
            ("Unrest added", levy.unrest),
            ("Turns before the city can do it again", levy.wait),
            ("Least Population", levy.least_population),
        ),
        "doctrines": [
            ("Doctrine", "Ratio"),
            *((each.name, _ratio(rules, each.ratio)) for each in economy.doctrines),
        ],
        "economy": value_table(
            ("Works floor", f"{economy.works_floor}%"),
            ("Levy divisor", economy.levy_divisor),
            ("Turns of levy that the pool holds", economy.pool_turns),
            ("Least cap on the pool", economy.least_pool_cap),
            ("Refund on disbanding", f"{economy.refund}%"),
            ("Hulls that can wait in a city", economy.most_hulls),
            ("Longest queue", economy.longest_queue),
            ("Turns for Population to grow by 1", economy.growth_every),
            ("Integration at which a city is settled", economy.settled_at),
            ("Rise in a Cadre's price for each other", percent(economy.cadre_price_step)),
            ("Default build", rules.units[economy.default_build].name),
            ("Starting Manpower", economy.starting_manpower),
            ("Starting units", ", ".join(rules.units[n].name for n in economy.starting_units)),
        ),
    }


def _trait_notes(trait: Trait) -> str:
    schooling = f"your cities within {trait.radius} integrate at {percent(trait.integration)}"
    notes = {
        schooling: trait.integration != WHOLE,
        f"base Works +{trait.works}": trait.works,
        f"Population cap +{trait.population}": trait.population,
        f"defence +{percent(trait.defence)}": trait.defence,
        f"Unrest on capture +{trait.unrest}": trait.unrest,
        f"Reach +{trait.reach}": trait.reach,
        f"sight +{trait.sight}": trait.sight,
        f"ships cost {percent(trait.ship_cost)}": trait.ship_cost != WHOLE,
        f"Industry costs {percent(trait.industry_cost)}": trait.industry_cost != WHOLE,
        f"highest Industry +{trait.most_industry}": trait.most_industry,
        "only beside water": trait.coastal,
    }
    return "; ".join(note for note, applies in notes.items() if applies)


def trait_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of city traits and their odds."""
    odds = rules.economy.trait_odds
    traits = sorted(rules.traits.values(), key=lambda trait: trait.name)
    return {
        "traits": [
            ("Trait", "Weight", "Effect"),
            *((trait.name, trait.weight, _trait_notes(trait)) for trait in traits),
        ],
        "trait_odds": [
            ("Traits", *range(len(odds))),
            ("Share of cities", *(percent(WHOLE * each // sum(odds)) for each in odds)),
        ],
    }


def occupation_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of Unrest, revolts, Partisans and War Damage."""
    terms = rules.occupation
    return {
        "unrest": value_table(
            ("Points for Militia or a combat unit on foot", terms.foot_points),
            ("Points for any other combat unit", terms.other_points),
            ("Integration from which no garrison is needed", terms.garrison_ends_at),
            ("Unrest a turn with the garrison met", -terms.garrisoned),
            ("Unrest a turn with it short", f"+{terms.ungarrisoned}"),
            ("Unrest a turn with a hostile unit near", f"+{terms.hostile}"),
            ("How much of that each spare garrison point cancels", terms.spare_point),
            ("Hexes within which a hostile unit is near", terms.hostile_within),
            ("Unrest over which a city is restless", terms.restless_over),
            ("Integration that a neglected city loses a turn", terms.decay),
        ),
        "risings": value_table(
            ("Unrest of revolt", terms.revolt_at),
            ("Turns at that Unrest before a revolt", terms.revolt_after),
            ("Hexes within which a claimant's unit wins the city", terms.claimant_within),
            ("Unrest at which partisans gather", terms.partisans_at),
            ("Turns to raise a Partisan", terms.partisan_every),
            ("Unrest when a Partisan wins", f"+{terms.partisan_win}"),
            ("Hexes from its city within which a Partisan is supplied", terms.partisan_range),
        ),
        "damage": value_table(
            ("Points of War Damage that are harmless", terms.harmless_damage),
            ("Population cap lost for each further point", f"{terms.damage_population}%"),
            ("Turns for a point to mend", terms.damage_mends_after),
            ("Turns of order before a city can be razed", terms.raze_after),
            ("Unrest from a razing", f"+{terms.raze_unrest}"),
            ("Hexes within which a razing is felt", terms.raze_within),
        ),
    }
