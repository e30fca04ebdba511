"""Which land and which sea a hex belongs to, as far as a seat has explored."""

from everylastcity.command.picture import Picture
from everylastcity.content.units import Gait
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import Going, Rings, TileSet

#: Nothing is planned for at a greater cost in movement than this.
FAR = 90


class Geography:
    """The lands and seas of a Picture. A port belongs to its land, and to each sea beside it."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._known: dict[Gait, list[TileSet]] = {}
        self._hoped: list[TileSet] = []
        self._floods: dict[tuple[Tile, Gait], Rings] = {}

    def known(self, tile: Tile, gait: Gait = "foot") -> TileSet:
        """The explored hexes that `gait` can get to from a hex."""
        found = self._known.setdefault(gait, [])
        if whole := next((each for each in found if tile in each), None):
            return whole
        chart, start = self._picture.chart, TileSet.of(self._picture.grid, (tile,))
        passable = chart.footing(gait) & chart.explored
        if tile not in passable:
            return (start.grown() & passable).connected(passable)
        found.append(start.connected(passable))
        return found[-1]

    def frontier(self, tile: Tile, gait: Gait = "foot") -> TileSet:
        """The unexplored hexes that adjoin them."""
        return self.known(tile, gait).grown() - self._picture.chart.explored

    def land(self, tile: Tile) -> TileSet:
        """Where there is a way on foot from a hex of land, or may yet prove to be one."""
        if whole := next((each for each in self._hoped if tile in each), None):
            return whole
        self._hoped.append(self._picture.chart.expanse("foot", tile))
        return self._hoped[-1]

    def sea(self, tile: Tile) -> TileSet:
        """The explored water that a ship can get to from a hex."""
        return self.known(tile, "ship")

    def costs_to(self, goal: Tile, tiles: TileSet, gait: Gait) -> dict[Tile, int]:
        """What it costs to reach a goal from each of some hexes, unless that is `FAR`."""
        chart = self._picture.chart
        if (goal, gait) not in self._floods:
            river = self._picture.rules.land.river_cost
            going = Going(list(chart.costs(gait).items()), FAR, chart.fords, river)
            self._floods[goal, gait] = Rings(TileSet.of(tiles.grid, (goal,)), going)
        return self._floods[goal, gait].costs_of(tiles)
