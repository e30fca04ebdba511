"""Players' packs, and how they are applied on top of the standard ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from everylastcity.content.inherited_nations import forget_removed_units, with_nations_that_fit
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.unit_schema import Name, UnitType
from everylastcity.content.victory_schema import VERDICT
from everylastcity.kernel.canonical_json import Plain, digest
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError, from_plain, to_plain
from everylastcity.kernel.hash_masks import Wording, mask_of, masked
from everylastcity.kernel.spelling_suggestions import quoted, suggestion

MAX_PACKS = 8
#: In a list of keys to remove, this means all of them.
EVERYTHING = "*"

Hash: TypeAlias = Annotated[str, Bounds(16, 16)]
About: TypeAlias = Annotated[str, Bounds(0, 400)]
_Keys: TypeAlias = Annotated[tuple[Name, ...], Bounds(0, 200)]


@dataclass(frozen=True, slots=True)
class Removals:
    """The keys that a pack removes from the ruleset below it, before it adds its own.

    Removing every unit type also removes every nation.
    """

    units: _Keys = ()
    traits: _Keys = ()
    tracks: _Keys = ()
    nations: _Keys = ()


@dataclass(frozen=True, slots=True)
class PackName:
    """The name and hash by which a link refers to a pack."""

    name: Name
    hash: Hash


@dataclass(frozen=True, slots=True)
class Pack:
    """A player's changes to the ruleset.

    `changes` has the shape of a Ruleset, in which anything may be left out.
    """

    name: Wording[Name]
    changes: dict[str, Any]
    about: Wording[About] = ""
    remove: Removals = Removals()

    def name_and_hash(self) -> PackName:
        """Return the pack's name and hash. The hash covers no wording, and no layout of a file."""
        return PackName(self.name, digest(self._rule_changes()))

    @property
    def is_only_wording(self) -> bool:
        """Whether the pack changes only words and icons. All such packs have the same hash."""
        return not any(self._rule_changes())

    def _rule_changes(self) -> list[Plain]:
        removed = {part: keys for part, keys in to_plain(self.remove).items() if keys}
        # A mask reads a table's values as it does a list's items, so it fits Tracks by key too.
        return [removed, _without_empty_tables(masked(mask_of(Ruleset), self.changes))]


Packs: TypeAlias = Annotated[tuple[Pack, ...], Bounds(0, MAX_PACKS)]


class PackError(ValueError):
    """A pack does not fit the ruleset below it.

    The message gives the pack's name, the place and the cause.
    """

    def __init__(self, pack: Pack, error: SchemaError) -> None:
        super().__init__(f"the pack {quoted(pack.name)} does not fit: {error}")
        self.pack, self.error = pack, error


def apply_packs(packs: Packs) -> Ruleset:
    """Return the standard ruleset with some packs applied in order. Raises `PackError`."""
    rules = standard_ruleset()
    for pack in packs:
        try:
            rules = _apply_pack(rules, pack)
        except SchemaError as error:
            raise PackError(pack, error) from None
    return rules


def unit_types_of(pack: Pack, below: Ruleset) -> dict[str, UnitType]:
    """Return each unit type that a pack adds or changes, even if the pack does not fit `below`.

    Raises `SchemaError` if a type's own fields cannot be read.
    """
    models = _models_in(below)
    entries = from_plain(dict[str, dict[str, Any]], pack.changes.get("units", {}))
    bases = {key: models[key] for key in below.units}
    return {
        key: from_plain(
            UnitType, merge_tables(bases.get(key), _resolve_like(("units", key), entry, models))
        )
        for key, entry in entries.items()
    }


def merge_tables(table: Plain, changes: Plain) -> Plain:
    """Merge two tables key by key. A value that is not a table is replaced whole."""
    if not (isinstance(table, dict) and isinstance(changes, dict)):
        return changes
    return table | {key: merge_tables(table.get(key), value) for key, value in changes.items()}


def _without_empty_tables(changes: Plain) -> Plain:
    """Leave out the tables that merge nothing. A list replaces another, so it is kept whole.

    An empty table cannot add an entry either, since every new entry needs more than its wording.
    """
    if not isinstance(changes, dict):
        return changes
    inner = {key: _without_empty_tables(value) for key, value in changes.items()}
    return {key: value for key, value in inner.items() if value != {}}


def _apply_pack(below: Ruleset, pack: Pack) -> Ruleset:
    data = to_plain(below)
    victory = data["victory"]
    models = _models_in(below)
    # Tracks are stored as a list, because their order is their precedence. A pack changes them by
    # key, like everything else.
    victory["tracks"] = {track["key"]: track for track in victory["tracks"]}
    tables = {"units": data["units"], "traits": data["traits"], "tracks": victory["tracks"]}
    tables["nations"] = data["nations"]
    for part, keys in to_plain(pack.remove).items():
        _remove(tables[part], keys, part)
    victory["usual"] = [key for key in victory["usual"] if key in victory["tracks"]]
    data["economy"]["doctrines"] = list(
        _without_removed_units(data["economy"]["doctrines"], data["units"])
    )

    if EVERYTHING in pack.remove.units:
        data["nations"].clear()
    for nation in data["nations"].values():
        forget_removed_units(nation, data["units"])

    changes = _with_likes_resolved(pack.changes, models, ())
    if "seat_nations" in changes:
        raise SchemaError("each game sets this for itself", ("seat_nations",))
    if isinstance(nations := changes.get("nations"), dict):
        changes["nations"] = {
            key: _with_likes_resolved(nation, models, ("nations", key))
            for key, nation in nations.items()
        }
    for place, table in zip(
        (("units",), ("traits",), ("victory", "tracks"), ("nations",)), tables.values(), strict=True
    ):
        _check_new_entries(changes, place, table)
    for key, nation in data["nations"].items():
        if key in changes.get("nations", {}):
            _check_new_entries(changes, ("nations", key, "units"), nation["units"])
    merged = merge_tables(data, changes)

    def ruleset_with(nations: Plain) -> Ruleset:
        return _with_tracks_listed(merged | {"nations": nations}, list(victory["tracks"]))

    if "nations" in changes:
        rules = ruleset_with(merged["nations"])
    else:
        rules = with_nations_that_fit(ruleset_with, merged["nations"])
    _check_icons(rules)
    return rules


def _models_in(below: Ruleset) -> dict[str, Plain]:
    """Return the unit types that a pack's own may be `like`."""
    models = _all_types(standard_ruleset()) | _all_types(below)
    return {key: to_plain(unit) for key, unit in models.items()}


def _all_types(rules: Ruleset) -> dict[str, UnitType]:
    """Return the unit types that every seat has, and those of each nation."""
    own = {key: kind for nation in rules.nations.values() for key, kind in nation.units.items()}
    return rules.units | own


def _remove(table: dict[str, Plain], keys: list[str], part: str) -> None:
    for key in keys:
        if key != EVERYTHING and key not in table:
            raise SchemaError(f"there is no {key!r}{suggestion(key, table)}", ("remove", part))
    for key in list(table) if EVERYTHING in keys else keys:
        table.pop(key, None)


def _without_removed_units(doctrines: list[Plain], units: dict[str, Plain]) -> Iterator[Plain]:
    """Yield the Doctrines without the unit types that have been removed."""
    for doctrine in doctrines:
        if ratio := {key: share for key, share in doctrine["ratio"].items() if key in units}:
            yield doctrine | {"ratio": ratio}


def _with_likes_resolved(table: Plain, models: dict[str, Plain], place: tuple[str, ...]) -> Plain:
    """Return a copy of a pack's or a nation's table, with each of its `units` filled in."""
    if not isinstance(table, dict):
        return table
    if not isinstance(units := table.get("units"), dict):
        return dict(table)
    filled = {k: _resolve_like((*place, "units", k), unit, models) for k, unit in units.items()}
    return table | {"units": filled}


def _resolve_like(place: tuple[str, ...], unit: Plain, models: dict[str, Plain]) -> Plain:
    """Fill in a unit type's missing fields from the type that it is `like`.

    That type may be a standard one or come from an earlier pack.
    """
    if not isinstance(unit, dict) or "like" not in unit:
        return unit
    own = dict(unit)
    like = own.pop("like")
    if not isinstance(like, str) or like not in models:
        cause = f"no pack below this one has that type{suggestion(like, models)}"
        raise SchemaError(cause, (*place, "like"))
    return models[like] | own


def _check_new_entries(changes: Plain, place: tuple[str, ...], known: dict[str, Plain]) -> None:
    """Report a misspelt key: a new entry that has no name must be meant as a change."""
    for step in place:
        changes = changes.get(step, {}) if isinstance(changes, dict) else {}
    if not isinstance(changes, dict):
        raise SchemaError("expected a table, with an entry for each key", place)
    for key, entry in changes.items():
        nameless = key not in known and isinstance(entry, dict) and "name" not in entry
        if nameless and (near := suggestion(key, known)):
            raise SchemaError(f"there is no {key!r} to change{near}", (*place, key))


def _with_tracks_listed(data: Plain, old: list[str]) -> Ruleset:
    keys: list[str] = []
    if isinstance(victory := data["victory"], dict):
        # New Tracks are sorted by key, because the order of keys in a file must not matter.
        keys = old + sorted(key for key in victory["tracks"] if key not in old)
        keys.sort(key=lambda key: key == VERDICT)
        listed = [merge_tables(victory["tracks"][key], {"key": key}) for key in keys]
        data = data | {"victory": victory | {"tracks": listed}}
    try:
        return from_plain(Ruleset, data)
    except SchemaError as error:
        match error.place:
            case ("victory", "tracks", number, *rest):
                place = ("victory", "tracks", keys[int(number)], *rest)
                raise SchemaError(error.cause, place, error.unknown_key) from None
        raise


def icons_for(rules: Ruleset) -> list[str]:
    """Return the names of the icons that a unit type can have."""
    standard = standard_ruleset()
    built_in = (*(unit.icon for unit in _all_types(standard).values()), *standard.traits)
    return list(dict.fromkeys((*rules.icons, *built_in)))


def _check_icons(rules: Ruleset) -> None:
    known = icons_for(rules)
    tables = {("nations", key, "units"): nation.units for key, nation in rules.nations.items()}
    for place, units in ((("units",), rules.units), *tables.items()):
        for key, unit in units.items():
            if unit.icon not in known:
                cause = f"there is no icon {unit.icon!r}{suggestion(unit.icon, known)}"
                raise SchemaError(cause, (*place, key, "icon"))
