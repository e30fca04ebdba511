"""Invade: the parts that troops, Transports and escorts play in one landing.

Nothing is stored. Who sails in which ship is worked out afresh from where all those bound for the
beach are, so a unit that is lost or stopped leaves no claim behind.
"""

from everylastcity.command.actions import Action, Attack, Finish, GoAboard, Stand, Walk
from everylastcity.command.aptitude import inability
from everylastcity.command.fighting import attack, observed_defender, prospect
from everylastcity.command.guarding import shadow
from everylastcity.command.picture import Picture
from everylastcity.command.shipping import (
    beachhead,
    deliver,
    fetch,
    landing_places,
    meet,
    nearest_of,
)
from everylastcity.command.travel import close_on
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import (
    HELD_UP,
    Defend,
    ExtendSupply,
    Govern,
    Invade,
    Posture,
    Take,
)
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, is_armed


class Landing:
    """All of a seat's units that are bound for one beach. `waiting` are the troops yet to board."""

    def __init__(self, picture: Picture, posture: Invade, member: Unit | None = None) -> None:
        rules = picture.rules
        self._picture = picture
        self._beach = posture.beach
        self._head = beachhead(picture, posture.beach)
        party = {u.id: u for u in picture.forces.units.values() if u.job == posture}
        party |= {member.id: member} if member else {}
        ashore = [u for u in party.values() if u.aboard is None and u.tile in self._head]
        self.troops = [
            u for u in party.values() if domain_of(rules, u) == "land" and u not in ashore
        ]
        self.waiting = [unit for unit in self.troops if unit.aboard is None]
        afloat = [unit for unit in party.values() if domain_of(rules, unit) == "sea"]
        self.ships = [ship for ship in afloat if rules.units[ship.type].carries]
        self._escorts = [s for s in afloat if s not in self.ships and is_armed(rules, s)]

    def part_of(self, unit: Unit, stride: Stride) -> Action:
        """What one of the party does next."""
        if unit in self.ships:
            return self._carry(unit, stride)
        if domain_of(self._picture.rules, unit) == "sea":
            return self._cover(unit, stride)
        if unit not in self.troops:
            return Finish("landed", self._sequel(unit))
        return self._go_aboard(unit, stride) if unit.aboard is None else self._land(unit, stride)

    def _loads(self) -> dict[Unit, list[Unit]]:
        """Who is to board each ship. One with cargo takes only those who are near and able."""
        picture, distance = self._picture, self._picture.grid.distance
        field, near = picture.field, picture.rules.sea.muster_radius
        loads: dict[Unit, list[Unit]] = {ship: [] for ship in self.ships}
        pairs = sorted(
            ((unit, ship) for unit in self.waiting for ship in self.ships),
            key=lambda pair: (distance(pair[0].tile, pair[1].tile), pair[0].id, pair[1].id),
        )
        placed: list[Unit] = []
        arrived = self._head.grown()
        for unit, ship in pairs:
            far = distance(unit.tile, ship.tile) > near or unit.status in HELD_UP
            if field.cargo(ship) and (far or ship.tile in arrived):
                continue
            if unit not in placed and len(loads[ship]) < field.berths(ship, unit):
                loads[ship].append(unit)
                placed.append(unit)
        return loads

    def _go_aboard(self, unit: Unit, stride: Stride) -> Action:
        picture = self._picture
        if not self.ships:
            return Stand("no_ships")
        for ship, load in self._loads().items():
            if unit in load:
                return meet(picture, unit, ship, nearest_of(picture, ship, load), stride)
        return Stand("awaiting_ship")

    def _land(self, unit: Unit, stride: Stride) -> Action:
        picture, grid = self._picture, self._picture.grid
        if places := landing_places(picture, unit, self._head):
            best = min(places, key=lambda tile: grid.distance(tile, self._beach))
            return Stand("landing") if stride.spent else Walk((best,))
        beside = [tile for tile in grid.neighbours(unit.tile) if tile in self._head]
        if held := [tile for tile in beside if observed_defender(picture, tile)]:
            target = max(held, key=lambda tile: prospect(picture, unit, tile))
            blow = (
                attack(picture, unit, target, "in_the_way")
                if prospect(picture, unit, target)
                else None
            )
            return blow if isinstance(blow, Attack) else Stand("beach_held")
        if any(ship.id == unit.aboard for ship in self.ships):
            return Stand("aboard")
        # Its ship has been given other work.
        for ship in self.ships:
            if grid.distance(ship.tile, unit.tile) <= 1 and picture.field.berths(ship, unit) > 0:
                return Stand("aboard") if stride.spent else GoAboard(ship)
        return Stand("no_ships")

    def _carry(self, ship: Unit, stride: Stride) -> Action:
        picture, loads = self._picture, self._loads()
        if loads[ship]:
            return fetch(picture, ship, nearest_of(picture, ship, loads[ship]), stride)
        if not any(unit.aboard == ship.id for unit in self.troops):
            return Stand("no_work") if self.waiting else Finish("relieved")
        if ship.tile not in self._head.grown() and not stride.moved and self._awaits(ship, loads):
            return Stand("keeping_pace")
        return deliver(picture, ship, self._beach, stride)

    def _awaits(self, ship: Unit, loads: dict[Unit, list[Unit]]) -> bool:
        """Whether a loaded ship waits for another to load, or for an escort to come up."""
        sea, distance = self._picture.rules.sea, self._picture.grid.distance
        loading = any(
            distance(ship.tile, other.tile) <= sea.muster_radius
            and other.status == "loading"
            and any(unit.status not in HELD_UP for unit in load)
            for other, load in loads.items()
        )
        gaps = [distance(ship.tile, e.tile) for e in self._escorts if e.status not in HELD_UP]
        return loading or (ship is self._flagship() and min(gaps, default=0) > sea.escort_within)

    def _flagship(self) -> Unit | None:
        """The ship that the escorts keep with: the loaded one that is nearest to the beach."""
        field, distance = self._picture.field, self._picture.grid.distance
        return min(
            self.ships,
            key=lambda ship: (not field.cargo(ship), distance(ship.tile, self._beach), ship.id),
            default=None,
        )

    def _cover(self, ship: Unit, stride: Stride) -> Action:
        if not self.troops:
            return Finish("relieved")
        if flagship := self._flagship():
            return shadow(self._picture, ship, flagship, stride)
        return close_on(self._picture, ship, self.troops[0].tile, stride) or Stand("no_ships")

    def _sequel(self, unit: Unit) -> Posture | None:
        """What a unit does ashore: take a city by the beach, hold the beach, or its usual job."""
        picture = self._picture
        cities = [t for t in self._head if picture.field.is_foreign_city(t, picture.seat)]
        cities.sort(key=lambda tile: picture.grid.distance(tile, self._beach))
        hold = Defend(self._beach, picture.rules.sea.beach_radius)
        jobs: list[Posture] = [*map(Take, cities), hold, Govern(), ExtendSupply()]
        return next(
            (j for j in jobs if not inability(picture.rules, picture.forces, unit, j)), None
        )
