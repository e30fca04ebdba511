"""What somebody who misspelt a word may have meant."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST = 60


def suggestion(word: object, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known word, or nothing if none is near."""
    if not isinstance(word, str) or len(word) > _LONGEST:
        return ""
    return "".join(
        f"; did you mean {near!r}?" for near in get_close_matches(word.lower(), known, 1)
    )
