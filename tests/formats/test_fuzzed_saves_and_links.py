"""Whatever is in a link or a save, the reader opens it or refuses it clearly."""

import gzip
import json
import tracemalloc
import zlib
from base64 import b64encode
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from changed_turn_links import changed_link, contents_of
from everylastcity.formats.links.url_fragment import (
    MAX_CHARACTERS,
    decode_fragment,
    encode_fragment,
)
from everylastcity.safe_json.link_json import MAX_INFLATED, PRESET_DICTIONARY
from everylastcity.session.opened_link_verdicts import LinkVerdict
from everylastcity.session.saved_by_link_state import SealedOrders
from sample_games import explore
from simulated_devices import Device, play_round, start_by_link_game

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3000) | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@cache
def sample():
    """Return the host's save, the guest's keys and one link of each kind, on the second turn."""
    host, guest = devices = start_by_link_game("human", "human")
    host.call("order", orders=[explore(host.view)])
    play_round(devices)
    links = {"turn": guest.end_turn(explore(guest.view))}
    links |= {"seat": guest.link("seat")}
    links |= {"challenge": Device().start("human", "captain").link("challenge")}
    return host.saved(), guest.by_link["pair"], links


def deflated(text):
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return deflater.compress(text) + deflater.flush()


def inflated(data):
    return json.loads(zlib.decompressobj(-zlib.MAX_WBITS, zdict=PRESET_DICTIONARY).decompress(data))


def spliced(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 4)) :]


def mutated(draw, plain):
    """Return some JSON with one value in it changed or dropped."""
    keys = list(plain if isinstance(plain, dict) else range(len(plain)))
    key = draw(st.sampled_from(keys))
    if plain[key] and isinstance(plain[key], dict | list) and draw(st.integers(0, 5)):
        mutated(draw, plain[key])
    elif draw(st.integers(0, 4)):
        plain[key] = draw(VALUES)
    else:
        del plain[key]
    return plain


def is_clear(cause):
    return 0 < len(cause) < 400 and "\n" not in cause


def try_link(text):
    """Open a link as the page would. Any exception fails the test."""
    device = Device()
    read = device.call("read_link", text=text)
    if fault := read["fault"]:
        assert fault["verdict"] != "damaged" or is_clear(fault["cause"])
        return fault["verdict"], fault["cause"]
    if read["challenge"]:
        return "opened", ""
    while read["kind"] != "turn" and not (opened := device.call("advance_link")["opened"]):
        pass
    if read["kind"] != "turn" and opened["error"]:
        assert is_clear(opened["error"])
        return "damaged", opened["error"]
    return "opened", ""


@given(st.text() | st.from_regex(r"#(turn|seat|challenge|x)=[0-9A-Za-z%=# ]*"))
def test_any_text_is_refused(text):
    assert try_link(text)[0] != "opened"


@given(st.data(), st.sampled_from(["turn", "seat", "challenge"]))
def test_any_bytes_in_a_sound_envelope(data, kind):
    content = spliced(data.draw, decode_fragment(sample()[2][kind]).content)
    verdict, _ = try_link(encode_fragment(kind, content))
    assert verdict in ("opened", "damaged", "newer", "lacks_packs")


@given(st.data())
def test_any_value_anywhere_in_a_games_link(data):
    plain = mutated(data.draw, inflated(decode_fragment(sample()[2]["seat"]).content))
    link = encode_fragment("seat", deflated(json.dumps(plain).encode()))
    assert try_link(link)[0] in ("opened", "damaged")


@given(st.data())
def test_any_turn_link_that_a_rival_might_sign(data):
    saved, pair, links = sample()
    seats, short = st.integers(0, 3), st.binary(max_size=20)
    sealed = contents_of(links["turn"]).turns[-1].sealed
    sender = {"seat": seats, "attempt": st.integers(0, 2), "fingerprint": short}
    turn = {
        "turn": st.integers(0, 4),
        "basis": st.binary(min_size=8, max_size=8),
        "parts": short,
        "absent": st.lists(seats, max_size=3).map(tuple),
        "sealed": st.none() | st.builds(replace, st.just(sealed), lock=short),
        "key": short,
        "holds": st.dictionaries(seats, short),
    }
    sender, turn = (data.draw(st.fixed_dictionaries({}, optional=each)) for each in (sender, turn))
    host = Device().open_save(saved)
    verdict = host.receive(changed_link(links["turn"], pair, sender, **turn))
    verdicts = get_args(LinkVerdict)
    assert host.saved() == saved or verdicts.index(verdict) < verdicts.index("not_a_turn")
    Device().open_save(host.saved())


@given(st.data(), st.integers(0, 1))
def test_any_orders_that_a_rival_might_seal_let_the_turn_be_played(data, rules_version):
    saved, pair, links = sample()
    host = Device().open_save(saved)
    given = [deepcopy(explore(host.view)), {"kind": "disband", "units": [2]}]
    orders = mutated(data.draw, {"orders": given})
    body = deflated(json.dumps(orders).encode())
    in_clear = SealedOrders(rules_version, b"", b"", b"", body)
    assert host.receive(changed_link(links["turn"], pair, sealed=in_clear, key=b"")) == "taken"
    host.end_turn()
    assert host.view["turn"] == 3


@given(st.data(), st.booleans())
def test_any_damage_to_the_bytes_of_a_save(data, compress):
    saved = gzip.compress(sample()[0], mtime=0) if compress else sample()[0]
    opened = Device().call("open", base64=b64encode(spliced(data.draw, saved)).decode())
    assert opened["view"] or is_clear(opened["error"])


@given(st.data())
def test_any_value_anywhere_in_a_saves_company(data):
    plain, device = json.loads(sample()[0]), Device()
    mutated(data.draw, plain["company"])
    opened = device.call("open", base64=b64encode(json.dumps(plain).encode()).decode())
    assert opened["view"] or is_clear(opened["error"])
    if opened["view"] and device.by_link and device.by_link["pair"]:
        assert device.receive(sample()[2]["turn"])


def test_a_bomb_is_refused_before_it_is_inflated():
    bomb = encode_fragment("position", deflated(b'{"log":"' + b" " * 40 * 2**20))
    tracemalloc.start()
    try:
        verdict, cause = try_link(bomb)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (verdict, cause) == ("damaged", "it holds more than the limit of 2 MiB")
    assert peak < 4 * MAX_INFLATED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'{"log":' + b"[" * 100_000, "deep"),
        (b'{"log":[' + b"[]," * 600_000, "120,000 values"),
        (gzip.compress(b"{}" + b" " * 2**20), "does not hold an object"),
    ],
    ids=["nesting", "width", "a second layer"],
)
def test_a_link_past_a_limit_is_refused(text, cause):
    assert cause in try_link(encode_fragment("position", deflated(text)))[1]


def test_a_link_may_not_ask_for_more_work_than_its_limits():
    plain = inflated(decode_fragment(sample()[2]["seat"]).content)
    plain["setup"]["tier"] = "huge"
    assert "hexes" in try_link(encode_fragment("seat", deflated(json.dumps(plain).encode())))[1]
    assert try_link("#turn=" + "0" * MAX_CHARACTERS)[0] == "too_long"
