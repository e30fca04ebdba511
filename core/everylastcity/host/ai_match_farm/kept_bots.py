"""Loads the bots in `bots/`, which the matrix seats by their file names."""

from pathlib import Path

from everylastcity.host.programs.bot_and_plugin_runners import ProgramCode
from everylastcity.workshop.file_check import require_usable

FOLDER = Path(__file__).with_name("bots")


def kept_bot_names() -> list[str]:
    """Return the file name of each kept bot."""
    return sorted(path.name for path in FOLDER.glob("*.py"))


def load_kept_bot(name: str) -> ProgramCode:
    """Load a kept bot by its file name. Raises `ValueError` if it is missing or invalid."""
    if name not in (names := kept_bot_names()):
        raise ValueError(f"{name!r} is not a kept bot; bots/ has {', '.join(names) or 'none'}")
    data = (FOLDER / name).read_bytes()
    return ProgramCode(require_usable(name, data, (), "bot").program, data)
