"""What the page is told about a challenge before it begins, and about an archive that stops."""

import json
from pathlib import Path

import pytest

from everylastcity.protocol.platform_requests import ArchiveCall
from sample_games import setup
from simulated_devices import Device

FACTS = Path(__file__).parents[1] / "session" / "kept" / "0.1.0" / "facts.json"


@pytest.mark.parametrize(
    ("changes", "last_turn"),
    [({}, 120), ({"last_turn": 15}, 15), ({"tracks": ["conquest"]}, None), ({"tier": "x"}, None)],
)
def test_a_challenges_last_turn_is_that_of_its_verdict(changes, last_turn):
    told = Device().call("challenge_length", setup("human", "captain", **changes))
    assert told == {"last_turn": last_turn}


def test_an_archive_that_stops_in_a_replay_leaves_the_link_to_be_tried_again():
    device, link = Device(), json.loads(FACTS.read_bytes())["links"]["position"]
    device.call("read_link", text=link)
    assert device.call("advance_link")["fault"] is None
    device.platform.broken = ArchiveCall
    fault = device.call("advance_link")["fault"]
    assert (fault["verdict"], fault["cause"]) == ("lacks_archive", "0.1.0")
    device.platform.broken = ()
    assert device.open_link(link).view["turn"] == 6
