"""Forecasts supply along planned routes, and the strength that units will lose on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.content.ruleset_schema import Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.supply import SUPPLY_STATES, attrition, repaired_strength
from everylastcity.sim.reckoning.step_order import ReckoningSteps


@dataclass(frozen=True, slots=True)
class SupplyForecast:
    """The hexes of some routes that are not supplied, and the effect on the worst-hit unit.

    `arrival` is that unit's supply state at the end, and `loss` is the strength that it loses on
    the way. It is `sheltered` if it ends in a city, where there is no attrition.
    """

    hexes: dict[Tile, SupplyState]
    arrival: SupplyState
    loss: int
    sheltered: bool = False


class _MarchReckoning(ReckoningSteps):
    """The Reckonings of one unit that does not fight. `loss` is all that attrition has taken."""

    def __init__(self, rules: Ruleset, unit: Unit) -> None:
        self._rules = rules
        self._unit = unit.copy()
        self._sheltered = False
        self.loss = 0

    def end_turn(self, supply: SupplyState, *, sheltered: bool) -> None:
        self._unit.supply, self._sheltered = supply, sheltered
        self.run()

    def repair_units(self) -> None:
        if self._unit.strength:
            self._unit.strength = repaired_strength(self._rules, self._unit)

    def apply_attrition(self) -> None:
        unit = self._unit
        unit.cut_off = unit.cut_off + 1 if unit.supply == "isolated" and not self._sheltered else 0
        lost = min(unit.strength, attrition(self._rules, unit, unit.cut_off))
        unit.strength -= lost
        self.loss += lost


def forecast_supply(
    picture: Picture, planned: Sequence[tuple[Unit, UnitPlan]]
) -> SupplyForecast | None:
    """Return the forecast from the supply known now, or None if every hex is supplied."""
    hexes: dict[Tile, SupplyState] = {}
    worst = 0, 0, False
    for unit, plan in planned:
        states = [supply_state(picture.rules, picture.supply, unit, tile) for tile in plan.path]
        hexes |= {
            t: state for t, state in zip(plan.path, states, strict=True) if state != "supplied"
        }
        march = _MarchReckoning(picture.rules, unit)
        for stop in plan.stops:
            march.end_turn(states[stop], sheltered=plan.path[stop] in picture.knowledge.cities)
        exposed = plan.path[-1] not in picture.knowledge.cities
        worst = max(worst, (march.loss, SUPPLY_STATES.index(states[-1]), exposed))
    return SupplyForecast(hexes, SUPPLY_STATES[worst[1]], worst[0], not worst[2]) if hexes else None
