"""Challenges, positions and replays go from one browser to another by link."""

import textwrap
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from link_game_driver import LinkPlayer


def new_player(new_context, server, **options):
    page = new_context(**options).new_page()
    page.goto(server.url)
    return LinkPlayer(page)


def concede(player):
    player.concede()
    player.skip_playback(player.page.get_by_role("dialog", name="Defeat"))


def test_a_challenge_is_copied_taken_up_and_compared(new_context, server):
    sender = new_player(new_context, server, permissions=["clipboard-read", "clipboard-write"])
    sender.page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    sender.start(5)
    opening = sender.position()["seat"]
    sender.end_turn()
    concede(sender)
    sender.press("Challenge a friend")
    expect(sender.page.get_by_text("you lasted 2 turns")).to_be_visible()
    sender.press("Copy")
    expect(sender.button("Copied")).to_be_visible()
    link = sender.page.evaluate("() => navigator.clipboard.readText()")
    assert link.startswith(f"{server.url}#challenge=")
    assert len(link) <= 200
    sender.press("Send…")
    assert sender.page.evaluate("() => shared") == {"url": link}
    sender.press("QR code")
    code = sender.page.get_by_role("img", name="The link as a QR code").screenshot()
    assert zxingcpp.read_barcode(Image.open(BytesIO(code))).text == link

    taker = LinkPlayer(new_context().new_page())
    taker.page.clock.set_system_time("2027-03-01T12:00Z")  # The day must not end during the test.
    taker.page.goto(link.replace("#", "?utm_source=chat#") + ".")
    expect(taker.page.get_by_text("Azure League lasted 2 turns")).to_be_visible()
    taker.press("Accept")
    taker.await_turn(1)
    assert taker.position()["seat"] == opening
    concede(taker)
    expect(taker.page.get_by_text("The challenge stands")).to_be_visible()
    expect(taker.page.get_by_text("under other rules")).to_have_count(0)

    taker.press("To the title")
    taker.press("Daily challenge")
    expect(taker.page.get_by_text("Everybody plays this map on")).to_be_visible()
    taker.press("Accept")
    taker.await_turn(1)
    taker.end_turn()
    taker.press("Menu")
    taker.press("Save and go to the title")
    taker.press("Daily challenge")
    taker.press("Carry on from turn 2")
    taker.await_turn(2)
    concede(taker)
    taker.press("To the title")
    taker.press("Daily challenge")
    expect(taker.page.get_by_text("You lasted 2 turns")).to_be_visible()
    taker.press("Try again")
    taker.await_turn(1)


def test_a_position_and_a_replay_open_beside_the_game_in_play(new_context, server, tmp_path):
    sender, taker = new_player(new_context, server), new_player(new_context, server)
    sender.start(5)
    for _ in range(3):
        sender.end_turn()
    position, replay = sender.share("Position"), sender.share("Replay")
    taker.start(6)
    own = taker.hashes()

    taker.follow(position[:-5])
    expect(taker.page.get_by_role("alert")).to_contain_text("cut short")
    assert taker.hashes() == own
    taker.follow(position)
    taker.await_turn(4)
    assert taker.hashes() == sender.hashes()
    taker.end_turn()

    taker.press("Menu")
    taker.press("Save and go to the title")
    mail = tmp_path / "mail.txt"
    mail.write_text("Look:\r\n> " + "\r\n> ".join(textwrap.wrap(replay, 70)) + ".", "utf-16")
    taker.open_file(mail)
    taker.scrub(2)
    taker.press("Share")
    earlier = taker.link("Position")
    taker.press("Close")
    taker.page.keyboard.press("Escape")
    taker.press("Menu")
    taker.press("Save and go to the title")
    taker.press("Open a file or link")
    taker.page.get_by_label("Paste a link").fill(earlier)
    taker.press("Open the link")
    taker.await_turn(3)

    taker.press("Menu")
    taker.press("Save and go to the title")
    taker.press("Saved games")
    expect(taker.page.locator(".saves li .note")).to_contain_text([f"Turn {n}" for n in "3451"])
