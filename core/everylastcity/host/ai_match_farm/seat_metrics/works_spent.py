"""Counts what one seat builds, and the Works that it pays for each type."""

from collections import Counter
from dataclasses import replace

from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.engine.game import Game
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Built, Upgraded
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import bought_cadre, is_cadre, price


class WorksCounter:
    """Counts an item when it is delivered, so Works that go into nothing are left out.

    `built` has a key for each level of Industry, and `works` has one for all levels together.
    """

    def __init__(self, game: Game, seat: Seat) -> None:
        self.built, self.works = Counter[str](), Counter[str]()
        self._game, self._seat = game, seat
        #: The price that each city locked for its next Cadre. The city forgets it on completion.
        self._cadre_prices: dict[Tile, int] = {}

    def record_turn(self) -> None:
        """Record the turn that has just been played."""
        rules, side = self._game.rules, self._game.state.seats[self._seat]
        for event in side.events:
            if isinstance(event, Built) and event.unit.type:
                self.built[event.unit.type] += 1
                # A Partisan rises outside any city, and costs nothing.
                if city := self._city_at(event.unit.tile):
                    self.works[event.unit.type] += self._unit_price(city, event.unit.type)
            elif isinstance(event, Upgraded) and (city := self._city_at(event.city)):
                self.built[f"{INDUSTRY} {event.industry}"] += 1
                before = replace(city, industry=event.industry - 1)
                self.works[INDUSTRY] += price(rules, before, INDUSTRY, 0).works
        for city in side.forces.cities.values():
            if city.locked and not any(is_cadre(rules, hull.type) for hull in city.hulls):
                self._cadre_prices[city.tile] = city.locked.works

    def _city_at(self, tile: Tile) -> City | None:
        """Return the city on a hex, whoever owns it: a seat may have left the game this turn."""
        state = self._game.state
        return state.seats[self._seat].forces.cities.get(tile) or state.neutral.cities.get(tile)

    def _unit_price(self, city: City, unit_type: str) -> int:
        rules = self._game.rules
        if not is_cadre(rules, unit_type):
            return price(rules, city, unit_type, 0).works
        others = max(0, bought_cadre(rules, self._game.state.seats[self._seat].forces) - 1)
        return self._cadre_prices.pop(city.tile, price(rules, city, unit_type, others).works)
