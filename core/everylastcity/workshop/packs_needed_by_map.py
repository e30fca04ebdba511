"""Finds the packs that a map needs, and writes their names into a shared map.

The names are TOML comments, so that every release can still read the file.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import MAX_PACKS, Pack
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.canonical_json import Plain

_PREFIX = "# Needs the pack: "
_COMMENT = re.compile(rf"^{_PREFIX}(.{{1,40}})\n", re.MULTILINE)


def added_keys(scenarios: Sequence[Scenario]) -> list[tuple[str, str]]:
    """Return `(table, key)` for each non-standard unit type, trait and nation in some scenarios."""
    rules = standard_ruleset()
    cities = [city for each in scenarios if each.drawing for city in each.drawing.cities]
    units = {city.builds for city in cities if city.builds}.union(*map(_unit_types, scenarios))
    traits = {trait for city in cities for trait in city.traits}
    nations = {side.nation for each in scenarios for side in each.sides if side.nation}
    units -= {key for nation in rules.nations.values() for key in nation.units}
    return [
        *(("units", key) for key in sorted(units) if key not in rules.units),
        *(("nations", key) for key in sorted(nations) if key not in rules.nations),
        *(("traits", key) for key in sorted(traits) if key not in rules.traits),
    ]


def _unit_types(scenario: Scenario) -> Iterator[str]:
    yield from (unit.type for unit in scenario.all_units)
    yield from (key for side in scenario.sides for key in side.units)
    yield from (key for objective in scenario.objectives for key in objective.types)
    yield from (key for event in scenario.events if event.when for key in event.when.types)


def needed_packs(
    scenarios: Sequence[Scenario], enabled: Sequence[Pack], others: Sequence[Pack]
) -> list[int]:
    """Return the packs that define the scenarios' non-standard types and traits, by index.

    Every `enabled` pack that defines one is needed. If none does, the first of the `others` that
    does is needed. The indexes count through `enabled` and then `others`.
    """
    needed = []
    for table, key in added_keys(scenarios):
        needed += _packs_with(enabled, table, key) or _packs_with(others, table, key)[:1]
    return [n for n, pack in enumerate((*enabled, *others)) if any(pack is each for each in needed)]


def lacks_packs(scenarios: Sequence[Scenario], packs: Sequence[Pack]) -> bool:
    """Return whether a scenario uses a type or a trait that no standard or given pack has."""
    return not all(_packs_with(packs, table, key) for table, key in added_keys(scenarios))


def read_pack_names(text: str) -> list[str]:
    """Return the pack names in the comments of a map's text."""
    return _COMMENT.findall(text)[:MAX_PACKS]


def with_pack_names(text: str, names: Iterable[str]) -> str:
    """Return a map's text with comments that name these packs and no others."""
    printable = ("".join(filter(str.isprintable, name)) for name in names)
    return "".join(f"{_PREFIX}{name}\n" for name in printable) + _COMMENT.sub("", text)


def _packs_with(packs: Sequence[Pack], table: str, key: str) -> list[Pack]:
    """Return the packs that have a key in a table of their own, or in one of a nation's."""
    return [
        pack
        for pack in packs
        if any(
            key in _table(owner, table)
            for owner in (pack.changes, *_table(pack.changes, "nations").values())
        )
    ]


def _table(owner: Plain, name: str) -> dict[str, Plain]:
    # In a faulty pack, either may not be a table.
    found = owner.get(name) if isinstance(owner, dict) else None
    return found if isinstance(found, dict) else {}
