"""A game by link that the real 0.1.0 began carries on, whenever each friend updates."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from everylastcity.formats.save.verify_save import verify
from everylastcity.protocol.platform_requests import ArchiveCall
from everylastcity.upgrades.releases import releases
from released_source import unpack_commit
from simulated_devices import Device, play_round

#: Runs in the source of 0.1.0, and evaluates each line that it is sent.
SERVE = """
import json, sys
from devices import correspondence
for line in sys.stdin:
    print(json.dumps(eval(line), default=lambda _: None), flush=True)
"""


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    """Return a function that evaluates an expression with the real 0.1.0 and its test devices."""
    root = unpack_commit(releases()[0].commit, tmp_path_factory.mktemp("0.1.0"))
    folders = (str(root / folder) for folder in ("core", "tests/session", "tests/support"))
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVE], env=settings, **pipes) as process:

        def evaluate(expression):
            print(expression, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield evaluate


class Friend:
    """A player who starts on 0.1.0, and does what the page says to do next."""

    def __init__(self, first_release, seat):
        self.old = lambda call: first_release(f"players[{seat}].{call}")
        self.seat, self.device, self.unread = seat, None, []

    @property
    def turn(self):
        return self.device.view["turn"] if self.device else self.old("view['turn']")

    def update(self):
        self.device = Device().open_save(self.old("saved().decode()").encode())

    def read(self, link):
        """Open a link. 0.1.0 keeps none that it cannot use yet, so the player opens those again."""
        if self.device:
            assert self.device.receive(link) in ("taken", "early", "repeated", "stale")
        elif self.old(f"receive({link!r})") in ("newer", "early"):
            self.unread.append(link)

    def act(self):
        """Do the next thing, if there is one, and return any link to send."""
        if self.device is None:
            if self.old("view['committed']"):
                return None
            self.old("take_advice()")
            return self.old("end_turn()")
        if self.device.next_step == "give_orders":
            self.device.take_advice()
            return self.device.end_turn()
        assert self.device.next_step in ("invite", "send", "wait")
        return None if self.device.next_step == "wait" else self.device.last_link()


def friends_on_first_release(first_release, *players):
    first_release(f"(players := correspondence(*{players}))")
    return [Friend(first_release, seat) for seat in range(players.count("human"))]


@pytest.mark.parametrize("seed", range(24))
def test_a_game_begun_in_the_first_release_carries_on_whenever_each_friend_updates(
    first_release, seed
):
    chance = Random(seed)
    friends = friends_on_first_release(first_release, *["human"] * (2 + seed % 2), "captain")
    for step in range(1000):
        friend = chance.choice(friends)
        if friend.device is None and chance.random() < step / 200:
            friend.update()
        elif friend.unread and chance.random() < 0.7:
            friend.read(friend.unread.pop(chance.randrange(len(friend.unread))))
        elif link := friend.act():
            for other in friends:
                other.unread += [link] * (other is not friend)
        if all(
            each.device and each.turn > each.device.session.upgrades[0].played + 2
            for each in friends
        ):
            break
    else:
        pytest.fail("the game is stuck")
    sessions = [friend.device.session for friend in friends]
    played = min(session.turn for session in sessions)
    assert len({tuple(record.hash for record in each.history[:played]) for each in sessions}) == 1
    assert all(all(record.orders) for record in sessions[0].history[1:2])
    assert verify(friends[0].device.saved()).hash == sessions[0].hash


def test_a_turn_that_the_first_release_must_play_waits_for_its_archive(first_release):
    host, guest = friends_on_first_release(first_release, "human", "human", "captain")
    guest.read(host.act())
    link = guest.act()
    host.update()
    host.device.platform.broken = ArchiveCall
    assert host.device.receive(link) == "taken"
    assert (host.turn, host.device.reload().next_step) == (1, "retry")
    assert host.device.by_link["outdated"] == {"1": "0.1.0"}
    host.device.platform.broken = ()
    host.device.call("retry_turn")
    assert host.device.session.hash == guest.old("session.hash")
    assert guest.old(f"receive({host.act()!r})") == "newer"


def test_a_vote_that_was_cast_in_the_first_release_counts(first_release):
    first, second, _ = friends = friends_on_first_release(first_release, *["human"] * 3)
    first_release("__import__('devices').play_round(players)")
    first.old("call('relieve', seat=2)")
    vote = first.old("last_letter()")
    for friend in friends:
        friend.update()
    assert second.device.receive(vote) == "motion"
    second.device.call("vote_absent", seat=2)
    first.device.receive(second.device.last_link())
    play_round([first.device, second.device])
    assert first.device.view["seats"][2]["player"] == "captain"
    assert first.device.session.hash == second.device.session.hash
