"""Writes TOML with tomlkit, and edits it in place so that comments and layout are kept.

This is the only module that imports tomlkit. A browser installs tomlkit when an editor first needs
it, so nothing that is imported at start-up may import this module.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError
from everylastcity.workshop.toml_reading import (
    TomlError,
    comments_in,
    read_toml,
    without_paste_damage,
)

_LINE_WIDTH = 100
_INDENT = "    "
#: tomlkit reindexes an array on each insertion or deletion. If the number of those times the
#: array's length is over this, the array is written again instead.
_MAX_REINDEXING = 2_000_000

#: The lists whose entries are too long for a line each, and so get headings.
_HEADED_LISTS = "objectives", "events", "missions"
#: The tables that are short enough for a line.
_INLINE_TABLES = ("when",)

#: The document and the data of the last edited text. An editor sends that text back with its next
#: edit, and parsing a large map takes far longer than editing it.
_last_edited: dict[str, tuple[tomlkit.TOMLDocument, Plain]] = {}


def write_toml(data: Plain) -> str:
    """Return the text of a new file that holds `data`."""
    document = tomlkit.document()
    for key, value in data.items():
        document[key] = _entry(key, value)
    return document.as_string()


def edit_toml(
    text: str,
    change: Callable[[Plain], Plain],
    normalise: Callable[[Plain], Plain] = lambda data: data,
) -> str:
    """Return `text` with its data replaced by `change(data)`, touching only what differs.

    `normalise` is first applied to the data. A key that it leaves out, such as one with a default
    value, is left alone in the text. If tomlkit cannot make the change in place, the whole file is
    written again. No comment is lost: one that has no place left goes to the end of the file.

    Raise `TomlError` if the text is not valid or is nested too deeply.
    """
    document, old = _last_edited.pop(text, None) or (None, normalise(read_toml(text)))
    _last_edited.clear()
    new = change(old)
    with suppress(TOMLKitError, TomlError, SchemaError):
        if document is None:
            document = tomlkit.parse(without_paste_damage(text))
        _update_table(document, old, new)
        edited = document.as_string()
        if normalise(read_toml(edited)) == new:
            _last_edited[edited] = document, new
            return _with_lost_comments(text, edited)
    return _with_lost_comments(text, write_toml(new))


def _with_lost_comments(old: str, new: str) -> str:
    lost = "#" in old and Counter(comments_in(old)) - Counter(comments_in(new))
    return "\n".join([new.rstrip("\n"), "", *lost.elements(), ""]) if lost else new


def _update(parent: Any, key: str | int, old: Plain, new: Plain) -> None:
    """Change the value `parent[key]` from `old` to `new`."""
    item = parent[key]
    if isinstance(old, dict) and isinstance(new, dict):
        if isinstance(item, items.InlineTable) and not new.keys() == old.keys() <= item.keys():
            # Adding and removing keys in place would leave stray spaces between the braces.
            kept = {k: v for k, v in item.unwrap().items() if k in new or k not in old}
            parent[key] = _inline(kept | new)
        else:
            _update_table(item, old, new)
    elif not (isinstance(old, list) and isinstance(new, list) and _update_list(item, old, new)):
        parent[key] = _value(new)


def _update_table(table: Any, old: Plain, new: Plain) -> None:
    for key, value in new.items():
        if key not in table:
            _add_key(table, key, value)
        elif old.get(key) != value:
            _update(table, key, old.get(key), value)
    for key in old:
        if key not in new and key in table:
            _remove_key(table, key)


def _update_list(array: Any, old: list[Plain], new: list[Plain]) -> bool:
    """Change an array item by item, or return False if it is better to write it again."""
    if len(old) != len(new) and isinstance(array, items.Array) and "\n" not in array.as_string():
        return False  # One line has no comments or layout to keep, and may now need wrapping.
    if len(old) == len(new) and all(isinstance(each, str) for each in new):
        # The rows of a map repeat, so a diff could match a row with the wrong one.
        changes = [(0, len(old), 0, len(new))]
    else:
        diff = SequenceMatcher(None, list(map(_identity, old)), list(map(_identity, new)))
        changes = [opcode[1:] for opcode in diff.get_opcodes()]
    resized = sum(abs((b - a) - (d - c)) for a, b, c, d in changes)
    if not old or resized * max(len(old), len(new)) > _MAX_REINDEXING:
        return False
    for old_start, old_end, new_start, new_end in reversed(changes):
        paired = min(old_end - old_start, new_end - new_start)
        for offset in range(paired):
            if (before := old[old_start + offset]) != (after := new[new_start + offset]):
                _update(array, old_start + offset, before, after)
        for index in reversed(range(old_start + paired, old_end)):
            _delete(array, index)
        _insert(array, old_end, new[new_start + paired : new_end])
    return True


def _identity(value: Plain) -> str:
    """Return what an array's item is matched by: for a table, its first value, such as a hex."""
    return repr(list(value.values())[:1] if isinstance(value, dict) else value)


def _delete(array: Any, index: int) -> None:
    """Delete an item. The comments that introduce the next table stay next to its heading."""
    tail = _detach_tail(array[index]) if isinstance(array, items.AoT) else ""
    del array[index]
    if tail and index:
        _detach_tail(array[index - 1])
        array[index - 1].add(items.Whitespace(tail))
    elif tail and array:
        array[0].trivia.indent = tail.lstrip("\n") + array[0].trivia.indent


def _insert(array: Any, index: int, values: list[Plain]) -> None:
    if values and isinstance(array, items.AoT):
        tail = _detach_tail(array[index - 1]) if index else ""
        for offset, value in enumerate(values):
            table = _table(value)
            table.trivia.indent = "\n" if tail else ""
            array.insert(index + offset, table)
        if tail:
            array[index + len(values) - 1].add(items.Whitespace(tail))
    elif values and index == len(array) and isinstance(values[0], list):
        # `insert` would make one endless line of a list of hexes.
        for line in _wrapped(list(map(_inline, values))):
            array.add_line(*line)
    else:
        for offset, value in enumerate(values):
            array.insert(index + offset, _inline(value))


def _add_key(table: Any, key: str, value: Plain) -> None:
    """Add a key. The comments that introduce the next table stay next to its heading."""
    # A table among inline tables is one too. Under a dotted key, it could not have a heading.
    others = list(table.values())
    is_inline = others and all(isinstance(each, items.InlineTable) for each in others)
    body, entry = _body(table), _value(value) if is_inline else _entry(key, value)
    if isinstance(entry, items.Table | items.AoT):
        tail = _detach_tail(table)
        table[key] = entry
        if tail:
            table.add(items.Whitespace(tail))
        return
    if isinstance(table, items.Table) and table.is_super_table():
        # It is about to get a heading, and has a copy of the comment on its first child's heading.
        table.trivia.comment = table.trivia.comment_ws = ""
    # tomlkit puts a new key below the last comment, but above any whitespace.
    for index, (_, item) in enumerate(body):
        if isinstance(item, items.Comment):
            body[index] = None, items.Whitespace(item.as_string())
    table[key] = entry


def _remove_key(table: Any, key: str) -> None:
    """Remove a key, and leave in its place the comment beside it or the comments after it."""
    body = _body(table)
    kept = {
        index: _detach_tail(item) or (f"{item.trivia.comment}\n" if item.trivia.comment else "")
        for index, (name, item) in enumerate(body)
        if name and name.key == key
    }
    del table[key]
    for index, text in kept.items():
        if text:
            body[index] = None, items.Whitespace(text)


def _body(table: Any) -> list[tuple[items.Key | None, items.Item]]:
    """Return a table's own list of keys, comments and whitespace, for changing in place.

    A table whose parts are spread over the file has no such list, and gives an empty one.
    """
    container = table.value if isinstance(table, items.Table) else table
    return container.body if isinstance(container, Container) else []


def _detach_tail(item: Any) -> str:
    """Remove and return what follows a table's last key, from the first blank line on.

    tomlkit counts those comments as part of that table, but they introduce the next one.
    """
    if isinstance(item, items.AoT) and item:
        return _detach_tail(item[-1])
    if not isinstance(item, items.Table):
        return ""
    body = item.value.body
    end = max((index + 1 for index, (key, _) in enumerate(body) if key), default=0)
    tail = _detach_tail(body[end - 1][1]) if end else ""
    for index in range(end, len(body)):
        if isinstance(body[index][1], items.Whitespace):
            tail += "".join(each.as_string() for _, each in body[index:])
            del body[index:]
            break
    return tail


def _entry(key: str, value: Plain) -> items.Item:
    """Return the item for a key of a table. A dict usually becomes a table with a heading."""
    is_headed = key in _HEADED_LISTS and isinstance(value, list)
    if is_headed and value and all(isinstance(each, dict) for each in value):
        return items.AoT(list(map(_table, value)))
    return _table(value) if isinstance(value, dict) and key not in _INLINE_TABLES else _value(value)


def _table(data: Plain) -> items.Table:
    table = tomlkit.table()
    for key, each in data.items():
        table[key] = _entry(key, each)
    return table


def _value(value: Plain) -> items.Item:
    """Return a value. A long list is wrapped, and each map row or table in it gets a line."""
    if not isinstance(value, list) or not value:
        return _inline(value)
    first, values = value[0], list(map(_inline, value))
    one_per_line = isinstance(first, dict) or (isinstance(first, str) and " " in first)
    lines = [[each] for each in values] if one_per_line else _wrapped(values)
    if len(lines) == 1 and not one_per_line:
        return _inline(value)
    parts: list[items.Item] = []
    for line in lines:
        for index, each in enumerate(line):
            parts += tomlkit.ws(" " if index else f"\n{_INDENT}"), each, tomlkit.ws(",")
    return items.Array([*parts, tomlkit.ws("\n")], items.Trivia())


def _wrapped(values: list[items.Item]) -> list[list[items.Item]]:
    lines: list[list[items.Item]] = []
    room = 0
    for value in values:
        width = len(value.as_string()) + len(", ")
        if width > room:
            lines.append([])
            room = _LINE_WIDTH - len(_INDENT) + 1
        lines[-1].append(value)
        room -= width
    return lines


def _inline(value: Plain) -> items.Item:
    if isinstance(value, dict):
        table = items.InlineTable(Container(), items.Trivia())
        for index, (key, each) in enumerate(value.items(), 1):
            item = _inline(each)
            item.trivia.indent, item.trivia.trail = " ", " " if index == len(value) else ""
            table.append(key, item)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if isinstance(value, str):
        # TOML cannot hold a lone surrogate.
        return tomlkit.string(value.encode(errors="replace").decode())
    return tomlkit.item(value)
