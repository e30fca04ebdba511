"""Finds the units that have a shared job or an ability, without a scan for each decision."""

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.unit_schema import Ability
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.protocol.postures import Embark, Invade

_CROSSINGS = Embark, Invade


class UnitRoster:
    """One seat's units by type, and by each crossing that is their job or is in their stack."""

    def __init__(self, rules: Ruleset, forces: Forces) -> None:
        self._kinds = rules.units
        self._alive = forces.units
        self._newest = next(reversed(forces.units), 0)
        self._by_type: dict[str, list[Unit]] = {}
        self._by_crossing: dict[Embark | Invade, dict[Unit, None]] = {}
        for unit in forces.units.values():
            self._by_type.setdefault(unit.type, []).append(unit)
            if isinstance(unit.posture, _CROSSINGS):
                self._by_crossing.setdefault(unit.posture, {})[unit] = None
            for task in unit.stack:
                if isinstance(task.posture, _CROSSINGS):
                    self._by_crossing.setdefault(task.posture, {})[unit] = None

    def is_complete(self) -> bool:
        """Return whether no unit has been added since the roster was made."""
        return self._newest == next(reversed(self._alive), 0)

    def crossing(self, job: Embark | Invade) -> list[Unit]:
        """Return the units whose own Posture is `job`, even if a Reflex has suspended it."""
        listed = self._by_crossing.get(job, ())
        return [unit for unit in listed if unit.id in self._alive and unit.posture == job]

    def having(self, ability: Ability) -> list[Unit]:
        """Return the units that have an ability."""
        return [
            unit
            for kind, units in self._by_type.items()
            if ability in self._kinds[kind].abilities
            for unit in units
            if unit.id in self._alive
        ]
