"""A played series with its summary and its targets' results, ready to be shown."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from everylastcity.host.ai_match_farm.nation_summary import nation_rows
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.standard_series_targets import TargetResult, faults_in
from everylastcity.kernel.canonical_json import Plain


@dataclass(frozen=True, slots=True)
class SeriesReport:
    """A series' games and `figures`.

    The last series of a group has the `group_targets`, and the figures of the group's `nations`.
    """

    results: SeriesResults
    figures: Plain
    targets: Sequence[TargetResult] = ()
    group_targets: Sequence[TargetResult] = ()
    nations: dict[str, Plain] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """The title of the series."""
        return self.results.series.title

    @property
    def missed(self) -> list[str]:
        """A message for each fault, and for each target that is missed."""
        return [
            *faults_in(self.figures),
            *(each.miss for each in self.targets if each.miss),
            *(f"in the group, {each.miss}" for each in self.group_targets if each.miss),
        ]

    @property
    def target_rows(self) -> list[tuple[str, str]]:
        """A heading and its text for each target, met or missed."""
        shared = [*(each.row for each in self.group_targets), *nation_rows(self.nations)]
        return [
            *(each.row for each in self.targets),
            *((f"In the group, {name}", text) for name, text in shared),
        ]

    def as_plain(self, group: str) -> Plain:
        """Return the series' item in the list that `everylastcity matrix --json` prints."""
        return {
            "group": group,
            "title": self.title,
            "missed": self.missed,
            "targets": [asdict(each) for each in self.targets],
            "group_targets": [asdict(each) for each in self.group_targets],
            "nations": self.nations,
        } | self.figures
