"""Challenges, positions and replays as links, and what mail and chat programs do to a link."""

import json
import textwrap
from base64 import b64decode
from pathlib import Path
from urllib.parse import quote

import pytest

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.formats.links import game_link
from everylastcity.formats.links.challenge_link import Challenge, write_challenge
from everylastcity.formats.links.url_fragment import (
    Envelope,
    LinkError,
    decode_fragment,
    encode_fragment,
)
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.dataclass_serialization import from_plain, reader
from everylastcity.protocol.versions import LINK_VERSION, RULES_VERSION
from sample_games import explore, setup
from simulated_devices import SITE, Device

KEPT = json.loads((Path(__file__).parents[1] / "session" / "kept" / "links-1.json").read_bytes())
CONTENT = bytes(range(200))
LINK = SITE + encode_fragment("turn", CONTENT)


def after(turns, **changes):
    device = Device().start("human", "captain", **changes)
    device.end_turn(explore(device.view))
    for _ in range(turns - 1):
        device.end_turn()
    return device


def challenge_in(link):
    return Device().call("read_link", text=link)["challenge"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(textwrap.wrap(LINK, 72)),
        "\r\n> ".join(textwrap.wrap(LINK, 33)),
        "=\r\n".join(textwrap.wrap(LINK, 75)),
        f"Your move: {LINK}.",
        f"<{LINK}>, and then (see https://example.org/#top) bed",
        f"{LINK}\nsee you tomorrow",
        f"{LINK}&utm_source=chat",
        f"{LINK}?fbclid=abc",
        LINK.replace("#", "?utm_source=chat#"),
        "https://example.org/out?u=" + quote(LINK, safe=""),
        "\ufeff" + LINK.replace("5", "5\u200b"),
    ],
    ids=range(11),
)
def test_a_link_opens_however_it_was_wrapped_quoted_or_tracked(text):
    assert decode_fragment(text) == Envelope("turn", CONTENT, LINK_VERSION, RULES_VERSION)


def flaw_of(text):
    with pytest.raises(LinkError) as raised:
        decode_fragment(text)
    return raised.value.flaw


def test_a_link_that_is_cut_anywhere_says_so():
    ends = range(len(SITE) + 1, len(LINK))
    assert {flaw_of(LINK[:end]) for end in ends} == {"cut_short"}


def test_a_link_with_any_character_changed_says_so():
    places = range(LINK.index("=") + 1, len(LINK))
    changed = (LINK[:n] + ("1" if LINK[n] == "0" else "0") + LINK[n + 1 :] for n in places)
    assert {flaw_of(text) for text in changed} == {"altered"}


def test_a_kind_of_link_that_is_not_known_yet_asks_for_a_newer_release():
    assert flaw_of(encode_fragment("tournament", CONTENT)) == "newer"


@pytest.mark.parametrize("versions", [(LINK_VERSION + 1, 1), (LINK_VERSION, RULES_VERSION + 1)])
def test_a_game_from_a_later_release_asks_for_it(versions):
    assert flaw_of(Envelope("position", CONTENT, *versions).fragment()) == "newer"


def test_a_challenge_gives_the_same_map_and_opponents_with_the_result_to_beat():
    sender = after(10, last_turn=10)
    challenge = challenge_in(SITE + sender.link("challenge"))
    assert challenge["gauntlet"]["to_beat"] == sender.seating["result"]
    assert sender.seating["result"]["turns"] == 10
    taker = Device()
    taker.call("start", **challenge, secret=8)
    assert taker.session.game.world == sender.session.game.world
    assert [seat["player"] for seat in taker.view["seats"]] == ["human", "captain"]
    taker.end_turn({"kind": "concede"})
    assert taker.seating["compared"] == "worse"


@pytest.mark.parametrize("tier", standard_ruleset().maps.tiers)
def test_a_challenge_can_name_every_tier(tier):
    challenge = {"setup": setup("human", "captain", tier=tier), "gauntlet": {}}
    link = SITE + encode_fragment("challenge", write_challenge(from_plain(Challenge, challenge)))
    assert challenge_in(link)["setup"]["tier"] == tier
    assert len(link) <= 80


def test_the_longest_challenge_fits_in_two_hundred_characters():
    device = Device().start("human", "captain")
    tracks = [track.key for track in standard_ruleset().victory.tracks]
    handicap = {"works": 150, "levy": 75, "full_vision": True}
    terms = setup("human", *["marshal"] * 11, tier="large", seed=10**15 - 1, last_turn=999)
    seats = [{**seat, "name": "\U0001f3f0" * 40, "handicap": handicap} for seat in terms["seats"]]
    to_beat = {"name": seats[0]["name"], "won": True, "turns": 999, "standing": 99_999}
    to_beat["rules_version"] = RULES_VERSION
    longest = {
        "setup": {**terms, "seats": seats, "tracks": tracks},
        "gauntlet": {"to_beat": to_beat},
    }
    link = SITE + encode_fragment("challenge", write_challenge(from_plain(Challenge, longest)))
    assert len(link) <= 200
    assert challenge_in(link)["setup"]["tracks"] == tracks
    assert len(SITE + device.link("challenge")) <= 80


def test_a_game_that_was_played_on_from_an_earlier_turn_sets_no_record():
    device = after(3)
    device.call("fork", turn=2)
    device.end_turn({"kind": "concede"})
    assert device.seating["result"] is None


def test_everybody_has_the_same_daily_challenge_and_it_can_be_played():
    days = [Device().call("daily_challenge", day=day) for day in (20_816, 20_816, 20_817)]
    assert days[0] == days[1]
    assert days[1]["setup"]["seed"] != days[2]["setup"]["seed"]
    device = Device()
    assert device.call("start", **days[2], secret=1)["error"] is None
    assert challenge_in(device.link("challenge"))["gauntlet"]["day"] == 20_817


@pytest.mark.parametrize("played", [None, 0, 2])
def test_a_position_is_played_on_from_the_turn_that_was_shared(played):
    sender = after(4)
    taker = Device().open_link(sender.link("position", played))
    assert taker.session.hash == sender.session.history[-1 if played is None else played].hash
    taker.end_turn()
    assert verify(taker.saved()).turn == (4 if played is None else played) + 2


def test_a_replay_has_every_turn_even_of_a_game_that_was_forked():
    sender = after(4)
    sender.call("fork", turn=2)
    sender.end_turn({"kind": "concede"})
    taker = Device().open_link(sender.link("replay"))
    for turn in range(4):
        assert taker.call("recall", turn=turn, viewer=None) == sender.call(
            "recall", turn=turn, viewer=None
        )


def test_what_is_too_long_for_a_link_goes_as_a_file(monkeypatch):
    monkeypatch.setattr(game_link, "MAX_LINK_LENGTH", 100)
    sender = after(3)
    assert sender.link("position") is None
    file = sender.call("share_file", kind="position", played=2, guest=None)
    assert Device().open_save(b64decode(file["base64"])).view["turn"] == 3


def test_a_link_that_cannot_be_opened_leaves_the_game_in_play():
    device = after(2)
    before, link = device.saved(), device.link("position")
    assert device.call("read_link", text=link[:-4])["fault"]["verdict"] == "cut_short"
    assert device.call("advance_link")["opened"]["error"]
    assert device.saved() == before


def test_the_kept_links_open_as_they_did():
    """If one of these results changes, links that people already have are broken."""
    read = reader(Challenge)  # A field that is added later has its default in both.
    gave = KEPT["challenge"]["gives"]
    gave["gauntlet"]["to_beat"]["rules_version"] = 1
    assert read(challenge_in(KEPT["challenge"]["link"])) == read(gave)
    assert read(Device().call("daily_challenge", day=20_816)) == read(KEPT["daily"])
    guest = Device().open_link(KEPT["seat"])
    assert guest.receive(KEPT["turn"]) == "taken"
    assert guest.session.hash == KEPT["hash"]
