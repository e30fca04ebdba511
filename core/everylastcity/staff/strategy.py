"""Strategy: which Track to play for and against whom, when to digest, and what to arm with."""

from collections import Counter

from everylastcity.advisor.race import threats
from everylastcity.content.ruleset import Ruleset
from everylastcity.content.victory import CONQUEST, ULTIMATUM, Measure
from everylastcity.kernel.hexes import grid_of
from everylastcity.protocol.scores import Track
from everylastcity.protocol.setup import Seat
from everylastcity.protocol.view import View
from everylastcity.rules.cities import is_settled
from everylastcity.staff.habits import Habits
from everylastcity.staff.intelligence import Intelligence
from everylastcity.staff.memory import Memory
from everylastcity.staff.report import Aim, Arm, Strategy

#: A type with one of these pays for something that an army's line has no use for.
_SPECIALISTS = "recon", "engineer", "flak", "airborne", "amphibious", "irregular"


def choose_strategy(view: View, intel: Intelligence, habits: Habits, memory: Memory) -> Strategy:
    """This turn's Strategy. It keeps its Track and its rival unless others are clearly better."""
    last = memory.report.strategy if memory.report else None
    rival = _rival(view, intel, habits, last.rival if last else None)
    memory.despair = memory.despair + 1 if _is_hopeless(view, intel, habits) else 0
    return Strategy(
        _aim(view, intel, habits, memory, rival),
        _track(view, habits, last.track if last else None),
        rival,
        _arms(view, intel, habits, memory),
    )


def measure_of(rules: Ruleset, track: str) -> Measure:
    """What a Track counts."""
    return "standing" if track == ULTIMATUM else rules.victory.track(track).measure


def arm_of(rules: Ruleset, item: str) -> Arm | None:
    """The arm of an army that a type serves in, if it does."""
    abilities = rules.units[item].abilities if item in rules.units else ()
    if "combat" not in abilities or any(each in abilities for each in _SPECIALISTS):
        return None
    return "gun" if "support" in abilities else "shock" if "exploit" in abilities else "line"


def _track(view: View, habits: Habits, last: str | None) -> str:
    """The Track with the least left to do, for how hard each part of it is."""

    def toil(track: Track) -> int:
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
    return min(tracks, key=toil).name


def _rival(view: View, intel: Intelligence, habits: Habits, last: Seat | None) -> Seat | None:
    """The seat on Vigil, or else the one that is nearest and weakest."""
    if habits.vigil_value > 100 and (urgent := threats(view)):
        return urgent[0].seat
    distance, own = grid_of(view.atlas.width, view.atlas.height).distance, view.forces.cities
    gaps: dict[Seat, int] = {}
    for tile, city in view.knowledge.cities.items():
        if city.owner in intel.armies:
            gap = min((distance(tile, other) for other in own), default=0)
            gaps[city.owner] = min(gap, gaps.get(city.owner, gap))

    def toil(seat: Seat) -> int:
        steady = 100 - habits.resolve * (seat == last)
        return (gaps[seat] + habits.threat_range) * (intel.armies[seat] + intel.own) * steady

    return min(gaps, key=toil, default=None)


def _aim(
    view: View, intel: Intelligence, habits: Habits, memory: Memory, rival: Seat | None
) -> Aim:
    if memory.despair > habits.despair_turns:
        return "concede"
    if habits.vigil_value > 100 and threats(view):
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
    return "attack" if 100 * intel.own >= habits.daring * intel.armies[rival] else "defend"


def _is_hopeless(view: View, intel: Intelligence, habits: Habits) -> bool:
    """Only a last rival is conceded to. Leaving a wider war would hand it to a neighbour."""
    if len(intel.armies) != 1 or not habits.hopeless_ratio or view.scenario:
        return False
    ((seat, army),) = intel.armies.items()
    own, other = view.seats[view.seat], view.seats[seat]
    near = any(
        2 * track.have >= track.need
        for track in own.tracks
        if measure_of(view.rules, track.name) not in ("turns", "capitals")
    )
    outmatched = 100 * army > habits.hopeless_ratio * intel.own
    return outmatched and not near and 100 * other.standing > habits.hopeless_ratio * own.standing


def _arms(view: View, intel: Intelligence, habits: Habits, memory: Memory) -> dict[Arm, int]:
    """The usual shares, leaning toward the answer to what has been seen.

    Shock troops ride down guns, guns break up a line, and a line outlasts shock troops.
    """
    seen = Counter(arm_of(view.rules, name) for name in memory.dossier.values())
    total = seen["line"] + seen["gun"] + seen["shock"]
    answers: dict[Arm, Arm] = {"shock": "gun", "gun": "line", "line": "shock"}
    return {
        arm: share + habits.adaptation * seen[answers[arm]] // (total + habits.biggest_party)
        for arm, share in habits.arms.items()
        if share
    }
