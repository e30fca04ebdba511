"""The objective bar, the cards and the city panel in a mission."""

from dataclasses import replace

from playwright.sync_api import expect

from campaign_driver import CampaignPlayer
from everylastcity.formats.save.save_file import save
from everylastcity.session.session import Session
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

SCRIPT = """
briefing = [{ text = "Go east." }]
objectives = [{ key = "it", name = "Take Mid", do = "take", at = [[4, 1]] }]
events = [
    { key = "a", turn = 3, notice = 5, warning = "Rain comes." },
    { key = "b", turn = 4, notice = 5, warning = "Hail comes." },
    { key = "e", turn = 4, notice = 5, warning = "So does thunder." },
    { key = "c", turn = 5, notice = 5, warning = "Snow comes.", marks = [[12, 0]] },
    { key = "d", when = { on = "arrival", seat = 1, at = [[13, 1]], count = 3 }, fail = ["it"] },
]
"""


def mission():
    scenario = scripted(SCRIPT, unit(2, 1), unit(13, 1, seat=1), last_turn=5)
    return ScriptedGame(scenario, ("human", "cadet"))


def opened(page, server, session):
    page.goto(server.url)
    player = CampaignPlayer(page)
    player.open_file({"name": "mission.json", "mimeType": "text/json", "buffer": save(session)})
    return player


def test_the_bar_has_every_warning_in_one_row_and_counts_what_would_lose(page, server):
    player = opened(page, server, mission().session)
    player.close_cards()
    expect(player.objectives.locator(".defeat")).to_contain_text("3 units to East 1 so far")
    warnings = player.objectives.locator(".coming")
    expect(warnings).to_have_count(3)
    assert len({each.bounding_box()["y"] for each in warnings.all()}) == 1
    expect(warnings.nth(1)).to_contain_text("+1")
    warnings.last.click()
    expect(player.card).to_contain_text("Snow comes.")


def test_a_build_that_would_come_too_late_says_so(page, server):
    player = opened(page, server, mission().turns(4).session)
    player.close_cards()
    player.click(hex_at(0, 1))
    expect(player.button("Build Infantry")).to_contain_text("Not ready before the game ends.")


def test_the_bar_is_up_to_date_under_the_victory_banner(page, server):
    player = opened(page, server, mission().send(4, 1).session)
    player.close_cards()
    player.press("End turn")
    banner_and_bar = page.locator(".game:has([data-moment=ending]) .objective-bar")
    expect(banner_and_bar).to_contain_text("Take Mid Done")


def test_a_nations_card_waits_for_the_briefing(page, server):
    setup = mission().session.game.setup
    seats = (replace(setup.seats[0], nation="cantons"), setup.seats[1])
    player = opened(page, server, Session.start(replace(setup, seats=seats), 1))
    expect(player.card).to_contain_text("Go east.")
    expect(page.get_by_role("dialog")).to_have_count(0)
    player.close_cards()
    expect(page.get_by_role("dialog").get_by_role("button", name="Begin")).to_be_visible()
