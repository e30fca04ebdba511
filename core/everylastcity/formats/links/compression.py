"""Compresses a dataclass for a link, with its defaults left out."""

from typing import TypeVar

from everylastcity.formats.links.url_fragment import LinkError
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_terse
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.safe_json.link_json import deflate_object, inflate_object

T = TypeVar("T")


def compress_value(value: object) -> bytes:
    """Return a dataclass as bytes. The bytes may differ by platform, but decode the same."""
    return deflate_object(to_terse(value))


def decompress_value(shape: type[T], data: bytes) -> T:
    """Decode a dataclass of type `shape`. Raises `LinkError`."""
    try:
        return from_plain(shape, inflate_object(data))
    except (UnreadableError, SchemaError) as error:
        raise LinkError("damaged", error) from None
