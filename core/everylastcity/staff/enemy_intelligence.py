"""Intelligence: estimates where enemy troops are, and which cities need scouting again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from everylastcity.command.knowledge.intelligence_picture import Picture, assumed_unit
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Captured, Lost
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.seat_view import View
from everylastcity.rules.unit_capabilities import has_ability, is_armed
from everylastcity.staff.ai_decision_report import Belief, Estimate
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.unit_fighting_value import is_warship, might, type_might
from everylastcity.staff.win_chance import win_chance

#: An Estimate's limits on beliefs and stale cities, and the radius within which it groups enemies.
_MAX_BELIEFS, _MAX_STALE, _GROUP_RADIUS = 12, 4, 2
#: The Standing of a typical city, used to guess a rival's city count from its public total.
_TYPICAL_CITY_STANDING = 3


@dataclass(frozen=True, slots=True)
class EnemyUnit:
    """An armed enemy ground unit. Its `might` is reduced by the age of the sighting."""

    unit: Unit
    might: int
    live: bool


class Intelligence:
    """One turn's beliefs about the enemy.

    `armies` has each rival's estimated total might, and `reserves` the unseen might assumed to be
    in each rival city. `chance` is the seat's chance to win, in percent.
    """

    def __init__(self, view: View, picture: Picture, habits: Habits, memory: Memory) -> None:
        self._view = view
        self._picture = picture
        self._habits = habits
        self._memory = memory
        self._update_memory()
        rules = view.rules
        troops = (unit for unit in view.forces.units.values() if has_ability(rules, unit, "combat"))
        self.own_might = sum(might(rules, unit) for unit in troops)
        self.enemies = list(self._believed_enemies())
        self.armies = {
            seat: self._estimate_army(seat)
            for seat, public in enumerate(view.seats)
            if seat != view.seat and not public.out
        }
        self.chance = win_chance(view, {view.seat: self.own_might} | self.armies)
        self.reserves = dict(self._estimate_reserves())
        self._stacks: dict[Tile, int] = {}
        for enemy in self.enemies:
            self._stacks[enemy.unit.tile] = self._stacks.get(enemy.unit.tile, 0) + enemy.might
        self.stale = self._stale_cities()

    def might_near(self, tile: Tile, reach: int) -> int:
        """Return the total might of the enemies within `reach` of a hex."""
        distance = self._picture.grid.distance
        return sum(each for other, each in self._stacks.items() if distance(other, tile) <= reach)

    def might_on_way(self, start: Tile, end: Tile, reach: int) -> int:
        """Return the might of the enemies within `reach` of a hex, or on the direct way to it."""
        distance = self._picture.grid.distance
        direct = distance(start, end)
        return sum(
            might
            for tile, might in self._stacks.items()
            if (left := distance(tile, end)) <= reach or distance(start, tile) + left <= direct + 1
        )

    def city_count(self, seat: Seat) -> int:
        """Guess how many cities a rival has, from its published Standing."""
        return self._view.seats[seat].standing // _TYPICAL_CITY_STANDING

    def estimate(self) -> Estimate:
        """Return the Estimate for the Report. Enemies near a stronger stack are grouped with it."""
        groups: dict[Tile, list[EnemyUnit]] = {}
        distance = self._picture.grid.distance
        for enemy in sorted(
            self.enemies, key=lambda enemy: (not enemy.live, -self._stacks[enemy.unit.tile])
        ):
            near = (tile for tile in groups if distance(tile, enemy.unit.tile) <= _GROUP_RADIUS)
            groups.setdefault(next(near, enemy.unit.tile), []).append(enemy)
        known = (
            Belief(
                tile,
                sum(enemy.might for enemy in enemies),
                "seen" if enemies[0].live else "remembered",
            )
            for tile, enemies in groups.items()
        )
        inferred = (Belief(tile, each, "inferred") for tile, each in self.reserves.items())
        beliefs = sorted((*known, *inferred), key=lambda each: -each.might)[:_MAX_BELIEFS]
        rivals = sum(self.armies.values())
        return Estimate(self.own_might, rivals, tuple(beliefs), tuple(self.stale), self.chance)

    def _update_memory(self) -> None:
        view, memory = self._view, self._memory
        memory.dossier = {
            number: name
            for number, contact in view.knowledge.contacts.items()
            if (name := contact.type or memory.dossier.get(number)) in view.rules.units and name
        }
        counted = memory.report is not None and memory.report.turn == view.turn
        if counted:
            return
        usual = type_might(view.rules.units[view.rules.economy.default_build])
        for event in view.events:
            if isinstance(event, Captured) and event.previous == view.seat:
                memory.times_lost[event.city] = memory.times_lost.get(event.city, 0) + 1
            if isinstance(event, Lost) and event.unit.type and event.unit.owner != NEUTRAL:
                kind = view.rules.units[event.unit.type]
                worth = type_might(kind) * ("combat" in kind.abilities)
                memory.lost += worth * (event.unit.owner == view.seat)
                # A Transport is taken to be half full, since its cargo is never seen.
                memory.killed += (worth + kind.carries * usual // 2) * event.credited
                if event.unit.owner != view.seat and is_warship(kind):
                    memory.enemy_fleet = max(0, memory.enemy_fleet - type_might(kind))
        self._note_enemy_types()

    def _note_enemy_types(self) -> None:
        """Update the memory of the enemy's mix of types, and of its fleet."""
        view, memory, kinds = self._view, self._memory, self._view.rules.units
        forgetting, contacts = self._habits.forgetting, view.knowledge.contacts
        weights = {n: w * (100 - forgetting) // 100 for n, w in memory.enemy_types.items()}
        for number, name in memory.dossier.items():
            if kinds[name].fights and contacts[number].seen >= view.turn - 1:
                weights[name] = weights.get(name, 0) + 4 * forgetting
        memory.enemy_types = {n: weights[n] for n in kinds if weights.get(n)}
        fleet = sum(type_might(kinds[n]) for n in memory.dossier.values() if is_warship(kinds[n]))
        memory.enemy_fleet = max(fleet, memory.enemy_fleet * (200 - forgetting) // 200)

    def _believed_enemies(self) -> Iterator[EnemyUnit]:
        """Yield each armed Contact, with less might for every turn since it was seen."""
        view, trust = self._view, self._habits.trust_turns
        for contact in view.knowledge.contacts.values():
            age = 0 if contact.live else view.turn - contact.seen
            unit = self._assumed_unit(contact) if age <= trust else None
            if unit and is_armed(view.rules, unit):
                believed = might(view.rules, unit) * (2 * trust + 1 - age) // (2 * trust + 1)
                yield EnemyUnit(unit, believed, contact.live)

    def _assumed_unit(self, contact: Contact) -> Unit | None:
        """Return the unit that a land Contact is assumed to be, or None.

        A player that `guesses` takes an unidentified Contact outside a city for the default type.
        """
        view = self._view
        if contact.domain != "land":
            return None
        if contact.type is None and self._habits.guesses:
            usual = (
                None if contact.tile in view.knowledge.cities else view.rules.economy.default_build
            )
            name = self._memory.dossier.get(contact.id, usual)
            contact = replace(contact, type=name, owner=NEUTRAL)
        return assumed_unit(view.rules, contact)

    def _estimate_army(self, seat: Seat) -> int:
        """Estimate the might of a rival's army.

        It is assumed to have built as much as this seat for each point of Standing that it has
        held.
        """
        view, memory = self._view, self._memory
        classes, known = view.rules.economy.cities, view.knowledge.cities
        home = sum(classes[known[t].size].standing for t in view.forces.homeland if t in known)
        held, own = (1 + home * view.turn + view.seats[n].tenure // 2 for n in (seat, view.seat))
        raised = (self.own_might + memory.lost) * held // own
        seen = sum(enemy.might for enemy in self.enemies if enemy.unit.owner == seat)
        return max(seen, raised - memory.killed // (len(view.seats) - 1))

    def _estimate_reserves(self) -> Iterator[tuple[Tile, int]]:
        """Yield an equal share of a rival's unseen might for each of its cities out of sight."""
        view, share = self._view, self._habits.suspicion
        for seat, army in self.armies.items() if share else ():
            unseen = army - sum(f.might for f in self.enemies if f.unit.owner in (seat, NEUTRAL))
            cities = [t for t, city in view.knowledge.cities.items() if city.owner == seat]
            among = max(1, len(cities), self.city_count(seat))
            if (each := unseen * share // (100 * among)) > 0:
                yield from ((tile, each) for tile in cities if tile in view.knowledge.seen)

    def _stale_cities(self) -> list[Tile]:
        """Return the foreign cities that most need scouting: long unseen, and close by."""
        view, distance = self._view, self._picture.grid.distance
        own, seen = view.forces.cities, view.knowledge.seen
        ranked = sorted(
            (-100 * age // (1 + min(distance(tile, other) for other in own)), tile)
            for tile in view.knowledge.cities
            if own and tile in seen and (age := view.turn - seen[tile]) > self._habits.trust_turns
        )
        return [tile for _, tile in ranked[:_MAX_STALE]]
