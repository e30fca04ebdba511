"""The packs that a link names."""

from collections.abc import Sequence

from everylastcity.content.layering import Pack, PackName, Packs
from everylastcity.session.links.envelope import LinkError


def found_among(library: Sequence[Pack], names: Sequence[PackName]) -> Packs:
    """The packs with those hashes. Raises `LinkError`, which names every one that is lacking."""
    held = {pack.named().hash: pack for pack in library} if names else {}
    if lacking := [f"{each.name} ({each.hash})" for each in names if each.hash not in held]:
        raise LinkError("lacks_packs", ", ".join(lacking))
    return tuple(held[each.hash] for each in names)
