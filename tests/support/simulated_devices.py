"""Simulates players' browsers: each has its own worker and keys, and calls it as the page does."""

import json
from base64 import b64encode
from itertools import count

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from everylastcity.formats.save.save_file import save
from everylastcity.kernel.json_delta import patch
from everylastcity.protocol.platform_requests import run_to_end
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from sample_games import setup
from simulated_platform import Platform, private_key

SITE = "https://example.org/elc/"
_SECRETS = count(1)


def new_key_pair():
    private = str(next(_SECRETS))
    public = private_key(private).public_key()
    point = public.public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
    return {"public": point.hex(), "private": private}


class Device:
    def __init__(self):
        self.worker, self.platform = Worker(), Platform()

    @property
    def session(self):
        return self.worker.whole_game.session

    @property
    def by_link(self):
        return self.seating["by_link"]

    @property
    def next_step(self):
        return self.by_link["next"]["do"]

    def call(self, name, request=None, /, **fields):
        task = answer(self.worker, name, json.dumps(request or fields))
        told = json.loads(run_to_end(task, self.platform.serve))
        opened = told.get("opened") or told
        if opened.get("view"):
            self.view, self.seating = opened["view"], opened["seating"]
        if "delta" in told:
            self.view, self.seating = patch(self.view, told["delta"]), told["seating"]
        return told

    def start(self, *players, **changes):
        self.call("start", setup=setup(*players, **changes), secret=7)
        return self

    def open_save(self, data, *, own=False):
        """Open a file, or the browser's `own` autosave."""
        assert self.call("open", base64=b64encode(data).decode(), trusted=own)["error"] is None
        return self

    def reload(self):
        return self.open_save(self.saved(), own=True)

    def exported(self):
        """Return another device that has opened this game's exported save."""
        return Device().open_save(self.saved())

    def open_link(self, link):
        assert self.call("read_link", text=link)["fault"] is None
        while not (opened := self.call("advance_link")["opened"]):
            pass
        assert opened["error"] is None
        return self

    def saved(self):
        return save(self.session)

    def link(self, kind, played=None, guest=None):
        return self.call("share_link", kind=kind, played=played, guest=guest)["text"]

    def set_players(self, *players, game=None):
        by_link = game and {"game": game, "pair": new_key_pair()}
        self.call("set_players", players=players, by_link=by_link)

    def invite(self, guest):
        device = Device().open_link(self.link("invitation", guest=guest))
        device.call("accept_invitation", new_key_pair())
        return device

    def take_advice(self):
        if orders := self.call("suggest_orders")["orders"]:
            assert self.call("order", orders=orders)["refusal"] is None

    def end_turn(self, *orders):
        """Give some orders and commit. In a game by link, return the link to send."""
        if orders:
            assert self.call("order", orders=orders)["refusal"] is None
        while request := self.call("next_ai_request")["request"]:
            self.call("submit_ai_orders", self.call("plan_ai_turn", request))
        commit = {"kind": "commit", "turn": self.view["turn"]}
        assert self.call("order", orders=[commit])["refusal"] is None
        return self.by_link and self.last_link()

    def last_link(self):
        """Return the link that the player has to send, if any, and mark it as sent."""
        fragment = self.call("turn_link")["text"]
        invitations = [{"what": "invitation", "seat": seat} for seat in self.by_link["unjoined"]]
        self.call("mark_sent", items=self.by_link["link"] + invitations)
        return fragment and SITE + fragment

    def receive(self, link):
        return self.call("receive_turn_link", text=link)["receipt"]["verdict"]


def start_by_link_game(*players, game="0123456789abcdef", **changes):
    """Start a game by link, and return a device for each human, the host's first."""
    host = Device().start(*players, **{"tier": "small"} if len(players) > 2 else {}, **changes)
    host.set_players(*players, game=game)
    return [host, *(host.invite(n) for n, who in enumerate(players) if n and who == "human")]


def send(sender, devices):
    link = sender.last_link()
    for device in devices:
        if device is not sender:
            device.receive(link)
    return link


def play_round(devices):
    """Have each device commit in turn, and pass links on until all have played the turn."""
    turn, links = devices[0].view["turn"], []
    for device in devices:
        device.end_turn()
        links.append(send(device, devices))
    for device in devices[:-1]:
        send(device, devices)
    assert [device.view["turn"] for device in devices] == [turn + 1] * len(devices)
    return links


def lift_fog(devices):
    for sender in devices:
        sender.call("waive_fog")
        for device in devices:
            if device is not sender:
                device.receive(sender.last_link())
                assert sender.view["seat"] in device.by_link["waived_fog"]
