"""Games on a server, through the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from breakable_proxy import BreakableProxy
from browser_launchers import launch_firefox
from everylastcity.formats.save.verify_save import verify
from server_game_driver import ServerPlayer
from server_harness import ServerProcess, eventually, play_turn, stored_game_of

LOST = r"net::ERR_|WebSocket connection"
PASSPHRASE = "five ravens on a wall"


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "games.db", site=site) as host:
        yield host


@pytest.fixture
def visit(new_context, server):
    def in_a_new_profile(url=None, **options):
        page = new_context(**options).new_page()
        page.goto(url or server.url)
        return ServerPlayer(page)

    return in_a_new_profile


@pytest.fixture
def ada(visit):
    visitor = visit()
    visitor.sign_in_as_guest("Ada")
    return visitor


def test_chromium_and_firefox_play_through_a_dropped_connection_and_a_restart(
    ada, server, playwright, allowed_errors, tmp_path
):
    allowed_errors.append(LOST)
    invitation = ada.open_lobby(last_turn=10)
    with BreakableProxy(server.port) as proxy, launch_firefox(playwright) as firefox:
        bo, thrown = ServerPlayer(firefox.new_page(viewport={"width": 1280, "height": 800})), []
        bo.page.on("pageerror", lambda error: thrown.append(str(error)))
        bo.page.goto(invitation.replace(server.url, proxy.url))
        bo.enter_guest_name("Bo")
        expect(ada.seats.get_by_role("img", name="Present", exact=True)).to_have_count(2)
        for each in (bo, ada):
            each.press("I am ready")
        guest = ada.as_guest(server)
        for turn in range(1, 11):
            for each in (ada, bo):
                each.await_move(turn)
            if turn == 1:
                ada.explore()
            if turn == 2:
                proxy.cut()
                bo.explore()
            if turn == 4:
                ada.press("End turn")
                ada.await_save()
                server.kill()
                expect(ada.state).to_have_text("Reconnecting…")
            else:
                ada.press("End turn")
            bo.press("End turn")
            if turn in (2, 4):
                expect(bo.page.get_by_text("Your orders are kept")).to_be_visible()
                proxy.restore() if turn == 2 else server.start()
        for each in (ada, bo):
            each.skip_playback(
                each.page.get_by_role("dialog", name=re.compile("Victory|Defeat|raw"))
            )
            expect(each.page.locator(".report tbody th .note")).to_have_text(
                ["Ada", "Bo"] if each is ada else ["Bo", "Ada"]
            )
        assert [error for error in thrown if "/v1/live" not in error] == []
    with ada.page.expect_download() as download:
        ada.press("Export this game")
    download.value.save_as(tmp_path / "game")
    history = verify((tmp_path / "game").read_bytes()).history
    assert history[-1].hash == stored_game_of(guest).hash
    given = [(turn, n) for turn, each in enumerate(history) for n, o in enumerate(each.orders) if o]
    assert (given, len(history)) == ([(1, 0), (2, 1)], 11)


def test_a_turn_whose_answers_are_lost_is_sent_again_and_applied_once(ada, server, allowed_errors):
    allowed_errors.append(LOST)
    own, rival = ada.play_against(server)
    ada.explore()
    ada.await_save()
    orders, sent = own.seat_state()["orders"], []

    def lose_the_answer(route):
        sent.append(route.request.post_data)
        route.fetch()
        route.abort()

    ada.page.route("**/turns/1", lose_the_answer, times=2)
    ada.press("End turn")
    expect(ada.page.get_by_text("Your orders are kept")).to_be_visible()
    ada.await_save()
    assert (len(sent), len(set(sent)), own.seat_state()["revision"]) == (2, 1, 2)
    rival.give([])
    ada.await_move(2)
    assert list(stored_game_of(own).history[1].orders[0]) == orders != []


def test_orders_outlast_a_reload_whether_or_not_the_server_had_them(ada, server, allowed_errors):
    allowed_errors.append(LOST)
    own, _ = ada.play_against(server)
    ada.page.route("**/turns/1", lambda route: route.abort())
    ada.explore()
    expect(ada.page.get_by_text("Your orders are kept")).to_be_visible()
    ada.page.reload()
    expect(ada.button("Undo")).to_be_enabled()
    assert own.seat_state()["orders"] == []
    ada.page.unroute("**/turns/1")
    ada.press("End turn")
    expect(ada.state).to_have_text("Waiting for Bo")
    assert own.seat_state()["orders"] != []

    ada.page.reload()
    ada.press("Change orders")
    ada.press("Undo")
    expect(ada.button("Undo")).to_be_disabled()
    ada.await_save()
    assert (own.seat_state()["orders"], own.seat_state()["committed"]) == ([], False)


def test_a_double_click_ends_the_turn_and_does_not_take_it_back(ada, server):
    own, _ = ada.play_against(server)
    ada.page.clock.install()
    ada.page.clock.pause_at(ada.page.evaluate("Date.now() / 1000 + 1"))
    ada.button("End turn").dispatch_event("click")
    expect(ada.button("Change orders")).to_be_disabled()
    ada.page.clock.resume()
    expect(ada.button("Change orders")).to_be_enabled()
    assert own.seat_state()["committed"]


def test_the_buttons_stay_put_when_the_open_games_change(ada, server):
    before = ada.button("Host a game").bounding_box()
    server.begin(name="Late news", listed=True)
    expect(ada.page.get_by_text("Late news")).to_be_visible()
    assert ada.button("Host a game").bounding_box() == before


def test_the_scores_say_who_holds_a_rival_realm(ada, server):
    ada.play_against(server)
    ada.page.locator(".race-button").click()
    expect(ada.page.locator(".tracks .holder")).to_have_text(["Bo"])


def test_a_finished_game_is_reviewed_and_tried_again_against_the_computer(ada, server):
    _, rival = ada.play_against(server)
    ada.concede()
    play_turn([rival])
    ada.skip_playback(ada.button("Review the game"))
    ada.press("Review the game")
    expect(ada.page.get_by_role("region", name="Turn 1")).to_contain_text("You conceded.")
    expect(ada.page.get_by_label("Through the eyes of")).to_have_count(0)
    ada.press("Try again from here")
    ada.await_turn(1)
    ada.end_turn()
    ada.await_turn(2)


def test_play_again_offers_to_host_a_game_on_the_same_terms(ada, server):
    _, rival = ada.play_against(server)
    ada.concede()
    play_turn([rival])
    ada.skip_playback(ada.button("Play again"))
    ada.press("Play again")
    expect(ada.page.get_by_role("dialog", name="Host a game")).to_be_visible()


def test_orders_from_another_device_are_shown_on_coming_back(ada, server):
    own, _ = ada.play_against(server)
    own.give(committed=False)
    ada.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(ada.button("Undo")).to_be_enabled()
    ada.concede()
    expect(ada.state).to_have_text("You concede once this turn is played")
    ada.await_save()
    assert len(own.seat_state()["orders"]) > 1


def test_an_invitation_names_its_game_and_its_lobby_outlasts_a_reload(
    visit, server, allowed_errors
):
    allowed_errors.append("status of 404")
    host = server.guest("Ada")
    link = f"{server.url}#join={host.create_game(name='Friday')['invitation']}"
    bo = visit(link[:-1])
    expect(bo.page.get_by_role("alert")).to_contain_text("That invitation is to no game here")
    bo.follow(link)
    expect(bo.page.get_by_text("You are invited to play in Friday.")).to_be_visible()
    bo.enter_guest_name("Bo")
    expect(bo.seats).to_contain_text("Bo (you)")
    bo.page.reload()
    expect(bo.seats).to_contain_text("Bo (you)")
    host.ok("PUT", f"games/{host.game}/seats/1/player", {"player": "cadet"})
    expect(bo.page.get_by_role("alert")).to_contain_text("You have no seat.")


def test_deadlines_absence_and_the_pace(ada, server):
    own, rival = ada.play_against(server)
    expect(ada.page.get_by_role("timer")).to_contain_text(re.compile(r"[45]:\d\d"))
    for turn in (2, 3):
        rival.give([])
        server.pass_deadline(own.game)
        ada.await_move(turn)
        expect(ada.page.get_by_text("Time ran out before")).to_have_count(3 - turn)
    expect(ada.state).to_have_text("The computer is playing for you")
    play_turn([rival], [])
    ada.await_move(4)
    ada.press("Take my seat back")
    expect(ada.state).to_have_text("Your move")

    rival.update_seat(pace=86400)
    ada.page.get_by_role("button", name="Vote").click()
    expect(ada.page.get_by_text("Bo would like 1 day a turn.")).to_be_visible()
    ada.press("Agree")
    ada.press("Back to the map")
    expect(ada.page.get_by_text("a turn now lasts 1 day")).to_be_visible()
    expect(ada.page.get_by_role("timer")).to_contain_text(re.compile(r"2[34] h"))


def test_previews_and_the_replay_work_from_the_view_and_nothing_offers_the_whole_game(ada, server):
    own, rival = ada.play_against(server)
    ada.explore()
    ada.press("End turn")
    rival.give([])
    ada.await_move(2)
    ada.press("Menu")
    expect(ada.button("Share").or_(ada.button("Export this game"))).to_have_count(0)
    ada.press("Replay")
    ada.scrub(0)
    expect(ada.button("Share").or_(ada.button("Play on from here"))).to_have_count(0)
    ada.page.keyboard.press("Escape")
    view = own.seat_state()["view"]
    ada._width = view["atlas"]["width"]
    unit = next(each for each in view["forces"]["units"].values() if each["posture"])
    ada.click(unit["tile"])
    ada.point_at(view["forces"]["homeland"][0] + 1)
    expect(ada.preview).to_be_visible()


def test_a_turn_in_another_game_is_announced_in_the_page(ada, server):
    _, rival = ada.play_against(server)
    ada.press("End turn")
    ada.press("Menu")
    ada.press("Go to the title")
    expect(ada.page).to_have_title("Every Last City")
    rival.give([])
    expect(ada.page.get_by_text("Your move in Ada's war: turn 2.")).to_be_visible()
    expect(ada.page).to_have_title("Your move · Every Last City")
    ada.press("Play")
    ada.await_turn(2)


def test_a_spectator_finds_a_listed_game_follows_its_scores_and_sees_its_replay(ada, server):
    name = "<img src=x onerror=alert(1)>"
    guests = server.begin(name=name, listed=True)
    ada.press("Close")
    ada.press("Play online")
    ada.page.get_by_role("listitem").filter(has_text=name).get_by_role("button").click()
    room = ada.page.get_by_role("dialog", name=name)
    expect(ada.seats).to_contain_text("Standing")
    play_turn(guests, [{"kind": "concede"}])
    expect(room.get_by_role("status")).to_have_text("The game is over")
    ada.press("Watch the replay")
    expect(ada.page.get_by_label("Seen by")).to_be_visible()
    ada.scrub(1)


def test_a_local_game_moves_to_the_server_and_back(visit, server):
    ada = visit()
    ada.start(1)
    ada.end_turn()
    for button in ("Menu", "Save and go to the title"):
        ada.press(button)
    ada.sign_in_as_guest("Ada")
    ada.tick("Bring a saved game")
    ada.press("Open its lobby")
    expect(ada.page.get_by_text("may have seen all of it")).to_be_visible()
    ada.page.get_by_label("Who plays Crimson Crown").select_option(label="A player")
    expect(ada.seats).to_contain_text("Free")
    rival = server.guest("Bo")
    rival.join(ada.as_guest(server).room(), 1)
    rival.update_seat(ready=True)
    ada.press("I am ready")
    ada.await_turn(2)
    ada.press("End turn")
    rival.give([])
    ada.await_move(3)

    rival.update_seat(releases=True)
    ada.page.get_by_role("button", name="Vote").click()
    ada.tick("I agree to take the game off the server")
    ada.press("Play it on this device")
    ada.press("I am Azure League")
    ada.await_turn(3)


def test_another_device_finds_the_games_and_neither_devices_progress_is_lost(visit, server):
    desk, phone = visit(), visit()

    def leave(visitor):
        for button in ("Menu", "Save and go to the title", "Saved games"):
            visitor.press(button)

    def mirrored(turn):
        desk.page.wait_for_timeout(20)
        return turn in [save["turn"] for save in guest.ok("GET", "saves")["saves"]]

    desk.start(1)
    leave(desk)
    desk.press("Close")
    desk.sign_in_as_guest("Cy")
    desk.open_lobby()
    guest = desk.as_guest(server)
    assert guest.ok("GET", "saves")["saves"] == []
    for button in ("Close", "Account", "Show a code"):
        desk.press(button)
    phone.press("Play online")
    phone.tick("I have played here before")
    phone.page.get_by_label("Code from").fill(desk.page.locator(".pairing").inner_text())
    phone.press("Link this device")
    expect(phone.page.get_by_role("region", name="Your games")).to_contain_text("Cy's war")
    expect(desk.page.get_by_text("2 devices signed in.")).to_be_visible()
    eventually(lambda: mirrored(1))
    for button in ("Close", "Saved games", "Open"):
        phone.press(button)
    phone.await_turn(1)
    for _ in range(2):
        phone.end_turn()
    eventually(lambda: mirrored(3))
    phone.page.close()

    for button in ("Close", "Close", "Continue"):
        desk.press(button)
    expect(desk.button("Go on from the other device")).to_contain_text("Turn 3")
    desk.press("Go on from this device")
    expect(desk.page.get_by_role("dialog")).to_have_count(0)
    desk.await_turn(1)
    desk.end_turn()
    eventually(lambda: mirrored(2))
    leave(desk)
    theirs = desk.page.get_by_role("region", name="From your other devices")
    theirs.get_by_role("button", name="Open").click()
    desk.await_turn(3)
    leave(desk)
    expect(desk.page.locator(".saves .note")).to_contain_text(["Turn 3", "Turn 2"])


def test_a_passphrase_signs_in_and_an_account_is_exported_and_deleted(
    ada, visit, allowed_errors, tmp_path
):
    allowed_errors.append("status of 40[13]")
    ada.press("Account")
    ada.page.get_by_label("Passphrase").fill(PASSPHRASE)
    ada.press("Set the passphrase")
    expect(ada.page.get_by_text("Your passphrase is set.")).to_be_visible()
    other = visit()
    other.press("Play online")
    other.tick("I have played here before")
    other.page.get_by_label("Account name").fill("ada")
    for passphrase, told in ((PASSPHRASE + "s", "passphrase is wrong"), (PASSPHRASE, "Your games")):
        other.page.get_by_label("Passphrase").fill(passphrase)
        other.page.keyboard.press("Enter")
        expect(other.page.get_by_text(told)).to_be_visible()
    with ada.page.expect_download() as download:
        ada.press("Export my data")
    download.value.save_as(tmp_path / "data")
    assert json.loads((tmp_path / "data").read_text())["account"]["devices"] == 2
    for button in ("Delete my account", "Delete for good"):
        ada.press(button)
    expect(ada.button("Play as a guest")).to_be_visible()
    expect(other.page.get_by_text("This device is not signed in.")).to_be_visible()
    expect(other.button("Play as a guest")).to_be_visible()
    expect(ada.page.get_by_text("This device is not signed in.")).to_have_count(0)
