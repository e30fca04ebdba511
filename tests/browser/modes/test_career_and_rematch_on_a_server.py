"""The career on an account, and the rematch of a server's game, through the page."""

import pytest
from playwright.sync_api import expect

from career_driver import expect_career, nearly_won, win
from career_samples import backup_file, game_result
from server_game_driver import ServerPlayer
from server_harness import ServerProcess, eventually


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "games.db", site=site) as host:
        yield host


@pytest.fixture
def visit(new_context, server):
    def in_a_new_profile(url=None):
        page = new_context().new_page()
        page.goto(url or server.url)
        return ServerPlayer(page)

    return in_a_new_profile


@pytest.fixture
def finished(visit):
    """Return Ada and Bo, each on the end screen of a game that Bo has conceded."""
    ada = visit()
    ada.sign_in_as_guest("Ada")
    bo = visit(ada.open_lobby())
    bo.enter_guest_name("Bo")
    for each in (bo, ada):
        each.press("I am ready")
    for each in (bo, ada):
        each.await_move(1)
    bo.concede()
    ada.press("End turn")
    for each in (bo, ada):
        each.skip_playback(each.button("Rematch"))
    return ada, bo


def play_a_turn(players, server):
    for each in players:
        expect(each.button("Result")).to_have_count(0)
        each.await_move(1)
    for each in players:
        each.press("End turn")
    for each in players:
        each.await_move(2)
        rooms = each.as_guest(server).ok("GET", "games")["rooms"]
        assert sorted(room["phase"] for room in rooms) == ["over", "playing"]


def test_one_player_asks_for_a_rematch_and_the_other_accepts_it_in_one_press(finished, server):
    ada, bo = finished
    expect(ada.page.locator(".career-news")).to_contain_text("Your first win against people.")
    bo.press("Rematch")
    expect(bo.page.get_by_text("have been offered this rematch")).to_be_visible()
    expect(ada.page.get_by_role("dialog")).to_contain_text("Bo offers a rematch.")
    ada.press("To the title")
    expect(ada.page.get_by_text("Bo offers a rematch of Ada's war.")).to_be_visible()
    ada.press("Accept the rematch")
    play_a_turn(finished, server)


def test_two_presses_at_once_give_one_game(finished, server):
    moment = finished[0].page.evaluate("() => Date.now() + 2000")
    for each in finished:
        each.button("Rematch").evaluate(
            "(button, at) => void setTimeout(() => button.click(), at - Date.now())", moment
        )
    play_a_turn(finished, server)


def test_two_devices_careers_merge_through_their_account(visit, server, tmp_path):
    laptop, phone = visit(), visit()
    win(laptop, nearly_won())
    laptop.press("To the title")
    phone.open_file(backup_file([game_result(n) for n in range(2000)]))
    expect(phone.page.get_by_text("Added 2000 results")).to_be_visible()
    phone.press("Close")
    for each, name in ((laptop, "Ada"), (phone, "Phone")):
        each.sign_in_as_guest(name)
    account = laptop.as_guest(server)

    phone.press("Account")
    phone.press("Sign in")
    phone.page.get_by_label("Code from your other device").fill(
        account.ok("POST", "me/code")["code"]
    )
    phone.press("Link this device")
    eventually(lambda: len(account.ok("GET", "me/export")["career"]) == 2001)
    (tmp_path / "account.json").write_bytes(account.call("GET", "me/export").content)
    account.ok("POST", "me/career", {"held": [], "results": [{"id": "a", "kind": "of_0_3_0"}]})
    for each in (laptop, phone):
        each.page.reload()
        expect_career(each, "2001 games")

    fresh = visit()
    fresh.open_file(tmp_path / "account.json")
    expect(fresh.page.get_by_text("Added 2001 results")).to_be_visible()
