"""A scenario's objectives, messages and warnings, in each way of playing."""

import pytest
from playwright.sync_api import expect

from campaign_driver import MILL, CampaignPlayer, mill_scenario
from desktop_and_phone import SCREENS
from server_harness import ServerProcess

_IS_MAP = "([x, y]) => document.elementFromPoint(x, y).matches('canvas.map')"


def at_briefing(page, server, kind, **options):
    page.goto(server.url)
    player = CampaignPlayer(page, **options)
    player.add_to_workshop(mill_scenario(kind), "The Mill")
    player.press("Scenarios")
    player.press("The Mill")
    return player


def test_messages_and_deadlines_stop_quiet_turns_and_a_defeat_is_explained(page, server):
    player = at_briefing(page, server, "battle")
    player.show_every_control()
    player.press("Play West")
    expect(page.get_by_role("log", name="Message")).to_have_text(
        "Anna Roke: The mill is up the lane."
    )
    page.keyboard.press("Enter")
    expect(player.card).to_contain_text("Riders come.")
    player.close_cards()
    expect(player.selection).to_contain_text("Objective: Reach the mill")
    expect(player.objectives).to_contain_text("6 turns left")
    for turn, place, news in (
        (2, player.dispatch, "Medal lost: Win on turn 1"),
        (3, player.card, "It is raining."),
        (4, player.dispatch, "3 turns left: Reach the mill"),
    ):
        player.press("Play on")
        expect(place).to_contain_text(news)
        player.await_turn(turn)
    while not player.over:
        player.end_turn()
    ending = page.get_by_role("dialog", name="Defeat")
    expect(ending).to_contain_text("Failed on turn 6: Reach the mill.")
    expect(ending).to_contain_text("It has gone mouldy.")
    expect(page.get_by_text("is out")).to_have_count(0)

    player.press("Replay")
    player.scrub(2)
    expect(page.locator(".race")).to_contain_text("4 turns left")
    expect(page.locator(".race")).to_contain_text("It is raining.")
    page.keyboard.press("Escape")
    player.press("Try again")
    player.await_turn(1)
    expect(player.card).to_have_count(0)


def test_on_a_phone_a_card_leaves_its_place_clear_and_a_puzzle_restarts(new_context, server):
    page = new_context(**SCREENS["phone"]).new_page()
    player = at_briefing(page, server, "puzzle", touch=True)
    expect(page.get_by_label("The rival's Rank")).to_have_count(0)
    player.press("Play West")
    expect(player.card).to_contain_text("The mill is up the lane.")
    assert page.evaluate(_IS_MAP, player.screen_point(MILL))
    player.close_cards()
    player.end_turn()
    player.press("Restart")
    player.await_turn(1)
    for button in ("Menu", "Save and go to the title", "Saved games"):
        player.press(button)
    expect(page.locator(".saves li")).to_have_count(1)


def test_in_hot_seat_each_side_has_its_own_briefing(page, server):
    player = at_briefing(page, server, "two_people")
    player.press("Start")
    for side, said, objective in (("West", "up the lane", "the mill"), ("East", "Stay in", "Keep")):
        player.press(f"I am {side}")
        expect(player.card).to_contain_text(said)
        expect(player.objectives.locator(".objective")).to_contain_text([objective])
        player.press("End turn")


def test_by_link_the_guest_needs_nothing_but_the_invitation(page, new_context, server):
    host = at_briefing(page, server, "two_people")
    host.choose("By link")
    host.press("Start")
    guest = CampaignPlayer(new_context().new_page())
    guest.page.goto(host.send_link("Invite East"))
    expect(guest.card).to_contain_text("Stay in Eastbank.")
    expect(guest.objectives).to_contain_text("Keep Eastbank")


class TestOnline:
    @pytest.fixture
    def server(self, site, tmp_path):
        with ServerProcess(tmp_path / "games.db", site=site) as host:
            yield host

    def test_a_scenario_for_two_is_hosted_and_won(self, page, server):
        page.goto(server.url)
        CampaignPlayer(page).sign_in_as_guest("Ada")
        player = at_briefing(page, server, "two_people")
        player.choose("On a server")
        player.press("Open the lobby")
        expect(player.seats).to_be_visible()
        rival = server.guest("Bo")
        rival.join(player.as_guest(server).room(), 1)
        rival.update_seat(ready=True)
        player.press("I am ready")
        expect(player.card).to_contain_text("The mill is up the lane.")
        player.close_cards()
        player.press("All idle")
        player.click(MILL, button="right")
        expect(player.button("Undo")).to_be_enabled()
        player.press("End turn")
        rival.give()
        ending = page.get_by_role("dialog", name="Victory")
        player.skip_playback(ending)
        expect(ending).to_contain_text("Done on turn 1: Reach the mill.")
        expect(ending).to_contain_text("Mind the sacks.")
