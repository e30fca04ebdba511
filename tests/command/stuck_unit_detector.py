"""Checks one seat's units every turn for any that is stuck, loops or idles unreported.

It reads only Views, and compares each unit's status with what the seat can see.
"""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from typing import get_args

from everylastcity.command.long_waits import is_held_up
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.protocol import postures
from everylastcity.protocol.events import Captured, Fought, Halted
from everylastcity.protocol.postures import FAILED, HELD_UP, WAITING, Reason, places_of
from everylastcity.rules.unit_capabilities import full_strength

#: A unit may stay on one hex for this many turns while its status says that it is moving.
PATIENCE = 6
#: A cycle of up to this many turns, repeated three times with no fight or capture, is a loop.
MAX_CYCLE_TURNS = 8
#: A unit's post is no further than this from a hex that its job names.
NEAR = 8

REASONS = get_args(Reason)
WITHOUT_A_JOB = REASONS[REASONS.index("awaiting_orders") :]
ON_ITS_WAY = ("ordered", "marching", "going_round", "keeping_pace", "queuing", "alerted", "no_room")
KEEPING_OUT = {"enemy_reach", "aircraft_reach"}
#: The Postures in which repeating a cycle is normal.
ROUNDS = postures.Patrol | postures.Ferry | postures.WardPosture


@dataclass(frozen=True)
class UnitSnapshot:
    tile: int
    job: object
    status: str
    fought: bool
    condition: tuple[int, int]


class StuckUnitDetector:
    """Call `see` with each turn's View.

    `faults` lists what is wrong, and `said` counts statuses.
    """

    def __init__(self):
        self.faults = []
        self.said = Counter()
        self._idle, self._unlisted = {}, Counter()
        self._past = defaultdict(lambda: deque(maxlen=3 * MAX_CYCLE_TURNS))

    def see(self, view):
        self._view, self._grid = view, grid_of(view.atlas.width, view.atlas.height)
        fights = [event for event in view.events if isinstance(event, Fought)]
        fought = {party.id for fight in fights for party in (fight.attacker, fight.defender)}
        taken = {event.city for event in view.events if isinstance(event, Captured)}
        # A revolt puts the units in a city on the hexes next to it.
        taken |= {tile for city in taken for tile in self._grid.neighbours(city)}
        fought |= {unit.id for unit in view.forces.units.values() if unit.tile in taken}
        self._told = {(e.unit.id, e.reason) for e in view.events if isinstance(e, Halted)}
        for unit in view.forces.units.values():
            if view.rules.units[unit.type].gait == "fixed":
                continue
            condition = unit.strength, unit.disorder
            self._past[unit.id].append(
                UnitSnapshot(unit.tile, unit.posture, unit.status, unit.id in fought, condition)
            )
            past = list(self._past[unit.id])
            self.said[unit.status] += 1
            checks = self._jams, self._loops, self._idles, self._lies
            for check in (*checks, self._is_silent, self._waits_unreported):
                if fault := check(unit, past):
                    where = f"{unit.type} {unit.id} at {self._grid.column_row(unit.tile)}"
                    says = f"on {unit.job}, saying {unit.status}"
                    self.faults.append(f"turn {view.turn - 1}: {where} {fault} {says}")
        return self

    def _enemy_within(self, tile, hexes):
        contacts = self._view.knowledge.contacts.values()
        return any(self._grid.distance(tile, each.tile) <= hexes for each in contacts)

    def _jams(self, unit, past):
        """Find a unit that makes no progress.

        Queueing behind units that fight is allowed, and so is a Patrol that goes round in one turn.
        """
        recent = past[-PATIENCE:]
        stuck = len(recent) == PATIENCE and all(
            (each.tile, each.job) == (unit.tile, unit.posture) and each.status in ON_ITS_WAY
            for each in recent
        )
        if not stuck or (isinstance(unit.posture, postures.Patrol) and unit.deeds):
            return None
        queueing = "no_room" in (each.status for each in recent)
        return not (queueing and self._enemy_within(unit.tile, 3)) and "jams"

    def _loops(self, unit, past):
        for period in range(2, MAX_CYCLE_TURNS + 1):
            recent = past[-3 * period :]
            tiles = [each.tile for each in recent]
            repeats = len(tiles) == 3 * period and tiles == tiles[:period] * 3
            quiet = not any(each.fought for each in recent)
            if repeats and quiet and len(set(tiles)) > 1 and not self._goes_rounds(unit):
                return f"loops every {period} turns"
        return None

    def _goes_rounds(self, unit):
        ship = self._view.forces.units.get(unit.aboard)
        return isinstance((ship or unit).posture, ROUNDS)

    def _idles(self, unit, past):
        """Find a member that has no job, although its Formation's task is endless."""
        formation = self._view.forces.formations.get(unit.formation)
        if not (formation and formation.tasks and unit.in_step):
            return None
        recent = past[-PATIENCE:]
        jobless = len(recent) == PATIENCE and not any(each.job for each in recent)
        return jobless and formation.tasks[0].posture.endless and "idles"

    def _is_silent(self, unit, past):
        """Find a unit that was held up or gave up, with no report of it in the same turn."""
        new = len(past) > 1 and past[-2].status != unit.status
        news = new and unit.status in (*HELD_UP, *FAILED)
        same = {unit.status, past[-2].status} == KEEPING_OUT if new else False
        same |= new and past[-2].status == "queuing" and self._idle.get(unit.id, (0, False))[1]
        return news and not same and (unit.id, unit.status) not in self._told and "does not report"

    def _waits_unreported(self, unit, past):
        """Find a unit that has done nothing for long, and never said so or is not listed."""
        view, job = self._view, unit.job
        if not job or unit.deeds or unit.routed or unit.status in ("on_station", "ordered"):
            self._idle.pop(unit.id, None)
            return None
        turns, told = self._idle.get(unit.id, (0, False))
        # `_is_silent` checks that each hold-up is reported when it begins.
        told = told or unit.status in HELD_UP or any(n == unit.id for n, _ in self._told)
        if unit.status in WAITING and self._has_hope(unit, past):
            turns = -1
        self._idle[unit.id] = turns + 1, told
        listed = is_held_up(view.rules, unit, view.turn)
        self._unlisted[unit.id] = 0 if listed or turns <= 0 else self._unlisted[unit.id] + 1
        if turns >= PATIENCE and not told:
            return "waits in silence"
        return self._unlisted[unit.id] >= PATIENCE and "is not on the Order Board"

    def _has_hope(self, unit, past):
        """Return whether a waiting unit is not needed, or something is being done for it."""
        view, job = self._view, unit.job
        units = view.forces.units.values()
        if unit.status == "recovering":
            return len(past) < 2 or past[-1].fought or past[-1].condition != past[-2].condition
        if unit.status == "no_work" and isinstance(job, postures.Govern):
            cadres = [each for each in units if each.type == "cadre"]
            served = {getattr(each.posture, "city", each.tile) for each in cadres}
            wanting = [c for c in view.forces.cities.values() if c.integration < 100]
            restless = view.forces.cities.get(unit.tile)
            return all(c.tile in served for c in wanting) or (restless and restless.unrest)
        if unit.status == "no_work" and not isinstance(job, postures.Invade):
            return not getattr(job, "toward", None)
        ship = view.forces.units.get(unit.aboard or getattr(job, "ship", None))
        if ship and unit.aboard and ship.status in HELD_UP:
            return True
        jobs = (job, postures.Embark(unit.id), *([postures.Embark(ship.id)] if ship else []))
        return any(each.deeds for each in units if each is ship or each.posture in jobs)

    def _lies(self, unit, past):
        return not self._is_true(unit, past) and "gives a false reason"

    def _is_true(self, unit, past):
        view, job = self._view, unit.job
        if unit.routed or unit.status == "routed":
            return unit.routed and unit.status == "routed"
        if not (job or unit.response):
            return unit.status in (*WITHOUT_A_JOB, "aboard")
        if unit.status in WITHOUT_A_JOB:
            return False
        # The Reckoning may have changed things since the status was set, so allow a turn's delay.
        steady = len(past) > 2 and past[-3] == past[-2] == past[-1]
        match unit.status if steady else None:
            case "recovering":
                return unit.strength < full_strength(unit) and unit.supply != "supplied"
            case "resupplying":
                return unit.supply != "supplied"
            case "attacking":
                return past[-1].fought
            case "outmatched":
                return self._enemy_within(unit.tile, 3)
            case "danger" | "needs_escort" | "enemy_reach" | "aircraft_reach":
                foreign = len(view.knowledge.cities) > len(view.forces.cities)
                return bool(view.knowledge.contacts) or foreign
            case "on_station" if isinstance(job, postures.Defend):
                return self._grid.distance(unit.tile, job.centre) <= NEAR
            case "on_station" if isinstance(job, postures.HoldLine):
                ends = places_of(job)
                legs = zip(ends, (*ends[1:], ends[-1]), strict=True)
                line = [tile for a, b in legs for tile in (a, *self._grid.straight_path(a, b))]
                return min(self._grid.distance(unit.tile, tile) for tile in line) <= NEAR
        return True
