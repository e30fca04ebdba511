"""Strategy: chooses the AI's aim, its Track and its rival."""

from everylastcity.advisor.reports.victory_race import rival_vigils
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.victory_schema import CONQUEST, ULTIMATUM, Measure
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.seat_view import View
from everylastcity.protocol.victory_progress import TrackProgress
from everylastcity.rules.city_stats import is_settled
from everylastcity.staff.ai_decision_report import StrategicAim, Strategy
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.enemy_intelligence import Intelligence


def choose_strategy(view: View, intel: Intelligence, habits: Habits, memory: Memory) -> Strategy:
    """Return this turn's Strategy. The Track and rival change only for clearly better ones."""
    last = memory.report.strategy if memory.report else None
    rival = _choose_rival(view, intel, habits, last.rival if last else None)
    memory.despair = memory.despair + 1 if _is_hopeless(view, intel, habits) else 0
    seen = sum(memory.enemy_types.values())
    return Strategy(
        _choose_aim(view, intel, habits, memory, rival),
        _choose_track(view, habits, last.track if last else None),
        rival,
        {name: 100 * weight // seen for name, weight in memory.enemy_types.items()},
    )


def measure_of(rules: Ruleset, track: str) -> Measure:
    """Return what a Track counts."""
    return "standing" if track == ULTIMATUM else rules.victory.track(track).measure


def _choose_track(view: View, habits: Habits, last: str | None) -> str:
    """Return the Track with the least work left, weighted by how hard its measure is."""

    def effort(track: TrackProgress) -> int:
        left = 100 * max(0, track.need - track.have) // max(1, track.need)
        measure = measure_of(view.rules, track.name)
        barred = measure == "liberation" and not track.have
        hardness = habits.hardness.get(measure, 100) * (10 if barred else 1)
        return left * hardness * (100 - habits.resolve * (track.name == last))

    tracks = [
        track
        for track in view.seats[view.seat].tracks
        if track.name != ULTIMATUM and measure_of(view.rules, track.name) != "turns"
    ]
    if not tracks:
        return view.goals[0].track if view.goals else CONQUEST
    return min(tracks, key=effort).name


def _choose_rival(
    view: View, intel: Intelligence, habits: Habits, last: Seat | None
) -> Seat | None:
    """Return the seat on Vigil, or else the rival that is nearest and weakest."""
    if habits.vigil_value > 100 and (urgent := rival_vigils(view)):
        return urgent[0].seat
    distance, own = grid_of(view.atlas.width, view.atlas.height).distance, view.forces.cities
    gaps: dict[Seat, int] = {}
    for tile, city in view.knowledge.cities.items():
        if city.owner in intel.armies:
            gap = min((distance(tile, other) for other in own), default=0)
            gaps[city.owner] = min(gap, gaps.get(city.owner, gap))

    def effort(seat: Seat) -> int:
        steady = 100 - habits.resolve * (seat == last)
        return (gaps[seat] + habits.threat_range) * (intel.armies[seat] + intel.own_might) * steady

    return min(gaps, key=effort, default=None)


def _choose_aim(
    view: View, intel: Intelligence, habits: Habits, memory: Memory, rival: Seat | None
) -> StrategicAim:
    if memory.despair > habits.despair_turns:
        return "concede"
    if habits.vigil_value > 100 and rival_vigils(view):
        return "break_vigil"
    if any(track.left for track in view.seats[view.seat].tracks if track.name != ULTIMATUM):
        return "defend"
    cities = view.forces.cities.values()
    restless = [c for c in cities if c.unrest > view.rules.occupation.restless_over]
    raw = [city for city in cities if not is_settled(view.rules, city)]
    if restless and 100 * len(raw) > habits.raw_share * len(cities):
        return "digest"
    if rival is None or any(
        city.owner not in (view.seat, *intel.armies) for city in view.knowledge.cities.values()
    ):
        return "expand"
    return "attack" if 100 * intel.own_might >= habits.daring * intel.armies[rival] else "defend"


def _is_hopeless(view: View, intel: Intelligence, habits: Habits) -> bool:
    """Return whether the game looks lost.

    It never does with two or more rivals left, since conceding would hand the game to a neighbour.
    Nor does it during a rival's Vigil, which is left to finish.
    """
    if len(intel.armies) != 1 or view.scenario or rival_vigils(view):
        return False
    # The chance knows nothing of Tracks such as Keys, which a weak seat can still win.
    near = any(
        2 * track.have >= track.need
        for track in view.seats[view.seat].tracks
        if measure_of(view.rules, track.name) not in ("turns", "capitals", "standing")
    )
    outmatched = intel.own_might < sum(intel.armies.values())
    return intel.chance < habits.hopeless_chance and outmatched and not near
