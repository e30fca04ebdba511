"""Rewrites `tests/corpus`: whole games that every platform must play to the same hashes."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from everylastcity.content.maps import Generator
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.kernel.canonical import encode
from everylastcity.kernel.rng import stream
from everylastcity.kernel.schema import SchemaError, from_plain, to_plain
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.setup import Player, SeatSetup, Setup
from everylastcity.session.rehearsal import Script, Signature, rehearse
from everylastcity.session.session import IllegalOrderError, Session, secret_from
from everylastcity.staff import captain
from tools.project import ROOT
from tools.whims import whim

FOLDER = ROOT / "tests" / "corpus"

#: How many random orders a logged seat tries each turn, after those that the AI would give.
_WHIMS = 3


@dataclass(frozen=True)
class Entry:
    """A game whose first `logged` turns are given as orders. The AI plans the rest as it runs."""

    tier: str
    generator: Generator
    players: tuple[Player, ...]
    seed: int
    last_turn: int
    logged: int = 0
    mirrored: bool = False
    scenario: str | None = None
    simplified: bool = False

    @property
    def setup(self) -> Setup:
        """The game's terms. The names are there to put text that is not ASCII in the hashes."""
        names = "Zoë", "سلمى", "🏰", "<b>"
        seats = tuple(map(SeatSetup, names, self.players))
        return Setup(
            *(self.tier, self.generator, self.seed, seats, self.mirrored, self.last_turn),
            ruleset="simplified" if self.simplified else "standard",
            scenario=standard_scenarios()[self.scenario] if self.scenario else None,
        )


ENTRIES = {
    "pangaea-live": Entry("skirmish", "pangaea", ("captain",) * 2, 1, 120),
    "pangaea-logged": Entry("skirmish", "pangaea", ("human",) * 2, 2, 40, logged=40),
    "continents-mirrored": Entry(
        "skirmish", "continents", ("captain",) * 2, 3, 25, mirrored=True, simplified=True
    ),
    "archipelago-four-seats": Entry("small", "archipelago", ("captain",) * 4, 2**53 - 1, 15),
    "highlands-logged-then-live": Entry(
        "small", "highlands", ("human", "captain", "captain"), 5, 25, logged=10
    ),
    "five-against-forty": Entry(
        "scenario", "pangaea", ("captain",) * 2, 6, 12, logged=6, scenario="five-against-forty"
    ),
}


def compose(entry: Entry) -> Script:
    """The entry's Script. Random orders in its log reach rules that the AI never uses."""
    session = Session.start(entry.setup, secret_from(entry.seed))
    dice = stream(entry.seed, "corpus")
    while session.turn <= entry.logged and not session.outcome:
        for seat in session.game.awaited():
            orders, session.memories[seat] = captain.plan(
                session.view(seat), session.memories[seat]
            )
            session.submit(seat, orders, commit=False)
            for _ in range(_WHIMS):
                session.apply(seat, whim(session.view(seat), dice))
            session.apply(seat, Commit(session.turn))
    log = tuple(record.orders for record in session.history[1:])
    return Script(entry.setup, entry.last_turn, log)


def play(entry: Entry, path: Path) -> tuple[Script, Signature]:
    """Play an entry. The log in `path` is kept while it is legal, so tuning the AI spares it."""
    try:
        script = from_plain(Script, json.loads(path.read_bytes())["request"])
        if script.setup == entry.setup and len(script.log) == entry.logged:
            return script, rehearse(script)
    except (FileNotFoundError, SchemaError, IllegalOrderError):
        pass
    script = compose(entry)
    return script, rehearse(script)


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
        script, signature = play(entry, path)
        text = as_text(script, signature).encode()
        same = path.exists() and path.read_bytes() == text
        path.write_bytes(text)
        print(f"{'same' if same else 'changed':8}{len(signature.hashes) - 1:4} turns  {name}")


if __name__ == "__main__":
    main()
