"""Reads `matrix.toml`: the standard groups of series, and their targets."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.nation_schema import PLAIN
from everylastcity.content.pack_layering import apply_packs
from everylastcity.host.ai_match_farm.kept_bots import load_kept_bot
from everylastcity.host.ai_match_farm.series_runner import FarmError
from everylastcity.host.ai_match_farm.series_spec import Series
from everylastcity.host.ai_match_farm.standard_series_targets import (
    GroupTargets,
    MetricName,
    MetricTarget,
)
from everylastcity.host.parse_ai_seat_names import is_program_file, release_in, seats_named
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.staff.ai_tuning_parameters import habits_of

FILE = Path(__file__).with_name("matrix.toml")


@dataclass(frozen=True, slots=True)
class MatrixEntry:
    """One series of the matrix, with its targets."""

    series: Series
    targets: dict[MetricName, MetricTarget] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class MatrixGroup:
    """The series that `--only` selects by `name`, and the targets that they meet together."""

    name: str
    entries: tuple[MatrixEntry, ...]
    targets: GroupTargets


def group_names() -> list[str]:
    """Return the name of each group, without checking the groups or loading their bots."""
    return list(tomllib.loads(FILE.read_text(encoding="utf-8")))


def matrix_groups() -> list[MatrixGroup]:
    """Return the groups in order, ready to play. Raises `FarmError` if any has a fault."""
    groups = []
    for name, table in tomllib.loads(FILE.read_text(encoding="utf-8")).items():
        try:
            groups.append(_group(name, table))
        except ValueError as error:
            raise FarmError(f"{FILE.name}: in [{name}], {error}") from None
    return groups


def _group(name: str, table: Plain) -> MatrixGroup:
    defaults = dict(table)
    targets = from_plain(GroupTargets, defaults.pop("group_targets", {}))
    if not (listed := defaults.pop("series", None)):
        raise ValueError("there is no series")
    entries = tuple(_entry(table) for each in listed for table in _series_in(defaults | each))
    works = targets.works_on_each_type
    if works and all(each.series.unchanged_entrant(works.player) is None for each in entries):
        raise ValueError(f"no series seats {works.player!r} with its own habits")
    return MatrixGroup(name, entries, targets)


def _series_in(table: Plain) -> Iterator[Plain]:
    """Yield a series, or with `every_pair_of_nations` one for each pair, on seeds of its own."""
    if not table.pop("every_pair_of_nations", False):
        yield table
        return
    first = from_plain(Series, {key: table[key] for key in table if key != "targets"})
    for number, pair in enumerate(combinations(standard_ruleset().nations, 2)):
        yield table | {"nations": list(pair), "seed": first.seed + number * first.games}


def _entry(table: Plain) -> MatrixEntry:
    targets = table.pop("targets", {})
    entry = from_plain(MatrixEntry, {"series": table, "targets": targets})
    names = entry.series.seats
    codes = {name: load_kept_bot(name) for name in names if is_program_file(name)}
    first = seats_named(names, codes)[0]
    if entry.series.tier not in apply_packs(entry.series.packs).maps.tiers:
        raise ValueError(f"{entry.series.tier!r} is not a tier")
    nations, known = entry.series.nations, (*apply_packs(entry.series.packs).nations, PLAIN)
    if nations and (len(nations) != len(names) or any(each not in known for each in nations)):
        raise ValueError(f"nations should have one of {', '.join(known)} for each seat")
    if entry.series.habits:
        if first.program or release_in(names[0]):
            raise ValueError(f"habits cannot change {names[0]}: put today's player first")
        habits_of(first.player, first.personality).with_changes(entry.series.habits)
    return replace(entry, series=replace(entry.series, codes=codes))
