"""Chooses the few distinct turns on which a seat's chance swung most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.session.review.review_settings import review_settings
from everylastcity.session.review.swing_causes import ROUTINE_CAUSES, SwingCause


@dataclass(frozen=True, slots=True)
class Swing:
    """In `turn`, a seat's chance went from `before` to `after` percent, chiefly at `place`."""

    turn: int
    before: int
    after: int
    place: Tile
    causes: tuple[SwingCause, ...]


def choose_swings(
    chances: Sequence[int], grid: Grid, swing_in: Callable[[int], Swing]
) -> tuple[Swing, ...]:
    """Return the swings in order of turn. `chances` has the opening's, and one for each turn.

    A short or level game may have fewer than usual, or none.
    """
    settings = review_settings().swings
    apart = max(2, min(settings.apart_turns, (len(chances) - 1) // 4))
    importance = {
        turn: _importance(chances, turn)
        for turn in range(1, len(chances))
        if abs(chances[turn] - chances[turn - 1]) >= settings.least_points
    }
    turns = sorted(importance, key=lambda turn: -importance[turn])
    chosen: list[Swing] = []
    swing_in = cache(swing_in)
    # A turn in which nothing but building happened is chosen only if there are too few others.
    for takes_routine, turn in product((False, True), turns):
        if len(chosen) == settings.count:
            break
        if any(abs(turn - each.turn) < apart for each in chosen):
            continue
        swing = swing_in(turn)
        recent = (each for each in chosen if abs(turn - each.turn) < apart * settings.alike_factor)
        if any(grid.distance(swing.place, it.place) <= settings.battle_radius for it in recent):
            continue
        if swing.causes and (takes_routine or not isinstance(swing.causes[0], ROUTINE_CAUSES)):
            chosen.append(swing)
    return tuple(sorted(chosen, key=lambda swing: swing.turn))


def _importance(chances: Sequence[int], turn: int) -> int:
    """Return the size of a turn's change, times the size of the change that lasted around it."""
    span, change = review_settings().swings.lasting_turns, chances[turn] - chances[turn - 1]
    before, after = chances[max(0, turn - span) : turn], chances[turn : turn + span]
    return change * (100 * sum(after) // len(after) - 100 * sum(before) // len(before))
