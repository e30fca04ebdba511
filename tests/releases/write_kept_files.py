"""Writes a release's files to a new folder, for every later release to open.

`python build.py release` runs it. Its keys and tokens guard nothing.
"""

import gzip
import json
import shutil
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from game_summary import summary_of

from everylastcity.formats.save.save_file import load
from everylastcity.host.cli import main
from everylastcity.host.load_and_check_mods import load_packs
from everylastcity.kernel.dataclass_serialization import to_plain
from server_harness import ServerProcess, duel, play_turn, stored_game_of
from simulated_devices import Device, play_round, start_by_link_game

EXAMPLES = Path(__file__).parents[2] / "examples"
PASSPHRASE = "five ravens on a wall"


def work_file(path):
    return {"name": path.name, "base64": b64encode(path.read_bytes()).decode()}


def packs_in(folder):
    return [to_plain(pack) for pack in load_packs([folder / "pack.toml"])]


def open_link(link, packs):
    device = Device()
    assert device.call("read_link", text=link, packs=packs)["fault"] is None
    while not (opened := device.call("advance_link")["opened"]):
        pass
    assert opened["error"] is None
    return device


def play(device, turns):
    for _ in range(turns):
        device.take_advice()
        device.end_turn()
    return device


def _keep_save(folder, name, device):
    (folder / f"{name}.json.gz").write_bytes(gzip.compress(device.saved(), mtime=0))


def _links(folder):
    device = play(Device().start("human", "captain"), 5)
    links = {kind: device.link(kind) for kind in ("challenge", "position", "replay")}
    host, guest = start_by_link_game("human", "human")
    first = host.end_turn()
    links |= {"seat": host.link("seat"), "invitation": host.link("invitation", guest=1)}
    guest.receive(first)
    guest.take_advice()
    links["bundle"] = guest.end_turn()
    host.receive(links["bundle"])
    assert host.session.turn == 2
    links["work"] = device.call("link_to_file", work_file(folder / "pack.toml"))["text"]
    return {"links": links, "shared hash": device.session.hash, "posted hash": host.session.hash}


def _database(folder):
    with TemporaryDirectory() as scratch, ServerProcess(Path(scratch, "games.db")) as host:
        guests = first, second = host.begin(duel("human", "human", "captain", last_turn=50))
        for _ in range(3):
            play_turn(guests)
        first.give()
        first.ok("PUT", "me/passphrase", {"name": "Ada", "passphrase": PASSPHRASE})
        label = {"name": "Alone", "turn": 1, "saved_at": 1}
        first.ok("PUT", "saves/alone", (folder / "map.toml").read_bytes(), params=label)
        backup = Path(scratch, "backup.db")
        assert main(["backup", str(backup), "--database", host.database]) == 0
        (folder / "database.db.gz").write_bytes(gzip.compress(backup.read_bytes()))
        known = {"token": second.token, "orders": first.seat_state()["orders"]}
        return known | {"server's hash": stored_game_of(first).hash}


def _staged_orders(folder):
    """Keep a forked game in which the human has staged orders, and the AI has a memory."""
    device = play(Device().start("human", "captain"), 6)
    device.call("fork", turn=4)
    play(device, 10).take_advice()
    city = min(map(int, device.view["forces"]["cities"]))
    order = {"kind": "set_queue", "city": city, "queue": ["scout"] * 3, "repeat": False}
    assert device.call("order", orders=[order])["refusal"] is None
    _keep_save(folder, "staged-orders", device)


def _challenge(folder):
    """Keep a finished game, which has its map, and return the challenge to beat its result."""
    device = play(Device().start("human", "captain", generator="highlands", last_turn=4), 4)
    _keep_save(folder, "challenge", device)
    link = device.link("challenge")
    return {"link": link, "goal": Device().call("read_link", text=link)["challenge"]["gauntlet"]}


def _game_by_link(folder):
    """Keep both devices' saves and seat links at two moments, and the link that is on its way."""
    devices = host, guest = start_by_link_game("human", "human", "captain")
    seats, on_its_way = {}, {}

    def keep(moment, link):
        on_its_way[moment] = link
        for name, device in (("host", host), ("guest", guest)):
            _keep_save(folder, f"{moment}-{name}", device)
            seats[f"{moment}-{name}"] = device.link("seat")

    for _ in range(3):
        for device in devices:
            device.take_advice()
        play_round(devices)
    for device in devices:
        device.take_advice()
    keep("one-committed", link := host.end_turn())
    link = play_on_the_host_only(host, guest, link)
    assert (host.session.turn, guest.session.turn) == (5, 4)
    host.take_advice()
    keep("one-played", link)
    return seats, on_its_way


def play_on_the_host_only(host, guest, hosts_link):
    """Have the guest commit and the host play the turn. Return the link that the guest lacks."""
    guest.receive(hosts_link)
    host.receive(guest.end_turn())
    return host.last_link()


def keep_games(folder, facts):
    """Keep some more games, and note where each save and link stands."""
    _staged_orders(folder)
    challenge, packs = _challenge(folder), packs_in(folder)
    links, on_its_way = _game_by_link(folder)
    links["needs a pack"] = play(Device().start("human", "captain", packs=packs), 3).link(
        "position"
    )
    links |= {kind: facts["links"][kind] for kind in ("position", "replay", "seat", "invitation")}
    games = {
        "challenge": challenge,
        "links on their way": on_its_way,
        "saves": {
            path.name: summary_of(load(path.read_bytes()))
            for path in sorted(folder.glob("*.json.gz"))
        },
        "links": {
            name: {"link": link, "game": summary_of(open_link(link, packs).session)}
            for name, link in links.items()
        },
    }
    _write_json(folder / "games.json", games)


def _write_json(path, data):
    path.write_text(json.dumps(data, indent=2) + "\n", encoding="utf-8", newline="\n")


def keep_release(folder):
    folder.mkdir()
    shutil.copy(EXAMPLES / "two-fords.toml", folder / "map.toml")
    shutil.copy(EXAMPLES / "frontier.toml", folder / "pack.toml")
    terms = "--scenario", f"{folder}/map.toml", "--pack", f"{folder}/pack.toml", "--turns", "12"
    assert main(["sim", *terms, "--out", f"{folder}/save.json.gz"]) == 0
    facts = _links(folder) | _database(folder)
    _write_json(folder / "facts.json", facts)
    keep_games(folder, facts)


if __name__ == "__main__":
    keep_release(Path(sys.argv[1]))
