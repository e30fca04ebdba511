"""A save as bytes: the encodings that read the same, and the errors for those that do not."""

import gzip
import json

import pytest

from everylastcity import Match, SaveError
from everylastcity.safe_json import json_reader, json_stream
from sample_games import edited, played, saved


def refusal(data):
    with pytest.raises(SaveError) as caught:
        Match.load(data)
    (line,) = str(caught.value).splitlines()
    return line


def reversed_keys(data):
    return json.dumps(json.loads(data, object_pairs_hook=lambda pairs: dict(pairs[::-1]))).encode()


def indented(data):
    return json.dumps(json.loads(data), indent="\t").encode() + b"\n"


FORMS = {
    "as written": bytes,
    "gzip": gzip.compress,
    "gzip with padding": lambda data: gzip.compress(data) + bytes(512),
    "byte-order mark": lambda data: data.decode().encode("utf-8-sig"),
    "byte-order mark in gzip": lambda data: gzip.compress(data.decode().encode("utf-8-sig")),
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "indented": indented,
    "CRLF": lambda data: indented(data).replace(b"\n", b"\r\n"),
    "keys in another order": reversed_keys,
    "a whole number with a point": lambda data: data.replace(b'"secret":7', b'"secret":7.0'),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_save_reads_the_same_however_it_was_written_again(form):
    assert Match.load(FORMS[form](saved()), verify=True).save() == saved()


def test_a_compressed_save_is_the_plain_one_gzipped():
    assert gzip.decompress(played(4).save(compress=True)) == saved()


def test_names_stay_text_even_when_they_look_like_json():
    names = ['"]}\\' + "[" * 35, "<img src=x> =1+1 سلمى 🏰"]
    data = played(1, seats=[{"name": name, "player": "captain"} for name in names]).save()
    unescaped = json.dumps(json.loads(data), ensure_ascii=False).encode()
    for form in (data, unescaped):
        assert [seat["name"] for seat in Match.load(form).view(0)["seats"]] == names


@pytest.mark.parametrize("form", ["as written", "gzip", "CRLF"])
def test_a_save_that_ends_early_anywhere_says_that_it_is_cut_short(form):
    data = FORMS[form](saved()).rstrip()
    ends = [*range(2, len(data), len(data) // 150), len(data) - 1]
    assert {refusal(data[:end]) for end in ends} == {"it is cut short"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b" \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n", "it is not an Every Last City save"),
        (b"<!doctype html>", "it is not an Every Last City save"),
        (b'{"a": 1,\n"b" 2}', "it is not an Every Last City save"),
        (b'{"format": 1,\n"b" 2}', "it is damaged at line 2, column 5"),
        (b"{\\rtf1\\ansi A letter}", "it is not an Every Last City save"),
        (b"2027,01,02\n", "it is not an Every Last City save"),
        (b"PK\x03\x04\x14\x00\x00\x00", "it is not an Every Last City save"),
        (b"[]", "it is not an Every Last City save"),
        (b'{"format": "other"}', "it is not an Every Last City save"),
        (b'{"a": 1, "a": 2}', "the key 'a' appears twice"),
        (b'{"a": 1.5}', "1.5 is not a whole number"),
        (b'{"a": 1e400}', "1e400 is not a whole number"),
        (b'{"a": NaN}', "NaN is not a whole number"),
        pytest.param(b'{"a": ' + b"9" * 100_000, "thousands of digits", id="long number"),
        (b"\x1f\x8bnot gzip at all", "its compressed data is damaged"),
    ],
)
def test_what_is_not_a_save_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


def test_a_flipped_bit_in_gzip_is_caught():
    data = bytearray(gzip.compress(saved()))
    data[len(data) // 2] ^= 1
    assert refusal(bytes(data)) == "its compressed data is damaged"


@pytest.mark.parametrize("field", ["version", "rules_version"])
def test_a_newer_save_asks_for_a_newer_release_whatever_else_it_holds(field):
    data = edited("state", "laid out in some other way", edited(field, 99))
    assert refusal(data).startswith(f"it needs a newer release: its {field} is 99, not ")


def test_nesting_up_to_the_limit_is_read():
    assert str(json_reader.read_json(b"[" * 32 + b"]" * 32)) == "[" * 32 + "]" * 32


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_a_save_reads_the_same_wherever_its_chunks_end(form, chunk, monkeypatch):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    assert Match.load(FORMS[form](saved())).save() == saved()


def test_bad_syntax_is_placed_in_the_whole_file_and_not_in_its_chunk(monkeypatch):
    data = indented(saved()).replace(b'"secret": 7', b'"secret": ?')
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(data)
    monkeypatch.setattr(json_stream, "_CHUNK", 100)
    assert refusal(data).endswith(f"line {expected.value.lineno}, column {expected.value.colno}")
