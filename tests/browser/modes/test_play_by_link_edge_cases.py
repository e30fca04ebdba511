"""Games by link: early and repeated links, copies of a game, and keeping the fog."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from link_game_driver import LinkPlayer
from link_game_steps import (
    exchange_links,
    explore,
    host_game,
    open_link,
    saved_games,
    seat_link,
    send_key_early,
    start_duel_with_device,
    start_link_duel,
)


def test_an_invitation_is_the_first_step_and_a_link_before_it_is_kept(new_context, server):
    host = host_game(new_context().new_page(), server)
    host.expect_step("Invite Crimson Crown")
    host.follow(host.link("Invite Crimson Crown"))
    expect(host.post.get_by_role("alert")).to_contain_text("is for a friend")
    host.press("Give my orders")
    host.press("End turn")
    invitation = host.send_link("Invite Crimson Crown")
    host.expect_step("Send your link for turn 1")
    first = host.send_link()

    guest = LinkPlayer(new_context().new_page(), seat=1)
    guest.page.goto(first)
    expect(guest.page.get_by_role("alert")).to_contain_text("not in this browser")
    guest.follow(invitation)
    guest.expect_step("Your move. Azure League has moved.")


def test_a_sent_link_stays_in_view_and_can_be_sent_again(new_context, server):
    host, guest = start_link_duel(new_context, server)
    host.press("End turn")
    host.expect_step("Send your link for turn 1")
    host.close_link_dialog()
    expect(saved_games(host)).to_contain_text("You have a link to send")
    host.press("Open")
    host.press("QR code")
    host.expect_step("Waiting for Crimson Crown")
    expect(host.post.get_by_role("img", name="QR code")).to_be_visible()
    host.close_link_dialog()
    expect(saved_games(host)).to_contain_text("Waiting for a link")
    host.press("Open")
    host.expand("Send your link again")
    open_link(guest, host.link("Your link for turn 1"), 1)
    expect(saved_games(guest)).to_contain_text("Your move")


def test_a_handover_asks_first_and_opens_nothing(page, server):
    host = LinkPlayer(page)
    page.goto(server.url)
    host.host("Friends, by link")
    host.post.get_by_text("Someone has stopped answering").click()
    host.button("Hand Crimson Crown to the computer").dblclick()
    expect(host.post.get_by_role("alert")).to_contain_text("for good")
    host.press("Yes, hand the seat over")
    host.press("Menu")
    host.press("Players")
    expect(host.page.get_by_label("Who plays Crimson Crown")).not_to_contain_text("A friend")
    host.press("Close")
    host.concede()
    result = host.page.get_by_role("dialog", name="Defeat")
    host.skip_playback(result)
    expect(result).to_contain_text("stay hidden")
    expect(result.get_by_role("img")).to_have_count(0)


def test_no_menu_shows_a_rival_until_everybody_agrees(new_context, server):
    host, guest = start_link_duel(new_context, server)
    for page, told in (("Share", "cannot be shared"), ("Players", "No other realm")):
        host.press("Menu")
        host.press(page)
        dialog = host.page.get_by_role("dialog", name=page)
        expect(dialog).to_contain_text(told)
        expect(dialog.locator("input, select")).to_have_count(0)
        host.press("Close")
    host.press("Menu")
    host.press("Replay")
    expect(host.button("Back to the game")).to_be_visible()
    expect(host.button("Play on from here").or_(host.button("Share"))).to_have_count(0)
    host.press("Back to the game")

    guest.page.set_viewport_size({"width": 640, "height": 360})
    guest.press("Post")
    guest.post.get_by_text("Lift the fog", exact=True).click()
    guest.press("Agree to lift the fog")
    guest.press("Yes, I agree")
    guest.expect_step("Send your agreement")
    expect(guest.post.get_by_role("status")).to_be_in_viewport()
    host.follow(guest.send_link())
    host.press("Agree to lift the fog")
    host.press("Yes, I agree")
    host.close_link_dialog()
    host.press("Menu")
    host.press("Players")
    host.choose("On this device")
    host.press("Play on with these")
    expect(host.button("I am Crimson Crown")).to_be_visible()


def test_a_browser_keeps_the_copy_that_is_further_on(new_context, server):
    host, guest = start_link_duel(new_context, server)
    older = seat_link(host)
    exchange_links(host, guest)
    host.follow(older)
    expect(host.post.get_by_role("alert")).to_contain_text("already has that game")
    assert host.turn == 2
    host.close_link_dialog()

    copy = LinkPlayer(new_context().new_page())
    copy.page.goto(seat_link(host))
    copy.close_link_dialog()
    uncommitted = seat_link(copy)
    copy.press("End turn")
    copy.expect_step("Send your link for turn 2")
    copy.close_link_dialog()
    host.follow(seat_link(copy))
    expect(host.post.get_by_role("alert")).to_contain_text("has taken the place")
    host.follow(uncommitted)
    expect(host.post.get_by_role("alert")).to_contain_text("already has that game")
    host.expect_step("Send your link for turn 2")
    host.close_link_dialog()
    expect(saved_games(host)).to_have_count(1)


@pytest.fixture
def committed_elsewhere(new_context, server):
    """Return a host, a guest whose turn came from another device, and that device's link."""
    host, guest = start_link_duel(new_context, server)
    phone = LinkPlayer(new_context().new_page(), seat=1)
    phone.page.goto(seat_link(guest))
    phone.close_link_dialog()
    explore(phone)
    sent = phone.commit()
    open_link(host, sent, 1)
    unsent = guest.commit()
    guest.paste(host.commit())
    guest.expect_step("Paste your own link for turn 1")
    guest.paste(unsent)
    expect(guest.post.get_by_role("alert")).to_contain_text("not the link")
    return host, guest, sent


def test_orders_sent_from_another_device_are_restored_from_their_link(committed_elsewhere):
    host, guest, sent = committed_elsewhere
    guest.paste(sent)
    guest.await_turn(2)
    guest.skip_playback(guest.still)
    open_link(host, guest.commit(), 2)
    assert host.hashes() == guest.hashes()


def test_without_that_link_both_start_the_turn_again(committed_elsewhere):
    host, guest, _ = committed_elsewhere
    guest.press("Start turn 1 again")
    guest.press("Give my orders")
    host.paste(guest.commit())
    host.expect_step("Go back with Crimson Crown")
    host.press("Go back too")
    host.press("Give my orders")
    open_link(guest, host.commit(), 2)
    send_key_early(guest, host)
    assert host.hashes() == guest.hashes()


def test_games_that_differ_go_back_to_the_turn_before(page, server):
    host, guest = start_duel_with_device(page, server)
    guest.receive(host.commit())
    open_link(host, guest.end_turn(), 2)
    guest.receive(host.commit())
    guest.end_turn()
    said = guest.session.company.post.this_turn
    said[1] = replace(said[1], basis=bytes(8))
    host.paste(guest.last_link())
    host.expect_step("Your games differ")
    host.press("Go back to turn 1")
    host.press("Give my orders")
    assert host.turn == 1
    assert guest.receive(host.commit()) == "gone_back"


def test_a_turn_that_could_not_be_sealed_is_tried_again(page, server):
    host, guest = start_duel_with_device(page, server)
    scopes = [page, *page.workers]
    for scope in scopes:
        scope.evaluate("() => { crypto.subtle.importKey = () => Promise.reject(Error('off')); }")
    host.press("End turn")
    host.expect_step("The turn could not be played")
    theirs = guest.end_turn()
    host.paste(theirs)
    expect(host.post.get_by_role("alert")).to_contain_text("could not check")
    for scope in scopes:
        scope.evaluate("() => { delete crypto.subtle.importKey; }")
    host.press("Try again")
    assert guest.receive(host.send_link()) == "taken"


def test_the_export_that_post_offers_and_the_chat_bring_a_lost_game_back(
    new_context, server, tmp_path
):
    host, guest = start_link_duel(new_context, server)
    host.press("Post")
    with host.page.expect_download() as download:
        host.press("Export a copy")
    download.value.save_as(tmp_path / "game.json.gz")
    host.close_link_dialog()
    explore(host)
    chat = [*exchange_links(host, guest), *exchange_links(host, guest)]

    again = LinkPlayer(new_context().new_page())
    again.page.goto(server.url)
    again.open_file(tmp_path / "game.json.gz")
    again.paste("\n".join(f"Yesterday: {link}" for link in chat))
    again.await_turn(3)
    assert again.hashes() == host.hashes()


@pytest.fixture
def shared(new_context, server):
    """Return a link to a game's position, and a link to its replay after conceding."""
    sender = LinkPlayer(new_context().new_page())
    sender.page.goto(server.url)
    sender.start(5)
    sender.end_turn()
    position = sender.share("Position")
    sender.concede()
    sender.skip_playback(sender.page.get_by_role("dialog", name="Defeat"))
    sender.press("Challenge a friend")
    sender.choose("Replay")
    replay = sender.link("Replay")
    return position, replay


def test_a_friends_replay_stays_a_replay_and_gives_way_to_a_position(shared, new_context):
    position, replay = shared
    watcher = LinkPlayer(new_context().new_page())
    watcher.page.goto(replay)
    watcher.press("Back to the game")
    watcher.await_save()
    expect(watcher.page.get_by_role("dialog", name="Crimson Crown wins")).to_be_visible()
    expect(watcher.button("Play again")).to_have_count(0)
    watcher.page.reload()
    watcher.scrub(1)
    watcher.follow(position)
    watcher.await_turn(2)
    expect(watcher.button("End turn")).to_be_visible()


def test_a_link_to_this_computer_says_so(page, server):
    host = LinkPlayer(page)
    page.goto(server.url)
    host.host("Friends, by link")
    assert "127.0.0.1" in host.link("Invite Crimson Crown")
    expect(host.post).to_contain_text("works only on this computer")
