"""Builds `Advice`: the data for every panel, and the list of things that need attention."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.advisor.combat.dangers import Danger, find_dangers
from everylastcity.advisor.economy.city_reports import (
    CityReport,
    EconomyTotals,
    city_report,
    economy_totals,
)
from everylastcity.advisor.economy.growth_brake_costs import GrowthBrakes, growth_brakes
from everylastcity.advisor.economy.militia_arrivals import MilitiaArrival, militia_arrivals
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.orders.click_to_posture import area_of
from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.advisor.reports.battle_reports import BattleReport, battle_reports
from everylastcity.advisor.reports.beginner_coach_steps import CoachStep, steps_done
from everylastcity.advisor.reports.order_board_warnings import (
    OrderBoardEntry,
    is_garrison_coming,
    order_board,
)
from everylastcity.advisor.reports.turn_event_summary import DispatchItem, build_dispatch
from everylastcity.advisor.reports.victory_race import VictoryRace, victory_race
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.rivals_met import Meeting, first_meetings
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.command.reflex_unit_reactions import reflexes_of
from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Join, SetPosture, Split
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import HELD_UP, Explore, Raze
from everylastcity.protocol.unit_standing_orders import Reflex
from everylastcity.rules import unit_capabilities
from everylastcity.rules.explained_figures import Figure
from everylastcity.rules.installation_sites_and_work import work_needed
from everylastcity.rules.supply import attrition
from everylastcity.rules.works_and_manpower_income import pool_cap, refund

#: A revolt that is at most this many turns away is an Alert even if help is on its way.
_REVOLT_WARNING_TURNS = 2
#: A unit is an Alert if it will lose strength for lack of supply within this many turns.
_STARVING_WARNING_TURNS = 2
#: A unit is offered the ships within this many hexes.
_BOARDING_RADIUS = 2


@dataclass(frozen=True, slots=True)
class UnitReport:
    """What the unit panel shows about one of the seat's units.

    `join` is the order that would merge it with other units, or None. `attrition` is the strength
    that it loses this turn if it stays isolated. `area` has the hexes that its own job covers (for
    a Formation, see `Advice.formation_areas`). `can_board` lists the nearby ships with room for it.
    """

    needs_orders: bool
    initiative: Figure
    move: int
    breaks_at: int
    grade: int
    refund: int
    can_split: bool
    join: Join | None
    area: tuple[Tile, ...]
    attrition: int
    raze_refusal: Refusal | None
    can_board: tuple[UnitId, ...] = ()
    reflexes: tuple[Reflex, ...] = ()


@dataclass(frozen=True, slots=True)
class Alert:
    """A likely mistake that the player can still correct this turn. "starving" has a `unit`."""

    about: Literal["revolt", "city_open", "cadre_exposed", "starving"]
    tile: Tile
    unit: UnitId | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """Everything that the client shows in addition to the View.

    `formation_areas` has the hexes that each Formation's job covers. `work_needed` has the total
    work for each of the seat's worksites, in the same order. `dangers` has the worst first.

    `battles` are those fought in the last turn, heaviest first. `ended_battles` have just been
    quiet for long enough to be over. `rivals_met` were seen for the first time in that turn.
    """

    economy: EconomyTotals
    cities: dict[Tile, CityReport]
    militia_arrivals: dict[Tile, tuple[MilitiaArrival, ...]]
    units: dict[UnitId, UnitReport]
    plans: tuple[UnitPlan, ...]
    alerts: tuple[Alert, ...]
    dispatch: tuple[DispatchItem, ...]
    battles: tuple[BattleReport, ...]
    ended_battles: tuple[BattleReport, ...]
    rivals_met: tuple[Meeting, ...]
    order_board: tuple[OrderBoardEntry, ...]
    brakes: GrowthBrakes
    coach: tuple[CoachStep, ...]
    formation_areas: dict[int, tuple[Tile, ...]]
    work_needed: tuple[int, ...]
    race: VictoryRace
    dangers: tuple[Danger, ...]


def advise(projection: TurnProjection) -> Advice:
    """Return the Advice for the projection's View."""
    view, forces = projection.view, projection.forces
    cap = pool_cap(view.rules, forces)
    cities = {tile: city_report(projection, city, cap) for tile, city in forces.cities.items()}
    totals = economy_totals(projection, cities)
    battles, ended_battles = battle_reports(view)
    return Advice(
        economy=totals,
        cities=cities,
        militia_arrivals=militia_arrivals(projection, cities, totals),
        units={number: unit_report(projection, unit) for number, unit in forces.units.items()},
        plans=tuple(projection.plans.values()),
        alerts=_alerts(projection, cities),
        dispatch=build_dispatch(view),
        battles=battles,
        ended_battles=ended_battles,
        rivals_met=first_meetings(view.seat, view.knowledge, view.events),
        order_board=order_board(projection, cities),
        brakes=growth_brakes(projection, cities, totals.owed),
        coach=steps_done(view),
        formation_areas={
            number: area_of(projection.picture, formation.tasks[0].posture)
            for number, formation in forces.formations.items()
            if formation.tasks
        },
        work_needed=tuple(
            work_needed(view.rules, site.what, view.knowledge.ground.get(site.tile, 0))
            for site in forces.worksites
        ),
        race=victory_race(view),
        dangers=find_dangers(projection),
    )


def unit_report(projection: TurnProjection, unit: Unit) -> UnitReport:
    """Return what the unit panel shows."""
    picture, rules, validator = projection.picture, projection.rules, projection.validator
    alike = [
        each.id
        for each in picture.field.stacks[unit.tile]
        if each.type == unit.type and unit.aboard is None
    ]
    join = Join(tuple(alike))
    near = picture.grid.disc(unit.tile, _BOARDING_RADIUS)
    ships = (s for t in near for s in picture.field.stacks.get(t, ()) if s.owner == unit.owner)
    mobile = rules.units[unit.type].gait != "fixed" and unit.aboard is None
    return UnitReport(
        needs_orders=_needs_orders(picture, unit),
        initiative=unit_capabilities.initiative(rules, unit),
        move=unit_capabilities.move_points(rules, unit),
        breaks_at=unit_capabilities.break_point(rules, unit),
        grade=unit_capabilities.grade_of(rules, unit),
        refund=refund(rules, picture.forces, unit),
        can_split=validator.refusal(Split(unit.id)) is None,
        join=join if alike[1:] and validator.refusal(join) is None else None,
        area=() if unit.in_step else area_of(picture, unit.posture),
        attrition=attrition(rules, unit, unit.cut_off + 1) if unit.cut_off else 0,
        raze_refusal=validator.refusal(SetPosture((unit.id,), Raze())),
        can_board=tuple(
            ship.id
            for ship in (ships if mobile else ())
            if rules.units[ship.type].gait == "ship" and picture.field.free_berths(ship, unit) > 0
        ),
        reflexes=reflexes_of(rules, unit),
    )


def _needs_orders(picture: Picture, unit: Unit) -> bool:
    if unit.routed or unit.emplaced or picture.rules.units[unit.type].gait == "fixed":
        return False
    if unit.posture or unit.response:
        return unit.status in HELD_UP
    if unit.in_step or (
        unit.aboard is not None and unit_capabilities.domain_of(picture.rules, unit) == "land"
    ):
        return False
    if unit_capabilities.has_ability(picture.rules, unit, "govern"):
        raw = [city.tile for city in picture.forces.cities.values() if city.integration < FULL]
        if raw or not unit.stance:
            return bool(raw) and unit.tile not in raw
    return unit.stance != "hold"


def _alerts(projection: TurnProjection, cities: dict[Tile, CityReport]) -> tuple[Alert, ...]:
    picture, rules, after = projection.picture, projection.rules, projection.end_tiles
    guarded = {
        tile: None
        for unit, tile in after.items()
        if rules.units[unit.type].defends and unit.aboard is None
    }
    raiders = [
        enemy
        for enemy in picture.believed.values()
        if unit_capabilities.is_armed(rules, enemy)
        and unit_capabilities.domain_of(rules, enemy) == "land"
    ]

    def exposed(tile: Tile, raiders: list[Unit]) -> bool:
        return tile not in guarded and any(
            picture.grid.distance(enemy.tile, tile) <= unit_capabilities.move_points(rules, enemy)
            for enemy in raiders
        )

    takers = [
        enemy for enemy in raiders if unit_capabilities.can_capture(rules, enemy, claimed=False)
    ]
    cadres = [
        unit
        for unit in after
        if unit_capabilities.has_ability(rules, unit, "govern") and unit.aboard is None
    ]
    return (
        *(
            Alert("revolt", tile)
            for tile, report in cities.items()
            if _is_revolt_coming(projection, tile, report)
        ),
        *(Alert("city_open", tile) for tile in cities if exposed(tile, takers)),
        *(Alert("cadre_exposed", unit.tile) for unit in cadres if exposed(after[unit], raiders)),
        *(Alert("starving", u.tile, u.id) for u in after if _is_left_to_starve(projection, u)),
    )


def _is_revolt_coming(projection: TurnProjection, tile: Tile, report: CityReport) -> bool:
    """Return whether a city revolts soon, or later with no help that is sure to reach it."""
    turns = report.forecast.revolt
    if not turns:
        return False
    helped = report.supply != "isolated" and is_garrison_coming(projection, tile, report)
    return turns <= _REVOLT_WARNING_TURNS or not helped


def _is_left_to_starve(projection: TurnProjection, unit: Unit) -> bool:
    """Return whether a unit is about to waste away, and its orders do not lead to supply.

    An explorer turns back by itself.
    """
    picture, rules = projection.picture, projection.rules
    if not unit.cut_off or unit.aboard is not None or isinstance(unit.job, Explore):
        return False
    plan = projection.plans.get(unit.id)
    end = plan.path[-1] if plan else unit.tile
    return (
        attrition(rules, unit, unit.cut_off + _STARVING_WARNING_TURNS) > 0
        and end not in picture.knowledge.cities
        and supply_state(rules, picture.supply, unit, end) == "isolated"
    )
