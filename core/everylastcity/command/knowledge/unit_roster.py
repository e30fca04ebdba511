"""Finds the units that have a shared job or an ability, without a scan for each decision."""

from weakref import WeakKeyDictionary

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.unit_schema import Ability
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Embark, Invade


class _Roster:
    """One seat's units by type, and by each crossing that is their job or is in their stack."""

    def __init__(self, picture: Picture) -> None:
        self.stamp = _stamp(picture)
        self.by_type: dict[str, list[Unit]] = {}
        self.by_crossing: dict[Embark | Invade, dict[Unit, None]] = {}
        for unit in picture.forces.units.values():
            self.by_type.setdefault(unit.type, []).append(unit)
            if isinstance(unit.posture, _CROSSINGS):
                self.by_crossing.setdefault(unit.posture, {})[unit] = None
            for task in unit.stack:
                if isinstance(task.posture, _CROSSINGS):
                    self.by_crossing.setdefault(task.posture, {})[unit] = None


_CROSSINGS = Embark, Invade
_rosters: WeakKeyDictionary[Picture, _Roster] = WeakKeyDictionary()


def _stamp(picture: Picture) -> tuple[int, int]:
    """Return a value that changes with the turn, and when a unit is added."""
    return picture.turn, next(reversed(picture.forces.units), 0)


def _roster(picture: Picture) -> _Roster:
    roster = _rosters.get(picture)
    if roster is None or roster.stamp != _stamp(picture):
        roster = _rosters[picture] = _Roster(picture)
    return roster


def forget_roster(picture: Picture) -> None:
    """Call this after giving a unit an Embark or an Invade that was not in its order stack."""
    _rosters.pop(picture, None)


def units_crossing(picture: Picture, job: Embark | Invade) -> list[Unit]:
    """Return the units whose own Posture is `job`, even if a Reflex has suspended it."""
    alive, listed = picture.forces.units, _roster(picture).by_crossing.get(job, ())
    return [unit for unit in listed if unit.id in alive and unit.posture == job]


def units_with(picture: Picture, ability: Ability) -> list[Unit]:
    """Return the seat's units that have an ability."""
    alive, kinds = picture.forces.units, picture.rules.units
    return [
        unit
        for kind, units in _roster(picture).by_type.items()
        if ability in kinds[kind].abilities
        for unit in units
        if unit.id in alive
    ]
