"""`TrueBoard`: the Board of the true game, on which each seat has its fog."""

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.visibility.fog_of_war import FogOfWar
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.engine.world_map import World
from everylastcity.sim.board import Board
from everylastcity.sim.state import State


class TrueBoard(Board):
    """A Board on the true map. Pass `sight` to keep its cache from turn to turn."""

    observers: FogOfWar

    def __init__(
        self, rules: Ruleset, world: World, state: State, sight: SightCache | None = None
    ) -> None:
        super().__init__(rules, world.grid, world.ground, state)
        self.observers = FogOfWar(state, self.field, sight or SightCache(rules, world))
