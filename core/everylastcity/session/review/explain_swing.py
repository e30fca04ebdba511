"""Finds why a seat's chance moved in a turn.

Each thing that happened is undone in the figures of the position, one at a time. Its effect is the
difference that this makes to the seat's chance.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from everylastcity.content.victory_schema import CONQUEST, ULTIMATUM, VERDICT
from everylastcity.engine.game import Game
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.kernel.integer_math import clamp
from everylastcity.protocol.events import Built, Captured
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.protocol.victory_progress import TrackProgress
from everylastcity.rules.victory import standing
from everylastcity.rules.works_and_manpower_income import effective_works
from everylastcity.session.review.position_facts import PositionFacts, SeatFacts, facts_of
from everylastcity.session.review.review_settings import review_settings
from everylastcity.session.review.swing_causes import (
    ROUTINE_CAUSES,
    ArmyChanged,
    CityChangedHands,
    CityDeveloped,
    GameEnded,
    LossesSuffered,
    SeatLeft,
    SwingCause,
    TrackMoved,
    VerdictNeared,
)
from everylastcity.session.review.true_chance import exact_chance
from everylastcity.session.review.turn_losses import losses_by_place
from everylastcity.sim.state import State

#: Something that happened, and the position as it would be without it.
_Undone: TypeAlias = tuple[SwingCause, PositionFacts]

#: The order in which causes are told: what happened on the map, and then what followed from it.
_TOLD_FIRST = CityChangedHands, SeatLeft
_TOLD_LAST = TrackMoved, VerdictNeared, GameEnded
_ON_THE_MAP = CityChangedHands, LossesSuffered


def explain_swing(
    game: Game, before: State, after: State, seat: Seat
) -> tuple[Tile, tuple[SwingCause, ...]]:
    """Return the place that moved a seat's chance the way that it went, and what happened there.

    The causes are in the order in which to tell them. There are none if the chance stood still.
    """
    turn = _PlayedTurn(game, before, after)
    final, open_ended = exact_chance(turn.ended, seat), exact_chance(turn.now, seat)
    way = clamp(final - exact_chance(turn.then, seat), -1, 1)
    effects = [(way * (open_ended - exact_chance(it, seat)), cause) for cause, it in turn.undone()]
    if outcome := after.outcome:
        place = turn.capital(seat if outcome.winner is None else outcome.winner)
        effects += [(way * (final - open_ended), GameEnded(place, outcome.winner, outcome.track))]
    effects = sorted((each for each in effects if each[0] > 0), key=lambda each: -each[0])
    if not effects:
        return turn.capital(seat), ()
    causes = _worth_telling(game.world.grid, effects)
    causes.sort(key=lambda it: isinstance(it, _TOLD_LAST) - isinstance(it, _TOLD_FIRST))
    told = tuple(_with_loser_first(cause, seat, suffered=way < 0) for cause in causes)
    return told[0].tile, told


def _with_loser_first(cause: SwingCause, seat: Seat, *, suffered: bool) -> SwingCause:
    """Lead with the seat's own losses if its chance fell, and with a rival's if it rose."""
    if not isinstance(cause, LossesSuffered):
        return cause
    sides = sorted(cause.sides, key=lambda side: (side.seat == seat) != suffered)
    return replace(cause, sides=tuple(sides))


def _worth_telling(grid: Grid, effects: list[tuple[int, SwingCause]]) -> list[SwingCause]:
    """Pick the causes for one sentence about one place. `effects` has the greatest first."""
    settings, (greatest, strongest) = review_settings().swings, effects[0]
    named: list[SwingCause] = [
        cause
        for effect, cause in effects
        if 100 * effect >= settings.least_cause * greatest and not isinstance(cause, ROUTINE_CAUSES)
    ] or [strongest]
    if isinstance(named[0], _TOLD_LAST):
        # A score moves because a city fell, however little that city counts by itself.
        named[1:1] = [cause for _, cause in effects if isinstance(cause, CityChangedHands)][:1]
    places = [cause.tile for cause in named if isinstance(cause, _ON_THE_MAP)]
    there = (
        cause
        for cause in named
        if not isinstance(cause, _ON_THE_MAP)
        or grid.distance(cause.tile, places[0]) <= settings.battle_radius
    )
    return list(dict.fromkeys(there))[: settings.causes]


class _PlayedTurn:
    """The true states on either side of a turn. `now` is the position as if the game went on."""

    def __init__(self, game: Game, before: State, after: State) -> None:
        self._game, self._rules, self._before, self._after = game, game.rules, before, after
        self.then = facts_of(game.rules, game.setup, before)
        self.ended = facts_of(game.rules, game.setup, after)
        self.now = replace(self.ended, outcome=None)
        self._playing = [seat for seat, side in enumerate(after.seats) if not side.out]

    def capital(self, seat: Seat) -> Tile:
        """Return a seat's starting capital, or in a scenario without one, a hex that it holds."""
        forces = self._before.seats[seat].forces
        units = (unit.tile for unit in forces.units.values())
        return next(iter((*forces.homeland, *forces.cities, *units)), 0)

    def undone(self) -> Iterator[_Undone]:
        """Yield everything that happened in the turn."""
        yield from self._departures()
        yield from self._cities()
        yield from self._armies()
        yield from self._tracks()
        yield from self._verdict()

    def _with(self, changed: Mapping[Seat, SeatFacts]) -> PositionFacts:
        seats = tuple(changed.get(seat, each) for seat, each in enumerate(self.now.seats))
        return replace(self.now, seats=seats)

    def _departures(self) -> Iterator[_Undone]:
        for seat, was in enumerate(self.then.seats):
            if seat not in self._playing and not was.public.out:
                conceded = self.now.seats[seat].public.conceded
                yield SeatLeft(self.capital(seat), seat, conceded), self._with({seat: was})

    def _cities(self) -> Iterator[_Undone]:
        now = _cities_in(self._after)
        events = (event for side in self._after.seats for event in side.events)
        revolts = [each.city for each in events if isinstance(each, Captured) and each.revolt]
        for tile, (previous, old) in _cities_in(self._before).items():
            owner, new = now.get(tile, (None, old))
            if previous not in (NEUTRAL, *self._playing) or owner == previous == NEUTRAL:
                continue
            was, is_now = self._worth(old), self._worth(new)
            if owner == previous:
                gain = is_now[0] - was[0], is_now[1] - was[1]
                if any(gain):
                    undone = {previous: _with_worth(self.now.seats[previous], gain, -1)}
                    yield CityDeveloped(tile, new.name, previous, *gain), self._with(undone)
                continue
            changes = (previous, was, 1), (owner, is_now, -1)
            undone = {
                seat: _with_worth(self.now.seats[seat], worth, sign)
                for seat, worth, sign in changes
                if seat is not None and seat != NEUTRAL
            }
            capital = tile in self._before.forces_of(previous).homeland[:1]
            cause = CityChangedHands(tile, old.name, previous, owner, capital, tile in revolts)
            yield cause, self._with(undone)

    def _worth(self, city: City) -> tuple[int, int]:
        return standing(self._rules, [city]), effective_works(self._rules, city).total

    def _armies(self) -> Iterator[_Undone]:
        rules, grid = self._rules, self._game.world.grid
        unexplained = {s: self.now.seats[s].army - self.then.seats[s].army for s in self._playing}
        for cause, lost in losses_by_place(rules, grid, self._before, self._after):
            for seat, might in lost.items():
                unexplained[seat] += might
            yield cause, self._with_armies(lost)
        for seat in self._playing:
            built = [e.unit for e in self._after.seats[seat].events if isinstance(e, Built)]
            place = built[0].tile if built else self.capital(seat)
            types, rest = tuple(unit.type for unit in built if unit.type), unexplained[seat]
            yield ArmyChanged(place, seat, rest > 0, types), self._with_armies({seat: -rest})

    def _with_armies(self, added: Mapping[Seat, int]) -> PositionFacts:
        seats = self.now.seats
        return self._with(
            {n: replace(seats[n], army=max(0, seats[n].army + more)) for n, more in added.items()}
        )

    def _tracks(self) -> Iterator[_Undone]:
        for seat in self._playing:
            earlier = {each.name: each for each in self.then.seats[seat].public.tracks}
            for new in self.now.seats[seat].public.tracks:
                old = earlier.get(new.name, new)
                if not self._is_news(old, new):
                    continue
                place = self._deciding_place(seat, old, new)
                cause = TrackMoved(place, seat, new.name, new.have, new.need, old.left, new.left)
                yield cause, self._with({seat: _with_track(self.now.seats[seat], old)})

    def _is_news(self, old: TrackProgress, new: TrackProgress) -> bool:
        """Return whether a Track changed in a way that no city or departure tells already."""
        if new.name in (VERDICT, CONQUEST):
            return False
        if old.left != new.left:
            return True
        is_own_count = new.name != ULTIMATUM and self._measure(new) not in ("standing", "works")
        return is_own_count and old.have != new.have

    def _measure(self, track: TrackProgress) -> str:
        return self._rules.victory.track(track.name).measure

    def _deciding_place(self, seat: Seat, old: TrackProgress, new: TrackProgress) -> Tile:
        """Return a hex that a Vigil has gained or lost, or else any that it depends on."""
        changed = sorted(set(old.pillars) ^ set(new.pillars))
        return next(iter((*changed, *new.pillars)), self.capital(seat))

    def _verdict(self) -> Iterator[_Undone]:
        seats = self.now.seats
        clock = next(
            (each for each in self.then.seats[0].public.tracks if each.name == VERDICT), None
        )
        if clock and self._playing and not self._after.outcome:
            leader = max(self._playing, key=lambda seat: seats[seat].public.standing)
            undone = {seat: _with_track(seats[seat], clock) for seat in self._playing}
            left = clock.need - clock.have - 1
            yield VerdictNeared(self.capital(leader), leader, left), self._with(undone)


def _cities_in(state: State) -> dict[Tile, tuple[Seat, City]]:
    return {
        tile: (owner, city)
        for owner in state.owners()
        for tile, city in state.forces_of(owner).cities.items()
    }


def _with_worth(seat: SeatFacts, worth: tuple[int, int], sign: int) -> SeatFacts:
    """Add a city's Standing and Works to a seat's figures, or with a `sign` of -1 subtract them."""
    public = replace(seat.public, standing=max(0, seat.public.standing + sign * worth[0]))
    return replace(seat, public=public, works=max(0, seat.works + sign * worth[1]))


def _with_track(seat: SeatFacts, track: TrackProgress) -> SeatFacts:
    tracks = tuple(track if each.name == track.name else each for each in seat.public.tracks)
    return replace(seat, public=replace(seat.public, tracks=tracks))
