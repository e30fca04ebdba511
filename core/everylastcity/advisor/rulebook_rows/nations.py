"""The rulebook's tables about the nations."""

from everylastcity.advisor.rulebook_rows.cell_formats import Row, percent, signed
from everylastcity.content.nation_schema import MULTIPLIED, Bend, BendCase, BentFigure
from everylastcity.content.ruleset_schema import Ruleset

_FIGURES: dict[BentFigure, str] = {
    "attack": "Attack",
    "defence": "Defence",
    "initiative": "Initiative",
    "works": "Base Works",
    "levy": "Levy",
    "integration": "Integration each turn",
    "unrest": "Unrest each turn",
    "reach": "Reach of a city",
    "price": "Price in Works",
    "cadre_step": "Rise in price with each Cadre",
}
_CASES: dict[BendCase, str] = {
    "always": "",
    "land": " of ground units",
    "sea": " of ships",
    "air": " of aircraft",
    "dug_in": " when dug in",
    "unsupplied": " out of supply",
    "port": " in a port",
    "capital": " in a capital",
    "industry": " of Industry",
}


def _bend(bend: Bend) -> str:
    change = f"× {percent(bend.times)}" if bend.figure in MULTIPLIED else signed(bend.add)
    return f"{_FIGURES[bend.figure]}{_CASES[bend.when]} {change}"


def nation_tables(rules: Ruleset) -> dict[str, list[Row]]:
    """Return the tables of the nations and of their own units, or none if there is no nation."""
    if not rules.nations:
        return {}
    nations: list[Row] = [("Nation", "Rule", "What it changes", "Starts with")]
    figures = "Works", "Manpower", "Industry", "Move", "Initiative", "Attack", "Defence"
    units: list[Row] = [("Unit", "Nation", *figures)]
    purposes: list[Row] = [("Unit", "Moves as", "Range", "Endurance", "What it is for")]
    for nation in rules.nations.values():
        kinds = rules.units | nation.units
        start = (kinds[key].name for key in nation.starting_units or rules.economy.starting_units)
        bends = "; ".join(map(_bend, nation.bends))
        nations.append((nation.name, nation.rule, bends, ", ".join(start)))
        for kind in nation.units.values():
            price = kind.works, kind.manpower, kind.industry
            fighting = kind.move, kind.initiative, kind.attack, kind.defence
            units.append((kind.name, nation.name, *price, *fighting))
            reach = kind.radius if kind.domain == "air" else kind.range
            purposes.append((kind.name, kind.gait, reach, kind.endurance, kind.purpose))
    return {"nations": nations, "own_units": units, "own_purposes": purposes}
