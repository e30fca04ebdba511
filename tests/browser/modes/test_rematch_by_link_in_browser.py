"""The rematch of a game by link."""

import pytest
from playwright.sync_api import expect

from link_game_steps import exchange_links, open_link, saved_games, start_link_duel


@pytest.fixture
def finished(new_context, server):
    """Return a host and a guest, each on the end screen of a game that the host has conceded."""
    host, guest = start_link_duel(new_context, server)
    open_link(guest, host.commit(conceding=True), 1)
    host.follow(guest.commit())
    host.skip_playback(host.post)
    guest.follow(host.send_link())
    host.close_link_dialog()
    guest.skip_playback(guest.page.get_by_role("dialog", name="Victory"))
    expect(guest.page.locator(".career-news")).to_contain_text("Your first win against people.")
    return host, guest


def test_one_press_makes_the_invitation_and_a_second_returns_to_the_same_game(finished):
    host, guest = finished
    old = guest.hashes()[0]
    guest.press("Rematch")
    host.follow(guest.send_link("Invite Azure League"))
    expect(host.post).to_contain_text("You are Azure League")
    for player in finished:
        player.press("Give my orders")
    exchange_links(guest, host)
    assert guest.hashes()[0] == host.hashes()[0] != old

    saved_games(host).last.get_by_role("button", name="Open").click()
    host.press("Rematch")
    host.await_turn(1)
    host.close_link_dialog()
    expect(saved_games(host)).to_have_count(2)


def test_two_players_who_both_press_it_are_in_one_game(finished):
    host, guest = finished
    for player in finished:
        player.press("Rematch")
    guest.follow(host.send_link("Invite Crimson Crown"))
    expect(guest.post).to_contain_text("It is this same game")
    for player in finished:
        expect(player.post.get_by_role("status")).to_contain_text("Your move")
        player.press("Give my orders")
    exchange_links(host, guest)
    assert host.hashes()[0] == guest.hashes()[0]
    expect(saved_games(host)).to_have_count(2)
