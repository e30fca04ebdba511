"""Two large armies on a drawn continent, with helpers that command them only by Formations."""

from dataclasses import replace

from ascii_scenes import BLUE, FIXED, RED, scene
from everylastcity.command.postures.hold_line import line_of
from everylastcity.kernel.rng import stream
from everylastcity.protocol.city_standing_orders import REALM
from everylastcity.protocol.orders import Enlist, SetFormation
from everylastcity.protocol.postures import HoldLine, Take
from everylastcity.protocol.unit_standing_orders import Formation, Task
from everylastcity.rules.unit_capabilities import has_ability

FORMATIONS = 12
WIDTH = 36
#: The unit types of a Formation, one letter each. A smaller Formation takes the first few.
ROSTER = "IIGIAIIGIEISIGIAIIGIEIIAI"
#: Columns, counted from a seat's own edge.
HOME, CAMP, FRONTIER, FALLBACK, FRONT = 2, 9, 12, 13, 16


class LargeArmyScenario:
    """Each Formation has `size` units, and a sector of the front that is `sector` rows wide."""

    def __init__(self, seed, size, sector):
        self.sector = sector
        dice = stream(seed, "ground")
        rows = [
            [dice.choice("...........%%%++_") for _ in range(WIDTH)]
            for _ in range(FORMATIONS * sector)
        ]
        for seat, case in ((RED, str.upper), (BLUE, str.lower)):
            for row in range(sector, len(rows), 3 * sector):
                rows[row][self._column(seat, HOME)] = case("{M}")
                rows[row + sector][self._column(seat, FRONTIER)] = case("[M]")
            for number in range(FORMATIONS):
                for index, letter in enumerate(ROSTER[:size]):
                    back, row = divmod(index // 2, sector)
                    rows[number * sector + row][self._column(seat, CAMP - back)] += case(letter)
        drawing = "\n".join(" ".join(row) for row in rows)
        self.game = scene(drawing, rules=FIXED, reflexes=True, secret=seed)
        self.grid = self.game.game.world.grid

    @staticmethod
    def _column(seat, column):
        return column if seat == RED else WIDTH - 1 - column

    def troops(self, seat):
        units = self.game.game.state.forces_of(seat).units.values()
        return [unit for unit in units if has_ability(FIXED, unit, "combat")]

    def organise(self, seat):
        """Divide an army into its Formations. They are given no task."""
        sectors = [[] for _ in range(FORMATIONS)]
        for unit in self.troops(seat):
            sectors[unit.tile // WIDTH // self.sector].append(unit.id)
        for number, units in enumerate(sectors):
            self.game.order(
                SetFormation(number, Formation(f"Corps {number + 1}", theatre=REALM)), seat
            )
            self.game.order(Enlist(tuple(units), number), seat)

    def line(self, seat, number, column):
        """Return the Hold Line Posture for one Formation's part of a front."""
        rows = number * self.sector, (number + 1) * self.sector - 1
        return HoldLine(tuple(self.game.at(self._column(seat, column), row) for row in rows))

    def hexes(self, seat, column):
        lines = (self.line(seat, number, column) for number in range(FORMATIONS))
        return [tile for line in lines for tile in line_of(self.grid, line.waypoints)]

    def command(self, seat, jobs):
        """Give each Formation its jobs, in one order, unless it has them already."""
        for number, formation in self.game.view(seat).forces.formations.items():
            tasks = tuple(map(Task, jobs(number)))
            if tasks != formation.tasks:
                self.game.order(SetFormation(number, replace(formation, tasks=tasks)), seat)

    def hold(self, seat, column):
        self.command(seat, lambda number: [self.line(seat, number, column)])

    def attack(self, seat):
        """Order each Formation to take the nearest enemy city, and then to hold a line there."""
        view, beyond = self.game.view(seat), WIDTH - 1 - FRONTIER
        cities = [tile for tile in view.knowledge.cities if tile not in view.forces.cities]

        def jobs(number):
            line = self.line(seat, number, beyond)
            city = min(cities, key=lambda tile: self.grid.distance(tile, line.waypoints[0]))
            return [Take(city), line]

        self.command(seat, jobs)
