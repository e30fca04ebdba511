"""What the page shows after its server is upgraded, and of a game that the server cannot load.

With `ELC_SHOTS=FOLDER`, these tests keep a picture of each screen.
"""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from everylastcity.host.server.storage.tables import CheckpointRow
from old_server import (
    FACTS,
    ILLEGAL,
    first_release_server,
    kept_database,
    kept_players,
    unpack_first_release,
)
from server_game_driver import ServerPlayer
from server_harness import ServerProcess, eventually

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
REFUSED = r"status of 409|net::ERR_|WebSocket connection"


@pytest.fixture
def server(site, tmp_path, request):
    """Serve the kept database, or with a parameter, a new one with earlier or later rules."""
    place = str(tmp_path / "games.db")
    match getattr(request, "param", None):
        case "earlier":
            host = first_release_server(unpack_first_release(tmp_path / "old"), place, site=site)
        case "later":
            folders = (
                Path(__file__).parents[2] / "support/inject_later_rules",
                os.getenv("PYTHONPATH", ""),
            )
            host = ServerProcess(
                place, site=site, env={"PYTHONPATH": os.pathsep.join(map(str, folders))}
            )
        case _:
            host = ServerProcess(kept_database(place, tmp_path), site=site)
    with host:
        yield host


def page_of(guest, new_context, stored=(), **options):
    """Open the list of games in a new profile that is signed in, and has `stored` more items."""
    items = {"token /": guest.token, **dict(stored)}
    storage = [{"name": f"everylastcity {k}", "value": json.dumps(v)} for k, v in items.items()]
    state = {"origins": [{"origin": guest.host.origin, "localStorage": storage}]}
    page = new_context(storage_state=state, **options).new_page()
    page.goto(guest.host.url)
    player = ServerPlayer(page, touch=bool(options))
    player.press("Play online")
    return player


def shows(player, text, picture):
    expect(player.page.get_by_text(text).last).to_be_visible()
    if folder := os.getenv("ELC_SHOTS"):
        name = f"{picture}-{player.page.viewport_size['width']}.png"
        player.page.screenshot(path=Path(folder, name), animations="disabled")


def exported_names(player, button, file):
    with player.page.expect_download() as download:
        player.press(button)
    download.value.save_as(file)
    with ZipFile(file) as archive:
        return archive.namelist()


def test_unsent_orders_of_the_first_release_are_delivered_without_the_illegal_one(
    server, new_context
):
    first, _ = kept_players(server)
    kept = FACTS["orders"][:1]
    unsent = {"orders": [*kept, ILLEGAL], "committed": True, "turn": 4, "revision": 1}
    ada = page_of(first, new_context, {f"unsent {first.game}": unsent})
    eventually(lambda: first.seat_state()["revision"] == 2)
    assert (first.seat_state()["orders"], first.seat_state()["committed"]) == (kept, False)
    ada.page.get_by_role("button", name="Play", exact=True).click()
    ada.await_move(4)
    shows(ada, "0.1.0", "upgraded")
    expect(ada.page.locator(".notices")).to_contain_text("no longer allowed, and was dropped")
    ada.press("End turn")
    expect(ada.state).to_have_text("Waiting for Guest 1")


def test_a_halted_game_is_shown_live_exported_and_resumed(
    server, new_context, allowed_errors, tmp_path
):
    allowed_errors.append(REFUSED)
    server.expected_errors.append("game halted")
    first, second = kept_players(server)
    desk, phone = page_of(second, new_context), page_of(first, new_context, **PHONE)
    for each in (desk, phone):
        each.page.get_by_role("button", name="Play", exact=True).click()
        each.await_move(4)
    with server.tables() as db:
        row = db.get_one(CheckpointRow, first.game)
        checkpoint, row.checkpoint = row.checkpoint, b"torn"
    desk.press("End turn")
    for each, seat in ((desk, 1), (phone, 0)):
        expect(each.state).to_have_text("Halted by a fault on the server")
        shows(each, "The clock has stopped", "halted-map")
        each.state.click()
        shows(each, "Tell whoever runs the server", "halted-room")
        names = exported_names(each, "Export my part as stored", tmp_path / "own.zip")
        assert names == ["game.json", f"seats/{seat}/orders.json", f"seats/{seat}/view.txt.gz"]
        each.press("Close")

    phone.page.reload()
    shows(phone, "Tell whoever runs the server", "halted-on-opening")
    phone.press("Close")
    phone.press("Play online")
    shows(phone, "Halted by a fault on the server", "halted-list")

    with server.tables() as db:
        db.get_one(CheckpointRow, first.game).checkpoint = checkpoint
    server.kill()
    server.start()
    desk.await_move(5)
    shows(phone, "Turn 5 · Your move", "resumed-list")


@pytest.mark.parametrize(
    ("server", "advice"),
    [("later", "Reload this page"), ("earlier", "Whoever runs it must update it")],
    indirect=["server"],
)
def test_a_page_and_a_server_with_other_rules_say_who_must_update(
    server, advice, new_context, allowed_errors
):
    allowed_errors.append(REFUSED + "|status of 40[45]")
    guest, _ = server.begin()
    ada = page_of(guest, new_context, **PHONE)
    expect(ada.page.get_by_role("dialog")).to_contain_text(advice)
    shows(ada, advice, f"mismatch-list-{advice[:6]}")
    opened = json.dumps(f"online-{guest.game}")
    ada.page.evaluate("(id) => sessionStorage.setItem('everylastcity open game', id)", opened)
    ada.page.reload()
    expect(ada.page.locator(".notice.bad")).to_contain_text(advice)
    shows(ada, advice, f"mismatch-opening-{advice[:6]}")
