"""Rewrites `tests/corpus`: whole games that every platform must play to the same hashes."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from everylastcity.content.ground import is_water
from everylastcity.content.maps import Generator, Tier
from everylastcity.content.pack import standard_ruleset
from everylastcity.content.scenarios import Holding, Scenario, Side, standard_scenarios
from everylastcity.engine.mapgen import MapError
from everylastcity.kernel.canonical import encode
from everylastcity.kernel.hexes import grid_of
from everylastcity.kernel.rng import stream
from everylastcity.kernel.schema import SchemaError, from_plain, kind_of, to_plain
from everylastcity.protocol.orders import Command, Commit, Concede, Declaration, SetPosture, Staged
from everylastcity.protocol.postures import Build, Drop
from everylastcity.protocol.setup import NO_HANDICAP, Handicap, Player, SeatSetup, Setup
from everylastcity.protocol.view import View
from everylastcity.rules.troops import has
from everylastcity.session.rehearsal import Script, Signature, rehearse
from everylastcity.session.session import IllegalOrderError, Session, secret_from
from everylastcity.staff import officer
from tools.feats import Tally
from tools.project import ROOT
from tools.whims import whim

FOLDER = ROOT / "tests" / "corpus"

EVERY_ORDER = tuple(map(kind_of, get_args(Command)))
SEA_AND_AIR = (
    *("boardings", "landings", "sea fights", "submarine attacks", "shore fire"),
    *("sorties", "strike", "intercept", "flak", "drops", "installations"),
)

#: How many seeds are tried for a game that shows all that it should.
_ATTEMPTS = 20

_ROSTER = (
    {"flak": 2, "paratroops": 1, "engineer": 1, "marines": 2, "infantry": 7}
    | {"transport": 2, "destroyer": 1, "submarine": 2, "cruiser": 1, "battleship": 1}
    | {"carrier": 1, "fighter": 2, "bomber": 2}
)
_FLEET = Side(
    "Fleet",
    (Holding("metropolis", 100, 1), Holding("city", 100, 2), Holding("town", 100, 2)),
    manpower=100,
    # Units are numbered in this order, and a file has them sorted.
    units=dict(sorted(_ROSTER.items())),
)
_NARROW_SEAS = Scenario(
    "Narrow seas", "", (_FLEET, _FLEET), Tier(30, 24, 2, 14, 120, 4, 4), "archipelago"
)


@dataclass(frozen=True)
class Entry:
    """A game whose first `logged` turns are given as orders. The AI plans the rest as it runs.

    In a logged turn a seat tries `whims` random orders after those that the AI would give. The
    logged turns must have each thing in `shows`: a kind of order, or something that a Tally counts.
    The last seat gives up on the turn that it `concedes`.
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
    whims: int = 3
    shows: tuple[str, ...] = ()
    tracks: tuple[str, ...] | None = None
    handicaps: tuple[Handicap, ...] = (NO_HANDICAP,) * 4
    concedes: int | None = None

    @property
    def setup(self) -> Setup:
        """The game's terms. The names are there to put text that is not ASCII in the hashes."""
        names = "Zoë", "سلمى", "🏰", "<b>"
        seats = tuple(map(SeatSetup, names, self.players, self.handicaps))
        return Setup(
            *(self.tier, self.generator, self.seed, seats, self.mirrored, self.last_turn),
            ruleset="simplified" if self.simplified else "standard",
            scenario=self.scenario,
            tracks=self.tracks,
        )

    def attempts(self) -> Iterator["Entry"]:
        """The entry, and then, if it has something to show, the same on each later seed."""
        for step in range(_ATTEMPTS if self.shows else 1):
            scenario = self.scenario and replace(self.scenario, seed=self.scenario.seed + step)
            yield replace(self, seed=self.seed + step, scenario=scenario)


_TWO: tuple[Player, ...] = ("captain", "captain")
_MIXED: tuple[Player, ...] = ("cadet", "colonel", "baseline", "lander")
ENTRIES = {
    "pangaea-live": Entry("skirmish", "pangaea", ("marshal", "captain"), 1, 45),
    "pangaea-logged": Entry(
        "skirmish", "pangaea", ("human",) * 2, 2, 40, logged=40, whims=5, shows=EVERY_ORDER
    ),
    "continents-mirrored": Entry(
        "skirmish", "continents", _TWO, 3, 40, mirrored=True, simplified=True
    ),
    "archipelago-four-seats": Entry("small", "archipelago", _MIXED, 2**53 - 1, 15),
    "highlands-logged-then-live": Entry("small", "highlands", ("human", *_TWO), 5, 25, logged=10),
    "five-against-forty": Entry(
        *("scenario", "pangaea", _TWO, 6, 12),
        logged=6,
        scenario=standard_scenarios()["five-against-forty"],
    ),
    "endgame": Entry(
        *("small", "pangaea", (*_TWO, "captain"), 8, 50),
        logged=45,
        whims=0,
        shows=tuple(map(kind_of, get_args(Declaration))),
        tracks=tuple(
            track.key for track in standard_ruleset().victory.tracks if track.key != "arsenal"
        ),
        handicaps=(Handicap(300, 400, full_vision=True), Handicap(25, 25), NO_HANDICAP),
        concedes=5,
    ),
    "sea-and-air": Entry(
        *("scenario", "archipelago", _TWO, 7, 20),
        logged=14,
        scenario=_NARROW_SEAS,
        whims=0,
        shows=SEA_AND_AIR,
    ),
}


def compose(entry: Entry) -> Script:
    """The entry's Script. Its drills and random orders reach rules that the AI never uses."""
    session = Session.start(entry.setup, secret_from(entry.seed))
    dice = stream(entry.seed, "corpus")
    while session.turn <= entry.logged and not session.outcome:
        for seat in session.game.awaited():
            view = session.view(seat)
            orders, session.memories[seat] = officer.plan(view, session.memories[seat])
            session.submit(seat, orders, commit=False)
            for order in _drills(view):
                session.apply(seat, order)
            for _ in range(entry.whims):
                session.apply(seat, whim(session.view(seat), dice))
            if (session.turn, seat) == (entry.concedes, len(entry.players) - 1):
                session.apply(seat, Concede())
            session.apply(seat, Commit(session.turn))
    log = tuple(record.orders for record in session.history[1:])
    return Script(entry.setup, entry.last_turn, log)


def _drills(view: View) -> Iterator[Staged]:
    """Have each Engineer that a seat began with build one thing, and its Paratroops drop once."""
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
            if sites and has(view.rules, unit, "engineer"):
                yield SetPosture((unit.id,), Build("watchtower", (sites[0],)))
            elif sites and has(view.rules, unit, "airborne"):
                yield SetPosture((unit.id,), Drop(sites[-1]))


def shown_by(script: Script) -> Counter[str]:
    """How often each kind of order is given, and each thing happens, in a Script's logged turns."""
    session = Session.start(script.setup, secret_from(script.setup.seed))
    tally = Tally(session.game)
    for turn in script.log:
        for seat in session.game.awaited():
            session.submit(seat, turn[seat])
            tally.counts.update(to_plain(order)["kind"] for order in turn[seat])
        tally.count()
    return tally.counts


def _lacks(entry: Entry, script: Script) -> list[str]:
    shown = shown_by(script)
    return [each for each in entry.shows if not shown[each]]


def script_for(entry: Entry, path: Path) -> Script:
    """The log in `path` is kept while it is legal and shows enough, so tuning the AI spares it."""
    with suppress(FileNotFoundError, SchemaError, IllegalOrderError, MapError):
        script = from_plain(Script, json.loads(path.read_bytes())["request"])
        same = any(script.setup == each.setup for each in entry.attempts())
        if same and len(script.log) == entry.logged and not _lacks(entry, script):
            return script
    lacking = []
    for each in entry.attempts():
        try:
            script = compose(each)
        except MapError as error:
            lacking = [f"a map ({error})"]
            continue
        if not (lacking := _lacks(entry, script)):
            return script
    raise SystemExit(
        f"error: no seed will do for {path.stem}; the last lacked {', '.join(lacking)}"
    )


def as_text(script: Script, signature: Signature) -> str:
    """A corpus file, with a line for each turn so that a diff shows where a game first moved."""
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
        signature = rehearse(script)
        text = as_text(script, signature).encode()
        same = path.exists() and path.read_bytes() == text
        path.write_bytes(text)
        print(f"{'same' if same else 'changed':8}{len(signature.hashes) - 1:4} turns  {name}")


if __name__ == "__main__":
    main()
