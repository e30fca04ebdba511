"""Records figures from the true game each turn, to check that conquest does not snowball."""

from collections import Counter
from dataclasses import dataclass, field

from everylastcity.content.ruleset_schema import FULL
from everylastcity.engine.game import Game
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Built, Captured, Event, Fought, Lost
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.protocol.postures import Garrison
from everylastcity.rules.city_unrest_and_integration import garrison_needed
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.rules.works_and_manpower_income import effective_works, manpower_in_units

#: The price of a Cadre or a garrisoning unit is spread over this many turns when a city is charged
#: for its time.
WORKING_LIFE = 50
#: Losses in attacks on a city count as a cost of its capture if they are at most this many turns
#: old.
SIEGE_TURNS = 10


@dataclass(slots=True)
class Payback:
    """Whether a captured City has `repaid` the cost of taking it.

    `turns` counts from the capture until it repaid, was lost, or the game ended.
    """

    turns: int = 0
    repaid: bool = False
    #: The cost still to be repaid, in hundredths of a Work.
    debt: int = 0


@dataclass(frozen=True, slots=True)
class TurnMetrics:
    """One turn's figures.

    For each seat: its `standing`, its `army` in Manpower, and its number of `troops`. For all seats
    together: the ground units that were `moving`, those `jammed` behind friendly units, and the
    cities `taken` from a seat.
    """

    standing: tuple[int, ...]
    army: tuple[int, ...]
    troops: tuple[int, ...]
    moving: int
    jammed: int
    taken: int


@dataclass(slots=True)
class GameMetrics:
    """One game's figures.

    `changes` counts how often each city passed between seats, and `captures` how often a seat
    gained it from anyone.
    """

    turns: list[TurnMetrics] = field(default_factory=list)
    paybacks: list[Payback] = field(default_factory=list)
    changes: dict[Tile, int] = field(default_factory=dict)
    captures: dict[Tile, int] = field(default_factory=dict)
    revolts: int = 0
    cadre_lost: int = 0


class MetricsRecorder:
    """Collects a game's `metrics`. Call `record_turn` after each turn."""

    def __init__(self, game: Game) -> None:
        self.metrics = GameMetrics()
        self._game = game
        self._sieges: dict[tuple[Seat, Tile], list[tuple[int, int]]] = {}
        self._unpaid: dict[tuple[Seat, Tile], Payback] = {}
        self._taken = 0

    def record_turn(self) -> None:
        """Record the turn that has just been played."""
        rules, sides = self._game.rules, self._game.state.seats
        self._taken = 0
        for seat, side in enumerate(sides):
            for event in side.events:
                self._record_event(seat, side.forces, event)
        for (seat, tile), payback in list(self._unpaid.items()):
            if city := sides[seat].forces.cities.get(tile):
                self._update_payback(payback, sides[seat].forces, city)
            if city is None or payback.repaid:
                del self._unpaid[seat, tile]
        troops = [
            [u for u in s.forces.units.values() if has_ability(rules, u, "combat")] for s in sides
        ]
        statuses = Counter(unit.status for units in troops for unit in units)
        moved = sum(any(d.act == "moved" for d in u.deeds) for units in troops for u in units)
        self.metrics.turns.append(
            TurnMetrics(
                tuple(side.standing for side in sides),
                tuple(manpower_in_units(rules, side.forces) for side in sides),
                tuple(map(len, troops)),
                moved,
                statuses["no_room"] + statuses["blocked"],
                self._taken,
            )
        )

    def _record_event(self, seat: Seat, forces: Forces, event: Event) -> None:
        metrics, kinds, turn = self.metrics, self._game.rules.units, self._game.state.turn
        match event:
            case Fought(attacker=party, attacker_harm=harm) if party.owner == seat and party.type:
                cost = kinds[party.type].works * harm.strength if harm else 0
                self._sieges.setdefault((seat, event.defender.tile), []).append((turn, cost))
            case Captured(tile, _, previous, revolt) if previous == seat:
                metrics.revolts += revolt
                if event.owner != NEUTRAL:
                    metrics.changes[tile] = metrics.changes.get(tile, 0) + 1
                    self._taken += 1
            case Captured(tile, owner) if owner == seat:
                metrics.captures[tile] = metrics.captures.get(tile, 0) + 1
                city = forces.cities.get(tile)
                if city and city.size == "city" and tile not in forces.claims:
                    siege = self._sieges.pop((seat, tile), ())
                    debt = sum(cost for when, cost in siege if turn - when <= SIEGE_TURNS)
                    metrics.paybacks.append(Payback(debt=debt))
                    self._unpaid[seat, tile] = metrics.paybacks[-1]
            case Built(party) if party.type:
                owing = self._unpaid.get((seat, party.tile))
                if owing and "garrison" in kinds[party.type].abilities:
                    owing.debt += FULL * kinds[party.type].works
            case Lost(party) if party.owner == seat and party.type:
                metrics.cadre_lost += "govern" in kinds[party.type].abilities

    def _update_payback(self, payback: Payback, forces: Forces, city: City) -> None:
        """Charge a city for its Cadre and field garrison, and credit its Works for the turn.

        It does not count as repaid while it still needs a garrison.
        """
        rules = self._game.rules
        for unit in forces.units.values():
            serving = unit.posture == Garrison(city.tile) or has_ability(rules, unit, "govern")
            if unit.tile == city.tile and serving and city.integration < FULL:
                payback.debt += FULL * rules.units[unit.type].works // WORKING_LIFE
        payback.debt -= FULL * effective_works(rules, city).total
        payback.turns += 1
        payback.repaid = payback.debt <= 0 and not garrison_needed(rules, city)
