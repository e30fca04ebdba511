"""Generates the rulebook's tables of numbers from a ruleset, as Markdown."""

import re
from collections.abc import Iterable

from everylastcity.advisor.rulebook_rows import economy, military, nations, victory
from everylastcity.advisor.rulebook_rows.cell_formats import Row
from everylastcity.content.ruleset_schema import Ruleset


def rulebook_tables(rules: Ruleset) -> dict[str, str]:
    """Return every table as Markdown, keyed by the name in a page's `<!-- table: name -->`."""
    subjects = (
        military.land_tables,
        military.unit_tables,
        military.clash_tables,
        economy.city_tables,
        economy.trait_tables,
        economy.occupation_tables,
        military.supply_tables,
        military.sea_and_air_tables,
        victory.victory_tables,
        nations.nation_tables,
    )
    return {name: _markdown(rows) for tables in subjects for name, rows in tables(rules).items()}


def _markdown(rows: list[Row]) -> str:
    def line(cells: Iterable[object]) -> str:
        escaped = (re.sub(r"([|\\*_`<\[])", r"\\\1", " ".join(str(c).split())) for c in cells)
        return f"| {' | '.join(escaped)} |"

    return "\n".join([line(rows[0]), line("---" for _ in rows[0]), *map(line, rows[1:])])
