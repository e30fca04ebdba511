"""What can be seen from a hex."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

from everylastcity.content.ground import WATCHTOWER, Ground, terrain_of
from everylastcity.content.ruleset import Ruleset
from everylastcity.content.units import UnitType
from everylastcity.kernel.hexes import Grid, Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.knowledge import DETAILED, GLIMPSED, IDENTIFIED, UNSEEN


@dataclass(frozen=True, slots=True, eq=False)
class Outlook:
    """The hexes whose `ground` is seen, and where units are seen at each fidelity or better.

    A submerged ship is seen only where it is `sounded`.
    """

    ground: TileSet
    glimpsed: TileSet
    identified: TileSet
    detailed: TileSet
    sounded: TileSet

    @staticmethod
    def blind(grid: Grid) -> "Outlook":
        """The Outlook that sees nothing."""
        nothing = TileSet(grid)
        return Outlook(nothing, nothing, nothing, nothing, nothing)

    @staticmethod
    def unbounded(grid: Grid) -> "Outlook":
        """The Outlook that sees everything."""
        whole = TileSet.everything(grid)
        return Outlook(whole, whole, whole, whole, whole)

    @staticmethod
    def of_all(grid: Grid, outlooks: Sequence["Outlook"]) -> "Outlook":
        """What some Outlooks see between them."""
        layers = (attrgetter(layer.name) for layer in fields(Outlook))
        return Outlook(*(TileSet.union(grid, map(layer, outlooks)) for layer in layers))

    def __or__(self, other: "Outlook") -> "Outlook":
        return Outlook(
            self.ground | other.ground,
            self.glimpsed | other.glimpsed,
            self.identified | other.identified,
            self.detailed | other.detailed,
            self.sounded | other.sounded,
        )

    def covers(self, other: "Outlook") -> bool:
        """Whether it sees all that another does, and as well."""
        return (
            other.detailed <= self.detailed
            and other.identified <= self.identified
            and other.glimpsed <= self.glimpsed
            and other.ground <= self.ground
            and other.sounded <= self.sounded
        )

    def fidelity(self, tile: Tile) -> int:
        """How well a unit at `tile` is seen."""
        if tile not in self.glimpsed:
            return UNSEEN
        if tile in self.detailed:
            return DETAILED
        return IDENTIFIED if tile in self.identified else GLIMPSED


def sight_range(rules: Ruleset, kind: UnitType, ground: Ground) -> int:
    """How far a unit sees from a hex."""
    reach = kind.sight + rules.land.terrain[terrain_of(ground)].sight
    return max(reach, rules.land.watchtower_sight) if ground & WATCHTOWER else reach


def detail_range(rules: Ruleset, kind: UnitType) -> int:
    """How far a unit sees at fidelity 3."""
    return rules.sight.recon_detail if "recon" in kind.abilities else 1


def can_hide(rules: Ruleset, kind: UnitType, ground: Ground) -> bool:
    """Whether a type of unit can submerge on a hex."""
    return "submerge" in kind.abilities and rules.land.terrain[terrain_of(ground)].deep


def outlook(eye: Tile, reach: int, detail: int, blocking: TileSet, concealing: TileSet) -> Outlook:
    """The view from `eye`. A hex is hidden if `blocking` hexes cut both lines to it."""
    grid = blocking.grid
    here = TileSet.of(grid, (eye,))
    adjacent, in_range = here.grown(), here.grown(reach)
    clear = in_range.grown()
    if walls := (in_range & blocking) - here:
        clear -= TileSet.of(grid, grid.shadow(eye, walls, reach + 1))
    exposed = (clear - concealing) | adjacent
    identified = exposed & in_range
    detailed = identified & here.grown(detail)
    return Outlook(clear & in_range, exposed, identified, detailed, TileSet(grid))
