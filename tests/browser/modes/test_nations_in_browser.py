"""Choosing nations and reading their cards, in each way of playing."""

import re

import pytest
from playwright.sync_api import expect

from link_game_driver import LinkPlayer
from link_game_steps import exchange_links, explore, join, send_key_early
from server_game_driver import ServerPlayer
from server_harness import ServerProcess


def card(player, nation):
    return player.page.get_by_role("article", name=nation)


def choose_nations(player, own, rival):
    player.press("Your nation")
    player.choose(own)
    player.choose("Crimson Crown")
    player.choose(rival)
    player.press("Done")


def start_with_friend(page, server, mode):
    page.goto(server.url)
    player = LinkPlayer(page)
    player.open_setup()
    player.choose(mode)
    choose_nations(player, "The Steppe", "The Guilds")
    player.press("Start")
    return player


def race_emblem(player, nation):
    return player.page.locator(".scoreboard").get_by_role("img", name=nation)


def test_a_nation_is_chosen_shown_once_and_alone_builds_its_unit(player):
    page = player.page
    player.open_setup()
    choose_nations(player, "The Guilds", "The Commune")
    player.press("Start")
    expect(card(player, "The Guilds")).to_contain_text(re.compile(r"Industry costs \d+% less"))
    player.press("Begin")
    player.await_turn(1)
    page.reload()
    player.await_turn(1)
    player.show_every_control()
    player.press("Economy")
    player.choose("Guide")
    guide = page.locator("table.guide")
    expect(guide).to_contain_text("Dive Bomber")
    expect(guide).not_to_contain_text("Volunteers")
    guide.locator("tbody tr").last.get_by_role("button").click()
    expect(guide.get_by_text("Nation", exact=True)).to_be_visible()
    player.press("Close")
    expect(page.get_by_role("article")).to_have_count(0)
    page.locator(".race-button").click()
    player.press("The Commune")
    expect(card(player, "The Commune")).to_contain_text("Volunteers")


def test_each_player_in_a_hot_seat_is_shown_their_own_card(page, server):
    player = start_with_friend(page, server, "Friends, here")
    for nation in ("The Steppe", "The Guilds"):
        page.locator(".seat-button").filter(has=page.get_by_role("img", name=nation)).click()
        expect(card(player, nation)).to_be_visible()
        player.press("Begin")
        player.press("End turn")


def test_a_guest_by_link_chooses_another_nation_and_the_host_follows(new_context, server):
    host = start_with_friend(new_context().new_page(), server, "Friends, by link")
    invitation = host.send_link("Invite Crimson Crown")
    host.press("Give my orders")
    expect(host.button("Choose another nation")).to_have_count(0)
    host.press("Begin")
    guest = join(invitation, new_context().new_page())
    expect(card(guest, "The Guilds")).to_be_visible()
    guest.press("Choose another nation")
    guest.choose("The Regency")
    guest.press("Play The Regency")
    expect(race_emblem(guest, "The Regency")).to_be_visible()
    for player in (host, guest):
        explore(player)
    exchange_links(host, guest)
    send_key_early(host, guest)
    for player in (host, guest):
        expect(race_emblem(player, "The Regency")).to_be_visible()
        player.await_save()
        player.page.reload()
        player.await_turn(2)
        expect(race_emblem(player, "The Regency")).to_be_attached()
    assert host.hashes() == guest.hashes()


class TestOnline:
    @pytest.fixture
    def server(self, site, tmp_path):
        with ServerProcess(tmp_path / "games.db", site=site) as host:
            yield host

    def test_each_player_chooses_in_the_room(self, new_context, server):
        ada, bo = (ServerPlayer(new_context().new_page()) for _ in range(2))
        ada.page.goto(server.url)
        ada.sign_in_as_guest("Ada")
        bo.page.goto(ada.open_lobby())
        bo.enter_guest_name("Bo")
        expect(ada.seats).to_contain_text("Bo")
        for player, nation in ((ada, "The Cantons"), (bo, "The Sea League")):
            player.press("Choose a nation")
            player.choose(nation)
            player.press(f"Play {nation}")
            expect(player.button(nation)).to_be_visible()
        ada.press("The Sea League")
        expect(card(ada, "The Sea League")).to_contain_text("Corsairs")
        ada.page.keyboard.press("Escape")
        for player in (ada, bo):
            player.press("I am ready")
        for player, nation in ((ada, "The Cantons"), (bo, "The Sea League")):
            expect(player.button("Begin")).to_be_visible()
            expect(card(player, nation)).to_be_visible()
