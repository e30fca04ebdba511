"""Times the Advisor's answers on the most crowded turn of the example Governor against a Cadet."""

import runpy
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from everylastcity import Advisor, Match
from tools.paths_and_subprocesses import EXAMPLES


def _crowded_view(plan: Callable[..., Any]) -> Any:
    seats = [{"name": "Cadet", "player": "cadet"}, {"name": "Governor", "player": "human"}]
    setup = {"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats}
    match, views = Match.new(setup, secret=1), []
    while not match.over:
        views.append(match.view(1))
        for order in (*plan(views[-1], None)[0], {"kind": "commit", "turn": match.turn}):
            match.order(1, order)
        match.play_ais()
    return max(views, key=lambda v: len(v["forces"]["units"]) * len(v["knowledge"]["contacts"]))


def _time(name: str, call: Callable[..., object], cases: Iterable[tuple[object, ...]]) -> None:
    times = []
    for arguments in cases:
        start = time.process_time()
        call(*arguments)
        times.append(1000 * (time.process_time() - start))
    if times:
        mean = sum(times) / len(times)
        print(f"{name:14} {len(times):4} calls, mean {mean:7.2f} ms, most {max(times):.1f}")


def main() -> None:
    """Print the time of each kind of call."""
    plan = runpy.run_path(str(EXAMPLES / "governor.py"))["plan"]
    view = _crowded_view(plan)
    advisor, known = Advisor(view), view["knowledge"]
    units, cities = view["forces"]["units"], view["forces"]["cities"]
    foreign = [tile for tile in known["cities"] if tile not in cities]
    print(f"{len(units)} units, {len(cities)} cities and {len(known['contacts'])} Contacts")
    _time("Advisor", Advisor, [(view,)] * 5)
    _time("Governor", plan, [(view, None)])
    for names, subjects in (
        (("hex", "threats"), known["ground"]),
        (("reach", "targets", "unit"), units),
        (("city", "buildable", "build_choices"), cities),
        (("conquest",), foreign),
    ):
        for name in names:
            _time(name, getattr(advisor, name), zip(subjects))
    _time("route", advisor.route, ((unit, city) for unit in units for city in foreign))
    _time("propose", advisor.propose, (([unit], city) for unit in units for city in foreign[:1]))
    attacks = [(unit, target["tile"]) for unit in units for target in advisor.targets(unit)]
    _time("odds, quick", partial(advisor.odds, quick=True), attacks)
    _time("odds", advisor.odds, attacks)


if __name__ == "__main__":
    main()
