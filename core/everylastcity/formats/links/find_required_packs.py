"""Finds the packs that a link names in the player's library."""

from collections.abc import Sequence

from everylastcity.content.pack_layering import Pack, PackError, PackName, Packs, apply_packs
from everylastcity.formats.links.url_fragment import LinkError

#: A challenge link has only this many bytes of a pack's name, or of its sender's.
SHORT_NAME_BYTES = 30


def find_packs(library: Sequence[Pack], names: Sequence[PackName]) -> Packs:
    """Return the packs that a link names. Raises `LinkError`, naming every missing pack.

    A pack is found by its name and hash, or else by its hash alone. One that changes only wording
    must have the name too. Among equal matches, the last in the library is preferred.
    """
    matches = [_matches(library, name) for name in names]
    if lacking := [name for name, found in zip(names, matches, strict=True) if not found]:
        raise _missing(lacking)
    packs: Packs = ()
    for name, found in zip(names, matches, strict=True):
        # A mistake in wording does not change a hash, so a match can be a faulty copy.
        if (usable := next((pack for pack in found if _fit((*packs, pack))), None)) is None:
            raise _missing([name])
        packs += (usable,)
    return packs


def _missing(names: Sequence[PackName]) -> LinkError:
    return LinkError("lacks_packs", ", ".join(f"{each.name} ({each.hash})" for each in names))


def _matches(library: Sequence[Pack], wanted: PackName) -> list[Pack]:
    """Return the packs that can serve as `wanted`, best first."""
    same = [pack for pack in reversed(library) if pack.name_and_hash().hash == wanted.hash]
    return [
        *(pack for pack in same if wanted.name in (pack.name, _short_name(pack))),
        *(pack for pack in same if not pack.is_only_wording),
    ]


def _short_name(pack: Pack) -> str:
    return pack.name.encode(errors="ignore")[:SHORT_NAME_BYTES].decode(errors="ignore")


def _fit(packs: Packs) -> bool:
    try:
        apply_packs(packs)
    except PackError:
        return False
    return True
