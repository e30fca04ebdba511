"""The public `Advisor` (`docs/advisor.md`). It checks arguments, and holds no rule of its own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from everylastcity.advisor.combat.unit_matchups import matchup_odds, new_unit
from everylastcity.advisor.combat.unseen_enemy_range import lost_contact_range
from everylastcity.advisor.economy.build_choices import BuildChoice, build_choices
from everylastcity.advisor.economy.city_reports import (
    CityReport,
    EconomyTotals,
    city_report,
    economy_totals,
)
from everylastcity.advisor.economy.conquest_cost import ConquestCost, cost_of_conquest
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.for_bots.arguments import (
    Arguments,
    read_argument,
    whole_number,
    with_stance,
)
from everylastcity.advisor.for_bots.attacks import Attacks, Odds, Target, Threat
from everylastcity.advisor.for_bots.hex_facts import Hex, HexFacts
from everylastcity.advisor.for_bots.routes import Route, moves_by_steps, reach_of, route_to
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import OrderProposal, propose
from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.advisor.panel_data_and_alerts import UnitReport, unit_report
from everylastcity.advisor.supply.depot_placement import DepotPlan, plan_depot
from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.order_stack import replace_orders
from everylastcity.command.orders.draft import OrderDraft
from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.content.terrain_bits import TERRAINS, Terrain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.protocol.order_refusals import NotNow, Refusal
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Aim, ExtendSupply
from everylastcity.protocol.seat_view import View
from everylastcity.rules.prices import build_refusal
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.rules.works_and_manpower_income import pool_cap

if TYPE_CHECKING:  # The program that writes `types` imports this module.
    from everylastcity import types

#: The records that an Advisor answers with. `everylastcity.types` has a TypedDict for each.
ANSWERS = (
    *(Hex, Route, UnitPlan, UnitReport, Target, Threat, Odds, OrderProposal),
    *(CityReport, BuildChoice, ConquestCost, EconomyTotals, DepotPlan),
)


def _plain(answer: object) -> Any:
    return None if answer is None else to_plain(answer)


class Advisor:
    """Answers a seat's questions from its View alone, with the game's own rules.

    A hex or an id may be a number, or a key of one of the View's tables. One that the View does
    not have raises `ValueError`. Answers are new plain data, and asking changes nothing.
    """

    def __init__(self, view: types.View) -> None:
        self._open(read_argument(View, view, "a View"))

    def _open(self, view: View) -> None:
        self._view, self._find = view, Arguments(view)
        self._grid = grid_of(view.atlas.width, view.atlas.height)
        self._projection = TurnProjection(view)
        self._city_reports: dict[Tile, CityReport] = {}

    # The map

    def hex(self, tile: int | str) -> types.Hex:
        """Return what is known of a hex: its terrain, rivers, city, units, supply and more."""
        return cast("types.Hex", to_plain(self._hexes.describe(self._find.tile(tile))))

    def neighbours(self, tile: int | str) -> list[int]:
        """Return the hexes next to one, in ascending order."""
        return list(self._grid.neighbours(self._find.tile(tile)))

    def distance(self, a: int | str, b: int | str) -> int:
        """Return the number of steps between two hexes, whatever lies between them."""
        return self._grid.distance(self._find.tile(a), self._find.tile(b))

    def within(self, tile: int | str, radius: int) -> list[int]:
        """Return the hexes at most `radius` steps from one, itself included, in ascending order."""
        if (steps := whole_number(radius, "a radius")) < 0:
            raise ValueError(f"a radius cannot be negative, as {steps} is")
        whole_map = self._grid.width + self._grid.height
        return list(self._grid.disc(self._find.tile(tile), min(steps, whole_map)))

    def connected(self, tile: int | str) -> list[int]:
        """Return the explored land that is joined to a hex, or for water the explored water."""
        return list(self._hexes.connected(self._find.tile(tile)))

    def supply(self, tile: int | str) -> types.SupplyState:
        """Return the seat's supply on a hex, as far as it knows."""
        return self._picture.supply.at(self._find.tile(tile))

    # Movement

    def move_cost(self, unit: int | str, here: int | str, there: int | str) -> int | None:
        """Return what a unit or a type pays to step between adjacent hexes. None if it cannot."""
        start, end = self._find.tile(here), self._find.tile(there)
        mover = self._mover(unit, start, None)
        if end not in self._grid.neighbours(start):
            raise ValueError(f"hexes {start} and {end} are not next to each other")
        walks = moves_by_steps(self._picture, mover)
        return self._picture.field.step_cost(mover, start, end) if walks else None

    def route(
        self,
        unit: int | str,
        to: int | str,
        *,
        start: int | str | None = None,
        stance: types.Stance | None = None,
        caution: types.RouteCaution = "peaceful",
    ) -> types.Route | None:
        """Return the best known route to a hex and the turns that it takes, or None.

        `unit` is an id, or a type's key together with `start`. The route may go next to an enemy.
        If `caution` is "wary" it may not, and if it is "bold" it may go through one.
        """
        mover = self._mover(unit, None if start is None else self._find.tile(start), stance)
        how = read_argument(RouteCaution, caution, "a caution")
        return cast(
            "types.Route | None", _plain(route_to(self._picture, mover, self._find.tile(to), how))
        )

    def reach(self, unit: int | str, *, stance: types.Stance | None = None) -> list[int]:
        """Return the other hexes on which a unit can end this turn, in ascending order."""
        return reach_of(self._picture, self._find.unit(unit, stance))

    def plan(self, unit: int | str) -> types.UnitPlan | None:
        """Return what a unit's job will make it do if nothing else moves. None if it has no job."""
        return cast(
            "types.UnitPlan | None", _plain(self._projection.plans.get(self._find.unit(unit).id))
        )

    def unit(self, unit: int | str) -> types.UnitReport:
        """Return a unit's present figures, such as its Move and Initiative."""
        return cast(
            "types.UnitReport", to_plain(unit_report(self._projection, self._find.unit(unit)))
        )

    # Combat

    def targets(self, unit: int | str, *, stance: types.Stance | None = None) -> list[types.Target]:
        """Return the hexes that a unit can attack this turn, and from where."""
        return [to_plain(each) for each in self._attacks.targets(self._find.unit(unit, stance))]

    def threats(self, tile: int | str, *, ignore_obstacles: bool = False) -> list[types.Threat]:
        """Return the identified enemies that could attack a hex this turn, if nothing else moves.

        With `ignore_obstacles`, terrain and units stop nobody, as in a player's threat overlay.
        """
        found = self._attacks.threats(self._find.tile(tile), ignore_obstacles=ignore_obstacles)
        return [to_plain(each) for each in found]

    def odds(
        self,
        unit: int | str,
        target: int | str,
        *,
        origin: int | str | None = None,
        stance: types.Stance | None = None,
        quick: bool = False,
    ) -> types.Odds | None:
        """Return the odds of a unit's attack on a hex, as a player's preview shows them.

        It attacks from `origin`, or else from where a Hunt would take it, in any number of turns.
        The result is None if no defender is known there, or if the unit cannot make that attack.
        With `quick`, each enemy that fires first has average luck, which is faster if many do.
        """
        attacker, tile = self._find.unit(unit, stance), self._find.tile(target)
        start = None if origin is None else self._find.tile(origin)
        return cast(
            "types.Odds | None", _plain(self._attacks.odds(attacker, tile, start, quick=quick))
        )

    def enemy_odds(
        self, contact: int | str, target: int | str, *, quick: bool = False
    ) -> types.AttackOdds | None:
        """Return the odds of a Contact's best attack this turn on the seat's units on a hex."""
        enemy, tile = self._find.contact(contact), self._find.tile(target)
        odds = self._attacks.enemy_odds(enemy.id, tile, quick=quick)
        return cast("types.AttackOdds | None", _plain(odds))

    def matchup(
        self,
        attacker: str,
        defender: str,
        *,
        terrain: types.Terrain = "plains",
        dug_in: bool = False,
    ) -> types.AttackOdds | None:
        """Return the odds between fresh units of two types, or None if there is no such attack."""
        pair = self._find.unit_type(attacker), self._find.unit_type(defender)
        ground = TERRAINS.index(read_argument(Terrain, terrain, "a terrain"))
        odds = matchup_odds(self._view.rules, *pair, ground, dug_in)
        return cast("types.AttackOdds | None", _plain(odds))

    def whereabouts(self, contact: int | str) -> list[int]:
        """Return the hexes where a Contact could be now, by its own movement."""
        known = self._find.contact(contact)
        return list(lost_contact_range(self._picture, known)) or [known.tile]

    # Cities and supply

    def city(self, tile: int | str) -> types.CityReport:
        """Return the figures and the forecast of one of the seat's cities."""
        return cast("types.CityReport", to_plain(self._city_report(self._find.city(tile).tile)))

    def buildable(self, tile: int | str) -> list[str]:
        """Return the types that a city can build now, and "industry" if it can raise that."""
        city, rules = self._find.city(tile), self._view.rules
        return [
            item
            for item in (*rules.units, INDUSTRY)
            if not build_refusal(rules, city, item)
            and not self.refusal({"kind": "set_queue", "city": city.tile, "queue": [item]})
        ]

    def build_choices(self, tile: int | str) -> list[types.BuildChoice]:
        """Return every item's price and turns in a city, or why the city cannot build it."""
        return [to_plain(each) for each in build_choices(self._projection, self._find.city(tile))]

    def conquest(self, tile: int | str) -> types.ConquestCost:
        """Return what taking a known foreign city would gain and cost."""
        place = self._find.tile(tile)
        if (cost := cost_of_conquest(self._projection, place)) is None:
            raise ValueError(f"seat {self._view.seat} knows of no foreign city on hex {place}")
        return cast("types.ConquestCost", to_plain(cost))

    def economy(self) -> types.EconomyTotals:
        """Return the seat's totals of Works and Manpower."""
        reports = {tile: self._city_report(tile) for tile in self._view.forces.cities}
        return cast("types.EconomyTotals", to_plain(economy_totals(self._projection, reports)))

    def depot_plan(self, unit: int | str, toward: int | str | None = None) -> types.DepotPlan:
        """Return where a Depot on Extend Supply would emplace, and what it would then supply."""
        depot = self._find.unit(unit).copy()
        if not has_ability(self._view.rules, depot, "depot"):
            raise ValueError(f"unit {depot.id} is of type {depot.type!r}, which is not a Depot")
        job = ExtendSupply(None if toward is None else self._find.tile(toward))
        replace_orders(depot, job)
        self._picture.marches.clear()  # An earlier question's route must not change this answer.
        return cast("types.DepotPlan", to_plain(plan_depot(self._picture, depot, job)))

    # Orders

    def propose(
        self, units: Iterable[int | str], tile: int | str, aim: types.Aim = "go"
    ) -> types.OrderProposal:
        """Return the orders that a player's click on a hex would give some units, with a preview.

        It picks the Posture, and plans a sea crossing if the troops need one.
        """
        if isinstance(units, str) or not isinstance(units, Iterable):
            raise ValueError(f"units should be a list of ids, not {units!r:.40}")
        if not (ids := tuple(self._find.unit(each).id for each in units)):
            raise ValueError("units should have at least one id")
        intent = OrderIntent(ids, self._find.tile(tile), read_argument(Aim, aim, "an aim"))
        return cast("types.OrderProposal", to_plain(propose(self._picture, intent)))

    def refusal(self, order: types.Order) -> types.Refusal | None:
        """Return why an order would be refused if it were the next one, or None."""
        parsed = read_argument(Staged, order, "an order")
        return cast("types.Refusal | None", _plain(self._closed or self._draft.refusal(parsed)))

    def refusals(self, orders: Iterable[types.Order]) -> list[types.Refusal | None]:
        """Return the refusal or None for each of some orders, if they were given in turn."""
        return [_plain(each) for each in self._try(orders)[1]]

    def after(self, orders: Iterable[types.Order]) -> Advisor:
        """Return an Advisor for this turn with some orders given. Refused ones are skipped."""
        draft, view, advisor = self._try(orders)[0], self._view, Advisor.__new__(Advisor)
        advisor._open(replace(view, forces=draft.forces, staged=(*view.staged, *draft.orders)))  # noqa: SLF001
        return advisor

    def _try(self, orders: Iterable[types.Order]) -> tuple[OrderDraft, list[Refusal | None]]:
        if isinstance(orders, dict | str) or not isinstance(orders, Iterable):
            raise ValueError(f"orders should be a list, not {orders!r:.40}")
        draft = OrderDraft.from_view(self._view)
        parsed = [read_argument(Staged, order, "an order") for order in orders]
        return draft, [self._closed or draft.give(order) for order in parsed]

    @cached_property
    def _closed(self) -> Refusal | None:
        """The refusal that every order gets, if the seat can give none."""
        view = self._view
        if view.outcome:
            return NotNow("game_over")
        if view.seats[view.seat].out:
            return NotNow("seat_out")
        return NotNow("committed") if view.committed else None

    def _mover(self, unit: int | str, start: Tile | None, stance: object) -> Unit:
        """Return one of the seat's units or a new unit of a type, on `start` if that is given."""
        if isinstance(unit, str) and not unit.isdigit():
            key = self._find.unit_type(unit)
            if start is None:
                raise ValueError(f"a route for the type {key!r} needs a start")
            return with_stance(new_unit(self._view.rules, key, self._view.seat, start), stance)
        mover = self._find.unit(unit, stance)
        if start is not None and start != mover.tile:
            mover = mover.copy()
            mover.tile, mover.aboard = start, None
        return mover

    def _city_report(self, tile: Tile) -> CityReport:
        if tile not in self._city_reports:
            city = self._view.forces.cities[tile]
            self._city_reports[tile] = city_report(self._projection, city, self._pool_cap)
        return self._city_reports[tile]

    @cached_property
    def _pool_cap(self) -> int:
        return pool_cap(self._view.rules, self._view.forces)

    @cached_property
    def _picture(self) -> Picture:
        """The Picture for what-if questions. The routes that they cache do not reach `plan`."""
        return self._projection.picture.with_forces(self._view.forces)

    @cached_property
    def _hexes(self) -> HexFacts:
        return HexFacts(self._picture, self._view.atlas)

    @cached_property
    def _attacks(self) -> Attacks:
        return Attacks(self._picture)

    @cached_property
    def _draft(self) -> OrderDraft:
        return OrderDraft.from_view(self._view)
