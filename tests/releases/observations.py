"""Functions that a test calls in a changed copy of the code, to see what the change has done."""

from pathlib import Path

from game_summary import summary_of
from test_kept_files import KEPT
from write_kept_files import play, play_on_the_host_only

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.staff.plan_ai_turn import plan
from simulated_devices import Device, play_round


def _first_release(name):
    return save_file.load((KEPT / "0.1.0" / f"{name}.json.gz").read_bytes())


def bombers_description():
    return standard_ruleset().units["bomber"].purpose


def position_after_one_more_turn():
    """Play the orders that a kept save has staged, with none for the AI, so only rules decide."""
    session = _first_release("staged-orders")
    for seat in session.game.awaited():
        session.submit(seat, ())
    return summary_of(session)["position"]


def old_games_ruleset():
    return to_plain(_first_release("save").game.rules)


def old_games_ai_memory():
    return _first_release("staged-orders").memories[1]


def old_games_dropped_orders():
    device = Device().open_save((KEPT / "0.1.0" / "staged-orders.json.gz").read_bytes())
    return device.seating["dropped"]


def ais_orders_in_the_game_by_link():
    session = _first_release("one-committed-guest")
    return [to_plain(order) for order in plan(session.view(2), session.memories[2])[0]]


def new_games_map():
    device = Device().start("human", "captain", generator="highlands")
    return digest(without_wording(device.session.game.world))


def play_on(path, turns, out):
    """Play on from a save and stage more orders. Write the new save, and return its summary."""
    device = play(Device().open_save(Path(path).read_bytes()), turns)
    device.take_advice()
    Path(out).write_bytes(device.saved())
    return summary_of(device.session)


def fork_and_verify(path, turns):
    """Fork a save after each of some turns, and play one more. Return the rules that each left."""
    rules = []
    for turn in turns:
        device = Device().open_save(Path(path).read_bytes())
        device.call("fork", turn=turn)
        rules.append([each.rules_version for each in verify(play(device, 1).saved()).upgrades])
    return rules


def _open_game_by_link(folder):
    saves = (Path(folder, f"one-played-{name}.json.gz") for name in ("host", "guest"))
    return [Device().open_save(path.read_bytes(), own=True) for path in saves]


def _write_game_by_link(devices, folder):
    Path(folder).mkdir()
    for name, device in zip(("host", "guest"), devices, strict=True):
        Path(folder, f"one-played-{name}.json.gz").write_bytes(device.saved())


def only_open_game_by_link(folder, out):
    _write_game_by_link(_open_game_by_link(folder), out)


def play_one_turn_by_link(folder, link, out):
    """Bring the guest level with the host, who then plays a turn ahead. Return the host's link."""
    devices = host, guest = _open_game_by_link(folder)
    assert guest.receive(link) == "taken"
    guest.take_advice()
    link = play_on_the_host_only(host, guest, host.end_turn())
    assert host.session.turn == guest.session.turn + 1
    _write_game_by_link(devices, out)
    return link


def go_on_by_link(folder, link):
    """Bring the guest level with the host, and play a turn. Return both devices' summaries."""
    devices = host, guest = _open_game_by_link(folder)
    assert guest.receive(link) == "taken"
    assert guest.session.hash == host.session.hash
    play_round(devices)
    return [summary_of(verify(device.saved())) for device in devices]
