"""The parts of a pack that change only the game's icons and words."""

import re
from collections.abc import Iterator
from typing import Annotated, TypeAlias

from everylastcity.content.unit_schema import Name
from everylastcity.kernel.dataclass_serialization import Bounds

#: The data of an SVG path in a box of 48 by 48.
Outline: TypeAlias = Annotated[str, Bounds(1, 8000)]
#: Icons by name.
Icons: TypeAlias = Annotated[dict[Name, Outline], Bounds(0, 300)]
#: The replacement for each of the game's own words that a pack changes.
Replacements: TypeAlias = Annotated[dict[Name, Name], Bounds(0, 300)]

#: Matches only SVG path data, so that an icon cannot contain markup or a URL.
SVG_PATH_PATTERN = r"\s*[Mm][MmLlHhVvCcSsQqTtAaZzEe0-9\s,.+-]*"
NOT_A_PATH = "expected only the data of an SVG path, such as M4 4h40v40z"


def icon_and_wording_errors(icons: Icons, wording: Replacements) -> Iterator[tuple[str, str]]:
    """Yield the place and the cause of each error in a pack's icons and wording."""
    for name, outline in icons.items():
        if not re.fullmatch(SVG_PATH_PATTERN, outline):
            yield f"icons.{name}", NOT_A_PATH
    for word, replacement in wording.items():
        if not word.strip():
            yield "wording", "a blank is not a word"
        if replacement != word and replacement in wording:
            yield f"wording.{word}", f"{replacement!r} is itself replaced"
