"""What becomes of the nations below a pack that was written without them in mind."""

from collections.abc import Callable, Container

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError


def forget_removed_units(nation: Plain, units: Container[str]) -> None:
    """Take the types that are no longer among `units` out of a nation's start and Doctrine."""

    def exists(key: str) -> bool:
        return key in units or key in nation["units"]

    nation["starting_units"] = list(filter(exists, nation["starting_units"]))
    nation["doctrine"] = {key: share for key, share in nation["doctrine"].items() if exists(key)}


def with_nations_that_fit(
    ruleset_with: Callable[[Plain], Ruleset], nations: dict[str, Plain]
) -> Ruleset:
    """Return the ruleset with as many of `nations` as fit it. Any other fault is raised."""
    kept = dict(nations)
    while True:
        try:
            return ruleset_with(kept)
        except SchemaError as error:
            match error.place:
                case ("nations", key, *_) if key in kept:
                    del kept[key]
                case _:
                    raise
