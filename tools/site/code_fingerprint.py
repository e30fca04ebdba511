"""The fingerprint of the rules and the AI, which turn links carry."""

import hashlib
from pathlib import Path

#: The packages whose code decides what a turn's orders lead to, and what the AI orders.
_PACKAGES = "kernel", "content", "protocol", "rules", "command", "sim", "engine", "advisor", "staff"
#: The AI's habits. The rest of the standard pack is left out, since a game keeps its own numbers.
_HABITS = "content/standard/staff.toml"
#: A new release number alone does not make friends wait for each other.
_VERSIONS = "protocol/versions.py"


def code_fingerprint(package: Path) -> str:
    """Return the hash of the source in the core's `package` that decides a turn, in hex."""
    sources = (path for name in _PACKAGES for path in (package / name).rglob("*.py"))
    names = {path.relative_to(package).as_posix() for path in sources} - {_VERSIONS} | {_HABITS}
    hashed = hashlib.sha256()
    for name in sorted(names):
        hashed.update(f"{name}\0{(package / name).read_text(encoding='utf-8-sig')}\0".encode())
    return hashed.hexdigest()
