"""Reads the turn links and the games by link of 0.1.0, whose orders were not sealed.

Its orders become commitments that have an empty key, so that today's exchange can carry them.
"""

from struct import Struct

from everylastcity.kernel.canonical_json import Plain
from everylastcity.safe_json.link_json import deflate_object, inflate_object

#: Game, seat, turn, attempt, basis, and the lengths of the key and the part hashes that follow.
_HEAD = Struct(">8sBHH8sBB")
_SIGNATURE_BYTES = 64
_PURPOSE = b"everylastcity turn 1\n"
_RELEASE = "0.1.0"


def read_turn_link(content: bytes) -> Plain:
    """Return a turn link as a plain `TurnLink`. Raises any of `migrations.DAMAGE`."""
    body, signature = content[:-_SIGNATURE_BYTES], content[-_SIGNATURE_BYTES:]
    sender, said = _read_body(body)
    signed = {"message": (_PURPOSE + body).hex(), "signature": signature.hex()}
    return {"sender": sender, "turns": [said], **signed}


def migrate_game_by_link(fields: Plain) -> Plain:
    """Move the orders and votes in a save to where today's game by link keeps them."""
    old, turn, desks = fields["company"]["post"], fields["state"]["turn"], list(fields["desks"])
    own, players = old["seat"], _players(fields)
    opening = {"turn": turn, "basis": fields["last_hash"]}
    said = {seat: opening | {"absent": absent} for seat, absent in old.get("motions", {}).items()}
    for seat, desk in enumerate(desks):
        if seat != own and players[seat] == "human" and desk["committed"]:
            orders = _unsealed(deflate_object({"orders": desk["orders"]}))
            said[str(seat)] = said.get(str(seat), opening) | orders
            desks[seat] = {"orders": [], "committed": False, "memory": None}
    if dispute := old.get("dispute"):
        # A dispute is now worked out from a rival's basis, which 0.1.0 did not keep.
        said[str(dispute["seat"])] = {"turn": turn, "basis": "0" * 16}
    letters, sent = _read_letters(old.get("letters", []))
    if turn in letters:
        said[str(own)] = letters[turn]
    same = "game", "seat", "began", "keys", "pair", "invited", "attempt", "relieved"
    new = {key: old[key] for key in same if key in old} | {
        "this_turn": said,
        "last_turn": letters.get(turn - 1),
        "sent": sent,
        "outdated": {seat: _RELEASE for seat in old["keys"] if seat != str(own)},
    }
    return fields | {"desks": desks, "company": fields["company"] | {"post": new}}


def _players(fields: Plain) -> list[str]:
    stand_ins, seats = fields["company"].get("stand_ins", {}), fields["setup"]["seats"]
    return [stand_ins.get(str(number), seat["player"]) for number, seat in enumerate(seats)]


def _read_letters(letters: list[Plain]) -> tuple[dict[int, Plain], list[Plain]]:
    """Return what this device's own links said about each turn, and which of it was sent."""
    by_turn: dict[int, Plain] = {}
    sent: list[Plain] = []
    for letter in letters:
        turn, (_, said) = letter["turn"], _read_body(bytes.fromhex(letter["body"]))
        by_turn[turn] = by_turn.get(turn, {}) | said
        if letter.get("sent"):
            votes = [{"what": "vote", "turn": turn, "seat": seat} for seat in letter["absent"]]
            sent += votes or [{"what": "orders", "turn": turn}]
    return by_turn, sent


def _read_body(body: bytes) -> tuple[Plain, Plain]:
    if len(body) < _HEAD.size:
        raise ValueError("it is too small to be a turn")
    game, seat, turn, attempt, basis, keyed, hashed = _HEAD.unpack_from(body)
    rest = body[_HEAD.size :]
    key, parts, squeezed = rest[:keyed], rest[keyed : keyed + hashed], rest[keyed + hashed :]
    sender = {"game": game.hex(), "seat": seat, "attempt": attempt, "key": key.hex()}
    absent = inflate_object(squeezed).get("absent")
    said = {"turn": turn, "basis": basis.hex(), "parts": parts.hex()}
    return (
        sender | {"release": _RELEASE, "fingerprint": ""},
        said | ({"absent": absent} if absent else _unsealed(squeezed)),
    )


def _unsealed(squeezed: bytes) -> Plain:
    empty = dict.fromkeys(("ai_mark", "salt", "lock"), "")
    return {"sealed": {"rules_version": 1, "body": squeezed.hex(), **empty}, "key": ""}
