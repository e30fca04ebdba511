"""Takes a turn link apart, and signs a changed one as a rival could."""

from dataclasses import replace

from everylastcity.formats.links.turn_link import message_to_sign, read_turn_link, signed_content
from everylastcity.formats.links.url_fragment import decode_fragment, encode_fragment
from simulated_platform import signature


def contents_of(link):
    return read_turn_link(decode_fragment(link))


def changed_link(link, pair, sender=None, **last_turn):
    """Return a link with new fields for its `sender` and its last turn, signed with `pair`."""
    read = contents_of(link)
    turns = [*read.turns[:-1], replace(read.turns[-1], **last_turn)]
    message = message_to_sign(replace(read.sender, **sender or {}), turns, waives_fog=False)
    return encode_fragment("turn", signed_content(message, signature(pair["private"], message)))
