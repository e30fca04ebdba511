"""The type of a migration, which takes stored data from one version of the rules to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.kernel.canonical_json import Plain

Step: TypeAlias = Callable[[Plain], Plain]
Part: TypeAlias = Literal["setup", "ruleset", "world", "state", "order", "result", "save"]


@dataclass(frozen=True, slots=True)
class Migration:
    """A step for each part whose shape has changed. A step must not change its argument.

    `state` is also given each past position of a game. `order` is given one order, and `result` a
    challenge's result to beat. `save` runs last, for what needs several parts at once. It is given
    all the fields of a save except `history`, and `last_hash`, the hash of its last record.
    """

    setup: Step | None = None
    ruleset: Step | None = None
    world: Step | None = None
    state: Step | None = None
    order: Step | None = None
    result: Step | None = None
    save: Step | None = None
