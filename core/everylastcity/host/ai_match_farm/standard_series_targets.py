"""The targets that `matrix.toml` can set, and how each is measured from a series' summary."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.host.ai_match_farm.series_spec import Series
from everylastcity.host.ai_match_farm.shares import share_of_games, share_text
from everylastcity.kernel.canonical_json import Plain

MetricName: TypeAlias = Literal[
    "wins",
    "early_wins",
    "first_seat",
    "ended_early",
    "leader_won",
    "commonest_track",
    "few_captures",
    "crossings_sunk",
    "stranded",
    "late_stranded",
    "never_decided",
    "turns_after_decided",
    "brier",
    "calibration_error",
    "payback",
    "planning",
    "slowest_turn",
]

#: Each gives a share, a number, or None if the series has nothing to measure it from.
_METRICS: dict[MetricName, Callable[[Plain], Plain]] = {
    "wins": lambda f: share_of_games(f["wins"][0], f["games"], f["pace"]["distinct_games"]),
    "early_wins": lambda f: share_of_games(
        f["wins_before_last_turn"][0], f["games"], f["pace"]["distinct_games"]
    ),
    "first_seat": lambda f: share_of_games(
        f["pace"]["wins_by_seat"][0], sum(f["pace"]["wins_by_seat"])
    ),
    "ended_early": lambda f: f["pace"]["ended_early"],
    "leader_won": lambda f: share_of_games(f["pace"]["leader_won"], f["pace"]["led_at_one_third"]),
    "commonest_track": lambda f: f["pace"]["commonest_track"],
    "few_captures": lambda f: f["captures"]["few"],
    "crossings_sunk": lambda f: f["players"][0]["crossings_sunk"],
    "stranded": lambda f: f["players"][0]["stranded"],
    "late_stranded": lambda f: f["players"][0]["late_stranded"],
    "never_decided": lambda f: f["chance"]["never_decided"],
    "turns_after_decided": lambda f: f["chance"]["turns_after_decided"],
    "brier": lambda f: _hundredths(f["chance"]["brier"]),
    "calibration_error": lambda f: _hundredths(f["chance"]["calibration_error"]),
    "payback": lambda f: f["brakes"]["payback_turns"],
    "planning": lambda f: f["planning_ms"][0],
    "slowest_turn": lambda f: f["slowest_turn_ms"][0],
}


@dataclass(frozen=True, slots=True)
class MetricTarget:
    """The allowed range of a metric, including both bounds. Shares are percentages."""

    least: int = 0
    most: int | None = None


@dataclass(frozen=True, slots=True)
class WorksTarget(MetricTarget):
    """The allowed range of each buildable type's highest share of the Works of `player`."""

    player: str = "marshal"


@dataclass(frozen=True, slots=True)
class GroupTargets:
    """The targets that the series of a group meet together."""

    works_on_each_type: WorksTarget | None = None
    wins_of_each_nation: MetricTarget | None = None
    works_on_own_units: MetricTarget | None = None


@dataclass(frozen=True, slots=True)
class TargetResult:
    """A target's bounds, and the `value` found. If that is a percentage, `share` has its counts."""

    name: str
    least: int
    most: int | None
    value: float | None
    share: Plain

    @property
    def miss(self) -> str | None:
        """A message if the target is missed, or else None."""
        if self.value is None:
            return f"{self.name} could not be measured"
        found = f"{self.name} is {round(self.value, 2):g}"
        if self.value < self.least:
            return f"{found}, under {self.least}"
        if self.most is not None and self.value > self.most:
            return f"{found}, over {self.most}"
        return None

    @property
    def row(self) -> tuple[str, str]:
        """A heading and its text, for people to read."""
        if self.most is None:
            wanted = f"at least {self.least}"
        else:
            wanted = f"{self.least} to {self.most}" if self.least else f"at most {self.most}"
        number = "none" if self.value is None else f"{self.value:g}"
        return self.name, f"{share_text(self.share) if self.share else number}; target {wanted}"


def measure_targets(
    targets: Mapping[MetricName, MetricTarget], figures: Plain
) -> list[TargetResult]:
    """Return the result of each of a series' targets."""
    return [_result(name, target, _METRICS[name](figures)) for name, target in targets.items()]


def measure_group_targets(
    targets: GroupTargets, played: Sequence[tuple[Series, Plain]]
) -> list[TargetResult]:
    """Return the results of a group's targets, from each of its series and that one's summary."""
    if not (target := targets.works_on_each_type):
        return []
    shares: dict[str, list[Plain]] = {}
    for series, figures in played:
        if (entrant := series.unchanged_entrant(target.player)) is not None:
            for item, share in figures["players"][entrant]["works"].items():
                shares.setdefault(item, []).append(share)
    return [
        _result(f"works on {item}", target, max(found, key=lambda each: _percent(each) or 0))
        for item, found in sorted(shares.items())
        if item != INDUSTRY
    ]


def measure_nation_targets(targets: GroupTargets, nations: dict[str, Plain]) -> list[TargetResult]:
    """Return the results of a group's targets for each nation, from `summarise_nations`."""
    wanted = (
        ("wins of {}", targets.wins_of_each_nation, "wins"),
        ("works of {} on its own units", targets.works_on_own_units, "own_units"),
    )
    return [
        _result(name.format(nation), target, figures[key])
        for name, target, key in wanted
        if target
        for nation, figures in nations.items()
    ]


def faults_in(figures: Plain) -> Iterator[str]:
    """Yield what fails a series whatever its targets. A win over a broken bot proves nothing."""
    if figures["crashes"]:
        yield f"{len(figures['crashes'])} crashed"
    for name, turns in zip(figures["seats"], figures["forfeits"], strict=True):
        if turns:
            yield f"{name} forfeited {turns} of its turns"


def _result(name: str, target: MetricTarget, found: Plain) -> TargetResult:
    if isinstance(found, dict):
        return TargetResult(name, target.least, target.most, _percent(found), found)
    return TargetResult(name, target.least, target.most, found, None)


def _percent(share: Plain) -> float | None:
    return 100 * share["count"] / share["of"] if share["of"] else None


def _hundredths(fraction: float | None) -> float | None:
    return None if fraction is None else round(100 * fraction, 2)
