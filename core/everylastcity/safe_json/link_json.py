"""The JSON inside a link: deflated with a dictionary of common orders, and read within limits."""

import zlib

from everylastcity.kernel.canonical_json import NotCanonicalError, Plain, encode, require_plain
from everylastcity.safe_json.json_reader import read_json
from everylastcity.safe_json.limited_gzip import UnreadableError

#: The most JSON that a link may inflate to.
MAX_INFLATED = 2 * 1024 * 1024
#: The most opening brackets and commas in that JSON, which bounds the time to read it.
MAX_VALUES = 120_000

_RAW = -zlib.MAX_WBITS
#: Part of the format. A link refers to these bytes by their distance from the end, so phrases can
#: be added at the start, and any other change breaks every link.
PRESET_DICTIONARY = (
    b'{"kind":"set_posture","posture":{"kind":"move","way":[],"waypoints":[]},"units":[]},'
    b'{"contact":,"kind":"hunt"},"units":[],"until":{"condition":"gave_way"}},'
    b'{"kind":"set_stance","stance":"advance","units":[]},{"kind":"set_stance","stance":"march",'
    b'"units":[]},{"kind":"set_stance","stance":"screen","units":[]},'
    b'{"kind":"set_posture","posture":{"city":,"kind":"garrison"},"units":[]},'
    b'{"kind":"set_posture","posture":{"kind":"extend_supply","toward":},"units":[]},'
    b'{"kind":"set_posture","posture":{"centre":,"kind":"strike"},"units":[]},'
    b'{"city":,"kind":"set_queue","queue":["rocket_artillery"],"repeat":false},'
    b'{"city":,"kind":"set_queue","queue":["infantry"],"repeat":false},{"city":'
    b'{"kind":"set_posture","posture":{"kind":"move","waypoints":[]},"stack":[{"posture":{"city":'
    b',"kind":"take"}},{"posture":{"contact":,"kind":"hunt"}}],"units":[]},'
    b'{"kind":"set_posture","posture":{"contact":,"kind":"hunt"},"stack":[{"posture":{"contact":'
    b',"kind":"hunt"}},{"posture":{"centre":,"kind":"defend","radius":1}}],"units":[]},'
    b'{"kind":"set_posture","posture":{"centre":,"kind":"defend","radius":2},"units":[]},'
    b'{"company":{"assisted":true,"post":{"began":1,"game":"","keys":{"0":"03"},"seat":1},'
    b'"stand_ins":{"1":"captain"}},"hash":"","log":[],"secret":,"setup":{"generator":"pangaea",'
    b'"last_turn":,"seats":[{"name":"Azure League","player":"human"},{"name":"Crimson Crown",'
    b'"player":"lieutenant"},{"name":"Golden Republic"}],"seed":,"tier":"skirmish"}}'
    b'{"doctrine":{"name":"","ratio":{}},"kind":"set_doctrine","number":'
    b'{"kind":"set_theatre","number":1,"theatre":{"blocks":[{"corner":,"opposite":}],"rally":'
    b'{"formation":{"name":"","tasks":[{"posture":,"kind":"set_formation"},"kind":"enlist",'
    b'"stack":[{"posture":"until":{"condition":"contact","turn":{"kind":"concede"},'
    b'{"kind":"emergency_levy"},{"kind":"split","unit":{"kind":"join",{"kind":"disband",'
    b'"drafts":[],"kind":"set_drafts"},{"kind":"raze"},{"kind":"refit"},{"kind":"embark","ship":'
    b'{"beach":,"kind":"invade"},"recon"},"strike"},"intercept"},{"kind":"escort","ward":'
    b'{"kind":"support","ward":{"kind":"build","sites":[],"what":"road"},{"kind":"rally","point":'
    b'{"kind":"patrol","waypoints":[{"kind":"hold_line","waypoints":[{"kind":"extend_supply"},'
    b'"transport","destroyer","fighter","bomber","engineer","marines","mechanised","depot",'
    b'"industry","militia","scout","cadre","armour","artillery",'
    b'{"kind":"set_sanctions","sanctions":{"fight":"odds","muted":["contact"],"odds":,"stray":'
    b'"kind":"garrison"},"kind":"govern"},{"centre":,"kind":"defend","radius":2},'
    b'{"contact":,"kind":"hunt"},"units":[],"posture":null,"units":[],'
    b'"stance":"assault","units":[]},{"kind":"set_stance","stance":"hold","units":[]},'
    b'{"city":,"kind":"set_queue","queue":["infantry"],"repeat":true},'
    b'{"kind":"set_posture","posture":{"kind":"explore"},"units":[]},'
    b'{"kind":"set_posture","posture":{"city":,"kind":"take"},"units":[]},'
    b'{"orders":[{"kind":"set_posture","posture":{"kind":"move","waypoints":[]},"units":['
)


def deflate_object(data: Plain) -> bytes:
    """Return a JSON object as bytes. The bytes may differ by platform, but decode the same."""
    # Orders are mostly short numbers, which `Z_FILTERED` codes in fewer bits.
    deflater = zlib.compressobj(9, zlib.DEFLATED, _RAW, 9, zlib.Z_FILTERED, PRESET_DICTIONARY)
    return deflater.compress(encode(data)) + deflater.flush()


def inflate_object(data: bytes) -> Plain:
    """Return the object at the start of `data`, and ignore the rest. Raises `UnreadableError`."""
    inflater = zlib.decompressobj(_RAW, zdict=PRESET_DICTIONARY)
    try:
        text = inflater.decompress(data, MAX_INFLATED + 1)
    except zlib.error:
        raise UnreadableError("its compressed data is not valid") from None
    if len(text) > MAX_INFLATED:
        raise UnreadableError(f"it holds more than the limit of {MAX_INFLATED >> 20} MiB")
    if sum(text.count(mark) for mark in b"[{,") > MAX_VALUES:
        raise UnreadableError(f"it holds more than the limit of {MAX_VALUES:,} values")
    # `read_json` would inflate a second layer of compression, up to a far larger limit.
    if not (inflater.eof and text.startswith(b"{")):
        raise UnreadableError("it does not hold an object")
    plain = read_json(text)
    try:
        require_plain(plain)
    except NotCanonicalError as error:
        raise UnreadableError(str(error)) from None
    return plain
