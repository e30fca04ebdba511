"""`Board`: a state during a turn, and the operations that change it."""

from collections.abc import Callable

from everylastcity.command.order_stack import assign
from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.content.terrain_bits import INSTALLATIONS, PLAINS, Ground, Installation
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.events import (
    Boarded,
    Captured,
    Evacuated,
    Event,
    Fate,
    Moved,
    MovementKind,
    as_own_unit,
)
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import City, Unit, UnitId
from everylastcity.protocol.postures import ExtendSupply, Govern
from everylastcity.rules.city_stats import as_known
from everylastcity.rules.city_unrest_and_integration import city_after_capture, clamp_percent
from everylastcity.rules.theatre_automatic_builds import adopt_default
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.rules.works_and_manpower_income import manpower_in, works_in
from everylastcity.sim.observers import Observers
from everylastcity.sim.state import State


class _GroundCache(dict[Tile, Ground | None]):
    """The ground of each hex that has been asked for, with its Installations."""

    def __init__(self, terrain: Callable[[Tile], Ground | None], state: State) -> None:
        self._terrain = terrain
        self._state = state

    def __missing__(self, tile: Tile) -> Ground | None:
        ground = self._terrain(tile)
        if ground is not None:
            ground |= self._state.built.get(tile, 0)
        self[tile] = ground
        return ground


class Board:
    """The state during a turn, with position indexes and per-turn records.

    Every change is reported to `observers`. The default ones ignore it.

    `moved`, `clashed`, `shelled` and `surfaced` are ordered sets of the units to which that has
    happened this turn, and `reactions` counts each unit's. `bombarded` maps each bombarded unit to
    its attacker. A unit `in_flight` stays in the position index at its base, so that no other unit
    can take its place while it is away.
    """

    def __init__(
        self,
        rules: Ruleset,
        grid: Grid,
        terrain: Callable[[Tile], Ground | None],
        state: State,
        cities: dict[Tile, KnownCity] | None = None,
    ) -> None:
        """`terrain` gives each hex's ground, without the Installations in `state.built`.

        It gives None for a hex that an imagined state does not know. `cities` is what can be seen
        of each city, if the caller has that already. The Board changes it.
        """
        self.rules = rules
        self.state = state
        self._forces = {owner: state.forces_of(owner) for owner in state.owners()}
        self._ground = _GroundCache(terrain, state)
        self._cities = cities or {
            tile: as_known(city, owner)
            for owner in state.owners()
            for tile, city in state.forces_of(owner).cities.items()
        }
        self.field = Battlefield(rules, grid, self._ground.__getitem__, self._cities, state.units())
        self.observers = Observers()
        self._forget_turn()

    def _forget_turn(self) -> None:
        self.moved: dict[Unit, None] = {}
        self.reactions: dict[Unit, int] = {}
        self.clashed: dict[Unit, None] = {}
        self.shelled: dict[Unit, None] = {}
        self.surfaced: dict[Unit, None] = {}
        self.bombarded: dict[Unit, Unit] = {}
        self.partisan_wins: list[Unit] = []
        self.in_flight: dict[Unit, tuple[Tile, UnitId | None]] = {}

    def ground(self, tile: Tile) -> Ground:
        """Return a hex's ground with its Installations. An unknown hex counts as Plains."""
        ground = self._ground[tile]
        return PLAINS if ground is None else ground

    def tell(self, seat: Seat, event: Event) -> None:
        """Add an event to a seat's list."""
        self.state.seats[seat].events.append(event)

    def cities_of(self, owner: Seat) -> list[City]:
        """Return an owner's cities, sorted by hex."""
        cities = self.state.forces_of(owner).cities
        return [cities[tile] for tile in sorted(cities)]

    def is_alive(self, unit: Unit) -> bool:
        """Return whether the unit is still in the game."""
        return unit.id in self._forces[unit.owner].units

    def create_unit(self, owner: Seat, unit_type: str, tile: Tile) -> Unit:
        """Put a new unit on the map. Other seats see it when the turn ends."""
        forces = self.state.forces_of(owner)
        unit = Unit(forces.new_id(), owner, unit_type, tile, origin=tile, born=self.state.turn)
        abilities = self.rules.units[unit_type].abilities
        if "combat" in abilities:
            unit.stance = "advance"
            if "govern" in abilities and any(c.integration < FULL for c in forces.cities.values()):
                assign(unit, Govern())
        elif "govern" in abilities or "depot" in abilities:
            assign(unit, Govern() if "govern" in abilities else ExtendSupply())
        if tile in forces.cities:
            unit.supply = forces.cities[tile].supply
        forces.units[unit.id] = unit
        self._place(unit)
        return unit

    def step(self, unit: Unit, tile: Tile, pace: MovementKind) -> bool:
        """Move a unit into an undefended adjacent hex, and capture whatever is there.

        Cargo lands in the same way. Returns whether the move revealed a unit or a city to the
        unit's seat.
        """
        field, origin = self.field, unit.tile
        for other in field.stacks.get(tile, ()):
            if other.owner != unit.owner:
                self.remove_all(field.enemies(tile, unit.owner), "overrun", by=unit.owner)
                break
        self._relocate(unit, tile, None)
        if self.rules.units[unit.type].gait == "ship":
            for cargo in field.cargo(unit):
                cargo.tile = tile
        news = self.observers.unit_moved(unit, origin, pace, flying=False)
        if tile in self._cities and self._cities[tile].owner != unit.owner:
            self.transfer_city(tile, unit.owner)
            return True
        return news

    def embark(self, unit: Unit, ship: Unit) -> None:
        """Put a unit aboard a ship that is on its hex or next to it."""
        origin = unit.tile
        self._relocate(unit, ship.tile, ship.id)
        if origin != ship.tile:
            self.tell(unit.owner, Moved(unit.id, (origin, ship.tile), "march"))
        self.tell(unit.owner, Boarded(as_own_unit(unit), ship.id))
        self.observers.unit_changed(unit)

    def take_off(self, unit: Unit) -> None:
        """Put a unit in flight over its hex."""
        self.in_flight[unit] = unit.tile, unit.aboard
        unit.aboard, unit.dug_in = None, False
        self.observers.unit_changed(unit)

    def fly(self, unit: Unit, tile: Tile) -> None:
        """Move a unit in flight to an adjacent hex. The terrain below gives no sight bonus."""
        origin, unit.tile = unit.tile, tile
        self.observers.unit_moved(unit, origin, "fly", flying=True)

    def touch_down(self, unit: Unit, ship: UnitId | None) -> None:
        """Land a unit in flight on `ship`, or else on its hex, capturing whatever is there."""
        if ship is None:
            self.step(unit, unit.tile, "fly")
        else:
            self._relocate(unit, unit.tile, ship)
        self.observers.unit_changed(unit)

    def surface(self, tile: Tile) -> None:
        """Make every submarine on a hex visible."""
        for unit in self.field.stacks.get(tile, ()):
            if has_ability(self.rules, unit, "submerge"):
                self.expose(unit)

    def expose(self, unit: Unit) -> None:
        """Keep a submarine visible for this turn and the next."""
        unit.surfaced = True
        self.surfaced[unit] = None
        self.observers.unit_changed(unit)

    def install(self, tile: Tile, what: Installation) -> None:
        """Add an Installation to a hex."""
        self.state.built[tile] = self.state.built.get(tile, 0) | INSTALLATIONS[what]
        self._ground.pop(tile, None)
        self.observers.installed(tile)

    def remove(self, unit: Unit, fate: Fate, *, by: Seat | None) -> None:
        """Remove a unit and its cargo from the game. The seat `by` is credited with the kill."""
        self.remove_all([unit], fate, by=by)

    def remove_all(self, units: list[Unit], fate: Fate, *, by: Seat | None) -> None:
        """Remove several units at once."""
        self.observers.units_lost(units, fate, by)
        if cargo := [each for unit in units for each in self.field.cargo(unit)]:
            self.remove_all(cargo, "drowned" if fate == "sunk" else fate, by=by)
        for unit in units:
            self._delete_unit(unit, by)

    def evacuate(self, unit: Unit) -> None:
        """Take a unit that carries nothing off the map. It is not lost."""
        self.tell(unit.owner, Evacuated(as_own_unit(unit)))
        self._lift(unit)
        del self._forces[unit.owner].units[unit.id]

    def _delete_unit(self, unit: Unit, by: Seat | None) -> None:
        self._lift(unit)
        del self.state.forces_of(unit.owner).units[unit.id]
        manpower, works = manpower_in(self.rules, unit), works_in(self.rules, unit)
        if unit.owner != NEUTRAL:
            self.state.seats[unit.owner].tally.lost += manpower
            self.state.seats[unit.owner].balance -= works
        if by is not None and by != NEUTRAL:
            self.state.seats[by].tally.destroyed += manpower
            self.state.seats[by].balance += works if unit.owner != NEUTRAL else 0

    def transfer_city(self, tile: Tile, seat: Seat, *, revolt: bool = False) -> None:
        """Give a city to another owner, after a capture or a revolt."""
        rules, state, previous = self.rules, self.state, self._cities[tile].owner
        forces, old = state.forces_of(seat), self._take_city_from_owner(tile)
        city = forces.cities[tile] = city_after_capture(rules, forces, old, by_force=not revolt)
        if seat == NEUTRAL:
            city.unrest = 0
        else:
            adopt_default(rules, self.field.grid, forces, city)
            state.seats[seat].tally.cities_taken += 1
            if previous != NEUTRAL and tile in state.seats[previous].forces.homeland[:1]:
                state.seats[previous].occupier = seat
        self._cities[tile] = as_known(city, seat)
        self.observers.city_captured(Captured(tile, seat, previous, revolt))

    def upgrade(self, city: City) -> None:
        """Publish a city's new Industry level, so that observers can see it."""
        self._cities[city.tile] = as_known(city, self._cities[city.tile].owner)

    def raze(self, tile: Tile) -> None:
        """Destroy a city and its Militia, and raise Unrest in its owner's nearby cities."""
        seat, terms = self._cities[tile].owner, self.rules.occupation
        militia = [
            u for u in self.field.stacks.get(tile, ()) if has_ability(self.rules, u, "garrison")
        ]
        self.remove_all(militia, "surrendered", by=None)
        self._take_city_from_owner(tile)
        del self._cities[tile]
        self.state.ruins += (tile,)
        for city in self.cities_of(seat):
            if self.field.grid.distance(tile, city.tile) <= terms.raze_within:
                city.unrest = clamp_percent(city.unrest + terms.raze_unrest)
        self.observers.city_razed(tile)

    def _take_city_from_owner(self, tile: Tile) -> City:
        """Remove a city from its owner's forces, and cancel all Militia ordered for it."""
        owner = self._cities[tile].owner
        forces = self.state.forces_of(owner)
        lost = forces.cities.pop(tile)
        forces.convoys = tuple(each for each in forces.convoys if each != tile)
        for city in forces.cities.values():
            if city.drafts or city.hulls:
                city.drafts = tuple(each for each in city.drafts if each != tile)
                city.hulls = tuple(hull for hull in city.hulls if hull.bound_for != tile)
        if owner != NEUTRAL:
            self.state.seats[owner].tally.cities_lost += 1
        return lost

    def _relocate(self, unit: Unit, tile: Tile, ship: UnitId | None) -> None:
        self._lift(unit)
        unit.tile, unit.aboard, unit.dug_in, unit.emplaced = tile, ship, False, False
        self._place(unit)
        self.moved[unit] = None

    def _lift(self, unit: Unit) -> None:
        if unit in self.in_flight:
            unit.tile, unit.aboard = self.in_flight.pop(unit)
        self.field.remove(unit)
        if unit.owner != NEUTRAL and (pictures := self.observers.pictures):
            pictures[unit.owner].remove(unit)

    def _place(self, unit: Unit) -> None:
        self.field.place(unit)
        if unit.owner != NEUTRAL and (pictures := self.observers.pictures):
            pictures[unit.owner].place(unit)
