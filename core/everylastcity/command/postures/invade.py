"""The Invade Posture: what troops, Transports and escorts do in one landing.

Nothing is stored. Each unit's action is computed from where all the units of the landing are, so a
unit that is lost or stopped needs no cleaning up.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.choose_attack import attack, attack_score
from everylastcity.command.postures.patrol_escort_support import follow_ward
from everylastcity.command.routing.boarding_points import (
    QUAY_RADIUS,
    board,
    choose_quay,
    is_coming,
    is_near_ship,
    land_of,
    moor,
    wait_at,
)
from everylastcity.command.routing.landing_beaches import Beach, is_beach_lost
from everylastcity.command.routing.sea_routes import reachable_water_from
from everylastcity.command.unit_actions import Action, AttackHex, Finish, Stand, Walk
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.order_refusals import Inability
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.protocol.postures import Defend, ExtendSupply, Govern, Invade, Posture, Take
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of, is_armed

#: The type of `definitions.inability`. It is passed in because that module imports this one.
_InabilityTest: TypeAlias = Callable[[Ruleset, Forces, Unit, Posture], Inability | None]


class Landing:
    """All of a seat's units that have Invade for one beach.

    `troops` are the ground units that have not landed, and `waiting` are those of them that have
    not boarded.
    """

    def __init__(self, picture: Picture, posture: Invade, member: Unit | None = None) -> None:
        rules = picture.rules
        self._picture = picture
        self._posture = posture
        self._beach = Beach(picture, posture.beach)
        party = {u.id: u for u in picture.roster().crossing(posture) if not u.response}
        party |= {member.id: member} if member else {}
        self.troops = [
            unit
            for unit in party.values()
            if domain_of(rules, unit) == "land"
            and (unit.aboard is not None or unit.tile not in self._beach.land)
        ]
        self.waiting = [unit for unit in self.troops if unit.aboard is None]
        self._party = list(party.values())
        self._afloat = [unit for unit in party.values() if domain_of(rules, unit) == "sea"]

    @cached_property
    def ships(self) -> list[Unit]:
        """The Transports that may be able to reach the beach."""
        kinds = self._picture.rules.units
        return [ship for ship in self._afloat if kinds[ship.type].carries and self.is_open_to(ship)]

    @cached_property
    def escorts(self) -> list[Unit]:
        """The armed ships that are not among `ships`."""
        return [s for s in self._afloat if s not in self.ships and is_armed(self._picture.rules, s)]

    @cached_property
    def is_lost(self) -> bool:
        """Whether the beach has been lost, and the player has not given the order again since."""
        return is_beach_lost(self._party)

    def note_beachhead(self) -> None:
        """Record in the landing's units whether their seat holds the beach, or has lost it."""
        self._beach.note_holder(self._party)

    def is_open_to(self, ship: Unit) -> bool:
        """Return whether a ship may be able to reach the beach."""
        return ship.tile in self._approaches

    @cached_property
    def _approaches(self) -> TileSet:
        return reachable_water_from(self._picture, self._beach.land)

    def action_for(self, unit: Unit, allowance: MoveAllowance, inability: _InabilityTest) -> Action:
        """Return the next action of one of the landing's units."""
        if unit in self._afloat:
            if not self.troops:
                return Finish("relieved")
            if self._picture.rules.units[unit.type].carries:
                if self.is_lost:
                    return Stand("beach_lost")
                return self._carry(unit, allowance) if unit in self.ships else Stand("unreachable")
            return self._cover(unit, allowance)
        if unit not in self.troops:
            return Finish("landed", self._job_ashore(unit, inability))
        if self.is_lost:
            return Stand("beach_lost")
        return (
            self._go_aboard(unit, allowance) if unit.aboard is None else self._land(unit, allowance)
        )

    @cached_property
    def _boarding_point(self) -> tuple[Tile | None, list[Unit]]:
        """The quay, and the troops that gather there. Troops on other land are fetched later."""
        picture, left = self._picture, self.waiting
        while left and self.ships:
            land = land_of(picture, left[0])
            here = [unit for unit in left if unit.tile in land]
            began = [u for u in self.troops if u.anchor is not None and u.anchor in land]
            for ship in self.ships:
                quay = choose_quay(picture, began or here, ship, self._beach.land)
                if quay is not None:
                    return quay, here
            left = [unit for unit in left if unit.tile not in land]
        return None, []

    def pickup(self) -> Tile | None:
        """Return where the waiting troops will board, or None if none wait or no ship can come."""
        loading = (s.tile for s in self.ships if all(self._takes_on(s, u) for u in self.waiting))
        return next(loading, self._boarding_point[0]) if self.waiting else None

    def _go_aboard(self, unit: Unit, allowance: MoveAllowance) -> Action:
        picture, distance = self._picture, self._picture.grid.distance
        if not self.ships:
            return Stand("no_ships")
        ready = [ship for ship in self.ships if self._takes_on(ship, unit)]
        if ready:
            nearest = min(
                ready,
                key=lambda ship: (max(1, distance(ship.tile, unit.tile)), self._berths(ship)),
            )
            return board(picture, unit, nearest, allowance)
        quay, troops = self._boarding_point
        if quay is None:
            return Stand("unreachable")
        return wait_at(picture, unit, quay, allowance) if unit in troops else Stand("awaiting_ship")

    def _berths(self, ship: Unit) -> int:
        return self._picture.field.free_berths(ship, self.troops[0])

    def _takes_on(self, ship: Unit, unit: Unit) -> bool:
        """Return whether a ship has room, is near a unit, and is there to load."""
        picture = self._picture
        if not (is_near_ship(picture, ship, unit, self.waiting) and self._berths(ship) > 0):
            return False
        if ship.status in ("ordered", "loading"):
            return True
        quay, _ = self._boarding_point
        return quay is not None and picture.grid.distance(ship.tile, quay) <= QUAY_RADIUS

    def _land(self, unit: Unit, allowance: MoveAllowance) -> Action:
        picture, grid = self._picture, self._picture.grid
        ship = picture.forces.units[unit.aboard or 0]
        if (place := self._beach.landing_hex(unit, ship)) is not None:
            return Stand("landing") if allowance.spent else Walk((place,))
        if ship.tile in self._beach.land.grown():
            _, held = self._beach.landing_hexes(unit, ship)
            if beside := [tile for tile in grid.neighbours(ship.tile) if tile in held]:
                return self._storm(unit, beside)
        if self._posture in (ship.job, ship.posture):
            return Stand("aboard")
        # Its ship has been stopped or given another job.
        for other in self.ships:
            if grid.distance(other.tile, unit.tile) <= 1 and self._berths(other) > 0:
                return board(picture, unit, other, allowance)
        return Stand("no_ships")

    def _storm(self, unit: Unit, held: list[Tile]) -> Action:
        """Attack the weakest enemy-held hex of the shore, if the odds allow."""
        picture = self._picture
        target = max(held, key=lambda tile: attack_score(picture, unit, tile))
        if attack_score(picture, unit, target):
            strike = attack(picture, unit, target, "in_the_way")
            if isinstance(strike, AttackHex):
                return strike
        return Stand("beach_held")

    def _carry(self, ship: Unit, allowance: MoveAllowance) -> Action:
        picture = self._picture
        cargo = [unit for unit in self.troops if unit.aboard == ship.id]
        if cargo and ship.tile in self._beach.land.grown():
            return self._beach.deliver(ship, cargo, allowance)
        if any(is_coming(unit) and self._takes_on(ship, unit) for unit in self.waiting):
            return Stand("loading")
        quay, troops = self._boarding_point
        if (
            quay is not None
            and self._is_needed(ship)
            and (not cargo or self._waits_for_troops(ship))
        ):
            return moor(picture, ship, quay, troops, allowance) or Stand("loading")
        if not cargo:
            return Stand("no_work") if self.waiting else Finish("relieved")
        if not allowance.moved and self._awaits_convoy(ship):
            return Stand("keeping_pace")
        return self._beach.deliver(ship, cargo, allowance)

    def _is_needed(self, ship: Unit) -> bool:
        """Return whether a ship has room, and the ships nearer the quay cannot take everyone."""
        (quay, troops), distance = self._boarding_point, self._picture.grid.distance
        able = [other for other in self.ships if other is ship or is_coming(other)]
        able.sort(key=lambda other: (distance(other.tile, quay or 0), self._berths(other)))
        ahead = sum(map(self._berths, able[: able.index(ship)]))
        return self._berths(ship) > 0 and ahead < len(troops)

    def _waits_for_troops(self, ship: Unit) -> bool:
        """Return whether a ship is still by the quay, with troops worth waiting for.

        A ship with room waits for any unit that will arrive before the ship could return. A full
        ship waits only for units that are close.
        """
        (quay, troops), picture = self._boarding_point, self._picture
        kinds, near = picture.rules.units, picture.rules.sea.muster_radius
        if quay is None or picture.grid.distance(ship.tile, quay) > near:
            return False
        turns = 2 * picture.grid.distance(quay, self._beach.tile) // kinds[ship.type].move
        if self._berths(ship) <= 0:
            near, turns = QUAY_RADIUS, picture.rules.command.patience
        return any(
            picture.grid.distance(unit.tile, quay) <= max(near, turns * kinds[unit.type].move)
            for unit in filter(is_coming, troops)
        )

    def _awaits_convoy(self, ship: Unit) -> bool:
        """Return whether a loaded ship waits for a nearby ship to load, or for an escort."""
        rules, distance = self._picture.rules, self._picture.grid.distance
        near = [s for s in self.ships if distance(s.tile, ship.tile) <= rules.sea.muster_radius]
        if self._waits_for_troops(ship) and any(is_coming(s) and self._is_needed(s) for s in near):
            return True
        flagship, escorts = self._flagship(), self.escorts
        gaps = [distance(escort.tile, flagship.tile) for escort in escorts]
        closing = any(is_coming(each) and each.status != "on_station" for each in escorts)
        return flagship in near and closing and min(gaps) > rules.sea.escort_within

    def _flagship(self) -> Unit:
        """Return the ship that the escorts follow: the first that has troops aboard."""
        laden = [unit.aboard for unit in self.troops]
        return min(self.ships, key=lambda ship: (ship.id not in laden, ship.id))

    def _cover(self, ship: Unit, allowance: MoveAllowance) -> Action:
        if not self.ships:
            return Stand("no_ships")
        return follow_ward(self._picture, ship, self._flagship(), allowance)

    def _job_ashore(self, unit: Unit, inability: _InabilityTest) -> Posture | None:
        """Return a unit's job after landing.

        It takes a city by the beach, holds the beach, governs or extends supply: the first of these
        that it can do.
        """
        picture, beach = self._picture, self._beach.tile
        cities = [t for t in self._beach.head if picture.field.is_foreign_city(t, picture.seat)]
        cities.sort(key=lambda tile: picture.grid.distance(tile, beach))
        hold = Defend(self._beach.post_for(unit), picture.rules.sea.beach_radius)
        jobs: list[Posture] = [*map(Take, cities), hold, Govern(), ExtendSupply()]
        return next(
            (j for j in jobs if not inability(picture.rules, picture.forces, unit, j)), None
        )
