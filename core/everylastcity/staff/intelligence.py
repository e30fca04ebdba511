"""Intelligence: where the enemy is thought to be, seen or not, and what is worth another look."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from everylastcity.command.picture import Picture, imagine
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.events import Lost
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.knowledge import Contact
from everylastcity.protocol.setup import NEUTRAL, Seat
from everylastcity.protocol.view import View
from everylastcity.rules.troops import has, is_armed
from everylastcity.staff.habits import Habits
from everylastcity.staff.memory import Memory
from everylastcity.staff.might import might, type_might
from everylastcity.staff.report import Belief, Estimate

#: An Estimate has no more beliefs and stale places than these, and groups foes this near.
_MOST_BELIEFS, _MOST_STALE, _GROUP = 12, 4, 2
#: The Standing of a usual city, for guessing how many a rival has from its published total.
_USUAL_STANDING = 3


@dataclass(frozen=True, slots=True)
class Foe:
    """An armed ground unit that is believed in, and its might less the doubt about it."""

    unit: Unit
    might: int
    live: bool


class Intelligence:
    """One turn's beliefs. `reserves` has the unseen might that each rival's city is given."""

    def __init__(self, view: View, picture: Picture, habits: Habits, memory: Memory) -> None:
        self._view = view
        self._picture = picture
        self._habits = habits
        self._memory = memory
        self._keep_books()
        rules = view.rules
        troops = (unit for unit in view.forces.units.values() if has(rules, unit, "combat"))
        self.own = sum(might(rules, unit) for unit in troops)
        self.foes = list(self._foes())
        self.armies = {
            seat: self._army_of(seat)
            for seat, public in enumerate(view.seats)
            if seat != view.seat and not public.out
        }
        self.reserves = dict(self._reserves())
        self._stacks: dict[Tile, int] = {}
        for foe in self.foes:
            self._stacks[foe.unit.tile] = self._stacks.get(foe.unit.tile, 0) + foe.might
        self.stale = self._stale()

    def near(self, tile: Tile, reach: int) -> int:
        """The might of the foes within `reach` of a hex."""
        distance = self._picture.grid.distance
        return sum(each for other, each in self._stacks.items() if distance(other, tile) <= reach)

    def estimate(self) -> Estimate:
        """The beliefs, for the record. Foes near a stronger one are counted with it."""
        groups: dict[Tile, list[Foe]] = {}
        distance = self._picture.grid.distance
        for foe in sorted(self.foes, key=lambda foe: (not foe.live, -self._stacks[foe.unit.tile])):
            near = (tile for tile in groups if distance(tile, foe.unit.tile) <= _GROUP)
            groups.setdefault(next(near, foe.unit.tile), []).append(foe)
        known = (
            Belief(tile, sum(foe.might for foe in foes), "seen" if foes[0].live else "remembered")
            for tile, foes in groups.items()
        )
        inferred = (Belief(tile, each, "inferred") for tile, each in self.reserves.items())
        beliefs = sorted((*known, *inferred), key=lambda each: -each.might)[:_MOST_BELIEFS]
        return Estimate(self.own, sum(self.armies.values()), tuple(beliefs), tuple(self.stale))

    def _keep_books(self) -> None:
        view, memory = self._view, self._memory
        memory.dossier = {
            number: name
            for number, contact in view.knowledge.contacts.items()
            if (name := contact.type or memory.dossier.get(number)) in view.rules.units and name
        }
        counted = memory.report is not None and memory.report.turn == view.turn
        for event in () if counted else view.events:
            if isinstance(event, Lost) and event.unit.type and event.unit.owner != NEUTRAL:
                kind = view.rules.units[event.unit.type]
                worth = type_might(kind) * ("combat" in kind.abilities)
                memory.lost += worth * (event.unit.owner == view.seat)
                memory.killed += worth * event.credited

    def _foes(self) -> Iterator[Foe]:
        """Each Contact, at less of its might for every turn since it was seen."""
        view, trust = self._view, self._habits.trust_turns
        for contact in view.knowledge.contacts.values():
            age = 0 if contact.live else view.turn - contact.seen
            unit = self._unit_behind(contact) if age <= trust else None
            if unit and is_armed(view.rules, unit):
                believed = might(view.rules, unit) * (2 * trust + 1 - age) // (2 * trust + 1)
                yield Foe(unit, believed, contact.live)

    def _unit_behind(self, contact: Contact) -> Unit | None:
        """One that was never identified is taken for the commonest type, unless it is in a city."""
        view = self._view
        if contact.domain != "land":
            return None
        if contact.type is None and self._habits.guesses:
            usual = (
                None if contact.tile in view.knowledge.cities else view.rules.economy.default_build
            )
            name = self._memory.dossier.get(contact.id, usual)
            contact = replace(contact, type=name, owner=NEUTRAL)
        return imagine(view.rules, contact)

    def _army_of(self, seat: Seat) -> int:
        """A rival has raised as much as this seat for each point of Standing that it has held."""
        view, memory = self._view, self._memory
        classes, known = view.rules.economy.cities, view.knowledge.cities
        home = sum(classes[known[t].size].standing for t in view.forces.homeland if t in known)
        held, own = (1 + home * view.turn + view.seats[n].tenure // 2 for n in (seat, view.seat))
        raised = (self.own + memory.lost) * held // own
        seen = sum(foe.might for foe in self.foes if foe.unit.owner == seat)
        return max(seen, raised - memory.killed // (len(view.seats) - 1))

    def _reserves(self) -> Iterator[tuple[Tile, int]]:
        """What has not been seen of a rival's army is shared among its cities out of sight."""
        view, share = self._view, self._habits.suspicion
        for seat, army in self.armies.items() if share else ():
            unseen = army - sum(f.might for f in self.foes if f.unit.owner in (seat, NEUTRAL))
            cities = [t for t, city in view.knowledge.cities.items() if city.owner == seat]
            among = max(1, len(cities), view.seats[seat].standing // _USUAL_STANDING)
            if (each := unseen * share // (100 * among)) > 0:
                yield from ((tile, each) for tile in cities if tile in view.knowledge.seen)

    def _stale(self) -> list[Tile]:
        """Foreign cities, by how long they have been out of sight for how near they are."""
        view, distance = self._view, self._picture.grid.distance
        own, seen = view.forces.cities, view.knowledge.seen
        ranked = sorted(
            (-100 * age // (1 + min(distance(tile, other) for other in own)), tile)
            for tile in view.knowledge.cities
            if own and tile in seen and (age := view.turn - seen[tile]) > self._habits.trust_turns
        )
        return [tile for _, tile in ranked[:_MOST_STALE]]
