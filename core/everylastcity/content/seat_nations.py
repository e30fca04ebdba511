"""Makes one game's ruleset from the nations that its seats play, and lists those on offer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from everylastcity.content.icons_and_wording import Icons
from everylastcity.content.nation_schema import Nation
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.unit_schema import UnitType


@dataclass(frozen=True, slots=True)
class NationChoices:
    """The nations that a seat can choose, with all else of a ruleset that their cards show."""

    nations: dict[str, Nation]
    units: dict[str, UnitType]
    starting_units: tuple[str, ...]
    icons: Icons


def nation_choices(rules: Ruleset) -> NationChoices:
    """Return the nations of a ruleset."""
    return NationChoices(rules.nations, rules.units, rules.economy.starting_units, rules.icons)


def with_seat_nations(rules: Ruleset, chosen: Sequence[str | None]) -> Ruleset:
    """Return a ruleset that has only the nations `chosen` for the seats, with their unit types.

    So a game depends on no nation that is not in it. Raises `KeyError` for an unknown nation.
    """
    nations = {key: rules.nations[key] for key in sorted(filter(None, chosen))}
    own = {key: kind for nation in nations.values() for key, kind in nation.units.items()}
    seat_nations = tuple(chosen) if nations else ()
    # Sorted, as in a save, so that a loaded game is played alike.
    units = dict(sorted((rules.units | own).items()))
    return replace(rules, units=units, nations=nations, seat_nations=seat_nations)
