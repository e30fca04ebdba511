"""Before a player commits, their device holds neither a rival's orders nor the turn's luck."""

import zlib

from ascii_scenes import STANDARD, scene
from changed_turn_links import contents_of
from everylastcity.formats.links.url_fragment import decode_fragment
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import to_terse
from everylastcity.protocol.postures import Take
from everylastcity.safe_json.link_json import PRESET_DICTIONARY, deflate_object
from sample_games import explore
from simulated_devices import Device, lift_fog, play_round, send, start_by_link_game


def readable_in(data):
    """Return all that can be inflated from any place in some bytes."""
    found = []
    for start in range(len(data)):
        try:
            found.append(zlib.decompressobj(-15, PRESET_DICTIONARY).decompress(data[start:]))
        except zlib.error:
            continue
    return b"".join(found)


def key_in(link):
    return contents_of(link).turns[-1].key


def test_a_rivals_orders_cannot_be_read_from_their_link_or_the_save():
    host, guest = start_by_link_game("human", "human")
    guest.take_advice()
    link = guest.end_turn(explore(guest.view))
    # Random bytes can inflate to any phrase of the dictionary, so look for the whole of the orders.
    given = [to_terse(order) for order in guest.session.game.pending_orders[1].orders]
    assert encode(given) in readable_in(b"padding" + deflate_object({"orders": given}))
    assert encode(given) not in readable_in(decode_fragment(link).content)
    assert (host.receive(link), key_in(link)) == ("taken", None)
    before = host.saved()
    assert host.session.game.pending_orders[1].orders == []

    guest.receive(host.end_turn())
    key = key_in(guest.last_link())
    assert len(key) == 16
    assert key.hex().encode() not in before
    host.receive(guest.last_link())
    assert key.hex().encode() in guest.saved()
    assert host.session.history[1].orders == guest.session.history[1].orders != ((), ())


def test_a_key_is_given_only_once_everybodys_orders_are_held():
    first, second, third = devices = start_by_link_game("human", "human", "human")
    for device in (first, second):
        device.end_turn()
        assert key_in(send(device, devices)) is None
    assert key_in(first.last_link()) is None
    last = third.end_turn()
    assert key_in(last)
    first.receive(last)
    assert key_in(first.last_link())
    assert key_in(second.last_link()) is None


def test_each_players_key_changes_the_luck():
    lucks = set()
    opening = [device.saved() for device in start_by_link_game("human", "human")]
    for explorer in (None, 0, 1):
        devices = [Device().open_save(save) for save in opening]
        if explorer is not None:
            devices[explorer].call("order", orders=[explore(devices[explorer].view)])
        play_round(devices)
        (luck,) = {device.session.history[1].luck for device in devices}
        lucks.add(luck)
    assert len(lucks - {None}) == 3


def test_a_turns_luck_decides_its_clashes_and_the_secret_that_all_hold_does_not():
    def after_a_clash(secret, luck):
        duel = scene("(R) . I i . (b)", rules=STANDARD)
        duel.game.secret, duel.game.luck = secret, luck
        return to_terse(duel.post("I", Take(5)).turn().game.state)

    assert all(after_a_clash(secret, 0) == after_a_clash(0, 0) for secret in range(1, 6))
    assert any(after_a_clash(0, luck) != after_a_clash(0, 0) for luck in range(1, 6))


def test_a_game_with_shared_luck_verifies_and_is_replayed_from_a_link():
    host, _ = devices = start_by_link_game("human", "human")
    for _ in range(8):
        for device in devices:
            device.take_advice()
        play_round(devices)
    assert verify(host.saved()).hash == host.session.hash
    lift_fog(devices)
    assert Device().open_link(host.link("replay")).session.history == host.session.history


def test_a_seat_that_never_gives_its_key_can_be_voted_out():
    host, guest = start_by_link_game("human", "human")
    host.receive(guest.end_turn(explore(guest.view)))
    host.end_turn()
    assert host.by_link["next"] == {"do": "wait", "seats": [1]}
    host.call("vote_absent", seat=1)
    assert (host.view["turn"], host.view["seats"][1]["player"]) == (2, "captain")
