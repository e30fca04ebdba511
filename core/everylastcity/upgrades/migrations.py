"""Takes the parts of an old game to a later version of the rules, as plain data."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.upgrades import by_link_version_1, from_version_1
from everylastcity.upgrades.migration_steps import Migration, Part, Step

#: The migration from each version of the rules to the next. One that changes no shape needs none.
MIGRATIONS: dict[int, Migration] = {1: from_version_1.MIGRATION}
#: For each earlier version of links, the function that reads a turn link as today's plain data.
TURN_LINK_READERS: dict[int, Callable[[bytes], Plain]] = {1: by_link_version_1.read_turn_link}

#: What a step may raise when it is given damaged data.
DAMAGE = LookupError, TypeError, AttributeError, ValueError, RecursionError


def steps_for(part: Part, written_under: int, target: int = RULES_VERSION) -> list[Step]:
    """Return the steps that take a part from one version of the rules to a later one."""
    due = (MIGRATIONS.get(version, Migration()) for version in range(written_under, target))
    return [step for migration in due if (step := getattr(migration, part))]


def migrate(part: Part, data: Plain, written_under: int, target: int = RULES_VERSION) -> Plain:
    """Return a part in the shape that it has under the `target` rules. Raises any of `DAMAGE`."""
    for step in steps_for(part, written_under, target):
        data = step(data)
    return data


def migrate_orders(orders: Iterable[Plain], written_under: int) -> list[Plain]:
    """Return some orders in today's shape, without any that are too damaged to migrate."""
    migrated = []
    for order in orders:
        with suppress(*DAMAGE):
            migrated.append(migrate("order", order, written_under))
    return migrated
