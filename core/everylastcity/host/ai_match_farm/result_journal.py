"""Stores each game's result as it arrives, so that a stopped farm run can resume."""

import json
import re
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

import everylastcity
from everylastcity.host.ai_match_farm.play_game import FarmGameCrash, FarmGameResult
from everylastcity.host.ai_match_farm.series_spec import GameSpec
from everylastcity.host.parse_ai_seat_names import name_of
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_plain

#: Where crashed games are saved when there is no `--out` folder.
CRASH_FOLDER = Path("farm-crashes")
_HOST_FILES_THAT_PLAY = "archived_ai_seats", "play_game", "snowball_metrics"
_HOST_FOLDER_THAT_PLAYS = "seat_metrics"


@cache
def fingerprint() -> str:
    """Return a hash of all the code and data that can change a game's result."""
    root, mixer = Path(everylastcity.__file__).parent, blake2b(digest_size=8)
    for path in sorted(
        (*root.rglob("*.py"), *root.rglob("*.toml"), *root.rglob("released/*.json"))
    ):
        plays = (
            root / "host" not in path.parents
            or path.stem in _HOST_FILES_THAT_PLAY
            or path.parent.name == _HOST_FOLDER_THAT_PLAYS
        )
        if plays and path.name != "strength.toml":
            mixer.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return mixer.hexdigest()


class Journal:
    """The results so far, by `GameSpec.key`. With no `folder` they are only in memory.

    Reading skips lines that are incomplete or were written by another version of the code.
    """

    def __init__(self, folder: Path | None) -> None:
        self.results: dict[str, FarmGameResult] = {}
        self._folder = folder
        self._path = folder / "journal.jsonl" if folder else None
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        if self._path and self._path.exists():
            for line in self._path.read_bytes().splitlines():
                with suppress(ValueError, SchemaError, LookupError, TypeError, RecursionError):
                    entry = json.loads(line)
                    if entry["code"] == fingerprint():
                        self.results[entry["bout"]] = from_plain(FarmGameResult, entry["result"])

    def add(self, spec: GameSpec, result: FarmGameResult) -> None:
        """Store a game's result."""
        self.results[spec.key] = result
        if self._path:
            game = {"seed": spec.setup.seed, "seats": _seat_names(spec)}
            game |= {"nations": list(spec.setup.nations)} if any(spec.setup.nations) else {}
            entry = game | {"code": fingerprint(), "bout": spec.key, "result": to_plain(result)}
            with self._path.open("a", encoding="utf-8") as file:
                # The line break comes first, in case an interrupted run left an incomplete line.
                file.write("\n" * (file.tell() > 0))
                file.write(f"{json.dumps(entry, separators=(',', ':'))}")

    def save_crash(self, spec: GameSpec, crash: FarmGameCrash) -> Path:
        """Write a crashed game's save and traceback, and return the save's path.

        The game is not recorded in the journal, so the next run plays it again.
        """
        folder, setup = self._folder or CRASH_FOLDER, spec.setup
        folder.mkdir(exist_ok=True)
        seats = "-".join(
            re.sub(r"\W", "_", name) for name in (*_seat_names(spec), *filter(None, setup.nations))
        )
        stem = f"crash-{setup.tier}-{setup.generator}-{setup.seed}-{seats}"
        (folder / f"{stem}.txt").write_text(crash.traceback, encoding="utf-8")
        (path := folder / f"{stem}.json.gz").write_bytes(crash.save)
        return path


def _seat_names(spec: GameSpec) -> list[str]:
    return [name_of(seat, spec.releases.get(n)) for n, seat in enumerate(spec.setup.seats)]
