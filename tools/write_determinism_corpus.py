"""Rewrites `tests/corpus`: whole games that every platform must play to the same hashes."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.map_generation_schema import Generator, Tier
from everylastcity.content.scenarios import CityHolding, Scenario, ScenarioSide, standard_scenarios
from everylastcity.content.terrain_bits import is_water
from everylastcity.engine.mapgen import MapError
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import (
    SchemaError,
    from_plain,
    kind_of,
    reader,
    to_plain,
)
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.kernel.rng import stream
from everylastcity.protocol.game_setup import NO_HANDICAP, Handicap, Player, SeatSetup, Setup
from everylastcity.protocol.orders import (
    Command,
    Commit,
    Concede,
    Declaration,
    Orders,
    SetPosture,
    Staged,
)
from everylastcity.protocol.postures import Build, Drop
from everylastcity.protocol.seat_view import View
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.session.scripted_determinism_game import GameHashes, GameScript, play_script
from everylastcity.session.session import IllegalOrderError, Session, secret_from
from everylastcity.staff import plan_ai_turn
from tools.game_event_counter import GameEventCounter
from tools.paths_and_subprocesses import ROOT
from tools.random_orders import random_order

FOLDER = ROOT / "tests" / "corpus"

EVERY_ORDER = tuple(map(kind_of, get_args(Command)))
SEA_AND_AIR = (
    *("boardings", "landings", "sea fights", "submarine attacks", "shore fire"),
    *("sorties", "strike", "intercept", "flak", "drops", "installations"),
)

#: How many seeds are tried to find a game that has everything in `must_include`.
_ATTEMPTS = 20

_ROSTER = (
    {"flak": 2, "paratroops": 1, "engineer": 1, "marines": 2, "infantry": 7}
    | {"transport": 2, "destroyer": 1, "submarine": 2, "cruiser": 1, "battleship": 1}
    | {"carrier": 1, "fighter": 2, "bomber": 2}
)
_FLEET = ScenarioSide(
    "Fleet",
    (CityHolding("metropolis", 100, 1), CityHolding("city", 100, 2), CityHolding("town", 100, 2)),
    manpower=100,
    # Sorted, because units are numbered in this order and the JSON file sorts its keys.
    units=dict(sorted(_ROSTER.items())),
)
_NARROW_SEAS = Scenario(
    "Narrow seas", "", (_FLEET, _FLEET), Tier(30, 24, 2, 14, 120, 4, 4), "archipelago"
)


@dataclass(frozen=True)
class CorpusEntry:
    """One corpus game. Its first `logged` turns are stored as orders, and the AI plays the rest.

    In a logged turn, each seat gives the AI's orders and then tries `random_orders` more. The
    logged turns must contain each item of `must_include`: a kind of order, or something that
    `GameStatistics` counts. The last seat concedes on turn `concedes`.
    """

    tier: str
    generator: Generator
    players: tuple[Player, ...]
    seed: int
    last_turn: int
    logged: int = 0
    mirrored: bool = False
    scenario: Scenario | None = None
    simplified: bool = False
    random_orders: int = 3
    must_include: tuple[str, ...] = ()
    tracks: tuple[str, ...] | None = None
    handicaps: tuple[Handicap, ...] = (NO_HANDICAP,) * 4
    concedes: int | None = None

    @property
    def setup(self) -> Setup:
        """The game's Setup. The seat names put non-ASCII text into the hashes."""
        names = "Zoë", "سلمى", "🏰", "<b>"
        seats = tuple(map(SeatSetup, names, self.players, self.handicaps))
        return Setup(
            *(self.tier, self.generator, self.seed, seats, self.mirrored, self.last_turn),
            ruleset="simplified" if self.simplified else "standard",
            scenario=self.scenario,
            tracks=self.tracks,
        )

    def attempts(self) -> Iterator["CorpusEntry"]:
        """Yield the entry, and then copies with later seeds if it has `must_include`."""
        for step in range(_ATTEMPTS if self.must_include else 1):
            scenario = self.scenario and replace(self.scenario, seed=self.scenario.seed + step)
            yield replace(self, seed=self.seed + step, scenario=scenario)


_TWO: tuple[Player, ...] = ("captain", "captain")
_MIXED: tuple[Player, ...] = ("cadet", "colonel", "baseline", "lander")
ENTRIES = {
    "pangaea-live": CorpusEntry("skirmish", "pangaea", ("marshal", "captain"), 1, 45),
    "pangaea-logged": CorpusEntry(
        "skirmish",
        "pangaea",
        ("human",) * 2,
        2,
        40,
        logged=40,
        random_orders=5,
        must_include=EVERY_ORDER,
    ),
    "continents-mirrored": CorpusEntry(
        "skirmish", "continents", _TWO, 3, 40, mirrored=True, simplified=True
    ),
    "archipelago-four-seats": CorpusEntry("small", "archipelago", _MIXED, 2**53 - 1, 15),
    "highlands-logged-then-live": CorpusEntry(
        "small", "highlands", ("human", *_TWO), 5, 25, logged=10
    ),
    "five-against-forty": CorpusEntry(
        *("scenario", "pangaea", _TWO, 6, 12),
        logged=6,
        scenario=standard_scenarios()["five-against-forty"],
    ),
    "endgame": CorpusEntry(
        *("small", "pangaea", (*_TWO, "captain"), 8, 50),
        logged=45,
        random_orders=0,
        must_include=tuple(map(kind_of, get_args(Declaration))),
        tracks=tuple(
            track.key for track in standard_ruleset().victory.tracks if track.key != "arsenal"
        ),
        handicaps=(Handicap(300, 400, full_vision=True), Handicap(25, 25), NO_HANDICAP),
        concedes=5,
    ),
    "sea-and-air": CorpusEntry(
        *("scenario", "archipelago", _TWO, 7, 20),
        logged=14,
        scenario=_NARROW_SEAS,
        random_orders=0,
        must_include=SEA_AND_AIR,
    ),
}


def compose_script(entry: CorpusEntry) -> GameScript:
    """Return the entry's script. Extra and random orders reach rules that the AI never uses."""
    session = Session.start(entry.setup, secret_from(entry.seed))
    dice = stream(entry.seed, "corpus")
    while session.turn <= entry.logged and not session.outcome:
        for seat in session.game.awaited():
            view = session.view(seat)
            orders, session.memories[seat] = plan_ai_turn.plan(view, session.memories[seat])
            session.submit(seat, orders, commit=False)
            for order in _specialist_orders(view):
                session.apply(seat, order)
            for _ in range(entry.random_orders):
                session.apply(seat, random_order(session.view(seat), dice))
            if (session.turn, seat) == (entry.concedes, len(entry.players) - 1):
                session.apply(seat, Concede())
            session.apply(seat, Commit(session.turn))
    log = tuple(
        tuple(reader(Orders)(list(given)) for given in record.orders)
        for record in session.history[1:]
    )
    return GameScript(entry.setup, entry.last_turn, log)


def _specialist_orders(view: View) -> Iterator[Staged]:
    """Yield orders for each starting Engineer to build once, and each Paratroop to drop once."""
    grid, known = grid_of(view.atlas.width, view.atlas.height), view.knowledge
    for unit in view.forces.units.values():
        if isinstance(unit.posture, Build | Drop):
            yield SetPosture((unit.id,), unit.posture)
        elif view.turn == 1 and unit.stance:
            sites = [
                tile
                for tile in grid.neighbours(unit.tile)
                if tile in known.ground and not is_water(known.ground[tile])
            ]
            if sites and has_ability(view.rules, unit, "engineer"):
                yield SetPosture((unit.id,), Build("watchtower", (sites[0],)))
            elif sites and has_ability(view.rules, unit, "airborne"):
                yield SetPosture((unit.id,), Drop(sites[-1]))


def count_occurrences(script: GameScript) -> Counter[str]:
    """Count each kind of order and of event in a script's logged turns."""
    session = Session.start(script.setup, secret_from(script.setup.seed))
    statistics = GameEventCounter(session.game)
    for turn in script.log:
        for seat in session.game.awaited():
            session.submit(seat, turn[seat])
            statistics.counts.update(to_plain(order)["kind"] for order in turn[seat])
        statistics.record_turn()
    return statistics.counts


def _missing(entry: CorpusEntry, script: GameScript) -> list[str]:
    shown = count_occurrences(script)
    return [each for each in entry.must_include if not shown[each]]


def script_for(entry: CorpusEntry, path: Path) -> GameScript:
    """Return the script in `path` if it is still legal and complete, or else a new one.

    Reusing the logged orders means that tuning the AI does not change them.
    """
    with suppress(FileNotFoundError, SchemaError, IllegalOrderError, MapError):
        script = from_plain(GameScript, json.loads(path.read_bytes())["request"])
        same = any(script.setup == each.setup for each in entry.attempts())
        if same and len(script.log) == entry.logged and not _missing(entry, script):
            return script
    lacking = []
    for each in entry.attempts():
        try:
            script = compose_script(each)
        except MapError as error:
            lacking = [f"a map ({error})"]
            continue
        if not (lacking := _missing(entry, script)):
            return script
    raise SystemExit(
        f"error: no seed will do for {path.stem}; the last lacked {', '.join(lacking)}"
    )


def as_text(script: GameScript, signature: GameHashes) -> str:
    """Return a corpus file's text, one turn per line, so a diff shows the first changed turn."""
    terms = to_plain(replace(script, log=()))
    log = ",".join(f"\n{encode(turn).decode()}" for turn in to_plain(script)["log"])
    return (
        f'{{"request": {{"setup": {encode(terms["setup"]).decode()},\n'
        f'"turns": {script.turns}, "log": [{log}]}},\n'
        f'"expected": {json.dumps(to_plain(signature), indent=0)}}}\n'
    )


def main() -> None:
    """Write every entry's file, remove any other, and say which changed."""
    for path in FOLDER.glob("*.json"):
        if path.stem not in ENTRIES:
            path.unlink()
    for name, entry in ENTRIES.items():
        path = FOLDER / f"{name}.json"
        script = script_for(entry, path)
        signature = play_script(script)
        text = as_text(script, signature).encode()
        same = path.exists() and path.read_bytes() == text
        path.write_bytes(text)
        print(f"{'same' if same else 'changed':8}{len(signature.hashes) - 1:4} turns  {name}")


if __name__ == "__main__":
    main()
