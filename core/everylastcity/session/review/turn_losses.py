"""Gathers every seat's losses in a turn by the place where they happened."""

from collections.abc import Iterator
from dataclasses import dataclass

from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.events import Event, Fought, Lost, ObservedUnit, Strained
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.review.review_settings import review_settings
from everylastcity.session.review.swing_causes import LossesSuffered, SeatLosses
from everylastcity.sim.state import State
from everylastcity.staff.unit_fighting_value import type_might


@dataclass(frozen=True, slots=True)
class _Loss:
    seat: Seat
    tile: Tile
    type: str
    strength: int
    might: int
    destroyed: bool
    fighting: bool


def losses_by_place(
    rules: Ruleset, grid: Grid, before: State, after: State
) -> Iterator[tuple[LossesSuffered, dict[Seat, int]]]:
    """Yield each place's losses, with the might that each seat lost there.

    A seat that went out in the turn is left out, since its whole army counts as surrendered.
    """
    radius = review_settings().swings.battle_radius
    losses = [
        loss
        for seat, side in enumerate(after.seats)
        if not side.out
        for loss in _losses_of(rules, seat, before, side.events)
    ]
    places: dict[Tile, list[_Loss]] = {}
    for loss in sorted(losses, key=lambda each: -each.might):
        near = (tile for tile in places if grid.distance(tile, loss.tile) <= radius)
        places.setdefault(next(near, loss.tile), []).append(loss)
    for tile, there in places.items():
        might = {each.seat: 0 for each in there}
        for each in there:
            might[each.seat] += each.might
        sides = tuple(
            SeatLosses(
                seat,
                tuple(each.type for each in there if each.seat == seat and each.destroyed),
                sum(each.strength for each in there if each.seat == seat),
            )
            for seat in sorted(might, key=lambda seat: -might[seat])
        )
        yield LossesSuffered(tile, sides, any(each.fighting for each in there)), might


def _losses_of(rules: Ruleset, seat: Seat, before: State, events: list[Event]) -> Iterator[_Loss]:
    """Yield a seat's losses, from the events that it was told about its own units."""
    left = {number: unit.strength for number, unit in before.seats[seat].forces.units.items()}
    for event in events:
        for unit, harm in _harm_in(event):
            if unit.owner != seat or unit.type is None or unit.type not in rules.units:
                continue
            had = left.get(unit.id, FULL)
            strength, destroyed = min(had, harm), isinstance(event, Lost)
            left[unit.id] = had - strength
            hunger = isinstance(event, Strained) or (
                isinstance(event, Lost) and event.fate == "starved"
            )
            might = type_might(rules.units[unit.type]) * strength // FULL
            if strength or destroyed:
                yield _Loss(seat, unit.tile, unit.type, strength, might, destroyed, not hunger)


def _harm_in(event: Event) -> Iterator[tuple[ObservedUnit, int]]:
    if isinstance(event, Fought):
        parties = (event.attacker, event.attacker_harm), (event.defender, event.defender_harm)
        yield from ((unit, harm.strength) for unit, harm in parties if harm)
    elif isinstance(event, Strained):
        yield event.unit, event.loss
    elif isinstance(event, Lost):
        yield event.unit, FULL
