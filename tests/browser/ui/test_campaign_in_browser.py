"""The campaign page, from its first mission into the next, and with no network."""

import re

from playwright.sync_api import expect

from campaign_driver import FIX_THE_LUCK, CampaignPlayer, mill_campaign
from page_waits import wait_until_kept_offline

LIBRARY = "/scenarios/library-"


def visit(page, server):
    page.goto(server.url)
    return CampaignPlayer(page)


def experience(player, group):
    units = player.position()["seat"]["forces"]["units"].values()
    return sorted((unit["clashes"] for unit in units if unit["group"] == group), reverse=True)


def test_the_first_mission_is_won_and_its_veterans_go_into_the_second(page, server):
    page.add_init_script(FIX_THE_LUCK)
    player = visit(page, server)
    player.press("Campaign")
    expect(player.briefing.get_by_role("heading", name="Two Columns")).to_be_visible()
    expect(page.get_by_label("The rival's Rank")).to_contain_text("Against a Cadet")
    player.press("Start")
    expect(player.card).to_contain_text("Casimir Lode")
    while not player.over:
        player.close_cards()
        player.follow_the_staff()
        if player.turn == 3:
            page.reload()
            player.await_turn(3)
            expect(player.button("Undo")).to_be_enabled()
            expect(player.card).to_have_count(0)
        player.end_turn()

    ending = page.get_by_role("dialog", name="Victory")
    expect(ending).to_contain_text(re.compile(r"Done on turn \d+: "))
    expect(ending).to_contain_text("Veterans who go on")
    expect(player.button("Review the game")).to_have_count(0)
    survivors = experience(player, "wardens")
    assert survivors[0] > 0

    player.press("Campaign map")
    expect(player.briefing).to_be_visible()
    page.reload()
    expect(page.get_by_role("button").first).to_contain_text("The Receiver's War · 1 mission won")
    player.press("Campaign")
    expect(player.pin("Two Columns")).to_contain_text("won")
    expect(player.pin("Nine Days")).to_have_attribute("aria-pressed", "true")
    expect(player.briefing.locator(".veterans").first).to_be_visible()
    player.press("Start")
    player.await_turn(1)
    page.reload()
    player.await_turn(1)
    brought = experience(player, "wardens")
    assert brought[: len(survivors)] == survivors[: len(brought)]

    for button in ("Menu", "Save and go to the title", "Campaign", "Continue turn 1"):
        player.press(button)
    player.await_turn(1)
    assert experience(player, "wardens") == brought


def test_a_players_own_campaign_branches_and_nothing_is_locked_away(page, server):
    player = visit(page, server)
    player.add_to_workshop(mill_campaign(), "Flour")
    player.press("Campaign")
    page.get_by_label("Which campaign").select_option(label="Flour (from your workshop)")
    page.get_by_label("The rival's Rank").select_option(label="Against a Colonel")
    player.press("Start")
    player.win_the_mill()
    player.press("Choose the next mission")
    expect(player.pin("Wheat").get_by_role("img", name="1 of 1 medal")).to_be_visible()
    player.briefing.get_by_role("button", name="Porridge.").click()
    expect(player.briefing).to_contain_text("Veteran Infantry")
    player.pin("Bread").click()
    player.press("Play out of turn")
    expect(player.briefing.get_by_role("alert")).to_contain_text("It comes after Rye or Oats.")
    player.press("Not yet")
    player.pin("Oats").click()
    player.press("Start")
    player.win_the_mill()
    expect(page.get_by_text("Veterans who go on")).to_be_visible()
    player.press("Next mission")
    expect(player.briefing.get_by_role("heading", name="Bread")).to_be_visible()
    expect(player.briefing.get_by_text("Win on turn 1")).to_be_in_viewport()
    player.press("Start")
    player.win_the_mill()
    expect(player.button("Campaign map")).to_be_visible()
    expect(page.get_by_text("Veterans who go on")).to_have_count(0)
    player.press("Campaign map")
    expect(page.locator(".tally")).to_contain_text("3 missions won")
    expect(player.briefing).to_contain_text("Won against a Colonel")


def test_the_content_is_fetched_when_it_is_wanted_and_then_kept(page, server, allowed_errors):
    allowed_errors.append("net::ERR_")
    player = visit(page, server)
    wait_until_kept_offline(page)
    assert not any(LIBRARY in path for path in server.requests)
    server.stop()
    player.press("Campaign")
    expect(page.get_by_role("alert")).to_contain_text("Connect once")
    server.start()
    player.press("Retry")
    expect(player.pin("Two Columns")).to_be_visible()

    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    player.press("Campaign")
    player.pin("Nine Days").click()
    player.press("Play out of turn")
    player.press("Play it now")
    player.await_turn(1)

    # A saved mission needs no library.
    page.evaluate("() => caches.delete(`everylastcity-scenarios ${new URL('.', location)}`)")
    page.reload()
    player.close_cards()
    player.end_turn()
    expect(player.objectives).to_be_visible()
