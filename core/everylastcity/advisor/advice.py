"""The view model of a whole turn: what the panels show and what needs the player."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.advisor.aims import area_of
from everylastcity.advisor.arrivals import Arrival, arrivals
from everylastcity.advisor.brakes import Brakes, brakes
from everylastcity.advisor.cities import CityReport, Ledger, city_report, ledger
from everylastcity.advisor.coach import Step, steps_done
from everylastcity.advisor.dispatch import DispatchItem, dispatch
from everylastcity.advisor.order_board import Entry, order_board
from everylastcity.advisor.plans import Plan
from everylastcity.advisor.prospects import Prospects
from everylastcity.advisor.race import Race, race
from everylastcity.command.picture import Picture
from everylastcity.command.reflexes import reflexes_of
from everylastcity.content.ruleset import FULL
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.conduct import Reflex
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.orders import Join, SetPosture, Split
from everylastcity.protocol.postures import HELD_UP, Raze
from everylastcity.protocol.refusals import Refusal
from everylastcity.rules import troops
from everylastcity.rules.economy import pool_cap, refund
from everylastcity.rules.figures import Figure
from everylastcity.rules.supply import attrition
from everylastcity.rules.works import work_needed

#: A revolt this many turns off is worth a warning at End turn.
_IMMINENT = 2


@dataclass(frozen=True, slots=True)
class UnitReport:
    """One of the seat's units. `join` is the order that would join it with others, if any would.

    `attrition` is what it loses this turn if it stays isolated. `area` has the hexes that its own
    job covers; a Formation's is in `Advice.areas`. It can go aboard the ships in `can_board`.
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
    """A likely mistake, which the player can still put right this turn."""

    about: Literal["revolt", "city_open", "cadre_exposed"]
    tile: Tile


@dataclass(frozen=True, slots=True)
class Advice:
    """Everything that the client shows beside the View itself.

    `areas` has the hexes that each Formation's job covers, and `work_needed` goes by worksite.
    """

    ledger: Ledger
    cities: dict[Tile, CityReport]
    arrivals: dict[Tile, tuple[Arrival, ...]]
    units: dict[UnitId, UnitReport]
    plans: tuple[Plan, ...]
    alerts: tuple[Alert, ...]
    dispatch: tuple[DispatchItem, ...]
    board: tuple[Entry, ...]
    brakes: Brakes
    coach: tuple[Step, ...]
    areas: dict[int, tuple[Tile, ...]]
    work_needed: tuple[int, ...]
    race: Race


def advise(prospects: Prospects) -> Advice:
    """The Advice for a View."""
    view, forces = prospects.view, prospects.forces
    cap = pool_cap(view.rules, forces)
    cities = {tile: city_report(prospects, city, cap) for tile, city in forces.cities.items()}
    totals = ledger(prospects, cities)
    return Advice(
        ledger=totals,
        cities=cities,
        arrivals=arrivals(prospects, cities, totals),
        units={number: _unit_report(prospects, unit) for number, unit in forces.units.items()},
        plans=tuple(prospects.plans.values()),
        alerts=_alerts(prospects, cities),
        dispatch=dispatch(view),
        board=order_board(prospects, cities),
        brakes=brakes(prospects, cities, totals.owed),
        coach=steps_done(view),
        areas={
            number: area_of(prospects.picture, formation.tasks[0].posture)
            for number, formation in forces.formations.items()
            if formation.tasks
        },
        work_needed=tuple(
            work_needed(view.rules, site.what, view.knowledge.ground.get(site.tile, 0))
            for site in forces.worksites
        ),
        race=race(view),
    )


def _unit_report(prospects: Prospects, unit: Unit) -> UnitReport:
    picture, rules, vetting = prospects.picture, prospects.rules, prospects.vetting
    alike = [
        each.id
        for each in picture.field.stacks[unit.tile]
        if each.type == unit.type and unit.aboard is None
    ]
    join = Join(tuple(alike))
    beside = (unit.tile, *picture.grid.neighbours(unit.tile))
    ships = (s for t in beside for s in picture.field.stacks.get(t, ()) if s.owner == unit.owner)
    mobile = rules.units[unit.type].gait != "fixed" and unit.aboard is None
    return UnitReport(
        needs_orders=_needs_orders(picture, unit),
        initiative=troops.initiative(rules, unit),
        move=troops.move_points(rules, unit),
        breaks_at=troops.break_point(rules, unit),
        grade=troops.grade_of(rules, unit),
        refund=refund(rules, picture.forces, unit),
        can_split=vetting.refusal(Split(unit.id)) is None,
        join=join if alike[1:] and vetting.refusal(join) is None else None,
        area=() if unit.in_step else area_of(picture, unit.posture),
        attrition=attrition(rules, unit, unit.cut_off + 1) if unit.cut_off else 0,
        raze_refusal=vetting.refusal(SetPosture((unit.id,), Raze())),
        can_board=tuple(
            ship.id
            for ship in (ships if mobile else ())
            if rules.units[ship.type].gait == "ship" and picture.field.berths(ship, unit) > 0
        ),
        reflexes=reflexes_of(rules, unit),
    )


def _needs_orders(picture: Picture, unit: Unit) -> bool:
    if unit.routed or unit.emplaced or picture.rules.units[unit.type].gait == "fixed":
        return False
    if unit.posture or unit.response:
        return unit.status in HELD_UP
    if unit.in_step or (
        unit.aboard is not None and troops.domain_of(picture.rules, unit) == "land"
    ):
        return False
    if troops.has(picture.rules, unit, "govern"):
        raw = [city.tile for city in picture.forces.cities.values() if city.integration < FULL]
        return bool(raw) and unit.tile not in raw
    return unit.stance != "hold"


def _alerts(prospects: Prospects, cities: dict[Tile, CityReport]) -> tuple[Alert, ...]:
    picture, rules, after = prospects.picture, prospects.rules, prospects.places
    guarded = {
        tile: None
        for unit, tile in after.items()
        if rules.units[unit.type].defends and unit.aboard is None
    }
    raiders = [
        enemy
        for enemy in picture.believed.values()
        if troops.is_armed(rules, enemy) and troops.domain_of(rules, enemy) == "land"
    ]

    def exposed(tile: Tile, raiders: list[Unit]) -> bool:
        return tile not in guarded and any(
            picture.grid.distance(enemy.tile, tile) <= troops.move_points(rules, enemy)
            for enemy in raiders
        )

    takers = [enemy for enemy in raiders if troops.can_capture(rules, enemy, claimed=False)]
    cadres = [unit for unit in after if troops.has(rules, unit, "govern") and unit.aboard is None]
    revolts = {tile: report.forecast.revolt for tile, report in cities.items()}
    return (
        *(Alert("revolt", tile) for tile, turns in revolts.items() if turns and turns <= _IMMINENT),
        *(Alert("city_open", tile) for tile in cities if exposed(tile, takers)),
        *(Alert("cadre_exposed", unit.tile) for unit in cadres if exposed(after[unit], raiders)),
    )
