"""Compares the advisor's Dangers with what then happens, in games between Captains."""

from collections import Counter
from collections.abc import Iterator

from everylastcity.advisor.combat.dangers import HURT_LOSS, find_dangers
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.content.map_generation_schema import Generator
from everylastcity.protocol.events import Captured, Fought, Lost
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import Session
from everylastcity.staff.plan_ai_turn import plan

GAMES: tuple[tuple[Generator, int], ...] = (
    *(("pangaea", seed) for seed in (11, 12, 13, 14)),
    *(("archipelago", seed) for seed in (15, 16)),
)
MOST_TURNS = 80
OUTCOMES = "lost", "hurt", "attacked", "left alone"


def _turns(generator: Generator, seed: int) -> Iterator[tuple[View, View]]:
    """Yield each seat's View with its orders staged, and its View of the next turn."""
    seats = SeatSetup("One", "captain"), SeatSetup("Two", "captain")
    session = Session.start(Setup("skirmish", generator, seed, seats), secret=seed)
    while session.outcome is None and session.turn <= MOST_TURNS:
        for seat in range(len(seats)):
            orders, session.memories[seat] = plan(session.view(seat), session.memories[seat])
            session.stage(seat, [order for order in orders if not isinstance(order, Commit)])
        views = [session.view(seat) for seat in range(len(seats))]
        for view in views:
            session.submit(view.seat, ())
        yield from ((view, session.view(view.seat)) for view in views)


def _results(before: View, after: View) -> Iterator[tuple[str, str, str]]:
    """Yield what each unit and city is, the grade of its Danger, and what happened to it."""
    dangers, seat = find_dangers(TurnProjection(before)), before.seat
    losses, attacked = Counter[int](), set[int]()
    for event in after.events:
        own = isinstance(event, Fought) and event.defender.owner == seat
        if own and isinstance(event, Fought) and event.fire in ("attack", "bombard", "strike"):
            losses[event.defender.id] += event.defender_harm.strength if event.defender_harm else 0
            attacked.add(event.defender.tile)
    fates = {e.unit.id: e.fate for e in after.events if isinstance(e, Lost)}
    grades = {danger.unit: danger.grade for danger in dangers}
    for number, unit in before.forces.units.items():
        if before.rules.units[unit.type].gait != "fixed" and unit.aboard is None:
            hit = number in losses
            lost = number in fates and (hit or fates[number] == "overrun")
            tests = lost, losses[number] >= HURT_LOSS, hit, True
            yield "unit", grades.get(number, "none"), OUTCOMES[tests.index(True)]
    taken = {e.city for e in after.events if isinstance(e, Captured) and not e.revolt}
    cities = {danger.tile: danger.grade for danger in dangers if danger.unit is None}
    for tile in before.forces.cities:
        tests = tile in taken, False, tile in attacked, True
        yield "city", cities.get(tile, "none"), OUTCOMES[tests.index(True)]


def main() -> None:
    """Print how often each grade of Danger was followed by each outcome."""
    counts = Counter(row for game in GAMES for turn in _turns(*game) for row in _results(*turn))
    print(f"{'':12}", *(f"{outcome:>11}" for outcome in OUTCOMES))
    for subject in ("unit", "city"):
        for grade in ("lost", "hurt", "none"):
            cells = (f"{counts[subject, grade, outcome]:11}" for outcome in OUTCOMES)
            print(f"{subject:5} {grade:6}", *cells)


if __name__ == "__main__":
    main()
